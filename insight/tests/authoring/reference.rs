//! The reference says all that a schema does, and what a CRD says stays text in it.

use crd_playground_insight::reference::{references, write_references};
use messages::authoring::ReferenceFormat;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::{ACCEPTED, definition, jumble, random};

const MARKUP: [&str; 30] = [
    "a", " ", "\n", "\n\n", "\r", "    ", "<b>", "</code>", "<!--", "&amp;", "`", "``` ", "*", "_", "# ",
    "- ", "+ ", "1. ", "2) ", "> ", "[x](y)", "![x]", "[^1]", "|", "\\", "===", "---", "~~", "$x$", ": ",
];

fn written(text: &str, format: ReferenceFormat) -> String {
    write_references(&references(&[("", text)]), format)
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn types_limits_defaults_and_rules_are_all_there() {
    let markdown = written(include_str!("every_marker.yaml"), ReferenceFormat::Markdown);
    for part in [
        "- [Pet v1beta1](#pet-v1beta1)\n",
        "- API version: `example.com/v1`\n",
        "**`size`** · string · required\n\n- Default: `\"Small\"`\n- One of: `Small`, `Large`, `1`, `true`, `\"\"`\n",
        "- Minimum: `-3`\n- Less than: `10`\n",
        "- Rule: `self.count > 1` — too few\n",
        "- Rule: `!oldSelf.hasValue() || self.size == oldSelf.value().size`\n",
        "**`toys`** · [\\[\\]object](#pet-v1-spectoys)\n",
        "### Pet v1: spec.toys\\[\\]\n\n- Rule: `self.name != self.kind`\n",
        "- Maximum length (labels.\\*): `63`\n",
        "- Minimum (grid\\[\\]\\[\\]): `1`\n",
        "- Deprecated — Use v1",
    ] {
        assert!(markdown.contains(part), "{part}\nis not in\n{markdown}");
    }
    assert!(!markdown.contains("v1alpha1"));
}

#[test]
fn what_a_crd_says_stays_text() {
    let mut random = random();
    for _ in 0..500 {
        let texts = [(); 4].map(|()| format!("{}z", jumble(&mut random, &MARKUP)));
        let [name, description, pattern, message] = &texts;
        let field = json!({
            "type": "object",
            "description": description,
            "pattern": pattern,
            "x-kubernetes-validations": [{ "rule": "true", "message": message }],
            "properties": { "inner": { "type": "string" } },
        });
        let crd = definition(json!({ "type": "object", "properties": { name: field } })).to_string();

        let markdown = written(&crd, ReferenceFormat::Markdown);
        let mut shown = String::new();
        let (mut headings, mut lists, mut links) = (0, 0, 0);
        let dialects = Options::all() - Options::ENABLE_SMART_PUNCTUATION;
        for event in Parser::new_ext(&markdown, dialects) {
            match event {
                Event::Text(text) | Event::Code(text) => shown += &text,
                Event::Start(Tag::Heading { .. }) => headings += 1,
                Event::Start(Tag::List(_)) => lists += 1,
                Event::Start(Tag::Link { .. }) => links += 1,
                Event::Start(Tag::Paragraph | Tag::Strong | Tag::Item) | Event::End(_) | Event::HardBreak => {
                }
                other => panic!("{other:?} in\n{markdown}"),
            }
        }
        assert_eq!((headings, lists, links), (3, 2, 1), "{markdown}");
        for text in &texts {
            assert!(without_spaces(&shown).contains(&without_spaces(text)), "{text:?} is not in\n{markdown}");
        }

        let html = written(&crd, ReferenceFormat::Html);
        assert!(!html.contains("<b>") && !html.contains("<!--"), "{html}");
        assert_eq!(html.matches("<code>").count(), html.matches("</code>").count(), "{html}");
    }
}

#[test]
fn every_link_of_a_page_leads_to_one_section() {
    for file in ACCEPTED.iter() {
        let html = written(&file.text, ReferenceFormat::Html);
        for link in html.split("href=\"#").skip(1) {
            let anchor = link.split('"').next().unwrap();
            assert_eq!(html.matches(&format!(" id=\"{anchor}\"")).count(), 1, "{}: {anchor}", file.name);
        }
    }
}
