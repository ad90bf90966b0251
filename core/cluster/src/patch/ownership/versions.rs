//! An object in each version that one of its managers wrote in. A manager's fields mean something only there.
//!
//! Mirrors `versionConverter.Convert` of `apimachinery/pkg/util/managedfields/internal`.

use std::borrow::Cow;

use serde_json::Value;

use super::set::FieldSet;
use super::shape::{Duplicates, Shape};
use super::values;

/// Converts an object from one `apiVersion` to another, without pruning it.
pub type Convert<'a> = dyn Fn(&Value, &str, &str) -> Result<(Value, Shape<'a>), Unconverted> + 'a;

pub enum Unconverted {
    /// The server no longer knows the version.
    MissingVersion,
    Failed(String),
}

#[derive(Clone)]
pub(super) struct Versioned<'a> {
    pub api_version: &'a str,
    pub shape: Shape<'a>,
    pub value: Cow<'a, Value>,
}

impl<'a> Versioned<'a> {
    /// The converted object must fit its version's schema. With no webhook, only its `apiVersion` has changed.
    pub fn to<'b, 's: 'b>(
        &self,
        api_version: &'b str,
        convert: &Convert<'s>,
    ) -> Result<Versioned<'b>, Unconverted>
    where
        'a: 'b,
    {
        if api_version == self.api_version {
            return Ok(self.clone());
        }
        let (value, shape) = convert(&self.value, self.api_version, api_version)?;
        match shape.misfits(&value, Duplicates::Refused) {
            Some(misfits) => Err(Unconverted::Failed(misfits)),
            None => Ok(Versioned { api_version, shape, value: Cow::Owned(value) }),
        }
    }

    /// Every field that the object has, its structs among them.
    pub fn fields(&self) -> FieldSet {
        values::fields(self.shape, &self.value).with_structs(self.shape)
    }

    pub fn without(&self, unwanted: &FieldSet) -> Self {
        Self { value: Cow::Owned(values::without(self.shape, &self.value, unwanted)), ..*self }
    }
}

/// Turns a failure into its message after `context`, and a missing version into `None`.
pub(super) fn unless_missing<T>(
    converted: Result<T, Unconverted>,
    context: &str,
) -> Result<Option<T>, String> {
    match converted {
        Ok(object) => Ok(Some(object)),
        Err(Unconverted::MissingVersion) => Ok(None),
        Err(Unconverted::Failed(why)) => Err(format!("{context}{why}")),
    }
}
