//! What `/version` answers.
//!
//! Mirrors `apimachinery/pkg/version`: `Info`.

use api::Release;

pub fn info(release: Release) -> String {
    let minor = release.minor();
    let compatible_minor = minor - 1;
    let git_version = release.git_version();
    // The other releases answer as a build without stamps does.
    let (commit, date) = match release {
        Release::V1_34 => ("df11db1c0f08fab3c0baee1e5ce6efbf816af7f1", "2025-12-11T01:26:27Z"),
        _ => ("", "1970-01-01T00:00:00Z"),
    };
    format!(
        r#"{{
  "major": "1",
  "minor": "{minor}",
  "emulationMajor": "1",
  "emulationMinor": "{minor}",
  "minCompatibilityMajor": "1",
  "minCompatibilityMinor": "{compatible_minor}",
  "gitVersion": "{git_version}",
  "gitCommit": "{commit}",
  "gitTreeState": "archive",
  "buildDate": "{date}",
  "goVersion": "go1.25.5",
  "compiler": "gc",
  "platform": "linux/amd64"
}}"#
    )
}
