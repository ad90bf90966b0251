//! Answers the page's queries, none of which changes anything.

mod authoring;
mod project;

use formats::scenario::Command;
use messages::protocol::encode;
use messages::query::{self, AnyQuery, Query};
use scenario::Attempts;
use shell::Shell;
use text::json;

pub use self::project::KeptProject;
use self::project::ProjectQuery;

pub fn answer(shell: &Shell, project: &mut KeptProject, attempts: &Attempts, query: &AnyQuery) -> Vec<u8> {
    match query {
        AnyQuery::AddRule(query) => encode(&query.answer(shell, project)),
        AnyQuery::Assess(query) => encode(&scenario::assess(shell, attempts, query)),
        AnyQuery::ChangedMarkers(query) => encode(&query.answer(shell)),
        AnyQuery::Check(query) => encode(&query.answer(shell, project)),
        AnyQuery::CompleteCommand(query) => encode(&query.answer(shell)),
        AnyQuery::Export(query) => encode(&query.answer(shell)),
        AnyQuery::FilesOfCases(query) => encode(&query.answer(shell, project)),
        AnyQuery::Find(query) => encode(&query.answer(shell, project)),
        AnyQuery::FindField(query) => encode(&query.answer(shell)),
        AnyQuery::FirstReleaseFor(query) => encode(&query.answer(shell)),
        AnyQuery::Hover(query) => encode(&query.answer(shell, project)),
        AnyQuery::Inspect(query) => encode(&query.answer(shell, project)),
        AnyQuery::Markers(query) => encode(&query.answer(shell)),
        AnyQuery::MissingDefinition(query) => encode(&query.answer(shell, project)),
        AnyQuery::NewDefinition(query) => encode(&query.answer(shell)),
        AnyQuery::NewObject(query) => encode(&query.answer(shell)),
        AnyQuery::OrderToApply(query) => encode(&query.answer(shell, project)),
        AnyQuery::Outlines(query) => encode(&query.answer(shell, project)),
        AnyQuery::Passes(query) => encode(&query.answer(shell)),
        AnyQuery::Places(query) => encode(&query.answer(shell, project)),
        AnyQuery::Proofread(query) => encode(&scenario::proofread(query)),
        AnyQuery::Reference(query) => encode(&query.answer(shell)),
        AnyQuery::ReferenceDocument(query) => encode(&query.answer(shell)),
        AnyQuery::Reproduce(query) => encode(&scenario::reproduce(shell, query)),
        AnyQuery::Review(query) => encode(&query.answer(shell)),
        AnyQuery::Reword(query) => encode(&query.answer(shell)),
        AnyQuery::Suggest(query) => encode(&query.answer(shell, project)),
        AnyQuery::SuggestInExpression(query) => encode(&query.answer(shell, project)),
        AnyQuery::Survey(query) => encode(&query.answer(shell, project)),
        AnyQuery::TryReleases(query) => encode(&query.answer(shell, project)),
    }
}

trait Answerable: Query {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer>;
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

impl Answerable for query::FirstReleaseFor {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        insight::first_release_for(shell, &self.line, &self.directory, self.user.as_deref())
    }
}

impl Answerable for query::NewDefinition {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, |files| {
            Some(insight::new_definition(&shell.cluster(), files, &self.api_version, &self.kind))
        })
    }
}

impl Answerable for query::NewObject {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_files(shell, |files| {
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

impl Answerable for query::Reword {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        let cluster = shell.cluster();
        let wanted = cluster.traces_after(0).filter(|trace| self.ids.contains(&trace.id));
        Some(wanted.map(|trace| insight::requests::outline(trace)).collect())
    }
}

/// Lends the names and texts of all files.
fn with_files<T>(shell: &Shell, read: impl FnOnce(&[(&str, &str)]) -> T) -> T {
    read(&shell.files().iter().collect::<Vec<_>>())
}
