//! `sample`: an object to start from.

use anyhow::{Context, Result};
use insight::sample;
use messages::query::Fullness;

use crate::definitions::Choice;
use crate::{Outcome, print, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Every field, and not only those that are required
    #[arg(long)]
    full: bool,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let definitions = args.choice.read()?;
    let version = args.choice.one(&definitions)?;
    let fullness = if args.full { Fullness::Full } else { Fullness::Minimal };
    let cluster = definitions.validator.cluster();
    let object = sample(cluster, &version.api_version(), version.kind(), fullness)
        .context("no YAML can be written: look for control characters in the schema's names and defaults")?;
    print(&object.text)?;
    for problem in &object.problems {
        anstream::eprintln!(
            "warning: no valid object was found; the server refuses this one: {}",
            printable(problem)
        );
    }
    Ok(Outcome::Clean)
}
