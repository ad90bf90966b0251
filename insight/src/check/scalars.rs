//! Finds what YAML silently reads as something other than it looks.

use std::collections::BTreeMap;

use messages::editor::MarkKind;

use super::Report;
use crate::manifest::Manifest;
use text::yaml::{Content, Node, Resolved};

pub fn check(report: &mut Report, manifest: &Manifest, node: &Node) {
    match &node.content {
        _ if report.is_full() => {}
        Content::Sequence(items) => items.iter().for_each(|item| check(report, manifest, item)),
        Content::Mapping(entries) => {
            let mut seen: BTreeMap<String, usize> = BTreeMap::new();
            for (index, (key, value)) in entries.iter().enumerate() {
                let name = key.as_key().filter(|_| !key.is_merge_key());
                if let Some(earlier) = name.and_then(|name| seen.insert(name, index)) {
                    let message = "This key stands again further down. kubectl keeps only the last one, \
                        without a word.";
                    let mark = report.mark(
                        MarkKind::Warning,
                        manifest.range(&entries[earlier].0),
                        "overwritten below",
                        message,
                    );
                    mark.links.push(manifest.source.location(manifest.range(key).start));
                }
                check(report, manifest, key);
                check(report, manifest, value);
            }
        }
        Content::Scalar(scalar) if scalar.plain && scalar.tag.is_none() => {
            let written = scalar.text.as_str();
            let read = match scalar.resolve() {
                Ok(Resolved::Bool(value)) => value.to_string(),
                Ok(Resolved::Int(value)) => value.to_string(),
                _ => return,
            };
            if !written.eq_ignore_ascii_case(&read) && !report.is_marked(&manifest.range(node)) {
                let message =
                    format!("YAML reads `{written}` as `{read}`. To keep the text, put it in quotes.");
                let mark = report.mark(
                    MarkKind::Warning,
                    manifest.range(node),
                    &format!("read as {read}"),
                    &message,
                );
                mark.fixes.push(manifest.replace(&format!("Write {read}"), node, &read));
                mark.fixes.push(manifest.replace("Put it in quotes", node, &format!("\"{written}\"")));
            }
        }
        Content::Scalar(_) | Content::Alias(_) => {}
    }
}
