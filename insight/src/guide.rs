//! What may stand at a place in an object, by a CRD's schema or by the model of a built-in kind.

use serde_json::Value;

use super::wording;
use api::Release;
use api::Segment;
use cluster::kinds::Resource;
use cluster::server::openapi;
use schema::embedded::META_FIELDS;
use schema::typed::{META, Omit, Type as GoType};
use schema::{Format, Schema, Type};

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

    pub fn follow(mut self, path: &[Segment]) -> Option<Self> {
        for step in path {
            self = match step {
                Segment::Field(name) | Segment::Key(name) => {
                    match self.fields().iter().find(|field| field.name == name) {
                        Some(field) => field.guide,
                        None => self.values()?,
                    }
                }
                Segment::Index(_) => self.items()?,
            };
        }
        Some(self)
    }

    pub fn fields(self) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        let mut add = |name, guide, is_required| fields.push(Field { name, guide, is_required });
        match self {
            Self::Custom(schema) => {
                let is_resource = schema.path.is_empty() || schema.embedded_resource;
                let meta = if is_resource { &META_FIELDS[..] } else { &[] };
                for &name in meta {
                    let of = if name == "metadata" { META.get("ObjectMeta") } else { &GoType::String };
                    add(name, Self::Go(of, "*", name), true);
                }
                for (name, field) in &schema.properties {
                    if !meta.contains(&name.as_str()) {
                        add(name, Self::Custom(field), schema.requires(name));
                    }
                }
            }
            Self::Go(of, ..) => {
                let GoType::Struct(model) = shape(of) else { return Vec::new() };
                for field in model.fields.iter() {
                    if model.name != "JSONSchemaProps" || !REFUSED.contains(&field.name) {
                        add(
                            field.name,
                            Self::Go(&field.of, model.name, field.name),
                            field.omit == Omit::Never,
                        );
                    }
                }
            }
        }
        fields
    }

    /// The fields that `present` doesn't have.
    pub fn missing_fields(self, present: &Value) -> Vec<Field<'a>> {
        let mut fields = self.fields();
        fields.retain(|field| present.get(field.name).is_none());
        fields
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
            (Self::Custom(schema), ..) => wording::type_of(schema),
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

    pub fn description(self) -> String {
        match self {
            Self::Custom(schema) => schema.description.to_string(),
            // `kubectl explain` prints these too, so their English is the server's and not in a catalogue.
            Self::Go(_, owner, name) => {
                let id =
                    if name.is_empty() { format!("field-{owner}") } else { format!("field-{owner}-{name}") };
                let english = openapi::description(owner, name)
                    .or_else(|| openapi::description("*", name).filter(|_| name == "metadata"));
                words::translation(&id).unwrap_or_else(|| english.unwrap_or_default().into())
            }
        }
    }

    /// The values that may stand here, if they are few.
    pub fn choices(self, release: Release) -> Vec<Value> {
        match self {
            Self::Custom(schema) if !schema.enumeration.is_empty() || schema.kind != Type::Boolean => {
                schema.enumeration.clone()
            }
            Self::Go(_, "JSONSchemaProps", "format") => {
                Format::enforced_names(release).map(Value::from).collect()
            }
            Self::Go(of, owner, name) if !matches!(shape(of), GoType::Bool) => {
                let line =
                    CHOICES.lines().find_map(|line| line.strip_prefix(&[owner, ".", name, " "].concat()));
                line.unwrap_or_default().split_whitespace().map(Value::from).collect()
            }
            _ => vec![true.into(), false.into()],
        }
    }
}

/// Of a union, the struct.
fn shape(of: &GoType) -> &GoType {
    match of.underlying() {
        GoType::Union(both) => both[0].underlying(),
        other => other,
    }
}
