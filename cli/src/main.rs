//! The engine outside the browser: a server for real clients, and checks for CI.

mod definitions;
mod diff;
mod envtest;
mod files;
mod kubernetes;
mod markers;
mod printing;
mod reference;
mod review;
mod sample;
mod schema;
mod serve;
mod test;
mod validate;

use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::printing::{json_text, one_line, print, printable};

/// Check custom resources as Kubernetes does, and serve them to real clients, without a cluster
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if all is well, 1 for findings, 2 if the command could not do its work."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Validate objects against their CRDs, rules and admission policies
    #[command(after_help = "Examples:
  crd-playground validate config/
  crd-playground validate --kubernetes 1.30-1.37 config/crd
  helm template . | crd-playground validate --crd crds/ --ignore-missing
  crd-playground validate --crd crd.yaml --old before.yaml after.yaml")]
    Validate(validate::Args),
    /// Play scenarios, and compare what their commands print with what the files expect
    #[command(after_help = "Examples:
  crd-playground test tests/ README.md
  crd-playground test --update tests/rules.txt")]
    Test(test::Args),
    /// Show what a new edition of CRDs breaks, and what it does to stored objects
    #[command(after_help = "Examples:
  git show main:crd.yaml | crd-playground diff - crd.yaml
  crd-playground diff old/ new/ --objects backup.yaml")]
    Diff(diff::Args),
    /// Run an API server on 127.0.0.1 for kubectl, Helm and controllers
    #[command(after_help = "Examples:
  crd-playground serve -f config/crd
  crd-playground serve --port 6443 --kubeconfig dev.yaml --node")]
    Serve(serve::Args),
    /// Write stand-ins for etcd and kube-apiserver, for controller-runtime's tests, and print their folder
    #[command(after_help = "Examples:
  KUBEBUILDER_ASSETS=$(crd-playground envtest bin/playground) go test ./...
  crd-playground envtest bin/playground --kubernetes latest --controllers")]
    Envtest(envtest::Args),
    #[command(hide = true)]
    Etcd(envtest::etcd::Args),
    #[command(hide = true)]
    KubeApiserver(envtest::apiserver::Args),
    /// Export a CRD as JSON Schema, for editors and kubeconform
    #[command(after_help = "Examples:
  crd-playground schema crd.yaml > crontab.schema.json
  crd-playground schema config/crd --output-dir schemas")]
    Schema(schema::Args),
    /// Write an object of a CRD's kind
    #[command(after_help = "Examples:
  crd-playground sample crd.yaml > object.yaml
  crd-playground sample config/crd --kind CronTab --full")]
    Sample(sample::Args),
    /// Compare CRDs with Kubernetes' API conventions
    #[command(after_help = "Examples:
  crd-playground review config/crd
  crd-playground review crd.yaml --disable descriptions,unbounded-strings --fix")]
    Review(review::Args),
    /// Write the kubebuilder markers from which controller-gen would generate a CRD
    #[command(after_help = "Examples:
  crd-playground markers crd.yaml --field spec.replicas
  git show HEAD:crd.yaml | crd-playground markers crd.yaml --since -")]
    Markers(markers::Args),
    /// Write reference documentation for CRDs
    #[command(after_help = "Examples:
  crd-playground reference config/crd > API.md
  crd-playground reference config/crd --output html > api.html")]
    Reference(reference::Args),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Examples:
  source <(crd-playground completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// With the system's allocator, `validate` spends a quarter of its time in it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended that could do its work.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Clean,
    Findings,
}

impl Outcome {
    fn of(has_findings: bool) -> Outcome {
        if has_findings { Outcome::Findings } else { Outcome::Clean }
    }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Validate(args) => validate::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Envtest(args) => envtest::run(&args),
        Command::Etcd(args) => envtest::etcd::run(&args),
        Command::KubeApiserver(args) => envtest::apiserver::run(args),
        Command::Diff(args) => diff::run(&args),
        Command::Sample(args) => sample::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Markers(args) => markers::run(&args),
        Command::Reference(args) => reference::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    match outcome {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(error) => {
            anstream::eprintln!("error: {}", printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Outcome::Clean)
}

fn now_ms() -> i64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |since| since.as_millis().try_into().unwrap_or(i64::MAX))
}

/// `1 object`, `2 objects`
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
