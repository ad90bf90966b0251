//! What an object may look like.

mod format;
mod structural;

pub use structural::{Additional, ListType, MapType, Rule, Schema, Type};
