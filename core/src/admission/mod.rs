//! What may still change or refuse a write: policies, webhooks and quota.

mod attributes;

pub use attributes::{Attributes, Operation};
