//! What etcd would hold: objects by key, and the latest changes for watches.
//!
//! It knows nothing of kinds. Its maps are persistent, so a clone is a cheap snapshot.

mod log;

use std::fmt;
use std::sync::Arc;

use api::trace::EventType;
pub use log::Log;
use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};
use serde_json::Value;

use api::{GroupResource, Meta};
use text::json::ValueExt;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub resource: GroupResource,
    /// `namespace/name`, or the name alone: lists come in the order of this text, as from etcd.
    path: String,
}

impl Key {
    pub fn new(resource: &GroupResource, namespace: &str, name: &str) -> Self {
        let path = if namespace.is_empty() { name.into() } else { [namespace, "/", name].concat() };
        Self { resource: resource.clone(), path }
    }

    pub fn of(resource: &GroupResource, object: &Value) -> Self {
        Self::new(resource, object.namespace(), object.name())
    }

    /// Reads a key as it is displayed.
    pub fn parse(text: &str) -> Option<Self> {
        let (group, rest) = text.split_once('/')?;
        let (resource, path) = rest.split_once('/')?;
        Some(Self { resource: GroupResource::new(group, resource), path: path.into() })
    }

    pub fn is(&self, group: &str, resource: &str) -> bool {
        self.resource.resource == resource && self.resource.group == group
    }

    /// The key of the collection that holds the object.
    pub fn collection(&self) -> Self {
        Self::new(&self.resource, self.namespace(), "")
    }

    pub fn namespace(&self) -> &str {
        self.path.split_once('/').map_or("", |(namespace, _)| namespace)
    }

    pub fn name(&self) -> &str {
        self.path.split_once('/').map_or(&self.path, |(_, name)| name)
    }

    /// The key as etcd would show it.
    pub fn etcd_key(&self) -> String {
        let GroupResource { group, resource } = &self.resource;
        let built_in =
            !group.contains('.') || (group.ends_with(".k8s.io") && group != "apiextensions.k8s.io");
        let group = if built_in { String::new() } else { format!("{group}/") };
        format!("/registry/{group}{resource}/{}", self.path)
    }
}

/// `group/resource/namespace/name`. Saved work names its objects so.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.resource.group, self.resource.resource, self.path)
    }
}

/// One revision. A creation has no `old`, and a deletion no `new`.
#[derive(Debug)]
pub struct Change {
    pub revision: u64,
    pub key: Key,
    pub old: Option<Arc<Value>>,
    pub new: Option<Arc<Value>>,
}

impl Change {
    /// The object as it is or, once deleted, as it was.
    pub fn object(&self) -> &Value {
        self.new.as_deref().or(self.old.as_deref()).unwrap_or(&Value::Null)
    }

    /// The `type` of the watch event.
    pub fn event_type(&self) -> EventType {
        match (&self.old, &self.new) {
            (None, _) => EventType::Added,
            (_, None) => EventType::Deleted,
            _ => EventType::Modified,
        }
    }
}

/// The changes that were asked for have been compacted away.
#[derive(Debug)]
pub struct Expired {
    pub oldest: u64,
}

#[derive(Clone)]
pub struct Store {
    objects: RedBlackTreeMapSync<Key, Arc<Value>>,
    /// An owner's UID, with each object that refers to it.
    owned: RedBlackTreeSetSync<(String, Key)>,
    /// Numbered by revision, less the revisions that were `skipped` before each.
    changes: Log<Change>,
    /// How many revisions have no change, because an object came with a later resource version.
    skipped: u64,
    /// The revision at which all history last expired.
    restarted_at: u64,
    /// Changes that the controllers have not seen. Unlike the log, this loses none.
    unseen: Vec<Arc<Change>>,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            objects: RedBlackTreeMapSync::new_sync(),
            owned: RedBlackTreeSetSync::new_sync(),
            changes: Log::new(Self::HISTORY),
            skipped: 0,
            restarted_at: 0,
            unseen: Vec::new(),
        }
    }
}

impl Store {
    const HISTORY: usize = 2000;

    pub fn revision(&self) -> u64 {
        self.changes.last_number() + self.skipped
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Value>> {
        self.objects.get(key)
    }

    pub fn find(&self, group: &str, resource: &str, namespace: &str, name: &str) -> Option<&Arc<Value>> {
        self.get(&Key::new(&GroupResource::new(group, resource), namespace, name))
    }

    /// The objects of a resource in one namespace, or in all if that is empty.
    pub fn list(
        &self,
        group: &str,
        resource: &str,
        namespace: &str,
    ) -> impl Iterator<Item = &Arc<Value>> + use<'_> {
        let start = Key::new(&GroupResource::new(group, resource), namespace, "");
        self.range(start.clone(), start).map(|(_, object)| object)
    }

