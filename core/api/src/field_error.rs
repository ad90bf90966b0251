//! Why one field is invalid.

use std::fmt;

use serde_json::Value;

use super::{Note, NoteKind, Path};
use text::{go, json};

#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    pub kind: ErrorType,
    pub path: Path,
    pub value: BadValue,
    pub detail: String,
    /// The keyword that raised it, from `openAPIV3Schema` down. Empty if no schema did.
    pub schema_path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorType {
    NotFound,
    Required,
    Duplicate,
    Invalid,
    NotSupported,
    Forbidden,
    TooLong,
    TooMany,
    Internal,
    TypeInvalid,
}

/// The value that an error quotes.
#[derive(Clone, Debug, PartialEq)]
pub enum BadValue {
    Omitted,
    Json(Value),
    /// Printed as it stands: for Go structs, whose JSON is not that of the API.
    Verbatim(String),
}

impl<T: Into<Value>> From<T> for BadValue {
    fn from(value: T) -> Self {
        Self::Json(value.into())
    }
}

impl FieldError {
    pub fn new(kind: ErrorType, path: Path, value: BadValue, detail: String) -> Self {
        Self { kind, path, value, detail, schema_path: String::new() }
    }

    pub fn required(path: Path, detail: &str) -> Self {
        Self::new(ErrorType::Required, path, BadValue::Omitted, detail.into())
    }

    pub fn forbidden(path: Path, detail: &str) -> Self {
        Self::new(ErrorType::Forbidden, path, BadValue::Omitted, detail.into())
    }

    pub fn invalid(path: Path, value: impl Into<BadValue>, detail: &str) -> Self {
        Self::new(ErrorType::Invalid, path, value.into(), detail.into())
    }

    pub fn immutable(path: Path, value: impl Into<BadValue>) -> Self {
        Self::invalid(path, value, "field is immutable")
    }

    pub fn duplicate(path: Path, value: impl Into<BadValue>) -> Self {
        Self::new(ErrorType::Duplicate, path, value.into(), String::new())
    }

    pub fn not_supported(path: Path, value: impl Into<BadValue>, supported: &[&str]) -> Self {
        let detail = match supported {
            [] => String::new(),
            _ => format!("supported values: {}", go::quote_joined(supported, ", ")),
        };
        Self::new(ErrorType::NotSupported, path, value.into(), detail)
    }

    pub fn too_long(path: Path, limit: i64) -> Self {
        let detail = match limit {
            ..0 => "value is too long".into(),
            _ => format!("may not be more than {limit} {}", if limit == 1 { "byte" } else { "bytes" }),
        };
        Self::new(ErrorType::TooLong, path, BadValue::Omitted, detail)
    }

    pub fn too_many(path: Path, count: usize, limit: i64) -> Self {
        let detail = format!("must have at most {limit} {}", if limit == 1 { "item" } else { "items" });
        Self::new(ErrorType::TooMany, path, count.into(), detail)
    }

    #[must_use]
    pub fn with_schema_path(self, schema_path: String) -> Self {
        Self { schema_path, ..self }
    }

    /// The message without the path.
    pub fn body(&self) -> String {
        let mut text = String::from(self.kind.phrase());
        for part in [&self.shown_value(), &self.detail] {
            if !part.is_empty() {
                text.extend([": ", part]);
            }
        }
        text
    }

    /// The error as a note of the trace: `NoteKind::Error`, or `NoteKind::Ratcheted`.
    pub fn note(&self, kind: NoteKind) -> Note {
        let path = if self.path.is_root() { String::new() } else { self.path.to_string() };
        Note::new(kind, path, self.body()).with_schema_path(self.schema_path.clone())
    }

    fn shown_value(&self) -> String {
        use ErrorType::{Forbidden, Internal, Required, TooLong};
        match (self.kind, &self.value) {
            (Required | Forbidden | TooLong | Internal, _) | (_, BadValue::Omitted) => String::new(),
            (_, BadValue::Verbatim(text)) => text.clone(),
            (_, BadValue::Json(Value::String(text))) => go::quote(text),
            (_, BadValue::Json(Value::Number(number))) => go::number(number),
            (_, BadValue::Json(value)) => json::to_string(value),
        }
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.body())
    }
}

impl ErrorType {
    /// The `reason` of a status cause.
    pub fn reason(self) -> &'static str {
        self.names().0
    }

    fn phrase(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::NotFound => ("FieldValueNotFound", "Not found"),
            Self::Required => ("FieldValueRequired", "Required value"),
            Self::Duplicate => ("FieldValueDuplicate", "Duplicate value"),
            Self::Invalid => ("FieldValueInvalid", "Invalid value"),
            Self::NotSupported => ("FieldValueNotSupported", "Unsupported value"),
            Self::Forbidden => ("FieldValueForbidden", "Forbidden"),
            Self::TooLong => ("FieldValueTooLong", "Too long"),
            Self::TooMany => ("FieldValueTooMany", "Too many"),
            Self::Internal => ("InternalError", "Internal error"),
            Self::TypeInvalid => ("FieldValueTypeInvalid", "Invalid value"),
        }
    }
}
