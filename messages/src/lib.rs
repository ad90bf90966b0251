//! The plain data that the engine and the page exchange.

pub mod editor;
pub mod inspect;
pub mod link;
pub mod protocol;
pub mod scenario;
pub mod terminal;
pub mod trace;
pub mod validation;
