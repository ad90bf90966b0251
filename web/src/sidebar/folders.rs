//! Arranges the paths of files into folders.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Folder<'a> {
    /// Empty for the root.
    pub path: &'a str,
    pub folders: BTreeMap<&'a str, Folder<'a>>,
    /// Whole paths.
    pub files: Vec<&'a str>,
}

impl<'a> Folder<'a> {
    pub fn of(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut root = Self::default();
        for path in paths {
            let mut folder = &mut root;
            for (end, _) in path.match_indices('/') {
                let path = &path[..end];
                folder = folder.folders.entry(path).or_insert_with(|| Self { path, ..Self::default() });
            }
            folder.files.push(path);
        }
        root
    }

    /// The first folder on the way down that holds more than one other folder: `config/crd/bases` takes one row.
    pub fn compacted(&self) -> &Self {
        let mut folder = self;
        while folder.files.is_empty()
            && folder.folders.len() == 1
            && let Some(only) = folder.folders.values().next()
        {
            folder = only;
        }
        folder
    }

    /// The files in it and in the folders below.
    pub fn all_files(&self) -> Vec<&'a str> {
        let mut files = Vec::new();
        let mut waiting = vec![self];
        while let Some(folder) = waiting.pop() {
            files.extend(&folder.files);
            waiting.extend(folder.folders.values());
        }
        files
    }

    /// What remains of a path below this folder.
    pub fn relative<'p>(&self, path: &'p str) -> &'p str {
        path.strip_prefix(self.path).unwrap_or(path).trim_start_matches('/')
    }
}
