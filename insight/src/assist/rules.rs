//! Completion in CEL, from the type that the checker gives to what stands before the dot.

use std::rc::Rc;

use api::{Release, Segment};
use cel::Type;
use messages::editor::{Suggestion, Suggestions};
use schema::Schema;
use schema::rules::Scope;
use serde_json::json;
use words::say;

use super::{broken, plain};
use crate::manifest::{Manifest, Spot};
use crate::source::Source;
use crate::{manifest, paths};

/// How many comprehensions may lie between a variable and `self`.
const MAX_NESTING: usize = 8;

/// `None` unless the cursor is in a rule or a message expression.
pub fn suggest(source: &Rc<Source>, cursor: usize) -> Option<Suggestions> {
    if !source.text.contains("x-kubernetes-validations") {
        return None;
    }
    let (scope, start) = rule_at(source, cursor).or_else(|| broken_rule_at(source, cursor))?;
    complete(&scope, source, start, cursor)
}

/// What may stand at the cursor of an expression that begins at `start`.
pub fn complete(scope: &Scope, source: &Source, start: usize, cursor: usize) -> Option<Suggestions> {
    let before = source.slice(start..cursor).trim_end_matches(is_word);
    let receiver = match before.trim_end_matches('?').strip_suffix('.') {
        Some(before) => Some(scope.compile(&receiver(before, MAX_NESTING)).ok()?),
        None => None,
    };
    let receiver_type = receiver.as_ref().map(|expression| expression.program.result_type());
    let mut items = Vec::new();
    match receiver_type {
        None => items.extend(["self", "oldSelf"].map(|name| plain(name, name))),
        Some(Type::Object(object)) => {
            for (name, field_type) in object.typed_fields().iter() {
                items.push(Suggestion { detail: type_name(field_type), ..plain(name, name) });
            }
        }
        Some(_) => {}
    }
    for name in scope.environment.functions(receiver_type).iter() {
        items.push(Suggestion { detail: say!("completion-function"), ..plain(name, &format!("{name}(")) });
    }
    Some(Suggestions { start: source.position(start + before.len()), items })
}

/// The scope of the rule at the cursor, and where its text begins.
fn rule_at(source: &Rc<Source>, cursor: usize) -> Option<(Scope, usize)> {
    let manifests = manifest::all_in(source);
    let last_typed = source.slice(0..cursor).trim_end_matches(' ').len();
    let (manifest, spot) = manifest::at(&manifests, last_typed)?;
    let start = manifest.range(spot.node).start;
    Some((scope_of(manifest, &spot, Release::DEFAULT).filter(|_| start <= cursor)?, start))
}

/// What the expression at a spot sees, if the spot is a rule or a message expression.
pub fn scope_of(manifest: &Manifest, spot: &Spot, release: Release) -> Option<Scope> {
    let [
        Segment::Field(_),
        Segment::Field(_),
        Segment::Index(version),
        node @ ..,
        Segment::Field(list),
        Segment::Index(_),
        Segment::Field(field),
    ] = spot.path.0.as_slice()
    else {
        return None;
    };
    let is_expression =
        list == "x-kubernetes-validations" && (field == "rule" || field == "messageExpression");
    if !manifest.is_definition() || !is_expression {
        return None;
    }
    let root = paths::schema_on(release, &manifest.value, *version);
    let mut found = None;
    root.walk(&mut |schema| {
        if !schema.rules.is_empty() {
            let (steps, ..) = paths::follow(&manifest.value, &schema.path);
            if steps.0.get(3..) == Some(node) {
                found = Some(schema);
            }
        }
    });
    let entry = paths::value_at(&manifest.value, spot.path.0.split_last()?.1);
    Scope::at(&root, found?, entry["optionalOldSelf"].as_bool())
}

fn broken_rule_at(source: &Source, cursor: usize) -> Option<(Scope, usize)> {
    let rule = broken::rule_at(source, cursor)?;
    let scope = if rule.is_root {
        let root = Schema::compile(&rule.schema, "");
        Scope::at(&root, &root, rule.optional_old_self)
    } else {
        // Only the root has `metadata` and `kind` without declaring them, so the schema is put below one.
        let root = Schema::compile(&json!({"type": "array", "items": rule.schema}), "");
        Scope::at(&root, root.items.as_deref()?, rule.optional_old_self)
    };
    Some((scope?, rule.start))
}

/// The checker's names for the types of a schema's objects mean nothing to a reader.
pub fn type_name(of: &Type) -> String {
    let name = of.to_string();
    if !name.contains("selfType") {
        return name;
    }
    ["list", "map"].into_iter().find(|kind| name.starts_with(kind)).unwrap_or("object").into()
}

/// The chain of selections and calls at the end of `text`. The variable of a comprehension becomes an item of its range.
fn receiver(text: &str, nesting: usize) -> String {
    let mut depth = 0_usize;
    let is_part = |c: char| {
        let is_inside = depth > 0;
        match c {
            ')' | ']' => depth += 1,
            '(' | '[' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_inside || depth > 0 || is_word(c) || c == '.' || c == '?'
    };
    let (earlier, chain) = text.split_at(text.trim_end_matches(is_part).len());
    let (variable, selections) = chain.split_at(chain.find(|c| !is_word(c)).unwrap_or(chain.len()));
    let range = earlier
        .rsplit_once(&["(", variable, ","].concat())
        .and_then(|(call, _)| call.trim_end_matches(is_word).strip_suffix('.'));
    match range.filter(|_| nesting > 0) {
        Some(range) => format!("{}.map({variable}, {variable})[0]{selections}", receiver(range, nesting - 1)),
        None => chain.into(),
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
