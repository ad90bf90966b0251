//! Help while typing: completion and hover.

mod broken;
mod rules;

use std::collections::BTreeSet;

use api::Release;
use api::Segment;
use cluster::kinds::crd;
use messages::editor::{Hover, Position, Suggestion, Suggestions};
use serde_json::Value;
use text::json::ValueExt;
use words::say;

pub(crate) use self::rules::{complete, scope_of, type_name};
use super::guide::{Field, Guide};
use super::manifest::{self, Manifest};
use super::paths::{lookup, value_at};
use super::project::{Project, TypeMeta};
use super::source::Source;
use super::wording::{self, inline};

/// Stands in for the word being typed, so that the document can be read and the place found in it.
const PLACEHOLDER: &str = "_cursor_";

/// What may be written at a position of one of the files.
pub fn suggest(project: &mut Project, name: &str, at: Position) -> Option<Suggestions> {
    let file = project.file(name)?;
    let source = Source::new(name, &file.text);
    let cursor = source.offset(at)?;
    if let Some(suggestions) = rules::suggest(&source, cursor) {
        return Some(suggestions);
    }
    let is_word = |c: char| c.is_alphanumeric() || "_-./$".contains(c);
    let line = source.line_at(cursor);
    let before = source.slice(line.start..cursor).trim_end_matches(is_word);
    let after = source.slice(cursor..source.text.len()).trim_start_matches(is_word);
    let start = line.start + before.len();
    // Where a key may begin, the line is read as one, unless that is an item of a list of scalars.
    let may_be_key = before.trim_end().is_empty() || before.trim_end().ends_with(['-', '{', ',']);
    let colon = if may_be_key && !after.starts_with(':') { ": " } else { "" };
    let patched = [source.slice(0..start), PLACEHOLDER, colon, after].concat();
    let manifests = manifest::all_in(&Source::new(name, &patched));
    let (manifest, spot) = manifest::at(&manifests, start + 1)?;
    let is_key = spot.key.is_some_and(|key| manifest.text(key) == PLACEHOLDER);
    let path = spot.path.0.get(..spot.path.0.len() - usize::from(is_key))?;

    let own_type = TypeMeta::of(&manifest.value);
    let resource = project.resource(&own_type, name);
    let items = match (path, resource.as_ref().and_then(|resource| Guide::of(resource)?.follow(path))) {
        ([Segment::Field(field)], _) if !is_key && (field == "kind" || field == "apiVersion") => {
            type_names(&project.types(), &own_type, field)
        }
        ([], None) => ["apiVersion", "kind", "metadata"]
            .iter()
            .map(|field| plain(field, &[field, colon].concat()))
            .collect(),
        (_, Some(guide)) if is_key && !guide.fields().is_empty() => {
            fields(guide, value_at(&manifest.value, path), colon)
        }
        (_, guide) => values(guide?, manifest, path, project.release()),
    };
    Some(Suggestions { start: source.position(start), items })
        .filter(|suggestions| !suggestions.items.is_empty())
}

/// What the schema says of the field at a position.
pub fn hover(project: &mut Project, name: &str, at: Position) -> Option<Hover> {
    let file = project.file(name)?;
    let source = Source::new(name, &file.text);
    let offset = source.offset(at)?;
    let manifests = manifest::all_in(&source);
    let (manifest, spot) = manifest::at(&manifests, offset)?;
    let range =
        [manifest.head(&spot), manifest.target(&spot)].into_iter().find(|range| range.contains(&offset))?;
    let resource = project.resource(&TypeMeta::of(&manifest.value), name)?;
    let guide = Guide::of(&resource)?.follow(&spot.path.0)?;
    let mut text = guide.description().trim().to_owned();
    if let (Guide::Custom(schema), Some(version)) = (guide, resource.strategy.definition()) {
        for limit in &wording::limits(lookup(crd::schema_of(version), &schema.path)) {
            text += &format!("\n`{limit}`");
        }
        for rule in &schema.rules {
            text += &format!("\n{}", say!("hover-rule", rule = rule.rule.trim()));
        }
    }
    let name = spot.key.map_or_else(|| say!("hover-item"), |key| manifest.text(key).into());
    Some(Hover {
        span: source.span(range),
        title: format!("{name}: {}", wording::shown_type(&guide.type_name())),
        text: text.trim_start().into(),
    })
}

/// The kinds or the API versions. If the object has a known one of the other, only those that go with it.
fn type_names(types: &BTreeSet<TypeMeta>, own: &TypeMeta, field: &str) -> Vec<Suggestion> {
    let is_kind = field == "kind";
    let fits = |other: &TypeMeta| {
        if is_kind { other.api_version == own.api_version } else { other.kind == own.kind }
    };
    let is_narrowed = types.iter().any(fits);
    let mut names = BTreeSet::new();
    for other in types {
        if !is_narrowed || fits(other) {
            names.insert(if is_kind { &other.kind } else { &other.api_version });
        }
    }
    names.into_iter().map(|name| plain(name, name)).collect()
}

fn fields(guide: Guide, present: &Value, colon: &str) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for &Field { name, guide, is_required } in &guide.missing_fields(present) {
        let suggestion = suggestions.push_mut(plain(name, &(inline(&name.into()) + colon)));
        let type_name = wording::shown_type(&guide.type_name());
        suggestion.detail = if is_required { say!("completion-required", type_name) } else { type_name };
        suggestion.description = guide.description();
    }
    suggestions
}

fn values(guide: Guide, manifest: &Manifest, path: &[Segment], release: Release) -> Vec<Suggestion> {
    let node = value_at(&manifest.value, path.get(..path.len().saturating_sub(2)).unwrap_or_default());
    let names =
        |schema: &Value| schema["properties"].entries().map(|(name, _)| name.as_str().into()).collect();
    let choices = match guide {
        Guide::Go(_, "JSONSchemaProps", "required") => names(node),
        Guide::Go(_, "JSONSchemaProps", "x-kubernetes-list-map-keys") => names(&node["items"]),
        _ => guide.choices(release),
    };
    choices.iter().map(|choice| plain(&wording::listed(choice), &inline(choice))).collect()
}

fn plain(label: &str, insert: &str) -> Suggestion {
    Suggestion {
        label: label.into(),
        insert: insert.into(),
        detail: String::new(),
        description: String::new(),
    }
}
