//! The fields of a CRD's version, as a tree.

use messages::inspect::{Entry, Tone};

use super::blocks::{AddBlocks, Blocks};
use super::definitions::{Definitions, Version};
use super::window::{Search, Window};
use crate::{paths, wording};
use schema::{Schema, rules};
use words::say;

/// A schema with more nodes than this starts with only its top levels open.
const MOST_OPEN_NODES: usize = 80;

pub fn list(definitions: &Definitions, name: &str, toggled: &[String], window: &mut Window) {
    let Some(version) = definitions.choose(name) else { return };
    let (schema, mut nodes) = (version.schema(), 0);
    schema.walk(&mut |_| nodes += 1);
    let open_depth = if nodes > MOST_OPEN_NODES { 2 } else { usize::MAX };
    let mut outline = Outline { version, open_depth, toggled, search: &window.search, entries: Vec::new() };
    outline.add(version.definition.kind(), &schema, false, 0);
    for entry in outline.entries {
        window.push(entry);
    }
}

pub fn explain(out: &mut Blocks, definitions: &Definitions, name: &str, id: &str) {
    let Some(version) = definitions.choose(name) else { return out.heading(&say!("schema-field-gone")) };
    let schema = version.schema();
    let Some(node) = schema.node_at(id) else { return out.heading(&say!("schema-field-gone")) };
    let field = paths::field_of(id);
    out.heading(&format!("`{}`", if field.is_empty() { version.definition.kind() } else { &field }));
    let mut facts = facts(&version, node);
    if !node.required.is_empty() {
        facts.push(format!("required: {}", node.required.join(", ")));
    }
    out.finding(Tone::Plain, &format!("`{}`", facts.join("` · `"))).links = version.schema_links(id);
    if !node.description.is_empty() {
        out.text(&node.description);
    }
    for estimate in &rules::estimates(&schema) {
        if std::ptr::eq(estimate.schema, node) {
            let (rule, cost) = (&node.rules[estimate.index], estimate.cost());
            let source = rule.rule.trim();
            let text = match rule.message.as_str() {
                "" => say!("schema-rule", source, cost),
                message => say!("schema-rule-with-message", source, message, cost),
            };
            let tone = if cost > rules::RULE_COST_LIMIT { Tone::Bad } else { Tone::Plain };
            out.finding(tone, &text).links =
                version.schema_links(&rules::rule_path(node, estimate.index, "rule"));
        }
    }
}

/// A node's type, and then its limits.
fn facts(version: &Version, node: &Schema) -> Vec<String> {
    let mut facts = wording::limits(paths::lookup(&version.value["schema"], &node.path));
    facts.insert(0, wording::shown_type(&wording::type_of(node)));
    facts
}

struct Outline<'a> {
    version: Version<'a>,
    open_depth: usize,
    toggled: &'a [String],
    search: &'a Search,
    entries: Vec<Entry>,
}

impl Outline<'_> {
    /// A search shows the nodes that it finds and those above them, whatever is open.
    fn add(&mut self, name: &str, node: &Schema, is_required: bool, depth: usize) {
        let mut facts = facts(&self.version, node);
        let children = paths::named_children(node);
        if is_required {
            facts.insert(1, say!("schema-field-required"));
        }
        let is_open = !self.search.is_empty()
            || (depth < self.open_depth) != self.toggled.iter().any(|id| **id == *node.path);
        let entry = self.entries.push_mut(Entry {
            id: node.path.as_ref().into(),
            depth,
            open: children.first().map(|_| is_open),
            title: name.into(),
            detail: facts.join(" · "),
            badge: if node.rules.is_empty() {
                String::new()
            } else {
                say!("outline-rules", count = node.rules.len())
            },
            tone: Tone::Plain,
        });
        let mut texts = vec![name, &entry.detail, &entry.badge, &node.description];
        for rule in node.rules.iter() {
            texts.extend_from_slice(&[&rule.rule, &rule.message]);
        }
        let is_found = self.search.finds(&texts);
        let length = self.entries.len();
        if is_open {
            for (name, child) in children.iter() {
                self.add(name, child, node.requires(name), depth + 1);
            }
        }
        if !is_found && self.entries.len() == length {
            self.entries.pop();
        }
    }
}
