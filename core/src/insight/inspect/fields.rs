//! The fields of a CRD's version, as a tree.

use crd_playground_messages::inspect::{Block, Entry, Tone};
use serde_json::Value;

use super::definitions::{Definitions, Version};
use super::say::{self, Search, Window};
use crate::insight::source::lookup;
use crate::insight::words;
use crate::schema::{Schema, rules};

/// A schema with more nodes than this starts with only its top levels open.
const MOST_OPEN_NODES: usize = 80;

struct Outline<'a> {
    /// What the nodes' paths lead into.
    source: &'a Value,
    open_depth: usize,
    toggled: &'a [String],
}

pub fn list(definitions: &Definitions, name: &str, toggled: &[String], window: &mut Window) {
    let Some(version) = definitions.choose(name) else { return };
    let (schema, mut nodes) = (version.schema(), 0);
    schema.walk(&mut |_| nodes += 1);
    let open_depth = if nodes > MOST_OPEN_NODES { 2 } else { usize::MAX };
    let mut entries = Vec::new();
    let outline = Outline { source: &version.value()["schema"], open_depth, toggled };
    outline.add(version.definition.kind(), &schema, None, 0, &window.search, &mut entries);
    entries.into_iter().for_each(|entry| window.push(entry));
}

pub fn explain(definitions: &Definitions, name: &str, id: &str) -> Vec<Block> {
    let version = definitions.choose(name);
    let schema = version.map(|version| version.schema());
    let Some((version, node)) = version.zip(schema.as_ref().and_then(|schema| find(schema, id))) else {
        return vec![say::heading("The schema no longer has this field")];
    };
    let field = Some(words::field_of(id)).filter(|field| !field.is_empty());
    let mut blocks =
        vec![say::heading(&format!("`{}`", field.as_deref().unwrap_or(version.definition.kind())))];
    let mut facts = vec![words::type_of(node)];
    facts.extend(words::limits(lookup(&version.value()["schema"], id)));
    facts.extend((!node.required.is_empty()).then(|| format!("required: {}", node.required.join(", "))));
    blocks.push(say::finding(
        Tone::Plain,
        &format!("`{}`", facts.join("` · `")),
        version.schema_links(id),
        Vec::new(),
    ));
    blocks.extend((!node.description.is_empty()).then(|| say::text(&node.description)));
    for estimate in
        schema.iter().flat_map(rules::estimates).filter(|estimate| std::ptr::eq(estimate.schema, node))
    {
        blocks.push(rule(&version, node, estimate.index, estimate.cost()));
    }
    blocks
}

pub fn find<'s>(schema: &'s Schema, id: &str) -> Option<&'s Schema> {
    if *schema.path == *id {
        return Some(schema);
    }
    schema.children().filter(|child| id.starts_with(&*child.path)).find_map(|child| find(child, id))
}

/// The path of a rule's text, as the notes of a trace have it.
pub fn rule_path(node: &Schema, index: usize) -> String {
    node.keyword_path(&format!("x-kubernetes-validations[{index}].rule"))
}

fn rule(version: &Version, node: &Schema, index: usize, cost: u64) -> Block {
    let rule = &node.rules[index];
    let message =
        if rule.message.is_empty() { String::new() } else { format!(", or “{}”", rule.message) };
    let tone = if cost > rules::RULE_COST_LIMIT { Tone::Bad } else { Tone::Plain };
    let text = format!("`{}`{message}. Estimated cost: {cost}.", rule.rule.trim());
    say::finding(tone, &text, version.schema_links(&rule_path(node, index)), Vec::new())
}

impl Outline<'_> {
    /// A search shows the nodes that it finds and those above them, whatever is open.
    fn add(
        &self,
        name: &str,
        node: &Schema,
        parent: Option<&Schema>,
        depth: usize,
        search: &Search,
        entries: &mut Vec<Entry>,
    ) {
        let mut facts = vec![words::type_of(node)];
        facts.extend(parent.is_some_and(|parent| parent.requires(name)).then(|| "required".into()));
        facts.extend(words::limits(lookup(self.source, &node.path)));
        let is_open = !search.is_empty()
            || (depth < self.open_depth) != self.toggled.iter().any(|id| **id == *node.path);
        let entry = Entry {
            id: node.path.as_ref().into(),
            depth,
            open: node.children().next().map(|_| is_open),
            title: name.into(),
            detail: facts.join(" · "),
            badge: if node.rules.is_empty() { String::new() } else { say::count(node.rules.len(), "rule") },
            tone: Tone::Plain,
        };
        let mut texts = vec![name, &entry.detail, &entry.badge, &node.description];
        texts.extend(node.rules.iter().flat_map(|rule| [rule.rule.as_str(), &rule.message]));
        let is_found = search.finds(&texts);
        entries.push(entry);
        let length = entries.len();

        let properties = node.properties.iter().map(|(name, field)| (name.as_str(), Some(field)));
        for (name, child) in properties.chain([("[]", node.items.as_deref()), ("*", node.values())]) {
            if let Some(child) = child.filter(|_| is_open) {
                self.add(name, child, Some(node), depth + 1, search, entries);
            }
        }
        if !is_found && entries.len() == length {
            entries.pop();
        }
    }
}
