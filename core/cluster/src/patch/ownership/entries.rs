//! The entries of `metadata.managedFields`.
//!
//! Mirrors `DecodeManagedFields` of `k8s.io/apimachinery/pkg/util/managedfields/internal`.

use serde_json::{Map, Value};

use super::set::FieldSet;
use api::Meta;
use text::go;
use text::json::ValueExt;

const MAX_UPDATERS: usize = 10;

#[derive(Clone)]
pub(super) struct Entry {
    pub manager: String,
    pub operation: Operation,
    pub api_version: String,
    pub subresource: String,
    /// RFC 3339, which sorts as text; empty if there is none.
    pub time: String,
    pub fields: FieldSet,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Operation {
    Apply,
    Update,
}

impl Entry {
    /// An applier is one manager in all versions; an updater is one in each.
    pub fn is_same_manager(&self, other: &Self) -> bool {
        (&self.manager, self.operation, &self.subresource)
            == (&other.manager, other.operation, &other.subresource)
            && (self.operation == Operation::Apply || self.api_version == other.api_version)
    }

    /// The manager, as a conflict names it.
    pub fn describe(&self) -> String {
        let mut text = go::quote(&self.manager);
        if !self.subresource.is_empty() {
            text += &format!(" with subresource {}", go::quote(&self.subresource));
        }
        if self.operation == Operation::Update {
            text += &format!(" using {}", self.api_version);
        }
        text
    }

    fn decode(entry: &Value) -> Option<Self> {
        let text = |name| entry[name].text().to_owned();
        let operation = match entry["operation"].as_str()? {
            "Apply" => Operation::Apply,
            "Update" => Operation::Update,
            _ => return None,
        };
        let fields = entry.get("fieldsV1").map_or(Some(FieldSet::default()), FieldSet::decode)?;
        let api_version = Some(text("apiVersion"))
            .filter(|version| !version.is_empty() && entry["fieldsType"] == "FieldsV1")?;
        Some(Self {
            manager: text("manager"),
            operation,
            api_version,
            subresource: text("subresource"),
            time: text("time"),
            fields,
        })
    }

    fn encode(&self) -> Value {
        let texts = [
            ("manager", self.manager.as_str()),
            ("operation", if self.operation == Operation::Apply { "Apply" } else { "Update" }),
            ("apiVersion", &self.api_version),
            ("time", &self.time),
            ("fieldsType", "FieldsV1"),
            ("subresource", &self.subresource),
        ];
        let mut entry = Map::new();
        for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            entry.insert(name.into(), text.into());
        }
        entry.insert("fieldsV1".into(), self.fields.encode());
        entry.into()
    }
}

/// `None` if an entry is malformed.
pub(super) fn read(object: &Value) -> Option<Vec<Entry>> {
    object.meta("managedFields").items().iter().map(Entry::decode).collect()
}

pub(super) fn write(object: &mut Value, mut entries: Vec<Entry>) {
    entries.retain(|entry| !entry.fields.is_empty());
    sort(&mut entries);
    if !entries.is_empty() {
        object.set_meta("managedFields", entries.iter().map(Entry::encode).collect::<Value>());
    } else {
        object.remove_meta("managedFields");
    }
}

fn sort(entries: &mut [Entry]) {
    fn key(entry: &Entry) -> (Operation, [&String; 4]) {
        (entry.operation, [&entry.time, &entry.manager, &entry.api_version, &entry.subresource])
    }
    entries.sort_unstable_by(|one, other| key(one).cmp(&key(other)));
}

/// Adds `entry`, to its manager's fields if it has some.
pub(super) fn unite(entries: &mut Vec<Entry>, entry: Entry) {
    match entries.iter_mut().find(|present| present.is_same_manager(&entry)) {
        Some(present) => {
            present.fields.unite(entry.fields);
            present.time = entry.time;
        }
        None => entries.push(entry),
    }
}

/// Keeps the list short: the oldest updaters of a version become the one manager `ancient-changes`.
pub(super) fn cap(entries: &mut Vec<Entry>) {
    entries.retain(|entry| !entry.fields.is_empty());
    while entries.iter().filter(|entry| entry.operation == Operation::Update).count() > MAX_UPDATERS {
        sort(entries);
        let pairs = (0..entries.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let mut pairs = pairs.filter(|(first, second)| {
            entries[*first].operation == Operation::Update
                && entries[*first].api_version == entries[*second].api_version
        });
        let Some((first, second)) = pairs.next() else { return };
        for old in [entries.remove(second), entries.remove(first)].into_iter().rev() {
            unite(entries, Entry { manager: "ancient-changes".into(), subresource: String::new(), ..old });
        }
    }
}
