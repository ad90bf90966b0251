//! What can be wrong with a scenario's text. The page words these in the reader's language, and `Display` in English.

use std::fmt;

use release::UnknownRelease;

use super::{ParseError, VERSION};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub kind: MistakeKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    NoVersion,
    NewerVersion(u32),
    UnknownOption(String),
    UnknownRelease(UnknownRelease),
    /// This option's value is no whole number.
    NotANumber(String),
    UnknownMark(String),
    UnknownDirective(String),
    /// The line has none of the format's prefixes.
    UnknownLine(String),
    TerminalBusy(u32),
    NoSolution,
    NoCheck,
    CheckWithoutCommand,
    WaitWithoutTime,
    CloseWithoutTerminal,
    /// This directive lacks the line with a file's name.
    NoFileName(&'static str),
    UnreachableWithoutReason,
}

impl From<Mistake> for ParseError {
    fn from(Mistake { line, kind }: Mistake) -> Self {
        Self { line, message: kind.to_string() }
    }
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoVersion => f.write_str("`#! scenario` must be followed by the format's version"),
            Self::NewerVersion(version) => {
                write!(f, "this scenario is in format {version}; this version reads up to {VERSION}")
            }
            Self::UnknownOption(word) => write!(f, "unknown option \"{word}\""),
            Self::UnknownRelease(error) => error.fmt(f),
            Self::NotANumber(word) => write!(f, "\"{word}\" needs a whole number"),
            Self::UnknownMark(mark) => write!(f, "unknown mark \"{mark}\""),
            Self::UnknownDirective(line) => write!(f, "unknown or misplaced directive: {line}"),
            Self::UnknownLine(line) => write!(f, "neither a command, a comment nor output: {line}"),
            Self::TerminalBusy(terminal) => {
                write!(f, "terminal {terminal} is still running a command: end it with ^C, or use another")
            }
            Self::NoSolution => f.write_str("a task's goal must be followed by `#! solution`"),
            Self::NoCheck => f.write_str("this task has no `#! check`"),
            Self::CheckWithoutCommand => f.write_str("`#! check` must be followed by a command"),
            Self::WaitWithoutTime => f.write_str("a wait is a whole number of milliseconds, such as 1500ms"),
            Self::CloseWithoutTerminal => f.write_str("`#! close` needs a terminal's number"),
            Self::NoFileName(directive) => write!(f, "`#! {directive}` must be followed by `> NAME`"),
            Self::UnreachableWithoutReason => {
                f.write_str("`#! unreachable` must be followed by `> URL` and `> REASON`")
            }
        }
    }
}
