//! Format 1 of saved work, which release 0.1 wrote: one JSON text in `localStorage`.

use serde::Deserialize;

use super::workspace::SavedCluster;
use super::{File, Files, Side, Workspace};
use crate::browser::local_storage;
use crate::js;

const KEY: &str = "crd-playground.work";
/// Where work that cannot be read is put aside.
const DAMAGED_KEY: &str = "crd-playground.work.damaged";
/// Takes the work's place. A tab that still runs release 0.1 then stops saving, and asks for a reload.
const MIGRATED: &str = r#"{"version":2}"#;

pub enum Found {
    Nothing,
    Work {
        workspace: Box<Workspace>,
        commands: Vec<String>,
    },
    /// It has been put aside.
    Damaged,
    Newer,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Work {
    files: Vec<SavedFile>,
    /// JSON lines.
    objects: Option<String>,
    now_ms: i64,
    history: Vec<String>,
    recorded: Option<String>,
}

#[derive(Deserialize)]
struct SavedFile {
    name: String,
    text: String,
    side: Side,
    #[serde(default)]
    shown: bool,
}

pub fn find() -> Found {
    let Some(storage) = local_storage() else { return Found::Nothing };
    let Ok(Some(json)) = storage.get_item(KEY) else { return Found::Nothing };
    match js::from_json(&json) {
        Some(Versioned { version: 2 }) => return Found::Nothing,
        Some(Versioned { version: 3.. }) => return Found::Newer,
        _ => {}
    }
    match js::from_json::<Work>(&json) {
        Some(work) => work.into(),
        None => {
            put_aside();
            Found::Damaged
        }
    }
}

pub fn put_aside() {
    if let Some(storage) = local_storage()
        && let Ok(Some(json)) = storage.get_item(KEY)
        && storage.set_item(DAMAGED_KEY, &json).is_ok()
    {
        retire();
    }
}

/// To be called once the work is safe elsewhere.
pub fn retire() {
    if let Some(storage) = local_storage() {
        storage.set_item(KEY, MIGRATED).ok();
    }
}

impl From<Work> for Found {
    fn from(work: Work) -> Self {
        let mut files = Files::default();
        for SavedFile { name, text, side, shown } in work.files {
            files.put(File { side, ..File::new(&name, &text) });
            if shown {
                files.show(&name);
            }
        }
        // The engine gives the objects their real keys when it starts.
        let cluster = work.objects.map(|lines| SavedCluster {
            objects: lines
                .lines()
                .enumerate()
                .map(|(index, json)| (index.to_string(), json.into()))
                .collect(),
            revision: 0,
        });
        let workspace = Workspace {
            files,
            cluster,
            now_ms: work.now_ms,
            recording: work.recorded,
            ..Workspace::default()
        };
        Self::Work { workspace: workspace.into(), commands: work.history }
    }
}
