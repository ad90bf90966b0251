//! From the text of a file to objects that know their resource.

use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::Value;

use super::Info;
use crate::api::{Meta, split_api_version};
use crate::kubectl::Kubectl;
use crate::kubectl::discovery::Resource;
use crate::kubectl::error::{Error, Result};
use crate::schema::typed::{META, Package};
use crate::text::json::{self, ValueExt};
use crate::text::{go, yaml};

pub struct Manifest {
    pub objects: Vec<Result<Info>>,
    /// What kept documents, or items of a list, from being read.
    pub errors: Vec<Error>,
}

/// What `--validate` has kubectl check itself; the fields are left to the server.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    None,
    Kinds,
}

impl Manifest {
    /// Stops at the first document that does not parse or fails `checks`.
    pub fn read(k: &Kubectl, source: &str, text: &str, checks: Checks) -> Manifest {
        let mut manifest = Manifest { objects: Vec::new(), errors: Vec::new() };
        for document in yaml::documents(text) {
            let stop = match document.value {
                Ok(Value::Null) => continue,
                Ok(object) => match checks.apply(&object) {
                    Ok(()) => {
                        manifest.add(k, source, object);
                        continue;
                    }
                    Err(problem) => format!(
                        "error validating {}: error validating data: {problem}; if you choose to ignore these errors, \
                         turn validation off with --validate=false",
                        go::quote(source)
                    ),
                },
                Err(error) => format!("error parsing {source}: {error}"),
            };
            manifest.errors.push(stop.into());
            break;
        }
        manifest
    }

    fn add(&mut self, k: &Kubectl, source: &str, object: Value) {
        if let Err(problem) = check_decodes(&object) {
            return self
                .objects
                .push(Err(format!("unable to decode {}: {problem}", go::quote(source)).into()));
        }
        if object.get("items").is_none() {
            let (name, namespace) = (go::quote(object.name()), go::quote(object.namespace()));
            return self.objects.push(locate(k, source, object, &|problem| {
                let source = go::quote(source);
                format!(
                    "resource mapping not found for name: {name} namespace: {namespace} from {source}: {problem}\n\
                     ensure CRDs are installed first"
                )
            }));
        }
        let mut pending = VecDeque::from([object]);
        while let Some(mut object) = pending.pop_front() {
            if object["items"].is_array() || object.get("items").is_some_and(Value::is_null) {
                pending.extend(take_items(&mut object));
                continue;
            }
            match locate(k, source, object, &|problem| format!("unable to recognize {problem}")) {
                Ok(info) => self.objects.push(Ok(info)),
                Err(error) => self.errors.push(error),
            }
        }
    }
}

impl Checks {
    pub fn apply(self, object: &Value) -> std::result::Result<(), String> {
        if self == Checks::None {
            return Ok(());
        }
        let mut problems = kind_problems(object);
        if problems.is_empty() && object["apiVersion"] == "v1" && object["kind"] == "List" {
            problems = match &object["items"] {
                Value::Array(items) => items.iter().flat_map(kind_problems).collect(),
                _ => vec!["invalid object to validate".into()],
            };
        }
        if problems.is_empty() { Ok(()) } else { Err(go::aggregate(&problems)) }
    }
}

impl Info {
    pub fn require_namespace(&self, namespace: &str) -> Result<()> {
        if !self.resource.namespaced || self.namespace.is_empty() || self.namespace == namespace {
            return Ok(());
        }
        let (own, wanted) = (go::quote(&self.namespace), go::quote(namespace));
        Err(format!(
            "the namespace from the provided object {own} does not match the namespace {wanted}. \
             You must pass '--namespace={}' to perform this operation.",
            self.namespace
        )
        .into())
    }

    /// Gives the object a namespace if it needs one, and takes it away if it can have none.
    pub fn default_namespace(&mut self, namespace: &str) {
        if !self.resource.namespaced {
            self.object.remove_meta("namespace");
        } else if self.namespace.is_empty() {
            self.namespace = namespace.into();
            self.object.set_meta("namespace", namespace);
        }
    }
}

fn kind_problems(object: &Value) -> Vec<String> {
    if !object.is_object() {
        return vec!["invalid object to validate".into()];
    }
    let problem = |field: &str| match &object[field] {
        Value::Null => Some(format!("{field} not set")),
        Value::String(text) if field == "apiVersion" => bad_group_version(text),
        Value::String(_) => None,
        _ => Some(format!("{field} isn't string type")),
    };
    ["apiVersion", "kind"].into_iter().filter_map(problem).collect()
}

fn bad_group_version(text: &str) -> Option<String> {
    (text.matches('/').count() > 1).then(|| format!("unexpected GroupVersion string: {text}"))
}

/// kubectl needs a kind, and metadata of the right types. It never looks further into an object.
fn check_decodes(object: &Value) -> std::result::Result<(), String> {
    let mismatch = |value: &Value, target: &str| {
        let found = match value {
            Value::Array(_) => "array",
            Value::Object(_) => "object",
            Value::String(_) => "string",
            Value::Number(_) => "number",
            _ => "bool",
        };
        Err(format!("json: cannot unmarshal {found} into Go value of type {target}"))
    };
    if !object.is_object() {
        return mismatch(object, "unstructured.detector");
    }
    if object["kind"].text().is_empty() || bad_group_version(object["apiVersion"].text()).is_some() {
        return Err(format!("Object 'Kind' is missing in '{}'", json::to_string(object)));
    }
    let mut head = json::object([
        ("apiVersion", object["apiVersion"].clone()),
        ("metadata", object["metadata"].clone()),
    ]);
    METADATA_ONLY.get("metadataOnlyObject").decode(&mut head).map(drop).map_err(|error| error.message)
}

static METADATA_ONLY: Package = Package::new("metadataOnlyObject kind\n", &[&META]);

/// An item that does not say what it is takes the list's word for it.
fn take_items(list: &mut Value) -> Vec<Value> {
    let Some(Value::Array(mut items)) = list.remove("items") else { return Vec::new() };
    let kind = list["kind"].text();
    for item in
        items.iter_mut().filter(|item| item["kind"].text().is_empty() && item["apiVersion"].text().is_empty())
    {
        item.set("kind", kind.strip_suffix("List").unwrap_or(kind));
        item.copy_field("apiVersion", list);
    }
    items
}

fn locate(k: &Kubectl, source: &str, object: Value, unknown: &dyn Fn(String) -> String) -> Result<Info> {
    let (api_version, kind) = (object["apiVersion"].text(), object["kind"].text());
    let resource = if k.flags.is("local") {
        let (group, version) = split_api_version(api_version);
        let namespaced = !object.namespace().is_empty();
        Rc::new(Resource {
            group: group.into(),
            version: version.into(),
            kind: kind.into(),
            namespaced,
            ..Resource::default()
        })
    } else {
        let problem =
            || format!("no matches for kind {} in version {}", go::quote(kind), go::quote(api_version));
        k.resource_of_kind(api_version, kind)?.ok_or_else(|| unknown(problem()))?
    };
    let info = Info::new(resource, object.namespace(), object.name());
    Ok(Info { source: source.into(), object, ..info })
}
