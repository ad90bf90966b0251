//! Where the schema of a kind is, in the layouts that kubeconform reads.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use api::Release;
use serde_json::json;
use text::jsonpath::MissingKeys;
use text::template::Template;

pub enum Location {
    /// In the order in which they are searched.
    Folders(Vec<PathBuf>),
    /// Such as `schemas/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`.
    Template(Template),
}

/// The words of which a schema's file name is made.
struct Names<'a> {
    group: &'a str,
    version: &'a str,
    kind: String,
}

impl Location {
    pub fn new(path: &Path, release: Release) -> Result<Location> {
        let text = path.to_string_lossy();
        if text.contains("://") {
            bail!("{text} is an address, and nothing is downloaded: name a folder with a copy");
        }
        if text.contains("{{") {
            let template = Template::parse(&text).map_err(|why| anyhow!("cannot read {text}: {why}"))?;
            let example = Names { group: "apps", version: "v1", kind: "deployment".into() };
            example.fill(&template).map_err(|why| anyhow!("cannot use {text}: {why}"))?;
            return Ok(Location::Template(template));
        }
        if !path.is_dir() {
            bail!("{text} is not a folder");
        }
        // The root of kubeconform's catalog has a folder for each release and strictness.
        let mut folders = vec![path.to_path_buf()];
        for release in [release.git_version().as_str(), "master"] {
            for suffix in ["-standalone-strict", "-standalone", ""] {
                folders.push(path.join(format!("{release}{suffix}")));
            }
        }
        folders.extend(other_releases(path));
        Ok(Location::Folders(folders))
    }

    pub fn find(&self, api_version: &str, kind: &str) -> Option<PathBuf> {
        let (group, version) = api::split_api_version(api_version);
        let names = Names { group, version, kind: kind.to_lowercase() };
        if ![group, version, &names.kind].into_iter().all(is_plain_name) {
            return None;
        }
        let candidates: Vec<PathBuf> = match self {
            Location::Template(template) => vec![names.fill(template).ok()?.into()],
            Location::Folders(folders) => {
                folders.iter().flat_map(|folder| names.files().map(|file| folder.join(file))).collect()
            }
        };
        candidates.into_iter().find(|path| path.is_file())
    }
}

impl Names<'_> {
    fn files(&self) -> [PathBuf; 3] {
        let Names { group, version, kind } = self;
        let underscored = format!("{kind}_{version}.json");
        [
            Path::new(group).join(&underscored),
            format!("{kind}{}.json", self.suffix()).into(),
            underscored.into(),
        ]
    }

    /// `-apps-v1`, or `-v1` for the core group.
    fn suffix(&self) -> String {
        match self.group.split('.').next() {
            Some("") | None => format!("-{}", self.version),
            Some(first) => format!("-{first}-{}", self.version),
        }
    }

    fn fill(&self, template: &Template) -> Result<String, String> {
        let variables = json!({
            "Group": if self.group.is_empty() { self.version } else { self.group },
            "ResourceAPIVersion": self.version,
            "ResourceKind": self.kind,
            "KindSuffix": self.suffix(),
            "NormalizedKubernetesVersion": "master",
            "StrictSuffix": "-strict",
        });
        let mut path = String::new();
        template.render(&variables, MissingKeys::Refuse, &mut path)?;
        Ok(path)
    }
}

/// The folders such as `v1.31.0-standalone`, the newest release first, and the strict folder before the lax one.
fn other_releases(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in root.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some((release, suffix)) =
            name.strip_prefix('v').and_then(|name| name.split_once("-standalone"))
        {
            let numbers: Vec<u32> = release.split('.').filter_map(|number| number.parse().ok()).collect();
            found.push((numbers, suffix == "-strict", entry.path()));
        }
    }
    found.sort_unstable();
    found.into_iter().rev().map(|(_, _, path)| path).collect()
}

/// The names come from the objects, and must not lead out of the folder.
fn is_plain_name(name: &str) -> bool {
    !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-')
}
