//! One cluster: the API server, its store and its controllers. [`Cluster`] is the handle on it.
//!
//! A request goes through [`server`], which asks [`rbac`] and `admission`, and finds what differs by kind in [`kinds`].

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod admission;
mod cluster;
mod controllers;
pub mod kinds;
pub mod outbound;
pub mod patch;
pub mod rbac;
pub mod server;
pub mod store;

pub use self::cluster::{Caller, Cluster, Controllers, Nodes, Pace, RECONCILES_PER_ADVANCE, Snapshot};
pub use self::controllers::{Alert, Errand, Unrest};
pub use self::server::Watch;
