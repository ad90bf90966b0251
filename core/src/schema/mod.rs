//! What an object may look like.

mod format;
mod structural;
pub mod typed;

pub use structural::{Additional, ListType, MapType, Rule, Schema, Type};
