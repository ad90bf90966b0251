//! What may still change or refuse a write: policies, webhooks and quota.

mod attributes;
pub mod lifecycle;
pub mod quota;

pub use attributes::{Attributes, Operation};
