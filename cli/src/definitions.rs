//! Choosing kinds and versions from files of CRDs.

use std::path::PathBuf;

use anyhow::{Result, bail};
use api::Release;
use insight::validation::{Manifests, Validator};
use messages::validation::{File, Settings, Severity};
use serde_json::Value;

use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::now_ms;

#[derive(clap::Args)]
pub struct Choice {
    /// Files and folders that hold CRDs; - reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The kind, if there are several
    #[arg(long)]
    kind: Option<String>,
    /// The version, such as v1 [default: the one that is stored]
    #[arg(long, value_name = "VERSION")]
    api_version: Option<String>,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

/// CRDs that the server accepts, and a cluster that has them.
pub struct Definitions {
    pub crds: Vec<Value>,
    /// All that were read, whether they hold a CRD or not.
    pub files: Vec<File>,
    pub validator: Validator,
}

/// One served version of a CRD.
pub struct Version<'a> {
    crd: &'a Value,
    pub name: String,
    index: usize,
}

impl Choice {
    pub fn read(&self) -> Result<Definitions> {
        Definitions::read(self.kubernetes.release, &self.search, &self.paths, &[])
    }

    pub fn all<'a>(&self, definitions: &'a Definitions) -> Result<Vec<Version<'a>>> {
        let mut versions = Vec::new();
        for crd in &definitions.crds {
            let listed = crd["spec"]["versions"].as_array().into_iter().flatten().enumerate();
            let served = listed.filter(|(_, version)| version["served"] == true);
            versions.extend(served.map(|(index, version)| Version {
                crd,
                name: text(&version["name"]).into(),
                index,
            }));
        }
        let offer = versions
            .iter()
            .map(|version| format!("{} {}", version.kind(), version.name))
            .collect::<Vec<_>>()
            .join(", ");
        versions.retain(|version| {
            self.kind.as_ref().is_none_or(|kind| kind.eq_ignore_ascii_case(version.kind()))
                && self
                    .api_version
                    .as_ref()
                    .is_none_or(|name| *name == version.name || *name == version.api_version())
        });
        if versions.is_empty() {
            bail!("no served version matches; there are: {offer}");
        }
        Ok(versions)
    }

    pub fn one<'a>(&self, definitions: &'a Definitions) -> Result<Version<'a>> {
        let mut versions = self.all(definitions)?;
        let mut kinds: Vec<_> = versions.iter().map(Version::kind).collect();
        kinds.dedup();
        if kinds.len() > 1 {
            bail!("choose one with --kind: {}", kinds.join(", "));
        }
        let stored = versions.iter().position(|version| version.entry()["storage"] == true);
        Ok(versions.swap_remove(stored.unwrap_or(0)))
    }
}

impl Version<'_> {
    pub fn group(&self) -> &str {
        text(&self.crd["spec"]["group"])
    }

    pub fn kind(&self) -> &str {
        text(&self.crd["spec"]["names"]["kind"])
    }

    pub fn api_version(&self) -> String {
        format!("{}/{}", self.group(), self.name)
    }

    pub fn schema(&self) -> &Value {
        &self.entry()["schema"]["openAPIV3Schema"]
    }

    pub fn has_status_subresource(&self) -> bool {
        self.entry()["subresources"]["status"].is_object()
    }

    fn entry(&self) -> &Value {
        &self.crd["spec"]["versions"][self.index]
    }
}

impl Definitions {
    /// A CRD that the server would refuse is an error. The cluster also gets the `stored` objects.
    pub fn read(
        release: Release,
        search: &Search,
        paths: &[PathBuf],
        stored: &[Manifests],
    ) -> Result<Definitions> {
        let mut files = search.read_all(paths)?;
        files.iter_mut().for_each(|file| file.objects.retain(|object| object.is("CustomResourceDefinition")));
        let mut validator = Validator::new(release, &files, stored, Settings::default(), now_ms());
        for place in Manifests::places(&files) {
            let verdict = validator.judge(&files[place.0], place, &|_| None);
            if let Some(finding) = verdict.findings.iter().find(|finding| finding.severity == Severity::Error)
            {
                bail!(
                    "{}:{}: the CRD {} is invalid: {}",
                    verdict.file,
                    finding.line,
                    verdict.name,
                    finding.message
                );
            }
        }
        let (files, objects): (Vec<_>, Vec<_>) =
            files.into_iter().map(|read| (read.file, read.objects)).unzip();
        let crds: Vec<_> = objects.into_iter().flatten().map(|object| object.to_value()).collect();
        if crds.is_empty() {
            let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            bail!("there is no CustomResourceDefinition in {}", names.join(", "));
        }
        Ok(Definitions { crds, files, validator })
    }

    /// The name and the text of each file.
    pub fn texts(&self) -> Vec<(&str, &str)> {
        self.files.iter().map(|file| (file.name.as_str(), file.text.as_str())).collect()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
