//! A Kubernetes API server for custom resources, and kubectl, as a library without I/O.
//!
//! Time and a seed are handed in, so the same inputs give the same cluster everywhere.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod admission;
mod api;
mod cel;
mod cluster;
mod controllers;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod insight;
mod kinds;
mod kubectl;
mod patch;
mod rbac;
mod scenario;
mod schema;
mod server;
mod shell;
mod sorted;
mod store;
mod text;
mod validation;

pub use api::{Request, Response};
pub use cluster::Watch;
pub use crd_playground_messages::scenario::ParseError;
pub use scenario::{Report, Turn, run_scenario};
pub use shell::{DiscoveryCache, Options, Output, Playground};

/// What the project's own front ends need. It is not stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::{Detail, Query, Status, media};
    pub use crate::cluster::{Cluster, Nodes, Pace};
    pub use crate::insight::{
        Fate, ObjectFate, Upgrade, check, check_edit, hover, inspect, new_object, sample, suggest, upgrades,
    };
    pub use crate::server::{MAX_BODY_BYTES, protobuf};
    pub use crate::text::time::Time;
    pub use crate::text::{base64, json, yaml::decode_text};
    pub use crate::validation::{Manifests, Problem, Validator, validate};
}
