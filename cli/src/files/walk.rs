//! The files under some paths.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobSet};
use walkdir::{DirEntry, WalkDir};

use super::{identity, is_stdin};

pub struct Walk {
    pub entries: Vec<Entry>,
    /// Files, and folders that were not entered.
    pub excluded: Vec<PathBuf>,
    /// Pipes and the like in folders. Reading one may never end.
    pub special: Vec<PathBuf>,
}

pub struct Entry {
    pub path: PathBuf,
    /// It stands on the command line itself.
    pub is_named: bool,
}

impl Walk {
    /// In folders, takes the files that have one of the `extensions` and are not hidden. Links are followed.
    pub fn new(paths: &[PathBuf], extensions: &[&str], exclude: &[String]) -> Result<Walk> {
        let exclude = Exclusions::new(exclude)?;
        let mut walk = Walk { entries: Vec::new(), excluded: Vec::new(), special: Vec::new() };
        for path in paths {
            let is_folder = !is_stdin(path)
                && fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.is_dir();
            if exclude.covers(path, Path::new("")) {
                walk.excluded.push(path.clone());
            } else if is_folder {
                walk.search(path, extensions, &exclude)?;
            } else {
                walk.entries.push(Entry { path: path.clone(), is_named: true });
            }
        }
        Ok(walk)
    }

    pub fn in_folders(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().filter(|entry| !entry.is_named).map(|entry| entry.path.as_path())
    }

    fn search(&mut self, root: &Path, extensions: &[&str], exclude: &Exclusions) -> Result<()> {
        let is_wanted = |path: &Path| {
            path.extension()
                .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
        };
        let count_before = self.entries.len() + self.excluded.len();
        let mut seen_folders = BTreeSet::new();
        let mut should_visit = |entry: &DirEntry| {
            let is_folder = entry.file_type().is_dir();
            if entry.depth() > 0 && (is_hidden(entry.path()) || !(is_folder || is_wanted(entry.path()))) {
                return false;
            }
            if exclude.covers(entry.path(), root) {
                self.excluded.push(entry.path().into());
                return false;
            }
            !is_folder || seen_folders.insert(identity(entry.path()))
        };
        let walker = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for step in walker.into_iter().filter_entry(&mut should_visit) {
            let path = match step {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => entry.into_path(),
                Ok(entry) => {
                    self.special.push(entry.into_path());
                    continue;
                }
                // The folder above is being searched already.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => match error.path().filter(|path| !path.exists()) {
                    // A link that leads nowhere is reported when it is read.
                    Some(link) if is_wanted(link) && !is_hidden(link) && !exclude.covers(link, root) => {
                        link.into()
                    }
                    Some(_) => continue,
                    None => return Err(error.into()),
                },
            };
            self.entries.push(Entry { path, is_named: false });
        }
        if self.entries.len() + self.excluded.len() == count_before {
            bail!("{} holds no .{} file", root.display(), extensions.join(" or ."));
        }
        Ok(())
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

struct Exclusions(GlobSet);

impl Exclusions {
    fn new(patterns: &[String]) -> Result<Exclusions> {
        let mut set = GlobSet::builder();
        for pattern in patterns {
            let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
            set.add(
                GlobBuilder::new(pattern).literal_separator(true).build().context("cannot read --exclude")?,
            );
        }
        Ok(Exclusions(set.build()?))
    }

    /// A pattern may give the name alone, the path as reports print it, or the path from the folder that is searched.
    fn covers(&self, path: &Path, root: &Path) -> bool {
        let spellings =
            [path.file_name().map(Path::new), path.strip_prefix(".").ok(), path.strip_prefix(root).ok()];
        let mut spellings = spellings.into_iter().flatten().filter(|path| !path.as_os_str().is_empty());
        self.0.is_match(path) || spellings.any(|path| self.0.is_match(path))
    }
}
