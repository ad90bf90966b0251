//! One mutation of a policy: from the value of its expression to the patched object.
//!
//! Mirrors `jsonPatcher.Patch` and `applyConfigPatcher.Patch` of
//! `apiserver/pkg/admission/plugin/policy/mutating/patch`.

use serde_json::Value;

use crate::admission::evaluation::{Expression, Inputs};
use crate::kinds::Resource;
use crate::kinds::policy::spec::PatchType;
use crate::patch;
use api::{Notes, Status};
use cel::{COST_BUDGET, Val};
use text::go;
use text::json::{self, ValueExt};

/// The schemas that the real server merges by lack this kind, so only a JSON patch can change it.
const UNTYPED_SCALE: &str =
    "failed to convert patch object to typed object: no corresponding type for autoscaling/v1, Kind=Scale";

pub enum Patched {
    Object(Value),
    /// A `test` of the JSON patch found another value, which leaves the object as it is.
    TestFailed,
}

pub enum Failure {
    /// The policy's `failurePolicy` decides over this one.
    Policy(String),
    Server(Status),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Policy(message)
    }
}

/// `object` after the mutation, and defaulted. It is of the kind of `resource`.
pub fn patch(
    patch_type: PatchType,
    expression: &Expression,
    inputs: Inputs,
    object: &Value,
    resource: &Resource,
) -> Result<Patched, Failure> {
    let mut budget = COST_BUDGET;
    let mut results = inputs.evaluate(std::slice::from_ref(expression), &mut budget)?;
    let value = results.pop().unwrap_or(Ok(Val::Null)).map_err(|fault| fault.message)?;
    let mut patched = match patch_type {
        PatchType::ApplyConfiguration => {
            let configuration = apply_configuration(&value, object)?;
            let merged = match inputs.request.attributes.subresource {
                "scale" => Err(UNTYPED_SCALE.into()),
                _ => patch::merge_configuration(resource.strategy.shape(), object, &configuration),
            };
            merged.map_err(|why| format!("error applying patch: {why}"))?
        }
        PatchType::JsonPatch => match patch::json::apply(object, &json_patch(&value)?) {
            Ok(patched) => patched,
            Err(step) if step.is_test_failure => return Ok(Patched::TestFailed),
            Err(step) => return Err(format!("JSON Patch: {}", step.reason).into()),
        },
    };
    decode(&mut patched, resource).map_err(|why| Failure::Server(Status::internal(&why)))?;
    resource.strategy.default(&mut patched, &mut Notes::default());
    Ok(Patched::Object(patched))
}

fn apply_configuration(value: &Val, object: &Value) -> Result<Value, String> {
    check_type_names(value)?;
    let mut configuration = value.to_json().map_err(|error| error.to_string())?;
    replace_nulls(value, &mut configuration);
    for field in ["apiVersion", "kind"] {
        configuration.copy_field(field, object);
    }
    Ok(configuration)
}

/// A null that is written in an `Object` reaches the merge as protobuf's `NULL_VALUE`, which is 0.
fn replace_nulls(value: &Val, json: &mut Value) {
    match (value, json) {
        (Val::Null, json) => *json = 0.into(),
        (Val::Map(map), Value::Object(members)) if value.message_type().is_some() => {
            for (field, member) in members {
                if let Some(Ok(value)) = map.field(field) {
                    replace_nulls(&value, member);
                }
            }
        }
        _ => {}
    }
}

fn json_patch(value: &Val) -> Result<Vec<Value>, String> {
    let Val::List(steps) = value else {
        return Err("type mismatch: JSONPatchType.expression should evaluate to array".into());
    };
    let mut patch = Vec::new();
    for step in steps.iter().flatten() {
        let Val::Map(fields) = &step else { continue };
        if let Some(Ok(value)) = fields.field("value") {
            check_type_names(&value)?;
        }
        let mut step = step.to_json().map_err(|error| {
            format!("JSONPath valueExpression evaluated to a type that could not marshal to JSON: {error}")
        })?;
        for field in ["op", "path"] {
            let text = step[field].text().to_owned();
            step.set(field, text);
        }
        patch.push(step);
    }
    Ok(patch)
}

/// An object's type must be named after its place, as `Object.spec.containers` is. Mirrors
/// `CheckTypeNamesMatchFieldPathNames`.
fn check_type_names(value: &Val) -> Result<(), String> {
    fn visit(value: &Val, expected: &str, problems: &mut Vec<String>) {
        if let Some(name) = value.message_type().filter(|name| *name != expected) {
            problems.push(format!(
                "unexpected type name {}, expected {}, which matches field name path from root Object type",
                go::quote(name),
                go::quote(expected)
            ));
        }
        match value {
            Val::Map(map) if value.message_type().is_some() => {
                for (field, value) in map.entries().flatten() {
                    visit(&value, &format!("{expected}.{field}"), problems);
                }
            }
            Val::Map(map) => {
                for (_, value) in map.entries().flatten() {
                    visit(&value, expected, problems);
                }
            }
            Val::List(list) => {
                for item in list.iter().flatten() {
                    visit(&item, expected, problems);
                }
            }
            _ => {}
        }
    }

    let mut problems = Vec::new();
    if let Some(name) = value.message_type() {
        visit(value, name, &mut problems);
    }
    if problems.is_empty() { Ok(()) } else { Err(format!("type mismatch: {}", problems.join("\n"))) }
}

/// A Go type is decoded strictly, while a custom resource only loses what its schema lacks.
fn decode(object: &mut Value, resource: &Resource) -> Result<(), String> {
    if let Some(schema) = resource.strategy.schema() {
        if object["kind"].text().is_empty() {
            return Err(format!("Object 'Kind' is missing in '{}'", json::to_string(object)));
        }
        let mut decoded = object.clone();
        resource.strategy.decode(&mut decoded, &mut Notes::default())?;
        object.copy_field("metadata", &decoded);
        schema::prune_unknown(object, schema);
        return Ok(());
    }
    let unknown = resource.strategy.decode(object, &mut Notes::default())?;
    if unknown.is_empty() {
        return Ok(());
    }
    let fields: Vec<String> =
        unknown.iter().map(|path| format!("unknown field {}", go::quote(path))).collect();
    Err(format!("strict decoding error: {}", fields.join(", ")))
}
