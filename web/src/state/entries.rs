//! Format 2 of saved work: a workspace as entries, each a key and a text. docs/saved-work.md lists them.
//!
//! Each file and each object is an entry of its own. So a save writes only what has changed, and two browser tabs
//! that change different things both keep their change. Every format that was released must stay readable.

use std::collections::BTreeMap;
use std::rc::Rc;

use formats::Release;
use formats::scenario::Settings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::workspace::{SETTINGS, SavedCluster};
use super::{File, Files, Side, Workspace};
use crate::js;

pub type Entries = BTreeMap<String, Rc<str>>;
/// Keys with their new texts. `None` removes the entry.
pub type Differences = Vec<(String, Option<Rc<str>>)>;

const FILE: &str = "file/";
const OPENED: &str = "opened/";
const HIDDEN: &str = "hidden/";
const OBJECT: &str = "object/";
const TABS: &str = "tabs";
const CLUSTER: &str = "cluster";
const KUBERNETES: &str = "kubernetes";
const OLDEST: &str = "oldest";
const USER: &str = "user";
const RECORDING: &str = "recording";
const LESSON: &str = "lesson";
pub const COMMANDS: &str = "commands";
/// The text of a scenario file from the visitor's disk, or of a lesson that is being written.
pub const SCENARIO: &str = "scenario";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tab {
    name: String,
    side: Side,
    open: bool,
    shown: bool,
    #[serde(default)]
    from_folder: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cluster {
    revision: u64,
    now_ms: i64,
    node: bool,
    warm_cache: bool,
}

impl Workspace {
    /// `None` if no workspace was saved. Only the files and the objects matter, so the rest may be missing.
    pub(super) fn from_entries(entries: &Entries) -> Option<Self> {
        if !has_workspace(entries) {
            return None;
        }
        let text = |key: &str| entries.get(key).map(|text| text.to_string());
        let mut workspace = Self {
            files: read_files(entries),
            user: text(USER),
            recording: text(RECORDING),
            lesson: text(LESSON),
            scenario: entries.get(SCENARIO).cloned(),
            ..Self::default()
        };
        let mut revision = 0;
        if let Some(cluster) = read::<Cluster>(entries, CLUSTER) {
            revision = cluster.revision;
            workspace.now_ms = cluster.now_ms;
            workspace.settings = Settings { node: cluster.node, warm_cache: cluster.warm_cache, ..SETTINGS };
        }
        // A release that this page doesn't know was chosen in a newer one.
        let release = |key| entries.get(key).map(|name| name.parse().unwrap_or(Release::LATEST));
        workspace.settings.kubernetes = release(KUBERNETES);
        workspace.settings.oldest = release(OLDEST);
        let objects = objects(entries);
        workspace.cluster = (!objects.is_empty()).then_some(SavedCluster { objects, revision });
        Some(workspace)
    }

    pub(super) fn to_entries(&self) -> Entries {
        let mut entries = Entries::new();
        write_files(&mut entries, &self.files);
        if let Some(SavedCluster { objects, revision }) = &self.cluster {
            let Settings { node, warm_cache, .. } = self.settings;
            let cluster = Cluster { revision: *revision, now_ms: self.now_ms, node, warm_cache };
            entries.insert(CLUSTER.into(), js::to_json(&cluster).into());
            entries.extend(objects.iter().map(|(key, json)| (format!("{OBJECT}{key}"), json.clone())));
        }
        entries.insert(KUBERNETES.into(), self.release().to_string().into());
        entries.extend(self.settings.oldest.map(|oldest| (OLDEST.into(), oldest.to_string().into())));
        for (key, text) in [(USER, &self.user), (RECORDING, &self.recording), (LESSON, &self.lesson)] {
            if let Some(text) = text {
                entries.insert(key.into(), text.as_str().into());
            }
        }
        entries
    }
}

pub fn is_of_the_cluster(key: &str) -> bool {
    key == CLUSTER || key.starts_with(OBJECT)
}

pub fn has_workspace(entries: &Entries) -> bool {
    entries.keys().any(|key| key == TABS || key.starts_with(FILE))
}

/// The JSON of each object, by the engine's key for it.
pub fn objects(entries: &Entries) -> Entries {
    under(entries, OBJECT)
}

pub fn key_of(file: &File) -> String {
    format!("{FILE}{}", file.name)
}

pub fn read<T: DeserializeOwned>(entries: &Entries, key: &str) -> Option<T> {
    js::from_json(entries.get(key)?)
}

/// What turns `old` into `new`.
pub fn differences(old: &Entries, new: &Entries) -> Differences {
    let mut differences = Differences::new();
    for (key, text) in new {
        if !old.get(key).is_some_and(|old| Rc::ptr_eq(old, text) || old == text) {
            differences.push((key.clone(), Some(text.clone())));
        }
    }
    differences.extend(old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), None)));
    differences
}

pub fn apply(entries: &mut Entries, differences: Differences) {
    for (key, text) in differences {
        match text {
            Some(text) => entries.insert(key, text),
            None => entries.remove(&key),
        };
    }
}

fn write_files(entries: &mut Entries, files: &Files) {
    let shown = Side::BOTH.map(|side| files.shown(side).map(|file| &file.name));
    let mut tabs = Vec::new();
    for File { name, text, opened, is_from_folder, side, open, .. } in files.iter() {
        entries.insert(format!("{FILE}{name}"), text.clone());
        if !Rc::ptr_eq(opened, text) {
            entries.insert(format!("{OPENED}{name}"), opened.clone());
        }
        let shown = shown.contains(&Some(name));
        tabs.push(Tab { name: name.clone(), side: *side, open: *open, shown, from_folder: *is_from_folder });
    }
    entries.insert(TABS.into(), js::to_json(&tabs).into());
    entries.extend(files.hidden().iter().map(|(name, text)| (format!("{HIDDEN}{name}"), text.clone())));
}

/// The last browser tab that saved may not have known every file, so its tabs only arrange them.
fn read_files(entries: &Entries) -> Files {
    let file = |name: &str, text: Rc<str>| {
        let opened = entries.get(&format!("{OPENED}{name}")).unwrap_or(&text).clone();
        File { opened, ..File::sharing(name, text) }
    };
    let tabs: Vec<Tab> = read(entries, TABS).unwrap_or_default();
    let mut texts = under(entries, FILE);
    let mut files = Files::default();
    for tab in &tabs {
        if let Some(text) = texts.remove(&tab.name) {
            files.put(File {
                side: tab.side,
                open: tab.open,
                is_from_folder: tab.from_folder,
                ..file(&tab.name, text)
            });
        }
    }
    for (name, text) in texts {
        files.put(file(&name, text));
    }
    for tab in tabs.iter().filter(|tab| tab.shown) {
        files.show(&tab.name);
    }
    for (name, text) in under(entries, HIDDEN) {
        files.put_hidden(&name, text);
    }
    files
}

fn under(entries: &Entries, prefix: &str) -> Entries {
    entries.iter().filter_map(|(key, text)| Some((key.strip_prefix(prefix)?.into(), text.clone()))).collect()
}
