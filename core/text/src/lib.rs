//! Text formats, as Go reads and writes them.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod base64;
pub mod columns;
pub mod cron;
pub mod diff;
pub mod distance;
pub mod duration;
pub mod glob;
pub mod go;
pub mod ip;
pub mod json;
pub mod jsonpath;
pub mod literal;
pub mod path;
pub mod quantity;
pub mod regex;
pub mod scan;
pub mod strconv;
pub mod template;
pub mod time;
pub mod timestamp;
pub mod url;
pub mod yaml;

/// The most bytes that a template or a table may come to. Either can multiply the size of its input.
pub const MAX_OUTPUT: usize = 32 << 20;
