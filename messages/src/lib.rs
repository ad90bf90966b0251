//! The plain data that the engine and the page exchange.

pub mod editor;
pub mod protocol;
pub mod scenario;
pub mod terminal;
pub mod trace;
