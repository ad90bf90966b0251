//! Building kustomizations and charts with the user's own programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use insight::validation::Manifests;
use messages::validation::File;

use super::chart;
use super::kustomization::Kustomizations;

pub enum Source {
    Kustomization(PathBuf),
    Chart(PathBuf),
}

impl Source {
    pub fn among<'a>(files: impl Iterator<Item = &'a Path>, kustomizations: &Kustomizations) -> Vec<Source> {
        let charts = files.filter(|path| path.ends_with(chart::DESCRIPTION)).filter_map(Path::parent);
        let charts =
            charts.filter(|folder| chart::stands_alone(folder)).map(|folder| Source::Chart(folder.into()));
        kustomizations.roots().cloned().map(Source::Kustomization).chain(charts).collect()
    }

    /// A build that fails is a finding. A program that is missing is an error.
    pub fn render(&self) -> Result<Manifests> {
        let (program, arguments, folder): (_, &[&str], _) = match self {
            Source::Kustomization(folder) => ("kubectl", &["kustomize"], folder),
            Source::Chart(folder) => ("helm", &["template", "--include-crds"], folder),
        };
        // With the dot, no folder's name can be taken for a flag or for a chart of a repository.
        let output = Command::new(program)
            .args(arguments)
            .arg(Path::new(".").join(folder))
            .stdin(Stdio::null())
            .output();
        let output = output.with_context(|| format!("--render cannot run {program}"))?;
        let name = format!("{} ({program} {})", folder.display(), arguments[0]);
        if !output.status.success() {
            return Ok(Manifests::failed(name, String::from_utf8_lossy(&output.stderr).trim_end().into()));
        }
        Ok(Manifests::read(File { name, text: String::from_utf8_lossy(&output.stdout).into_owned() }))
    }
}
