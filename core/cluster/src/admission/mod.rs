//! What may still change or refuse a write: policies, webhooks and quota.

mod attributes;
pub mod evaluation;
pub mod lifecycle;
pub mod matching;
pub mod plugins;
pub mod policy;
pub mod quota;
pub mod webhook;

pub use attributes::{Attributes, Operation};
