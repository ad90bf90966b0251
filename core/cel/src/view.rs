//! Lists and maps: views of JSON, which convert an item only when it is read, or built by the expression.
//!
//! Mirrors `UnstructuredToVal` in k8s.io/apiserver/pkg/cel/common.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::compare::key_order;
use super::extent::Extent;
use super::shape::{self, Kind, ListKind, Shape};
use super::value::{Error, Outcome, Val};
use text::go;

/// Where there is a shape, it is that of the list or map itself.
#[derive(Clone)]
pub enum List<'a> {
    Json(&'a Vec<Value>, Option<&'a Shape>),
    Built(Arc<Built<Val<'a>>>, Option<&'a Shape>),
}

#[derive(Clone)]
pub enum Map<'a> {
    Json(&'a serde_json::Map<String, Value>, Option<&'a Shape>),
    /// Sorted by key.
    Built(Arc<Built<(Val<'a>, Val<'a>)>>),
}

pub struct Built<T> {
    items: Vec<T>,
    pub extent: Extent,
    /// The name before the braces, if a map was built as a message.
    message_type: Option<Arc<str>>,
}

impl<'a> From<&'a Value> for Val<'a> {
    fn from(json: &'a Value) -> Self {
        match json {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => {
                number.as_i64().map_or(Self::Double(number.as_f64().unwrap_or(0.0)), Self::Int)
            }
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => Self::List(List::Json(items, None)),
            Value::Object(fields) => Self::Map(Map::Json(fields, None)),
        }
    }
}

impl<'a> Val<'a> {
    /// JSON as its shape says to read it. An object that was valid once may no longer fit.
    pub fn read(json: &'a Value, shape: &'a Shape) -> Outcome<'a> {
        let expected = match (&shape.kind, Self::from(json)) {
            (_, Self::Null) if shape.nullable => return Ok(Self::Null),
            (_, Self::Null) => return Err("invalid data, got null for schema with nullable=false".into()),
            (Kind::Bool, value @ Self::Bool(_))
            | (Kind::Int | Kind::IntOrString, value @ Self::Int(_))
            | (Kind::Double, value @ Self::Double(_))
            | (Kind::String | Kind::IntOrString, value @ Self::String(_))
            | (Kind::Untyped, value) => return Ok(value),
            (Kind::Double, Self::Int(number)) => return Ok(Self::Double(number as f64)),
            (Kind::Formatted(_, parse), Self::String(text)) => return Ok(parse(&text)?),
            (Kind::List(_, ListKind::Unsupported(name)), Self::List(_)) => {
                return Err(format!(
                    "invalid x-kubernetes-list-type, expected 'map', 'set' or 'atomic' but got {name}"
                )
                .into());
            }
            (Kind::List(..), Self::List(List::Json(items, _))) => {
                return Ok(Self::List(List::Json(items, Some(shape))));
            }
            (Kind::Map(_) | Kind::Object(_), Self::Map(Map::Json(fields, _))) => {
                return Ok(Self::Map(Map::Json(fields, Some(shape))));
            }
            (Kind::Bool, _) => "bool",
            (Kind::Int, _) => "int",
            (Kind::Double, _) => "float",
            (Kind::String | Kind::Formatted(..), _) => "string",
            (Kind::IntOrString, _) => "XIntOrString value to be either a string or integer",
            (Kind::List(..), _) => "an array for the provided schema with type=array",
            (Kind::Map(_) | Kind::Object(_), _) => "a map for the provided schema with type=object",
        };
        let found =
            if expected.contains(' ') { String::new() } else { format!(", got {}", go::type_name(json)) };
        Err(format!("invalid data, expected {expected}{found}").into())
    }

    /// The type of a value that was built as a message, such as `Object.spec`.
    pub fn message_type(&self) -> Option<&str> {
        match self {
            Self::Map(Map::Built(built)) => built.message_type.as_deref(),
            _ => None,
        }
    }

    /// The same JSON without its shape.
    pub(super) fn unshaped(&self) -> Self {
        match self {
            Self::List(List::Json(items, _)) => Self::List(List::Json(items, None)),
            Self::Map(Map::Json(fields, _)) => Self::Map(Map::Json(fields, None)),
            _ => self.clone(),
        }
    }
}

fn read<'a>(json: &'a Value, shape: Option<&'a Arc<Shape>>) -> Outcome<'a> {
    shape.map_or_else(|| Ok(json.into()), |shape| Val::read(json, shape))
}

impl<'a> List<'a> {
    pub fn new(items: Vec<Val<'a>>) -> Self {
        Self::shaped(items, None)
    }

    pub fn shaped(items: Vec<Val<'a>>, shape: Option<&'a Shape>) -> Self {
        let extent = items.iter().fold(Extent::default(), Extent::holding);
        Self::Built(Arc::new(Built { items, extent, message_type: None }), shape)
    }

