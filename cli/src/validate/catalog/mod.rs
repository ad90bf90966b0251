//! Folders of JSON Schemas, for kinds that no CRD at hand defines.

mod location;
mod pattern;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use insight::validation::Problem;
use jsonschema::{Retrieve, Uri, Validator};
use serde_json::Value;

use self::location::Location;
use crate::files;

/// A schema, or why its file is of no use.
type Compiled = Arc<Result<Validator, String>>;

pub struct Catalog {
    locations: Vec<Location>,
    /// By apiVersion and kind. `None` if there is no file.
    schemas: Mutex<BTreeMap<(String, String), Option<Compiled>>>,
}

impl Catalog {
    pub fn new(locations: &[PathBuf], release: api::Release) -> Result<Catalog> {
        let locations = locations.iter().map(|path| Location::new(path, release)).collect::<Result<_>>()?;
        Ok(Catalog { locations, schemas: Mutex::default() })
    }

    /// `None` if there is no schema for the object's kind.
    pub fn check(&self, object: &Value) -> Option<Vec<Problem>> {
        let api_version = object["apiVersion"].as_str()?;
        let kind = object["kind"].as_str()?;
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
        let path = self.locations.iter().find_map(|location| location.find(api_version, kind))?;
        Some(Arc::new(
            compile(&path).map_err(|error| format!("cannot use the schema {}: {error}", path.display())),
        ))
    }
}

fn compile(path: &Path) -> Result<Validator> {
    let mut schema = read_schema(path)?;
    // Catalogs made from OpenAPI name no draft, or one that does not exist, and mean the fourth.
    let names_draft = schema["$schema"].as_str().is_some_and(|uri| uri.contains("draft"));
    let mut options = jsonschema::options()
        .with_retriever(Beside(path.into()))
        .with_keyword(pattern::KEYWORD, pattern::compile);
    if let (Some(schema), false) = (schema.as_object_mut(), names_draft) {
        schema.remove("$schema");
        options = options.with_draft(jsonschema::Draft::Draft4);
    }
    Ok(options.build(&schema)?)
}

fn read_schema(path: &Path) -> Result<Value> {
    let mut schema = serde_json::from_str(&files::read_text(path)?)?;
    pattern::claim(&mut schema);
    Ok(schema)
}

/// Resolves a reference, such as to `_definitions.json`, to the file of that name beside the schema.
struct Beside(PathBuf);

impl Retrieve for Beside {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let name = uri.path().as_str().rsplit('/').next().unwrap_or_default();
        let mut schema = read_schema(&self.0.with_file_name(name))?;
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
