//! JSON with a struct's fields in Go's order, as the server writes it into bodies and messages.

use serde_json::Value;

use super::Type;
use text::json::Writer;

impl Type {
    pub fn encode(&self, value: &Value) -> String {
        let mut writer = Writer::default();
        self.write(value, &mut writer);
        writer.finish()
    }

    /// As Go's JSON and merge patches write their result: they keep the text of what they left alone in `old`, and sort
    /// the keys of the rest.
    pub fn encode_patched(&self, patched: &Value, old: &Value) -> String {
        let mut writer = Writer::default();
        self.write_patched(patched, old, &mut writer);
        writer.finish()
    }

    fn write_patched(&self, value: &Value, old: &Value, writer: &mut Writer) {
        match (self.underlying(), value) {
            _ if value == old => self.write(value, writer),
            (Type::Union(both), _) => both[usize::from(!value.is_object())].write_patched(value, old, writer),
            (Type::List(of), Value::Array(items)) => writer.array(&mut |writer| {
                for (index, item) in items.iter().enumerate() {
                    of.write_patched(item, &old[index], writer.item());
                }
            }),
            (model, Value::Object(members)) => writer.object(&mut |writer| {
                for (key, member) in members {
                    let of = match model {
                        Type::Map(of) => of,
                        _ => model.field(key).map_or(&Type::Any, |field| &field.of),
                    };
                    of.write_patched(member, &old[key], writer.key(key));
                }
            }),
            _ => writer.value(value),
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
