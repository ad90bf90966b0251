//! What is wrong with a field, as data, and the text that Kubernetes has for it.
//!
//! The texts are those of `kube-openapi/pkg/validation/errors`, `apimachinery/pkg/util/validation/field` and
//! `apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use std::fmt;

use serde_json::Value;
use text::{go, json};

use super::Issues;

/// The cause of a [`FieldError`](crate::FieldError). It displays as the detail that ends Kubernetes' message.
///
/// A `name` is the field as that message spells it, which in a default or a status is not its whole path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// Only Kubernetes' text, which may be empty.
    Other(String),
    /// An update changes a field that may not change.
    Immutable,
    /// The value is none of these.
    NotAmong(Vec<Value>),

    /// A field that the schema lists as `required` is absent.
    Missing,
    /// The value is not of the schema's `type`. Int-or-string is `integer,string`. Where the schema has a `format`
    /// that can't apply to the value, the message names that instead.
    WrongType { name: String, wanted: String, format: Option<String>, found: String },
    /// A string does not have the schema's `format`.
    WrongFormat { name: String, format: String, value: String },
    /// A number, a length or a count is beyond a limit.
    Bound { name: String, keyword: Bound, limit: Value },
    /// A number, or the schema's own limit for it, is beyond what the schema's `type` and `format` can hold. The
    /// server lays the error at the root, so `path` says where the value is.
    OutOfRange { name: String, path: String, limit: Option<Bound>, wanted: String, format: Option<String> },
    /// A string does not match the schema's `pattern`.
    Pattern { name: String, pattern: String },
    /// The value fits too few or too many of some schemas. The server lays the error at the root, so `path` says
    /// where the value is. `branches` are those of `anyOf` and `oneOf`.
    Junctor { name: String, path: String, keyword: Junctor, passed: usize, branches: Vec<Branch> },
    /// An item repeats an earlier one in a list of type `set`, or its keys in one of type `map`.
    RepeatedItem { by_keys: bool },
    /// A rule is false. The message is the rule's own, if it has one.
    RuleFailed { message: String },
    /// A rule read a field or a map's key that is absent. `rule` is its message, or else its text.
    NoSuchKey { key: String, rule: String },
    /// Other errors kept all rules from running.
    RulesNotChecked,

    /// A CRD's name is not its plural and its group.
    WrongDefinitionName,
    /// None of a CRD's versions has `storage: true`, or several have.
    NotOneStorageVersion,
    /// The `type` or `format` of a printer column is none of these.
    UnknownColumnKeyword(&'static [&'static str]),
    /// A node of a CRD's schema has no `type`.
    Untyped(Level),
    /// A keyword inside a junctor must be `empty`, `undefined` or `false`.
    NotStructural { must_be: &'static str },
    /// A schema has a keyword, such as `$ref`, that CRDs lack.
    UnsupportedKeyword(&'static str),
    /// A schema has `uniqueItems: true`.
    UniqueItems,
    /// A field in `x-kubernetes-list-map-keys` is neither required nor has a default.
    OptionalMapKey,
    /// A schema has both `properties` and `additionalProperties`.
    PropertiesAndValues,
    /// A `pattern` is not one of Go's, because of the `fragment`.
    PatternSyntax { error: String, fragment: String },
    /// A default has fields that its schema would prune.
    UnknownFieldsInDefault,
    /// The path of a printer column or of `scale` does not start with a dot.
    NotSimpleJsonPath,
    /// An expression does not compile.
    RuleSyntax { field: RuleField, issues: Issues },
    /// A rule uses `oldSelf` below the schema node `within`, whose values have no old selves.
    Uncorrelatable { within: String },
    /// An estimated cost is too high: that of one expression or, without a `field`, that of the whole schema.
    OverBudget { field: Option<RuleField>, cost: u64, limit: u64 },
    /// An expression is among the most costly in a schema that is over its budget.
    AddsToTotalCost,
}

/// The keyword that sets a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Minimum,
    ExclusiveMinimum,
    Maximum,
    ExclusiveMaximum,
    MultipleOf,
    MinLength,
    MaxLength,
    /// The length of a built-in field, which counts bytes. `maxLength` counts characters.
    MaxBytes,
    MinItems,
    MaxItems,
    MinProperties,
    MaxProperties,
}

/// A keyword that combines schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junctor {
    AnyOf,
    OneOf,
    AllOf,
    Not,
}

