//! From the text of a file to objects that know their resource.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `StreamVisitor.Visit`.

use serde_json::Value;

use super::{Info, list_validation};
use crate::Kubectl;
use crate::discovery::{Resource, no_such_kind};
use crate::error::{Error, Result};
use crate::flags;
use crate::write::Validation;
use api::{Meta, Release};
use schema::typed::{META, Package};
use text::json::{self, ValueExt};
use text::{go, yaml};

/// One document of a file: its objects, or what kept them from being read.
pub enum Document {
    One(Result<Info>),
    List(Vec<Result<Info>>),
}

/// What `--validate` has kubectl check itself; only the fields in a `List` are not left to the server.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    None,
    Kinds,
    KindsAndLists,
}

/// Stops at the first document that does not parse or fails `checks`.
pub fn read_documents(k: &Kubectl, source: &str, text: &str, checks: Checks) -> Vec<Document> {
    let mut documents = Vec::new();
    for document in yaml::documents(text) {
        let stop = match document.value {
            Ok(Value::Null) => continue,
            Ok(object) => match checks.apply(&object).and_then(|()| checks.apply_to_items(k, &object)) {
                Ok(()) => {
                    documents.push(
                        Document::of(k, source, object).unwrap_or_else(|error| Document::One(Err(error))),
                    );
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
        documents.push(Document::One(Err(stop.into())));
        break;
    }
    documents
}

impl Document {
    fn of(k: &Kubectl, source: &str, mut object: Value) -> Result<Document> {
        let quoted = go::quote(source);
        check_decodes(&object, k.release())
            .map_err(|problem| format!("unable to decode {quoted}: {problem}"))?;
        let name = go::quote(object.name());
        let namespace = go::quote(object.namespace());
        let unknown = |problem| {
            format!(
                "resource mapping not found for name: {name} namespace: {namespace} from {quoted}: {problem}\n\
                 ensure CRDs are installed first"
            )
        };
        let Some(items) = take_items(&mut object) else {
            return Ok(Document::One(locate(k, source, object, &unknown)));
        };
        let item_kind = object["kind"].text().strip_suffix("List");
        let is_known =
            |kind| k.resource_of_kind(object["apiVersion"].text(), kind).is_ok_and(|found| found.is_some());
        if !item_kind.is_some_and(|kind| kind.is_empty() || is_known(kind)) {
            locate(k, source, object, &unknown)?;
        }
        if items.iter().any(|item| item["items"].is_array()) {
            bail!("*unstructured.Unstructured is not a list: no Items field in this object");
        }
        let unrecognized = |problem| format!("unable to recognize {problem}");
        Ok(Document::List(items.into_iter().map(|item| locate(k, source, item, &unrecognized)).collect()))
    }

    /// The errors of a list's items are one error, however few they are: `FlattenListVisitor`.
    pub fn visit(self, visit: &mut dyn FnMut(Info) -> Result<()>) -> Result<()> {
        let items = match self {
            Document::One(info) => return visit(info?),
            Document::List(items) => items,
        };
        let errors: Vec<_> = items.into_iter().filter_map(|item| item.and_then(&mut *visit).err()).collect();
        if errors.is_empty() { Ok(()) } else { Err(Error::several(errors)) }
    }
}

impl Checks {
    pub fn from_flags(k: &Kubectl) -> Result<Checks> {
        Ok(match Validation::from_flags(k)? {
            None | Some(Validation::Ignore) => Checks::None,
            Some(Validation::Warn) => Checks::Kinds,
            Some(Validation::Strict) => Checks::KindsAndLists,
        })
    }

    pub fn apply(self, object: &Value) -> std::result::Result<(), String> {
        if self == Checks::None {
            return Ok(());
        }
        let mut problems = Vec::new();
        check_kind(object, &mut problems);
        if problems.is_empty() && is_list(object) {
            match &object["items"] {
                Value::Array(items) => {
                    for item in items {
                        check_kind(item, &mut problems);
                    }
                }
                _ => problems.push(NO_OBJECT.into()),
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(go::aggregate(&problems)) }
    }

    fn apply_to_items(self, k: &Kubectl, object: &Value) -> std::result::Result<(), String> {
        if self != Checks::KindsAndLists || !is_list(object) {
            return Ok(());
        }
        list_validation::check(k, object["items"].items())
    }
}

fn is_list(object: &Value) -> bool {
    object["apiVersion"] == "v1" && object["kind"] == "List"
}

impl Info {
    pub fn require_namespace(&self, namespace: &str) -> Result<()> {
        if !self.resource.namespaced
            || self.namespace.is_empty()
            || namespace.is_empty()
            || self.namespace == namespace
        {
            return Ok(());
        }
        let own = go::quote(&self.namespace);
        let wanted = go::quote(namespace);
        Err(error!(
            "the namespace from the provided object {own} does not match the namespace {wanted}. \
             You must pass '--namespace={}' to perform this operation.",
            self.namespace
        ))
    }

    /// Gives the object a namespace if it needs one, and takes it away if it can have none.
    pub fn default_namespace(&mut self, namespace: &str) {
        if !self.resource.namespaced {
            self.object.remove_meta("namespace");
        } else if self.namespace.is_empty() && !namespace.is_empty() {
            self.namespace = namespace.into();
            self.object.set_meta("namespace", namespace);
        }
    }
}

const NO_OBJECT: &str = "invalid object to validate";

fn check_kind(object: &Value, problems: &mut Vec<String>) {
    if !object.is_object() {
        return problems.push(NO_OBJECT.into());
    }
    for field in ["apiVersion", "kind"] {
        problems.extend(match &object[field] {
            Value::Null => Some(format!("{field} not set")),
            Value::String(text) if field == "apiVersion" => bad_group_version(text),
            Value::String(_) => None,
            _ => Some(format!("{field} isn't string type")),
        });
    }
}

pub fn bad_group_version(text: &str) -> Option<String> {
    (text.matches('/').count() > 1).then(|| format!("unexpected GroupVersion string: {text}"))
}

/// kubectl needs a kind, and metadata of the right types. It never looks further into an object.
fn check_decodes(object: &Value, release: Release) -> std::result::Result<(), String> {
    let mismatch = |value: &Value, target: &str| {
        Err(format!("json: cannot unmarshal {} into Go {target}", json::kind_name(value)))
    };
    match &object["items"] {
        Value::Null => {}
        Value::Array(items) => {
            if let Some(item) = items.iter().find(|item| !item.is_object() && !item.is_null()) {
                return mismatch(item, "value of type map[string]interface {}");
            }
        }
        other => return mismatch(other, "struct field decodeList.items of type []json.RawMessage"),
    }
    if !object.is_object() {
        return mismatch(object, "value of type unstructured.detector");
    }
    if object["kind"].text().is_empty() || bad_group_version(object["apiVersion"].text()).is_some() {
        return Err(format!("Object 'Kind' is missing in '{}'", json::to_string(object)));
    }
    let mut head = json::object([
        ("apiVersion", object["apiVersion"].clone()),
        ("metadata", object["metadata"].clone()),
    ]);
    METADATA_ONLY
        .get_in(release, "metadataOnlyObject")
        .decode(&mut head)
        .map(drop)
        .map_err(|error| error.message)
}

static METADATA_ONLY: Package = Package::new("metadataOnlyObject kind\n", &[&META]);

/// The items, if `list` is one. An item that does not say what it is takes the list's word for it.
pub fn take_items(list: &mut Value) -> Option<Vec<Value>> {
    let mut items = list.remove("items")?.as_array_mut().map(std::mem::take).unwrap_or_default();
    let kind = list["kind"].text();
    for item in
        items.iter_mut().filter(|item| item["kind"].text().is_empty() && item["apiVersion"].text().is_empty())
    {
        item.set("kind", kind.strip_suffix("List").unwrap_or(kind));
        item.copy_field("apiVersion", list);
    }
    Some(items)
}

fn locate(k: &Kubectl, source: &str, object: Value, unknown: &dyn Fn(String) -> String) -> Result<Info> {
    let api_version = object["apiVersion"].text();
    let kind = object["kind"].text();
    let resource = if k.flags.is(flags::LOCAL) {
        Resource::guess(&object, !object.namespace().is_empty(), k.release())
    } else {
        k.resource_of_kind(api_version, kind)?.ok_or_else(|| unknown(no_such_kind(api_version, kind)))?
    };
    let mut info = Info::of(resource, object);
    info.source = source.into();
    Ok(info)
}
