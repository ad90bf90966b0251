//! Prints parts of a CRD as some errors quote them: as the server's internal Go structs.
//!
//! Mirrors the types of `apiextensions-apiserver/pkg/apis/apiextensions`, which have no JSON tags.

use api::BadValue;
use serde_json::Value;
use text::json::{ValueExt, Writer};

use self::GoType::{Flag, List, Map, Number, Pointer, Props, PropsOrArray, PropsOrBool, Struct, Text};

pub enum GoType {
    /// Anything that is written as in JSON, and whose zero value is null.
    Pointer,
    Text,
    Flag,
    Number,
    List(&'static GoType),
    Map(&'static GoType),
    Struct(&'static [Field]),
    /// `JSONSchemaProps`, which holds itself.
    Props,
    PropsOrArray,
    PropsOrBool,
}

impl GoType {
    pub const VERSIONS: Self = List(&Struct(VERSION));
    pub const AUDIT_ANNOTATIONS: Self = List(&Struct(AUDIT_ANNOTATION));
    pub const RULE: Self = Struct(RULE);
}

pub struct Field {
    /// In Go.
    pub name: &'static str,
    /// In JSON.
    pub key: &'static str,
    of: GoType,
}

const fn field(name: &'static str, key: &'static str, of: GoType) -> Field {
    Field { name, key, of }
}

const VERSION: &[Field] = &[
    field("Name", "name", Text),
    field("Served", "served", Flag),
    field("Storage", "storage", Flag),
    field("Deprecated", "deprecated", Flag),
    field("DeprecationWarning", "deprecationWarning", Pointer),
    field("Schema", "schema", Struct(VALIDATION)),
    field("Subresources", "subresources", Struct(SUBRESOURCES)),
    field("AdditionalPrinterColumns", "additionalPrinterColumns", List(&Struct(COLUMN))),
    field("SelectableFields", "selectableFields", List(&Struct(SELECTABLE))),
];

const VALIDATION: &[Field] = &[field("OpenAPIV3Schema", "openAPIV3Schema", Props)];

const SUBRESOURCES: &[Field] = &[field("Status", "status", Pointer), field("Scale", "scale", Struct(SCALE))];

const SCALE: &[Field] = &[
    field("SpecReplicasPath", "specReplicasPath", Text),
    field("StatusReplicasPath", "statusReplicasPath", Text),
    field("LabelSelectorPath", "labelSelectorPath", Pointer),
];

const COLUMN: &[Field] = &[
    field("Name", "name", Text),
    field("Type", "type", Text),
    field("Format", "format", Text),
    field("Description", "description", Text),
    field("Priority", "priority", Number),
    field("JSONPath", "jsonPath", Text),
];

const SELECTABLE: &[Field] = &[field("JSONPath", "jsonPath", Text)];

pub const PROPS: &[Field] = &[
    field("ID", "id", Text),
    field("Schema", "$schema", Text),
    field("Ref", "$ref", Pointer),
    field("Description", "description", Text),
    field("Type", "type", Text),
    field("Nullable", "nullable", Flag),
    field("Format", "format", Text),
    field("Title", "title", Text),
    field("Default", "default", Pointer),
    field("Maximum", "maximum", Pointer),
    field("ExclusiveMaximum", "exclusiveMaximum", Flag),
    field("Minimum", "minimum", Pointer),
    field("ExclusiveMinimum", "exclusiveMinimum", Flag),
    field("MaxLength", "maxLength", Pointer),
    field("MinLength", "minLength", Pointer),
    field("Pattern", "pattern", Text),
    field("MaxItems", "maxItems", Pointer),
    field("MinItems", "minItems", Pointer),
    field("UniqueItems", "uniqueItems", Flag),
    field("MultipleOf", "multipleOf", Pointer),
    field("Enum", "enum", Pointer),
    field("MaxProperties", "maxProperties", Pointer),
    field("MinProperties", "minProperties", Pointer),
    field("Required", "required", Pointer),
    field("Items", "items", PropsOrArray),
    field("AllOf", "allOf", List(&Props)),
    field("OneOf", "oneOf", List(&Props)),
    field("AnyOf", "anyOf", List(&Props)),
    field("Not", "not", Props),
    field("Properties", "properties", Map(&Props)),
    field("AdditionalProperties", "additionalProperties", PropsOrBool),
    field("PatternProperties", "patternProperties", Map(&Props)),
    field("Dependencies", "dependencies", Pointer),
    field("AdditionalItems", "additionalItems", PropsOrBool),
    field("Definitions", "definitions", Map(&Props)),
    field("ExternalDocs", "externalDocs", Struct(DOCS)),
    field("Example", "example", Pointer),
    field("XPreserveUnknownFields", "x-kubernetes-preserve-unknown-fields", Pointer),
    field("XEmbeddedResource", "x-kubernetes-embedded-resource", Flag),
    field("XIntOrString", "x-kubernetes-int-or-string", Flag),
    field("XListMapKeys", "x-kubernetes-list-map-keys", Pointer),
    field("XListType", "x-kubernetes-list-type", Pointer),
    field("XMapType", "x-kubernetes-map-type", Pointer),
    field("XValidations", "x-kubernetes-validations", List(&Struct(RULE))),
];

const DOCS: &[Field] = &[field("Description", "description", Text), field("URL", "url", Text)];

const AUDIT_ANNOTATION: &[Field] =
    &[field("Key", "key", Text), field("ValueExpression", "valueExpression", Text)];

const RULE: &[Field] = &[
    field("Rule", "rule", Text),
    field("Message", "message", Text),
    field("MessageExpression", "messageExpression", Text),
    field("Reason", "reason", Pointer),
    field("FieldPath", "fieldPath", Text),
    field("OptionalOldSelf", "optionalOldSelf", Pointer),
];

/// `value` as the Go type `of`.
pub fn go_struct(value: &Value, of: &GoType) -> BadValue {
    let mut writer = Writer::default();
    write(&mut writer, value, of);
    BadValue::Verbatim(writer.finish())
}

fn write(writer: &mut Writer, value: &Value, of: &GoType) {
    let only_if = |keep: bool| if keep { value } else { &Value::Null };
    match of {
        Text if value.is_null() => writer.raw("\"\""),
        Flag if value.is_null() => writer.raw("false"),
        Number if value.is_null() => writer.raw("0"),
        _ if value.is_null() => writer.raw("null"),
        Pointer | Text | Flag | Number => writer.value(value),
        List(of) => writer.array(&mut |writer| {
            for item in value.items() {
                write(writer.item(), item, of);
            }
        }),
        Map(of) => writer.object(&mut |writer| {
            for (key, member) in value.entries() {
                write(writer.key(key), member, of);
            }
        }),
        Struct(fields) => writer.object(&mut |writer| {
            for field in *fields {
                write(writer.key(field.name), &value[field.key], &field.of);
            }
        }),
        Props => write(writer, value, &Struct(PROPS)),
        PropsOrArray => writer.object(&mut |writer| {
            write(writer.key("Schema"), only_if(value.is_object()), &Props);
            write(writer.key("JSONSchemas"), only_if(value.is_array()), &List(&Props));
        }),
        PropsOrBool => writer.object(&mut |writer| {
            writer.key("Allows").value(&(*value != false).into());
            write(writer.key("Schema"), only_if(value.is_object()), &Props);
        }),
    }
}
