//! The columns that `kubectl get` shows for a built-in kind.
//!
//! Mirrors `k8s.io/kubernetes/pkg/printers/internalversion`: `AddHandlers`.

use serde_json::Value;

use crate::kinds::fields::{count, get};
use api::Meta;
use text::json::ValueExt;
use text::time::Time;

#[derive(Clone, Copy)]
pub struct Column {
    name: &'static str,
    /// As OpenAPI names it.
    type_name: &'static str,
    /// Shown only with `-o wide`.
    is_wide: bool,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// The field at a dotted path, or else the text.
    Text(&'static str, &'static str),
    Integer(&'static str),
    Boolean(&'static str),
    Computed(fn(&Value, Time) -> Value),
}

pub const NAME: Column = Column::text("Name", "metadata.name");
pub const AGE: Column =
    Column::computed("Age", |object, now| now.age_of(object.meta("creationTimestamp").text()).into());

impl Column {
    pub const fn text(name: &'static str, path: &'static str) -> Self {
        Self::text_or(name, path, "")
    }

    pub const fn text_or(name: &'static str, path: &'static str, placeholder: &'static str) -> Self {
        Self { name, type_name: "string", is_wide: false, source: Source::Text(path, placeholder) }
    }

    pub const fn integer(name: &'static str, path: &'static str) -> Self {
        Self { name, type_name: "integer", is_wide: false, source: Source::Integer(path) }
    }

    pub const fn boolean(name: &'static str, path: &'static str) -> Self {
        Self { name, type_name: "boolean", is_wide: false, source: Source::Boolean(path) }
    }

    pub const fn computed(name: &'static str, cell: fn(&Value, Time) -> Value) -> Self {
        Self { name, type_name: "string", is_wide: false, source: Source::Computed(cell) }
    }

    #[must_use]
    pub const fn of_type(self, type_name: &'static str) -> Self {
        Self { type_name, ..self }
    }

    #[must_use]
    pub const fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    pub fn definition(&self) -> crate::kinds::Column {
        let mut definition = crate::kinds::Column::new(self.name, self.type_name, "");
        definition.priority = self.is_wide.into();
        if self.name == NAME.name {
            definition.format = "name".into();
        }
        definition
    }

    pub fn cell(&self, object: &Value, now: Time) -> Value {
        match self.source {
            Source::Text(path, placeholder) => match get(object, path) {
                Value::Null => placeholder.into(),
                Value::String(text) if text.is_empty() => placeholder.into(),
                Value::Number(number) => number.to_string().into(),
                other => other.clone(),
            },
            Source::Integer(path) => count(object, path).into(),
            Source::Boolean(path) => (get(object, path) == true).into(),
            Source::Computed(cell) => cell(object, now),
        }
    }

    #[cfg(test)]
    pub fn path(&self) -> Option<&'static str> {
        match self.source {
            Source::Text(path, _) | Source::Integer(path) | Source::Boolean(path) => Some(path),
            Source::Computed(_) => None,
        }
    }
}

/// The first few of `items`, and how many of `total` that leaves out.
pub fn abridged(items: &[String], shown: usize, total: usize, separator: &str) -> String {
    let start = items[..items.len().min(shown)].join(separator);
    if total > shown { format!("{start} + {} more...", total - shown) } else { start }
}
