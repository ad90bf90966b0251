//! Regular expressions with the syntax, the error messages and the matches of Go's `regexp`.
//!
//! A pattern is parsed to postfix form at once and compiled on its first use. Nothing here recurses,
//! and a search takes time linear in the text.

mod class;
mod dfa;
mod example;
mod parse;
mod program;

use std::fmt;
use std::sync::{Mutex, OnceLock};

use dfa::Dfa;
use parse::Syntax;
use program::Program;

pub struct Regex {
    syntax: Syntax,
    compiled: OnceLock<Box<(Program, Mutex<Dfa>)>>,
}

/// Why a pattern is refused. It displays as Go's error does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub problem: &'static str,
    /// The part of the pattern that is at fault.
    pub fragment: String,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, Error> {
        Ok(Self { syntax: parse::parse(pattern)?, compiled: OnceLock::new() })
    }

    pub fn is_match(&self, text: &str) -> bool {
        let (program, dfa) = self.compiled();
        // Rather than wait for another thread's automaton, do without.
        match dfa.try_lock() {
            Ok(mut dfa) => dfa.is_match(program, text),
            Err(_) => program.find(text, 0).is_some(),
        }
    }

    /// The leftmost match.
    pub fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.find_all(text).next()
    }

    /// Successive matches. An empty one that touches the previous match is left out.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let mut from = 0;
        let mut previous_end = None;
        std::iter::from_fn(move || {
            loop {
                let found = self.compiled().0.find(text, from)?;
                let step = text.get(found.end..)?.chars().next().map_or(1, char::len_utf8);
                from = if found.is_empty() { found.end + step } else { found.end };
                let touches = previous_end.replace(found.end) == Some(found.start);
                if !(found.is_empty() && touches) {
                    return text.get(found);
                }
            }
        })
    }

    /// A short text that the pattern is likely to match, with each open repetition taken `repeat` times.
    pub fn example(&self, repeat: usize) -> String {
        self.syntax.example(repeat)
    }

    fn compiled(&self) -> &(Program, Mutex<Dfa>) {
        self.compiled.get_or_init(|| Box::new((Program::compile(&self.syntax), Mutex::default())))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error parsing regexp: {}: `{}`", self.problem, self.fragment)
    }
}

#[cfg(test)]
mod tests;
