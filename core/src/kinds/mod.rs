//! What differs by kind. The server knows a kind only as a [`Resource`] with a [`Strategy`].

pub mod builtin;
pub mod crd;
pub mod custom;
mod resource;
mod strategy;

pub use resource::{Conventions, Generation, Resource, ScalePaths, Scope};
pub use strategy::{Column, Strategy, Write};
