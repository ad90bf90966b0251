//! The two kinds that only the playground has. They stand in for the programs that would run in a cluster.

pub mod operator;
mod template;
pub mod webhook;

pub use template::Scope;

use schema::typed::{META, Package};

pub const GROUP: &str = "crd-playground.local";
const API_VERSION: &str = "crd-playground.local/v1";

static TYPES: Package = Package::new(include_str!("playground.types"), &[&META]);
