//! All the files of the page, with what was worked out about them.
//!
//! A key changes one file of perhaps a hundred. So each file is indexed once for each text, a file is
//! validated against only the CRDs that it needs, and those stay registered until they or the cluster change.

mod applying;
mod basis;
mod find;
mod index;
mod inspect;
mod installs;
mod outline;
#[cfg(test)]
mod tests;
mod workspaces;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use api::Release;
use cluster::Cluster;
use cluster::kinds::ResourceRef;
use messages::editor::{FileReport, Fix, Suggestions};
use messages::inspect::{Place, RuleRefusal};
use messages::project::{FileStatus, Outline, Overview, TrialProgress, UnappliedDefinition};
use messages::query::{AddRule, SuggestInExpression};
use serde_json::json;

use self::basis::Basis;
pub(crate) use self::index::{ProjectFile, TypeMeta};
use self::installs::{Installs, Outcome};
use self::workspaces::Workspaces;
use crate::check::{self, OnReleases};
use crate::inspect::rule;
use crate::source::{File, Source};
use crate::trial::{Effect, Trial};

/// How much text one call of [`Project::survey`] reads before it gives way to the marks of the editors.
const SURVEY_BYTES: usize = 200_000;

/// A request costs about as much as reading this much text.
const REQUEST_BYTES: usize = 5_000;

/// Call [`update`](Self::update) before each question.
pub struct Project {
    cluster: Cluster,
    files: BTreeMap<String, Rc<ProjectFile>>,
    /// The files in the editors, whose CRDs count before the others and before the cluster's.
    shown: Vec<String>,
    /// Those that files define and the cluster lacks.
    namespaces: BTreeSet<String>,
    /// The namespace of kubectl's context.
    namespace: String,
    workspaces: Workspaces,
    reports: BTreeMap<String, Report>,
    installs: Installs,
    oldest_release: Option<Release>,
}

struct Report {
    file: Rc<ProjectFile>,
    /// `None` once the cluster has changed, or what is known of other releases.
    basis: Option<Basis>,
    report: FileReport,
}

impl Project {
    pub fn release(&self) -> Release {
        self.cluster.release()
    }

    pub fn new(cluster: &Cluster, files: &[File]) -> Self {
        let mut project = Self {
            cluster: cluster.clone(),
            files: BTreeMap::new(),
            shown: Vec::new(),
            namespaces: BTreeSet::new(),
            namespace: Trial::new(cluster).namespace,
            workspaces: Workspaces::new(Trial::new(cluster)),
            reports: BTreeMap::new(),
            installs: Installs::default(),
            oldest_release: None,
        };
        project.update(cluster, files);
        project
    }

    /// The cluster must be a later state of the same one, because changes are told by its revision.
    pub fn update(&mut self, cluster: &Cluster, files: &[File]) {
        let mut earlier = std::mem::take(&mut self.files);
        for &(name, text) in files {
            let file = match earlier.remove(name) {
                Some(file) if file.text == text => file,
                replaced => Rc::new(ProjectFile::new(name, text, replaced)),
            };
            self.files.insert(name.into(), file);
        }
        self.reports.retain(|name, _| self.files.contains_key(name));
        self.installs.retain(|name| self.files.contains_key(name));
        self.workspaces.retain(|file| self.files.get(&file.name).is_some_and(|own| Rc::ptr_eq(own, file)));

        let namespaces = self.missing_namespaces(cluster);
        if cluster.revision() != self.cluster.revision() || namespaces != self.namespaces {
            self.cluster = cluster.clone();
            self.namespaces = namespaces;
            self.start_afresh();
        }
    }

