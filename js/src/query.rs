//! Answers the page's queries, none of which changes anything.

use formats::scenario::Command;
use messages::protocol::encode;
use messages::query::{self, AnyQuery, Edits, Query};
use shell::Shell;
use text::json;

pub fn answer(shell: &Shell, query: &AnyQuery) -> Vec<u8> {
    match query {
        AnyQuery::Check(query) => encode(&query.answer(shell)),
        AnyQuery::CompleteCommand(query) => encode(&query.answer(shell)),
        AnyQuery::Export(query) => encode(&query.answer(shell)),
        AnyQuery::Hover(query) => encode(&query.answer(shell)),
        AnyQuery::Inspect(query) => encode(&query.answer(shell)),
        AnyQuery::NewObject(query) => encode(&query.answer(shell)),
        AnyQuery::Passes(query) => encode(&query.answer(shell)),
        AnyQuery::Play(query) => encode(&query.answer(shell)),
        AnyQuery::Suggest(query) => encode(&query.answer(shell)),
    }
}

trait Answerable: Query {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer>;
}

impl Answerable for query::Check {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, &[], &self.edits, |files| {
            let mut open = Vec::new();
            let mut reports = Vec::new();
            for name in &self.files {
                if self.edits.iter().any(|(edit, _)| edit == name) {
                    reports.push(insight::check_edit(&shell.cluster(), files, name)?);
                } else {
                    open.push(name.as_str());
                }
            }
            reports.append(&mut insight::check(&shell.cluster(), files, &open));
            Some(reports)
        })
    }
}

impl Answerable for query::CompleteCommand {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        Some(shell.complete(self.terminal, &self.line))
    }
}

impl Answerable for query::Export {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        // One object a line, as a list around them could be nested too deeply to be read again.
        let mut lines = String::new();
        for (_, object) in shell.cluster().store().iter() {
            lines += &json::to_string(object);
            lines.push('\n');
        }
        Some(lines)
    }
}

impl Answerable for query::Hover {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, &[], &self.edits, |files| {
            insight::hover(&shell.cluster(), files, &self.file, self.at)
        })
    }
}

impl Answerable for query::Inspect {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, &self.shown, &Edits::new(), |files| {
            Some(insight::inspect(&shell.cluster(), files, &self.question))
        })
    }
}

impl Answerable for query::NewObject {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, &[], &Edits::new(), |files| {
            insight::new_object(&shell.cluster(), files, &self.file, &self.kind, self.fullness)
        })
    }
}

impl Answerable for query::Passes {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        let check = Command { expected: self.expected.clone(), ..Command::new(&self.line) };
        Some(scenario::passes(shell, &check))
    }
}

impl Answerable for query::Play {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        let report = scenario::run_scenario(&self.scenario, shell.now_ms()).ok()?;
        Some(report.update(&self.scenario))
    }
}

impl Answerable for query::Suggest {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, &[], &self.edits, |files| {
            insight::suggest(&shell.cluster(), files, &self.file, self.at)
        })
    }
}

/// Lends the names and texts of all files: those of `first`, then the others, then the open edits.
fn with_files<T>(
    shell: &Shell,
    first: &[String],
    edits: &Edits,
    read: impl FnOnce(&[(&str, &str)]) -> T,
) -> T {
    let stored = shell.files();
    let mut files: Vec<(&str, &str)> = stored.iter().collect();
    files.sort_by_key(|(name, _)| !first.iter().any(|shown| shown == name));
    files.extend(edits.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    read(&files)
}
