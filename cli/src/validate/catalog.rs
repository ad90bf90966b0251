//! Folders of JSON Schemas, for kinds that no CRD at hand defines.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail};
use insight::validation::Problem;
use jsonschema::{Retrieve, Uri, Validator};
use serde_json::Value;

use crate::files;

/// A schema, or why its file is of no use.
type Compiled = Arc<Result<Validator, String>>;

pub struct Catalog {
    folders: Vec<PathBuf>,
    /// By apiVersion and kind. `None` if there is no file.
    schemas: Mutex<BTreeMap<(String, String), Option<Compiled>>>,
}

impl Catalog {
    pub fn new(folders: &[PathBuf]) -> Result<Catalog> {
        if let Some(folder) = folders.iter().find(|folder| !folder.is_dir()) {
            bail!("{} is not a folder", folder.display());
        }
        Ok(Catalog { folders: folders.to_vec(), schemas: Mutex::default() })
    }

    /// `None` if there is no schema for the object's kind.
    pub fn check(&self, object: &Value) -> Option<Vec<Problem>> {
        let (api_version, kind) = (object["apiVersion"].as_str()?, object["kind"].as_str()?);
        let mut schemas = self.schemas.lock().unwrap_or_else(PoisonError::into_inner);
        let schema = schemas
            .entry((api_version.into(), kind.into()))
            .or_insert_with(|| self.load(api_version, kind))
            .clone()?;
        drop(schemas);
        let problem = |error: jsonschema::ValidationError| {
            let field = field_path(error.instance_path().as_str());
            Problem::error(
                &field,
                if field.is_empty() { error.to_string() } else { format!("{field}: {error}") },
            )
        };
        Some(match schema.as_ref() {
            Ok(schema) => schema.iter_errors(object).map(problem).collect(),
            Err(why) => vec![Problem::error("kind", why.clone())],
        })
    }

    fn load(&self, api_version: &str, kind: &str) -> Option<Compiled> {
        let ((group, version), kind) =
            (api_version.split_once('/').unwrap_or(("", api_version)), kind.to_lowercase());
        if ![group, version, &kind].into_iter().all(is_plain_name) {
            return None;
        }
        let dashed = match group.split('.').next() {
            Some("") | None => format!("{kind}-{version}.json"),
            Some(first) => format!("{kind}-{first}-{version}.json"),
        };
        let names = [
            Path::new(group).join(format!("{kind}_{version}.json")),
            dashed.into(),
            format!("{kind}_{version}.json").into(),
        ];
        let path = self
            .folders
            .iter()
            .flat_map(|folder| names.iter().map(|name| folder.join(name)))
            .find(|path| path.is_file())?;
        Some(Arc::new(
            compile(&path).map_err(|error| format!("cannot use the schema {}: {error}", path.display())),
        ))
    }
}

/// The names come from the objects, and must not lead out of the folder.
fn is_plain_name(name: &str) -> bool {
    !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-')
}

fn compile(path: &Path) -> Result<Validator> {
    let mut schema = read_json(path)?;
    // Catalogs made from OpenAPI name no draft, or one that does not exist, and mean the fourth.
    let names_draft = schema["$schema"].as_str().is_some_and(|uri| uri.contains("draft"));
    let mut options = jsonschema::options().with_retriever(Beside(path.into()));
    if let (Some(schema), false) = (schema.as_object_mut(), names_draft) {
        schema.remove("$schema");
        options = options.with_draft(jsonschema::Draft::Draft4);
    }
    Ok(options.build(&schema)?)
}

fn read_json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_str(&files::read_text(path)?)?)
}

/// Resolves a reference, such as to `_definitions.json`, to the file of that name beside the schema.
struct Beside(PathBuf);

impl Retrieve for Beside {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let name = uri.path().as_str().rsplit('/').next().unwrap_or_default();
        let mut schema = read_json(&self.0.with_file_name(name))?;
        schema.as_object_mut().map(|schema| schema.remove("$schema"));
        Ok(schema)
    }
}

/// From `/spec/ports/0` to `spec.ports[0]`.
fn field_path(pointer: &str) -> String {
    let step = |step: &str| match step.parse::<usize>() {
        Ok(index) => format!("[{index}]"),
        Err(_) => format!(".{}", step.replace("~1", "/").replace("~0", "~")),
    };
    pointer.split('/').skip(1).map(step).collect::<String>().trim_start_matches('.').into()
}
