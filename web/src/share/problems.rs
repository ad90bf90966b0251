//! Says why a link or a scenario cannot be opened.

use formats::Release;
use formats::link::{self, Error, MOST_BYTES, MOST_ITEMS, MOST_PROSE_BYTES};
use formats::scenario::{self, Mistake, MistakeKind, Scenario};

use crate::words::say;

/// The error is for a notice.
pub fn read_scenario(text: &str) -> Result<Scenario, String> {
    link::read_scenario(text).map_err(|error| explain(&error))
}

pub fn explain(error: &Error) -> String {
    match error {
        Error::Damaged => say!("link-damaged"),
        Error::Newer(version) => say!("link-newer", version = *version, newest = link::VERSION),
        Error::TooLarge => say!("link-too-large", mebibytes = MOST_BYTES >> 20),
        Error::Unreadable(Mistake { line, kind }) => {
            say!("scenario-unreadable", line = line.to_string(), mistake = mistake(kind))
        }
        Error::TooManyItems => say!("scenario-too-many-items", most = MOST_ITEMS.to_string()),
        Error::TooMuchProse => say!("scenario-too-much-prose", kibibytes = MOST_PROSE_BYTES >> 10),
    }
}

/// A sentence in which backticks enclose code.
pub fn mistake(kind: &MistakeKind) -> String {
    match kind {
        MistakeKind::NoVersion => say!("scenario-no-version"),
        MistakeKind::NewerVersion(version) => {
            say!("scenario-newer", version = *version, newest = scenario::VERSION)
        }
        MistakeKind::UnknownOption(word) => say!("scenario-unknown-option", word),
        MistakeKind::UnknownRelease(_) => {
            say!(
                "scenario-unknown-release",
                oldest = Release::OLDEST.to_string(),
                newest = Release::LATEST.to_string()
            )
        }
        MistakeKind::NotANumber(word) => say!("scenario-not-a-number", word),
        MistakeKind::UnknownMark(mark) => say!("scenario-unknown-mark", mark),
        MistakeKind::UnknownDirective(directive) => say!("scenario-unknown-directive", directive),
        MistakeKind::UnknownLine(line) if line.starts_with("##") => say!("scenario-bare-heading"),
        MistakeKind::UnknownLine(line) if line.starts_with(['|', '!', '?']) => say!("scenario-loose-output"),
        MistakeKind::UnknownLine(_) => say!("scenario-unknown-line"),
        MistakeKind::TerminalBusy(terminal) => say!("scenario-terminal-busy", terminal = *terminal),
        MistakeKind::NoSolution => say!("scenario-no-solution"),
        MistakeKind::NoCheck => say!("scenario-no-check"),
        MistakeKind::CheckWithoutCommand => say!("scenario-check-without-command"),
        MistakeKind::WaitWithoutTime => say!("scenario-wait-without-time"),
        MistakeKind::CloseWithoutTerminal => say!("scenario-close-without-terminal"),
        MistakeKind::NoFileName(directive) => say!("scenario-no-file-name", directive = *directive),
        MistakeKind::UnreachableWithoutReason => say!("scenario-unreachable-without-reason"),
    }
}
