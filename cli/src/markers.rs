//! `markers`: a CRD, or what changed in it, as kubebuilder's markers.

use std::path::PathBuf;

use anyhow::{Result, bail};
use insight::markers::{changed_markers, markers};
use messages::authoring::MarkerGroup;
use serde_json::json;

use crate::definitions::Definitions;
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::{Outcome, json_text, print};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders that hold CRDs; - reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The earlier CRDs: only what changed since is written
    #[arg(long, value_name = "PATH")]
    since: Vec<PathBuf>,
    /// Only this field, such as spec.ports[].name, and those below it
    #[arg(long)]
    field: Option<String>,
    /// The form of the output
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Go comments, under headings that say where they go
    #[default]
    Text,
    /// The same groups, for a program
    Json,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let definitions = Definitions::read(args.kubernetes.release, &args.search, &args.paths, &[])?;
    let files = definitions.texts();
    let mut groups = match args.since.as_slice() {
        [] => markers(&files),
        since => changed_markers(
            &Definitions::read(args.kubernetes.release, &args.search, since, &[])?.texts(),
            &files,
        ),
    };
    if let Some(field) = &args.field {
        groups.retain(|group| is_within(group, field));
        if groups.is_empty() && !markers(&files).iter().any(|group| is_within(group, field)) {
            bail!("no CRD has the field {field}");
        }
    }
    print(&match args.output {
        Format::Text => groups.iter().map(MarkerGroup::to_comments).collect::<Vec<_>>().join("\n"),
        Format::Json => json_text(&json!({ "version": 1, "groups": groups })),
    })?;
    Ok(Outcome::Clean)
}

fn is_within(group: &MarkerGroup, field: &str) -> bool {
    let rest = group.field.strip_prefix(field.trim_start_matches('.'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
