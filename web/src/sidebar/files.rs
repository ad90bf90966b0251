//! The tree of files, with the problems of each.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use messages::project::{FileStatus, Overview};
use messages::query;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::apply_all::apply_all;
use super::folders::Folder;
use super::{file_names, manifest_names};
use crate::editors::short_name;
use crate::signal::use_signal;
use crate::state::{Page, Side, use_page};
use crate::widgets::{Ask, Badge, Row, Tree};
use crate::words::say;

/// With more files than this, folders start closed.
const MOST_IN_OPEN_FOLDERS: usize = 24;

/// The other files wait for a pause in typing, because the engine does one thing at a time.
const PAUSE_MS: u32 = 500;

#[component]
pub fn FileTree() -> Html {
    let page = use_page();
    let files = use_signal(&page.files);
    let overview = use_overview(page);
    let toggled = use_state(BTreeMap::<String, bool>::new);
    let wants_only_problems = use_state_eq(|| false);
    let renaming = use_state(|| None::<String>);

    let statuses: BTreeMap<&str, &FileStatus> =
        overview.files.iter().map(|status| (status.name.as_str(), status)).collect();
    let has_errors = |name: &str| statuses.get(name).is_some_and(|status| status.errors > 0);
    let mut names = file_names(&files);
    let failing = names.iter().filter(|name| has_errors(name)).count();
    let only_problems = *wants_only_problems && failing > 0;
    let unfilter = wants_only_problems.setter();
    use_effect_with(failing == 0, move |&is_all_well| {
        if is_all_well {
            unfilter.set(false);
        }
    });
    if only_problems {
        names.retain(|name| has_errors(name));
    }
    let shown = [Side::Left, Side::Right].into_iter().filter_map(|side| files.shown(side));
    let mut listing = Listing {
        statuses: &statuses,
        shown: shown.map(|file| file.name.as_str()).collect(),
        toggled: &toggled,
        starts_open: only_problems || names.len() <= MOST_IN_OPEN_FOLDERS,
        rows: Vec::new(),
    };
    listing.add(&Folder::of(names.iter().map(String::as_str)), 0);

    let ontoggle = {
        let toggled = toggled.clone();
        Callback::from(move |row: Row| {
            let mut folders = (*toggled).clone();
            folders.insert(row.id, row.expanded == Some(false));
            toggled.set(folders);
        })
    };
    let onopen = {
        let (overview, ontoggle) = (overview.clone(), ontoggle.clone());
        move |row: Row| {
            let status = overview.files.iter().find(|status| status.name == row.id);
            match status.and_then(|status| status.problem_line) {
                _ if row.expanded.is_some() => ontoggle.emit(row),
                Some(line) => page.reveal(&row.id, line),
                None => page.show_file(&row.id),
            }
        }
    };
    let filter = {
        let toggled = toggled.setter();
        move |_| {
            toggled.set(BTreeMap::new());
            wants_only_problems.set(!only_problems);
        }
    };
    let rename = renaming.setter();
    let manifest_count = manifest_names(&files).len();
    html! {
        <section class="files" aria-busy={(!overview.is_complete).to_string()}>
            <div class="heading">
                <h2>{ say!("editor-files") }</h2>
                <button class="plain" onclick={move |_| spawn_local(apply_all(page))}
                    title={say!("side-bar-apply-all-hint")}>{ say!("side-bar-apply-all") }</button>
            </div>
            if !overview.is_complete && manifest_count > MOST_IN_OPEN_FOLDERS {
                <label class="validating">
                    { say!("side-bar-validating") }
                    <progress value={overview.files.len().to_string()} max={manifest_count.to_string()} />
                </label>
            }
            if failing > 0 {
                <button class="filter" aria-pressed={only_problems.to_string()} title={say!("side-bar-only-failing")} onclick={filter}>
                    { say!("side-bar-failing", count = failing) }
                </button>
            }
            <Tree id="file" label={say!("editor-files")} rows={listing.rows} {onopen} {ontoggle}
                ondelete={Callback::from(move |row: Row| page.delete_path(&row.id))} onrename={move |row: Row| rename.set(Some(row.id))} />
            if let Some(old) = (*renaming).clone() {
                <Ask title={say!("side-bar-rename")} label={say!("side-bar-path")} value={old.clone()} selected={files.stem(&old)}
                    onanswer={move |new: String| page.rename_path(&old, &new)} onclose={move |()| renaming.set(None)} />
            }
        </section>
    }
}

/// Asks again and again until the engine has validated every file, and anew after each change.
#[hook]
fn use_overview(page: &'static Page) -> Rc<Overview> {
    let overview = use_state_eq(Rc::<Overview>::default);
    let setter = overview.setter();
    let changes = *use_signal(&page.changes);
    use_effect_with((changes, page.shown_manifests()), move |(_, shown)| {
        let query = query::Survey { files: manifest_names(&page.files.read()), shown: shown.clone() };
        let is_outdated = Rc::new(Cell::new(false));
        let outdate = is_outdated.clone();
        spawn_local(async move {
            TimeoutFuture::new(PAUSE_MS).await;
            while !is_outdated.get()
                && let Some(answer) = page.engine.ask(query.clone()).await
            {
                let is_complete = answer.is_complete;
                setter.set(Rc::new(answer));
                if is_complete {
                    break;
                }
            }
        });
        move || outdate.set(true)
    });
    (*overview).clone()
}

struct Listing<'a> {
    statuses: &'a BTreeMap<&'a str, &'a FileStatus>,
    shown: Vec<&'a str>,
    /// The folders that the user opened or closed.
    toggled: &'a BTreeMap<String, bool>,
    starts_open: bool,
    rows: Vec<Row>,
}

impl Listing<'_> {
    fn add(&mut self, folder: &Folder, depth: usize) {
        for inner in folder.folders.values().map(Folder::compacted) {
            let files = inner.all_files();
            let holds_shown = self.shown.iter().any(|shown| files.contains(shown));
            let is_open = self.toggled.get(inner.path).copied().unwrap_or(self.starts_open || holds_shown);
            let errors =
                files.iter().filter_map(|file| self.statuses.get(file)).map(|status| status.errors).sum();
            self.rows.push(Row {
                id: inner.path.into(),
                label: folder.relative(inner.path).into(),
                depth,
                expanded: Some(is_open),
                is_current: false,
                badge: badge(&FileStatus { errors, ..FileStatus::default() }),
            });
            if is_open {
                self.add(inner, depth + 1);
            }
        }
        for &file in &folder.files {
            self.rows.push(Row {
                id: file.into(),
                label: short_name(file),
                depth,
                expanded: None,
                is_current: self.shown.contains(&file),
                badge: self.statuses.get(file).map(|status| badge(status)).unwrap_or_default(),
            });
        }
    }
}

fn badge(&FileStatus { errors, warnings, applied, .. }: &FileStatus) -> Badge {
    let (text, meaning, class) = if errors > 0 {
        (format!("{errors} ✕"), say!("file-problems", count = errors), "bad")
    } else if warnings > 0 {
        (format!("{warnings} !"), say!("file-warnings", count = warnings), "doubtful")
    } else if applied {
        ("●".into(), say!("file-applied"), "good")
    } else {
        return Badge::default();
    };
    Badge { text, meaning: Some(meaning), class: Some(class) }
}
