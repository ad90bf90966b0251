//! jq and sed, as functions from text to text.
//!
//! Their libraries are large, so they are compiled in only with the feature `built-in`. The engine for JavaScript
//! goes without, and [`provide`]s a function that loads them as a module of their own.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(feature = "built-in")]
mod assignments;
#[cfg(feature = "built-in")]
mod budget;
#[cfg(feature = "built-in")]
mod jq;
#[cfg(feature = "built-in")]
mod sed;
#[cfg(feature = "built-in")]
mod terms;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// The most bytes that one job may print.
pub const MAX_OUTPUT: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
pub enum Job {
    Jq(Jq),
    Sed(Sed),
}

/// A filter, and jq's options by their long names.
#[derive(Default, Serialize, Deserialize)]
pub struct Jq {
    pub filter: String,
    /// Names without `$`, and values as JSON.
    pub variables: Vec<(String, String)>,
    pub raw_output: bool,
    pub join_output: bool,
    pub compact: bool,
    pub sort_keys: bool,
    pub null_input: bool,
    pub raw_input: bool,
    pub slurp: bool,
    pub exit_status: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Sed {
    pub script: String,
    /// Whether patterns are in the extended syntax, and not the basic one.
    pub extended: bool,
    /// Whether lines are printed only by `p`.
    pub quiet: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

/// Runs a job on its input, or says why it could not be run at all.
pub type Runner = fn(&Job, &str) -> Result<Output, String>;

static PROVIDED: OnceLock<Runner> = OnceLock::new();

/// Makes [`run`] call `runner`. Only the first call counts.
pub fn provide(runner: Runner) {
    PROVIDED.get_or_init(|| runner);
}

pub fn run(job: &Job, input: &str) -> Result<Output, String> {
    match (PROVIDED.get(), job) {
        (Some(runner), _) => runner(job, input),
        #[cfg(feature = "built-in")]
        (None, Job::Jq(options)) => jq::run(options, input),
        #[cfg(feature = "built-in")]
        (None, Job::Sed(options)) => Ok(sed::run(options, input)),
        #[cfg(not(feature = "built-in"))]
        (None, _) => Err("this build lacks the program".into()),
    }
}
