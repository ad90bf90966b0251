//! What may stand at a place in an object, by a CRD's schema or by the model of a built-in kind.

use serde_json::Value;

use super::words;
use crate::api::Segment;
use crate::kinds::Resource;
use crate::schema::embedded::META_FIELDS;
use crate::schema::typed::{META, Omit, Type as GoType};
use crate::schema::{Format, Schema, Type};
use crate::server::openapi;
use crate::text::json::ValueExt;

/// The values of the CRD's own fields that take only a few.
const CHOICES: &str = "\
CustomResourceDefinitionSpec.scope Namespaced Cluster
CustomResourceConversion.strategy None Webhook
CustomResourceColumnDefinition.type string integer number boolean date
JSONSchemaProps.type object array string integer number boolean
JSONSchemaProps.x-kubernetes-list-type atomic set map
JSONSchemaProps.x-kubernetes-map-type granular atomic
ValidationRule.reason FieldValueInvalid FieldValueForbidden FieldValueRequired FieldValueDuplicate";

/// Keywords that the type has and registration refuses.
const REFUSED: [&str; 8] = [
    "id",
    "$schema",
    "$ref",
    "patternProperties",
    "dependencies",
    "additionalItems",
    "definitions",
    "uniqueItems",
];

#[derive(Clone, Copy)]
pub enum Guide<'a> {
    Custom(&'a Schema),
    /// A Go type, with the struct and the field that hold it.
    Go(&'a GoType, &'a str, &'a str),
}

pub struct Field<'a> {
    pub name: &'a str,
    pub guide: Guide<'a>,
    pub is_required: bool,
}

impl<'a> Guide<'a> {
    pub fn of(resource: &'a Resource) -> Option<Self> {
        let model = || resource.strategy.model().map(|model| Self::Go(model, &resource.kind, ""));
        resource.strategy.schema().map(Self::Custom).or_else(model)
    }

    pub fn follow(self, path: &[Segment]) -> Option<Self> {
        path.iter().try_fold(self, |guide, step| match (step, guide) {
            (Segment::Field(name) | Segment::Key(name), _) => guide
                .fields()
                .into_iter()
                .find(|field| field.name == name)
                .map(|field| field.guide)
                .or_else(|| guide.values()),
            (Segment::Index(_), _) => guide.items(),
        })
    }

    pub fn fields(self) -> Vec<Field<'a>> {
        match self {
            Self::Custom(schema) => {
                let is_resource = schema.path.is_empty() || schema.embedded_resource;
                let meta = META_FIELDS.into_iter().filter(|_| is_resource).map(|name| {
                    let of = if name == "metadata" { META.get("ObjectMeta") } else { &GoType::String };
                    Field { name, guide: Self::Go(of, "*", name), is_required: true }
                });
                let own = schema
                    .properties
                    .iter()
                    .filter(|(name, _)| !(is_resource && META_FIELDS.contains(&name.as_str())));
                meta.chain(own.map(|(name, field)| Field {
                    name,
                    guide: Self::Custom(field),
                    is_required: schema.requires(name),
                }))
                .collect()
            }
            Self::Go(of, ..) => {
                let GoType::Struct(model) = shape(of) else { return Vec::new() };
                let usable = model
                    .fields
                    .iter()
                    .filter(|field| model.name != "JSONSchemaProps" || !REFUSED.contains(&field.name));
                let field = |field: &'a crate::schema::typed::Field| Field {
                    name: field.name,
                    guide: Self::Go(&field.of, model.name, field.name),
                    is_required: field.omit == Omit::Never,
                };
                usable.map(field).collect()
            }
        }
    }

    pub fn items(self) -> Option<Self> {
        match self {
            Self::Custom(schema) => schema.items.as_deref().map(Self::Custom),
            Self::Go(of, owner, name) => {
                if let GoType::List(item) = shape(of) {
                    Some(Self::Go(item, owner, name))
                } else {
                    None
                }
            }
        }
    }

    fn values(self) -> Option<Self> {
        match self {
            Self::Custom(schema) => schema.values().map(Self::Custom),
            Self::Go(of, ..) => {
                if let GoType::Map(value) = shape(of) {
                    Some(Self::Go(value, "", ""))
                } else {
                    None
                }
            }
        }
    }

    pub fn type_name(self) -> String {
        match (self, self.items(), self.values()) {
            (Self::Custom(schema), ..) => words::type_of(schema),
            (_, Some(items), _) => ["[]", &items.type_name()].concat(),
            (_, _, Some(values)) => ["map[string]", &values.type_name()].concat(),
            (Self::Go(of, ..), ..) => match shape(of) {
                GoType::Struct(_) => "object",
                GoType::Bool => "boolean",
                GoType::Int32 | GoType::Int64 => "integer",
                GoType::Float64 => "number",
                GoType::IntOrString => "integer or string",
                GoType::Quantity => "quantity",
                GoType::Any => "any",
                _ => "string",
            }
            .into(),
        }
    }

    pub fn description(self) -> &'a str {
        match self {
            Self::Custom(schema) => &schema.description,
            Self::Go(_, owner, name) => openapi::description(owner, name)
                .or_else(|| openapi::description("*", name).filter(|_| name == "metadata"))
                .unwrap_or_default(),
        }
    }

    /// The values that may stand here, if they are few.
    pub fn choices(self) -> Vec<Value> {
        match self {
            Self::Custom(schema) if !schema.enumeration.is_empty() || schema.kind != Type::Boolean => {
                schema.enumeration.clone()
            }
            Self::Go(_, "JSONSchemaProps", "format") => Format::enforced_names().map(Value::from).collect(),
            Self::Go(of, owner, name) if !matches!(shape(of), GoType::Bool) => {
                let line =
                    CHOICES.lines().find_map(|line| line.strip_prefix(&[owner, ".", name, " "].concat()));
                line.unwrap_or_default().split_whitespace().map(Value::from).collect()
            }
            _ => vec![true.into(), false.into()],
        }
    }
}

pub fn value_at<'v>(root: &'v Value, path: &[Segment]) -> &'v Value {
    path.iter().fold(root, |value, step| match step {
        Segment::Field(name) | Segment::Key(name) => &value[name],
        Segment::Index(index) => value.items().get(*index).unwrap_or(&Value::Null),
    })
}

/// Of a union, the struct.
fn shape(of: &GoType) -> &GoType {
    match of.underlying() {
        GoType::Union(both) => both[0].underlying(),
        other => other,
    }
}
