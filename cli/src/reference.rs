//! `reference`: documentation of CRDs, as one file.

use std::path::PathBuf;

use anyhow::{Result, bail};
use insight::reference::{references, write_references};
use messages::authoring::ReferenceFormat;

use crate::definitions::Definitions;
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::{Outcome, print};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders that hold CRDs; - reads standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the document
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For a repository, or a generator of sites
    #[default]
    Markdown,
    /// One page that needs no other file
    Html,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let references =
        references(&Definitions::read(args.kubernetes.release, &args.search, &args.paths, &[])?.texts());
    if references.is_empty() {
        bail!("no version of these CRDs is served");
    }
    let format = match args.output {
        Format::Markdown => ReferenceFormat::Markdown,
        Format::Html => ReferenceFormat::Html,
    };
    print(&write_references(&references, format))?;
    Ok(Outcome::Clean)
}
