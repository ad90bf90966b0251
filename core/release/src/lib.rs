//! The releases of Kubernetes that the engine can answer as.
//!
//! Each difference between releases is a named question of [`Release`], with the upstream change in its comment:
//! `older` has those that were settled by 1.34, and `newer`, `built_in` and `kubectl` those that came after. No
//! other code compares releases to decide how Kubernetes behaves.

mod built_in;
mod kubectl;
mod newer;
mod older;
mod range;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::range::Releases;

/// A minor release of Kubernetes. Older ones are less than newer ones, and the default is 1.34.
///
/// It is parsed from `1.37`, `v1.37`, `1.37.2` or `latest`, and displays as `1.37`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    minor: u8,
    /// That of the server whose answers were recorded.
    patch: u8,
}

impl Release {
    pub const V1_30: Self = Self { minor: 30, patch: 3 };
    pub const V1_31: Self = Self { minor: 31, patch: 4 };
    pub const V1_32: Self = Self { minor: 32, patch: 3 };
    pub const V1_33: Self = Self { minor: 33, patch: 4 };
    pub const V1_34: Self = Self { minor: 34, patch: 3 };
    pub const V1_35: Self = Self { minor: 35, patch: 12 };
    pub const V1_36: Self = Self { minor: 36, patch: 8 };
    pub const V1_37: Self = Self { minor: 37, patch: 2 };

    /// Every known release, oldest first.
    pub const ALL: &[Self] = &[
        Self::V1_30,
        Self::V1_31,
        Self::V1_32,
        Self::V1_33,
        Self::V1_34,
        Self::V1_35,
        Self::V1_36,
        Self::V1_37,
    ];
    pub const OLDEST: Self = Self::ALL[0];
    pub const LATEST: Self = Self::ALL[Self::ALL.len() - 1];
    /// What programs and files get that name no release. It never changes, so that their answers don't.
    pub const DEFAULT: Self = Self::V1_34;

    /// The 37 of 1.37.
    pub fn minor(self) -> u8 {
        self.minor
    }

    /// Its place in [`Release::ALL`].
    #[doc(hidden)]
    pub fn index(self) -> usize {
        usize::from(self.minor - Self::OLDEST.minor)
    }

    /// The version that the server reports, such as `v1.37.2`.
    pub fn git_version(self) -> String {
        format!("v{self}.{}", self.patch)
    }

    /// Whether every answer is this release's. Otherwise only the acceptance of CRDs and policies is, and the rest
    /// is as in 1.34.
    pub fn is_emulated_in_full(self) -> bool {
        self >= Self::V1_34
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let parts: Vec<&str> = text.strip_prefix('v').unwrap_or(text).split('.').collect();
        let minor = match parts[..] {
            _ if text == "latest" => return Ok(Self::LATEST),
            ["1", minor] => minor,
            ["1", minor, patch] if is_number(patch) => minor,
            _ => "",
        };
        let known = Self::ALL.iter().find(|release| release.minor.to_string() == minor);
        known.copied().ok_or_else(|| UnknownRelease(text.into()))
    }
}

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A text that names no known release. Its message lists those that are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRelease(String);

impl fmt::Display for UnknownRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown Kubernetes release \"{}\"; the known ones are ", self.0)?;
        for release in Release::ALL {
            write!(f, "{release}, ")?;
        }
        f.write_str("and latest")
    }
}

impl std::error::Error for UnknownRelease {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_read_as_people_write_it() {
        for text in ["1.37", "v1.37", "1.37.2", "v1.37.0", "latest"] {
            assert_eq!(text.parse(), Ok(Release::V1_37), "{text}");
        }
        assert!(Release::ALL.is_sorted());
        assert_eq!(Release::default().git_version(), "v1.34.3");
    }

    #[test]
    fn an_unknown_release_lists_the_known_ones() {
        for text in
            ["", "1", "1.3", "1.29", "1.99", "2.34", "1.034", "1.34.", "1.34.x", "1.34.3.1", "vlatest"]
        {
            let message = text.parse::<Release>().unwrap_err().to_string();
            assert!(message.contains(&format!("\"{text}\"")) && message.contains("1.30, 1.31"), "{message}");
        }
    }
}
