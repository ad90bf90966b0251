//! One stored object: as a tree or, while nobody reads it, as text, which takes a fifth of the memory.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use text::json;

thread_local! {
    static READS: Cell<u64> = const { Cell::new(0) };
}

/// How often this thread has read a stored object. Tests count work by it, where a time would vary.
pub fn reads() -> u64 {
    READS.get()
}

#[derive(Clone)]
pub struct Entry {
    /// Of the write that stored it.
    pub revision: u64,
    /// The size of the tree.
    pub bytes: usize,
    tree: OnceLock<Arc<Value>>,
    text: Option<Packed>,
}

/// An object's JSON.
#[derive(Clone)]
pub struct Packed(Arc<str>);

impl Entry {
    pub fn new(object: Arc<Value>, revision: u64) -> Self {
        Self { revision, bytes: json::heap_size(&object), tree: object.into(), text: None }
    }

    pub fn object(&self) -> &Arc<Value> {
        READS.set(READS.get() + 1);
        self.tree.get_or_init(|| self.text.as_ref().map(Packed::unpack).unwrap_or_default())
    }

    pub fn has_tree(&self) -> bool {
        self.tree.get().is_some()
    }

    /// Lets go of the tree until it is next asked for. `None` for one that could not be read again.
    pub fn pack(&mut self) -> Option<Packed> {
        if self.text.is_none() {
            let text = json::to_string(self.object());
            json::parse(&text).ok()?;
            self.text = Some(Packed(text.into()));
        }
        self.tree.take();
        self.text.clone()
    }
}

impl Packed {
    pub fn unpack(&self) -> Arc<Value> {
        Arc::new(json::parse(&self.0).unwrap_or_default())
    }
}
