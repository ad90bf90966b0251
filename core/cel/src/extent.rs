//! Our own limits on values. Joining lists and nesting them costs next to nothing, so the cost limit is not enough.

use super::value::{Error, Val};
use super::view::{List, Map};

const MAX_VALUES: u64 = 2_000_000;
const MAX_DEPTH: u32 = 512;
/// So many bytes of a string count as one value.
const BYTES: u64 = 32;

/// How much there is to walk in a value. Parts can be shared, so it can far exceed the memory.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub values: u64,
    pub depth: u32,
}

impl Extent {
    pub fn of(value: &Val) -> Self {
        match value {
            Val::List(List::Built(built, _)) => built.extent,
            Val::Map(Map::Built(built)) => built.extent,
            Val::Optional(Some(inner)) => Self::default().holding(inner),
            Val::String(text) => Self::of_bytes(text.len() as u64),
            Val::Bytes(bytes) => Self::of_bytes(bytes.len() as u64),
            _ => Self::of_items(value.size().unwrap_or(0)),
        }
    }

    pub fn of_bytes(count: u64) -> Self {
        Self::of_items(count / BYTES)
    }

    pub fn of_items(count: u64) -> Self {
        Self { values: count, depth: 0 }
    }

    pub fn check(self) -> Result<(), Error> {
        if self.values > MAX_VALUES || self.depth > MAX_DEPTH {
            return Err("a value is too large or too deeply nested".into());
        }
        Ok(())
    }

    pub fn holding(self, item: &Val) -> Self {
        let item = Self::of(item);
        Self { values: self.values.saturating_add(item.values + 1), depth: self.depth.max(item.depth + 1) }
    }
}