    /// The entries from `start` on whose keys begin with `prefix`.
    pub fn range(&self, prefix: Key, start: Key) -> impl Iterator<Item = (&Key, &Arc<Value>)> {
        let within = move |key: &Key| key.resource == prefix.resource && key.path.starts_with(&prefix.path);
        self.objects.range(start..).take_while(move |(key, _)| within(key))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Arc<Value>)> {
        self.objects.iter()
    }

    pub fn size(&self) -> usize {
        self.objects.size()
    }

    /// The objects that name `uid` among their owners.
    pub fn dependents<'a>(&'a self, uid: &'a str) -> impl Iterator<Item = (&'a Key, &'a Arc<Value>)> {
        let references = self.owned.range((uid.to_owned(), Key::default())..);
        references
            .take_while(move |(owner, _)| owner == uid)
            .filter_map(|(_, key)| Some((key, self.get(key)?)))
    }

    /// Stores an object, and stamps it with the new revision.
    pub fn put(&mut self, key: Key, object: Value) -> Arc<Value> {
        self.put_at(key, object, self.revision() + 1)
    }

    /// Stores an object with the resource version that another store gave it. Later revisions are higher.
    pub fn put_at(&mut self, key: Key, mut object: Value, version: u64) -> Arc<Value> {
        object.set_meta("resourceVersion", version.to_string());
        self.skipped += version.saturating_sub(self.revision() + 1);
        let object = Arc::new(object);
        let old = self.get(&key).cloned();
        self.objects.insert_mut(key.clone(), object.clone());
        self.record(key, old, Some(object.clone()));
        object
    }

    pub fn delete(&mut self, key: &Key) {
        if let Some(old) = self.get(key).cloned() {
            self.objects.remove_mut(key);
            self.record(key.clone(), Some(old), None);
        }
    }

    pub fn changes_after(&self, revision: u64) -> Result<impl Iterator<Item = &Arc<Change>>, Expired> {
        let first = self.changes.after(0).next();
        let oldest = match first {
            Some(first) if self.changes.dropped() > self.restarted_at => first.revision - 1,
            _ => self.restarted_at,
        };
        if revision < oldest {
            return Err(Expired { oldest });
        }
        let candidates = self.changes.after(revision.saturating_sub(self.skipped));
        Ok(candidates.skip_while(move |change| change.revision <= revision))
    }

    /// The store as it was at `revision`, for the later pages of a list.
    pub fn at(&self, revision: u64) -> Result<Self, Expired> {
        let mut past = Self { objects: self.objects.clone(), ..Self::default() };
        for change in self.changes_after(revision)?.collect::<Vec<_>>().into_iter().rev() {
            match &change.old {
                Some(old) => past.objects.insert_mut(change.key.clone(), old.clone()),
                None => drop(past.objects.remove_mut(&change.key)),
            }
        }
        Ok(past)
    }

    pub fn take_unseen(&mut self) -> Vec<Arc<Change>> {
        std::mem::take(&mut self.unseen)
    }

    /// Takes the objects of an older store. Revisions keep rising, and all history expires.
    pub fn restore(&mut self, older: &Self) {
        self.objects = older.objects.clone();
        self.owned = older.owned.clone();
        self.continue_from(self.revision().max(older.revision()) + 1);
    }

    /// Makes this the latest revision. All history expires.
    pub fn continue_from(&mut self, revision: u64) {
        self.changes.restart_after(revision);
        self.skipped = 0;
        self.restarted_at = revision;
        self.unseen.clear();
    }

    fn record(&mut self, key: Key, old: Option<Arc<Value>>, new: Option<Arc<Value>>) {
        let reference = |owner: &Value| (owner["uid"].text().to_owned(), key.clone());
        for owner in old.iter().flat_map(|old| old.owners()) {
            self.owned.remove_mut(&reference(owner));
        }
        for owner in new.iter().flat_map(|new| new.owners()) {
            self.owned.insert_mut(reference(owner));
        }
        let change = Arc::new(Change { revision: self.revision() + 1, key, old, new });
        self.changes.push(change.clone());
        self.unseen.push(change);
    }
}