    pub fn shape(&self) -> Option<&'a Shape> {
        let (Self::Json(_, shape) | Self::Built(_, shape)) = self;
        *shape
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Json(items, _) => items.len(),
            Self::Built(built, _) => built.items.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<Outcome<'a>> {
        match self {
            Self::Json(items, shape) => Some(read(items.get(index)?, shape.and_then(Shape::element))),
            Self::Built(built, _) => built.items.get(index).cloned().map(Ok),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Outcome<'a>> {
        (0..).map_while(|index| self.get(index))
    }

    pub fn to_vec(&self) -> Result<Vec<Val<'a>>, Error> {
        let mut items = Vec::with_capacity(self.len());
        for item in self.iter() {
            items.push(item?);
        }
        Ok(items)
    }

    pub fn to_json(&self) -> Result<Value, Error> {
        match self {
            Self::Json(items, _) => Ok(Value::Array((*items).clone())),
            Self::Built(built, _) => built.items.iter().map(Val::to_json).collect(),
        }
    }
}

/// The entries of a map that is being built.
#[derive(Default)]
pub struct Entries<'a>(Vec<(Val<'a>, Val<'a>)>);

impl<'a> Entries<'a> {
    /// Returns whether the key is new.
    pub fn insert(&mut self, key: Val<'a>, value: Val<'a>) -> bool {
        let found = position(&self.0, &key);
        match found {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (key, value)),
        }
        found.is_err()
    }

    pub fn remove(&mut self, key: &Val) {
        if let Ok(index) = position(&self.0, key) {
            self.0.remove(index);
        }
    }

    pub fn finish(self) -> Val<'a> {
        self.finish_as(None)
    }

    pub fn finish_as(self, message_type: Option<Arc<str>>) -> Val<'a> {
        let extent =
            self.0.iter().fold(Extent::default(), |extent, (key, value)| extent.holding(key).holding(value));
        Val::Map(Map::Built(Arc::new(Built { items: self.0, extent, message_type })))
    }
}

fn position(entries: &[(Val, Val)], key: &Val) -> Result<usize, usize> {
    entries.binary_search_by(|entry| key_order(&entry.0, key))
}

impl<'a> Map<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Json(fields, _) => fields.len(),
            Self::Built(built) => built.items.len(),
        }
    }

    pub fn get(&self, key: &Val) -> Option<Outcome<'a>> {
        match (self, key) {
            (Self::Built(built), _) => {
                Some(Ok(built.items.get(position(&built.items, key).ok()?)?.1.clone()))
            }
            (Self::Json(_, Some(Shape { kind: Kind::Object(_), .. })), Val::String(escaped)) => {
                self.field(&shape::unescape(escaped)?)
            }
            (_, Val::String(name)) => self.field(name),
            (Self::Json(_, shape), _) => shape.map(|_| Err(Error::NoOverload)),
        }
    }

    /// A value by its key in JSON. An object has only the fields that are declared and not null.
    pub fn field(&self, name: &str) -> Option<Outcome<'a>> {
        let Self::Json(fields, shape) = self else { return self.get(&name.into()) };
        let json = fields.get(name)?;
        match shape {
            Some(Shape { kind: Kind::Object(_), .. }) if json.is_null() => None,
            Some(shape @ Shape { kind: Kind::Object(_), .. }) => Some(Val::read(json, shape.property(name)?)),
            _ => Some(read(json, shape.and_then(Shape::element))),
        }
    }

    pub fn keys(&self) -> Vec<Val<'a>> {
        let key = |name: &'a String, shape: Option<&Shape>| match shape {
            Some(shape @ Shape { kind: Kind::Object(_), .. }) => {
                match shape.property(name).map(|_| shape::escape(name))? {
                    Some(Cow::Owned(escaped)) => Some(escaped.into()),
                    _ => Some(name.as_str().into()),
                }
            }
            _ => Some(name.as_str().into()),
        };
        match self {
            Self::Json(fields, shape) => fields.keys().filter_map(|name| key(name, *shape)).collect(),
            Self::Built(built) => built.items.iter().map(|entry| entry.0.clone()).collect(),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Result<(Val<'a>, Val<'a>), Error>> {
        self.keys().into_iter().filter_map(|key| Some(self.get(&key)?.map(|value| (key, value))))
    }

    pub fn to_json(&self) -> Result<Value, Error> {
        let mut fields = serde_json::Map::new();
        match self {
            Self::Json(json, _) => fields.clone_from(json),
            Self::Built(built) => {
                for (key, value) in &built.items {
                    fields.insert(key.to_string(), value.to_json()?);
                }
            }
        }
        Ok(fields.into())
    }
}
