//! Checks a policy's expressions against the types of the kinds that it names, and reports in its status.
//!
//! Mirrors `Controller.reconcile` of `kubernetes/pkg/controller/validatingadmissionpolicystatus`, and
//! `TypeChecker.Check` of `apiserver/pkg/admission/plugin/policy/validating`.

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::kinds::ResourceRef;
use crate::kinds::policy::expression::{Compiler, Purpose};
use crate::kinds::policy::spec::PolicySpec;
use crate::kinds::policy::{GROUP, POLICY};
use crate::server::Server;
use crate::store::Change;
use api::{Meta, Status, media};
use cel::Type;
use schema::{rules, typed};
use text::json::{self, ValueExt};

const MAX_KINDS: usize = 10;
/// Go's types can hold themselves. Below this depth they are dynamic.
const MAX_TYPE_DEPTH: usize = 12;

#[derive(Clone)]
pub struct PolicyTypeChecker;

impl Controller for PolicyTypeChecker {
    fn name(&self) -> &'static str {
        "validatingadmissionpolicy-status"
    }

    fn wake(&mut self, change: &Change, _: &Server, queue: &mut Queue) {
        if change.key.is(GROUP, POLICY.plural) {
            queue.add(change.key.clone());
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let is_stale = |policy: &Value| {
            policy["status"]["observedGeneration"].as_i64() < policy.meta("generation").as_i64()
        };
        let Some(policy) = client.cached(key).filter(|policy| is_stale(policy)) else { return Ok(()) };
        let mut type_checking = json::object([]);
        let warnings = warnings(&PolicySpec::of(&policy), client.server());
        if !warnings.is_empty() {
            type_checking.set("expressionWarnings", warnings);
        }
        let status = json::object([
            ("observedGeneration", policy.meta("generation").clone()),
            ("typeChecking", type_checking),
        ]);
        let mut applied = json::object([("status", status)]);
        for field in ["apiVersion", "kind"] {
            applied.copy_field(field, &policy);
        }
        applied.set_meta("name", policy.name());
        let request = client.request("PATCH", key, "status")?.with_query("fieldManager", self.name());
        client.send(request.with_query("force", "true").with_json(media::APPLY_PATCH, &applied)).map(drop)
    }
}

fn warnings(spec: &PolicySpec, server: &Server) -> Vec<Value> {
    let param_kind =
        spec.param_kind.as_ref().and_then(|of| server.registry.find_kind(&of.api_version, &of.kind));
    let params = param_kind.map(|kind| type_of(&kind));
    let environment = |kind: &ResourceRef| {
        let mut compiler = Compiler::typed(server.release(), type_of(kind), params.clone());
        compiler.declare(&spec.variables);
        // On a cluster too, `authorizer.requestResource` is missing here.
        let environment = compiler.environment(Purpose::Message);
        let name = format!("{}/{}, Kind={}", kind.group, kind.version, kind.kind);
        (name, environment.variable("authorizer", Type::Library(cel::authorizer::AUTHORIZER)))
    };
    let environments: Vec<_> = named_kinds(spec, server).iter().map(environment).collect();
    let mut warnings = Vec::new();
    for (index, validation) in spec.validations.iter().enumerate() {
        for (field, source) in
            [("expression", &validation.expression), ("messageExpression", &validation.message_expression)]
        {
            if source.is_empty() {
                continue;
            }
            let problems: Vec<String> = environments
                .iter()
                .filter_map(|(kind, environment)| {
                    Some(format!("{kind}: {}\n", environment.check(source).err()?))
                })
                .collect();
            if !problems.is_empty() {
                let place = format!("spec.validations[{index}].{field}");
                warnings.push(json::object([
                    ("fieldRef", place.into()),
                    ("warning", problems.join("\n").into()),
                ]));
            }
        }
    }
    warnings
}

/// The kinds that the rules name without a wildcard.
fn named_kinds(spec: &PolicySpec, server: &Server) -> Vec<ResourceRef> {
    let is_named = |resource: &ResourceRef| {
        spec.match_constraints.resource_rules.iter().flatten().any(|rule| {
            rule.api_groups.contains(&resource.group)
                && rule.api_versions.contains(&resource.version)
                && rule.resources.contains(&resource.plural)
        })
    };
    let mut kinds: Vec<ResourceRef> = Vec::new();
    for kind in server.registry.served().filter(is_named).take(MAX_KINDS) {
        let is_before = |other: &ResourceRef| {
            (&other.group, &other.version, &other.kind) < (&kind.group, &kind.version, &kind.kind)
        };
        kinds.insert(kinds.partition_point(is_before), kind);
    }
    kinds
}

fn type_of(resource: &ResourceRef) -> Type {
    let name = format!("{}0", resource.kind);
    let Some(schema) = resource.strategy.schema() else {
        return resource.strategy.model().and_then(|model| from_go(model, &name, 0)).unwrap_or(Type::Dyn);
    };
    let metadata = from_go(typed::META.get("ObjectMeta"), &format!("{name}.metadata"), 0);
    let mut fields = Vec::from_iter(metadata.map(|metadata| ("metadata".to_owned(), metadata)));
    fields.append(&mut rules::field_types(schema, &name));
    Type::object(&name, fields)
}

/// None for what OpenAPI gives no single type, which an expression therefore can't name.
fn from_go(model: &typed::Type, name: &str, depth: usize) -> Option<Type> {
    use typed::Type as Go;
    let inner = |model: &typed::Type, step: &str| from_go(model, &format!("{name}.{step}"), depth + 1);
    Some(match model.underlying() {
        _ if depth > MAX_TYPE_DEPTH => Type::Dyn,
        Go::String => Type::String,
        Go::Bool => Type::Bool,
        Go::Int32 | Go::Int64 => Type::Int,
        Go::Float64 => Type::Double,
        Go::Bytes => Type::Bytes,
        Go::Time | Go::MicroTime => Type::Timestamp,
        Go::Quantity | Go::Union(_) => return None,
        Go::List(item) => Type::list(inner(item, "@idx")?),
        Go::Map(value) => Type::map(Type::String, inner(value, "@elem")?),
        Go::Struct(model) => {
            let field = |field: &typed::Field| Some((field.name.to_owned(), inner(&field.of, field.name)?));
            Type::object(name, model.fields.iter().filter_map(field).collect())
        }
        _ => Type::Dyn,
    })
}
