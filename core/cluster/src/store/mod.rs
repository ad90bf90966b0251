//! What etcd would hold: objects by key, and the latest changes for watches.
//!
//! It knows nothing of kinds. Its maps are persistent, so a clone is a cheap snapshot.

mod census;
mod entry;
mod history;
mod log;

use std::fmt;
use std::sync::Arc;

use api::trace::EventType;
use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};
use serde_json::Value;

pub use self::census::Census;
use self::entry::Entry;
pub use self::entry::{Packed, reads};
use self::history::History;
pub use self::history::{Cursor, Expired};
pub use self::log::{Capacity, Log};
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
    /// About how many bytes a change takes, without its objects.
    const OVERHEAD: usize = 256;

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

#[derive(Clone, Default)]
pub struct Store {
    contents: Contents,
    history: History,
    /// The size of all objects that were ever replaced or deleted.
    retired_bytes: u64,
    /// Changes that the controllers have not seen. Unlike the history, this loses none.
    unseen: Vec<Arc<Change>>,
}

/// The objects, and what is derived from them.
#[derive(Clone, Default)]
struct Contents {
    objects: RedBlackTreeMapSync<Key, Entry>,
    /// An owner's UID, with each object that refers to it.
    owned: RedBlackTreeSetSync<(String, Key)>,
    /// By the key of the collection.
    censuses: RedBlackTreeMapSync<Key, Census>,
    bytes: usize,
}

impl Store {
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Value>> {
        self.contents.objects.get(key).map(Entry::object)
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
        self.entries(prefix, start).map(|(key, entry)| (key, entry.object()))
    }

    /// The keys of a resource's objects, in all namespaces.
    pub fn keys(&self, resource: &GroupResource) -> impl Iterator<Item = &Key> + use<'_> {
        let start = Key::new(resource, "", "");
        self.entries(start.clone(), start).map(|(key, _)| key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Arc<Value>)> {
        self.contents.objects.iter().map(|(key, entry)| (key, entry.object()))
    }

    pub fn size(&self) -> usize {
        self.contents.objects.size()
    }

    /// Whether any object is of this API group.
    pub fn has_group(&self, group: &str) -> bool {
        let start = Key::new(&GroupResource::new(group, ""), "", "");
        self.contents.censuses.range(start..).next().is_some_and(|(key, _)| key.resource.group == group)
    }

    /// At least so many objects have no owner.
    pub fn unowned(&self) -> usize {
        self.size().saturating_sub(self.contents.owned.size())
    }

    /// Of a resource in one namespace, or in all if that is empty.
    pub fn census(&self, resource: &GroupResource, namespace: &str) -> &Census {
        self.contents.censuses.get(&Key::new(resource, namespace, "")).unwrap_or(Census::EMPTY)
    }

