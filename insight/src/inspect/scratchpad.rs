//! Evaluates an expression as a rule at some field would be.

use messages::inspect::Tone;
use serde_json::Value;

use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::{Definitions, Version};
use crate::{assist, sample, wording};
use api::{Meta, Notes};
use cluster::kinds::defined_by;
use schema::Schema;
use schema::rules::Scope;
use text::json::{self, ValueExt};
use text::yaml;
use words::say;

/// A value for `self` or `oldSelf`.
struct Input {
    origin: String,
    value: Value,
}

/// `id` is the path of the schema's node. `typed` is YAML for `self` and `oldSelf`, or nothing.
pub fn evaluate(
    out: &mut Blocks,
    definitions: &Definitions,
    name: &str,
    id: &str,
    expression: &str,
    typed: [&str; 2],
) {
    let Some(version) = definitions.choose(name) else { return };
    let root = version.schema();
    let Some(node) = root.node_at(id) else { return };
    let mut inputs = at_hand(definitions, &version, &root, id);
    for (index, name) in ["self", "oldSelf"].iter().enumerate() {
        match yaml::parse(typed[index]) {
            _ if typed[index].trim().is_empty() => {}
            Ok(mut value) => {
                schema::default(&mut value, node, &mut Notes::default());
                inputs[index] = Some(Input { origin: say!("scratchpad-origin-typed"), value });
            }
            Err(error) => {
                out.finding(Tone::Bad, &say!("scratchpad-not-yaml", name, error = error.to_string()));
                return;
            }
        }
    }
    let [new, old] = &mut inputs;
    let new = new.get_or_insert_with(|| Input {
        origin: say!("scratchpad-origin-sample"),
        value: sample::minimal_value(node),
    });
    let text = Some(expression.trim()).filter(|text| !text.is_empty()).unwrap_or("self");
    // What compiles only with `optionalOldSelf` is taken to be meant that way.
    let mut problems = Vec::new();
    for optional_old_self in [None, Some(true)] {
        let Some(scope) = Scope::at(&root, node, optional_old_self) else {
            out.finding(Tone::Warning, &say!("scratchpad-untyped"));
            return;
        };
        match run(out, &scope, optional_old_self, text, new, old.as_ref()) {
            Ok(()) => return,
            Err(problem) => problems.push(problem),
        }
    }
    out.code(&say!("scratchpad-does-not-compile"), &problems[0]);
}

/// The error is the compiler's.
fn run(
    out: &mut Blocks,
    scope: &Scope,
    optional_old_self: Option<bool>,
    text: &str,
    new: &Input,
    old: Option<&Input>,
) -> Result<(), String> {
    let expression = scope.compile(text).map_err(|problem| problem.cause.to_string())?;
    let type_name = assist::type_name(expression.program.result_type());
    let estimate = expression.estimated_cost;
    let typed = match optional_old_self {
        Some(_) => say!("scratchpad-type-optional", type_name),
        None => say!("scratchpad-type", type_name),
    };
    if expression.uses_old_self && old.is_none() && optional_old_self.is_none() {
        let why = say!("scratchpad-no-old-self");
        out.finding(Tone::Warning, &why);
        out.text(&wording::sentences(&typed, &say!("scratchpad-estimate", estimate)));
        return Ok(());
    }
    let old = old.filter(|_| expression.uses_old_self);
    let evaluation = scope.evaluate(&expression, &new.value, old.map(|old| &old.value));
    match &evaluation.result {
        Ok(value) => {
            out.code(
                &say!("scratchpad-result"),
                &value.to_json().map_or_else(|_| value.to_string(), |json| json::to_string(&json)),
            );
        }
        Err(error) => _ = out.finding(Tone::Bad, &say!("scratchpad-error", error = error.to_string())),
    }
    out.text(&wording::sentences(&typed, &say!("scratchpad-costs", estimate, cost = evaluation.cost)));
    let inputs = out.fold(&say!("scratchpad-self-from", origin = new.origin));
    for (name, input) in [("self", Some(new)), ("oldSelf", old)] {
        if let Some(Input { origin, value }) = input {
            inputs.beside(&say!("scratchpad-input-from", name, origin), &blocks::yaml(value));
        }
    }
    Ok(())
}

/// The field of the first object that has it, and of that object as it is stored.
fn at_hand(definitions: &Definitions, version: &Version, root: &Schema, id: &str) -> [Option<Input>; 2] {
    let field_of = |file: Option<&str>, object: &Value| {
        let origin =
            file.map_or_else(|| say!("scratchpad-origin-stored", name = object.name()), String::from);
        let (mut object, mut notes) = (object.clone(), Notes::default());
        schema::prune(&mut object, root, &mut notes);
        schema::default(&mut object, root, &mut notes);
        Some(Input { origin, value: first_value(root, &object, id)?.clone() })
    };
    for (file, object) in &definitions.objects(version, blocks::MOST_ITEMS, 2 * blocks::MOST_ITEMS) {
        if let new @ Some(_) = field_of(*file, object) {
            let resource = defined_by(version.definition.crd);
            let mut stored = definitions.cluster.store().list(&resource.group, &resource.resource, "");
            let old = stored.find(|stored| stored.name() == object.name());
            return [new, old.and_then(|stored| field_of(None, stored))];
        }
    }
    [None, None]
}

/// The first value in an object that the node with this path describes.
fn first_value<'v>(node: &Schema, value: &'v Value, id: &str) -> Option<&'v Value> {
    if *node.path == *id {
        return Some(value).filter(|value| !value.is_null());
    }
    let within = |child: Option<&Schema>, value| {
        first_value(child.filter(|child| id.starts_with(&*child.path))?, value, id)
    };
    match value {
        Value::Object(fields) => fields.iter().find_map(|(name, field)| within(node.field(name), field)),
        _ => value.items().iter().find_map(|item| within(node.items.as_deref(), item)),
    }
}