/// One alternative of a junctor.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// Where it stands, from `openAPIV3Schema` down.
    pub schema_path: String,
    /// Kubernetes' text of each error. There are none if the value fits.
    pub errors: Vec<String>,
}

/// What a node of a schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Root,
    Item,
    Field,
}

/// A field of an entry of `x-kubernetes-validations` that holds an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleField {
    Rule,
    MessageExpression,
}

impl Bound {
    /// The keyword that holds the limit. The exclusive ones are flags beside it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Minimum | Self::ExclusiveMinimum => "minimum",
            Self::Maximum | Self::ExclusiveMaximum => "maximum",
            Self::MultipleOf => "multipleOf",
            Self::MinLength => "minLength",
            Self::MaxLength | Self::MaxBytes => "maxLength",
            Self::MinItems => "minItems",
            Self::MaxItems => "maxItems",
            Self::MinProperties => "minProperties",
            Self::MaxProperties => "maxProperties",
        }
    }
}

impl Junctor {
    /// As a schema spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::AnyOf => "anyOf",
            Self::OneOf => "oneOf",
            Self::AllOf => "allOf",
            Self::Not => "not",
        }
    }
}

impl RuleField {
    /// As a CRD spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::MessageExpression => "messageExpression",
        }
    }
}

impl From<&str> for Cause {
    fn from(detail: &str) -> Self {
        Self::Other(detail.into())
    }
}

impl From<&String> for Cause {
    fn from(detail: &String) -> Self {
        Self::Other(detail.clone())
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(text) | Self::RuleFailed { message: text } => f.write_str(text),
            Self::Missing | Self::RepeatedItem { .. } => Ok(()),
            Self::Immutable => f.write_str("field is immutable"),
            Self::NotAmong(choices) => write_choices(f, choices),
            Self::WrongType { name, wanted, format, found } => {
                let wanted = format.as_ref().unwrap_or(wanted);
                write!(f, "{name} in body must be of type {wanted}: {}", go::quote(found))
            }
            Self::WrongFormat { name, format, value } => {
                write!(f, "{name} in body must be of type {format}: {}", go::quote(value))
            }
            Self::Bound { name, keyword, limit } => write_bound(f, name, *keyword, limit),
            Self::OutOfRange { name, limit, wanted, format, .. } => {
                let what = match limit {
                    None => "Checked",
                    Some(Bound::MultipleOf) => "MultipleOf",
                    Some(Bound::Minimum | Bound::ExclusiveMinimum) => "Minimum boundary",
                    Some(_) => "Maximum boundary",
                };
                match format {
                    Some(format) => {
                        write!(f, "{what} value must be of type {wanted} with format {format} in {name}")
                    }
                    None => write!(f, "{what} value must be of type {wanted} (default format) in {name}"),
                }
            }
            Self::Pattern { name, pattern } => write!(f, "{name} in body should match '{pattern}'"),
            Self::Junctor { name, keyword, passed, .. } => write_junctor(f, name, *keyword, *passed),
            Self::NoSuchKey { key, rule } => write!(f, "no such key: {key} evaluating rule: {rule}"),
            Self::RulesNotChecked => f.write_str(
                "some validation rules were not checked because the object was invalid; correct the existing \
                 errors to complete validation",
            ),
            Self::WrongDefinitionName => f.write_str(r#"must be spec.names.plural+"."+spec.group"#),
            Self::NotOneStorageVersion => {
                f.write_str("must have exactly one version marked as storage version")
            }
            Self::UnknownColumnKeyword(known) => write!(f, "must be one of {}", known.join(",")),
            Self::Untyped(Level::Root) => f.write_str("must not be empty at the root"),
            Self::Untyped(Level::Item) => f.write_str("must not be empty for specified array items"),
            Self::Untyped(Level::Field) => f.write_str("must not be empty for specified object fields"),
            Self::NotStructural { must_be } => write!(f, "must be {must_be} to be structural"),
            Self::UnsupportedKeyword(keyword) => write!(f, "{keyword} is not supported"),
            Self::UniqueItems => f.write_str(
                "uniqueItems cannot be set to true since the runtime complexity becomes quadratic",
            ),
            Self::OptionalMapKey => f.write_str(
                "this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property",
            ),
            Self::PropertiesAndValues => {
                f.write_str("additionalProperties and properties are mutual exclusive")
            }
            Self::PatternSyntax { error, .. } => {
                write!(f, "must be a valid regular expression, but isn't: {error}")
            }
            Self::UnknownFieldsInDefault => f.write_str("must not have unknown fields"),
            Self::NotSimpleJsonPath => f.write_str("must be a simple json path starting with ."),
            Self::RuleSyntax { field: RuleField::Rule, issues } => write!(f, "compilation failed: {issues}"),
            Self::RuleSyntax { field: RuleField::MessageExpression, issues } => {
                write!(f, "messageExpression compilation failed: {issues}")
            }
            Self::Uncorrelatable { within } => {
                write!(
                    f,
                    "oldSelf cannot be used on the uncorrelatable portion of the schema within {within}"
                )
            }
            Self::OverBudget { field, cost, limit } => write_over_budget(f, *field, *cost, *limit),
            Self::AddsToTotalCost => f.write_str(
                "contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema",
            ),
        }
    }
}

