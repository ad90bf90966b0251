//! A reference as Markdown, without tables or HTML, so that any generator of sites takes it.

use std::collections::BTreeMap;

use messages::authoring::{Fact, FieldReference, Reference};
use words::say;

use super::anchors::anchors;
use super::{heading, one_line, paragraphs};

pub fn write(references: &[Reference]) -> String {
    let anchors = anchors(references);
    let mut blocks = vec![format!("# {}", say!("reference-title"))];
    if references.len() > 1 {
        let entry = |(reference, anchors): (&Reference, &BTreeMap<&str, String>)| {
            Some(format!("- [{}](#{})", text(&reference.title), anchors.get("")?))
        };
        blocks.push(references.iter().zip(&anchors).filter_map(entry).collect::<Vec<_>>().join("\n"));
    }
    for (reference, anchors) in references.iter().zip(&anchors) {
        for section in &reference.sections {
            let is_kind = section.path.is_empty();
            blocks.push(format!(
                "{} {}",
                if is_kind { "##" } else { "###" },
                text(&heading(reference, section))
            ));
            blocks.extend(description(&section.description));
            blocks
                .extend(list(if is_kind { &reference.facts[..] } else { &[] }.iter().chain(&section.facts)));
            for field in &section.fields {
                blocks.push(field_heading(field, anchors));
                blocks.extend(description(&field.description));
                blocks.extend(list(field.facts.iter()));
            }
        }
    }
    blocks.join("\n\n") + "\n"
}

fn field_heading(field: &FieldReference, anchors: &BTreeMap<&str, String>) -> String {
    let type_name = match field.section.as_deref().and_then(|path| anchors.get(path)) {
        Some(anchor) => format!("[{}](#{anchor})", text(&field.type_name)),
        None => text(&field.type_name),
    };
    let presence =
        if field.is_required { format!(" · {}", say!("reference-required")) } else { String::new() };
    format!("**{}** · {type_name}{presence}", code(&field.name))
}

fn description(description: &str) -> Vec<String> {
    // Two spaces at the end of a line break it.
    let paragraph =
        |lines: &Vec<String>| lines.iter().map(|line| text(line)).collect::<Vec<_>>().join("  \n");
    paragraphs(description).iter().map(paragraph).collect()
}

fn list<'f>(facts: impl Iterator<Item = &'f Fact>) -> Option<String> {
    let item = |fact: &Fact| {
        let mut item = format!("- {}", text(&fact.label));
        if !fact.values.is_empty() {
            item +=
                &format!(": {}", fact.values.iter().map(|value| code(value)).collect::<Vec<_>>().join(", "));
        }
        if !fact.remark.is_empty() {
            item += &format!(" — {}", text(&fact.remark));
        }
        item
    };
    Some(facts.map(item).collect::<Vec<_>>().join("\n")).filter(|list| !list.is_empty())
}

/// Text that no dialect reads as markup.
fn text(plain: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(plain).trim().chars() {
        let starts_block = match character {
            '-' | '+' | '=' | ':' => escaped.is_empty(),
            '.' | ')' => !escaped.is_empty() && escaped.chars().all(|c| c.is_ascii_digit()),
            _ => false,
        };
        match character {
            // Python-Markdown has no backslash for these.
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '~' => escaped += "&#126;",
            '$' => escaped += "&#36;",
            _ if starts_block || "\\`*_[]>#|{}".contains(character) => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A code span, fenced by more backticks than it holds in a row.
fn code(plain: &str) -> String {
    let plain = one_line(plain);
    let longest_run = plain.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run + 1);
    let needs_padding = plain.is_empty() || plain.starts_with(['`', ' ']) || plain.ends_with('`');
    let padding = if needs_padding { " " } else { "" };
    format!("{fence}{padding}{plain}{padding}{fence}")
}
