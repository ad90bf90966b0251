//! Files, terminals and a shell around a cluster.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod completion;
mod files;
mod interpret;
mod invocation;
mod process;
mod programs;
mod proxies;
mod session;
mod shell;
mod terminals;
mod undo;
mod world;

pub use self::invocation::Invocation;
pub use self::shell::{DiscoveryCache, Options, Output, Shell};
