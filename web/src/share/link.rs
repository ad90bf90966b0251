//! A scenario in a link: the format's version, a dot, and the text as zlib in base64url.

use std::fmt;

use crd_playground_messages::scenario::Scenario;

use crate::browser::{self, MOST_BYTES};
use crate::state::{MOST_ITEMS, without_large_downloads};

const VERSION: u32 = 1;
/// Firefox opens no URL longer than 1 MiB.
const MOST_CHARACTERS: usize = 1_000_000;

#[derive(Debug, PartialEq)]
pub enum Error {
    Damaged,
    Newer(u32),
    TooLarge,
}

/// `None` if the link could not be opened again.
pub async fn pack(scenario: Scenario) -> Option<String> {
    let scenario = without_large_downloads(scenario);
    let text = scenario.to_string();
    if text.len() > MOST_BYTES || scenario.items.len() > MOST_ITEMS {
        return None;
    }
    let packed = browser::deflate(&text).await.as_string()?;
    (packed.len() <= MOST_CHARACTERS).then(|| format!("{VERSION}.{packed}"))
}

pub async fn unpack(link: &str) -> Result<String, Error> {
    let text = browser::inflate(payload(link)?, MOST_BYTES).await.map_err(|_| Error::Damaged)?;
    text.as_string().ok_or(Error::TooLarge)
}

fn payload(link: &str) -> Result<&str, Error> {
    let (version, rest) = link.split_once('.').ok_or(Error::Damaged)?;
    match version.parse() {
        // A link at the end of a sentence takes the punctuation along.
        Ok(VERSION) => Ok(rest.trim_end_matches(['.', ',', ')', '>', ' '])),
        Ok(newer) if newer > VERSION => Err(Error::Newer(newer)),
        _ => Err(Error::Damaged),
    }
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
