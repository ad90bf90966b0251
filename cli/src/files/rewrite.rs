//! Changing a file of the user's.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::read_text;

/// Replaces the text that was `read`. Whatever happens, the file is either the old one or the new one.
pub fn rewrite(path: &Path, read: &str, new_text: &str) -> Result<()> {
    let path = fs::canonicalize(path)?;
    check_replaceable(&path)?;
    let new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    fs::write(&new, new_text)?;
    fs::set_permissions(&new, fs::metadata(&path)?.permissions())?;
    if read_text(&path)? != read {
        bail!("it has changed since it was read");
    }
    Ok(new.persist(&path).map(drop)?)
}

/// Opening a pipe would wait for its other end, and a rename would ask only the folder's permission.
pub fn check_replaceable(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => bail!("it is not a regular file"),
        Ok(metadata) if metadata.permissions().readonly() => bail!("it is read-only"),
        _ => Ok(()),
    }
}

#[test]
fn leaves_a_file_alone_that_changed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "edited").unwrap();
    assert!(rewrite(&path, "as read", "updated").unwrap_err().to_string().contains("has changed"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "edited");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    rewrite(&path, "edited", "updated").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "updated");
}
