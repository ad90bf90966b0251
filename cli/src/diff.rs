//! `diff`: what a new edition of some CRDs would break.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use insight::{Fate, ObjectFate, Upgrade, upgrades};

use crate::definitions::Definitions;
use crate::{Outcome, counted, files, print, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The file or folder with the CRDs as they are; - reads standard input
    old: PathBuf,
    /// The file or folder with the CRDs as they will be
    new: PathBuf,
    /// Stored objects, such as the output of `kubectl get -o yaml`, to see what becomes of them
    #[arg(long, value_name = "PATH")]
    objects: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let old = Definitions::read(std::slice::from_ref(&args.old), &files::read_all(&args.objects)?)?;
    let new = files::read_all(std::slice::from_ref(&args.new))?;
    let upgrades: Vec<_> = new
        .iter()
        .flat_map(|new| upgrades(old.validator.cluster(), (&new.file.name, &new.file.text)))
        .collect();

    let (mut out, mut findings) = (String::new(), 0);
    for name in old.crds.iter().filter_map(|crd| crd["metadata"]["name"].as_str()) {
        let lines = match upgrades.iter().find(|upgrade| upgrade.name == name) {
            Some(upgrade) => describe(upgrade),
            None => vec!["the CRD is gone; deleting it deletes all its objects".into()],
        };
        findings += lines.len();
        writeln!(out, "{name}{}", if lines.is_empty() { ": nothing breaks" } else { "" })?;
        lines.iter().try_for_each(|line| writeln!(out, "  {}", line.replace('\n', "\n    ")))?;
    }
    let mut summary = format!("{} in {}", counted(findings, "finding"), counted(old.crds.len(), "CRD"));
    if !args.objects.is_empty() {
        write!(
            summary,
            " and {}",
            counted(upgrades.iter().map(|upgrade| upgrade.objects.len()).sum(), "object")
        )?;
    }
    print(&printable(&format!("{out}\n{summary}\n")))?;
    Ok(Outcome::of(findings > 0))
}

fn describe(upgrade: &Upgrade) -> Vec<String> {
    let mut lines: Vec<_> =
        upgrade.refusals.iter().map(|reason| format!("the server refuses the update: {reason}")).collect();
    lines.extend(upgrade.changes.iter().map(|change| {
        let place = format!("{}:{}", change.location.file, change.location.line);
        let subject = format!("{} {}", change.version, change.field);
        [&place, subject.trim(), &change.text]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(": ")
    }));
    lines.extend(upgrade.objects.iter().filter_map(describe_fate));
    lines
}

fn describe_fate(object: &ObjectFate) -> Option<String> {
    let mut fates = Vec::from_iter(match object.fate {
        Fate::Valid => None,
        Fate::Forgiven => {
            Some("becomes invalid, which ratcheting forgives while those fields stay as they are".into())
        }
        Fate::Invalid => Some("becomes invalid, and every update is refused until it is mended".into()),
    });
    fates.extend((!object.lost.is_empty()).then(|| format!("loses {}", object.lost.join(", "))));
    let name = format!("{}/{}", object.namespace, object.name);
    let errors: String = object.errors.iter().flat_map(|error| ["\n", error]).collect();
    (!fates.is_empty())
        .then(|| format!("object {} {}{errors}", name.trim_start_matches('/'), fates.join("; it ")))
}
