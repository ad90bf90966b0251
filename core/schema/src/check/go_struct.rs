//! Prints parts of a CRD as some errors quote them: as the server's internal Go structs.

use serde_json::Value;

use api::BadValue;
use text::json::{ValueExt, Writer};

/// A struct a line. A field is `Name[=jsonKey][:type]`, where the type is a zero value other than null,
/// a struct, a list (`[]`) or map (`{}`) of one, or a union of a schema with a list or a boolean.
const STRUCTS: &str = "\
Version Name:\"\" Served:false Storage:false Deprecated:false DeprecationWarning Schema:Validation \
Subresources:Subresources AdditionalPrinterColumns:[]Column SelectableFields:[]Selectable
Validation OpenAPIV3Schema:Props
Subresources Status Scale:Scale
Scale SpecReplicasPath:\"\" StatusReplicasPath:\"\" LabelSelectorPath
Column Name:\"\" Type:\"\" Format:\"\" Description:\"\" Priority:0 JSONPath=jsonPath:\"\"
Selectable JSONPath=jsonPath:\"\"
Props ID=id:\"\" Schema=$schema:\"\" Ref=$ref Description:\"\" Type:\"\" Nullable:false Format:\"\" Title:\"\" Default \
Maximum ExclusiveMaximum:false Minimum ExclusiveMinimum:false MaxLength MinLength Pattern:\"\" MaxItems MinItems \
UniqueItems:false MultipleOf Enum MaxProperties MinProperties Required Items:OrArray AllOf:[]Props OneOf:[]Props \
AnyOf:[]Props Not:Props Properties:{}Props AdditionalProperties:OrBool PatternProperties:{}Props Dependencies \
AdditionalItems:OrBool Definitions:{}Props ExternalDocs:Docs Example \
XPreserveUnknownFields=x-kubernetes-preserve-unknown-fields XEmbeddedResource=x-kubernetes-embedded-resource:false \
XIntOrString=x-kubernetes-int-or-string:false XListMapKeys=x-kubernetes-list-map-keys XListType=x-kubernetes-list-type \
XMapType=x-kubernetes-map-type XValidations=x-kubernetes-validations:[]Rule
Docs Description:\"\" URL=url:\"\"
AuditAnnotation Key:\"\" ValueExpression:\"\"
Rule Rule:\"\" Message:\"\" MessageExpression:\"\" Reason FieldPath:\"\" OptionalOldSelf";

pub struct Field {
    pub name: &'static str,
    pub key: String,
    of: &'static str,
}

/// `value` as the Go type `of`, such as `Rule` or `[]Version`.
pub fn go_struct(value: &Value, of: &str) -> BadValue {
    let mut writer = Writer::default();
    write(&mut writer, value, of);
    BadValue::Verbatim(writer.finish())
}

pub fn fields(of: &str) -> impl Iterator<Item = Field> {
    let line = STRUCTS.lines().find_map(|line| line.strip_prefix(of)?.strip_prefix(' '));
    line.unwrap_or_default().split_whitespace().map(|field| {
        let (names, of) = field.split_once(':').unwrap_or((field, "null"));
        let (name, key) = names.split_once('=').unwrap_or((names, names));
        let (initial, rest) = key.split_at(1);
        Field { name, key: initial.to_ascii_lowercase() + rest, of }
    })
}

fn write(writer: &mut Writer, value: &Value, of: &str) {
    let only = |keep: bool| if keep { value } else { &Value::Null };
    if matches!(of, "null" | "false" | "0" | "\"\"") {
        if value.is_null() { writer.raw(of) } else { writer.value(value) }
    } else if value.is_null() {
        writer.raw("null");
    } else if let Some(of) = of.strip_prefix("[]") {
        writer.array(&mut |writer| value.items().iter().for_each(|item| write(writer.item(), item, of)));
    } else {
        writer.object(&mut |writer| match (of, of.strip_prefix("{}")) {
            (_, Some(of)) => value.entries().for_each(|(key, value)| write(writer.key(key), value, of)),
            ("OrArray", _) => {
                write(writer.key("Schema"), only(value.is_object()), "Props");
                write(writer.key("JSONSchemas"), only(value.is_array()), "[]Props");
            }
            ("OrBool", _) => {
                writer.key("Allows").value(&(*value != false).into());
                write(writer.key("Schema"), only(value.is_object()), "Props");
            }
            _ => fields(of).for_each(|field| write(writer.key(field.name), &value[&field.key], field.of)),
        });
    }
}
