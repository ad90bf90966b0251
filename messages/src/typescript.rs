//! Keeps a committed file of TypeScript declarations in step with the Rust types that it is made from.

use std::{env, fs};

use ts_rs::{Config, TS};

const HEADER: &str = "// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.\n";

/// The declarations of some types, for a test to compare with a file.
#[derive(Default)]
pub struct Declarations(String);

impl Declarations {
    #[must_use]
    pub fn with<T: TS>(mut self) -> Self {
        let declaration = T::decl(&Config::new().with_large_int("number"));
        self.0 += &format!("\n{}export {declaration}\n", T::docs().unwrap_or_default());
        self
    }

    /// Panics if the file has other declarations. With `UPDATE=1` in the environment, it is rewritten instead.
    pub fn assert_current(self, path: &str) {
        let wanted = format!("{HEADER}{}", self.0);
        if env::var_os("UPDATE").is_some() {
            fs::write(path, &wanted).expect("the folder should be writable");
        }
        let found = fs::read_to_string(path).unwrap_or_default();
        assert!(found == wanted, "{path} is out of date: run `UPDATE=1 cargo test typescript`");
    }
}
