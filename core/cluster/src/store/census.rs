//! Counts that controllers ask for after each change, and so can't afford to take by listing.

use std::collections::BTreeMap;

use api::Meta;
use serde_json::Value;
use text::json::ValueExt;

/// The objects of one resource, in one namespace or in all.
#[derive(Clone, Default)]
pub struct Census {
    pub objects: usize,
    pub terminating: usize,
    /// How many objects have each finalizer.
    pub finalizers: BTreeMap<String, usize>,
}

impl Census {
    pub(super) const EMPTY: &Self = &Self { objects: 0, terminating: 0, finalizers: BTreeMap::new() };

    /// Whether a write changes any count.
    pub(super) fn is_changed_by(old: Option<&Value>, new: Option<&Value>) -> bool {
        old.zip(new).is_none_or(|(old, new)| {
            old.is_terminating() != new.is_terminating() || old.meta("finalizers") != new.meta("finalizers")
        })
    }

    pub(super) fn follow(&mut self, old: Option<&Value>, new: Option<&Value>) {
        if let Some(new) = new {
            self.objects += 1;
            self.terminating += usize::from(new.is_terminating());
            for finalizer in new.meta("finalizers").texts() {
                *self.finalizers.entry(finalizer.into()).or_default() += 1;
            }
        }
        if let Some(old) = old {
            self.objects -= 1;
            self.terminating -= usize::from(old.is_terminating());
            for finalizer in old.meta("finalizers").texts() {
                match self.finalizers.get_mut(finalizer) {
                    Some(count) if *count > 1 => *count -= 1,
                    _ => drop(self.finalizers.remove(finalizer)),
                }
            }
        }
    }
}
