//! `diff`: what a new edition of some CRDs would break.

mod accepted;
mod findings;
mod report;

use std::path::PathBuf;

use anyhow::Result;
use insight::upgrade::{Severity, upgrades_from};

use self::accepted::Accepted;
use self::report::{Format, Report};
use crate::definitions::Definitions;
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::{Outcome, one_line, print};

#[derive(clap::Args)]
pub struct Args {
    /// The file or folder with the CRDs as they are; - reads standard input
    old: PathBuf,
    /// The file or folder with the CRDs as they will be
    new: PathBuf,
    /// Stored objects, such as the output of `kubectl get -o yaml`, to see what becomes of them
    #[arg(long, value_name = "PATH")]
    objects: Vec<PathBuf>,
    /// A list of findings that are meant, in the form that `-o ids` prints
    #[arg(long, value_name = "FILE")]
    accept: Option<PathBuf>,
    /// The least severity that makes the exit status 1
    #[arg(long, value_enum, default_value_t, value_name = "SEVERITY")]
    fail_on: Threshold,
    /// The form of the report
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Threshold {
    #[default]
    Warning,
    Error,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut accepted = args.accept.as_deref().map(Accepted::read).transpose()?.unwrap_or_default();
    let old = Definitions::read(
        args.kubernetes.announced(),
        &args.search,
        std::slice::from_ref(&args.old),
        &args.search.read_all(&args.objects)?,
    )?;
    let mut upgrades = Vec::new();
    for new in args.search.read_all(std::slice::from_ref(&args.new))? {
        upgrades.append(&mut upgrades_from(
            old.validator.cluster(),
            &old.crds,
            (&new.file.name, &new.file.text),
        ));
    }

    let crds: Vec<&str> = old.crds.iter().filter_map(|crd| crd["metadata"]["name"].as_str()).collect();
    let mut findings = Vec::new();
    for name in &crds {
        findings.append(&mut findings::of(name, upgrades.iter().find(|upgrade| upgrade.name == *name)));
    }
    for finding in &mut findings {
        finding.is_accepted = accepted.covers(&finding.id());
    }
    for place in accepted.unused() {
        anstream::eprintln!("warning: {}: this line accepts no finding", one_line(&place));
    }

    let least = match args.fail_on {
        Threshold::Warning => Severity::Warning,
        Threshold::Error => Severity::Error,
    };
    let fails = findings.iter().any(|finding| !finding.is_accepted && finding.severity >= least);
    let objects =
        (!args.objects.is_empty()).then(|| upgrades.iter().map(|upgrade| upgrade.objects.len()).sum());
    print(&Report { crds, findings, objects }.render(args.output)?)?;
    Ok(Outcome::of(fails))
}
