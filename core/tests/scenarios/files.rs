//! Finds scenario files, and the known differences of transcripts.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crd_playground_core::Turn;
pub use scenario::RECORDED_MS;

/// The file itself, or every `.txt` file below a folder, in order.
pub fn scenarios_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        found.extend(scenarios_in(&entry?.path())?);
    }
    found.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
    found.sort();
    Ok(found)
}

pub fn folder_of(path: &Path) -> String {
    path.parent().and_then(Path::file_name).unwrap_or_default().display().to_string()
}

/// Where the known differences of a transcript are kept: `tests/known-differences/FOLDER/NAME.txt`.
pub fn known_differences_of(transcript: &Path) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/known-differences");
    folder.join(folder_of(transcript)).join(transcript.file_name().unwrap_or_default())
}

/// A command, with the file that it is in.
pub fn name_of(path: &Path, turn: &Turn) -> String {
    let file = path.file_name().unwrap_or_default();
    let command = turn.input.lines().next().unwrap_or_default();
    format!("{}/{} $ {command}", folder_of(path), file.display())
}