    /// Objects that name no namespace are taken to be in this one, as by kubectl's context.
    pub fn work_in(&mut self, namespace: &str) {
        if self.namespace != namespace {
            self.namespace = namespace.into();
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        self.workspaces = Workspaces::new(with_namespaces(self.trial(), &self.namespaces));
        self.outdate_reports();
    }

    fn trial(&self) -> Trial {
        Trial { namespace: self.namespace.clone(), ..Trial::new(&self.cluster) }
    }

    /// What this release or a later one would refuse is a warning, in every file.
    pub fn support_since(&mut self, oldest: Option<Release>) {
        if std::mem::replace(&mut self.oldest_release, oldest) != oldest {
            self.outdate_reports();
        }
    }

    /// Tries the CRDs and policies of these files on some more releases. A file's marks follow once all have answered.
    pub fn try_releases(&mut self, names: &[String]) -> TrialProgress {
        let mut bytes_read = 0;
        let outcomes: Vec<Outcome> =
            names.iter().map(|name| self.advance_trials(name, &mut bytes_read)).collect();
        TrialProgress {
            is_complete: !outcomes.contains(&Outcome::Unfinished),
            has_new_marks: outcomes.contains(&Outcome::Changed),
        }
    }

    pub fn show(&mut self, names: &[String]) {
        self.shown = names.to_vec();
    }

    /// The marks of a file.
    pub fn check(&mut self, name: &str) -> Option<&FileReport> {
        let file = self.files.get(name)?.clone();
        let basis = self.basis_of(&file);
        if !self.is_checked(&file, &basis) {
            let source = Source::new(&file.name, &file.text);
            let on_releases =
                OnReleases { acceptances: self.installs.known(name), oldest: self.oldest_release };
            let mut untouched = self.trial();
            let report = check::check_in(self.workspaces.get(&basis), source, &mut untouched, on_releases);
            self.reports.insert(name.into(), Report { file, basis: Some(basis), report });
        }
        Some(&self.reports.get(name)?.report)
    }

    /// The marks of the text of a `kubectl edit`, which is validated against the CRDs of the cluster.
    pub fn check_edit(&self, name: &str) -> Option<FileReport> {
        let file = self.files.get(name)?;
        let basis = self.basis_for(&file.index().uses, name);
        let mut files = vec![(name, file.text.as_str())];
        files.extend(basis.files().into_iter().filter(|(other, _)| *other != name));
        check::check_edit(&self.cluster, &files, name)
    }

    /// Validates some more of these files. The others keep their earlier status meanwhile.
    pub fn survey(&mut self, names: &[String]) -> Overview {
        let mut overview = Overview { files: Vec::new(), is_complete: true };
        let mut bytes_read = 0;
        for name in names {
            let Some(file) = self.files.get(name).cloned() else { continue };
            if bytes_read >= SURVEY_BYTES {
                overview.is_complete = false;
            } else if !file.index().is_for_applying {
                // Cases may be meant to fail, but not to be unreadable.
                if file.index().is_broken {
                    overview
                        .files
                        .push(FileStatus::from(&check::check_syntax(Source::new(name, &file.text))));
                }
                continue;
            } else {
                // The editors have those in view tried, and must learn of the new marks.
                if self.oldest_release.is_some() && !self.is_shown(name) {
                    overview.is_complete &= self.advance_trials(name, &mut bytes_read) != Outcome::Unfinished;
                }
                let basis = self.basis_of(&file);
                if !self.is_checked(&file, &basis) {
                    bytes_read += file.text.len() + REQUEST_BYTES + self.workspaces.bytes_to_read(&basis);
                    self.check(name);
                }
            }
            overview.files.extend(self.reports.get(name).map(|known| FileStatus::from(&known.report)));
        }
        overview
    }

    /// The versions of a file's CRDs. While the file is broken, they are those of its last readable text.
    pub fn outlines(&self, name: &str) -> &[Outline] {
        self.files.get(name).map_or(&[], |file| &file.readable().index().outlines)
    }

    /// All files, beginning with these. A CRD that is broken for the moment has its last readable text.
    pub fn readable_files(&self, first: &[String]) -> Vec<File<'_>> {
        let mut files: Vec<File> = Vec::new();
        for (name, file) in &self.files {
            files.push((name, &file.readable().text));
        }
        files.sort_by_key(|(name, _)| !first.iter().any(|other| other == name));
        files
    }

    /// The nodes of a schema at which the scratchpad can evaluate.
    pub fn places(&self, schema: &str) -> Vec<Place> {
        rule::places(&self.cluster, &self.readable_files(&self.shown), schema)
    }

