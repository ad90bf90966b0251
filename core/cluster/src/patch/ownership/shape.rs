//! How a value divides into parts that can have different owners, by a CRD's schema or a Go struct.
//!
//! Mirrors `TypedValue.Validate` of `sigs.k8s.io/structured-merge-diff/v6/typed`.

use serde_json::{Map, Value};

use schema::typed::{self, META, Ownership};
use schema::{Additional, ListType, MapType, Schema};
use text::{go, json};

#[derive(Clone, Copy)]
pub struct Shape<'a>(Source<'a>);

#[derive(Clone, Copy)]
enum Source<'a> {
    Go(&'a typed::Type, &'a Ownership),
    Custom {
        schema: &'a Schema,
        /// This node or one above it preserves unknown fields.
        open: bool,
        /// The root, or an embedded resource.
        resource: bool,
    },
}

/// What a shape expects of a value.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Object,
    List,
    String,
    Number,
    Boolean,
    /// A string with a format.
    Scalar,
    Anything,
}

/// A field, a map's entry or a list's item.
pub(super) struct Part<'a, 'v> {
    /// Its name in `fieldsV1`: `f:name`, `k:{"key":…}` or `v:…`.
    pub step: String,
    pub shape: Shape<'a>,
    pub value: &'v Value,
    /// The schema names it, as it does a struct's field and not a map's key.
    pub declared: bool,
}

impl<'a> Shape<'a> {
    fn anything() -> Self {
        Self::built_in(&typed::Type::Any)
    }

    pub fn built_in(model: &'a typed::Type) -> Self {
        Self(Source::Go(model, &Ownership::Usual))
    }

    pub fn custom(schema: &'a Schema) -> Self {
        Self(Source::Custom { schema, open: schema.preserve_unknown_fields, resource: true })
    }

    /// What an object that does not exist yet is compared with.
    pub(super) fn blank(self) -> Value {
        match self.0 {
            Source::Go(model, _) if model.field("metadata").is_some() => model.zero(),
            _ => Map::new().into(),
        }
    }

    /// Whether `value` has parts, rather than one owner as a whole.
    pub(super) fn divides(self, value: &Value) -> bool {
        match (self.class(), value) {
            (Class::Object | Class::Anything, Value::Object(_)) => !self.is_atomic_object(),
            (Class::List, Value::Array(_)) => self.list_keys().is_some(),
            _ => false,
        }
    }

    /// Whether no value of this shape has parts.
    pub(super) fn is_atomic(self) -> bool {
        match self.class() {
            Class::Object | Class::Anything => self.is_atomic_object(),
            Class::List => self.list_keys().is_none(),
            _ => true,
        }
    }

