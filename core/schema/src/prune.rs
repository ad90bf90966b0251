//! Drops the fields that a schema doesn't know, and the nulls that it doesn't allow.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema`: `pruning.PruneWithOptions` and
//! `defaulting.PruneNonNullableNullsWithoutDefaults`.

use api::trace::PruneReason;
use serde_json::Value;

use super::embedded::META_FIELDS;
use super::{Schema, Trail};
use api::{Fact, Notes};

/// Prunes a whole object, and returns the paths of its unknown fields.
pub fn prune(object: &mut Value, schema: &Schema, notes: &mut Notes) -> Vec<String> {
    let mut pruner = Pruner { unknown: Vec::new(), drops_nulls: true, notes };
    pruner.value(object, Some(schema), Keep::Meta, &Trail::ROOT);
    pruner.unknown.sort_unstable();
    pruner.unknown
}

/// Drops only the unknown fields of a whole object. A null that admission has set is left for validation to refuse.
pub fn prune_unknown(object: &mut Value, schema: &Schema) {
    let mut pruner = Pruner { unknown: Vec::new(), drops_nulls: false, notes: &mut Notes::default() };
    pruner.value(object, Some(schema), Keep::Meta, &Trail::ROOT);
}

/// Prunes a part of an object, and says whether it had unknown fields.
pub fn prune_part(value: &mut Value, schema: &Schema) -> bool {
    let mut pruner = Pruner { unknown: Vec::new(), drops_nulls: true, notes: &mut Notes::default() };
    pruner.value(value, Some(schema), Keep::Known, &Trail::ROOT);
    !pruner.unknown.is_empty()
}

/// Which fields an object keeps, apart from what its own schema says.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Known,
    Meta,
    /// An item of a list that preserves unknown fields.
    All,
}

struct Pruner<'a> {
    unknown: Vec<String>,
    drops_nulls: bool,
    notes: &'a mut Notes,
}

impl Pruner<'_> {
    fn value(&mut self, value: &mut Value, schema: Option<&Schema>, keep: Keep, trail: &Trail) {
        let preserves = keep == Keep::All || schema.is_some_and(|schema| schema.preserve_unknown_fields);
        match value {
            Value::Object(fields) => {
                let is_resource = keep == Keep::Meta || schema.is_some_and(|schema| schema.embedded_resource);
                fields.retain(|name, value| {
                    let trail = Trail::Field(trail, name);
                    let field = schema.and_then(|schema| schema.field(name));
                    if self.drops_nulls
                        && let Some(field) = field
                            .filter(|field| value.is_null() && !field.nullable && field.default.is_none())
                    {
                        self.note(&trail, Some(field), PruneReason::Null);
                        return false;
                    }
                    if is_resource && META_FIELDS.contains(&name.as_str()) {
                        return true;
                    }
                    if field.is_some() || schema.is_some_and(Schema::has_additional_properties) {
                        self.value(value, field, Keep::Known, &trail);
                    } else if !preserves {
                        self.note(&trail, schema, PruneReason::UnknownField);
                        self.unknown.push(trail.dotted());
                        return false;
                    }
                    true
                });
            }
            Value::Array(items) => {
                let item_schema = schema.and_then(|schema| schema.items.as_deref());
                let keep = if preserves { Keep::All } else { Keep::Known };
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(item, item_schema, keep, &Trail::Index(trail, index));
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, trail: &Trail, schema: Option<&Schema>, reason: PruneReason) {
        let schema_path = schema.map_or("", |schema| &schema.path);
        self.notes.add(|| Fact::Pruned { path: trail.dotted(), schema_path: schema_path.into(), reason });
    }
}
