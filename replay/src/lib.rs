//! What the page does with scenarios: it records one, writes it for other places, reads one from the code blocks of
//! somebody's documentation, and follows a reader through one.
//!
//! Nothing here knows the DOM or the engine, so native tests can drive it against the real engine.

pub mod blocks;
pub mod contents;
pub mod draft;
pub mod lesson;
pub mod markdown;
pub mod package;
pub mod recording;
pub mod snippet;
pub mod translation;
pub mod tutorial;
