//! The grammars that both the page and the engine read: scenario files, share links and shell command lines.

pub mod command_line;
pub mod link;
pub mod scenario;
pub mod shell;

pub use release::{Release, Releases};
