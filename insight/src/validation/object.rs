//! An object that waits to be validated. It is kept as the JSON that will be sent, in a tenth of a tree's memory.

use std::ops::Range;

use serde_json::Value;

use api::Meta;
use text::json::{self, ValueExt};

pub struct Object {
    pub api_version: Box<str>,
    pub kind: Box<str>,
    pub namespace: Box<str>,
    pub name: Box<str>,
    pub(super) has_resource_version: bool,
    json: Box<str>,
    /// Its document or, in a list, its item.
    pub(super) span: Range<usize>,
}

impl Object {
    /// One that stands in no file.
    pub(super) fn new(value: &Value) -> Self {
        Self::at(value, 0..0)
    }

    pub(super) fn at(value: &Value, span: Range<usize>) -> Self {
        Self {
            api_version: value["apiVersion"].text().into(),
            kind: value["kind"].text().into(),
            namespace: value.namespace().into(),
            name: value.name().into(),
            has_resource_version: !value.resource_version().is_empty(),
            // A copy, since shrinking in place would keep the writer's spare room.
            json: json::to_string(value).as_str().into(),
            span,
        }
    }

    pub fn is(&self, kind: &str) -> bool {
        *self.kind == *kind
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    /// Builds the tree anew.
    pub fn to_value(&self) -> Value {
        json::parse(&self.json).unwrap_or_default()
    }
}
