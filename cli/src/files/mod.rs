//! Finding manifests, and reading them however they were saved.

mod chart;
mod kustomization;
mod render;
mod rewrite;
mod skip;
mod walk;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anstream::eprint;
use anyhow::{Result, bail};
use insight::validation::Manifests;
use messages::validation::File;
use rayon::prelude::*;
use text::yaml::decode_text;

use self::kustomization::Kustomizations;
use self::render::Source;
pub use self::rewrite::{check_replaceable, rewrite};
pub use self::skip::{Reason, Skipped};
use self::walk::Walk;
use crate::{counted, one_line};

pub const MANIFESTS: &[&str] = &["json", "yaml", "yml"];
const HEADING: &str = "Searching folders";

/// How folders are searched for manifests.
#[derive(clap::Args)]
pub struct Search {
    /// Leave out the files and folders that match, such as testdata or '**/*.sample.yaml'
    #[arg(long, value_name = "GLOB", help_heading = HEADING)]
    exclude: Vec<String>,
    /// Build kustomizations and charts with your kubectl and helm, and read what they print
    #[arg(long, help_heading = HEADING)]
    render: bool,
    /// List the files that were skipped, each with the reason
    #[arg(long, help_heading = HEADING)]
    show_skipped: bool,
}

#[derive(Default)]
pub struct Found {
    pub files: Vec<Manifests>,
    pub skipped: Vec<Skipped>,
}

impl Search {
    /// A file that is named is read as a manifest, whatever it holds. One that is found in a folder may be skipped.
    pub fn read(&self, paths: &[PathBuf]) -> Result<Found> {
        let walk = Walk::new(paths, MANIFESTS, &self.exclude)?;
        let kustomizations = Kustomizations::beside(walk.in_folders());
        let sources =
            if self.render { Source::among(walk.in_folders(), &kustomizations) } else { Vec::new() };
        let read_or_skip = |entry: &walk::Entry| {
            if entry.is_named {
                return Ok(read(&entry.path));
            }
            let skip = |reason| Skipped::new(&entry.path, reason);
            if let Some(reason) = skip::by_place(&entry.path, &kustomizations, self.render) {
                return Err(skip(reason));
            }
            let file = read(&entry.path);
            skip::by_content(&entry.path, &file).map_or(Ok(file), |reason| Err(skip(reason)))
        };
        let mut found = Found::default();
        for outcome in walk.entries.par_iter().map(read_or_skip).collect::<Vec<_>>() {
            match outcome {
                Ok(file) => found.files.push(file),
                Err(skipped) => found.skipped.push(skipped),
            }
        }
        found.skipped.extend(walk.excluded.iter().map(|path| Skipped::new(path, Reason::Excluded)));
        found.skipped.extend(walk.special.iter().map(|path| Skipped::new(path, Reason::NotFile)));
        found.files.extend(sources.par_iter().map(Source::render).collect::<Result<Vec<_>>>()?);
        Ok(found)
    }

    /// For the commands that cannot go on without a part of their input.
    pub fn read_all(&self, paths: &[PathBuf]) -> Result<Vec<Manifests>> {
        let Found { files, skipped } = self.read(paths)?;
        eprint!("{}", self.describe(&skipped));
        for verdict in files.iter().flat_map(Manifests::unreadable) {
            if let Some(finding) = verdict.findings.first() {
                bail!("{}:{}: {}", verdict.file, finding.line, finding.message);
            }
        }
        Ok(files)
    }

    /// Lines that count the skipped files, and name them if that was asked for.
    pub fn describe(&self, skipped: &[Skipped]) -> String {
        if skipped.is_empty() {
            return String::new();
        }
        let count = counted(skipped.len(), "file");
        if !self.show_skipped {
            return format!("{count} skipped; --show-skipped says why\n");
        }
        let mut lines = format!("{count} skipped:\n");
        for Skipped { file, reason } in skipped {
            lines += &format!("  {}: {reason}\n", one_line(file));
        }
        lines
    }
}

/// The files that are named, and those with one of the `extensions` in the folders that are.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    Ok(Walk::new(paths, extensions, &[])?.entries.into_iter().map(|entry| entry.path).collect())
}

/// A file that cannot be read holds the reason, and no objects.
fn read(path: &Path) -> Manifests {
    let name = if is_stdin(path) { "stdin".into() } else { path.display().to_string() };
    match read_text(path) {
        Ok(text) => Manifests::read(File { name, text }),
        Err(error) => Manifests::failed(name, error.to_string()),
    }
}

/// One name for a file, however the way to it is written. A file that is missing keeps its path.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if is_stdin(path) {
        io::stdin().read_to_end(&mut bytes)
    } else {
        fs::File::open(path)?.read_to_end(&mut bytes)
    }?;
    decode(&bytes)
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads what kubectl reads. Where kubectl would put U+FFFD in a value, this says why.
fn decode(bytes: &[u8]) -> Result<String> {
    let text = decode_text(bytes);
    if text.chars().take(64).any(|c| c == '\0') {
        bail!("the file is UTF-32, UTF-16 without a byte order mark, or not text; save it as UTF-8");
    }
    if let (Err(error), false) = (str::from_utf8(bytes), matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]))
    {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        bail!(
            "line {line} has the byte {:#04x}, which is not UTF-8; save the file as UTF-8",
            bytes[error.valid_up_to()]
        );
    }
    Ok(text.into_owned())
}
