//! Paths as errors write them: into an object, into a schema, and into a CRD.

use serde_json::Value;

use api::{Path, Release, Segment};
use cluster::kinds::crd;
use schema::Schema;
use text::json::ValueExt;
use text::path;

/// Follows a path as far as `root` has it: the steps taken, the value reached, and the rest of the path.
pub fn follow<'v, 'p>(root: &'v Value, path: &'p str) -> (Path, &'v Value, &'p str) {
    let (mut steps, mut value) = (Path::ROOT, root);
    let rest = path::follow(path, &mut |name| {
        let found = match name.parse().ok().filter(|_| value.is_array()) {
            Some(index) => value.items().get(index).map(|item| (Segment::Index(index), item)),
            None => value.get(name).map(|field| (Segment::Field(name.into()), field)),
        };
        found.inspect(|(_, inner)| value = inner).map(|(step, _)| steps.0.push(step)).is_some()
    });
    (steps, value, rest)
}

/// The server's names for the parts of a CRD, and where they stand in the file.
const INTERNAL_PATHS: [(&str, &str); 9] = [
    ("spec.validation.", "spec.versions[0].schema."),
    ("spec.subresources", "spec.versions[0].subresources"),
    ("spec.additionalPrinterColumns", "spec.versions[0].additionalPrinterColumns"),
    ("spec.selectableFields", "spec.versions[0].selectableFields"),
    ("spec.conversion.webhookClientConfig", "spec.conversion.webhook.clientConfig"),
    ("spec.conversion.conversionReviewVersions", "spec.conversion.webhook.conversionReviewVersions"),
    ("status.storedVersions", "spec.versions."),
    ("].JSONPath", "].jsonPath"),
    ("spec.version.", "spec.versions[0].name"),
];

/// Where a file has the part of a CRD that an error names.
pub fn written_path(path: &str) -> String {
    let path = INTERNAL_PATHS
        .iter()
        .fold([path, "."].concat(), |path, (internal, written)| path.replacen(internal, written, 1));
    path.trim_end_matches('.').into()
}

/// The value at a path, or null.
pub fn lookup<'v>(root: &'v Value, path: &str) -> &'v Value {
    match follow(root, path) {
        (_, value, "") => value,
        _ => &Value::Null,
    }
}

pub fn value_at<'v>(root: &'v Value, path: &[Segment]) -> &'v Value {
    path.iter().fold(root, |value, step| match step {
        Segment::Field(name) | Segment::Key(name) => &value[name],
        Segment::Index(index) => value.items().get(*index).unwrap_or(&Value::Null),
    })
}

/// The field that a schema node describes: `properties[spec].properties[ports].items` is `spec.ports[]`.
pub fn field_of(schema_path: &str) -> String {
    let relative = schema_path.split_once("openAPIV3Schema").map_or(schema_path, |(_, rest)| rest);
    let (mut rest, mut field) = (relative.trim_start_matches('.'), String::new());
    while !rest.is_empty() {
        let step;
        (step, rest) = match rest.strip_prefix("properties[") {
            Some(named) => named.split_once("].").unwrap_or((named.trim_end_matches(']'), "")),
            None => match rest.split_once('.').unwrap_or((rest, "")) {
                ("items", after) => ("[]", after),
                ("additionalProperties", after) => ("*", after),
                _ => break,
            },
        };
        field.extend([if field.is_empty() || step == "[]" { "" } else { "." }, step]);
    }
    field
}

/// Where the schema of a version stands in a CRD.
pub fn schema_root(version: usize) -> String {
    format!("spec.versions[{version}].schema.openAPIV3Schema")
}

/// The schema of a version, with paths that lead from the top of the CRD.
pub fn schema_in(crd: &Value, version: usize) -> Schema {
    schema_on(Release::DEFAULT, crd, version)
}

/// The same, with the formats and the CEL of a release.
pub fn schema_on(release: Release, crd: &Value, version: usize) -> Schema {
    Schema::compile_for(release, crd::schema_of(&crd["spec"]["versions"][version]), &schema_root(version))
}

/// The nodes below one, each with its step in the notation of [`field_of`].
pub fn named_children(node: &Schema) -> Vec<(&str, &Schema)> {
    let mut children: Vec<_> = node.properties.iter().map(|(name, field)| (name.as_str(), field)).collect();
    for (step, child) in [("[]", node.items.as_deref()), ("*", node.values())] {
        children.extend(child.map(|child| (step, child)));
    }
    children
}
