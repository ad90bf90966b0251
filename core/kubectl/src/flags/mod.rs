//! Flags. Each is a constant, which a verb lists and its code reads: `k.flags.is(flags::WATCH)`.

mod common;
mod parse;

use api::Release;
pub use common::*;
pub use parse::Flags;

/// Flags are told apart by name, so a verb may list a shared one with its own help or default.
#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub shorthand: Option<char>,
    pub kind: Kind,
    pub default: &'static str,
    /// The value of a flag that takes none unless it follows `=`.
    pub bare: Option<&'static str>,
    /// `None` if the playground lacks the flag.
    pub help: Option<&'static str>,
    /// The values that Tab offers.
    pub choices: &'static [&'static str],
    /// Whether Tab offers files instead.
    pub names_files: bool,
    /// Whether it has the name of a shared flag, and another meaning.
    pub is_namesake: bool,
    /// Whether a release's kubectl has it.
    pub is_in: fn(Release) -> bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    String,
    Int,
    Duration,
    /// May be repeated, and is split at commas.
    List,
    /// May be repeated.
    Array,
}

impl Flag {
    pub const fn bool(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::Bool).help(help)
    }

    pub const fn string(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::String).help(help)
    }

    pub const fn int(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::Int).help(help)
    }

    pub const fn duration(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::Duration).help(help)
    }

    pub const fn list(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::List).help(help)
    }

    pub const fn array(name: &'static str, help: &'static str) -> Flag {
        Flag::unsupported(name, Kind::Array).help(help)
    }

    /// A flag that kubectl has and the playground lacks. Any value but its default is an error that says so.
    pub const fn unsupported(name: &'static str, kind: Kind) -> Flag {
        let bare = if matches!(kind, Kind::Bool) { Some("true") } else { None };
        Flag {
            name,
            shorthand: None,
            kind,
            default: "",
            bare,
            help: None,
            choices: &[],
            names_files: false,
            is_namesake: false,
            is_in: |_| true,
        }
    }

    pub const fn short(self, letter: char) -> Flag {
        Flag { shorthand: Some(letter), ..self }
    }

    pub const fn default(self, default: &'static str) -> Flag {
        Flag { default, ..self }
    }

    pub const fn bare(self, value: &'static str) -> Flag {
        Flag { bare: Some(value), ..self }
    }

    pub const fn help(self, help: &'static str) -> Flag {
        Flag { help: Some(help), ..self }
    }

    pub const fn choices(self, choices: &'static [&'static str]) -> Flag {
        Flag { choices, ..self }
    }

    pub const fn naming_files(self) -> Flag {
        Flag { names_files: true, ..self }
    }

    /// For a flag that has the name of a shared one, so that code that reads the shared one finds nothing.
    pub const fn namesake(self) -> Flag {
        Flag { is_namesake: true, ..self }
    }

    pub const fn only_if(self, is_in: fn(Release) -> bool) -> Flag {
        Flag { is_in, ..self }
    }

    pub fn is_supported(&self) -> bool {
        self.help.is_some()
    }

    /// `-f, --filename`
    pub fn label(&self) -> String {
        match self.shorthand {
            Some(letter) => format!("-{letter}, --{}", self.name),
            None => format!("--{}", self.name),
        }
    }

    /// Whether `word` is this flag alone, as `--filename` or `-f`.
    pub fn is_spelled(&self, word: &str) -> bool {
        match word.strip_prefix("--") {
            Some(name) => name == self.name,
            None => self.shorthand.is_some_and(|letter| word.chars().eq(['-', letter])),
        }
    }
}
