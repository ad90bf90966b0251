//! What an object may look like: one small unit a stage, over one compiled [`Schema`].

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod check;
mod correlate;
mod default;
pub mod embedded;
mod field_path;
mod lists;
mod prune;
pub mod rules;
mod structural;
mod trail;
pub mod typed;
mod validate;

pub use api::format::{self, Format};
pub use correlate::{Correlated, CorrelatedItems};
pub use default::default;
pub use field_path::Notation;
pub use lists::validate_lists;
pub use prune::{prune, prune_unknown};
pub use structural::{Additional, ListType, MapType, Rule, Schema, Type};
pub use trail::Trail;
pub use validate::validate;
