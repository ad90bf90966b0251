//! `x-kubernetes-validations`: rules are judged when their CRD is written, and then judge objects.

mod compile;
mod register;
mod run;
mod shape;

use std::sync::{Arc, OnceLock};

pub use self::compile::{Expression, Scope};
pub use self::register::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT, Stored, check, estimates};
pub use self::run::{check_default, computed_message};
use self::shape::Role;
pub use self::shape::field_types;
use super::Schema;
use cel::Shape;

/// The rules at and below one node of a schema. It mirrors the parts of the schema that hold any,
/// and is always walked together with it.
pub struct Rules {
    /// What `self` is here, if this node or one above it has rules. The items or values of what a rule
    /// above takes for neither a list nor a map have none.
    shape: Option<Arc<Shape>>,
    /// Compiled when an object first has a value here.
    compiled: OnceLock<Vec<compile::CompiledRule>>,
    /// With the index of each in the schema's properties.
    properties: Vec<(usize, Rules)>,
    items: Option<Box<Rules>>,
    values: Option<Box<Rules>>,
}

impl Rules {
    pub fn new(root: &Schema) -> Self {
        Self::at(root, Role::Resource, None)
    }

    fn at(schema: &Schema, role: Role, inherited: Option<&Arc<Shape>>) -> Self {
        let shape =
            inherited.cloned().or_else(|| (!schema.rules.is_empty()).then(|| shape::of(schema, role)));
        // Below a node that has no type, nothing has one.
        let untyped = shape.as_ref().filter(|shape| !shape.has_type());
        let below = |child: &Schema, own| {
            child.holds.rules.then(|| Self::at(child, Role::of(child), untyped.or(own)))
        };
        let properties = schema.properties.iter().enumerate().filter_map(|(index, (name, property))| {
            Some((index, below(property, shape.as_ref().and_then(|shape| shape.property(name)))?))
        });
        let element = |element: Option<&Schema>| {
            let own = shape.as_ref().map(|shape| shape.element());
            let mut rules = below(element?, own.flatten())?;
            if matches!(own, Some(None)) && untyped.is_none() {
                rules.shape = None;
            }
            Some(Box::new(rules))
        };
        Self {
            properties: properties.collect(),
            items: element(schema.items.as_deref()),
            values: element(schema.values()),
            compiled: OnceLock::new(),
            shape,
        }
    }

    /// The properties that hold rules: each one's name, schema and rules.
    fn properties<'a>(&self, schema: &'a Schema) -> impl Iterator<Item = (&'a str, &'a Schema, &Rules)> {
        self.properties.iter().filter_map(|(index, rules)| {
            schema.properties.get(*index).map(|(name, property)| (name.as_str(), property, rules))
        })
    }

    fn items<'a>(&self, schema: &'a Schema) -> Option<(&'a Schema, &Rules)> {
        schema.items.as_deref().zip(self.items.as_deref())
    }

    fn values<'a>(&self, schema: &'a Schema) -> Option<(&'a Schema, &Rules)> {
        schema.values().zip(self.values.as_deref())
    }
}

/// The path of an entry of `x-kubernetes-validations`, or of one of its fields, in the CRD.
pub fn rule_path(schema: &Schema, index: usize, field: &str) -> String {
    schema.keyword_path(&format!("x-kubernetes-validations[{index}].{field}"))
}
