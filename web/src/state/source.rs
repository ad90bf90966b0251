//! Addresses that lead to plain manifests, so that a project can link to its CRD.

use formats::link::{self, read_scenario};
use formats::scenario::{self, Command, Item, Scenario};
use messages::query::{self, Fullness};
use wasm_bindgen_futures::spawn_local;

use super::{EditorRequest, File, Page, is_manifest};
use crate::share::problems;
use crate::words::{phrase, say};

#[derive(Debug, PartialEq)]
pub(super) enum Refusal {
    NoManifest { url: String },
    Scenario(link::Error),
}

/// What a URL gave: a scenario, or else manifests.
pub(super) fn read_source(url: String, text: String) -> Result<Scenario, Refusal> {
    let has_header = text.trim_start_matches('\u{feff}').starts_with("#!");
    match read_scenario(&text) {
        Err(_) if !has_header && text.contains("apiVersion") => Ok(manifests_as_scenario(vec![(url, text)])),
        Err(_) if !has_header && is_manifest(last_segment(&url)) => Err(Refusal::NoManifest { url }),
        scenario => scenario.map_err(Refusal::Scenario),
    }
}

impl Refusal {
    pub(super) fn explain(self) -> String {
        match self {
            Self::NoManifest { url } => say!("visit-no-manifest", url),
            Self::Scenario(error) => problems::explain(&error),
        }
    }
}

/// Opens each text as a file that is named after its URL, and applies those that define a kind.
pub fn manifests_as_scenario(texts_by_url: Vec<(String, String)>) -> Scenario {
    let (mut items, mut applied) = (Vec::new(), String::new());
    for (url, text) in texts_by_url {
        let name = file_name(&url);
        if text.contains("CustomResourceDefinition") {
            applied += &format!(" -f {name}");
        }
        items.push(Item::File(scenario::File { name, text, hidden: false }));
    }
    if !applied.is_empty() {
        // A large CRD doesn't fit into the annotation that a client-side apply writes.
        items.push(Item::Command(Command::new(&format!("kubectl apply --server-side{applied}"))));
    }
    Scenario { items, ..Scenario::default() }
}

fn last_segment(url: &str) -> &str {
    url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

/// A name that needs no quotes in a command.
fn file_name(url: &str) -> String {
    let name = last_segment(url);
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || "._-".contains(character));
    if is_plain && is_manifest(name) { name.into() } else { "crd.yaml".into() }
}

impl Page {
    /// Once the scenario is played, gives a CRD that came alone an object to try.
    pub(super) fn add_first_object(&'static self) {
        self.after_playing(move || {
            spawn_local(async move {
                let Some(file) = self.lone_definition() else { return };
                let object = self.object_for(file.clone()).await;
                // The visitor may have gone elsewhere meanwhile.
                if let Some(object) = object.filter(|_| self.lone_definition() == Some(file)) {
                    let name = object.name.clone();
                    self.write_file(object);
                    self.show_file(&name);
                }
            });
        });
    }

    /// Once the scenario is played, puts the cursor on a field of its CRDs.
    pub(super) fn reveal_field(&'static self, field: String) {
        self.after_playing(move || {
            spawn_local(async move {
                let query = query::FindField { field: field.clone(), shown: self.shown_manifests() };
                match self.engine.ask(query).await {
                    Some(place) => self.reveal(&place.file, place.line),
                    None => self.notify(phrase!("visit-no-field", field)),
                }
            });
        });
    }

    /// As [`Page::reveal_field`], but the focus and the page stay where they are.
    pub(super) fn scroll_to_field(&'static self, field: String) {
        self.after_playing(move || {
            spawn_local(async move {
                let query = query::FindField { field, shown: self.shown_manifests() };
                if let Some(place) = self.engine.ask(query).await {
                    self.ask_editor(&place.file, EditorRequest::ScrollTo { line: place.line });
                }
            });
        });
    }

    fn lone_definition(&self) -> Option<String> {
        match self.files.read().iter().collect::<Vec<_>>()[..] {
            [file] if file.text.contains("CustomResourceDefinition") => Some(file.name.clone()),
            _ => None,
        }
    }

    async fn object_for(&self, file: String) -> Option<File> {
        let reports = self.engine.ask(query::Check { files: vec![file.clone()], edits: Vec::new() }).await?;
        let kind = reports.first()?.kinds.first()?.clone();
        let name = self.files.read().free_name(&kind.to_lowercase());
        let text = self.engine.ask(query::NewObject { file, kind, fullness: Fullness::Minimal }).await?;
        Some(File::new(&name, &text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_its_url_if_that_is_safe_in_a_command() {
        assert_eq!(file_name("https://example.com/a/b_c.io.yml?ref=x/y"), "b_c.io.yml");
        for url in ["https://example.com/", "https://example.com/a;b.yaml", "https://example.com/-f.yaml"] {
            assert_eq!(file_name(url), "crd.yaml");
        }
    }

    #[test]
    fn a_scenario_stays_one_whatever_its_url_and_its_files() {
        let read = |text: &str| read_source("https://example.com/a.yaml".into(), text.into());
        let text = "-- b.yaml --\napiVersion: v1\n";
        assert_eq!(read(text), Ok(read_scenario(text).unwrap()));
        assert!(read("#! scenario 1\napiVersion: v1\n").is_err());
        assert!(matches!(read("<html>"), Err(Refusal::NoManifest { .. })));
        assert_eq!(
            read("\u{feff}---\r\napiVersion: v1\r\nkind: CustomResourceDefinition").unwrap().items.len(),
            2
        );
    }
}
