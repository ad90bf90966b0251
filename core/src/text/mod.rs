//! Text formats, as Go reads and writes them.
pub mod go;
pub mod json;
pub mod regex;
pub mod time;
