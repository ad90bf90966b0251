//! `review`: CRDs against Kubernetes' API conventions, in the formats of `validate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use insight::review::{Check, Finding, Review, repaired, review};
use messages::validation::{self, File, Severity, Status, Verdict};
use serde_json::{Value, json};

use crate::definitions::Definitions;
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::validate::report::{self, Format};
use crate::{Outcome, counted, files, json_text, print};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders that hold CRDs; - reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Checks to turn off, with commas between them
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = check_parser())]
    disable: Vec<Check>,
    /// Make the sure fixes in the files, and report what is left
    #[arg(long, conflicts_with = "render")]
    fix: bool,
    /// The form of the report
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

struct Reviewed {
    file: File,
    reviews: Vec<Review>,
}

fn check_parser() -> impl TypedValueParser<Value = Check> {
    let choices = Check::ALL.map(|check| PossibleValue::new(check.id()).help(check.title()));
    PossibleValuesParser::new(choices).try_map(|id| Check::named(&id).ok_or("there is no such check"))
}

pub fn run(args: &Args) -> Result<Outcome> {
    if args.fix && args.paths.iter().any(|path| files::is_stdin(path)) {
        bail!("--fix changes files, so it cannot read standard input");
    }
    let mut all = Vec::new();
    for mut file in Definitions::read(args.kubernetes.release, &args.search, &args.paths, &[])?.files {
        if args.fix {
            fix(&mut file, &args.disable)?;
        }
        let reviews = review((&file.name, &file.text), &args.disable);
        all.push(Reviewed { file, reviews });
    }
    print(&match args.output {
        Format::Text => text_report(&all),
        Format::Json => json_text(&json_report(&all)),
        Format::Github => each_finding(&all, explained, report::annotation) + &summary(&all),
        Format::Junit => {
            let verdicts: Vec<_> = all.iter().map(|reviewed| reviewed.verdicts(explained)).collect();
            report::junit("review", &verdicts, Severity::Warning)
        }
    })?;
    Ok(Outcome::of(findings(&all).next().is_some()))
}

fn fix(file: &mut File, disabled: &[Check]) -> Result<()> {
    let before = file.text.clone();
    // Fixes that touch the same text are made one after the other.
    loop {
        let reviews = review((&file.name, &file.text), disabled);
        let fixed = repaired(&file.text, reviews.iter().flat_map(|review| &review.findings));
        if fixed == file.text {
            break;
        }
        file.text = fixed;
    }
    if file.text != before {
        files::rewrite(Path::new(&file.name), &before, &file.text)
            .with_context(|| format!("cannot write {}", file.name))?;
    }
    Ok(())
}

fn findings(all: &[Reviewed]) -> impl Iterator<Item = &Finding> {
    all.iter().flat_map(|reviewed| &reviewed.reviews).flat_map(|review| &review.findings)
}

fn brief(finding: &Finding) -> String {
    format!("{} [{}]", finding.message, finding.check.id())
}

fn explained(finding: &Finding) -> String {
    format!("{}\n{}\n{}", brief(finding), finding.check.reason(), finding.check.link())
}

/// Each reason is given once, after the findings.
fn text_report(all: &[Reviewed]) -> String {
    let mut text = each_finding(all, brief, report::snippet);
    for check in Check::ALL {
        let count = findings(all).filter(|finding| finding.check == check).count();
        if count > 0 {
            text += &format!("{} ({count}): {}\n  {}\n\n", check.id(), check.reason(), check.link());
        }
    }
    text + &summary(all)
}

fn summary(all: &[Reviewed]) -> String {
    let definitions = all.iter().map(|reviewed| reviewed.reviews.len()).sum();
    let fixable = findings(all).filter(|finding| finding.repair.is_some()).count();
    let total = counted(findings(all).count(), "finding");
    format!("{}: {total}, {fixable} that --fix settles\n", counted(definitions, "CRD"))
}

fn each_finding(
    all: &[Reviewed],
    word: fn(&Finding) -> String,
    show: fn(&str, &Verdict, &validation::Finding) -> String,
) -> String {
    let mut text = String::new();
    for reviewed in all {
        for verdict in reviewed.verdicts(word) {
            text.extend(verdict.findings.iter().map(|finding| show(&reviewed.file.text, &verdict, finding)));
        }
    }
    text
}

/// The report of `validate`, with more about each finding.
fn json_report(all: &[Reviewed]) -> Value {
    let mut objects = Vec::new();
    for reviewed in all {
        for (verdict, review) in
            reviewed.verdicts(|finding| finding.message.clone()).iter().zip(&reviewed.reviews)
        {
            let object = objects.push_mut(json!(verdict));
            for (index, finding) in review.findings.iter().enumerate() {
                let entry = &mut object["findings"][index];
                entry["check"] = finding.check.id().into();
                entry["reason"] = finding.check.reason().into();
                entry["link"] = finding.check.link().into();
                entry["fix"] = json!(finding.repair.as_ref().map(|repair| &repair.title));
            }
        }
    }
    let valid = objects.iter().filter(|object| object["status"] == json!(Status::Valid)).count();
    let summary = json!({ "valid": valid, "invalid": objects.len() - valid, "skipped": 0 });
    json!({ "version": 1, "summary": summary, "objects": objects })
}

impl Reviewed {
    fn verdicts(&self, word: fn(&Finding) -> String) -> Vec<Verdict> {
        let warning = |finding: &Finding| validation::Finding {
            severity: Severity::Warning,
            field: finding.field.clone(),
            message: word(finding),
            line: finding.line as usize,
            column: finding.column,
            span: finding.range.clone(),
        };
        let verdict = |review: &Review| Verdict {
            file: self.file.name.clone(),
            line: review.line as usize,
            api_version: "apiextensions.k8s.io/v1".into(),
            kind: "CustomResourceDefinition".into(),
            namespace: String::new(),
            name: review.name.clone(),
            status: if review.findings.is_empty() { Status::Valid } else { Status::Invalid },
            findings: review.findings.iter().map(warning).collect(),
        };
        self.reviews.iter().map(verdict).collect()
    }
}
