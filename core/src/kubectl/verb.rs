//! The tree of verbs: finding the one that a command line names, and its help.

use std::fmt::Write;

use super::Kubectl;
use super::error::{Error, Result};
use super::flags::{self, Flag};
use super::host::Later;
use crate::text::go;

pub struct Verb {
    /// The name, then its aliases, between spaces.
    pub name: &'static str,
    pub summary: &'static str,
    /// What follows the verb on a command line; one form a line.
    pub usage: &'static str,
    /// Tables in the form that [`flags`] describes.
    pub flags: &'static [&'static str],
    pub run: Run,
    pub verbs: &'static [Verb],
    /// Names of the verbs below this one that kubectl has and the playground lacks, between spaces.
    pub missing: &'static str,
}

pub enum Run {
    Now(fn(&Kubectl) -> Result<()>),
    /// For a verb that may have to wait: `Run::Later(|k| Box::pin(run(k)))`.
    Later(for<'a> fn(&'a Kubectl<'a>) -> Later<'a, Result<()>>),
    /// The verb only groups others.
    Help,
}

/// A verb with the command line that is left for it.
pub struct Found {
    pub verb: &'static Verb,
    /// `kubectl create configmap`
    pub path: String,
    pub words: Vec<String>,
}

impl Verb {
    /// Defaults for `..Verb::LEAF`.
    pub const LEAF: Verb =
        Verb { name: "", summary: "", usage: "", flags: &[], run: Run::Help, verbs: &[], missing: "" };

    pub fn first_name(&self) -> &'static str {
        self.name.split(' ').next().unwrap_or_default()
    }

    pub fn all_flags(&self) -> Vec<Flag> {
        Flag::all(&[self.flags, &[flags::GLOBAL]].concat())
    }

    /// Descends for as long as the first word that is not a flag names a verb.
    pub fn find(&'static self, words: &[String]) -> Result<Found> {
        let mut found = Found { verb: self, path: self.name.into(), words: words.to_vec() };
        while let Some((at, word)) = first_argument(&found.verb.all_flags(), &found.words) {
            let is_among = |names: &str| !word.is_empty() && names.split(' ').any(|name| name == word);
            match found.verb.verbs.iter().find(|verb| is_among(verb.name)) {
                Some(verb) => {
                    found.words.remove(at);
                    found = Found { verb, path: format!("{} {}", found.path, verb.first_name()), ..found };
                }
                None if is_among(found.verb.missing) => {
                    return Err(Error::unsupported(&format!("'{} {word}'", found.path)));
                }
                None if found.path == self.name => return Err(self.unknown(word)),
                None => break,
            }
        }
        Ok(found)
    }

    fn unknown(&self, word: &str) -> Error {
        let typed = word.to_lowercase();
        let mut near: Vec<_> =
            self.verbs.iter().map(Verb::first_name).chain(self.missing.split(' ')).collect();
        near.retain(|name| {
            let synonym = matches!((*name, &*typed), ("get", "list" | "ps") | ("delete", "rm"));
            synonym || name.starts_with(&typed) || crate::text::distance::edits(name, &typed) <= 2
        });
        let hint = if near.is_empty() {
            String::new()
        } else {
            format!("\n\nDid you mean this?\n\t{}", near.join("\n\t"))
        };
        format!("unknown command {} for \"{}\"{hint}", go::quote(word), self.name).into()
    }

    pub fn help(&self, path: &str) -> String {
        let mut help = format!("{}.\n\nUsage:\n", self.summary);
        for form in self.usage.split('\n') {
            let _ = writeln!(help, "{}", format!("  {path} {form}").trim_end());
        }
        section(
            &mut help,
            "Commands",
            self.verbs.iter().map(|verb| (verb.first_name().into(), verb.summary.into())).collect(),
        );
        section(&mut help, "Options", options(self.flags));
        help + "\nUse \"kubectl options\" for the flags that every command takes.\n"
    }
}

/// The text of `kubectl options`.
pub fn global_options() -> String {
    let mut help = String::new();
    section(&mut help, "Every command takes these flags", options(&[flags::GLOBAL]));
    help.trim_start().into()
}

fn options(tables: &[&'static str]) -> Vec<(String, String)> {
    let row = |flag: Flag| match flag.default {
        "" => (flag.label(), flag.help.into()),
        default => (flag.label(), format!("{} (default: {default})", flag.help)),
    };
    Flag::all(tables).into_iter().filter(Flag::is_supported).map(row).collect()
}

fn section(help: &mut String, title: &str, rows: Vec<(String, String)>) {
    let Some(width) = rows.iter().map(|(name, _)| name.len()).max() else { return };
    let _ = writeln!(help, "\n{title}:");
    for (name, text) in rows {
        let _ = writeln!(help, "  {name:width$}   {text}");
    }
}

/// A flag that is not known yet may belong to a verb further down, and is taken to have a value.
fn first_argument<'a>(known: &[Flag], words: &'a [String]) -> Option<(usize, &'a str)> {
    let mut words = words.iter().enumerate();
    while let Some((at, word)) = words.next() {
        let takes_none =
            |is_named: &dyn Fn(&Flag) -> bool| known.iter().any(|flag| is_named(flag) && flag.bare.is_some());
        let has_value_next = match (word.strip_prefix("--"), word.strip_prefix('-')) {
            (Some(""), _) => return None,
            (Some(name), _) => !name.contains('=') && !takes_none(&|flag| flag.name == name),
            (_, Some(letter)) => letter.len() == 1 && !takes_none(&|flag| flag.shorthand == letter),
            _ => return Some((at, word)),
        };
        if has_value_next {
            words.next();
        }
    }
    None
}
