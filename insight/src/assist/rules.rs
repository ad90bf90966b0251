//! Completion inside a rule, from the type that the checker gives to what stands before the dot.

use std::rc::Rc;

use messages::editor::Suggestions;

use super::plain;
use crate::source::Source;
use crate::{manifest, paths};
use api::Segment;
use cel::Type;
use schema::rules::Scope;

/// How many comprehensions may lie between a variable and `self`.
const MAX_NESTING: usize = 8;

/// `None` unless the cursor is in a rule or a message expression.
pub fn suggest(source: &Rc<Source>, cursor: usize) -> Option<Suggestions> {
    let manifests = source.text.contains("x-kubernetes-validations").then(|| manifest::all_in(source))?;
    let typed = source.slice(0..cursor);
    let last = typed.trim_end_matches(' ').len();
    let (manifest, spot) = manifest::at(&manifests, last).filter(|(manifest, _)| manifest.is_definition())?;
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
    let root = paths::schema_in(&manifest.value, *version);
    let mut found = None;
    root.walk(&mut |schema| {
        if !schema.rules.is_empty() && paths::follow(&manifest.value, &schema.path).0.0.get(3..) == Some(node)
        {
            found = Some(schema);
        }
    });
    let entry = paths::value_at(&manifest.value, spot.path.0.split_last()?.1);
    let scope = Scope::at(&root, found?, entry["optionalOldSelf"].as_bool())?;

    let before = source.slice(manifest.range(spot.node).start..cursor).trim_end_matches(is_word);
    let (start, mut items) = (source.position(typed.trim_end_matches(is_word).len()), Vec::new());
    let expression = match before.trim_end_matches('?').strip_suffix('.') {
        Some(before) => Some(scope.compile(&receiver(before, MAX_NESTING)).ok()?),
        None => None,
    };
    let of = expression.as_ref().map(|expression| expression.program.result_type());
    match of {
        None => ["self", "oldSelf"].iter().for_each(|name| items.push(plain(name, name))),
        Some(Type::Object(object)) => {
            for (name, of) in object.typed_fields().iter() {
                items.push_mut(plain(name, name)).detail = type_name(of);
            }
        }
        Some(_) => {}
    }
    for name in scope.environment.functions(of).iter() {
        items.push_mut(plain(name, &[name, "("].concat())).detail += "function";
    }
    Some(Suggestions { start, items })
}

/// The checker's names for the types of a schema's objects mean nothing to a reader.
fn type_name(of: &Type) -> String {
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
