//! Consecutive releases.

use std::fmt;
use std::str::FromStr;

use crate::{Release, UnknownRelease};

/// One release, or all from one to another. It is parsed from `1.31` or `1.30-1.37`, and displays so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Releases {
    oldest: Release,
    newest: Release,
}

impl Releases {
    pub const ALL: Self = Self { oldest: Release::OLDEST, newest: Release::LATEST };

    /// Both ends are included, and may come in either order.
    pub fn between(one: Release, other: Release) -> Self {
        Self { oldest: one.min(other), newest: one.max(other) }
    }

    pub fn oldest(self) -> Release {
        self.oldest
    }

    pub fn newest(self) -> Release {
        self.newest
    }

    /// Oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        Release::ALL.iter().copied().filter(move |release| (self.oldest..=self.newest).contains(release))
    }

    /// The fewest ranges that hold these releases, which come oldest first.
    pub fn covering(releases: impl IntoIterator<Item = Release>) -> Vec<Self> {
        let mut ranges: Vec<Self> = Vec::new();
        for release in releases {
            match ranges.last_mut() {
                Some(last) if last.newest.minor + 1 == release.minor => last.newest = release,
                _ => ranges.push(release.into()),
            }
        }
        ranges
    }
}

impl From<Release> for Releases {
    fn from(release: Release) -> Self {
        Self::between(release, release)
    }
}

impl FromStr for Releases {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let (one, other) = text.split_once('-').unwrap_or((text, text));
        Ok(Self::between(one.parse()?, other.parse()?))
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.oldest)?;
        if self.newest != self.oldest {
            write!(f, "-{}", self.newest)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_both_its_ends() {
        let range: Releases = "1.35-latest".parse().unwrap();
        assert_eq!(range.iter().collect::<Vec<_>>(), [Release::V1_35, Release::V1_36, Release::V1_37]);
        assert_eq!("v1.31.4".parse::<Releases>().unwrap().to_string(), "1.31");
        assert!("1.29-1.31".parse::<Releases>().is_err() && "1.31-".parse::<Releases>().is_err());
    }

    #[test]
    fn a_gap_starts_another_range() {
        let ranges = Releases::covering([Release::V1_30, Release::V1_31, Release::V1_33]);
        assert_eq!(ranges.iter().map(Releases::to_string).collect::<Vec<_>>(), ["1.30-1.31", "1.33"]);
    }
}
