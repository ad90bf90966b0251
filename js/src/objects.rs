//! Tells the page how the stored objects have changed, so that it always has a copy to save.

use std::sync::Arc;

use cluster::store::Store;
use messages::protocol::ObjectChanges;
use text::json;

/// The store as the page knows it.
#[derive(Default)]
pub struct Reported(Store);

impl Reported {
    pub fn changes_in(&mut self, store: &Store) -> ObjectChanges {
        let mut changes = ObjectChanges::new();
        if store.revision() == self.0.revision() {
            return changes;
        }
        for (key, object) in store.iter() {
            if !self.0.get(key).is_some_and(|reported| Arc::ptr_eq(reported, object)) {
                changes.push((key.to_string(), Some(json::to_string(object))));
            }
        }
        for (key, _) in self.0.iter() {
            if store.get(key).is_none() {
                changes.push((key.to_string(), None));
            }
        }
        self.0 = store.clone();
        changes
    }
}
