//! The way to the value that a walk has reached. It lives on the stack, and becomes a path only for a message.

use serde_json::Value;

use super::Schema;
use super::structural::Holds;
use api::{Path, Segment};
use text::json::ValueExt;

#[derive(Clone, Copy)]
pub enum Trail<'a> {
    Start(&'a Path),
    Field(&'a Trail<'a>, &'a str),
    /// An entry of a map.
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    pub const ROOT: Trail<'static> = Trail::Start(&Path::ROOT);

    pub fn path(&self) -> Path {
        let (parent, segment) = match *self {
            Self::Start(path) => return path.clone(),
            Self::Field(parent, name) => (parent, Segment::Field(name.into())),
            Self::Key(parent, key) => (parent, Segment::Key(key.into())),
            Self::Index(parent, index) => (parent, Segment::Index(index)),
        };
        let mut path = parent.path();
        path.0.push(segment);
        path
    }

    /// The way from the start as OpenAPI writes it, with a dot before the keys of maps too.
    pub fn dotted(&self) -> String {
        match *self {
            Self::Start(_) => String::new(),
            Self::Field(Self::Start(_), name) => name.into(),
            Self::Field(parent, name) | Self::Key(parent, name) => parent.dotted() + "." + name,
            Self::Index(parent, index) => format!("{}[{index}]", parent.dotted()),
        }
    }
}

impl Schema {
    /// The schema of an object's field, and the trail to it.
    pub fn enter<'a>(&self, name: &'a str, trail: &'a Trail<'a>) -> Option<(&Self, Trail<'a>)> {
        match self.property(name) {
            Some(property) => Some((property, Trail::Field(trail, name))),
            None => Some((self.values()?, Trail::Key(trail, name))),
        }
    }

    /// Visits a value and all that is in it, as far as the schema holds what is `wanted`.
    pub fn walk_values(
        &self,
        value: &Value,
        trail: &Trail,
        wanted: fn(Holds) -> bool,
        visit: &mut dyn FnMut(&Self, &Value, &Trail),
    ) {
        if !wanted(self.holds) {
            return;
        }
        visit(self, value, trail);
        for (name, value) in value.entries() {
            if let Some((field, trail)) = self.enter(name, trail) {
                field.walk_values(value, &trail, wanted, visit);
            }
        }
        if let Some(item_schema) = &self.items {
            for (index, item) in value.items().iter().enumerate() {
                item_schema.walk_values(item, &Trail::Index(trail, index), wanted, visit);
            }
        }
    }
}
