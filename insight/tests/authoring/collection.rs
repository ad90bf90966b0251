//! CRDs to try things on: those of the examples and the transcripts, and those of the corpus in `CRD_CORPUS`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use formats::scenario::{Item, Scenario};
use serde_json::Value;
use text::{json, yaml};

use super::refusals;

/// A file with one CRD, which the server accepts.
pub struct Accepted {
    pub name: String,
    pub text: String,
    /// Objects of its kind from the same source, valid or not.
    pub objects: Vec<String>,
}

pub static ACCEPTED: LazyLock<Vec<Accepted>> = LazyLock::new(|| {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut paths = vec![repository.join("static"), repository.join("tests/transcripts")];
    match std::env::var_os("CRD_CORPUS").filter(|folder| !folder.is_empty()) {
        Some(folder) => paths.push(PathBuf::from(folder)),
        None => eprintln!("CRD_CORPUS names no folder, so only the repository's own CRDs are tried."),
    }
    let mut all = Vec::new();
    while let Some(path) = paths.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => all.extend(definitions_among(&path, texts_at(&path))),
        }
    }
    all.sort_by(|a, b| (&a.text, &a.name).cmp(&(&b.text, &b.name)));
    all.dedup_by(|a, b| a.text == b.text);
    all.retain(|file| refusals(&file.text).is_empty());
    assert!(all.len() > 100, "only {} CRDs were found", all.len());
    all
});

fn texts_at(path: &Path) -> Vec<String> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("yaml") => vec![fs::read_to_string(path).unwrap()],
        Some("txt") => {
            let items = Scenario::parse(&fs::read_to_string(path).unwrap()).unwrap().items.into_iter();
            items
                .filter_map(|item| if let Item::File(file) = item { Some(file.text) } else { None })
                .collect()
        }
        // That file has a CRD for each expression, and they differ in nothing else.
        Some("gz") if !path.ends_with("cel-spec.jsonl.gz") => created_in_corpus(path),
        _ => Vec::new(),
    }
}

fn created_in_corpus(path: &Path) -> Vec<String> {
    let lines =
        String::from_utf8(Command::new("gzip").arg("-dc").arg(path).output().unwrap().stdout).unwrap();
    let calls = lines.lines().map(|line| json::parse(line).unwrap());
    calls.filter(|call| call["method"] == "POST").map(|call| json::to_string(&call["body"])).collect()
}

fn definitions_among(path: &Path, texts: Vec<String>) -> Vec<Accepted> {
    let mut manifests: Vec<(Value, String)> = Vec::new();
    for text in texts.into_iter().filter(|text| yaml::documents(text).count() == 1) {
        manifests.extend(yaml::parse(&text).ok().map(|value| (value, text)));
    }
    let mut definitions = Vec::new();
    for (definition, text) in
        manifests.iter().filter(|(value, _)| value["kind"] == "CustomResourceDefinition")
    {
        let objects =
            manifests.iter().filter(|(value, _)| value["kind"] == definition["spec"]["names"]["kind"]);
        definitions.push(Accepted {
            name: format!("{}: {}", path.display(), definition["metadata"]["name"]),
            text: text.clone(),
            objects: objects.map(|(_, text)| text.clone()).collect(),
        });
    }
    definitions
}
