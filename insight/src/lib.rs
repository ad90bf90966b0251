//! What the editors and the inspector show. Every verdict is the server's own, from requests to a snapshot.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod assist;
mod check;
mod guide;
mod inspect;
mod manifest;
mod paths;
mod project;
mod sample;
mod source;
mod trial;
mod upgrade;
pub mod validation;
mod words;
mod workspace;

pub use assist::{hover, suggest};
pub use check::{check, check_edit};
pub use inspect::inspect;
pub use project::Project;
pub use sample::{new_object, sample};
pub use upgrade::{Fate, ObjectFate, Upgrade, upgrades};

#[cfg(test)]
mod tests;
