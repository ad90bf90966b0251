//! Opens a Markdown tutorial as a lesson.

use formats::scenario::{Reading, Scenario};
use replay::blocks::Part;
use replay::tutorial;

use super::Page;
use crate::share::problems::{explain, read_scenario};
use crate::words::say;
use crate::{browser, js};

/// A pasted text has no telling name, but neither YAML nor JSON begins a line with a fence.
pub fn may_be_tutorial(name: &str, text: &str) -> bool {
    let is_markdown =
        [".md", ".markdown", ".mdx"].iter().any(|extension| name.to_lowercase().ends_with(extension))
            || text.lines().any(|line| line.starts_with("```"));
    is_markdown && !text.starts_with("#! scenario") && !Reading::of(text).mistakes.is_empty()
}

impl Page {
    /// `None` unless it is Markdown with commands. The error is for a notice.
    pub async fn read_tutorial(&self, name: &str, text: &str) -> Result<Option<Scenario>, String> {
        if !may_be_tutorial(name, text) {
            return Ok(None);
        }
        let parts = browser::tutorial_parts(text).await.map_err(|_| say!("lesson-not-fetched"))?;
        let parts: Vec<Part> = parts.as_string().and_then(|json| js::from_json(&json)).unwrap_or_default();
        let lesson =
            tutorial::lesson(&parts, &say!("lesson-untitled-tutorial")).map_err(|error| explain(&error))?;
        match lesson {
            // Only the output tells which commands are meant to fail.
            Some(lesson) => read_scenario(&self.with_output(lesson.to_string()).await).map(Some),
            None => Ok(None),
        }
    }
}