    /// The objects that name `uid` among their owners.
    pub fn dependents<'a>(&'a self, uid: &'a str) -> impl Iterator<Item = (&'a Key, &'a Arc<Value>)> {
        let references = self.contents.owned.range((uid.to_owned(), Key::default())..);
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
        let object = Arc::new(object);
        self.write(key, Some(object.clone()), version.max(self.revision() + 1));
        object
    }

    pub fn delete(&mut self, key: &Key) {
        if self.contents.objects.contains_key(key) {
            self.write(key.clone(), None, self.revision() + 1);
        }
    }

    /// The changes of one resource.
    pub fn changes_after<'a>(
        &'a self,
        resource: &'a GroupResource,
        revision: u64,
    ) -> Result<impl Iterator<Item = &'a Arc<Change>>, Expired> {
        self.history.after(resource, revision)
    }

    /// Marks how far a watch has read.
    pub fn cursor(&self, resource: GroupResource, revision: u64) -> Arc<Cursor> {
        let stored_bytes = self.contents.bytes + self.size() * Change::OVERHEAD;
        let cursor = Arc::new(Cursor { resource, revision, stored_bytes });
        self.history.register(&cursor);
        cursor
    }

    /// The objects of one resource as they were at `revision`, for the later pages of a list.
    pub fn at(&self, resource: &GroupResource, revision: u64) -> Result<Self, Expired> {
        let mut objects = self.contents.objects.clone();
        for change in self.changes_after(resource, revision)?.collect::<Vec<_>>().into_iter().rev() {
            match &change.old {
                Some(old) => objects.insert_mut(change.key.clone(), Entry::new(old.clone(), revision)),
                None => drop(objects.remove_mut(&change.key)),
            }
        }
        Ok(Self { contents: Contents { objects, ..Contents::default() }, ..Self::default() })
    }

    pub fn take_unseen(&mut self) -> Vec<Arc<Change>> {
        std::mem::take(&mut self.unseen)
    }

    /// Takes the objects of an older store. Revisions keep rising, and all history expires.
    pub fn restore(&mut self, older: &Self) {
        self.retired_bytes += self.contents.bytes as u64;
        self.contents = older.contents.clone();
        self.continue_from(self.revision().max(older.revision()) + 1);
    }

    /// Makes this the latest revision. All history expires.
    pub fn continue_from(&mut self, revision: u64) {
        self.history.restart_at(revision);
        self.unseen.clear();
    }

    /// At most how many bytes this snapshot holds that a later state of the same store has let go of.
    pub fn bytes_lost_by(&self, later: &Self) -> usize {
        // A small sum is close enough, and saves looking at every object after every command.
        const SMALL: u64 = 1 << 19;
        let retired = later.retired_bytes.saturating_sub(self.retired_bytes);
        if retired <= SMALL {
            return retired as usize;
        }
        let is_kept = |key, entry: &Entry| {
            later.contents.objects.get(key).is_some_and(|kept| kept.revision == entry.revision)
        };
        self.contents
            .objects
            .iter()
            .filter(|(key, entry)| !is_kept(*key, entry))
            .map(|(_, entry)| entry.bytes)
            .sum()
    }

    /// Turns a resource's objects into text, but for the last written that fit in `budget`. Gives those that it turned.
    pub fn pack(&mut self, resource: &GroupResource, budget: usize) -> Vec<(Key, Packed)> {
        if self.contents.bytes <= budget {
            return Vec::new();
        }
        let start = Key::new(resource, "", "");
        let mut trees: Vec<_> =
            self.entries(start.clone(), start).filter(|(_, entry)| entry.has_tree()).collect();
        trees.sort_unstable_by_key(|(_, entry)| entry.revision);
        let mut bytes: usize = trees.iter().map(|(_, entry)| entry.bytes).sum();
        let mut excess = Vec::new();
        for (key, entry) in trees {
            if bytes > budget {
                bytes -= entry.bytes;
                excess.push(key.clone());
            }
        }
        let mut packed = Vec::new();
        for key in excess {
            if let Some(text) = self.contents.objects.get_mut(&key).and_then(Entry::pack) {
                packed.push((key, text));
            }
        }
        packed
    }

    fn entries(&self, prefix: Key, start: Key) -> impl Iterator<Item = (&Key, &Entry)> {
        let within = move |key: &Key| key.resource == prefix.resource && key.path.starts_with(&prefix.path);
        self.contents.objects.range(start..).take_while(move |(key, _)| within(key))
    }

    fn write(&mut self, key: Key, new: Option<Arc<Value>>, revision: u64) {
        let replaced = self.contents.objects.get(&key);
        let old_bytes = replaced.map_or(0, |entry| entry.bytes);
        let old = replaced.map(|entry| entry.object().clone());
        match &new {
            Some(object) => {
                let entry = Entry::new(object.clone(), revision);
                self.contents.bytes += entry.bytes;
                self.contents.objects.insert_mut(key.clone(), entry);
            }
            None => drop(self.contents.objects.remove_mut(&key)),
        }
        self.contents.bytes -= old_bytes;
        self.retired_bytes += old_bytes as u64;
        let change = Arc::new(Change { revision, key, old, new });
        self.contents.index(&change);
        // Its new object is either still stored, or the old one of a later change.
        self.history.push(change.clone(), Change::OVERHEAD + old_bytes);
        self.unseen.push(change);
    }
}

impl Contents {
    fn index(&mut self, Change { key, old, new, .. }: &Change) {
        let reference = |owner: &Value| (owner["uid"].text().to_owned(), key.clone());
        for owner in old.iter().flat_map(|old| old.owners()) {
            self.owned.remove_mut(&reference(owner));
        }
        for owner in new.iter().flat_map(|new| new.owners()) {
            self.owned.insert_mut(reference(owner));
        }
        if Census::is_changed_by(old.as_deref(), new.as_deref()) {
            let everywhere = (!key.namespace().is_empty()).then(|| Key::new(&key.resource, "", ""));
            for collection in everywhere.into_iter().chain([key.collection()]) {
                let mut census = self.censuses.get(&collection).cloned().unwrap_or_default();
                census.follow(old.as_deref(), new.as_deref());
                if census.objects == 0 {
                    self.censuses.remove_mut(&collection);
                } else {
                    self.censuses.insert_mut(collection, census);
                }
            }
        }
    }
}
