//! What the editors and the inspector show. Every verdict is the server's own, from requests to a snapshot.

mod assist;
mod check;
mod guide;
mod inspect;
mod manifest;
mod paths;
mod sample;
mod source;
mod trial;
mod upgrade;
mod words;
mod workspace;

pub use assist::{hover, suggest};
pub use check::{check, check_edit, paste_marks};
pub use inspect::inspect;
pub use paths::written_path;
pub use sample::{new_object, sample};
pub use upgrade::{Fate, ObjectFate, Upgrade, upgrades};

#[cfg(test)]
mod tests;
