//! The editor's files on a snapshot in which their CRDs are registered, applied or not.

use std::rc::Rc;

use messages::editor::Location;

use super::manifest::{self, Manifest};
use super::paths;
use super::source::{File, Source};
use super::trial::{Effect, Trial, Verdict};
use api::Meta;
use cluster::kinds::{Resource, crd};
use text::json::ValueExt;
use text::yaml;

pub struct Workspace<'a> {
    pub trial: Trial,
    /// The same snapshot without the files' CRDs.
    pub before: Trial,
    pub definitions: Vec<Definition<'a>>,
    /// The files that were read in the search for CRDs.
    parsed: Vec<Rc<Parsed<'a>>>,
}

pub struct Parsed<'a> {
    pub source: Rc<Source<'a>>,
    pub manifests: Vec<Manifest<'a>>,
    pub errors: Vec<yaml::Error>,
}

/// A CRD in a file.
pub struct Definition<'a> {
    file: Rc<Parsed<'a>>,
    index: usize,
    /// `None` if it wasn't sent: it is not of `v1`, or its file is not open and the cluster has the CRD.
    pub verdict: Option<Verdict>,
}

/// The schema of one version, in the file that defines it.
pub struct SchemaSource<'w> {
    pub manifest: &'w Manifest<'w>,
    pub root: String,
}

impl<'a> Workspace<'a> {
    /// The CRDs of the `open` files replace the cluster's. Those of other files only fill gaps.
    pub fn new(trial: Trial, files: &[File<'a>], open: &[&str]) -> Self {
        let mut workspace =
            Self { before: trial.clone(), trial, definitions: Vec::new(), parsed: Vec::new() };
        for is_open in [true, false] {
            for &(name, text) in files {
                if open.contains(&name) == is_open && text.contains(crd::KIND) {
                    workspace.register(workspace.parse(Source::new(name, text)), is_open);
                }
            }
        }
        workspace
    }

    /// The objects of a file, which is read only once.
    pub fn parse(&self, source: Rc<Source<'a>>) -> Rc<Parsed<'a>> {
        self.parsed.iter().find(|parsed| parsed.source.name == source.name).cloned().unwrap_or_else(|| {
            let (manifests, errors) = manifest::read(&source);
            Rc::new(Parsed { source, manifests, errors })
        })
    }

    fn register(&mut self, file: Rc<Parsed<'a>>, is_open: bool) {
        for (index, manifest) in file.manifests.iter().enumerate() {
            if manifest.is_definition() {
                let (trial, crd) = (&mut self.trial, &manifest.value);
                let stored = trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", crd.name()).cloned();
                let resource = trial.resource_of(crd).filter(|_| is_open || stored.is_none());
                let verdict =
                    resource.map(|resource| trial.apply(&resource, crd, stored.as_deref(), Effect::Store));
                self.definitions.push(Definition { file: file.clone(), index, verdict });
            }
        }
        self.parsed.push(file);
    }

    /// Where the schema that judges `resource` is written, if a file says the same as the cluster.
    pub fn schema_source(&self, resource: &Resource) -> Option<SchemaSource<'_>> {
        let served = crd::schema_of(resource.strategy.definition()?);
        let (mut best, mut best_rank) = (None, None);
        for definition in &self.definitions {
            let manifest = definition.manifest();
            let versions = crd::versions(&manifest.value);
            if definition.defines(&resource.group, &resource.kind)
                && let Some(index) =
                    versions.iter().position(|version| version["name"].text() == resource.version)
            {
                let is_accepted =
                    definition.verdict.as_ref().is_some_and(|verdict| verdict.refusal.is_none());
                let rank = Some((crd::schema_of(&versions[index]) == served, is_accepted));
                if rank > best_rank {
                    (best, best_rank) =
                        (Some(SchemaSource { manifest, root: paths::schema_root(index) }), rank);
                }
            }
        }
        best
    }
}

impl<'a> Definition<'a> {
    pub fn manifest(&self) -> &Manifest<'a> {
        &self.file.manifests[self.index]
    }

    /// Whether it would define a kind, accepted or not.
    pub fn defines(&self, group: &str, kind: &str) -> bool {
        let spec = &self.manifest().value["spec"];
        spec["group"] == group && spec["names"]["kind"] == kind
    }
}

impl SchemaSource<'_> {
    pub fn path(&self, schema_path: &str) -> String {
        [&*self.root, if schema_path.is_empty() { "" } else { "." }, schema_path].concat()
    }

    pub fn location(&self, schema_path: &str) -> Location {
        self.manifest.location(&self.path(schema_path))
    }
}
