//! The markers for what a CRD says outside its schema.

use messages::authoring::MarkerGroup;
use text::json::ValueExt;

use super::{marker, syntax};
use crate::schema_tree::Version;

const COLUMN: [(&str, &str); 6] = [
    ("name", "name"),
    ("type", "type"),
    ("jsonPath", "JSONPath"),
    ("description", "description"),
    ("format", "format"),
    ("priority", "priority"),
];
const SCALE: [(&str, &str); 3] = [
    ("specReplicasPath", "specpath"),
    ("statusReplicasPath", "statuspath"),
    ("labelSelectorPath", "selectorpath"),
];

pub fn add_markers(group: &mut MarkerGroup, version: Version) {
    let (entry, mut add) = (version.entry, |text: &str, source| group.markers.push(marker(text, source)));
    if let Some(names) = version.spec.get("names") {
        add(&resource(version), names);
    }
    if let Some(served) = entry.get("served").filter(|served| served.value == false) {
        add("kubebuilder:unservedversion", served);
    }
    // A sole version is the stored one without saying so.
    let has_several = version.spec.value["versions"].items().len() > 1;
    if let Some(storage) = entry.get("storage").filter(|storage| storage.value == true && has_several) {
        add("kubebuilder:storageversion", storage);
    }
    if let Some(deprecated) = entry.get("deprecated").filter(|deprecated| deprecated.value == true) {
        match entry.value["deprecationWarning"].as_str() {
            Some(warning) => {
                add(&format!("kubebuilder:deprecatedversion:warning={}", syntax::quoted(warning)), deprecated)
            }
            None => add("kubebuilder:deprecatedversion", deprecated),
        }
    }
    let subresource = |name| entry.get("subresources")?.get(name);
    if let Some(status) = subresource("status") {
        add("kubebuilder:subresource:status", status);
    }
    if let Some(scale) = subresource("scale") {
        add(&format!("kubebuilder:subresource:scale:{}", syntax::arguments(scale.value, &SCALE)), scale);
    }
    for column in entry.items_of("additionalPrinterColumns") {
        add(&format!("kubebuilder:printcolumn:{}", syntax::arguments(column.value, &COLUMN)), column);
    }
    for field in entry.items_of("selectableFields") {
        let path = syntax::quoted(field.value["jsonPath"].text());
        add(&format!("kubebuilder:selectablefield:JSONPath={path}"), field);
    }
}

fn resource(version: Version) -> String {
    let (spec, mut arguments) = (version.spec.value, Vec::new());
    let names = &spec["names"];
    for (name, value) in
        [("path", &names["plural"]), ("singular", &names["singular"]), ("scope", &spec["scope"])]
    {
        arguments.extend(value.as_str().map(|value| format!("{name}={}", syntax::word(value))));
    }
    for (name, list) in [("shortName", &names["shortNames"]), ("categories", &names["categories"])] {
        let words: Vec<String> = list.texts().map(syntax::word).collect();
        if !words.is_empty() {
            arguments.push(format!("{name}={}", words.join(";")));
        }
    }
    format!("kubebuilder:resource:{}", arguments.join(","))
}
