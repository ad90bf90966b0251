//! A scenario in a link: the format's version, a dot, and the text as zlib in base64url.

use std::fmt;

use crate::scenario::{Item, Scenario, Task};

pub const VERSION: u32 = 1;
/// Firefox opens no URL longer than 1 MiB.
pub const MOST_CHARACTERS: usize = 1_000_000;
/// The most that a link may expand to, or a URL may deliver.
pub const MOST_BYTES: usize = 8 << 20;
/// Each item costs a round trip to the engine, and may open a tab.
pub const MOST_ITEMS: usize = 2000;
/// Prose is drawn on the main thread.
const MOST_PROSE_BYTES: usize = 256 << 10;

#[derive(Debug, PartialEq)]
pub enum Error {
    Damaged,
    Newer(u32),
    TooLarge,
}

/// What follows the version.
pub fn payload(link: &str) -> Result<&str, Error> {
    let (version, rest) = link.split_once('.').ok_or(Error::Damaged)?;
    match version.parse() {
        // A link at the end of a sentence takes the punctuation along.
        Ok(VERSION) => Ok(rest.trim_end_matches(['.', ',', ')', '>', ' '])),
        Ok(newer) if newer > VERSION => Err(Error::Newer(newer)),
        _ => Err(Error::Damaged),
    }
}

/// The error is a sentence for the visitor.
pub fn read_scenario(text: &str) -> Result<Scenario, String> {
    let scenario =
        Scenario::parse(text).map_err(|error| format!("The scenario cannot be read, at {error}"))?;
    let size = |item: &Item| if let Item::Task(task) = item { 1 + task.solution.len() } else { 1 };
    if scenario.items.iter().map(size).sum::<usize>() > MOST_ITEMS {
        return Err(format!(
            "The scenario has more than {MOST_ITEMS} files and commands, which is too many for the page."
        ));
    }
    let prose = scenario.items.iter().map(|item| match item {
        Item::Prose(text) | Item::Task(Task { goal: text, .. }) => text.len(),
        _ => 0,
    });
    if prose.sum::<usize>() > MOST_PROSE_BYTES {
        return Err(format!(
            "The scenario has more than {} KiB of comments, which is too much for the page.",
            MOST_PROSE_BYTES >> 10
        ));
    }
    Ok(scenario)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str(
                "This link is incomplete or damaged. Chat and mail programs often cut long links: \
                 ask for it again, or for a scenario file.",
            ),
            Self::Newer(version) => write!(
                f,
                "This link was made by a newer playground: it is in format {version}, and this one reads up to \
                 {VERSION}. Reload the page to get the newest."
            ),
            Self::TooLarge => {
                write!(f, "This link is too large: it holds more than {} MiB of text.", MOST_BYTES >> 20)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_comes_first() {
        assert_eq!(payload("1.eJw-_A)."), Ok("eJw-_A"));
        assert_eq!(payload("2.anything at all"), Err(Error::Newer(2)));
        for link in ["", "1", "0.eJw", "x.eJw"] {
            assert_eq!(payload(link), Err(Error::Damaged));
        }
    }
}
