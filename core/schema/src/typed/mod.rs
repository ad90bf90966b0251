//! A model of the Go structs behind the built-in kinds, written as compact text.
//!
//! The real server decodes a built-in kind into a struct and encodes it again, which decides what is an
//! error, what is dropped and what appears from nowhere. A [`Package`] holds such structs.
//! `scripts/generate-types` writes those of Kubernetes.
//!
//! ```text
//! package io.k8s.api.core.v1           the prefix of the types' names in OpenAPI
//! Widget kind                          a struct; `kind` adds kind, apiVersion and metadata
//!   spec WidgetSpec #2                 JSON name, Go type, protobuf field number
//! WidgetSpec atomic                    an `atomic` struct has one owner
//!   name string always                 fields are `omitempty` unless marked `always` or `omitzero`
//!   size *int32 =1                     the default of a field left at its zero value, as JSON
//!   ports []Port keys=port merge=port  list type (`keys=…`, `set`), and strategic merge (`merge[=KEY]`)
//!   image string in=Source #4.1        field 1 of the inlined struct `Source`, which is field 4
//! Colour = string enum=Red,Green       a named type, with the values that OpenAPI lists
//! Items = Widget | []Widget            a union, told apart by the JSON value's type
//! Gadget @1.35..1.37                   a line that holds from 1.35 to before 1.37; either end may be open
//! ```
//!
//! The other types are `bool`, `int64`, `float64`, `bytes`, `map[string]T`, `Time`, `MicroTime`,
//! `Quantity`, `IntOrString` and `any`. A field may also be `atomic`, `retainKeys` or `replace`.
//! OpenAPI requires the fields that are `always` and not `optional`, and those that are `required`.

mod decode;
mod encode;
mod internal;
mod parse;

use std::sync::OnceLock;

use api::Release;
use serde_json::Value;

/// `ObjectMeta`, `LabelSelector`, `Condition` and the other types that every group shares.
pub static META: Package = Package::new(include_str!("meta.types"), &[]);

/// A set of named types, parsed on first use in each release.
pub struct Package {
    text: &'static str,
    imports: &'static [&'static Package],
    defaults: &'static [Defaults],
    definitions: [OnceLock<Vec<Definition>>; Release::ALL.len()],
}

/// The defaults of one struct that Kubernetes sets in code, and so are not among the markers of its Go type.
pub struct Defaults {
    pub of: &'static str,
    /// Each field's name, and its default as JSON.
    pub fields: &'static [(&'static str, &'static str)],
}

struct Definition {
    name: &'static str,
    of: Type,
    /// With commas. Empty unless the type is an enumeration.
    choices: &'static str,
}

pub enum Type {
    String,
    Bool,
    Int32,
    Int64,
    Float64,
    Bytes,
    Time,
    MicroTime,
    Quantity,
    IntOrString,
    Any,
    Pointer(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
    Struct(Struct),
    /// A struct, or else the second type.
    Union(Box<[Type; 2]>),
    Named(Named),
}

pub struct Struct {
    pub name: &'static str,
    pub fields: Vec<Field>,
    /// As OpenAPI names it, or empty.
    pub package: &'static str,
    pub atomic: bool,
}

pub struct Field {
    pub name: &'static str,
    pub of: Type,
    pub omit: Omit,
    /// As OpenAPI says. The server's checks don't go by it.
    pub required: bool,
    pub default: Option<Value>,
    /// Field numbers from the message inward: more than one where Go inlines a struct. Empty if unknown.
    pub protobuf: Vec<u32>,
    /// The inlined structs that it is in, with dots between them, if the release names those in errors.
    pub inlined_in: &'static str,
    pub ownership: Ownership,
    /// Strategic merge merges this list, by the given key or, if that is empty, by value.
    pub merge_key: Option<&'static str>,
    pub retain_keys: bool,
    /// Strategic merge replaces this struct as a whole.
    pub replace: bool,
}

/// When Go's encoder leaves a field out.
#[derive(Clone, Copy, PartialEq)]
pub enum Omit {
    Never,
    Empty,
    Zero,
}

/// How server-side apply divides a field among managers.
#[derive(PartialEq)]
pub enum Ownership {
    /// A list is atomic; a map or struct is granular, unless its type says otherwise.
    Usual,
    Atomic,
    Set,
    Keys(Vec<&'static str>),
}

/// A reference to a type by name, which lets types be recursive.
pub struct Named {
    pub name: &'static str,
    package: &'static Package,
    release: Release,
    target: OnceLock<&'static Type>,
}

impl Package {
    pub const fn new(text: &'static str, imports: &'static [&'static Package]) -> Self {
        Self::with_defaults(text, imports, &[])
    }

    pub const fn with_defaults(
        text: &'static str,
        imports: &'static [&'static Package],
        defaults: &'static [Defaults],
    ) -> Self {
        Self { text, imports, defaults, definitions: [const { OnceLock::new() }; _] }
    }

