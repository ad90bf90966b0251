//! The sources of `-f`: files, folders, patterns, URLs and standard input.

use crd_playground_messages::scenario::is_url;

use super::manifest::{Checks, Manifest};
use super::{Selection, Target};
use crate::api::Meta;
use crate::api::selector::LabelSelector;
use crate::kubectl::Kubectl;
use crate::kubectl::error::{Error, Result};
use crate::kubectl::host::Host;
use crate::kubectl::write::Validation;
use crate::text::{glob, go, yaml};

const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];

pub enum Source {
    File(String),
    Url(String),
    Stdin,
}

/// One wrong path stops the command before anything is read.
pub fn sources(k: &Kubectl) -> Result<Vec<Source>> {
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    for name in k.flags.list("filename") {
        if is_url(name) {
            sources.push(Source::Url(name.clone()));
        } else if name == "-" {
            if sources.iter().any(|source| matches!(source, Source::Stdin)) {
                errors.push("standard input cannot be used for multiple arguments".into());
            }
            sources.push(Source::Stdin);
        } else {
            let paths = expand(k.host, name);
            for path in &paths {
                walk(k, path, &mut sources);
            }
            if paths.is_empty() {
                errors.push(format!("the path {} does not exist", go::quote(name)).into());
            } else if sources.is_empty() && errors.is_empty() {
                let (paths, extensions) = (paths.join(" "), EXTENSIONS.join(" "));
                errors.push(
                    format!("error reading [{paths}]: recognized file extensions are [{extensions}]").into(),
                );
            }
        }
    }
    Error::collect(errors).map(|()| sources)
}

pub fn select(k: &Kubectl, sources: &[Source]) -> Result<Selection> {
    let text = k.flags.string("selector").trim();
    let selector = LabelSelector::parse(text)
        .map_err(|problem| format!("the provided selector {} is not valid: {problem}", go::quote(text)))?;
    let checks = if matches!(Validation::from_flags(k)?, None | Some(Validation::Ignore)) {
        Checks::None
    } else {
        Checks::Kinds
    };
    let namespace = k.namespace()?;
    let mut selection = Selection {
        targets: Vec::new(),
        unread: Vec::new(),
        single: matches!(sources, [Source::File(_) | Source::Url(_)]),
    };
    for source in sources {
        let (name, bytes) = match source {
            Source::File(path) => (path.as_str(), Ok(k.host.read_file(path).unwrap_or_default())),
            Source::Url(url) => (url.as_str(), k.fetched(url).map(String::into_bytes)),
            Source::Stdin => ("STDIN", Ok(k.host.stdin())),
        };
        let manifest = match bytes {
            Ok(bytes) => Manifest::read(k, name, &yaml::decode_text(&bytes), checks),
            Err(error) => Manifest { objects: Vec::new(), errors: vec![error] },
        };
        let objects = manifest.objects.into_iter();
        let matching = objects.filter(|info| selector.matches(info.object.labels()));
        selection.targets.extend(matching.map(|mut info| {
            if k.has_explicit_namespace() {
                info.require_namespace(&namespace)?;
            }
            info.default_namespace(&namespace);
            Ok(Target::One(info))
        }));
        selection.unread.extend(manifest.errors);
    }
    Ok(selection)
}

/// The path if it exists, or else the paths that it matches as a pattern.
fn expand(host: &dyn Host, pattern: &str) -> Vec<String> {
    let exists = |path: &str| host.list_folder(path).is_some() || host.read_file(path).is_some();
    if exists(pattern) {
        return vec![pattern.into()];
    }
    let mut paths = vec![String::from(if pattern.starts_with('/') { "/" } else { "." })];
    for part in pattern.split('/').filter(|part| !part.is_empty()) {
        let children = |folder: &String| {
            let mut names = host.list_folder(folder).unwrap_or_default();
            names.retain(|name| glob::matches(part, name));
            names.extend(matches!(part, "." | "..").then(|| part.into()));
            names.iter().map(|name| join(folder, name)).collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(children).collect();
    }
    paths.retain(|path| !pattern.is_empty() && exists(path));
    paths
}

/// A file that is named counts whatever its extension.
fn walk(k: &Kubectl, root: &str, into: &mut Vec<Source>) {
    let mut pending = vec![String::from(root)];
    while let Some(path) = pending.pop() {
        match k.host.list_folder(&path) {
            Some(names) if path == root || k.flags.is("recursive") => {
                pending.extend(names.iter().rev().map(|name| join(&path, name)))
            }
            None if path == root || EXTENSIONS.iter().any(|extension| path.ends_with(extension)) => {
                into.push(Source::File(path))
            }
            _ => {}
        }
    }
}

fn join(folder: &str, name: &str) -> String {
    let root = if folder.starts_with('/') { "/" } else { "" };
    let parts: Vec<_> = folder.split('/').filter(|part| !matches!(*part, "" | ".")).chain([name]).collect();
    format!("{root}{}", parts.join("/"))
}
