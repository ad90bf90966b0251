//! Flags: their tables, and command lines parsed against them.
//!
//! A table has one flag a line: `name[,shorthand] type[=default][?value when given bare] Help text`.
//! The type is `bool`, `string`, `int`, `duration`, `list` (split at commas) or `array` (repeated). A
//! flag whose help is `-` exists in kubectl but not here: any value but its default is an error that says so.

use std::num::IntErrorKind;

use super::error::{Error, Result};
use std::collections::BTreeMap;
use text::{duration, go};

pub const GLOBAL: &str = "\
as string Act as this user
as-group array Act as a member of this group, with --as
as-uid string Act with this UID, with --as
context string The kubeconfig context to use
help,h bool Show this help
namespace,n string The namespace of this request
request-timeout string=0 How long one request may take; here each is answered at once
warnings-as-errors bool Fail when the server sends a warning
cache-dir string Changes nothing, as the discovery cache is not a file
disable-compression bool Changes nothing, as no answer is compressed
match-server-version bool Changes nothing, as the versions match
certificate-authority string -
client-certificate string -
client-key string -
cluster string=kind-kind -
insecure-skip-tls-verify bool=false -
kubeconfig string -
kuberc string -
log-flush-frequency string -
password string -
profile string -
profile-output string -
server,s string -
tls-server-name string -
token string -
user string=kind-kind -
username string -
v,v string=0 -
vmodule string -";

pub const FILES: &str = "\
filename,f list Files, folders or URLs that hold the objects; - is standard input
recursive,R bool Read the subfolders of a folder too
kustomize,k string -";

pub const SELECTOR: &str = "selector,l string Only objects whose labels match, as in app=web,tier!=db";
pub const FIELD_SELECTOR: &str =
    "field-selector string Only objects whose fields match, as in metadata.name=web";
pub const ALL: &str = "all bool Every object of the type in the namespace";
pub const ALL_NAMESPACES: &str = "all-namespaces,A bool Look in every namespace";
pub const CHUNK_SIZE: &str = "chunk-size int=500 How many objects to ask for at a time; 0 is all";
pub const SUBRESOURCE: &str = "subresource string Work on this subresource, such as status or scale";

/// One line of a table.
#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub shorthand: &'static str,
    pub kind: &'static str,
    pub default: &'static str,
    /// The value of a flag that takes none unless it follows `=`.
    pub bare: Option<&'static str>,
    pub help: &'static str,
}

impl Flag {
    pub fn all(tables: &[&'static str]) -> Vec<Flag> {
        let mut flags = Vec::new();
        for table in tables {
            table.split('\n').for_each(|line| flags.push(Flag::from_line(line)));
        }
        flags
    }

    fn from_line(line: &'static str) -> Flag {
        let split = |text: &'static str, at| text.split_once(at).unwrap_or((text, ""));
        let (names, rest) = split(line, ' ');
        let (kind, help) = split(rest, ' ');
        let ((name, shorthand), (kind, bare)) = (split(names, ','), split(kind, '?'));
        let (kind, default) = split(kind, '=');
        let bare = if kind == "bool" { Some("true") } else { Some(bare).filter(|bare| !bare.is_empty()) };
        Flag { name, shorthand, kind, default, bare, help }
    }

    pub fn is_supported(&self) -> bool {
        self.help != "-"
    }

    /// `-f, --filename`
    pub fn label(&self) -> String {
        if self.shorthand.is_empty() {
            format!("--{}", self.name)
        } else {
            format!("-{}, --{}", self.shorthand, self.name)
        }
    }

    /// The flag that `word` ends with, if the next word is its value.
    pub fn awaiting_value(known: &[Flag], word: &str) -> Option<Flag> {
        let flag = match word.strip_prefix("--") {
            Some(name) => known.iter().find(|flag| flag.name == name),
            None => known
                .iter()
                .find(|flag| !flag.shorthand.is_empty() && word.strip_prefix('-') == Some(flag.shorthand)),
        };
        flag.copied().filter(|flag| flag.bare.is_none())
    }
}

/// A parsed command line. A flag that the verb does not have reads as empty.
pub struct Flags {
    /// The words that are not flags, without the verb.
    pub args: Vec<String>,
    /// How many of `args` came before `--`, if there is one.
    pub before_dashes: Option<usize>,
    known: Vec<Flag>,
    given: BTreeMap<String, Vec<String>>,
}

impl Flags {
    /// Errors are bare of usage hints.
    pub fn parse(known: Vec<Flag>, words: &[String]) -> Result<Flags> {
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

    pub fn string(&self, name: &str) -> &str {
        match self.list(name).last() {
            Some(value) => value,
            None => self.find(name).map_or("", |flag| flag.default),
        }
    }

    pub fn is(&self, name: &str) -> bool {
        go::parse_bool(self.string(name)) == Some(true)
    }

    pub fn int(&self, name: &str) -> i64 {
        parse_int(self.string(name)).unwrap_or(0)
    }

    pub fn duration_ms(&self, name: &str) -> i64 {
        duration::parse(self.string(name)).map_or(0, |nanoseconds| nanoseconds / 1_000_000)
    }

    pub fn list(&self, name: &str) -> &[String] {
        self.given.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the command line names the flag.
    pub fn given(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    /// Whether a string flag has a value. To kubectl an empty one, as an unset variable leaves, is none.
    pub fn has(&self, name: &str) -> bool {
        !self.string(name).is_empty()
    }

    /// Whether the verb has the flag.
    pub fn exists(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn require(&self, names: &[&str]) -> Result<()> {
        let missing: Vec<_> =
            names.iter().filter(|name| !self.given(name)).map(|name| go::quote(name)).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(error!("required flag(s) {} not set", missing.join(", ")))
        }
    }

    fn find(&self, name: &str) -> Option<&Flag> {
        self.known.iter().find(|flag| flag.name == name)
    }

    fn long<'a>(&mut self, word: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<()> {
        if word.starts_with(['-', '=']) {
            bail!("bad flag syntax: --{word}");
        }
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let flag = *self.find(&name.replace('_', "-")).ok_or_else(|| error!("unknown flag: --{name}"))?;
        let value = value.or(flag.bare).or_else(|| rest.next());
        self.set(flag, value.ok_or_else(|| error!("flag needs an argument: --{name}"))?)
    }

    fn shorthands<'a>(&mut self, mut word: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<()> {
        while let Some(letter) = word.chars().next() {
            let after = word.strip_prefix(letter).unwrap_or_default();
            let flag = self.known.iter().find(|flag| flag.shorthand.starts_with(letter)).copied();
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

    fn set(&mut self, flag: Flag, value: &str) -> Result<()> {
        if !flag.is_supported() && value != flag.default {
            return Err(Error::unsupported(&format!("the flag --{}", flag.name)));
        }
        let invalid = |parser, why| format!("strconv.{parser}: parsing {}: {why}", go::quote(value));
        let problem = match flag.kind {
            "bool" if go::parse_bool(value).is_none() => Some(invalid("ParseBool", "invalid syntax")),
            "int" => parse_int(value).err().map(|why| invalid("ParseInt", why)),
            "duration" => duration::parse(value).err(),
            _ => None,
        };
        if let Some(problem) = problem {
            bail!("invalid argument {} for \"{}\" flag: {problem}", go::quote(value), flag.label());
        }
        let values = self.given.entry(flag.name.into()).or_default();
        match flag.kind {
            "list" if value.is_empty() => {}
            "list" => value.split(',').for_each(|item| values.push(item.into())),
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
