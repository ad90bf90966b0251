//! Applies every manifest, with the commands that a user would type, and sums up what came of it.

use std::collections::BTreeSet;

use messages::project::FileStatus;
use messages::query;

use super::folders::Folder;
use super::{file_names, manifest_names};
use crate::state::Page;
use crate::words::phrase;

/// Client-side apply keeps a copy of the object in an annotation, and those may be this large together.
const MOST_ANNOTATION_BYTES: usize = 256 << 10;

/// kubectl looks up all kinds before it sends anything, so the CRDs need a command of their own.
pub async fn apply_all(page: &'static Page) {
    let manifests = manifest_names(&page.files.read());
    let Some(order) = page.engine.ask(query::OrderToApply { files: manifests }).await else { return };
    let files = page.files.read().clone();
    let names = file_names(&files);
    // Those that `kubectl apply -R` would take from a folder.
    let is_read = |name: &&str| [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    let root = Folder::of(names.iter().map(String::as_str).filter(is_read));

    let batches = [&order.definitions, &order.namespaces, &order.others];
    if batches.iter().all(|batch| batch.is_empty()) {
        return page.notify(phrase!("side-bar-nothing-to-apply"));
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
    for ending in endings {
        let Some(code) = ending.await else { return };
        has_failed |= code != 0;
    }
    let sent: Vec<String> = batches.into_iter().flatten().cloned().collect();
    if has_failed {
        report_failure(page, sent).await;
    } else {
        page.notify(phrase!("side-bar-all-applied", count = sent.len()));
    }
}

/// kubectl's errors are scattered among its successes, so the files are compared with the cluster.
async fn report_failure(page: &'static Page, sent: Vec<String>) {
    let count = sent.len();
    let Some(statuses) = page.survey(sent).await else { return };
    let left: Vec<FileStatus> = statuses.into_iter().filter(|status| !status.applied).collect();
    let Some(first) = left.first().cloned() else { return page.notify(phrase!("side-bar-apply-failed")) };
    let text = phrase!(
        "side-bar-partly-applied",
        applied = count - left.len(),
        count,
        name = first.name,
        others = left.len() - 1
    );
    page.offer(text, phrase!("side-bar-show-unapplied"), move || {
        page.reveal(&first.name, first.problem_line.unwrap_or(1))
    });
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
