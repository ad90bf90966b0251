//! Answers the queries about the files, from what earlier ones have worked out.

use api::Release;
use insight::Project;
use messages::query::{self, Edits, Query};
use shell::Shell;

/// The project between two queries.
#[derive(Default)]
pub struct KeptProject {
    project: Option<Project>,
    pub oldest_release: Option<Release>,
}

impl KeptProject {
    /// For a cluster that starts anew, and for another language.
    pub fn forget(&mut self) {
        self.project = None;
    }

    /// The project as the shell has it now, with the tabs of `kubectl edit` as further files.
    fn with_edits(&mut self, shell: &Shell, edits: &Edits) -> &mut Project {
        let stored = shell.files();
        let cluster = shell.cluster();
        let mut files: Vec<(&str, &str)> = stored.iter().collect();
        files.extend(edits.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        let project = self.project.get_or_insert_with(|| Project::new(&cluster, &[]));
        project.update(&cluster, &files);
        project.work_in(&shell.namespace());
        project.support_since(self.oldest_release);
        project
    }

    fn current(&mut self, shell: &Shell) -> &mut Project {
        self.with_edits(shell, &Edits::new())
    }
}

pub trait ProjectQuery: Query {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer>;
}

impl ProjectQuery for query::AddRule {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).add_rule(self))
    }
}

impl ProjectQuery for query::Check {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        let is_edit = |name: &String| self.edits.iter().any(|(edit, _)| edit == name);
        let (edited, shown): (Vec<String>, Vec<String>) = self.files.iter().cloned().partition(is_edit);
        let mut reports = Vec::new();
        for name in &edited {
            reports.extend(project.with_edits(shell, &self.edits).check_edit(name));
        }
        let project = project.current(shell);
        project.show(&shown);
        for name in &shown {
            reports.extend(project.check(name).cloned());
        }
        Some(reports)
    }
}

impl ProjectQuery for query::FilesOfCases {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).files_of_cases(&self.files))
    }
}

impl ProjectQuery for query::Find {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).find(&self.files, &self.text))
    }
}

impl ProjectQuery for query::Hover {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        insight::hover(project.with_edits(shell, &self.edits), &self.file, self.at)
    }
}

impl ProjectQuery for query::Inspect {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).inspect_on(&shell.cluster(), &self.shown, &self.question))
    }
}

impl ProjectQuery for query::MissingDefinition {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        let project = project.current(shell);
        project.show(&self.shown);
        project.missing_definition(&self.files)
    }
}

impl ProjectQuery for query::OrderToApply {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).apply_order(&self.files))
    }
}

impl ProjectQuery for query::Outlines {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        let project = project.current(shell);
        let file = self.shown.iter().find(|name| !project.outlines(name).is_empty())?;
        Some((file.clone(), project.outlines(file).to_vec()))
    }
}

impl ProjectQuery for query::Places {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).places(&self.schema))
    }
}

impl ProjectQuery for query::Suggest {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        insight::suggest(project.with_edits(shell, &self.edits), &self.file, self.at)
    }
}

impl ProjectQuery for query::SuggestInExpression {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        project.current(shell).suggest_in_expression(self)
    }
}

impl ProjectQuery for query::Survey {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        let project = project.current(shell);
        project.show(&self.shown);
        Some(project.survey(&self.files))
    }
}

impl ProjectQuery for query::TryReleases {
    fn answer(&self, shell: &Shell, project: &mut KeptProject) -> Option<Self::Answer> {
        Some(project.current(shell).try_releases(&self.files))
    }
}
