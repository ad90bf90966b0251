//! Rewrites a CRD of `apiextensions.k8s.io/v1beta1`, which Kubernetes removed in 1.22.

use messages::editor::{Mark, MarkKind};
use serde_json::Value;

use super::Report;
use crate::manifest::Manifest;
use text::json::{self, ValueExt};
use text::yaml;
use words::say;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

pub fn mark<'r>(report: &'r mut Report, manifest: &Manifest) -> &'r mut Mark {
    let message = say!("crd-v1beta1");
    let mark =
        report.mark(MarkKind::Error, manifest.target_of("apiVersion"), &say!("crd-v1beta1-label"), &message);
    if let Ok(text) = yaml::to_string(&to_v1(manifest.value.clone())) {
        let whole = manifest.whole(&manifest.find(""));
        let text = text.trim_end().replace('\n', &manifest.source.break_to(whole.start));
        mark.fixes.push(manifest.source.fix(&say!("fix-rewrite-v1"), &[(whole, text)]));
    }
    mark
}

fn to_v1(mut crd: Value) -> Value {
    crd.set("apiVersion", "apiextensions.k8s.io/v1");
    crd.remove("status");
    let spec = crd.slot("spec");
    let keeps_unknown = spec.remove("preserveUnknownFields") != Some(false.into());
    let only = spec
        .remove("version")
        .map(|name| json::object([("name", name), ("served", true.into()), ("storage", true.into())]));
    let mut versions =
        spec.remove("versions").map_or_else(|| Vec::from_iter(only), |versions| versions.items().to_vec());
    for (old, new) in [
        ("validation", "schema"),
        ("subresources", "subresources"),
        ("additionalPrinterColumns", "additionalPrinterColumns"),
    ] {
        if let Some(shared) = spec.remove(old) {
            for version in versions.iter_mut() {
                version.set(new, shared.clone());
            }
        }
    }
    for version in &mut versions {
        if let Some(Value::Array(columns)) = version.get_mut("additionalPrinterColumns") {
            for column in columns {
                if let Some(path) = column.remove("JSONPath") {
                    column.set("jsonPath", path);
                }
            }
        }
        let schema = version.slot("schema").slot("openAPIV3Schema");
        schema.set("type", "object");
        add_types(schema);
        if keeps_unknown {
            preserve(schema);
        }
    }
    spec.set("versions", versions);
    if spec["scope"].is_null() {
        spec.set("scope", "Namespaced");
    }
    if let Some(config) =
        spec.get_mut("conversion").and_then(|conversion| conversion.remove("webhookClientConfig"))
    {
        let conversion = spec.slot("conversion");
        let reviews = conversion.remove("conversionReviewVersions").unwrap_or_else(|| vec!["v1beta1"].into());
        conversion
            .set("webhook", json::object([("clientConfig", config), ("conversionReviewVersions", reviews)]));
    }
    crd
}

/// The old version let a schema leave out the types that its shape implies.
fn add_types(schema: &mut Value) {
    for (keyword, kind) in [("properties", "object"), ("items", "array")] {
        if schema["type"].is_null() && !schema[keyword].is_null() {
            schema.set("type", kind);
        }
    }
    for_children(schema, add_types);
}

/// It also pruned nothing, so objects may hold fields that the schema leaves out.
fn preserve(schema: &mut Value) {
    if schema["type"] == "object" && schema["additionalProperties"].is_null() {
        schema.set(PRESERVE, true);
    }
    for_children(schema, preserve);
}

fn for_children(schema: &mut Value, change: fn(&mut Value)) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        for (name, field) in properties {
            if name != "metadata" {
                change(field);
            }
        }
    }
    for keyword in ["items", "additionalProperties"] {
        schema.get_mut(keyword).map(change);
    }
}
