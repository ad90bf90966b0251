//! Fills in defaults: for missing fields, and for nulls where the schema allows none.

use serde_json::Value;

use super::{Schema, Trail, embedded, prune};
use crate::api::{Note, NoteKind, Notes};

pub fn default(object: &mut Value, schema: &Schema, notes: &mut Notes) {
    fill(object, schema, &Trail::ROOT, notes);
}

fn fill(value: &mut Value, schema: &Schema, trail: &Trail, notes: &mut Notes) {
    if !schema.holds.defaults {
        return;
    }
    if value.is_null() && !schema.nullable {
        *value = default_of(schema, trail, notes).unwrap_or_default();
    }
    match value {
        Value::Object(fields) => {
            for (name, property) in &schema.properties {
                if property.default.is_some()
                    && !fields.contains_key(name)
                    && let Some(mut default) = default_of(property, &Trail::Field(trail, name), notes)
                {
                    if schema.embedded_resource && name == "metadata" {
                        // Registration has made sure that it decodes.
                        let _ = embedded::decode_metadata(&mut default);
                    }
                    fields.insert(name.clone(), default);
                }
            }
            for (name, value) in fields {
                if let Some(field) = schema.field(name) {
                    fill(value, field, &Trail::Field(trail, name), notes);
                }
            }
        }
        Value::Array(items) => {
            let Some(item_schema) = &schema.items else { return };
            for (index, item) in items.iter_mut().enumerate() {
                fill(item, item_schema, &Trail::Index(trail, index), notes);
            }
        }
        _ => {}
    }
}

fn default_of(schema: &Schema, trail: &Trail, notes: &mut Notes) -> Option<Value> {
    let mut default = schema.default.clone()?;
    if !schema.path.ends_with("[metadata]") {
        // Registration doesn't look at the defaults of a map's values, nor for unknown fields in metadata.
        prune::prune_part(&mut default, schema);
        let _ = embedded::coerce(&mut default, schema, &Trail::ROOT);
    }
    notes.add(|| {
        let note = Note::new(NoteKind::Defaulted, trail.dotted(), "");
        note.with_schema_path(schema.keyword_path("default")).with_data(default.clone())
    });
    Some(default)
}