fn write_choices(f: &mut fmt::Formatter<'_>, choices: &[Value]) -> fmt::Result {
    for (index, choice) in choices.iter().enumerate() {
        f.write_str(if index == 0 { "supported values: " } else { ", " })?;
        match choice {
            Value::String(text) => f.write_str(&go::quote(text))?,
            other => f.write_str(&go::quote(&json::to_string(other)))?,
        }
    }
    Ok(())
}

fn write_bound(f: &mut fmt::Formatter<'_>, name: &str, keyword: Bound, limit: &Value) -> fmt::Result {
    let plural = if *limit == 1 { "" } else { "s" };
    let is_negative = limit.as_i64().is_some_and(i64::is_negative);
    let limit = go::value(limit);
    match keyword {
        Bound::Minimum => write!(f, "{name} in body should be greater than or equal to {limit}"),
        Bound::ExclusiveMinimum => write!(f, "{name} in body should be greater than {limit}"),
        Bound::Maximum => write!(f, "{name} in body should be less than or equal to {limit}"),
        Bound::ExclusiveMaximum => write!(f, "{name} in body should be less than {limit}"),
        Bound::MultipleOf => write!(f, "{name} in body should be a multiple of {limit}"),
        Bound::MinLength => write!(f, "{name} in body should be at least {limit} chars long"),
        Bound::MaxLength | Bound::MaxBytes if is_negative => f.write_str("value is too long"),
        Bound::MaxLength | Bound::MaxBytes => write!(f, "may not be more than {limit} byte{plural}"),
        Bound::MinItems => write!(f, "{name} in body should have at least {limit} items"),
        Bound::MinProperties => write!(f, "{name} in body should have at least {limit} properties"),
        Bound::MaxItems | Bound::MaxProperties => write!(f, "must have at most {limit} item{plural}"),
    }
}

fn write_junctor(f: &mut fmt::Formatter<'_>, name: &str, keyword: Junctor, passed: usize) -> fmt::Result {
    write!(f, "{} must ", go::quote(name))?;
    match (keyword, passed) {
        (Junctor::AnyOf, _) => f.write_str("validate at least one schema (anyOf)"),
        (Junctor::OneOf, 0) => f.write_str("validate one and only one schema (oneOf). Found none valid"),
        (Junctor::OneOf, _) => {
            write!(f, "validate one and only one schema (oneOf). Found {passed} valid alternatives")
        }
        (Junctor::AllOf, 0) => f.write_str("validate all the schemas (allOf). None validated"),
        (Junctor::AllOf, _) => f.write_str("validate all the schemas (allOf)"),
        (Junctor::Not, _) => f.write_str("not validate the schema (not)"),
    }
}

fn write_over_budget(
    f: &mut fmt::Formatter<'_>,
    field: Option<RuleField>,
    cost: u64,
    limit: u64,
) -> fmt::Result {
    match field {
        Some(field) => write!(f, "estimated {} cost", field.name())?,
        None => {
            f.write_str("x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema")?
        }
    }
    let factor = match cost as f64 / limit as f64 {
        factor if factor > 100.0 => "more than 100".to_owned(),
        factor if factor < 1.5 => format!("{factor:.6}"),
        factor => format!("{factor:.1}"),
    };
    write!(
        f,
        " exceeds budget by factor of {factor}x (try simplifying the rule, or adding maxItems, maxProperties, and \
         maxLength where arrays, maps, and strings are declared)"
    )
}
