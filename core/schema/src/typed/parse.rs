//! Reads the text of a [`Package`].

use std::sync::OnceLock;

use api::Release;

use super::{Defaults, Definition, Field, Named, Omit, Ownership, Package, Struct, Type};

const KIND_FIELDS: [&str; 3] =
    ["kind string in=TypeMeta", "apiVersion string in=TypeMeta", "metadata ObjectMeta #1"];

pub(super) fn package(package: &'static Package, release: Release) -> Vec<Definition> {
    let mut definitions: Vec<Definition> = Vec::new();
    let mut package_name = "";
    for line in package.text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let (line, span) = line.split_once(" @").unwrap_or((line, ".."));
        if !is_within(release, span) {
            continue;
        }
        if line.starts_with(' ') {
            if let Some(Definition { of: Type::Struct(model), .. }) = definitions.last_mut() {
                model.fields.push(field(line, package, release));
            }
        } else if let Some(name) = line.strip_prefix("package ") {
            package_name = name;
        } else if let Some((name, definition)) = line.split_once(" = ") {
            let (definition, choices) = definition.split_once(" enum=").unwrap_or((definition, ""));
            let of = match definition.split_once(" | ") {
                Some((one, other)) => {
                    Type::Union(Box::new([type_of(one, package, release), type_of(other, package, release)]))
                }
                None => type_of(definition, package, release),
            };
            definitions.push(Definition { name, of, choices });
        } else if let Some(name) = line.split_whitespace().next() {
            let has = |mark| line.split_whitespace().any(|word| word == mark);
            let common = if has("kind") { &KIND_FIELDS[..] } else { &[] };
            let fields = common.iter().map(|line| field(line, package, release)).collect();
            let model = Struct { name, fields, package: package_name, atomic: has("atomic") };
            definitions.push(Definition { name, of: Type::Struct(model), choices: "" });
        }
    }
    for defaults in package.defaults {
        if let Some(Definition { of: Type::Struct(model), .. }) =
            definitions.iter_mut().find(|definition| definition.name == defaults.of)
        {
            set_defaults(model, defaults);
        }
    }
    definitions
}

fn is_within(release: Release, span: &str) -> bool {
    let (first, end) = span.split_once("..").unwrap_or_default();
    let has_reached = |bound: &str| bound.parse().is_ok_and(|bound: Release| release >= bound);
    (first.is_empty() || has_reached(first)) && !has_reached(end)
}

fn set_defaults(model: &mut Struct, defaults: &Defaults) {
    for field in &mut model.fields {
        if let Some((_, json)) = defaults.fields.iter().find(|(name, _)| *name == field.name) {
            field.default = text::json::parse(json).ok();
        }
    }
}

fn field(line: &'static str, package: &'static Package, release: Release) -> Field {
    let mut words = line.split_whitespace();
    let mut field = Field {
        name: words.next().unwrap_or_default(),
        of: type_of(words.next().unwrap_or_default(), package, release),
        omit: Omit::Empty,
        required: false,
        default: None,
        protobuf: Vec::new(),
        inlined_in: "",
        ownership: Ownership::Usual,
        merge_key: None,
        retain_keys: false,
        replace: false,
    };
    for word in words {
        match word.split_once('=').unwrap_or((word, "")) {
            ("always", _) => {
                field.omit = Omit::Never;
                field.required = true;
            }
            ("optional", _) => field.required = false,
            ("required", _) => field.required = true,
            ("replace", _) => field.replace = true,
            ("omitzero", _) => field.omit = Omit::Zero,
            ("atomic", _) => field.ownership = Ownership::Atomic,
            ("set", _) => field.ownership = Ownership::Set,
            ("keys", keys) => field.ownership = Ownership::Keys(keys.split(',').collect()),
            ("merge", key) => field.merge_key = Some(key),
            ("in", structs) => field.inlined_in = if release.names_embedded_structs() { structs } else { "" },
            ("retainKeys", _) => field.retain_keys = true,
            // A bare word stands for a string.
            ("", json) => field.default = Some(text::json::parse(json).unwrap_or_else(|_| json.into())),
            (numbers, _) => {
                field.protobuf = numbers.split(['#', '.']).filter_map(|number| number.parse().ok()).collect();
                debug_assert!(numbers.starts_with('#'), "unknown mark in {line}");
            }
        }
    }
    field
}

fn type_of(text: &'static str, package: &'static Package, release: Release) -> Type {
    let inner = |prefix| text.strip_prefix(prefix).map(|rest| Box::new(type_of(rest, package, release)));
    let wrapped = (inner("*").map(Type::Pointer))
        .or_else(|| inner("[]").map(Type::List))
        .or_else(|| inner("map[string]").map(Type::Map));
    wrapped.unwrap_or_else(|| match text {
        "string" => Type::String,
        "bool" => Type::Bool,
        "int32" => Type::Int32,
        "int64" => Type::Int64,
        "float64" => Type::Float64,
        "bytes" => Type::Bytes,
        "Time" => Type::Time,
        "MicroTime" => Type::MicroTime,
        "Quantity" => Type::Quantity,
        "IntOrString" => Type::IntOrString,
        "any" => Type::Any,
        name => Type::Named(Named { name, package, release, target: OnceLock::new() }),
    })
}
