//! The types that the checker knows.

use std::fmt;
use std::sync::Arc;

use super::shape::Shape;

#[derive(Clone, PartialEq)]
pub enum Type {
    Dyn,
    /// The type of what has been reported already; it fits everything.
    Error,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Timestamp,
    Duration,
    /// A list, map, optional or type, of its parameters.
    Generic(Generic, Arc<[Type]>),
    /// A value of one of Kubernetes' libraries, such as `net.IP`.
    Library(&'static str),
    Object(Arc<Object>),
    /// Not inferred yet. In a signature, `A` is 0 and `B` is 1.
    Variable(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Generic {
    List,
    Map,
    Optional,
    Type,
}

/// An object with declared fields. Two are of the same type only if they have the same name.
pub struct Object {
    pub name: String,
    pub fields: Fields,
}

pub enum Fields {
    Of(Arc<Shape>),
    Listed(Vec<(String, Type)>),
    /// Every name is a field, of type `dyn`.
    Any,
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Object {
    /// Each field as expressions name it, with its type.
    pub fn typed_fields(&self) -> Vec<(String, Type)> {
        match &self.fields {
            Fields::Listed(fields) => fields.clone(),
            Fields::Any => Vec::new(),
            Fields::Of(shape) => {
                let super::Kind::Object(fields) = &shape.kind else { return Vec::new() };
                let names = fields.iter().filter_map(|(name, _)| super::escape(name));
                names.filter_map(|name| Some((name.to_string(), self.field(&name)?))).collect()
            }
        }
    }

    pub(super) fn field(&self, name: &str) -> Option<Type> {
        match &self.fields {
            Fields::Of(shape) => shape.field_type(&self.name, name),
            Fields::Any => Some(Type::Dyn),
            Fields::Listed(fields) => {
                fields.iter().find(|field| field.0 == name).map(|field| field.1.clone())
            }
        }
    }
}

impl Type {
    pub fn list(item: Type) -> Self {
        Self::Generic(Generic::List, Arc::new([item]))
    }

    pub fn map(key: Type, value: Type) -> Self {
        Self::Generic(Generic::Map, Arc::new([key, value]))
    }

    pub fn optional(value: Type) -> Self {
        Self::Generic(Generic::Optional, Arc::new([value]))
    }

    pub fn object(name: &str, fields: Vec<(String, Type)>) -> Self {
        Self::Object(Arc::new(Object { name: name.to_owned(), fields: Fields::Listed(fields) }))
    }

    /// The inverse of [`Self::name`], as far as a name tells. One that CEL itself lacks is a library's.
    pub(super) fn from_runtime_name(name: &'static str) -> Self {
        match name {
            "null_type" => Self::Null,
            "bool" => Self::Bool,
            "int" => Self::Int,
            "uint" => Self::Uint,
            "double" => Self::Double,
            "string" => Self::String,
            "bytes" => Self::Bytes,
            "google.protobuf.Timestamp" => Self::Timestamp,
            "google.protobuf.Duration" => Self::Duration,
            "list" => Self::list(Self::Dyn),
            "map" => Self::map(Self::Dyn, Self::Dyn),
            "optional_type" => Self::Generic(Generic::Optional, Arc::new([])),
            "type" => Self::Generic(Generic::Type, Arc::new([])),
            _ => Self::Library(name),
        }
    }

    pub(super) fn parameters(&self) -> &[Type] {
        match self {
            Self::Generic(_, parameters) => parameters,
            _ => &[],
        }
    }

    /// The parameters, if this is a `generic`.
    pub(super) fn parameters_of(&self, generic: Generic) -> &[Type] {
        match self {
            Self::Generic(own, parameters) if *own == generic => parameters,
            _ => &[],
        }
    }

    /// The same type, of other parameters.
    pub(super) fn map_parameters(&self, map: &mut dyn FnMut(&Type) -> Type) -> Self {
        match self {
            Self::Generic(generic, parameters) => {
                Self::Generic(*generic, parameters.iter().map(map).collect::<Vec<_>>().into())
            }
            _ => self.clone(),
        }
    }

    /// With `dyn` for all but scalars, lists and maps, as a policy's variable is declared.
    pub fn plain(&self) -> Self {
        match self {
            Self::Generic(Generic::List | Generic::Map, _) => self.map_parameters(&mut Self::plain),
            Self::Generic(..) | Self::Library(_) | Self::Object(_) => Self::Dyn,
            _ => self.clone(),
        }
    }

    /// As it displays, but with the full names of null, timestamps and durations.
    pub fn declaration(&self) -> String {
        match listed(self.parameters(), Self::declaration) {
            parameters if parameters.is_empty() => self.name().to_owned(),
            parameters => format!("{}({parameters})", self.name()),
        }
    }

    /// The name that values of this type have at run time.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Dyn | Self::Variable(_) => "dyn",
            Self::Error => "!error!",
            Self::Null => "null_type",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Timestamp => "google.protobuf.Timestamp",
            Self::Duration => "google.protobuf.Duration",
            Self::Generic(Generic::List, _) => "list",
            Self::Generic(Generic::Map, _) => "map",
            Self::Generic(Generic::Optional, _) => "optional_type",
            Self::Generic(Generic::Type, _) => "type",
            Self::Library(name) => name,
            Self::Object(object) => &object.name,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Timestamp => f.write_str("timestamp"),
            Self::Duration => f.write_str("duration"),
            Self::Variable(number) => write!(f, "_var{number}"),
            _ if self.parameters().is_empty() => f.write_str(self.name()),
            _ => write!(f, "{}({})", self.name(), listed(self.parameters(), Self::to_string)),
        }
    }
}

pub(super) fn listed(types: &[Type], show: fn(&Type) -> String) -> String {
    types.iter().map(show).collect::<Vec<_>>().join(", ")
}
