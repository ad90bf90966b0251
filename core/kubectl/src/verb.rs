//! The tree of verbs: finding the one that a command line names, and its help.
//!
//! Mirrors `github.com/spf13/cobra`, `Command.Find`.

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::host::Later;
use crate::watching::Stream;
use api::Release;
use text::columns::Columns;
use text::{distance, go};

pub struct Verb {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    /// What follows the verb on a command line; one form a line.
    pub usage: &'static str,
    pub flags: &'static [&'static Flag],
    /// More flags, which it shares with other verbs.
    pub flag_groups: &'static [&'static [&'static Flag]],
    pub run: Run,
    pub verbs: &'static [Verb],
    /// Names that kubectl has below this verb. One that `verbs` lacks gets an error that says so.
    pub upstream_verbs: &'static [&'static str],
}

pub enum Run {
    Now(fn(&Kubectl) -> Result<()>),
    /// For a verb that may have to wait: `Run::Later(|k| Box::pin(run(k)))`.
    Later(for<'a> fn(&'a Kubectl<'a>) -> Later<'a, Result<()>>),
    /// For a verb that may go on printing, and then gives what [`Kubectl::stream`] does.
    Streams(for<'a> fn(&'a Kubectl<'a>) -> Result<Stream<'a>>),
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
    pub const LEAF: Verb = Verb {
        name: "",
        aliases: &[],
        summary: "",
        usage: "",
        flags: &[],
        flag_groups: &[],
        run: Run::Help,
        verbs: &[],
        upstream_verbs: &[],
    };

    fn own_flags(&self, release: Release) -> Vec<&'static Flag> {
        flags_in(release, &[self.flags, &self.flag_groups.concat()].concat())
    }

    fn upstream_verbs(&self, release: Release) -> impl Iterator<Item = &'static str> {
        self.upstream_verbs.iter().copied().filter(move |name| match *name {
            "alpha" => release.has_alpha_verbs(),
            "kuberc" => release.has_kuberc_verb(),
            _ => true,
        })
    }

    pub fn all_flags(&self, release: Release) -> Vec<&'static Flag> {
        let mut flags = self.own_flags(release);
        for global in flags_in(release, flags::GLOBAL) {
            if flags.iter().all(|own| own.name != global.name) {
                flags.push(global);
            }
        }
        flags
    }

    /// Descends for as long as the first word that is not a flag names a verb.
    pub fn find(&'static self, words: &[String], release: Release) -> Result<Found> {
        let mut found = Found { verb: self, path: self.name.into(), words: words.to_vec() };
        while let Some((at, word)) = first_argument(&found.verb.all_flags(release), &found.words) {
            match found.verb.verbs.iter().find(|verb| verb.name == word || verb.aliases.contains(&word)) {
                Some(verb) => {
                    found.words.remove(at);
                    found.path.extend([" ", verb.name]);
                    found.verb = verb;
                }
                None if found.verb.upstream_verbs(release).any(|name| name == word) => {
                    return Err(Error::unsupported(&format!("'{} {word}'", found.path)));
                }
                None if found.path != self.name => break,
                // kubectl takes an unknown verb for a plugin's name.
                None if words[0].starts_with('-') => {
                    let problem = "Error: flags cannot be placed before plugin name";
                    return Err(Error::exit(1, format!("{problem}: {}", words[0])));
                }
                None => return Err(self.unknown(word, release)),
            }
        }
        Ok(found)
    }

    fn unknown(&self, word: &str, release: Release) -> Error {
        let typed = word.to_lowercase();
        let mut near = String::new();
        for name in self.upstream_verbs(release) {
            let is_synonym = if release.suggests_verbs_by_synonym() {
                matches!(
                    (name, &*typed),
                    ("get", "list" | "ls") | ("delete", "rm" | "remove") | ("describe", "inspect")
                )
            } else {
                matches!((name, &*typed), ("get" | "wait", "list" | "ps") | ("delete", "rm"))
            };
            if is_synonym || name.starts_with(&typed) || distance::edits(name, &typed) <= 2 {
                near.extend(["\n\t", name]);
            }
        }
        let question = if near.is_empty() { "" } else { "\n\nDid you mean this?" };
        error!("unknown command {} for \"{}\"{question}{near}", go::quote(word), self.name)
    }

    pub fn help(&self, path: &str, release: Release) -> String {
        let mut help = format!("{}.\n\nUsage:\n", self.summary);
        for form in self.usage.split('\n') {
            help.extend([format!("  {path} {form}").trim_end(), "\n"]);
        }
        let mut commands = String::new();
        for verb in self.verbs {
            commands += &format!("  {}\t{}\n", verb.name, verb.summary);
        }
        for (title, rows) in [("Commands", commands), ("Options", options(&self.own_flags(release)))] {
            if !rows.is_empty() {
                help += &format!("\n{title}:\n{}", Columns::table().align(&rows));
            }
        }
        help + "\nUse \"kubectl options\" for the flags that every command takes.\n"
    }
}

/// The text of `kubectl options`.
pub fn global_options(release: Release) -> String {
    let rows = options(&flags_in(release, flags::GLOBAL));
    format!("Every command takes these flags:\n{}", Columns::table().align(&rows))
}

fn flags_in(release: Release, flags: &[&'static Flag]) -> Vec<&'static Flag> {
    flags.iter().copied().filter(|flag| (flag.is_in)(release)).collect()
}

fn options(flags: &[&Flag]) -> String {
    let mut rows = String::new();
    for flag in flags {
        let Some(help) = flag.help else { continue };
        rows += &match flag.default {
            "" => format!("  {}\t{help}\n", flag.label()),
            default => format!("  {}\t{help} (default: {default})\n", flag.label()),
        };
    }
    rows
}

/// A flag that is not known yet may belong to a verb further down, and is taken to have a value.
fn first_argument<'a>(known: &[&Flag], words: &'a [String]) -> Option<(usize, &'a str)> {
    let mut words = words.iter().enumerate();
    while let Some((at, word)) = words.next() {
        let takes_none = known.iter().any(|flag| flag.is_spelled(word) && flag.bare.is_some());
        let has_value_next = match (word.strip_prefix("--"), word.strip_prefix('-')) {
            (Some(""), _) => return None,
            (Some(name), _) => !name.contains('=') && !takes_none,
            (_, Some(letter)) => letter.len() == 1 && !takes_none,
            _ => return Some((at, word)),
        };
        if has_value_next {
            words.next();
        }
    }
    None
}
