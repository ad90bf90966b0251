//! A command line, parsed against the flags of its verb. Mirrors `github.com/spf13/pflag`, `FlagSet.Parse`.

use std::collections::BTreeMap;
use std::num::IntErrorKind;

use super::{Flag, Kind};
use crate::error::{Error, Result};
use text::{duration, go};

/// A parsed command line. Code that several verbs share may ask for a flag that this verb lacks, which reads as empty.
pub struct Flags {
    /// The words that are not flags, without the verb.
    pub args: Vec<String>,
    /// How many of `args` came before `--`, if there is one.
    pub before_dashes: Option<usize>,
    known: Vec<&'static Flag>,
    given: BTreeMap<&'static str, Vec<String>>,
}

impl Flags {
    /// Errors are bare of usage hints.
    pub fn parse(known: Vec<&'static Flag>, words: &[String]) -> Result<Flags> {
        let mut flags = Flags { args: Vec::new(), before_dashes: None, known, given: BTreeMap::default() };
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match (word.strip_prefix("--"), word.strip_prefix('-')) {
                (Some(""), _) => {
                    flags.before_dashes = Some(flags.args.len());
                    flags.args.extend(words.by_ref().map(String::from));
                }
                (Some(long), _) => flags.long(long, &mut words)?,
                (_, Some(shorthands)) if !shorthands.is_empty() => {
                    flags.shorthands(shorthands, &mut words)?
                }
                _ => flags.args.push(word.into()),
            }
        }
        Ok(flags)
    }

    pub fn string(&self, flag: &Flag) -> &str {
        match self.list(flag).last() {
            Some(value) => value,
            None => self.find(flag.name).map_or("", |own| own.default),
        }
    }

    pub fn is(&self, flag: &Flag) -> bool {
        go::parse_bool(self.string(flag)) == Some(true)
    }

    pub fn int(&self, flag: &Flag) -> i64 {
        parse_int(self.string(flag)).unwrap_or(0)
    }

    pub fn duration_ms(&self, flag: &Flag) -> i64 {
        duration::parse(self.string(flag)).map_or(0, |nanoseconds| nanoseconds / 1_000_000)
    }

    pub fn list(&self, flag: &Flag) -> &[String] {
        self.given.get(flag.name).filter(|_| self.exists(flag)).map_or(&[], Vec::as_slice)
    }

    /// Whether the command line names the flag.
    pub fn given(&self, flag: &Flag) -> bool {
        self.exists(flag) && self.given.contains_key(flag.name)
    }

    /// Whether a string flag has a value. To kubectl an empty one, as an unset variable leaves, is none.
    pub fn has(&self, flag: &Flag) -> bool {
        !self.string(flag).is_empty()
    }

    /// Whether the verb has the flag.
    pub fn exists(&self, flag: &Flag) -> bool {
        self.find(flag.name).is_some_and(|own| own.is_namesake == flag.is_namesake)
    }

    pub fn require(&self, flags: &[&Flag]) -> Result<()> {
        let missing: Vec<_> =
            flags.iter().filter(|flag| !self.given(flag)).map(|flag| go::quote(flag.name)).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(error!("required flag(s) {} not set", missing.join(", ")))
        }
    }

    fn find(&self, name: &str) -> Option<&'static Flag> {
        self.known.iter().copied().find(|flag| flag.name == name)
    }

    fn long<'a>(&mut self, word: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<()> {
        if word.starts_with(['-', '=']) {
            bail!("bad flag syntax: --{word}");
        }
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let flag = self.find(&name.replace('_', "-")).ok_or_else(|| error!("unknown flag: --{name}"))?;
        let value = value.or(flag.bare).or_else(|| rest.next());
        self.set(flag, value.ok_or_else(|| error!("flag needs an argument: --{name}"))?)
    }

    fn shorthands<'a>(&mut self, mut word: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<()> {
        while let Some(letter) = word.chars().next() {
            let after = word.strip_prefix(letter).unwrap_or_default();
            let flag = self.known.iter().find(|flag| flag.shorthand == Some(letter)).copied();
            let flag = flag.ok_or_else(|| error!("unknown shorthand flag: '{letter}' in -{word}"))?;
            let value = match (after.strip_prefix('=').filter(|value| !value.is_empty()), flag.bare) {
                (Some(value), _) => value,
                (None, Some(bare)) => {
                    self.set(flag, bare)?;
                    word = after;
                    continue;
                }
                (None, None) if !after.is_empty() => after,
                (None, None) => {
                    rest.next().ok_or_else(|| error!("flag needs an argument: '{letter}' in -{word}"))?
                }
            };
            return self.set(flag, value);
        }
        Ok(())
    }

    fn set(&mut self, flag: &Flag, value: &str) -> Result<()> {
        if !flag.is_supported() && value != flag.default {
            return Err(Error::unsupported(&format!("the flag --{}", flag.name)));
        }
        let invalid = |parser, why| format!("strconv.{parser}: parsing {}: {why}", go::quote(value));
        let problem = match flag.kind {
            Kind::Bool if go::parse_bool(value).is_none() => Some(invalid("ParseBool", "invalid syntax")),
            Kind::Int => parse_int(value).err().map(|why| invalid("ParseInt", why)),
            Kind::Duration => duration::parse(value).err(),
            _ => None,
        };
        if let Some(problem) = problem {
            bail!("invalid argument {} for \"{}\" flag: {problem}", go::quote(value), flag.label());
        }
        let values = self.given.entry(flag.name).or_default();
        match flag.kind {
            Kind::List if value.is_empty() => {}
            Kind::List => values.extend(value.split(',').map(String::from)),
            _ => values.push(value.into()),
        }
        Ok(())
    }
}

/// As Go reads a literal, so `010` is 8 and `0x10` is 16.
fn parse_int(text: &str) -> std::result::Result<i64, &'static str> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    };
    i64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "value out of range",
        _ => "invalid syntax",
    })
}
