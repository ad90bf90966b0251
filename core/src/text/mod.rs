//! Text formats, as Go reads and writes them.
pub mod base64;
pub mod distance;
pub mod duration;
pub mod glob;
pub mod go;
pub mod json;
pub mod quantity;
pub mod regex;
pub mod time;
pub mod yaml;
