//! A command line that was meant for a Go program, whose flags we need not know.

use anyhow::{Result, bail};

/// Those that nobody has taken yet.
pub struct Flags(Vec<(String, String)>);

impl Flags {
    /// Reads `--name=value`, `--name value`, and `--name` for true.
    pub fn parse(words: &[String]) -> Result<Flags> {
        let mut flags = Vec::new();
        let mut words = words.iter().filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                bail!("{word} is not a flag");
            }
            let flag = word.trim_start_matches('-');
            let (name, value) = flag.split_once('=').unwrap_or_else(|| {
                (flag, words.next_if(|next| !next.starts_with('-')).map_or("true", String::as_str))
            });
            flags.push((name.into(), value.into()));
        }
        Ok(Flags(flags))
    }

    pub fn asks_for_help(&mut self) -> bool {
        self.take("help").or(self.take("h")).is_some()
    }

    /// The last value, which is the one that counts.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.take_all(name).pop()
    }

    /// The items of a flag that may be repeated, and may have commas.
    pub fn take_list(&mut self, name: &str) -> Vec<String> {
        let values = self.take_all(name);
        values
            .iter()
            .flat_map(|value| value.split(','))
            .filter(|item| !item.is_empty())
            .map(String::from)
            .collect()
    }

    pub fn rest(self) -> Vec<(String, String)> {
        self.0
    }

    fn take_all(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |(known, _)| known == name).map(|(_, value)| value).collect()
    }
}
