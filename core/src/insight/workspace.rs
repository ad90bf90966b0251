//! The editor's files on a snapshot in which their CRDs are registered, applied or not.

use std::rc::Rc;

use crd_playground_messages::editor::Location;

use super::source::{Manifest, Source};
use super::trial::{Effect, Trial, Verdict};
use crate::api::Meta;
use crate::cluster::Cluster;
use crate::kinds::{Resource, crd};
use crate::text::json::ValueExt;
use crate::text::yaml;

/// A file's name and text.
pub type File<'a> = (&'a str, &'a str);

pub struct Workspace<'a> {
    pub trial: Trial,
    pub definitions: Vec<Definition<'a>>,
    /// The files that were read in the search for CRDs.
    parsed: Vec<Rc<Parsed<'a>>>,
}

pub struct Parsed<'a> {
    pub source: Rc<Source<'a>>,
    pub manifests: Vec<Rc<Manifest<'a>>>,
    pub errors: Vec<yaml::Error>,
}

/// A CRD in a file.
pub struct Definition<'a> {
    pub manifest: Rc<Manifest<'a>>,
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
    pub fn new(cluster: &Cluster, files: &[File<'a>], open: &[&str]) -> Self {
        let mut workspace = Self { trial: Trial::new(cluster), definitions: Vec::new(), parsed: Vec::new() };
        let (opened, others): (Vec<File>, Vec<File>) =
            files.iter().partition(|(name, _)| open.contains(name));
        for file in opened.into_iter().chain(others).filter(|(_, text)| text.contains(crd::KIND)) {
            let parsed = workspace.parse(file);
            workspace.register(&parsed, open);
            workspace.parsed.push(parsed);
        }
        workspace
    }

    /// The objects of a file, which is read only once.
    pub fn parse(&self, (name, text): File<'a>) -> Rc<Parsed<'a>> {
        self.parsed.iter().find(|parsed| parsed.source.name == name).cloned().unwrap_or_else(|| {
            let source = Source::new(name, text);
            let (manifests, errors) = source.manifests();
            Rc::new(Parsed { source, manifests: manifests.into_iter().map(Rc::new).collect(), errors })
        })
    }

    fn register(&mut self, Parsed { source, manifests, .. }: &Parsed<'a>, open: &[&str]) {
        for manifest in manifests.iter().filter(|manifest| manifest.is_definition()).cloned() {
            let crd = &manifest.value;
            let stored = self.trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", crd.name()).cloned();
            let resource =
                self.trial.resource_of(crd).filter(|_| stored.is_none() || open.contains(&source.name));
            let verdict =
                resource.map(|resource| self.trial.apply(&resource, crd, stored.as_deref(), Effect::Store));
            self.definitions.push(Definition { manifest, verdict });
        }
    }

    /// The CRDs that would define a kind, whether or not they were accepted.
    pub fn definitions_of(&self, group: &str, kind: &str) -> impl Iterator<Item = &Definition<'a>> {
        self.definitions.iter().filter(move |definition| {
            let spec = &definition.manifest.value["spec"];
            spec["group"] == group && spec["names"]["kind"] == kind
        })
    }

    /// Where the schema that judges `resource` is written, if a file says the same as the cluster.
    pub fn schema_source(&self, resource: &Resource) -> Option<SchemaSource<'_>> {
        let served = crd::schema_of(resource.strategy.definition()?);
        let candidates = self.definitions_of(&resource.group, &resource.kind).filter_map(|definition| {
            let versions = crd::versions(&definition.manifest.value);
            let index = versions.iter().position(|version| version["name"].text() == resource.version)?;
            let is_accepted = definition.verdict.as_ref().is_some_and(|verdict| verdict.refusal.is_none());
            let root = super::words::schema_root(index);
            let rank = (crd::schema_of(&versions[index]) == served, is_accepted);
            Some((rank, SchemaSource { manifest: &definition.manifest, root }))
        });
        candidates.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, source)| source)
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
