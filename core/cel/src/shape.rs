//! How CEL sees a piece of JSON: its type, how large it can be, and the names of its fields.
//!
//! Mirrors `SchemaDeclType` in k8s.io/apiserver/pkg/cel/common, and `Escape` in k8s.io/apiserver/pkg/cel.

use std::borrow::Cow;
use std::sync::Arc;

use super::syntax::is_reserved;
use super::types::{Fields, Object, Type};
use super::value::Val;

pub const MAX_REQUEST_BYTES: u64 = 3 * 1024 * 1024;

const FEW_FIELDS: usize = 32;
const ESCAPES: [(&str, &str); 4] = [("__", "underscores"), (".", "dot"), ("-", "dash"), ("/", "slash")];

pub struct Shape {
    pub kind: Kind,
    pub nullable: bool,
    /// The most bytes, items or entries that the estimator reckons with. Zero for other kinds.
    pub max_size: u64,
    /// The fewest bytes that a value takes as JSON.
    pub min_json_size: u64,
}

pub enum Kind {
    Bool,
    Int,
    Double,
    String,
    /// A string that stands for a value of another type.
    Formatted(Type, fn(&str) -> Result<Val<'static>, String>),
    IntOrString,
    List(Arc<Shape>, ListKind),
    Map(Arc<Shape>),
    /// Sorted by name.
    Object(Vec<(String, Arc<Shape>)>),
    /// It has no type, so no expression can name it.
    Untyped,
}

/// What equality and `+` mean for a list.
pub enum ListKind {
    Atomic,
    Set,
    /// A set as newer releases have it, which compares items as they are read.
    ScalarSet,
    /// The names of the keys.
    Map(Vec<String>),
    /// A map list as newer releases have it: `+` reads its keys as a rule does, and `==` wants each key on both sides.
    ExactMap(Vec<String>),
    /// Such a list can't be read. Only a default meets one, in a CRD that is refused.
    Unsupported(String),
}

impl Shape {
    /// The type for the checker. An object's is called `name`.
    pub fn declared_type(self: &Arc<Self>, name: &str) -> Option<Type> {
        Some(match &self.kind {
            Kind::Bool => Type::Bool,
            Kind::Int => Type::Int,
            Kind::Double => Type::Double,
            Kind::String => Type::String,
            Kind::Formatted(ty, _) => ty.clone(),
            Kind::IntOrString => Type::Dyn,
            Kind::List(items, _) => Type::list(items.declared_type(&format!("{name}.@idx"))?),
            Kind::Map(values) => Type::map(Type::String, values.declared_type(&format!("{name}.@elem"))?),
            Kind::Object(_) => {
                Type::Object(Arc::new(Object { name: name.into(), fields: Fields::Of(self.clone()) }))
            }
            Kind::Untyped => return None,
        })
    }

    pub fn has_type(&self) -> bool {
        self.element().map_or(!matches!(self.kind, Kind::Untyped), |element| element.has_type())
    }

    /// The shape of a list's items or a map's values.
    pub fn element(&self) -> Option<&Arc<Shape>> {
        match &self.kind {
            Kind::List(element, _) | Kind::Map(element) => Some(element),
            _ => None,
        }
    }

    /// An object's field, by its name in JSON.
    pub fn property(&self, name: &str) -> Option<&Arc<Shape>> {
        let Kind::Object(fields) = &self.kind else { return None };
        // Among a few names, the lengths tell most apart without a look at their letters.
        let found = if fields.len() <= FEW_FIELDS {
            fields.iter().find(|field| field.0 == name)
        } else {
            fields.get(fields.binary_search_by(|field| field.0.as_str().cmp(name)).ok()?)
        };
        found.map(|field| &field.1)
    }

    /// An object's field, by its escaped name.
    pub(super) fn field(&self, escaped: &str) -> Option<&Arc<Shape>> {
        let name = unescape(escaped)?;
        self.property(&name).filter(|field| field.has_type() && escape(&name).as_deref() == Some(escaped))
    }

    /// A keyword needs no escaping after a dot.
    pub(super) fn field_type(&self, owner: &str, written: &str) -> Option<Type> {
        let escaped = if is_reserved(written) { escape(written)? } else { written.into() };
        self.field(&escaped)?.declared_type(&format!("{owner}.{escaped}"))
    }
}

/// How an expression names a field, if it can.
pub fn escape(name: &str) -> Option<Cow<'_, str>> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-/".contains(c);
    if name.chars().next()?.is_ascii_digit() || !name.chars().all(is_allowed) {
        return None;
    }
    if is_reserved(name) {
        return Some(format!("__{name}__").into());
    }
    Some(ESCAPES.iter().fold(Cow::from(name), |name, (sign, word)| {
        if name.contains(sign) { name.replace(sign, &format!("__{word}__")).into() } else { name }
    }))
}

pub(super) fn unescape(escaped: &str) -> Option<Cow<'_, str>> {
    if escaped.bytes().all(|byte| byte != b'_') {
        return Some(escaped.into());
    }
    let mut name = String::new();
    let mut rest = escaped;
    while let Some(first) = rest.chars().next() {
        let sequence = rest.strip_prefix("__").and_then(|rest| rest.split_once("__"));
        match sequence.filter(|(word, _)| !word.is_empty() && !word.contains('_')) {
            Some((word, _)) if word.len() + 4 == escaped.len() && is_reserved(word) => {
                return Some(word.into());
            }
            Some((word, after)) => {
                name += ESCAPES.iter().find(|escape| escape.1 == word)?.0;
                rest = after;
            }
            None => {
                name.push(first);
                rest = rest.get(first.len_utf8()..)?;
            }
        }
    }
    Some(name.into())
}
