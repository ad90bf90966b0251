//! A scenario in a link: the format's version, a dot, and the text as zlib in base64url.

use crate::scenario::{Item, Mistake, Reading, Scenario, Task};

pub const VERSION: u32 = 1;
/// Firefox opens no URL longer than 1 MiB.
pub const MOST_CHARACTERS: usize = 1_000_000;
/// The most that a link may expand to, or a URL may deliver.
pub const MOST_BYTES: usize = 8 << 20;
/// Each item costs a round trip to the engine, and may open a tab.
pub const MOST_ITEMS: usize = 2000;
/// Prose is drawn on the main thread.
pub const MOST_PROSE_BYTES: usize = 256 << 10;

#[derive(Debug, PartialEq)]
pub enum Error {
    Damaged,
    Newer(u32),
    TooLarge,
    Unreadable(Mistake),
    TooManyItems,
    TooMuchProse,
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

/// A scenario that the page can show.
pub fn read_scenario(text: &str) -> Result<Scenario, Error> {
    let scenario = Reading::of(text).into_scenario().map_err(Error::Unreadable)?;
    check_size(&scenario)?;
    Ok(scenario)
}

pub fn check_size(scenario: &Scenario) -> Result<(), Error> {
    let size = |item: &Item| if let Item::Task(task) = item { 1 + task.solution.len() } else { 1 };
    if scenario.items.iter().map(size).sum::<usize>() > MOST_ITEMS {
        return Err(Error::TooManyItems);
    }
    let prose = scenario.items.iter().map(|item| match item {
        Item::Prose(text) => text.len(),
        Item::Task(Task { goal, hint, .. }) => goal.len() + hint.len(),
        _ => 0,
    });
    if prose.sum::<usize>() > MOST_PROSE_BYTES {
        return Err(Error::TooMuchProse);
    }
    Ok(())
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
