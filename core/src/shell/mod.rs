//! Files, terminals and a shell around a cluster.

mod completion;
mod files;
mod interpret;
mod playground;
mod process;
mod programs;
mod session;
mod terminals;
mod world;

pub use playground::{DiscoveryCache, Options, Output, Playground};
