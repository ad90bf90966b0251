//! Finding files, and reading them however they were saved.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use insight::validation::Manifests;
use messages::validation::File;
use text::yaml::decode_text;
use walkdir::{DirEntry, WalkDir};

pub const MANIFESTS: &[&str] = &["json", "yaml", "yml"];

/// The files that are named, and those with one of the `extensions` in the folders that are, hidden ones aside.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_visible =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let has_extension = |path: &Path| {
        path.extension().is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
    };
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path)
            || !fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.is_dir()
        {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            found.extend(Some(entry?.into_path()).filter(|path| has_extension(path) && !path.is_dir()));
        }
        if found.len() == before {
            bail!("{} holds no .{} file", path.display(), extensions.join(" or ."));
        }
    }
    Ok(found)
}

/// A file that cannot be read holds the reason, and no objects.
pub fn read(path: &Path) -> Manifests {
    let name = if is_stdin(path) { "stdin".into() } else { path.display().to_string() };
    match read_text(path) {
        Ok(text) => Manifests::read(File { name, text }),
        Err(error) => Manifests::failed(name, error.to_string()),
    }
}

/// For the commands that cannot go on without a part of their input.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Manifests>> {
    let files: Vec<_> = find(paths, MANIFESTS)?.iter().map(|path| read(path)).collect();
    for verdict in files.iter().flat_map(Manifests::unreadable) {
        if let Some(finding) = verdict.findings.first() {
            bail!("{}:{}: {}", verdict.file, finding.line, finding.message);
        }
    }
    Ok(files)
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
