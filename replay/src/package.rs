//! What one use of Share or Embed hands over, in each of its forms.

use formats::scenario::{Control, File, Item, Reopening, Scenario, Settings, is_url, with_solutions};
use messages::sharing::{FileUse, Reproduction};

use crate::markdown;

/// The end of the terminal that goes with a state.
const MOST_TERMINAL_BYTES: usize = 64 << 10;
/// A link that is too long loses the downloads above this size.
const LARGE_DOWNLOAD_BYTES: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Package {
    pub basis: Basis,
    /// What happened, with the output as the author saw it.
    pub seen: Scenario,
    /// What the recipient plays, with the output that a test of it expects.
    pub scenario: Scenario,
    /// The files that the commands of `seen` read and wrote.
    pub uses: Vec<FileUse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The commands were played on a fresh cluster, and gave what the author saw.
    Replay {
        needs_timing: bool,
    },
    /// They gave something else, so the objects are carried instead.
    State,
    Files,
    /// A lesson as it is written, and nothing of what its reader did.
    Lesson,
}

/// The author's present files and cluster.
pub struct State {
    pub files: Vec<File>,
    /// As JSON, one a line.
    pub objects: String,
    pub revision: u64,
    pub now_ms: i64,
}

impl Package {
    pub fn of_files(settings: &Settings, files: Vec<File>) -> Self {
        let scenario = Scenario {
            settings: Settings { seed: None, start_ms: None, ..settings.clone() },
            items: files.into_iter().map(Item::File).collect(),
        };
        Self { basis: Basis::Files, seen: scenario.clone(), scenario, uses: Vec::new() }
    }

    pub fn of_lesson(scenario: Scenario) -> Self {
        let seen = Scenario { settings: scenario.settings.clone(), items: with_solutions(&scenario.items) };
        Self { basis: Basis::Lesson, seen, scenario, uses: Vec::new() }
    }

    pub fn of_replay(seen: Scenario, reproduction: Reproduction) -> Option<Self> {
        let Reproduction { scenario, needs_timing, uses } = reproduction;
        Some(Self {
            basis: Basis::Replay { needs_timing },
            seen,
            scenario: Scenario::parse(&scenario).ok()?,
            uses,
        })
    }

    /// `note` tells the recipient why no commands are played.
    pub fn of_state(seen: Scenario, State { files, objects, revision, now_ms }: State, note: &str) -> Self {
        // The author's seed has been used for the objects' UIDs.
        let seed = (seen.settings.seed.unwrap_or_default() as u32).wrapping_add(1);
        let mut items = vec![Item::Control(Control::Reopen(Reopening { seed, objects, revision }))];
        items.extend(files.into_iter().map(Item::File));
        items.push(Item::Control(Control::Note(format!("{note}\n\n{}", end_of_terminal(&seen)))));
        items.extend(seen.items.iter().rfind(|item| matches!(item, Item::ActAs(_))).cloned());
        let scenario =
            Scenario { settings: Settings { start_ms: Some(now_ms), ..seen.settings.clone() }, items };
        Self { basis: Basis::State, seen, scenario, uses: Vec::new() }
    }

    /// The last text of a file that goes in.
    pub fn last_text(&self, name: &str) -> Option<&File> {
        self.seen.items.iter().rev().find_map(|item| match item {
            Item::File(file) if file.name == name && !file.hidden => Some(file),
            _ => None,
        })
    }

    /// For an embed, whose blocks are also read as documentation.
    pub fn as_shown(&self) -> Scenario {
        match self.basis {
            Basis::Replay { needs_timing: true } | Basis::Files => self.seen.clone(),
            Basis::Replay { needs_timing: false } => self.seen.without_timing(),
            Basis::State | Basis::Lesson => self.scenario.clone(),
        }
    }
}

/// Leaves the large downloads for the recipient to fetch again, and gives their URLs. `note` says so of a URL.
pub fn drop_large_downloads(scenario: &mut Scenario, note: impl Fn(&str) -> String) -> Vec<String> {
    let mut urls = Vec::new();
    for item in &mut scenario.items {
        if let Item::File(file) = item
            && is_large_download(file)
        {
            let url = file.name.clone();
            *item = Item::Control(Control::Note(note(&url)));
            urls.push(url);
        }
    }
    urls
}

pub(crate) fn is_large_download(file: &File) -> bool {
    is_url(&file.name) && file.text.len() > LARGE_DOWNLOAD_BYTES
}

fn end_of_terminal(seen: &Scenario) -> String {
    let text = markdown::terminal_text(&seen.items);
    match text.len().checked_sub(MOST_TERMINAL_BYTES) {
        Some(cut) => format!("…{}", text[text.floor_char_boundary(cut)..].trim_end()),
        None => text.trim_end().into(),
    }
}
