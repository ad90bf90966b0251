//! Words and lists of words.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::error::Result;
use api::names;
use text::go;
use text::json::ValueExt;

/// Drops repeats and keeps the order.
pub fn distinct(mut words: Vec<String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    words.retain(|word| seen.insert(word.clone()));
    words
}

/// Drops repeats and sorts.
pub fn sorted(words: Vec<String>) -> Vec<String> {
    let mut words = distinct(words);
    words.sort_unstable();
    words
}

/// Sets a field to the words, unless there are none.
pub fn set_list(object: &mut Value, field: &str, words: &[String]) {
    if !words.is_empty() {
        object.set(field, words);
    }
}

/// `validation.IsEnvVarName`
pub fn check_variable_name(name: &str) -> Result<()> {
    if name.starts_with(|c: char| c.is_ascii_digit()) || !names::config_key(name).is_empty() {
        let rule = "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', \
                    and must not start with a digit";
        let examples = ["my.env-name", "MY_ENV.NAME", "MyEnvName1"];
        let problem = names::regex_error(rule, "[-._a-zA-Z][-._a-zA-Z0-9]*", &examples);
        bail!("{} is not a valid key name: {problem}", go::quote(name));
    }
    Ok(())
}
