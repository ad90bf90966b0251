//! A Kubernetes API server for custom resources, and kubectl, as a library without I/O.
//!
//! Time and a seed are handed in, so the same inputs give the same cluster everywhere.
//!
//! - [`Playground`] is a cluster with files and a shell: run kubectl, send requests, and read their [`trace`]s.
//! - [`validate`] checks a set of manifests against the CRDs and admission policies among them.
//! - [`run_scenario`] plays a file of commands, and compares what they print with what it expects.
//!
//! This crate is the whole stable API. The crates that it is built from may change in any release.

#![warn(missing_docs)]

mod playground;

pub use api::{Release, Request, Response, UnknownRelease};
pub use cluster::Watch;
pub use formats::scenario::ParseError;
pub use scenario::{Report, Turn, run_scenario};
pub use shell::{DiscoveryCache, Options, Output};

pub use self::playground::Playground;

/// What happened to a request, stage by stage. [`Playground::traces`] has an example.
pub mod trace {
    pub use api::trace::*;
}

/// What [`validate`] takes and gives.
pub mod validation {
    pub use messages::validation::{File, Finding, Settings, Severity, Status, Verdict};
}

/// Validates every object in `files`, as an update where `old` has an object of the same name.
///
/// Each object is sent, as a dry run, to a cluster that holds the CRDs and admission policies among the files.
/// That cluster's clock stands at `now_ms`, in milliseconds since 1970.
///
/// ```
/// use crd_playground_core::validate;
/// use crd_playground_core::validation::{File, Settings, Status};
///
/// let text = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Settings\n";
/// let files = [File { name: "settings.yaml".into(), text: text.into() }];
///
/// let verdicts = validate(&files, &[], Settings::default(), 0);
/// assert_eq!(verdicts[0].status, Status::Invalid);
/// let finding = &verdicts[0].findings[0];
/// assert_eq!((finding.field.as_str(), finding.line), ("metadata.name", 4));
/// ```
pub use insight::validation::validate;

/// Does what [`validate`] does, as another release than 1.34.
///
/// Before 1.34, the release decides only which CRDs and policies are accepted. Objects are validated as 1.34 does.
pub use insight::validation::validate_with_release;
