//! Help while typing: completion and hover.

mod rules;

use messages::editor::{Hover, Position, Suggestion, Suggestions};
use serde_json::Value;

use super::guide::{Field, Guide};
use super::manifest::{self, Manifest};
use super::paths::{lookup, value_at};
use super::source::{File, Source};
use super::trial::Trial;
use super::words::{self, inline};
use super::workspace::Workspace;
use api::Segment;
use cluster::Cluster;
use cluster::kinds::{ResourceRef, crd};
use std::collections::BTreeSet;
use text::json::ValueExt;

/// Stands in for the word being typed, so that the document can be read and the place found in it.
const PLACEHOLDER: &str = "_cursor_";

/// What may be written at a position of one of the files.
pub fn suggest(cluster: &Cluster, files: &[File], name: &str, at: Position) -> Option<Suggestions> {
    let source = Source::among(files, name)?;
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

    let served = served_kinds(cluster, files, manifest);
    let resource = served.iter().find(|resource| is_kind_of(resource, &manifest.value));
    let items = match (path, resource.and_then(|resource| Guide::of(resource)?.follow(path))) {
        ([Segment::Field(field)], _) if !is_key && (field == "kind" || field == "apiVersion") => {
            type_meta(&served, &manifest.value, field)
        }
        ([], None) => ["apiVersion", "kind", "metadata"]
            .iter()
            .map(|field| plain(field, &[field, colon].concat()))
            .collect(),
        (_, Some(guide)) if is_key && !guide.fields().is_empty() => {
            fields(guide, value_at(&manifest.value, path), colon)
        }
        (_, guide) => values(guide?, manifest, path),
    };
    Some(Suggestions { start: source.position(start), items })
        .filter(|suggestions| !suggestions.items.is_empty())
}

/// What the schema says of the field at a position.
pub fn hover(cluster: &Cluster, files: &[File], name: &str, at: Position) -> Option<Hover> {
    let source = Source::among(files, name)?;
    let (offset, manifests) = (source.offset(at)?, manifest::all_in(&source));
    let (manifest, spot) = manifest::at(&manifests, offset)?;
    let range =
        [manifest.head(&spot), manifest.target(&spot)].into_iter().find(|range| range.contains(&offset))?;
    let served = served_kinds(cluster, files, manifest);
    let resource = served.iter().find(|resource| is_kind_of(resource, &manifest.value))?;
    let guide = Guide::of(resource)?.follow(&spot.path.0)?;
    let mut text = String::from(guide.description().trim());
    if let (Guide::Custom(schema), Some(version)) = (guide, resource.strategy.definition()) {
        for limit in &words::limits(lookup(crd::schema_of(version), &schema.path)) {
            text += &format!("\n`{limit}`");
        }
        for rule in &schema.rules {
            text += &format!("\nRule: `{}`", rule.rule.trim());
        }
    }
    let name = spot.key.map_or("item", |key| manifest.text(key));
    Some(Hover {
        span: source.span(range),
        title: format!("{name}: {}", guide.type_name()),
        text: text.trim_start().into(),
    })
}

/// A CRD is described by the server alone, so nothing is registered for it.
fn served_kinds(cluster: &Cluster, files: &[File], manifest: &Manifest) -> Vec<ResourceRef> {
    let files = if manifest.is_definition() { &[] } else { files };
    let open: Vec<&str> = files.iter().map(|file| file.0).collect();
    Workspace::new(Trial::new(cluster), files, &open).trial.cluster.registry().served().collect()
}

fn is_kind_of(resource: &ResourceRef, object: &Value) -> bool {
    object["kind"].text() == resource.kind && object["apiVersion"].text() == resource.api_version()
}

fn type_meta(served: &[ResourceRef], object: &Value, field: &str) -> Vec<Suggestion> {
    let of = |resource: &ResourceRef, field: &str| {
        if field == "kind" { resource.kind.clone() } else { resource.api_version() }
    };
    let other = if field == "kind" { "apiVersion" } else { "kind" };
    let agrees = |resource: &ResourceRef| object[other].text() == of(resource, other);
    let (is_narrowed, mut names) = (served.iter().any(agrees), BTreeSet::default());
    for resource in served {
        if !is_narrowed || agrees(resource) {
            names.insert(of(resource, field));
        }
    }
    names.iter().map(|name| plain(name, name)).collect()
}

fn fields(guide: Guide, present: &Value, colon: &str) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for &Field { name, guide, is_required } in &guide.missing_fields(present) {
        let suggestion = suggestions.push_mut(plain(name, &(inline(&name.into()) + colon)));
        suggestion.detail = guide.type_name() + if is_required { ", required" } else { "" };
        suggestion.description += guide.description();
    }
    suggestions
}

fn values(guide: Guide, manifest: &Manifest, path: &[Segment]) -> Vec<Suggestion> {
    let node = value_at(&manifest.value, path.get(..path.len().saturating_sub(2)).unwrap_or_default());
    let names =
        |schema: &Value| schema["properties"].entries().map(|(name, _)| name.as_str().into()).collect();
    let choices = match guide {
        Guide::Go(_, "JSONSchemaProps", "required") => names(node),
        Guide::Go(_, "JSONSchemaProps", "x-kubernetes-list-map-keys") => names(&node["items"]),
        _ => guide.choices(),
    };
    choices.iter().map(|choice| plain(&words::listed(choice), &inline(choice))).collect()
}

fn plain(label: &str, insert: &str) -> Suggestion {
    Suggestion {
        label: label.into(),
        insert: insert.into(),
        detail: String::new(),
        description: String::new(),
    }
}