    pub fn suggest_in_expression(&self, query: &SuggestInExpression) -> Option<Suggestions> {
        rule::suggest(&self.cluster, &self.readable_files(&self.shown), query)
    }

    pub fn add_rule(&self, query: &AddRule) -> Result<Fix, RuleRefusal> {
        let fix = rule::add(&self.cluster, &self.readable_files(&self.shown), query)?;
        let is_current = self.files.get(&fix.file).is_some_and(|file| file.readable().text == file.text);
        if is_current { Ok(fix) } else { Err(RuleRefusal::NoFile) }
    }

    pub fn files_of_cases(&self, names: &[String]) -> Vec<String> {
        let has_cases = |name: &&String| self.files.get(*name).is_some_and(|file| file.index().has_cases);
        names.iter().filter(has_cases).cloned().collect()
    }

    /// The first CRD that must be applied before these files can be. One that is among them has just been tried.
    pub fn missing_definition(&self, names: &[String]) -> Option<UnappliedDefinition> {
        let registry = self.cluster.registry();
        let mut others: Vec<_> = self.files.values().filter(|file| !names.contains(&file.name)).collect();
        others.sort_by_key(|file| !self.is_shown(&file.name));
        let used = names.iter().filter_map(|name| self.files.get(name)).flat_map(|file| &file.index().uses);
        for unknown in used.filter(|used| registry.find_kind(&used.api_version, &used.kind).is_none()) {
            for file in &others {
                if file.definitions().iter().any(|definition| definition.served.contains(unknown)) {
                    return Some(UnappliedDefinition { kind: unknown.kind.clone(), file: file.name.clone() });
                }
            }
        }
        None
    }

    pub(crate) fn file(&self, name: &str) -> Option<Rc<ProjectFile>> {
        self.files.get(name).cloned()
    }

    /// The resource that objects of this type have, when they stand in this file.
    pub(crate) fn resource(&mut self, type_meta: &TypeMeta, file: &str) -> Option<ResourceRef> {
        let basis = self.basis_for(std::slice::from_ref(type_meta), file);
        let registry = self.workspaces.get(&basis).trial.cluster.registry();
        registry.find_kind(&type_meta.api_version, &type_meta.kind)
    }

    /// Every type that the cluster serves or a file defines.
    pub(crate) fn types(&self) -> BTreeSet<TypeMeta> {
        let mut types = BTreeSet::new();
        for resource in self.cluster.registry().served() {
            types.insert(TypeMeta { api_version: resource.api_version(), kind: resource.kind.clone() });
        }
        for file in self.files.values() {
            for definition in file.definitions() {
                types.extend(definition.served.iter().cloned());
            }
        }
        types
    }

    fn advance_trials(&mut self, name: &str, bytes_read: &mut usize) -> Outcome {
        let outcome =
            self.files.get(name).map_or(Outcome::Same, |file| self.installs.advance(file, bytes_read));
        if let Some(report) = self.reports.get_mut(name).filter(|_| outcome == Outcome::Changed) {
            report.basis = None;
        }
        outcome
    }

    fn outdate_reports(&mut self) {
        for report in self.reports.values_mut() {
            report.basis = None;
        }
    }

    fn is_shown(&self, name: &str) -> bool {
        self.shown.iter().any(|shown| shown == name)
    }

    fn is_checked(&self, file: &Rc<ProjectFile>, basis: &Basis) -> bool {
        let known = self.reports.get(&file.name);
        known.is_some_and(|known| Rc::ptr_eq(&known.file, file) && known.basis.as_ref() == Some(basis))
    }

    fn missing_namespaces(&self, cluster: &Cluster) -> BTreeSet<String> {
        let defined = self.files.values().flat_map(|file| file.namespaces());
        defined.filter(|name| cluster.store().find("", "namespaces", "", name).is_none()).cloned().collect()
    }
}

/// As with a CRD, an object may rely on a namespace that another file defines, applied or not.
fn with_namespaces(mut trial: Trial, names: &BTreeSet<String>) -> Trial {
    for name in names {
        let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        trial.write("POST", "/api/v1/namespaces", &namespace, Effect::Store);
    }
    trial
}
