//! The latest changes, for watches and for the later pages of a list.
//!
//! As in the real server's watch cache, history expires for each resource on its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use api::GroupResource;
use rpds::RedBlackTreeMapSync;

use super::Change;

const RECENT_CHANGES: usize = 2000;
const RECENT_BYTES: usize = 32 << 20;
/// What is held for a watch, beyond the size that the store had when the watch last read. So a watch that reads
/// between requests survives even the deletion of everything.
const HELD_BYTES: usize = 32 << 20;

/// The changes that were asked for have been compacted away.
#[derive(Debug)]
pub struct Expired {
    pub oldest: u64,
}

/// How far a watch has read. While it exists, the store holds the later changes of its resource, within a limit.
pub struct Cursor {
    pub resource: GroupResource,
    pub revision: u64,
    pub(super) stored_bytes: usize,
}

#[derive(Clone, Default)]
pub struct History {
    revision: u64,
    recent: Changes,
    /// Older changes, which a watch has yet to read.
    held: Changes,
    /// For each resource, the revision of the last change that is gone.
    compacted: RedBlackTreeMapSync<GroupResource, u64>,
    /// The revision at which all history last expired.
    restarted_at: u64,
    /// Clones share the list, so that reading needs no write to the store.
    cursors: Arc<Mutex<Vec<Weak<Cursor>>>>,
}

/// By revision, each with the bytes that it alone keeps alive.
#[derive(Clone, Default)]
struct Changes {
    entries: RedBlackTreeMapSync<u64, (Arc<Change>, usize)>,
    bytes: usize,
}

impl History {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn push(&mut self, change: Arc<Change>, bytes: usize) {
        self.revision = change.revision;
        self.recent.push(change, bytes);
        while (self.recent.entries.size() > RECENT_CHANGES || self.recent.bytes > RECENT_BYTES)
            && let Some((oldest, bytes)) = self.recent.pop()
        {
            if self.allowance_for(&oldest).is_some() {
                self.held.push(oldest, bytes);
            } else {
                self.forget(&oldest);
            }
        }
        while let Some((_, (oldest, _))) = self.held.entries.first()
            && self.allowance_for(oldest).is_none_or(|allowed| self.held.bytes > allowed)
            && let Some((oldest, _)) = self.held.pop()
        {
            self.forget(&oldest);
        }
    }

    pub fn after<'a>(
        &'a self,
        resource: &'a GroupResource,
        revision: u64,
    ) -> Result<impl Iterator<Item = &'a Arc<Change>>, Expired> {
        let oldest = self.oldest(resource);
        if revision < oldest {
            return Err(Expired { oldest });
        }
        let later = revision.saturating_add(1)..;
        let entries = self.held.entries.range(later.clone()).chain(self.recent.entries.range(later));
        Ok(entries.map(|(_, (change, _))| change).filter(move |change| change.key.resource == *resource))
    }

    pub fn register(&self, cursor: &Arc<Cursor>) {
        let mut cursors = self.cursors();
        if cursors.len() == cursors.capacity() {
            cursors.retain(|cursor| cursor.strong_count() > 0);
            let alive = cursors.len();
            cursors.reserve(alive);
        }
        cursors.push(Arc::downgrade(cursor));
    }

    /// Makes this the latest revision, and lets all history expire.
    pub fn restart_at(&mut self, revision: u64) {
        *self = Self { revision, restarted_at: revision, cursors: self.cursors.clone(), ..Self::default() };
    }

    /// The oldest revision that a watch of the resource can start from.
    fn oldest(&self, resource: &GroupResource) -> u64 {
        self.compacted.get(resource).copied().unwrap_or(self.restarted_at)
    }

    /// How many bytes may be held for the watches that wait for a change. `None` if none does.
    fn allowance_for(&self, change: &Change) -> Option<usize> {
        let resource = &change.key.resource;
        let waits = |cursor: &Arc<Cursor>| {
            cursor.resource == *resource
                && (self.oldest(resource)..change.revision).contains(&cursor.revision)
        };
        let cursors = self.cursors();
        cursors
            .iter()
            .filter_map(Weak::upgrade)
            .filter(waits)
            .map(|cursor| HELD_BYTES + cursor.stored_bytes)
            .max()
    }

    fn forget(&mut self, change: &Change) {
        match self.compacted.get_mut(&change.key.resource) {
            Some(revision) => *revision = change.revision.max(*revision),
            None => self.compacted.insert_mut(change.key.resource.clone(), change.revision),
        }
    }

    fn cursors(&self) -> MutexGuard<'_, Vec<Weak<Cursor>>> {
        self.cursors.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Changes {
    fn push(&mut self, change: Arc<Change>, bytes: usize) {
        self.entries.insert_mut(change.revision, (change, bytes));
        self.bytes += bytes;
    }

    fn pop(&mut self) -> Option<(Arc<Change>, usize)> {
        let (change, bytes) = self.entries.first()?.1.clone();
        self.entries.remove_mut(&change.revision);
        self.bytes -= bytes;
        Some((change, bytes))
    }
}
