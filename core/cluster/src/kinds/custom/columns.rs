//! A CRD's `additionalPrinterColumns`.

use serde_json::Value;

use crate::kinds::Column;
use text::json::ValueExt;
use text::jsonpath::{self, JsonPath};
use text::time::Time;

pub struct PrinterColumn {
    pub header: Column,
    path: JsonPath,
}

/// The table ends before the first column whose path doesn't parse. Without columns it shows the age.
pub fn compile(definitions: &Value) -> Vec<PrinterColumn> {
    if definitions.is_null() {
        let age = Column::new("Age", "date", "How long ago the server stored the object.");
        return Vec::from_iter(PrinterColumn::new(age, ".metadata.creationTimestamp"));
    }
    let column = |definition: &Value| {
        let path = definition["jsonPath"].text();
        let fallback = format!("Custom resource definition column (in JSONPath format): {path}");
        let description = definition["description"].as_str().unwrap_or(&fallback);
        let header = Column {
            format: definition["format"].text().into(),
            priority: definition["priority"].as_i64().unwrap_or_default(),
            ..Column::new(definition["name"].text(), definition["type"].text(), description)
        };
        PrinterColumn::new(header, path)
    };
    definitions.items().iter().map_while(column).collect()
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
