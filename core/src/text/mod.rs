//! Text formats, as Go reads and writes them.
pub mod regex;
