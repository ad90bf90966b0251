//! The schema of some values. It says what they show and guesses no limits, so that it accepts them all.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::wording::inline;
use schema::Format;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields: true";
/// The fields that are maps wherever Kubernetes' own kinds have them.
const MAPS: [&str; 6] = ["annotations", "labels", "limits", "matchLabels", "nodeSelector", "requests"];

/// All the values that were seen at one place.
#[derive(Clone, Default)]
pub struct Shape {
    sorts: BTreeSet<Sort>,
    is_nullable: bool,
    fields: BTreeMap<String, Shape>,
    items: Option<Box<Shape>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Boolean,
    Integer,
    Number,
    String,
    DateTime,
    List,
    Object,
}

impl Shape {
    pub fn add(&mut self, value: &Value) {
        let is_date_time = |text: &str| Format::named("date-time").is_some_and(|format| format.accepts(text));
        let sort = match value {
            Value::Null => return self.is_nullable = true,
            Value::Bool(_) => Sort::Boolean,
            Value::Number(number) if number.is_i64() => Sort::Integer,
            Value::Number(_) => Sort::Number,
            Value::String(text) if is_date_time(text) => Sort::DateTime,
            Value::String(_) => Sort::String,
            Value::Array(items) => {
                let shape = self.items.get_or_insert_default();
                for item in items {
                    shape.add(item);
                }
                Sort::List
            }
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.fields.entry(name.clone()).or_default().add(field);
                }
                Sort::Object
            }
        };
        self.sorts.insert(sort);
    }

    /// Writes the `openAPIV3Schema` of whole objects, which may not be a map.
    pub fn write_root(&self, out: &mut String, indent: usize) {
        line(out, indent, "type: object");
        self.write_properties(out, indent);
    }

    fn write(&self, out: &mut String, indent: usize, name: &str) {
        let is_within =
            |sorts: &[Sort]| !self.sorts.is_empty() && self.sorts.iter().all(|sort| sorts.contains(sort));
        if is_within(&[Sort::Object]) {
            line(out, indent, "type: object");
            match self.map_values(name) {
                Some(values) => {
                    line(out, indent, "additionalProperties:");
                    values.write(out, indent + 2, "");
                }
                None => self.write_properties(out, indent),
            }
        } else if let Some(items) = self.items.as_ref().filter(|_| is_within(&[Sort::List])) {
            line(out, indent, "type: array");
            line(out, indent, "items:");
            items.write(out, indent + 2, "");
        } else {
            let keywords: [(&[Sort], &str); 6] = [
                (&[Sort::Boolean], "type: boolean"),
                (&[Sort::Integer], "type: integer"),
                (&[Sort::Integer, Sort::Number], "type: number"),
                (&[Sort::DateTime], "type: string\nformat: date-time"),
                (&[Sort::DateTime, Sort::String], "type: string"),
                (&[Sort::Integer, Sort::DateTime, Sort::String], "x-kubernetes-int-or-string: true"),
            ];
            let fitting = keywords.iter().find(|(sorts, _)| is_within(sorts));
            for keyword in fitting.map_or(PRESERVE, |(_, keywords)| keywords).lines() {
                line(out, indent, keyword);
            }
        }
        if self.is_nullable {
            line(out, indent, "nullable: true");
        }
    }

    fn write_properties(&self, out: &mut String, indent: usize) {
        line(out, indent, if self.fields.is_empty() { PRESERVE } else { "properties:" });
        for (name, field) in &self.fields {
            line(out, indent + 2, &format!("{}:", inline(&name.as_str().into())));
            field.write(out, indent + 4, name);
        }
    }

    /// The shape of the values, if the keys of these objects are data and not names of fields.
    fn map_values(&self, name: &str) -> Option<Self> {
        let has_free_keys = self.fields.keys().any(|key| key.is_empty() || key.contains(['.', '/', ' ']));
        let is_usual = MAPS.contains(&name)
            && !self.fields.is_empty()
            && self.fields.values().all(|field| field.sorts.iter().all(|sort| *sort < Sort::List));
        if !has_free_keys && !is_usual {
            return None;
        }
        let mut values = Self::default();
        for field in self.fields.values() {
            values.merge(field);
        }
        Some(values)
    }

    fn merge(&mut self, other: &Self) {
        self.sorts.extend(&other.sorts);
        self.is_nullable |= other.is_nullable;
        for (name, field) in &other.fields {
            self.fields.entry(name.clone()).or_default().merge(field);
        }
        if let Some(items) = &other.items {
            self.items.get_or_insert_default().merge(items);
        }
    }
}

fn line(out: &mut String, indent: usize, text: &str) {
    out.extend([&" ".repeat(indent), text, "\n"]);
}
