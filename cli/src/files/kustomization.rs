//! The files that kustomizations name, and what for. Nothing here builds one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{identity, read_text};

const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// All paths but the `folders` are identities.
#[derive(Default)]
pub struct Kustomizations {
    /// Those that can be built: a component can't.
    folders: Vec<PathBuf>,
    resources: BTreeSet<PathBuf>,
    patches: BTreeSet<PathBuf>,
    inputs: BTreeSet<PathBuf>,
}

/// The fields that name files. A list may be null, as when all its entries are commented out.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Kustomization {
    kind: String,
    resources: Option<Vec<String>>,
    bases: Option<Vec<String>>,
    components: Option<Vec<String>>,
    patches: Option<Vec<Reference>>,
    patches_strategic_merge: Option<Vec<Reference>>,
    patches_json6902: Option<Vec<Reference>>,
    replacements: Option<Vec<Reference>>,
    configurations: Option<Vec<Reference>>,
    generators: Option<Vec<Reference>>,
    transformers: Option<Vec<Reference>>,
    validators: Option<Vec<Reference>>,
    config_map_generator: Option<Vec<Generator>>,
    secret_generator: Option<Vec<Generator>>,
    helm_charts: Option<Vec<HelmChart>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Reference {
    Path(String),
    /// Without a path, its content is inline.
    Entry {
        path: Option<String>,
    },
}

#[derive(Deserialize)]
struct Generator {
    /// `path` or `key=path`.
    files: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HelmChart {
    values_file: Option<String>,
    additional_values_files: Option<Vec<String>>,
}

pub fn is_named_so(path: &Path) -> bool {
    NAMES.iter().any(|name| path.ends_with(name))
}

impl Kustomizations {
    /// Reads the kustomization of each folder that holds one of the `files`.
    pub fn beside<'a>(files: impl Iterator<Item = &'a Path>) -> Kustomizations {
        let mut all = Kustomizations::default();
        for folder in files.filter_map(Path::parent).collect::<BTreeSet<_>>() {
            let paths = NAMES.iter().map(|name| folder.join(name));
            if let Some(text) = paths.filter(|path| path.is_file()).find_map(|path| read_text(&path).ok()) {
                all.add(folder, &text);
            }
        }
        all
    }

    /// Those that no other one includes.
    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().filter(|folder| !self.has_resource(folder))
    }

    pub fn has_resource(&self, path: &Path) -> bool {
        contains(&self.resources, path)
    }

    pub fn has_patch(&self, path: &Path) -> bool {
        contains(&self.patches, path) || path.parent().is_some_and(|folder| contains(&self.patches, folder))
    }

    pub fn has_input(&self, path: &Path) -> bool {
        contains(&self.inputs, path)
    }

    /// One that can't be read names no files, and kubectl says why when it is built.
    fn add(&mut self, folder: &Path, text: &str) {
        let own: Kustomization = serde_yaml::from_str(text).unwrap_or_default();
        if own.kind != "Component" {
            self.folders.push(folder.into());
        }
        let locate = |path: String| identity(&folder.join(path));
        self.resources.extend(entries([own.resources, own.bases, own.components]).map(locate));

        let patches = entries([own.patches, own.patches_strategic_merge, own.patches_json6902]);
        self.patches.extend(patches.filter_map(Reference::into_path).map(locate));
        // Kubebuilder leaves patches for later: commented out, and in a folder of this name.
        self.patches.extend(text.lines().filter_map(commented_patch).map(locate));
        self.patches.insert(locate("patches".into()));

        let settings =
            entries([own.replacements, own.configurations, own.generators, own.transformers, own.validators]);
        self.inputs.extend(settings.filter_map(Reference::into_path).map(locate));
        for generator in entries([own.config_map_generator, own.secret_generator]) {
            for file in entries([generator.files]) {
                self.inputs.insert(locate(file.split_once('=').map_or(&*file, |(_, path)| path).into()));
            }
        }
        for chart in entries([own.helm_charts]) {
            self.inputs.extend(entries([chart.additional_values_files]).chain(chart.values_file).map(locate));
        }
    }
}

impl Reference {
    fn into_path(self) -> Option<String> {
        match self {
            Reference::Path(path) => Some(path),
            Reference::Entry { path } => path,
        }
    }
}

fn entries<T, const N: usize>(lists: [Option<Vec<T>>; N]) -> impl Iterator<Item = T> {
    lists.into_iter().flatten().flatten()
}

fn contains(identities: &BTreeSet<PathBuf>, path: &Path) -> bool {
    !identities.is_empty() && identities.contains(&identity(path))
}

/// `#- path: a.yaml`, or `#- webhook_patch.yaml`, which could not be told from a resource but for its name.
fn commented_patch(line: &str) -> Option<String> {
    let entry = line.trim().strip_prefix('#')?.trim_start_matches(['#', '-', ' ']);
    let is_called_a_patch = entry.split(|c: char| !c.is_alphabetic()).any(|word| word == "patch");
    let path = entry.strip_prefix("path:").or(is_called_a_patch.then_some(entry))?;
    path.split_whitespace().next().map(String::from)
}
