//! Helps with the scratchpad's expression: where it can stand, what completes it, and adding it to the CRD.

use cel::Type;
use cluster::Cluster;
use messages::editor::{Fix, Suggestions};
use messages::inspect::{Place, RuleRefusal};
use messages::query::{AddRule, SuggestInExpression};
use schema::rules::Scope;
use serde_json::Value;
use text::json::{self, ValueExt};
use text::yaml::{self, Content, Node};
use words::say;

use super::definitions::Definitions;
use crate::assist;
use crate::manifest::{self, Manifest};
use crate::paths;
use crate::source::{File, Source, Splice};

const VALIDATIONS: &str = "x-kubernetes-validations";

/// Every node of a version's schema.
pub fn places(cluster: &Cluster, files: &[File], schema: &str) -> Vec<Place> {
    let definitions = Definitions::new(cluster, files);
    let Some(version) = definitions.choose(schema) else { return Vec::new() };
    let root = version.schema();
    let mut places = Vec::new();
    let mut waiting = vec![&root];
    while let Some(node) = waiting.pop() {
        places.push(Place { id: node.path.as_ref().into(), field: paths::field_of(&node.path) });
        waiting.extend(paths::named_children(node).into_iter().rev().map(|(_, child)| child));
    }
    places
}

pub fn suggest(cluster: &Cluster, files: &[File], query: &SuggestInExpression) -> Option<Suggestions> {
    let SuggestInExpression { schema, id, expression, at } = query;
    let root = Definitions::new(cluster, files).choose(schema)?.schema();
    let source = Source::new("", expression);
    assist::complete(&Scope::at(&root, root.node_at(id)?, None)?, &source, 0, source.offset(*at)?)
}

/// The edit that makes the expression the last rule of a node.
pub fn add(cluster: &Cluster, files: &[File], query: &AddRule) -> Result<Fix, RuleRefusal> {
    let AddRule { schema, id, expression } = query;
    let definitions = Definitions::new(cluster, files);
    let version = definitions.choose(schema).ok_or(RuleRefusal::NoFile)?;
    let manifest = version.definition.manifest.ok_or(RuleRefusal::NoFile)?;
    let root = version.schema();
    let node = root.node_at(id).ok_or(RuleRefusal::NoFile)?;
    let expression = expression.trim();

    // What compiles only with `optionalOldSelf` is taken to be meant that way.
    let compile = |optional| Some((Scope::at(&root, node, optional)?.compile(expression).ok()?, optional));
    let (compiled, optional) = compile(None).or_else(|| compile(Some(true))).ok_or(RuleRefusal::Invalid)?;
    if *compiled.program.result_type() != Type::Bool {
        return Err(RuleRefusal::NotBoolean);
    }

    let rule = Rule { expression, has_optional_old_self: optional.is_some() };
    let path = version.path_of(id);
    let splice = insertion(manifest, manifest.find(&path).node, &rule)
        .filter(|splice| adds_rule(manifest, splice, &path, expression))
        .ok_or(RuleRefusal::Unwritable)?;
    Ok(manifest.source.fix(&say!("fix-add-rule"), &[splice]))
}

struct Rule<'a> {
    expression: &'a str,
    has_optional_old_self: bool,
}

impl Rule<'_> {
    /// Its keys, with their values as JSON, which is YAML too.
    fn entries(&self) -> Vec<(&'static str, String)> {
        let mut entries = vec![("rule", Value::from(self.expression).to_string())];
        // The server asks a rule of several lines for a message.
        if self.expression.contains('\n') {
            let words: Vec<&str> = self.expression.split_whitespace().collect();
            entries.push(("message", Value::from(format!("failed rule: {}", words.join(" "))).to_string()));
        }
        if self.has_optional_old_self {
            entries.push(("optionalOldSelf", "true".into()));
        }
        entries
    }

    /// An item of a block list, whose dash follows `line_break`.
    fn block(&self, line_break: &str) -> String {
        let plain = format!("rule: {}", self.expression);
        let needs_no_quotes = yaml::parse(&plain).is_ok_and(|read| read["rule"] == self.expression);
        let mut lines: Vec<String> =
            self.entries().iter().map(|(key, value)| format!("{key}: {value}")).collect();
        if needs_no_quotes && !self.expression.contains('\n') {
            lines[0] = plain;
        }
        format!("{line_break}- {}", lines.join(&format!("{line_break}  ")))
    }

    /// It is JSON, as the file may be.
    fn flow(&self) -> String {
        let entries: Vec<String> =
            self.entries().iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
        format!("{{{}}}", entries.join(", "))
    }
}

fn insertion(manifest: &Manifest, schema: &Node, rule: &Rule) -> Option<Splice> {
    let source = &manifest.source;
    let end_of = |node: &Node| manifest.range(node).start + manifest.text(node).trim_end().len();
    let after_line_of = |offset: usize, text: String| {
        let end = source.line_at(offset).end;
        (end..end, text)
    };
    if let Some((_, list)) = schema.entry(VALIDATIONS) {
        let Content::Sequence(items) = &list.content else { return None };
        return Some(match items.last() {
            Some(last) if manifest.text(list).starts_with('-') => {
                let line_break = source.break_to(manifest.range(list).start);
                after_line_of(end_of(last_scalar(last)), rule.block(&line_break))
            }
            Some(last) => (end_of(last)..end_of(last), format!(", {}", rule.flow())),
            None => (manifest.range(list), format!("[{}]", rule.flow())),
        });
    }
    if manifest.text(schema).starts_with('{') {
        return manifest
            .insertion(schema, &format!("{}: [{}]", json::to_string(&VALIDATIONS.into()), rule.flow()));
    }
    let Content::Mapping(entries) = &schema.content else { return None };
    let (key, value) = schema.entry("type").or(entries.first().map(|(key, value)| (&**key, &**value)))?;
    let line_break = source.break_to(manifest.range(key).start);
    let item = rule.block(&format!("{line_break}{}", " ".repeat(list_indent(manifest))));
    Some(after_line_of(end_of(last_scalar(value)), format!("{line_break}{VALIDATIONS}:{item}")))
}

/// A block's own span may reach over the comments and the indentation that follow it.
fn last_scalar(mut node: &Node) -> &Node {
    loop {
        let last = match &node.content {
            Content::Mapping(entries) => entries.last().map(|(_, value)| value),
            Content::Sequence(items) => items.last(),
            _ => None,
        };
        match last {
            Some(last) => node = last,
            None => return node,
        }
    }
}

/// How far the file has the dashes of a list from its key, going by the list that every CRD has.
fn list_indent(manifest: &Manifest) -> usize {
    let versions = manifest.find("spec.versions");
    let column = |node: &Node| manifest.source.position(manifest.range(node).start).column as usize;
    versions.key.map_or(0, |key| column(versions.node).saturating_sub(column(key)))
}

/// YAML has more forms than [`insertion`] knows, so the result is read back.
fn adds_rule(manifest: &Manifest, (range, text): &Splice, path: &str, expression: &str) -> bool {
    let rules = |crd: &Value| paths::lookup(crd, path)[VALIDATIONS].items().to_vec();
    let mut changed = String::from(manifest.source.text);
    changed.replace_range(range.clone(), text);
    manifest::all_in(&Source::new("", &changed)).iter().any(|after| {
        let rules_after = rules(&after.value);
        after.value["metadata"] == manifest.value["metadata"]
            && rules_after.split_last().is_some_and(|(last, earlier)| {
                last["rule"] == expression && *earlier == rules(&manifest.value)
            })
    })
}
