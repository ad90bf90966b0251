//! The files that commands read and write: texts by path, under one root.

use std::collections::{BTreeMap, BTreeSet};
use text::glob;

/// Paths are relative to the root and normal: no `.`, `..` or empty part. The root is the empty path.
#[derive(Clone, Default)]
pub struct Files {
    texts: BTreeMap<String, String>,
    /// Folders made on purpose. Others exist while they hold a file.
    folders: BTreeSet<String>,
    bytes: usize,
}

/// The normal path that `path` names when seen from `directory`.
pub fn resolve(directory: &str, path: &str) -> String {
    let (base, path) = match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')) {
        Some(rest) => ("", rest),
        None if path.starts_with('/') => ("", path),
        None => (directory, path),
    };
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// What follows `folder` in `path`, if `path` lies in it.
fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

impl Files {
    pub fn read(&self, path: &str) -> Option<&str> {
        self.texts.get(path).map(String::as_str)
    }

    pub fn write(&mut self, path: &str, text: &str) {
        self.bytes += text.len();
        self.bytes -= self.texts.insert(path.into(), text.into()).map_or(0, |old| old.len());
    }

    pub fn append(&mut self, path: &str, text: &str) {
        self.bytes += text.len();
        self.texts.entry(path.into()).or_default().push_str(text);
    }

    pub fn make_folder(&mut self, path: &str) {
        self.folders.extend((!path.is_empty()).then(|| path.into()));
    }

    /// The bytes of all texts.
    pub fn size(&self) -> usize {
        self.bytes
    }

    /// Each file's name and text, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    pub fn names(&self) -> Vec<String> {
        self.texts.keys().cloned().collect()
    }

    /// Removes a file, or a folder with all in it, and names the files that went.
    pub fn remove(&mut self, path: &str) -> Vec<String> {
        let covered = |other: &str| other == path || inside(path, other).is_some();
        let removed: Vec<String> = self.starting_with(path).filter(|name| covered(name)).cloned().collect();
        for name in &removed {
            self.bytes -= self.texts.remove(name).map_or(0, |text| text.len());
        }
        self.folders.retain(|folder| !covered(folder));
        removed
    }

    /// The names directly in a folder, in byte order.
    pub fn list(&self, folder: &str) -> Option<Vec<String>> {
        let mut names = Vec::<String>::new();
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        for path in self.starting_with(&prefix).chain(self.folders.iter()) {
            names.extend(inside(folder, path).and_then(|rest| rest.split('/').next()).map(String::from));
        }
        names.sort_unstable();
        names.dedup();
        (!names.is_empty() || folder.is_empty() || self.folders.iter().any(|known| known == folder))
            .then_some(names)
    }

    fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a String> {
        let from_first = self.texts.range(prefix.to_owned()..).map(|(name, _)| name);
        from_first.take_while(move |name| name.starts_with(prefix))
    }

    /// The paths that match a pattern with `*` in its last part, written as the pattern is.
    pub fn glob(&self, directory: &str, pattern: &str) -> Vec<String> {
        let (folder, name) = split_last(pattern);
        let names = self.list(&resolve(directory, folder)).unwrap_or_default();
        let mut paths = Vec::new();
        for found in names.iter().filter(|found| glob::matches(name, found)) {
            paths.push(format!("{folder}{found}"));
        }
        paths
    }
}

/// A path's folder, with its slash, and its last part.
pub fn split_last(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
