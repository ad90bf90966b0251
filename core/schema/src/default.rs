//! Fills in defaults: for missing fields, and for nulls where the schema allows none.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/defaulting`: `Default`.

use serde_json::{Map, Value};

use super::{Schema, Trail, embedded, prune};
use api::{Fact, Notes};
use text::json;

/// Defaults within defaults multiply. Filling stops when so much has been added that the object can't be stored.
const ROOM: usize = 32 << 20;
const ROOM_FOR_A_DEFAULT: usize = 100;

pub fn default(object: &mut Value, schema: &Schema, notes: &mut Notes) {
    Filler { room: ROOM, notes }.value(object, schema, Zone::Content, &Trail::ROOT);
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Content,
    /// At or below the `metadata` of an embedded resource, whose schema need not name its fields.
    Metadata,
}

struct Filler<'a> {
    room: usize,
    notes: &'a mut Notes,
}

impl Filler<'_> {
    fn value(&mut self, value: &mut Value, schema: &Schema, zone: Zone, trail: &Trail) {
        if !schema.holds.defaults {
            return;
        }
        if value.is_null() && !schema.nullable {
            *value = self.default_of(schema, zone, trail).unwrap_or_default();
        }
        match (value, &schema.items) {
            (Value::Object(fields), _) => self.fields(fields, schema, zone, trail),
            (Value::Array(items), Some(item_schema)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(item, item_schema, zone, &Trail::Index(trail, index));
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, fields: &mut Map<String, Value>, schema: &Schema, zone: Zone, trail: &Trail) {
        let is_metadata = |name: &str| schema.embedded_resource && name == "metadata";
        let zone_of = |name: &str| if is_metadata(name) { Zone::Metadata } else { zone };
        for (name, property) in &schema.properties {
            if property.default.is_some()
                && !fields.contains_key(name)
                && let Some(mut default) =
                    self.default_of(property, zone_of(name), &Trail::Field(trail, name))
            {
                if is_metadata(name) {
                    // Registration has made sure that it decodes.
                    let _ = embedded::decode_metadata(&mut default);
                }
                fields.insert(name.clone(), default);
            }
        }
        for (name, value) in fields {
            if let Some(field) = schema.field(name) {
                self.value(value, field, zone_of(name), &Trail::Field(trail, name));
            }
        }
    }

    fn default_of(&mut self, schema: &Schema, zone: Zone, trail: &Trail) -> Option<Value> {
        let mut default = schema.default.as_ref().filter(|_| self.room > 0)?.clone();
        self.room = self.room.saturating_sub(ROOM_FOR_A_DEFAULT + json::length_bound(&default));
        if zone == Zone::Content {
            // Registration doesn't look at the defaults of a map's values, nor for unknown fields in metadata.
            prune::prune_part(&mut default, schema);
            let _ = embedded::coerce(&mut default, schema, &Trail::ROOT);
        }
        self.notes.add(|| Fact::Defaulted {
            path: trail.dotted(),
            schema_path: schema.keyword_path("default"),
            value: default.clone(),
        });
        Some(default)
    }
}

#[test]
fn defaults_that_multiply_stop_beyond_what_can_be_stored() {
    let mut source =
        serde_json::json!({"type": "object", "properties": {"a": {"default": "a".repeat(1000)}}});
    for _ in 0..9 {
        let list = serde_json::json!({"type": "array", "default": vec![Map::new(); 50], "items": source});
        source = serde_json::json!({"type": "object", "properties": {"a": list}});
    }
    let mut object = Map::new().into();
    default(&mut object, &Schema::compile(&source, ""), &mut Notes::default());
    assert!((3 << 20..ROOM).contains(&json::to_string(&object).len()));
}
