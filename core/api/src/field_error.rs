//! Why one field is invalid.
//!
//! Mirrors `apimachinery/pkg/util/validation/field`: `Error` and `ErrorBody`.

use std::fmt;

use serde_json::Value;

use super::{Bound, Cause, Path};
use text::{go, json};

/// Why one field is invalid. It displays as Kubernetes' message.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    pub kind: ErrorType,
    /// The path as the message gives it. See also [`FieldError::field`].
    pub path: Path,
    pub value: BadValue,
    pub cause: Cause,
    /// The keyword that raised it, from `openAPIV3Schema` down. Empty if no schema did.
    pub schema_path: String,
}

/// The class of an error, with which its message begins.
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
    pub fn new(kind: ErrorType, path: Path, value: BadValue, cause: Cause) -> Self {
        Self { kind, path, value, cause, schema_path: String::new() }
    }

    pub fn required(path: Path, cause: impl Into<Cause>) -> Self {
        Self::new(ErrorType::Required, path, BadValue::Omitted, cause.into())
    }

    pub fn forbidden(path: Path, cause: impl Into<Cause>) -> Self {
        Self::new(ErrorType::Forbidden, path, BadValue::Omitted, cause.into())
    }

    pub fn invalid(path: Path, value: impl Into<BadValue>, cause: impl Into<Cause>) -> Self {
        Self::new(ErrorType::Invalid, path, value.into(), cause.into())
    }

    pub fn immutable(path: Path, value: impl Into<BadValue>) -> Self {
        Self::invalid(path, value, Cause::Immutable)
    }

    pub fn duplicate(path: Path, value: impl Into<BadValue>) -> Self {
        Self::new(ErrorType::Duplicate, path, value.into(), "".into())
    }

    pub fn not_supported(path: Path, value: impl Into<BadValue>, supported: &[&str]) -> Self {
        let choices = supported.iter().map(|&choice| choice.into()).collect();
        Self::new(ErrorType::NotSupported, path, value.into(), Cause::NotAmong(choices))
    }

    pub fn too_long(path: Path, limit: i64) -> Self {
        let cause = Cause::Bound { name: String::new(), keyword: Bound::MaxBytes, limit: limit.into() };
        Self::new(ErrorType::TooLong, path, BadValue::Omitted, cause)
    }

    pub fn too_many(path: Path, count: usize, limit: i64) -> Self {
        let cause = Cause::Bound { name: String::new(), keyword: Bound::MaxItems, limit: limit.into() };
        Self::new(ErrorType::TooMany, path, count.into(), cause)
    }

    #[must_use]
    pub fn with_schema_path(self, schema_path: String) -> Self {
        Self { schema_path, ..self }
    }

    /// The field that is at fault, such as `spec.ports[0].name`. Empty for the whole object.
    pub fn field(&self) -> String {
        match &self.cause {
            Cause::Junctor { path, .. } | Cause::OutOfRange { path, .. } => path.clone(),
            _ => self.path.to_field(),
        }
    }

    /// The end of the message, which says what is wrong. It may be empty.
    pub fn detail(&self) -> String {
        self.cause.to_string()
    }

    /// The message without the path.
    pub fn body(&self) -> String {
        let mut text = String::from(self.kind.phrase());
        for part in [self.shown_value(), self.detail()] {
            if !part.is_empty() {
                text.push_str(": ");
                text.push_str(&part);
            }
        }
        text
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
