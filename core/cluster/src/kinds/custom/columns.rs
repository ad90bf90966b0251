//! A CRD's `additionalPrinterColumns`.
//!
//! Mirrors `apiextensions-apiserver/pkg/registry/customresource/tableconvertor`: `New` and
//! `cellForJSONValue`.

use serde_json::Value;

use crate::kinds::Column;
use crate::kinds::crd::definition::ColumnDefinition;
use text::jsonpath::{self, JsonPath};
use text::time::Time;

pub struct PrinterColumn {
    pub header: Column,
    path: JsonPath,
}

/// The table ends before the first column whose path doesn't parse. Without columns it shows the age.
pub fn compile(definitions: &[ColumnDefinition]) -> Vec<PrinterColumn> {
    if definitions.is_empty() {
        let age = Column::new("Age", "date", "How long ago the server stored the object.");
        return Vec::from_iter(PrinterColumn::new(age, ".metadata.creationTimestamp"));
    }
    let column = |definition: &ColumnDefinition| {
        let ColumnDefinition { name, type_name, format, description, priority, json_path } = definition;
        let fallback = format!("Custom resource definition column (in JSONPath format): {json_path}");
        let description = if description.is_empty() { &fallback } else { description };
        let header = Column {
            format: format.clone(),
            priority: *priority,
            ..Column::new(name, type_name, description)
        };
        PrinterColumn::new(header, json_path)
    };
    definitions.iter().map_while(column).collect()
}

impl PrinterColumn {
    fn new(header: Column, path: &str) -> Option<Self> {
        Some(Self { header, path: JsonPath::parse(&["{", path, "}"].concat()).ok()? })
    }

    /// The first value that the path finds, or null if that is not of the column's type.
    pub fn cell(&self, object: &Value, now: Time) -> Value {
        match (self.header.type_name.as_str(), self.path.first(object)) {
            ("string", Some(Value::Null)) => "<no value>".into(),
            ("string", Some(value)) => jsonpath::text(value).into(),
            ("integer", Some(Value::Number(number))) => {
                number.as_i64().or(number.as_f64().map(|float| float as i64)).into()
            }
            ("number", Some(value @ Value::Number(_))) | ("boolean", Some(value @ Value::Bool(_))) => {
                value.clone()
            }
            ("date", Some(Value::String(text))) => match text.as_str() {
                "" | "null" | "0001-01-01T00:00:00Z" => "<unknown>".into(),
                _ if Time::parse(text).is_none() => "<invalid>".into(),
                _ => now.age_of(text).into(),
            },
            _ => Value::Null,
        }
    }
}
