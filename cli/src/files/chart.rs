//! The parts of a Helm chart.

use std::path::{Path, PathBuf};

use super::{identity, read_text};

pub const DESCRIPTION: &str = "Chart.yaml";

pub enum Part {
    Template,
    /// `Chart.yaml`, values, and the values that `ci/` holds for tests.
    Settings,
    /// Helm installs these as they are.
    Definitions,
    Other,
}

/// What a file is to the nearest chart that holds it.
pub fn part(path: &Path) -> Option<Part> {
    let path = identity(path);
    let inside = path.strip_prefix(holder(&path)?).ok()?;
    let first = inside.iter().next()?.to_string_lossy();
    Some(match first.as_ref() {
        "templates" => Part::Template,
        "crds" => Part::Definitions,
        DESCRIPTION | "requirements.yaml" | "ci" => Part::Settings,
        name if name.contains("values") => Part::Settings,
        _ => Part::Other,
    })
}

/// Whether Helm can build the chart in this folder by itself.
pub fn stands_alone(folder: &Path) -> bool {
    let folder = identity(folder);
    let is_subchart = holder(&folder).is_some_and(|parent| folder.starts_with(parent.join("charts")));
    let description = read_text(&folder.join(DESCRIPTION)).unwrap_or_default();
    let is_library =
        serde_yaml::from_str::<serde_yaml::Value>(&description).is_ok_and(|chart| chart["type"] == "library");
    !is_subchart && !is_library
}

fn holder(path: &Path) -> Option<PathBuf> {
    path.ancestors().skip(1).find(|folder| folder.join(DESCRIPTION).is_file()).map(PathBuf::from)
}
