//! The real CRDs and objects in the folder that `CRD_CORPUS` names.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::CRDS;

#[derive(Default)]
pub struct Corpus {
    /// Each once, in the first edition that Kubernetes accepted.
    pub definitions: Vec<Value>,
    /// Those that Kubernetes created.
    pub objects: Vec<Value>,
}

/// It is empty if the variable is not set.
pub static CORPUS: LazyLock<Corpus> = LazyLock::new(|| {
    let mut corpus = Corpus::default();
    let Some(folder) = std::env::var_os("CRD_CORPUS").filter(|folder| !folder.is_empty()) else {
        eprintln!("CRD_CORPUS names no folder, so only generated CRDs are tried.");
        return corpus;
    };
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "gz"));
    paths.sort();
    for path in paths {
        let output = Command::new("gzip").arg("-dc").arg(path).output().unwrap();
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            corpus.add(serde_json::from_str(line).unwrap());
        }
    }
    corpus
});

impl Corpus {
    fn add(&mut self, mut call: Value) {
        if call["method"] != "POST" || call["expect"]["status"] != 201 {
            return;
        }
        let body = call["body"].take();
        if !call["path"].as_str().unwrap().starts_with(CRDS) {
            self.objects.push(body);
        } else if self.definitions.iter().all(|known| known["metadata"]["name"] != body["metadata"]["name"]) {
            self.definitions.push(body);
        }
    }
}
