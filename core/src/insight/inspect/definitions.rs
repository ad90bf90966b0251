//! The CRDs at hand: as the files have them, or else as the cluster does.

use std::sync::Arc;

use crd_playground_messages::editor::Location;
use serde_json::Value;

use crate::api::Meta;
use crate::cluster::Cluster;
use crate::insight::source::{Manifest, Source};
use crate::insight::workspace::File;
use crate::kinds::crd;
use crate::schema::Schema;
use crate::text::json::ValueExt;

pub struct Definitions<'a>(pub Vec<Definition<'a>>);

pub enum Definition<'a> {
    Written(Manifest<'a>),
    Applied(Arc<Value>),
}

#[derive(Clone, Copy)]
pub struct Version<'d> {
    pub definition: &'d Definition<'d>,
    index: usize,
}

impl<'a> Definitions<'a> {
    pub fn new(cluster: &Cluster, files: &[File<'a>]) -> Self {
        let written =
            manifests(files, crd::KIND).into_iter().filter(Manifest::is_definition).map(Definition::Written);
        let applied = cluster.store().list(crd::GROUP, crd::PLURAL, "").cloned().map(Definition::Applied);
        let mut definitions = Self(Vec::new());
        for definition in written.chain(applied) {
            if definitions.named(definition.crd().name()).is_none() {
                definitions.0.push(definition);
            }
        }
        definitions
    }

    pub fn named(&self, name: &str) -> Option<&Definition<'a>> {
        self.0.iter().find(|definition| definition.crd().name() == name)
    }

    pub fn versions(&self) -> impl Iterator<Item = Version<'_>> {
        self.0.iter().flat_map(|definition| definition.versions())
    }

    /// The version of that name, or else the first.
    pub fn choose(&self, name: &str) -> Option<Version<'_>> {
        self.versions().find(|version| version.name() == name).or_else(|| self.versions().next())
    }
}

impl Definition<'_> {
    pub fn crd(&self) -> &Value {
        match self {
            Self::Written(manifest) => &manifest.value,
            Self::Applied(crd) => crd,
        }
    }

    pub fn kind(&self) -> &str {
        self.crd()["spec"]["names"]["kind"].text()
    }

    pub fn defines(&self, object: &Value) -> bool {
        let group = crate::api::split_api_version(object["apiVersion"].text()).0;
        object["kind"] == self.kind() && self.crd()["spec"]["group"] == group
    }

    pub fn versions(&self) -> impl Iterator<Item = Version<'_>> {
        (0..crd::versions(self.crd()).len()).map(|index| Version { definition: self, index })
    }

    pub fn version(&self, name: &str) -> Option<Version<'_>> {
        self.versions().find(|version| version.value()["name"] == name)
    }

    /// The line of a field of the CRD, if that is in a file.
    pub fn links(&self, path: &str) -> Vec<Location> {
        match self {
            Self::Written(manifest) => vec![manifest.location(path)],
            Self::Applied(_) => Vec::new(),
        }
    }
}

impl<'d> Version<'d> {
    /// Where the paths of [`Version::schema`] start.
    pub const ROOT: &'static str = "openAPIV3Schema";

    pub fn value(&self) -> &'d Value {
        &self.definition.crd()["spec"]["versions"][self.index]
    }

    pub fn api_version(&self) -> String {
        crate::api::api_version(self.definition.crd()["spec"]["group"].text(), self.value()["name"].text())
    }

    pub fn name(&self) -> String {
        [self.definition.kind(), " ", &self.api_version()].concat()
    }

    pub fn schema(&self) -> Schema {
        Schema::compile(crd::schema_of(self.value()), Self::ROOT)
    }

    /// The line of a field of the version.
    pub fn links(&self, path: &str) -> Vec<Location> {
        self.definition.links(&format!("spec.versions[{}].{path}", self.index))
    }

    /// The line of a keyword, whose path may start at [`Version::ROOT`] or below it.
    pub fn schema_links(&self, path: &str) -> Vec<Location> {
        let below = path.trim_start_matches(Self::ROOT).trim_start_matches('.');
        self.links(&["schema.", Self::ROOT, ".", below].concat())
    }

    /// The objects of this version in files, each with the file's name.
    pub fn written_objects<'f>(&self, files: &[File<'f>]) -> Vec<(&'f str, Value)> {
        let (api_version, kind) = (self.api_version(), self.definition.kind());
        let mut found = manifests(files, &api_version);
        found.retain(|manifest| {
            manifest.value["apiVersion"] == *api_version && manifest.value["kind"] == kind
        });
        found.into_iter().map(|manifest| (manifest.source.name, manifest.value)).collect()
    }
}

/// The objects of the files that mention `word`. The other files are not even parsed.
pub fn manifests<'a>(files: &[File<'a>], word: &str) -> Vec<Manifest<'a>> {
    let mentioning = files.iter().filter(|(_, text)| text.contains(word));
    mentioning.flat_map(|(name, text)| Source::new(name, text).manifests().0).collect()
}
