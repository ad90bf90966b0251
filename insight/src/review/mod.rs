//! Compares CRDs with Kubernetes' API conventions. The server accepts all that is found here: it is advice.

mod borrowed;
mod bounds;
mod checks;
mod names;
mod repair;
mod status;
mod types;

use std::collections::BTreeMap;
use std::ops::Range;

use messages::authoring::{Advice, CheckResult};
use text::json::ValueExt;
use words::say;

pub use self::checks::Check;
pub use self::repair::Repair;
use crate::manifest::Manifest;
use crate::schema_tree::{Version, Written, definitions_in};
use crate::source::{File, Source, spliced};

/// The annotation in which a CRD names the checks that it turns off, with commas between them.
const DISABLING_ANNOTATION: &str = "crd-playground.local/review-disable";

/// The review of one CRD.
pub struct Review {
    pub name: String,
    pub line: u32,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

pub struct Finding {
    pub check: Check,
    /// Such as `spec.ports[].name`; empty if it is about the kind.
    pub field: String,
    /// Backticks enclose code.
    pub message: String,
    /// Bytes of the file.
    pub range: Range<usize>,
    pub line: u32,
    /// Counted in characters, from 1.
    pub column: usize,
    /// Only where no choice is left to the author.
    pub repair: Option<Repair>,
}

/// Reviews each CRD in a file, with all checks but the `disabled` ones.
pub fn review(file: File, disabled: &[Check]) -> Vec<Review> {
    definitions_in(&[file]).iter().map(|definition| review_definition(definition, disabled)).collect()
}

/// The text with the repairs of these findings made.
pub fn repaired<'f>(text: &str, findings: impl IntoIterator<Item = &'f Finding>) -> String {
    spliced(text, &repair::combine(findings))
}

/// The review as the page shows it: every check, with what it found. Nothing if the file has no CRD.
pub fn review_by_check(file: File) -> Vec<CheckResult> {
    let source = Source::new(file.0, file.1);
    let reviews = review(file, &[]);
    let result = |check: Check| {
        let (mut findings, mut advice) = (Vec::new(), Vec::new());
        for review in &reviews {
            for finding in review.findings.iter().filter(|finding| finding.check == check) {
                findings.push(finding);
                advice.push(Advice {
                    message: finding.message.clone(),
                    span: source.span(finding.range.clone()),
                    fix: finding.repair.as_ref().map(|repair| source.fix(&repair.title, &repair.splices)),
                });
            }
        }
        let splices = repair::combine(findings);
        CheckResult {
            id: check.id().into(),
            title: check.title(),
            reason: check.reason(),
            link: check.link(),
            advice,
            fix_all: (!splices.is_empty()).then(|| source.fix(&say!("repair-all"), &splices)),
        }
    };
    if reviews.is_empty() { Vec::new() } else { Check::ALL.map(result).into() }
}

fn review_definition(definition: &Manifest, disabled: &[Check]) -> Review {
    let mut found = Findings::default();
    for version in Version::all_of(definition).into_iter().filter(|version| version.is_served()) {
        names::check_kind(&mut found, version);
        let Some(root) = version.schema() else { continue };
        status::check(&mut found, version, &root);
        for field in root.descendants(&|field| !field.is_standard() && !borrowed::is_borrowed(field)) {
            names::check(&mut found, &field);
            types::check(&mut found, &field);
            bounds::check(&mut found, &field);
        }
    }
    let metadata = &definition.value["metadata"];
    let annotated = metadata["annotations"][DISABLING_ANNOTATION].text().split(',');
    let annotated: Vec<Check> = annotated.filter_map(|id| Check::named(id.trim())).collect();
    let mut findings = found.merge_versions();
    findings.retain(|finding| !disabled.contains(&finding.check) && !annotated.contains(&finding.check));
    findings.sort_by_key(|finding| finding.range.start);
    Review { name: metadata["name"].text().into(), line: Written::root(definition).lines().0, findings }
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, check: Check, field: &str, at: Written, message: String) -> &mut Finding {
        let (source, range) = (&at.manifest.source, at.head());
        let before = source.slice(source.line_at(range.start).start..range.start);
        self.0.push_mut(Finding {
            check,
            field: field.into(),
            message,
            line: source.line_number(range.start),
            column: 1 + before.chars().count(),
            range,
            repair: None,
        })
    }

    /// What several versions have in common is said once, at the first, and repaired in all.
    fn merge_versions(self) -> Vec<Finding> {
        let mut merged: Vec<Finding> = Vec::new();
        let mut places = BTreeMap::new();
        for finding in self.0 {
            let place = *places.entry((finding.check, finding.message.clone())).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(first) => first.repair = Repair::both(first.repair.take(), finding.repair),
                None => merged.push(finding),
            }
        }
        merged
    }
}
