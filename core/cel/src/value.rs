//! The values and errors of evaluation.
//!
//! Mirrors the values of github.com/google/cel-go/common/types.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;

use super::library::{authorizer, convert, named_format, semver};
use super::types::Type;
use super::view::{List, Map};
use text::ip::Cidr;
use text::quantity::Quantity;
use text::regex::Regex;
use text::time::Time;
use text::timestamp::Timestamp;
use text::url::Url;
use text::{base64, go};

/// A value, which may borrow from the JSON that it was read from.
#[derive(Clone)]
pub enum Val<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Text<'a>),
    Bytes(Arc<[u8]>),
    Timestamp(Timestamp),
    /// Nanoseconds.
    Duration(i64),
    Type(&'static str),
    Optional(Option<Arc<Val<'a>>>),
    List(List<'a>),
    Map(Map<'a>),
    Opaque(Arc<Opaque>),
}

#[derive(Clone)]
pub enum Text<'a> {
    Borrowed(&'a str),
    Shared(Arc<str>),
}

/// A value of one of Kubernetes' libraries.
pub enum Opaque {
    Url(Url),
    Quantity(Quantity),
    Ip(std::net::IpAddr),
    Cidr(Cidr),
    Semver(semver::Version),
    Format(&'static named_format::Format),
    Authorization(authorizer::Step),
    /// A constant pattern, compiled once, and its length.
    Pattern(Regex, u64),
    /// An object whose members the bindings compute when they are asked for, and their number.
    Lazy(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Message(String),
    /// A field or a map's key was read, and is absent.
    NoSuchKey(Box<str>),
    NoOverload,
    /// A function's way to say that the arguments are another overload's.
    WrongArguments,
    CostLimit,
}

pub type Outcome<'a> = Result<Val<'a>, Error>;

impl<'a> Val<'a> {
    pub fn some(value: Val<'a>) -> Self {
        Self::Optional(Some(Arc::new(value)))
    }

    pub fn optional(value: Option<Val<'a>>) -> Self {
        value.map_or(Self::Optional(None), Self::some)
    }

    pub fn list(items: Vec<Val<'a>>) -> Self {
        Self::List(List::new(items))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub(super) fn as_opaque(&self) -> Option<&Opaque> {
        match self {
            Self::Opaque(opaque) => Some(opaque),
            _ => None,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Type(_) => "type",
            Self::Optional(_) => "optional_type",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Opaque(opaque) => match &**opaque {
                Opaque::Url(_) => "kubernetes.URL",
                Opaque::Quantity(_) => "kubernetes.Quantity",
                Opaque::Ip(_) => "net.IP",
                Opaque::Cidr(_) => "net.CIDR",
                Opaque::Semver(_) => "kubernetes.Semver",
                Opaque::Format(_) => "kubernetes.NamedFormat",
                Opaque::Authorization(step) => step.type_name(),
                Opaque::Pattern(..) => "string",
                Opaque::Lazy(_) => "kubernetes.variables",
            },
        }
    }

    pub(super) fn literal_type(&self) -> Type {
        Type::from_runtime_name(self.type_name())
    }

    /// What `size` gives, for the values that have one.
    pub(super) fn size(&self) -> Option<u64> {
        Some(match self {
            Self::String(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.len(),
            Self::Map(map) => map.len(),
            Self::Opaque(opaque) => match **opaque {
                Opaque::Lazy(members) => members,
                _ => return None,
            },
            _ => return None,
        } as u64)
    }

    /// Values that JSON lacks become strings, and an empty optional becomes `null`.
    pub fn to_json(&self) -> Result<Value, Error> {
        Ok(match self {
            Self::Null | Self::Optional(None) => Value::Null,
            Self::Optional(Some(value)) => value.to_json()?,
            Self::Bool(value) => (*value).into(),
            Self::Int(value) => (*value).into(),
            Self::Uint(value) => i64::try_from(*value).map_or((*value as f64).into(), Value::from),
            Self::Double(value) if value.is_finite() => (*value).into(),
            Self::Double(_) => return Err(format!("{self} is not a number of JSON").into()),
            Self::Bytes(bytes) => base64::encode(bytes).into(),
            Self::List(list) => list.to_json()?,
            Self::Map(map) => map.to_json()?,
            _ => self.to_string().into(),
        })
    }
}

/// A scalar as `string()` gives it, and anything else as messages show it.
impl fmt::Display for Val<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Uint(value) => value.fmt(f),
            Self::Double(value) => f.write_str(&go::float(*value)),
            Self::String(text) => f.write_str(text),
            Self::Bytes(bytes) => f.write_str(&String::from_utf8_lossy(bytes)),
            Self::Timestamp(timestamp) => timestamp.fmt(f),
            Self::Duration(nanos) => write!(f, "{}s", convert::in_units(*nanos, convert::SECOND)),
            Self::Type(name) => f.write_str(name),
            Self::Optional(None) => f.write_str("optional.none()"),
            Self::Optional(Some(value)) => write!(f, "optional({value})"),
            Self::List(list) => {
                let items: Vec<_> = list.iter().flatten().map(|item| item.to_string()).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(map) => {
                let entries: Vec<_> =
                    map.entries().flatten().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
            Self::Opaque(opaque) => match &**opaque {
                Opaque::Url(url) => url.fmt(f),
                Opaque::Quantity(quantity) => quantity.fmt(f),
                Opaque::Ip(address) => address.fmt(f),
                Opaque::Cidr(cidr) => cidr.fmt(f),
                Opaque::Semver(version) => version.fmt(f),
                Opaque::Format(format) => f.write_str(format.name),
                _ => f.write_str(self.type_name()),
            },
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl<'a> From<&'a str> for Val<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(Text::Borrowed(text))
    }
}

impl From<String> for Val<'_> {
    fn from(text: String) -> Self {
        Self::String(Text::Shared(text.into()))
    }
}

impl From<bool> for Val<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<Opaque> for Val<'_> {
    fn from(opaque: Opaque) -> Self {
        Self::Opaque(Arc::new(opaque))
    }
}

impl From<Time> for Val<'_> {
    fn from(time: Time) -> Self {
        let nanos = time.0.rem_euclid(1000) as u32 * 1_000_000;
        Self::Timestamp(Timestamp { seconds: time.seconds(), nanos, offset: 0 })
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Message(message) => message,
            Self::NoSuchKey(key) => return write!(f, "no such key: {key}"),
            Self::NoOverload | Self::WrongArguments => "no such overload",
            Self::CostLimit => "operation cancelled: actual cost limit exceeded",
        })
    }
}
