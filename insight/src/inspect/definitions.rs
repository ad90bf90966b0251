//! The CRDs at hand: as the files have them, or else as the cluster does.

use std::cell::OnceCell;

use messages::editor::Location;
use serde_json::Value;

use crate::manifest::{self, Manifest};
use crate::paths;
use crate::source::File;
use api::{Meta, api_version, split_api_version};
use cluster::Cluster;
use cluster::kinds::crd;
use schema::Schema;
use text::json::ValueExt;

pub struct Definitions<'a> {
    pub cluster: &'a Cluster,
    pub files: &'a [File<'a>],
    /// Most questions need none, so the files are read on demand.
    written: OnceCell<Vec<Manifest<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Definition<'d> {
    pub crd: &'d Value,
    pub manifest: Option<&'d Manifest<'d>>,
}

#[derive(Clone, Copy)]
pub struct Version<'d> {
    pub definition: Definition<'d>,
    pub value: &'d Value,
    index: usize,
}

impl<'a> Definitions<'a> {
    pub fn new(cluster: &'a Cluster, files: &'a [File<'a>]) -> Self {
        Self { cluster, files, written: OnceCell::new() }
    }

    pub fn all(&self) -> Vec<Definition<'_>> {
        let read = || manifest::search(self.files, crd::KIND, &|manifest| manifest.is_definition());
        let (mut all, mut written) = (Vec::new(), Vec::new());
        for manifest in self.written.get_or_init(read) {
            if !written.contains(&manifest.value.name()) {
                written.push(manifest.value.name());
                all.push(Definition { crd: &manifest.value, manifest: Some(manifest) });
            }
        }
        for crd in self.cluster.store().list(crd::GROUP, crd::PLURAL, "") {
            if !written.contains(&crd.name()) {
                all.push(Definition { crd, manifest: None });
            }
        }
        all
    }

    /// The CRD of an object's kind.
    pub fn of(&self, object: &Value) -> Option<Definition<'_>> {
        self.all().iter().find(|definition| definition.defines(object)).copied()
    }

    pub fn versions(&self) -> Vec<Version<'_>> {
        let mut versions = Vec::new();
        for definition in &self.all() {
            versions.append(&mut definition.versions());
        }
        versions
    }

    /// The version of that name, or else the first.
    pub fn choose(&self, name: &str) -> Option<Version<'_>> {
        let versions = self.versions();
        versions.iter().find(|version| version.name() == name).or(versions.first()).copied()
    }

    /// The objects of a version, each with the name of its file. Those that are stored follow, with no file.
    pub fn objects(&self, version: &Version, most_written: usize, most: usize) -> Vec<(Option<&str>, Value)> {
        let (api_version, mut objects) = (version.api_version(), Vec::new());
        let is_wanted = |manifest: &Manifest| {
            manifest.value["apiVersion"].text() == api_version && version.definition.defines(&manifest.value)
        };
        for manifest in &mut manifest::search(self.files, &api_version, &is_wanted) {
            objects.push((Some(manifest.source.name), manifest.value.take()));
        }
        objects.truncate(most_written);
        let resource = cluster::kinds::defined_by(version.definition.crd);
        for stored in self.cluster.store().list(&resource.group, &resource.resource, "") {
            if objects.len() >= most {
                break;
            }
            objects.push((None, Value::clone(stored)));
        }
        objects
    }
}

impl<'d> Definition<'d> {
    pub fn kind(self) -> &'d str {
        self.crd["spec"]["names"]["kind"].text()
    }

    pub fn defines(self, object: &Value) -> bool {
        let group = split_api_version(object["apiVersion"].text()).0;
        object["kind"] == self.kind() && self.crd["spec"]["group"] == group
    }

    pub fn versions(self) -> Vec<Version<'d>> {
        let version = |(index, value)| Version { definition: self, value, index };
        crd::versions(self.crd).iter().enumerate().map(version).collect()
    }

    pub fn served(self) -> Vec<Version<'d>> {
        let mut versions = self.versions();
        versions.retain(|version| version.value["served"] == true);
        versions
    }

    /// The line of a field of the CRD, if that is in a file.
    pub fn links(self, path: &str) -> Vec<Location> {
        self.manifest.map_or_else(Vec::new, |manifest| vec![manifest.location(path)])
    }
}

impl<'d> Version<'d> {
    /// Where the paths of [`Version::schema`] start.
    pub const ROOT: &'static str = "openAPIV3Schema";

    /// Such as `v1`.
    pub fn short_name(&self) -> &'d str {
        self.value["name"].text()
    }

    pub fn api_version(&self) -> String {
        api_version(self.definition.crd["spec"]["group"].text(), self.short_name())
    }

    pub fn name(&self) -> String {
        [self.definition.kind(), " ", &self.api_version()].concat()
    }

    pub fn schema(&self) -> Schema {
        Schema::compile(crd::schema_of(self.value), Self::ROOT)
    }

    /// The line of a field of the version.
    pub fn links(&self, path: &str) -> Vec<Location> {
        self.definition.links(&format!("spec.versions[{}].{path}", self.index))
    }

    /// The line of a keyword, whose path may start at [`Version::ROOT`] or below it.
    pub fn schema_links(&self, path: &str) -> Vec<Location> {
        self.definition.links(&self.path_of(path))
    }

    /// Where the CRD has a part of the schema.
    pub fn path_of(&self, path: &str) -> String {
        let whole = format!("{}.{}", paths::schema_root(self.index), Self::below_root(path));
        whole.trim_end_matches('.').into()
    }

    /// A path as the facts of a trace have it.
    pub fn below_root(path: &str) -> &str {
        path.strip_prefix(Self::ROOT).unwrap_or(path).trim_start_matches('.')
    }
}