    /// The type of that name in the default release, for the types that are the same in all.
    pub fn get(&'static self, name: &str) -> &'static Type {
        self.get_in(Release::DEFAULT, name)
    }

    /// The type of that name here or in an import; `any` if there is none.
    pub fn get_in(&'static self, release: Release, name: &str) -> &'static Type {
        self.find_in(release, name).unwrap_or(&Type::Any)
    }

    pub fn find(&'static self, name: &str) -> Option<&'static Type> {
        self.find_in(Release::DEFAULT, name)
    }

    pub fn find_in(&'static self, release: Release, name: &str) -> Option<&'static Type> {
        Some(&self.definition(release, name)?.of)
    }

    fn definition(&'static self, release: Release, name: &str) -> Option<&'static Definition> {
        let own = self.definitions(release).iter().find(|definition| definition.name == name);
        own.or_else(|| self.imports.iter().find_map(|import| import.definition(release, name)))
    }

    fn definitions(&'static self, release: Release) -> &'static [Definition] {
        self.definitions[release.index()].get_or_init(|| parse::package(self, release))
    }

    /// The names that this package uses and a release does not define, and the defaults of fields that none has.
    pub fn undefined(&'static self) -> Vec<&'static str> {
        let mut names = Vec::new();
        let definitions = Release::ALL.iter().flat_map(|release| self.definitions(*release));
        let mut pending: Vec<&'static Type> = definitions.map(|own| &own.of).collect();
        while let Some(of) = pending.pop() {
            match of {
                Type::Named(named) if self.find_in(named.release, named.name).is_none() => {
                    names.push(named.name)
                }
                Type::Pointer(inner) | Type::List(inner) | Type::Map(inner) => pending.push(inner),
                Type::Struct(model) => pending.extend(model.fields.iter().map(|field| &field.of)),
                Type::Union(both) => pending.extend(both.iter()),
                _ => {}
            }
        }
        for defaults in self.defaults {
            for (name, _) in defaults.fields {
                let mut fields =
                    Release::ALL.iter().filter_map(|release| self.get_in(*release, defaults.of).field(name));
                if !fields.any(|field| field.default.is_some()) {
                    names.push(name);
                }
            }
        }
        names
    }
}

impl Named {
    pub fn target(&self) -> &'static Type {
        self.target.get_or_init(|| self.package.get_in(self.release, self.name))
    }

    /// The values of an enumeration, in order, or none.
    pub fn choices(&self) -> Vec<&'static str> {
        let choices =
            self.package.definition(self.release, self.name).map_or("", |definition| definition.choices);
        choices.split_terminator(',').collect()
    }
}

impl Type {
    /// The type behind any names and pointers.
    pub fn underlying(&self) -> &Type {
        match self {
            Type::Named(named) => named.target().underlying(),
            Type::Pointer(inner) => inner.underlying(),
            other => other,
        }
    }

    /// The field of that JSON name, if this is a struct.
    pub fn field(&self, name: &str) -> Option<&Field> {
        match self.underlying() {
            Type::Struct(model) => model.field(name),
            _ => None,
        }
    }

    /// The type as Go's error messages spell it.
    fn go_name(&self) -> String {
        match self {
            Type::Named(Named { name, .. }) | Type::Struct(Struct { name, .. }) => {
                if name.contains('.') {
                    (*name).into()
                } else {
                    format!("v1.{name}")
                }
            }
            Type::Pointer(inner) => format!("*{}", inner.go_name()),
            Type::List(item) => format!("[]{}", item.go_name()),
            Type::Map(value) => format!("map[string]{}", value.go_name()),
            Type::String | Type::Time | Type::MicroTime => "string".into(),
            Type::Bool => "bool".into(),
            Type::Int32 | Type::IntOrString => "int32".into(),
            Type::Int64 => "int64".into(),
            Type::Float64 => "float64".into(),
            Type::Bytes => "[]uint8".into(),
            Type::Quantity => "resource.Quantity".into(),
            Type::Any | Type::Union(_) => "interface {}".into(),
        }
    }
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static WIDGETS: Package = Package::new(
        "Widget kind\n  spec Spec\nSpec\n  name string always\n  size *int32 =1\n  on bool\n  tags []string\n  \
         limits map[string]Quantity\n  items *Items\n  key bytes\nItems = Spec | []Spec\n",
        &[&META],
    );

    fn decode(text: &str) -> String {
        let mut value: Value = serde_json::from_str(text).unwrap();
        let widget = WIDGETS.get("Widget");
        match widget.decode(&mut value) {
            Ok(unknown) => format!("{} {}", widget.encode(&value), unknown.join(",")).trim().into(),
            Err(error) => error.message,
        }
    }

    #[test]
    fn every_name_is_defined() {
        assert_eq!(META.undefined(), [""; 0]);
    }

    #[test]
    fn a_line_holds_in_the_releases_that_it_names() {
        static GADGETS: Package =
            Package::new("Gadget\n  old bool @..1.36\n  brief bool @1.35..1.36\n  new bool @1.36..\n", &[]);
        let fields = |release| {
            ["old", "brief", "new"].map(|name| GADGETS.get_in(release, "Gadget").field(name).is_some())
        };
        assert_eq!(fields(Release::V1_30), [true, false, false]);
        assert_eq!(fields(Release::V1_35), [true, true, false]);
        assert_eq!(fields(Release::V1_36), [false, false, true]);
    }

    #[test]
    fn decodes_as_go_does() {
        for (input, expected) in [
            ("{}", r#"{"metadata":{},"spec":{"name":"","size":1}}"#),
            (
                r#"{"spec":{"on":false,"size":0,"tags":[],"limits":{"cpu":0.5},"x":1},"y":null}"#,
                r#"{"metadata":{},"spec":{"name":"","size":0,"limits":{"cpu":"500m"}}} spec.x,y"#,
            ),
            (
                r#"{"metadata":{"labels":{"a":null},"creationTimestamp":null},"spec":{"items":{"x":1}}}"#,
                r#"{"metadata":{"labels":{"a":""}},"spec":{"name":"","size":1,"items":{"name":"","size":1}}}"#,
            ),
            (
                r#"{"metadata":{"labels":{"a":1}}}"#,
                "json: cannot unmarshal number into Go struct field ObjectMeta.metadata.labels of type string",
            ),
            (
                r#"{"spec":{"size":1.5}}"#,
                "json: cannot unmarshal number 1.5 into Go struct field Spec.spec.size of type int32",
            ),
            (
                r#"{"spec":[]}"#,
                "json: cannot unmarshal array into Go struct field Widget.spec of type v1.Spec",
            ),
            (r#"{"spec":{"key":"not base64!"}}"#, "illegal base64 data at input byte 3"),
            ("[]", "json: cannot unmarshal array into Go value of type v1.Widget"),
        ] {
            assert_eq!(decode(input), expected, "{input}");
        }
    }
}
