//! Types as constants, for the tables of functions and variables. Mirrors the declarations of cel-go's `common/decls`.

use std::sync::Arc;

use super::types::{Generic, Type};

/// A [`Type`] that needs no allocation.
#[derive(Clone, Copy)]
pub enum Declared {
    Plain(&'static Type),
    List(&'static Declared),
    Map(&'static Declared, &'static Declared),
    Optional(&'static Declared),
    TypeOf(&'static Declared),
    /// A value of one of Kubernetes' libraries, by the name of its type.
    Library(&'static str),
    /// An object's name and fields.
    Object(&'static str, &'static [(&'static str, Declared)]),
    /// Stands for each of a function's alternatives in turn.
    Alternative,
}

pub const DYN: Declared = Declared::Plain(&Type::Dyn);
pub const NULL: Declared = Declared::Plain(&Type::Null);
pub const BOOL: Declared = Declared::Plain(&Type::Bool);
pub const INT: Declared = Declared::Plain(&Type::Int);
pub const UINT: Declared = Declared::Plain(&Type::Uint);
pub const DOUBLE: Declared = Declared::Plain(&Type::Double);
pub const STRING: Declared = Declared::Plain(&Type::String);
pub const BYTES: Declared = Declared::Plain(&Type::Bytes);
pub const TIMESTAMP: Declared = Declared::Plain(&Type::Timestamp);
pub const DURATION: Declared = Declared::Plain(&Type::Duration);

/// Type parameters, which the checker infers.
pub const A: Declared = Declared::Plain(&Type::Variable(0));
pub const B: Declared = Declared::Plain(&Type::Variable(1));
pub const T: Declared = Declared::Alternative;

pub const IP: Declared = Declared::Library("net.IP");
pub const CIDR: Declared = Declared::Library("net.CIDR");
pub const NAMED_FORMAT: Declared = Declared::Library("kubernetes.NamedFormat");
pub const QUANTITY: Declared = Declared::Library("kubernetes.Quantity");
pub const SEMVER: Declared = Declared::Library("kubernetes.Semver");
pub const URL: Declared = Declared::Library("kubernetes.URL");

pub const fn list_of(item: &'static Declared) -> Declared {
    Declared::List(item)
}

pub const fn map_of(key: &'static Declared, value: &'static Declared) -> Declared {
    Declared::Map(key, value)
}

pub const fn optional_of(value: &'static Declared) -> Declared {
    Declared::Optional(value)
}

pub const fn type_of(value: &'static Declared) -> Declared {
    Declared::TypeOf(value)
}

impl Declared {
    pub fn to_type(self) -> Type {
        self.with_alternative(&Type::Dyn)
    }

    pub(crate) fn with_alternative(self, alternative: &Type) -> Type {
        let resolve = |declared: &Self| declared.with_alternative(alternative);
        match self {
            Self::Plain(plain) => plain.clone(),
            Self::List(item) => Type::list(resolve(item)),
            Self::Map(key, value) => Type::map(resolve(key), resolve(value)),
            Self::Optional(value) => Type::optional(resolve(value)),
            Self::TypeOf(value) => Type::Generic(Generic::Type, Arc::new([resolve(value)])),
            Self::Library(name) => Type::Library(name),
            Self::Object(name, fields) => Type::object(
                name,
                fields.iter().map(|(name, field)| ((*name).into(), resolve(field))).collect(),
            ),
            Self::Alternative => alternative.clone(),
        }
    }
}
