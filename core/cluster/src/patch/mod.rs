//! Changing an object by a description of the change, and keeping track of who changed what.

pub mod json;
pub mod merge;
mod ownership;
pub mod strategic;

pub use ownership::{
    FieldManager, OnConflict, Shape, Unconverted, Untrackable, check_type, keep_times_if_unchanged,
    managed_paths, merge_configuration, upgrade_to_apply,
};
