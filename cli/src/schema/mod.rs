//! `schema`: a CRD's versions as JSON Schema, for editors and kubeconform.

mod export;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use self::export::export;
use crate::definitions::Choice;
use crate::files::check_replaceable;
use crate::{Outcome, json_text, one_line, print};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Write every served version to DIR/GROUP/KIND_VERSION.json
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let definitions = args.choice.read()?;
    let Some(folder) = &args.output_dir else {
        print(&json_text(&export(&args.choice.one(&definitions)?)))?;
        return Ok(Outcome::Clean);
    };
    for version in args.choice.all(&definitions)? {
        let path = folder.join(version.group()).join(format!(
            "{}_{}.json",
            version.kind().to_lowercase(),
            version.name
        ));
        write(&path, &export(&version)).with_context(|| format!("cannot write {}", path.display()))?;
        print(&(one_line(&path.to_string_lossy()) + "\n"))?;
    }
    Ok(Outcome::Clean)
}

fn write(path: &Path, schema: &Value) -> Result<()> {
    let Some(folder) = path.parent() else { bail!("it has no folder") };
    fs::create_dir_all(folder)?;
    check_replaceable(path)?;
    Ok(fs::write(path, format!("{schema:#}\n"))?)
}
