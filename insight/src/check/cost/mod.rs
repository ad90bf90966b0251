//! Shows each rule's estimated cost and, where that is too high, the limits that would make it fit.

mod experiment;

use std::ops::Range;

use messages::editor::{Mark, MarkKind};

use self::experiment::{Culprit, Expression, Goal};
use super::{Report, help};
use crate::manifest::Manifest;
use crate::{paths, wording};
use api::{Cause, FieldError, RuleField};
use schema::Schema;
use schema::rules::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
use words::say;

/// Each search compiles its expressions some dozens of times.
const MAX_SEARCHES: usize = 8;

/// Whether this module has the mark for an error.
pub fn explains(error: &FieldError) -> bool {
    matches!(error.cause, Cause::OverBudget { .. } | Cause::AddsToTotalCost)
}

/// `schemas` are those of the CRD's versions, and `errors` what the server says to it.
pub fn mark(report: &mut Report, manifest: &Manifest, schemas: &[Schema], errors: &[&FieldError]) {
    // An object with both counts as a map of any size. The costs below it fall once that is mended.
    let is_misleading = errors.iter().any(|error| error.cause == Cause::PropertiesAndValues);
    let mut marker = Marker { report, manifest, is_misleading, searches: 0, refusals: Vec::new() };
    for error in errors.iter().filter(|error| explains(error)) {
        marker.refusals.push((manifest.target_of(&paths::written_path(&error.path.to_field())), error));
    }
    for (version, schema) in schemas.iter().enumerate() {
        marker.version(version, schema);
    }
}

struct Marker<'m, 'a> {
    report: &'m mut Report<'a>,
    manifest: &'m Manifest<'m>,
    /// The server's errors about costs, each with its place.
    refusals: Vec<(Range<usize>, &'m FieldError)>,
    is_misleading: bool,
    searches: usize,
}

impl Marker<'_, '_> {
    fn version(&mut self, version: usize, schema: &Schema) {
        let expressions = experiment::expressions(schema);
        for expression in &expressions {
            self.expression(version, expression, &expressions);
        }
        let range = self.manifest.target_of(&schema.path);
        let Some(server) = self.refusal(&range) else { return };
        let total = grouped(experiment::total(&expressions));
        let limit = grouped(SCHEMA_COST_LIMIT);
        let message = say!("cost-total", total, limit);
        let remedy = self.search(version, Goal::Total, &expressions);
        let mark = self.report.mark(MarkKind::Error, range, &say!("cost-total-label"), &message);
        mark.server = server;
        mark.help = help::COST.into();
        advise(mark, self.manifest, remedy);
    }

    fn expression(&mut self, version: usize, expression: &Expression, all: &[Expression]) {
        let range = self.manifest.target_of(&expression.path());
        let cost = grouped(expression.cost);
        let limit = grouped(RULE_COST_LIMIT);
        let mut message = match expression.field {
            RuleField::Rule => say!("cost-of-rule", cost, limit),
            RuleField::MessageExpression => {
                say!("cost-of-message", cost, limit)
            }
        };
        if expression.times > 1 {
            let times = grouped(expression.times);
            message = wording::sentences(&message, &say!("cost-times", times));
        }
        let is_over = expression.cost > RULE_COST_LIMIT;
        let remedy =
            if is_over { self.search(version, Goal::One(expression), all) } else { Remedy::NotSought };
        let mark = match self.refusal(&range) {
            Some(server) => {
                let label = if is_over { say!("cost-over-label") } else { say!("cost-adds-label") };
                let mark = self.report.mark(MarkKind::Error, range, &label, &message);
                mark.server = server;
                mark
            }
            None if expression.field == RuleField::Rule => {
                self.report.mark(MarkKind::Note, range, &say!("cost-label", cost), &message)
            }
            None => return,
        };
        mark.help = help::COST.into();
        if !is_over && mark.kind == MarkKind::Error {
            add_line(mark, &say!("cost-adds"));
            mark.links.push(self.manifest.location(&paths::schema_root(version)));
        }
        advise(mark, self.manifest, remedy);
    }

    /// The server's errors at a place, if it has any.
    fn refusal(&self, range: &Range<usize>) -> Option<String> {
        let here = self.refusals.iter().filter(|(place, _)| place == range);
        let errors: Vec<String> = here.map(|(_, error)| error.to_string()).collect();
        (!errors.is_empty()).then(|| errors.join("\n"))
    }

    fn search(&mut self, version: usize, goal: Goal, all: &[Expression]) -> Remedy {
        if self.is_misleading || (self.searches >= MAX_SEARCHES && !matches!(goal, Goal::Total)) {
            return Remedy::NotSought;
        }
        self.searches += 1;
        experiment::culprits(&self.manifest.value, version, goal, all).map_or(Remedy::None, Remedy::Limits)
    }
}

enum Remedy {
    NotSought,
    None,
    Limits(Vec<Culprit>),
}

fn advise(mark: &mut Mark, manifest: &Manifest, remedy: Remedy) {
    let culprits = match remedy {
        Remedy::NotSought => return,
        Remedy::None => {
            add_line(mark, &say!("cost-no-limit-fits"));
            return;
        }
        Remedy::Limits(culprits) => culprits,
    };
    let mut edits = Vec::new();
    for Culprit { path, keyword, written, limit } in &culprits {
        let field = paths::field_of(path);
        let advice = match written {
            Some(_) => say!("cost-limit-too-high", field, keyword, limit),
            None => say!("cost-limit-missing", field, keyword, limit),
        };
        add_line(mark, &advice);
        mark.links.push(manifest.location(path));
        let node = manifest.find(path).node;
        edits.extend(match written {
            Some(_) => node.entry(keyword).map(|(_, old)| (manifest.range(old), limit.to_string())),
            None => manifest.insertion(node, &format!("{keyword}: {limit}")),
        });
    }
    let title = match culprits.as_slice() {
        [only] => say!("fix-set-limit", keyword = only.keyword, limit = only.limit),
        _ => {
            add_line(mark, &say!("cost-limits-trade"));
            say!("fix-set-limits")
        }
    };
    // Through an alias, two fields may be one place in the text.
    let is_distinct =
        edits.iter().enumerate().all(|(index, edit)| edits[..index].iter().all(|other| other.0 != edit.0));
    if edits.len() == culprits.len() && is_distinct {
        mark.fixes.push(manifest.source.fix(&title, &edits));
    }
}

fn add_line(mark: &mut Mark, line: &str) {
    mark.message.extend(["\n", line]);
}

/// `1234567` as `1,234,567`.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        say!("cost-digit-groups", thousands = grouped(number / 1000), rest = format!("{:03}", number % 1000))
    }
}
