//! JSON with a struct's fields in Go's order, as the server writes it into bodies and messages.

use serde_json::Value;

use super::{META, Type};
use text::json::Writer;

impl Type {
    pub fn encode(&self, value: &Value) -> String {
        let mut writer = Writer::default();
        self.write(value, &mut writer);
        writer.finish()
    }

    /// As a message quotes the server's internal twin of this type, which has Go's field names and omits nothing.
    pub fn encode_internal(&self, value: &Value) -> String {
        let mut writer = Writer::default();
        self.write_internal(value, &mut writer);
        writer.finish()
    }

    fn write_internal(&self, value: &Value, writer: &mut Writer) {
        match (self.underlying(), value) {
            (_, Value::Null) => writer.value(&self.zero()),
            (Type::List(of), Value::Array(items)) => writer.array(&mut |writer| {
                for item in items {
                    of.write_internal(item, writer.item());
                }
            }),
            // The types of `meta` have no twins.
            (Type::Struct(model), _) if META.find(model.name).is_none() => writer.object(&mut |writer| {
                for field in &model.fields {
                    field.of.write_internal(&value[field.name], writer.key(&go_field_name(field.name)));
                }
            }),
            _ => self.write(value, writer),
        }
    }

    /// Fields that the model lacks come last.
    pub fn write(&self, value: &Value, writer: &mut Writer) {
        match (self.underlying(), value) {
            (Type::Union(both), _) => both[usize::from(!value.is_object())].write(value, writer),
            (Type::List(of), Value::Array(items)) => {
                writer.array(&mut |writer| items.iter().for_each(|item| of.write(item, writer.item())));
            }
            (Type::Map(of), Value::Object(members)) => {
                writer.object(&mut |writer| {
                    members.iter().for_each(|(key, member)| of.write(member, writer.key(key)))
                });
            }
            (Type::Struct(model), Value::Object(members)) => writer.object(&mut |writer| {
                for field in &model.fields {
                    members.get(field.name).inspect(|member| field.of.write(member, writer.key(field.name)));
                }
                for (key, member) in members.iter().filter(|(key, _)| model.field(key).is_none()) {
                    writer.key(key).value(member);
                }
            }),
            _ => writer.value(value),
        }
    }
}

fn go_field_name(json_name: &str) -> String {
    let initialism = ["api", "gmsa", "seL", "uid"].into_iter().find(|start| json_name.starts_with(start));
    let (start, rest) = json_name.split_at_checked(initialism.map_or(1, str::len)).unwrap_or_default();
    start.to_ascii_uppercase() + rest
}
