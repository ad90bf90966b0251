//! What differs by kind. The server knows a kind only as a [`Resource`] with a [`Strategy`].

pub mod builtin;
pub mod crd;
pub mod custom;
pub mod digest;
pub mod fields;
pub mod parts;
pub mod playground;
pub mod policy;
pub mod read;
mod registry;
mod resource;
mod strategy;
pub mod types;

pub use registry::{Registry, ResourceRef, defined_by};
pub use resource::{Conventions, Generation, Resource, ScalePaths, Scope};
pub use strategy::{Column, Strategy, Write};
