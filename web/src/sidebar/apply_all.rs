//! Applies every manifest, with the commands that a user would type, and sums up what came of it.

use std::collections::BTreeSet;

use messages::project::ApplyOrder;
use messages::query;

use super::folders::Folder;
use super::outcome::{duplicates, unapplied};
use super::{file_names, manifest_names};
use crate::state::{File, Page, Subject};
use crate::words::phrase;

/// Client-side apply keeps a copy of the object in an annotation, and those may be this large together.
const MOST_ANNOTATION_BYTES: usize = 256 << 10;

/// kubectl looks up all kinds before it sends anything, so the CRDs need a command of their own.
pub async fn apply_all(page: &'static Page) {
    let mut manifests = manifest_names(&page.files.read());
    manifests.retain(|name| !page.files.read().get(name).is_some_and(File::is_left_by_edit));
    let Some(order) = page.engine.ask(query::OrderToApply { files: manifests }).await else { return };
    let files = page.files.read().clone();
    let names = file_names(&files);
    // Those that `kubectl apply -R` would take from a folder.
    let is_read = |name: &&str| [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    let root = Folder::of(names.iter().map(String::as_str).filter(is_read));

    page.withdraw(&Subject::Applying);
    page.withdraw(&Subject::Duplicates);
    let batches = [&order.definitions, &order.namespaces, &order.others];
    if batches.iter().all(|batch| batch.is_empty()) {
        return page.notify_about(Subject::Applying, phrase!("side-bar-nothing-to-apply"));
    }
    let terminal = page.idle_terminal();
    page.view.wants_terminal.set(true);
    let mut endings = Vec::new();
    for batch in batches.into_iter().filter(|batch| !batch.is_empty()) {
        let mut paths = Vec::new();
        cover(&root, &batch.iter().map(String::as_str).collect(), &mut paths);
        let mut command = String::from("kubectl apply");
        let is_large =
            |name: &String| files.get(name).is_some_and(|file| file.text.len() > MOST_ANNOTATION_BYTES);
        if batch.iter().any(is_large) {
            command += " --server-side";
        }
        if paths.iter().any(|path| files.get(path).is_none()) {
            command += " -R";
        }
        for path in paths {
            command += &format!(" -f {}", page.path_from(terminal, path));
        }
        endings.push(page.run_to_end(terminal, &command));
    }

    let mut has_failed = false;
    let mut printed = String::new();
    for ending in endings {
        let Some((code, stdout)) = ending.await else { return };
        has_failed |= code != 0;
        printed += &stdout;
    }
    let sent: Vec<String> = batches.into_iter().flatten().cloned().collect();
    if has_failed {
        report_failure(page, &order, sent, &printed).await;
    } else {
        page.notify_about(Subject::Applying, phrase!("side-bar-all-applied", count = sent.len()));
    }
    report_duplicates(page, &order);
}

async fn report_failure(page: &'static Page, order: &ApplyOrder, sent: Vec<String>, printed: &str) {
    let Some(statuses) = page.survey(sent.clone()).await else { return };
    let failed = unapplied(order, printed, &statuses);
    let Some(name) = sent.iter().find(|name| failed.contains(name.as_str())).cloned() else {
        return page.notify_about(Subject::Applying, phrase!("side-bar-apply-failed"));
    };
    let count = sent.len();
    let text = phrase!(
        "side-bar-partly-applied",
        applied = count - failed.len(),
        count,
        name,
        others = failed.len() - 1
    );
    let line = statuses.iter().find(|status| status.name == name).and_then(|status| status.problem_line);
    page.offer_about(Subject::Applying, text, phrase!("side-bar-show-unapplied"), move || {
        page.reveal(&name, line.unwrap_or(1))
    });
}

fn report_duplicates(page: &'static Page, order: &ApplyOrder) {
    if let [[first, second], others @ ..] = &duplicates(&order.objects)[..] {
        let (object, first, second) = (&first.name, &first.file, &second.file);
        let text = phrase!("side-bar-defined-twice", object, first, second, others = others.len());
        page.notify_about(Subject::Duplicates, text);
    }
}

/// Finds few paths that stand for just the wanted files: a folder stands for all that are in it.
fn cover<'a>(folder: &Folder<'a>, wanted: &BTreeSet<&str>, paths: &mut Vec<&'a str>) {
    for inner in folder.folders.values().map(Folder::compacted) {
        if inner.all_files().iter().all(|file| wanted.contains(file)) {
            paths.push(inner.path);
        } else {
            cover(inner, wanted, paths);
        }
    }
    paths.extend(folder.files.iter().filter(|file| wanted.contains(*file)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_stands_for_its_files_only_if_all_are_wanted() {
        let all = ["a/b/1.yaml", "a/b/2.yaml", "c/3.yaml", "c/4.yaml", "c/d/5.yaml", "6.yaml"];
        let mut paths = Vec::new();
        cover(&Folder::of(all), &all.into_iter().filter(|file| *file != "c/4.yaml").collect(), &mut paths);
        assert_eq!(paths, ["a/b", "c/d", "c/3.yaml", "6.yaml"]);
    }
}
