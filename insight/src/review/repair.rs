//! The edits that settle a finding, in the style of the text around them.

use serde_json::Value;
use text::json;
use text::yaml::Content;

use super::Finding;
use crate::schema_tree::Written;
use crate::source::Splice;

#[derive(Clone)]
pub struct Repair {
    pub title: String,
    pub(super) splices: Vec<Splice>,
}

impl Repair {
    /// Adds entries to a mapping that has none of their keys.
    pub(super) fn add(title: &str, mapping: Written, entries: &[(&str, Value)]) -> Option<Self> {
        let (manifest, node) = (mapping.manifest, mapping.node.target());
        let Content::Mapping(present) = &node.content else { return None };
        if entries.iter().any(|(key, _)| mapping.value.get(key).is_some()) {
            return None;
        }
        let is_json = manifest.text(manifest.root()).starts_with('{');
        let write = |(key, value): &(&str, Value)| match is_json {
            true => format!("\"{key}\": {}", json::to_string(value)),
            false => format!("{key}: {}", json::to_string(value).replace('"', "").replace(':', ": ")),
        };
        let entries: Vec<String> = entries.iter().map(write).collect();
        // After `type` or `name`, which people like to find first, if that has a line to itself.
        let leading = mapping.get("type").or(mapping.get("name")).filter(|entry| {
            let is_own = present.iter().any(|(_, value)| std::ptr::eq(&**value, entry.node));
            is_own && entry.lines().0 == entry.lines().1 && !is_flow(mapping)
        });
        let splice = match (leading, present.first()) {
            (Some(entry), _) => {
                let (start, source) = (entry.head().start, &manifest.source);
                let end = source.line_at(start).end;
                let separator = source.break_to(start);
                (end..end, format!("{separator}{}", entries.join(&separator)))
            }
            (None, Some((first, _))) => {
                let start = manifest.range(first).start;
                let separator = if is_flow(mapping) { ", ".into() } else { manifest.source.break_to(start) };
                (start..start, entries.join(&separator) + &separator)
            }
            (None, None) => {
                let before_brace = manifest.range(node).end.saturating_sub(1);
                (before_brace..before_brace, entries.join(", "))
            }
        };
        Some(Self { title: title.into(), splices: vec![splice] })
    }

    /// Takes one item, which is a scalar, out of the list under `key`.
    pub(super) fn remove_item(title: &str, mapping: Written, key: &str, index: usize) -> Option<Self> {
        let (list, items) = (mapping.get(key)?, mapping.items_of(key));
        // Another field may share the list, through an anchor.
        if mapping.manifest.text(list.node).starts_with(['&', '*']) {
            return None;
        }
        let item = items.get(index)?.head();
        let splice = match (index.checked_sub(1), items.get(index + 1)) {
            (_, Some(next)) => (item.start..next.head().start, String::new()),
            (Some(previous), None) => (items[previous].head().end..item.end, String::new()),
            (None, None) => (list.head().end..mapping.manifest.range(list.node).end, ": []".into()),
        };
        let takes_comment = mapping.manifest.source.slice(splice.0.clone()).contains('#');
        (!takes_comment).then(|| Self { title: title.into(), splices: vec![splice] })
    }

    /// One repair for a finding in two versions, if both have one.
    pub(super) fn both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (mut first, second) = (first?, second?);
        for splice in second.splices {
            // Versions may share a schema, through an anchor.
            if !first.splices.contains(&splice) {
                first.splices.push(splice);
            }
        }
        Some(first)
    }
}

fn is_flow(mapping: Written) -> bool {
    let node = mapping.node.target();
    let Content::Mapping(entries) = &node.content else { return false };
    let opening = mapping.manifest.range(node).start;
    let first = entries.first().map_or(opening, |(key, _)| mapping.manifest.range(key).start);
    mapping.manifest.source.slice(opening..first).contains('{')
}

/// The edits of several findings, in the order of the text. One that overlaps an earlier one is left for later.
pub(super) fn combine<'f>(findings: impl IntoIterator<Item = &'f Finding>) -> Vec<Splice> {
    let repairs = findings.into_iter().filter_map(|finding| finding.repair.as_ref());
    let mut splices: Vec<Splice> = repairs.flat_map(|repair| repair.splices.clone()).collect();
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    splices.dedup_by(|later, earlier| later.0.start < earlier.0.end || later.0 == earlier.0);
    splices
}
