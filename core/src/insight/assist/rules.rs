//! Completion inside a rule, from the type that the checker gives to what stands before the dot.

use std::rc::Rc;

use crd_playground_messages::editor::{Suggestion, Suggestions};

use super::plain;
use crate::api::Segment;
use crate::cel::Type;
use crate::insight::source::{Source, follow};
use crate::insight::words;
use crate::kinds::crd;
use crate::schema::Schema;
use crate::schema::rules::Scope;

/// How many comprehensions may lie between a variable and `self`.
const MAX_NESTING: usize = 8;

/// `None` unless the cursor is in a rule or a message expression.
pub fn suggest(source: &Rc<Source>, cursor: usize) -> Option<Suggestions> {
    let manifests = source.text.contains("x-kubernetes-validations").then(|| source.manifests().0)?;
    let typed = source.slice(0..cursor);
    let last = typed.trim_end_matches(' ').len();
    let (manifest, spot) = manifests
        .iter()
        .filter(|manifest| manifest.is_definition())
        .find_map(|manifest| Some((manifest, manifest.spot_at(last)?)))?;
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
    if list != "x-kubernetes-validations"
        || !matches!(field.as_str(), "rule" | "messageExpression")
        || cursor < manifest.range(spot.node).start
    {
        return None;
    }
    let root = Schema::compile(
        crd::schema_of(crd::versions(&manifest.value).get(*version)?),
        &words::schema_root(*version),
    );
    let mut found = None;
    root.walk(&mut |schema| {
        if !schema.rules.is_empty() && follow(&manifest.value, &schema.path).0.0.get(3..) == Some(node) {
            found = Some(schema);
        }
    });
    let entry = crate::insight::guide::value_at(&manifest.value, spot.path.0.split_last()?.1);
    let scope = Scope::at(&root, found?, entry["optionalOldSelf"].as_bool())?;

    let before = source.slice(manifest.range(spot.node).start..cursor).trim_end_matches(is_word);
    let start = source.position(typed.trim_end_matches(is_word).len());
    let Some(before) = before.trim_end_matches('?').strip_suffix('.') else {
        let variables = ["self", "oldSelf"].map(|name| plain(name, name));
        return Some(Suggestions {
            start,
            items: variables.into_iter().chain(functions(&scope, None)).collect(),
        });
    };
    let expression = scope.compile(&receiver(before, MAX_NESTING)).ok()?;
    let of = expression.program.result_type();
    let mut items = Vec::new();
    if let Type::Object(object) = of {
        items.extend(
            object
                .typed_fields()
                .iter()
                .map(|(name, of)| Suggestion { detail: type_name(of), ..plain(name, name) }),
        );
    }
    items.extend(functions(&scope, Some(of)));
    Some(Suggestions { start, items })
}

fn functions(scope: &Scope, receiver: Option<&Type>) -> impl Iterator<Item = Suggestion> + use<> {
    let names = scope.environment.functions(receiver).into_iter();
    names.map(|name| Suggestion { detail: "function".into(), ..plain(&name, &[&name, "("].concat()) })
}

fn type_name(of: &Type) -> String {
    match of.to_string() {
        name if name.contains("selfType") => if name.starts_with("list") {
            "list"
        } else if name.starts_with("map") {
            "map"
        } else {
            "object"
        }
        .into(),
        name => name,
    }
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
