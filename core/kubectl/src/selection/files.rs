//! The sources of `-f`: files, folders, patterns, URLs and standard input.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Builder.FilenameParam`.

use std::cell::OnceCell;

use formats::scenario::is_url;

use super::manifest::{Checks, Document, read_documents};
use super::{Selection, Subjects};
use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags;
use crate::host::Host;
use api::selector::LabelSelector;
use text::{glob, go};

/// Each `*/..` of a pattern multiplies its matches.
const MAX_MATCHES: usize = 100_000;
const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];

/// What `-f` names. It can be read more than once.
pub struct Files {
    sources: Vec<Source>,
    stdin: OnceCell<String>,
}

enum Source {
    File(String),
    Url(String),
    Stdin,
}

/// One wrong path stops the command before anything is read.
fn sources(k: &Kubectl) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let mut errors = Vec::new();
    for name in k.flags.list(flags::FILENAME) {
        if is_url(name) {
            sources.push(Source::Url(name.clone()));
        } else if name == "-" {
            if sources.iter().any(|source| matches!(source, Source::Stdin)) {
                errors.push("standard input cannot be used for multiple arguments".into());
            }
            sources.push(Source::Stdin);
        } else {
            let paths = expand(k.host, name)?;
            for path in &paths {
                walk(k, path, &mut sources);
            }
            if paths.is_empty() {
                errors.push(format!("the path {} does not exist", go::quote(name)).into());
            } else if sources.is_empty() && errors.is_empty() {
                let paths = paths.join(" ");
                let extensions = EXTENSIONS.join(" ");
                errors.push(
                    format!("error reading [{paths}]: recognized file extensions are [{extensions}]").into(),
                );
            }
        }
    }
    Error::collect(errors).map(|()| sources)
}

impl Files {
    pub fn named(k: &Kubectl) -> Result<Files> {
        Ok(Files { sources: sources(k)?, stdin: OnceCell::new() })
    }

    pub fn select(&self, k: &Kubectl, checks: Checks) -> Result<Selection> {
        let text = k.flags.string(flags::SELECTOR).trim();
        let selector = LabelSelector::parse(text, k.release())
            .map_err(|problem| error!("the provided selector {} is not valid: {problem}", go::quote(text)))?;
        let mut documents = Vec::new();
        for source in &self.sources {
            let (name, text) = match source {
                Source::File(path) => (path.as_str(), k.read_file(path)),
                Source::Url(url) => (url.as_str(), k.fetched(url)),
                Source::Stdin => ("STDIN", Ok(self.stdin.get_or_init(|| k.host.stdin()).clone())),
            };
            match text {
                Ok(text) => documents.append(&mut read_documents(k, name, without_mark(&text), checks)),
                Err(error) => documents.push(Document::One(Err(error))),
            }
        }
        let single = matches!(self.sources[..], [Source::File(_) | Source::Url(_)]);
        Ok(Selection { subjects: Subjects::Files(documents, selector), single })
    }
}

/// A file's text without the byte order mark that some editors put first.
pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The path if it exists, or else the paths that it matches as a pattern.
fn expand(host: &dyn Host, pattern: &str) -> Result<Vec<String>> {
    let exists = |path: &str| host.list_folder(path).is_some() || host.read_file(path).is_some();
    if exists(pattern) {
        return Ok(vec![pattern.into()]);
    }
    let mut paths = vec![String::from(if pattern.starts_with('/') { "/" } else { "." })];
    for part in pattern.split('/').filter(|part| !part.is_empty()) {
        for folder in std::mem::take(&mut paths) {
            if matches!(part, "." | "..") {
                paths.push(join(&folder, part));
            }
            for name in host.list_folder(&folder).unwrap_or_default() {
                if glob::matches(part, &name) {
                    paths.push(join(&folder, &name));
                }
            }
            if paths.len() > MAX_MATCHES {
                bail!("the pattern {} matches more than {MAX_MATCHES} paths", go::quote(pattern));
            }
        }
    }
    paths.retain(|path| exists(path));
    Ok(paths)
}

/// A file that is named counts whatever its extension.
fn walk(k: &Kubectl, root: &str, into: &mut Vec<Source>) {
    let mut pending = vec![String::from(root)];
    while let Some(path) = pending.pop() {
        match k.host.list_folder(&path) {
            Some(names) if path == root || k.flags.is(flags::RECURSIVE) => {
                for name in names.iter().rev() {
                    pending.push(join(&path, name));
                }
            }
            None if path == root || EXTENSIONS.iter().any(|extension| path.ends_with(extension)) => {
                into.push(Source::File(path))
            }
            _ => {}
        }
    }
}

fn join(folder: &str, name: &str) -> String {
    let mut path = String::from(if folder.starts_with('/') { "/" } else { "" });
    for part in folder.split('/').filter(|part| !matches!(*part, "" | ".")) {
        path.extend([part, "/"]);
    }
    path + name
}