    /// The parts of `value`, in its order; none if it does not divide.
    pub(super) fn parts<'v>(self, value: &'v Value) -> Vec<Part<'a, 'v>> {
        match value {
            _ if !self.divides(value) => Vec::new(),
            Value::Object(members) => (members.iter())
                .map(|(key, value)| {
                    let (shape, declared) = self.member(key).unwrap_or((Self::anything(), false));
                    Part { step: ["f:", key].concat(), shape, value, declared }
                })
                .collect(),
            _ => {
                let keys = self.list_keys().unwrap_or_default();
                let shape = self.item();
                let part = |value| Part {
                    step: shape.step(&keys, value).unwrap_or_default(),
                    shape,
                    value,
                    declared: false,
                };
                value.as_array().into_iter().flatten().map(part).collect()
            }
        }
    }

    /// The shape behind a step, and whether the schema names it.
    pub(super) fn at(self, step: &str) -> (Self, bool) {
        match step.strip_prefix("f:") {
            Some(key) => self.member(key).unwrap_or((Self::anything(), false)),
            None => (self.item(), false),
        }
    }

    /// Where `object` does not fit, in the words of `typed.ValidationErrors`.
    pub(super) fn misfits(self, object: &Value, duplicates: Duplicates) -> Option<String> {
        let mut problems = Vec::new();
        self.check(object, &mut Vec::new(), &mut problems);
        problems.retain(|problem| duplicates == Duplicates::Refused || !problem.is_duplicate);
        let lines: Vec<_> = problems.into_iter().map(|problem| problem.text).collect();
        match &lines[..] {
            [] => None,
            [one] => Some(one.clone()),
            several => Some(format!("errors:\n  {}", several.join("\n  "))),
        }
    }

    fn check(self, value: &Value, path: &mut Vec<String>, problems: &mut Vec<Problem>) {
        let mut report = |path: &[String], text: String| problems.push(Problem::at(path, &text));
        match (self.class(), value) {
            (_, Value::Null) => {}
            (Class::Object | Class::Anything, Value::Object(members)) => {
                for (key, member) in members {
                    path.push(["f:", key].concat());
                    let known = self.member(key).map(|(shape, _)| shape.check(member, path, problems));
                    problems
                        .extend(known.is_none().then(|| Problem::at(path, "field not declared in schema")));
                    path.pop();
                    if known.is_none() {
                        break;
                    }
                }
            }
            (Class::List, Value::Array(items)) => self.check_items(items, path, problems),
            (Class::Anything, _) | (Class::String, Value::String(_)) => {}
            (Class::Number, Value::Number(_)) | (Class::Boolean, Value::Bool(_)) => {}
            (Class::Scalar, _) if !value.is_array() && !value.is_object() => {}
            (Class::Number, _) => {
                report(path, format!("expected numeric (int or float), got {}", go::type_name(value)))
            }
            (Class::String, _) => {
                report(
                    path,
                    format!("expected string, got &value.valueUnstructured{{Value:{}}}", go_syntax(value)),
                );
            }
            (class, _) => {
                let wanted = match class {
                    Class::Object => "map",
                    Class::List => "list",
                    Class::Scalar => "any scalar",
                    _ => "boolean",
                };
                report(path, format!("expected {wanted}, got &{{{}}}", go::value(value)));
            }
        }
    }

    fn check_items(self, items: &[Value], path: &mut Vec<String>, problems: &mut Vec<Problem>) {
        let (keys, shape) = (self.list_keys(), self.item());
        let mut seen = std::collections::BTreeSet::new();
        for (index, item) in items.iter().enumerate() {
            let step = match keys.as_ref().map(|keys| shape.step(keys, item)) {
                None => format!("i:{index}"),
                Some(Err(reason)) => {
                    return problems.push(Problem::at(path, &format!("element {index}: {reason}")));
                }
                Some(Ok(step)) => step,
            };
            if keys.is_some() && !seen.insert(step.clone()) {
                let text = format!("duplicate entries for key {}", super::set::spell(&step));
                problems.push(Problem { is_duplicate: true, ..Problem::at(path, &text) });
            }
            path.push(step);
            shape.check(item, path, problems);
            path.pop();
        }
    }

    /// What identifies `item`, which has this shape, in its list.
    fn step(self, keys: &[&str], item: &Value) -> Result<String, String> {
        let refusal = match (keys, item) {
            ([], Value::Object(_)) => "associative list without keys has an element that's a map type",
            ([], Value::Array(_)) => "not supported: associative list with lists as elements",
            ([], Value::Null) => "associative list without keys has an element that's an explicit null",
            ([], _) => return Ok(["v:", &json::to_string(item)].concat()),
            (_, Value::Null) => "associative list with keys may not have a null element",
            (_, Value::Object(members)) => {
                let entry = |key: &&str| {
                    Some(((*key).into(), members.get(*key).or_else(|| self.default(key))?.clone()))
                };
                let identity = json::map_of(&mut keys.iter().filter_map(entry));
                if identity.is_empty() {
                    let keys = go::quote_list(keys);
                    return Err(format!(
                        "associative list with keys has an element that omits all key fields {keys} (and doesn't have default values for any key fields)"
                    ));
                }
                return Ok(["k:", &json::to_string(&identity.into())].concat());
            }
            _ => "associative list with keys may not have non-map elements",
        };
        Err(refusal.into())
    }

    fn class(self) -> Class {
        use typed::Type as Go;
        match self.0 {
            Source::Go(model, _) => match model.underlying() {
                Go::Struct(_) | Go::Map(_) => Class::Object,
                Go::List(_) => Class::List,
                Go::String | Go::Bytes => Class::String,
                Go::Int32 | Go::Int64 | Go::Float64 => Class::Number,
                Go::Bool => Class::Boolean,
                _ => Class::Anything,
            },
            Source::Custom { schema, .. } => match schema.kind {
                schema::Type::Object => Class::Object,
                schema::Type::Array => Class::List,
                schema::Type::String if matches!(schema.format.as_str(), "" | "byte") => Class::String,
                schema::Type::String => Class::Scalar,
                schema::Type::Integer | schema::Type::Number => Class::Number,
                schema::Type::Boolean => Class::Boolean,
                _ => Class::Anything,
            },
        }
    }

    fn is_atomic_object(self) -> bool {
        match self.0 {
            Source::Go(model, ownership) => {
                *ownership == Ownership::Atomic
                    || matches!(model.underlying(), typed::Type::Struct(model) if model.atomic)
            }
            Source::Custom { schema, .. } => schema.map_type == Some(MapType::Atomic),
        }
    }

    /// `None` for an atomic list, and no keys for a set.
    fn list_keys(self) -> Option<Vec<&'a str>> {
        match self.0 {
            Source::Go(_, Ownership::Set) => Some(Vec::new()),
            Source::Go(_, Ownership::Keys(keys)) => Some(keys.clone()),
            Source::Custom { schema, .. }
                if matches!(schema.list_type, Some(ListType::Set | ListType::Map)) =>
            {
                Some(schema.list_map_keys.iter().map(String::as_str).collect())
            }
            _ => None,
        }
    }

    fn member(self, key: &str) -> Option<(Self, bool)> {
        let anything = Some((Self::anything(), false));
        match self.0 {
            Source::Go(model, _) => match model.underlying() {
                typed::Type::Struct(model) => {
                    model.field(key).map(|field| (Self(Source::Go(&field.of, &field.ownership)), true))
                }
                typed::Type::Map(of) => Some((Self::built_in(of), false)),
                _ => anything,
            },
            Source::Custom { resource: true, .. } if key == "metadata" => {
                Some((Self::built_in(META.get("ObjectMeta")), true))
            }
            Source::Custom { resource: true, .. } if key == "apiVersion" || key == "kind" => {
                Some((Self::built_in(&typed::Type::String), true))
            }
            Source::Custom { schema, open, resource } => {
                match (schema.property(key), &schema.additional_properties) {
                    (Some(property), _) => Some((self.below(property), true)),
                    (None, Additional::Schema(values)) => Some((self.below(values), false)),
                    (None, Additional::Allowed) => anything,
                    (None, Additional::Forbidden) => None,
                    (None, Additional::Unspecified) => {
                        anything.filter(|_| open || (schema.properties.is_empty() && !resource))
                    }
                }
            }
        }
    }

    pub(super) fn item(self) -> Self {
        match self.0 {
            Source::Go(model, _) => match model.underlying() {
                typed::Type::List(of) => Self::built_in(of),
                _ => Self::anything(),
            },
            Source::Custom { schema, .. } => {
                schema.items.as_deref().map_or(Self::anything(), |items| self.below(items))
            }
        }
    }

    fn below(self, schema: &'a Schema) -> Self {
        let open = schema.preserve_unknown_fields || matches!(self.0, Source::Custom { open: true, .. });
        Self(Source::Custom { schema, open, resource: schema.embedded_resource })
    }

    fn default(self, key: &str) -> Option<&'a Value> {
        static EMPTY: Value = Value::String(String::new());
        match self.0 {
            Source::Go(model, _) => {
                let field = model.field(key)?;
                let always_text =
                    field.omit == typed::Omit::Never && matches!(field.of.underlying(), typed::Type::String);
                field.default.as_ref().or(always_text.then_some(&EMPTY))
            }
            Source::Custom { schema, .. } => schema.property(key)?.default.as_ref(),
        }
    }
}

/// `%#v`.
fn go_syntax(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::Null => return "interface {}(nil)".into(),
        Value::String(text) => return go::quote(text),
        Value::Array(items) => items.iter().map(go_syntax).collect(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| go::quote(key) + ":" + &go_syntax(member)).collect()
        }
        _ => return go::value(value),
    };
    format!("{}{{{}}}", go::type_name(value), parts.join(", "))
}

/// Whether two items of a list may share a key. Only a stored object's may, in the request's version.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Duplicates {
    Allowed,
    Refused,
}

/// A place where a value does not fit its shape.
struct Problem {
    text: String,
    is_duplicate: bool,
}

impl Problem {
    fn at(path: &[String], text: &str) -> Self {
        let place: String = path.iter().map(|step| super::set::spell(step)).collect();
        Self {
            text: if place.is_empty() { text.into() } else { format!("{place}: {text}") },
            is_duplicate: false,
        }
    }
}
