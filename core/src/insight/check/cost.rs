//! Shows each rule's estimated cost and, for one that costs too much, the limits that would make it fit.

use crd_playground_messages::editor::{Fix, MarkKind};

use super::Report;
use crate::insight::source::Manifest;
use crate::insight::words;
use crate::kinds::crd;
use crate::schema::rules::{self, RULE_COST_LIMIT};
use crate::schema::{Additional, Schema, Type};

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
}

pub fn mark(report: &mut Report, manifest: &Manifest) {
    let mut searches = 0..MAX_SEARCHES;
    for (index, version) in crd::versions(&manifest.value).iter().enumerate() {
        let compile = || Schema::compile(crd::schema_of(version), &words::schema_root(index));
        let schema = compile();
        for estimate in rules::estimates(&schema)
            .iter()
            .filter(|estimate| estimate.compiled.as_ref().is_some_and(|compiled| compiled.rule.is_ok()))
        {
            let path =
                estimate.schema.keyword_path(&format!("x-kubernetes-validations[{}].rule", estimate.index));
            let (range, cost) = (manifest.target(&manifest.find(&path)), estimate.cost());
            let mut message = format!(
                "The estimated cost is {}, of {} that a rule may have.",
                grouped(cost),
                grouped(RULE_COST_LIMIT)
            );
            if estimate.cardinality > 1 {
                message += &format!(
                    " The rule counts {} times, once for each value that could stand here.",
                    grouped(estimate.cardinality)
                );
            }
            let is_costly = cost > RULE_COST_LIMIT && searches.next().is_some();
            let remedy = if is_costly {
                Experiment::new(compile(), estimate.schema, estimate.index).remedy()
            } else {
                None
            };
            let mark = report.mark(MarkKind::Note, range, &format!("cost {}", grouped(cost)), &message);
            if let Some((culprits, bound)) = remedy {
                for Suspect { path, keyword, written } in &culprits {
                    let state = if written.is_some() { "too high a" } else { "no" };
                    mark.message += &format!("\n`{}` has {state} `{keyword}`.", words::field_of(path));
                    mark.links.push(manifest.location(path));
                }
                mark.message += &format!(
                    "\nThe rule fits with a limit of up to {bound}{}.",
                    if culprits.len() > 1 { " on each" } else { "" }
                );
                mark.fixes.extend(fix(manifest, &culprits, bound));
                // The remedy belongs with the server's refusal, if there is one.
                if let [earlier @ .., note] = report.file.marks.as_mut_slice()
                    && let Some(error) = earlier
                        .iter_mut()
                        .find(|error| error.span == note.span && error.label == "too costly")
                {
                    (error.message, error.links, error.fixes) =
                        (note.message.clone(), note.links.clone(), note.fixes.clone());
                    report.file.marks.pop();
                }
            }
        }
    }
}

fn fix(manifest: &Manifest, culprits: &[Suspect], bound: i64) -> Option<Fix> {
    let edit = |Suspect { path, keyword, written }: &Suspect| {
        let node = manifest.find(path).node;
        match written {
            Some(_) => Some((manifest.range(node.entry(keyword)?.1), bound.to_string())),
            None => manifest.insertion(node, &format!("{keyword}: {bound}")),
        }
    };
    let title = if let [only] = culprits {
        format!("Set {}: {bound}", only.keyword)
    } else {
        format!("Set the limits to {bound}")
    };
    Some(manifest.source.fix(&title, culprits.iter().map(edit).collect::<Option<_>>()?))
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
            let below = other.path.strip_prefix(&*node.path).map(words::field_of);
            let is_named = below.is_some_and(|field| {
                field.split(['.', '[', ']', '*']).all(|name| rule.rule.contains(name) || name.contains('-'))
            });
            let path = other.path.to_string();
            if let Some((keyword, written)) = limit(other).filter(|_| is_on_the_way || is_named) {
                suspects.push(Suspect { path, keyword, written: *written });
            }
        });
        suspects.truncate(MAX_SUSPECTS);
        Self { schema, suspects }
    }

    /// The fewest fields that need a limit, and the largest that they can share.
    fn remedy(mut self) -> Option<(Vec<Suspect>, i64)> {
        let mut culprits: Vec<bool> = vec![true; self.suspects.len()];
        if !self.fits(&culprits, 1) {
            return None;
        }
        // Fields that have a limit are cleared first, so that the blame falls on those without.
        for has_limit in [true, false] {
            for index in (0..culprits.len()).rev() {
                if self.suspects[index].written.is_some() == has_limit {
                    culprits[index] = false;
                    culprits[index] = !self.fits(&culprits, 1);
                }
            }
        }
        let (mut fitting, mut failing) = (1, MAX_BOUND);
        while failing - fitting > 1 {
            let middle = i64::midpoint(fitting, failing);
            *(if self.fits(&culprits, middle) { &mut fitting } else { &mut failing }) = middle;
        }
        Some((
            self.suspects
                .into_iter()
                .zip(culprits)
                .filter(|(_, is_culprit)| *is_culprit)
                .map(|(suspect, _)| suspect)
                .collect(),
            fitting,
        ))
    }

    fn fits(&mut self, limited: &[bool], bound: i64) -> bool {
        visit(&mut self.schema, &mut |node| {
            if let Some(index) = self.suspects.iter().position(|suspect| suspect.path == *node.path)
                && let Some((_, limit)) = limit(node)
            {
                *limit = if limited[index] { Some(bound) } else { self.suspects[index].written };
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
