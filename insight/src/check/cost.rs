//! Shows each rule's estimated cost and, for one that costs too much, the limits that would make it fit.

use messages::editor::{Mark, MarkKind};

use super::Report;
use crate::manifest::Manifest;
use crate::paths;
use schema::rules::{self, RULE_COST_LIMIT};
use schema::{Additional, Schema, Type};

/// The label of the server's refusal.
pub const TOO_COSTLY: &str = "too costly";
/// Each search compiles the rule some dozens of times.
const MAX_SEARCHES: usize = 8;
const MAX_SUSPECTS: usize = 32;
/// No request holds more items or characters.
const MAX_BOUND: i64 = 3 << 20;

/// A string, list or map whose size goes into a rule's cost.
struct Suspect {
    path: String,
    keyword: &'static str,
    written: Option<i64>,
    /// Whether the experiment gives it a limit of its own.
    is_limited: bool,
}

/// `schemas` are those of the CRD's versions.
pub fn mark(report: &mut Report, manifest: &Manifest, schemas: &[Schema]) {
    let mut searches = 0;
    for (version, schema) in schemas.iter().enumerate() {
        mark_version(report, manifest, version, schema, &mut searches);
    }
}

fn mark_version(
    report: &mut Report,
    manifest: &Manifest,
    version: usize,
    schema: &Schema,
    searches: &mut usize,
) {
    for estimate in &rules::estimates(schema) {
        if estimate.compiled.as_ref().is_none_or(|compiled| compiled.rule.is_err()) {
            continue;
        }
        let range = manifest.target_of(&rules::rule_path(estimate.schema, estimate.index, "rule"));
        let (cost, limit) = (grouped(estimate.cost()), grouped(RULE_COST_LIMIT));
        let mut message = format!("The estimated cost is {cost}, of {limit} that a rule may have.");
        if estimate.cardinality > 1 {
            let times = grouped(estimate.cardinality);
            message += &format!(" The rule counts {times} times, once for each value that could stand here.");
        }
        let mut remedy = None;
        if estimate.cost() > RULE_COST_LIMIT && *searches < MAX_SEARCHES {
            *searches += 1;
            remedy =
                Experiment::new(paths::schema_in(&manifest.value, version), estimate.schema, estimate.index)
                    .remedy();
        }
        // The remedy belongs with the server's refusal, if there is one.
        let span = report.source.span(range.clone());
        let is_refusal = |mark: &&mut Mark| mark.span == span && mark.label == TOO_COSTLY;
        let mark = match remedy.as_ref().and_then(|_| report.file.marks.iter_mut().find(is_refusal)) {
            Some(refusal) => refusal,
            None => report.mark(MarkKind::Note, range, &format!("cost {cost}"), ""),
        };
        mark.message = message;
        if let Some((culprits, bound)) = &remedy {
            advise(mark, manifest, culprits, *bound);
        }
    }
}

fn advise(mark: &mut Mark, manifest: &Manifest, culprits: &[Suspect], bound: i64) {
    let mut edits = Vec::new();
    for Suspect { path, keyword, written, .. } in culprits {
        let state = if written.is_some() { "too high a" } else { "no" };
        mark.message += &format!("\n`{}` has {state} `{keyword}`.", paths::field_of(path));
        mark.links.push(manifest.location(path));
        let node = manifest.find(path).node;
        edits.extend(match written {
            Some(_) => node.entry(keyword).map(|(_, limit)| (manifest.range(limit), bound.to_string())),
            None => manifest.insertion(node, &format!("{keyword}: {bound}")),
        });
    }
    let (each, title) = match culprits {
        [only] => ("", format!("Set {}: {bound}", only.keyword)),
        _ => (" on each", format!("Set the limits to {bound}")),
    };
    mark.message += &format!("\nThe rule fits with a limit of up to {bound}{each}.");
    if edits.len() == culprits.len() {
        mark.fixes.push(manifest.source.fix(&title, &edits));
    }
}

/// A schema with only one of its rules, in which limits are tried.
struct Experiment {
    schema: Schema,
    suspects: Vec<Suspect>,
}

impl Experiment {
    fn new(mut schema: Schema, node: &Schema, index: usize) -> Self {
        let rule = &node.rules[index];
        let mut suspects = Vec::new();
        visit(&mut schema, &mut |other| {
            let is_on_the_way = node.path.starts_with(&*other.path);
            other.holds.rules = is_on_the_way;
            other.rules = if other.path == node.path { vec![rule.clone()] } else { Vec::new() };
            let below = other.path.strip_prefix(&*node.path).map(paths::field_of);
            let is_named = below.is_some_and(|field| {
                field.split(['.', '[', ']', '*']).all(|name| rule.rule.contains(name) || name.contains('-'))
            });
            let path = other.path.to_string();
            if let Some((keyword, written)) = limit(other).filter(|_| is_on_the_way || is_named) {
                suspects.push(Suspect { path, keyword, written: *written, is_limited: true });
            }
        });
        suspects.truncate(MAX_SUSPECTS);
        Self { schema, suspects }
    }

    /// The fewest fields that need a limit, and the largest that they can share.
    fn remedy(mut self) -> Option<(Vec<Suspect>, i64)> {
        if !self.fits(1) {
            return None;
        }
        // Fields that have a limit are cleared first, so that the blame falls on those without.
        for has_limit in [true, false] {
            for index in (0..self.suspects.len()).rev() {
                if self.suspects[index].written.is_some() == has_limit {
                    self.suspects[index].is_limited = false;
                    self.suspects[index].is_limited = !self.fits(1);
                }
            }
        }
        let (mut fitting, mut failing) = (1, MAX_BOUND);
        while failing - fitting > 1 {
            let middle = i64::midpoint(fitting, failing);
            *(if self.fits(middle) { &mut fitting } else { &mut failing }) = middle;
        }
        self.suspects.retain(|suspect| suspect.is_limited);
        Some((self.suspects, fitting))
    }

    fn fits(&mut self, bound: i64) -> bool {
        visit(&mut self.schema, &mut |node| {
            if let Some(suspect) = self.suspects.iter().find(|suspect| suspect.path == *node.path)
                && let Some((_, limit)) = limit(node)
            {
                *limit = if suspect.is_limited { Some(bound) } else { suspect.written };
            }
        });
        rules::estimates(&self.schema).iter().all(|estimate| estimate.cost() <= RULE_COST_LIMIT)
    }
}

fn limit(schema: &mut Schema) -> Option<(&'static str, &mut Option<i64>)> {
    match schema.kind {
        Type::Array => Some(("maxItems", &mut schema.max_items)),
        Type::Object if schema.has_additional_properties() => {
            Some(("maxProperties", &mut schema.max_properties))
        }
        _ => (schema.kind == Type::String || schema.int_or_string)
            .then_some(("maxLength", &mut schema.max_length)),
    }
}

fn visit(schema: &mut Schema, change: &mut dyn FnMut(&mut Schema)) {
    change(schema);
    schema.properties.iter_mut().for_each(|(_, property)| visit(property, change));
    schema.items.iter_mut().for_each(|items| visit(items, change));
    if let Additional::Schema(values) = &mut schema.additional_properties {
        visit(values, change);
    }
}

/// `1234567` as `1,234,567`.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
