//! A reference as one page that needs nothing else: no script, and no request.

use std::collections::BTreeMap;

use messages::authoring::{Fact, FieldReference, Reference};
use words::say;

use super::anchors::anchors;
use super::{heading, one_line, paragraphs};

const STYLE: &str = include_str!("page.css");

pub fn write(references: &[Reference]) -> String {
    let (mut contents, mut main) = (String::new(), String::new());
    for (reference, anchors) in references.iter().zip(&anchors(references)) {
        for section in &reference.sections {
            let anchor = anchors.get(&*section.path).map_or("", String::as_str);
            let is_kind = section.path.is_empty();
            let title = escape(&heading(reference, section));
            if is_kind {
                contents += &format!("<li class=\"kind\"><a href=\"#{anchor}\">{title}</a></li>\n");
                main += &format!("<h2 id=\"{anchor}\">{title}</h2>\n");
            } else {
                contents += &format!("<li><a href=\"#{anchor}\">{}</a></li>\n", escape(&section.path));
                main += &format!("<h3 id=\"{anchor}\">{title}</h3>\n");
            }
            main += &description(&section.description);
            main += &list(if is_kind { &reference.facts[..] } else { &[] }.iter().chain(&section.facts));
            if !section.fields.is_empty() {
                let fields: String = section.fields.iter().map(|entry| field(entry, anchors)).collect();
                main += &format!("<dl>\n{fields}</dl>\n");
            }
        }
    }
    let language = say!("reference-language-tag");
    let title = say!("reference-title");
    let contents_label = say!("reference-contents");
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<nav aria-label="{contents_label}"><ul>
{contents}</ul></nav>
<main>
<h1>{title}</h1>
{main}</main>
</body>
</html>
"#
    )
}

fn field(field: &FieldReference, anchors: &BTreeMap<&str, String>) -> String {
    let type_name = match field.section.as_deref().and_then(|path| anchors.get(path)) {
        Some(anchor) => format!("<a href=\"#{anchor}\">{}</a>", escape(&field.type_name)),
        None => escape(&field.type_name),
    };
    let presence = if field.is_required {
        format!(" <strong>{}</strong>", say!("reference-required"))
    } else {
        String::new()
    };
    let name = escape(&field.name);
    let details = description(&field.description) + &list(field.facts.iter());
    format!("<dt><code>{name}</code> {type_name}{presence}</dt>\n<dd>{details}</dd>\n")
}

fn description(description: &str) -> String {
    let paragraph = |lines: &Vec<String>| {
        format!("<p>{}</p>\n", lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br>"))
    };
    paragraphs(description).iter().map(paragraph).collect()
}

fn list<'f>(facts: impl Iterator<Item = &'f Fact>) -> String {
    let mut items = String::new();
    for fact in facts {
        items += &format!("<li>{}", escape(&fact.label));
        for (index, value) in fact.values.iter().enumerate() {
            items += &format!("{} <code>{}</code>", if index == 0 { ":" } else { "," }, escape(value));
        }
        if !fact.remark.is_empty() {
            items += &format!(" — {}", escape(&fact.remark));
        }
        items += "</li>\n";
    }
    if items.is_empty() { items } else { format!("<ul>\n{items}</ul>\n") }
}

/// For the text of an element. No attribute holds anything of a CRD but an anchor, which needs no escaping.
fn escape(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
