//! Semantic versions.
//!
//! Mirrors `SemverLib` in k8s.io/apiserver/pkg/cel/library.

use std::cmp::Ordering;
use std::fmt;

use super::{Args, Function, function, global, method};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use text::go::quote;
use text::scan::is_digits;
use text::strconv;

pub static FUNCTIONS: [Function; 5] = [
    function(&["semver"], &[global(&[STRING], SEMVER), global(&[STRING, BOOL], SEMVER)], Scan, |args| {
        Ok(Opaque::Semver(read(args)??).into())
    }),
    function(&["isSemver"], &[global(&[STRING], BOOL), global(&[STRING, BOOL], BOOL)], Scan, |args| {
        Ok(read(args)?.is_ok().into())
    }),
    function(&["isGreaterThan", "isLessThan"], &[method(SEMVER, &[SEMVER], BOOL)], Unit, compare),
    function(&["compareTo"], &[method(SEMVER, &[SEMVER], INT)], Unit, compare),
    function(&["major", "minor", "patch"], &[method(SEMVER, &[], INT)], Unit, |args| {
        let index = ["major", "minor"].iter().position(|part| *part == args.name).unwrap_or(2);
        Ok(Val::Int(version(args, 0)?.numbers[index].cast_signed()))
    }),
];

pub struct Version {
    text: String,
    numbers: [u64; 3],
    prerelease: Vec<Identifier>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

impl Version {
    fn parse(text: &str) -> Result<Self, String> {
        let [major, minor, rest] = text.splitn(3, '.').collect::<Vec<_>>()[..] else {
            let problem =
                if text.is_empty() { "Version string empty" } else { "No Major.Minor.Patch elements found" };
            return Err(problem.into());
        };
        let (rest, build) = split_list(rest, '+');
        let (patch, words) = split_list(rest, '-');
        let numbers = [part("Major", major)?, part("Minor", minor)?, part("Patch", patch)?];
        let mut prerelease = Vec::new();
        for word in words {
            prerelease.push(identifier(word)?);
        }
        match build.into_iter().find(|word| word.is_empty() || !is_word(word)) {
            Some("") => Err("Build meta data is empty".into()),
            Some(word) => Err(format!("Invalid character(s) found in build meta data {}", quote(word))),
            None => Ok(Self { text: text.into(), numbers, prerelease }),
        }
    }

    pub fn precedence(&self, other: &Self) -> Ordering {
        let rank = |version: &Self| (version.numbers, version.prerelease.is_empty());
        rank(self).cmp(&rank(other)).then_with(|| self.prerelease.cmp(&other.prerelease))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What stands before `sign`, and the dotted words after it.
fn split_list(text: &str, sign: char) -> (&str, Vec<&str>) {
    text.split_once(sign).map_or((text, Vec::new()), |(before, words)| (before, words.split('.').collect()))
}

fn is_word(text: &str) -> bool {
    text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
}

fn part(name: &str, text: &str) -> Result<u64, String> {
    if !is_digits(text) {
        return Err(format!(
            "Invalid character(s) found in {} number {}",
            name.to_ascii_lowercase(),
            quote(text)
        ));
    }
    number(&format!("{name} number"), text)
}

fn number(name: &str, digits: &str) -> Result<u64, String> {
    if digits.len() > 1 && digits.starts_with('0') {
        return Err(format!("{name} must not contain leading zeroes {}", quote(digits)));
    }
    strconv::parse_uint(digits)
}

fn identifier(text: &str) -> Result<Identifier, String> {
    match text {
        "" => Err("Prerelease is empty".into()),
        _ if is_digits(text) => number("Numeric PreRelease version", text).map(Identifier::Number),
        _ if is_word(text) => Ok(Identifier::Word(text.into())),
        _ => Err(format!("Invalid character(s) found in prerelease {}", quote(text))),
    }
}

/// Drops a `v` and leading zeros, and adds the parts that are left out.
fn normalize(text: &str) -> Result<String, String> {
    let trimmed = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() < 2 => part.to_owned(),
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let mut parts: Vec<String> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(trimmed).collect();
    if parts.len() < 3 && parts.last().is_some_and(|last| last.contains(['+', '-'])) {
        return Err("short version cannot contain PreRelease/Build meta data".into());
    }
    parts.resize(3, "0".into());
    Ok(parts.join("."))
}

fn read(args: &Args) -> Result<Result<Version, String>, Error> {
    let text = args.text(0)?;
    match args.values.get(1) {
        None | Some(Val::Bool(false)) => Ok(Version::parse(text)),
        Some(Val::Bool(true)) => Ok(normalize(text).and_then(|text| Version::parse(&text))),
        Some(_) => Err(Error::WrongArguments),
    }
}

fn version<'r>(args: &Args<'r, '_>, index: usize) -> Result<&'r Version, Error> {
    if let Opaque::Semver(version) = args.opaque(index)? { Ok(version) } else { Err(Error::WrongArguments) }
}

fn compare<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    args.comparison(version(args, 0)?.precedence(version(args, 1)?))
}
