//! What the editors and the inspector show. Every verdict is the server's own, from requests to a snapshot.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod assist;
mod check;
mod draft;
mod find_field;
mod guide;
mod inspect;
mod manifest;
pub mod markers;
mod paths;
mod project;
pub mod reference;
mod releases;
pub mod requests;
pub mod review;
mod sample;
mod schema_tree;
mod source;
mod trial;
pub mod upgrade;
pub mod validation;
mod wording;
mod workspace;

pub use assist::{hover, suggest};
pub use check::{check, check_edit};
pub use draft::new_definition;
pub use find_field::find_field;
pub use inspect::inspect;
pub use project::Project;
pub use releases::first_release_for;
pub use sample::{Sample, new_object, sample};

words::english!(
    "assist",
    "cases",
    "errors",
    "findings",
    "inspector",
    "markers",
    "marks",
    "reference",
    "releases",
    "requests",
    "review",
    "upgrade"
);

#[cfg(test)]
mod tests;
