//! Groups, versions and the names that they qualify.
//!
//! Mirrors `apimachinery/pkg/runtime/schema`, and `CompareKubeAwareVersionStrings` of
//! `apimachinery/pkg/version`.

use std::cmp::{Ordering, Reverse};
use std::fmt;

/// Displays as `crontabs.stable.example.com`, or as `pods` in the core group.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupResource {
    pub group: String,
    pub resource: String,
}

impl GroupResource {
    pub fn new(group: &str, resource: &str) -> Self {
        Self { group: group.into(), resource: resource.into() }
    }
}

impl fmt::Display for GroupResource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&qualified(&self.resource, &self.group))
    }
}

/// A kind or a resource, followed by its group unless that is the core group.
pub fn qualified(name: &str, group: &str) -> String {
    if group.is_empty() { name.into() } else { [name, ".", group].concat() }
}

pub fn api_version(group: &str, version: &str) -> String {
    if group.is_empty() { version.into() } else { [group, "/", version].concat() }
}

/// The group and the version.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// Orders versions by priority, the preferred one first: `v2`, `v1`, `v1beta2`, `v1alpha1`, `foo`.
pub fn compare_versions(a: &str, b: &str) -> Ordering {
    (Reverse(maturity(a)), a).cmp(&(Reverse(maturity(b)), b))
}

fn maturity(version: &str) -> Option<(u8, i64, i64)> {
    let number = |digits: &str| digits.parse().ok().filter(|_| digits.bytes().all(|b| b.is_ascii_digit()));
    let rest = version.strip_prefix('v')?;
    for (level, word) in [(0, "alpha"), (1, "beta")] {
        if let Some((major, minor)) = rest.split_once(word) {
            return Some((level, number(major)?, number(minor)?));
        }
    }
    Some((2, number(rest)?, 0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn versions_sort_by_priority() {
        let sorted = ["v10", "v2", "v1", "v11beta2", "v3beta1", "v12alpha1", "foo1", "foo10", "v1beta"];
        let mut versions = sorted;
        versions.reverse();
        versions.sort_by(|a, b| super::compare_versions(a, b));
        assert_eq!(versions, sorted);
    }
}
