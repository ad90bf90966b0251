//! `sample`: an object to start from.

use anyhow::{Context, Result};
use insight::sample;
use messages::query::Fullness;

use crate::definitions::Choice;
use crate::{Outcome, print};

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
    let object = sample(definitions.validator.cluster(), &version.api_version(), version.kind(), fullness);
    print(&object.context("the kind has no schema")?)?;
    Ok(Outcome::Clean)
}
