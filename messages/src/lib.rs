//! The plain data that the engine and the page exchange.

pub mod authoring;
pub mod editor;
pub mod inspect;
pub mod lesson;
pub mod project;
pub mod protocol;
pub mod query;
pub mod sharing;
pub mod terminal;
pub mod trace;
#[cfg(feature = "declarations")]
pub mod typescript;
pub mod validation;
