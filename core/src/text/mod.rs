//! Text formats, as Go reads and writes them.

pub mod base64;
pub mod columns;
pub mod cron;
pub mod diff;
pub mod distance;
pub mod duration;
pub mod glob;
pub mod go;
pub mod json;
pub mod jsonpath;
mod literal;
pub mod path;
pub mod quantity;
pub mod regex;
pub mod template;
pub mod time;
pub mod url;
pub mod yaml;
