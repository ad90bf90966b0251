//! The kinds that CRDs define: one resource a version, whose strategy is its schema.

mod columns;
mod validate;

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::{Column, Conventions, Generation, Resource, ScalePaths, Scope, Strategy, Write, crd};
use crate::patch::Shape;
use api::{Fact, FieldError, Notes};
use columns::PrinterColumn;
use schema::rules::Rules;
use schema::typed::META;
use schema::{Schema, Trail, embedded};
use text::go;
use text::json::{ValueExt, Writer};
use text::time::Time;

/// A resource for each version of an established CRD, served or not.
pub fn resources(crd: &Arc<Value>) -> Vec<Resource> {
    let (spec, names) = (&crd["spec"], &crd["status"]["acceptedNames"]);
    let list = |field: &str| names[field].texts().map(String::from).collect();
    let resource = |(index, version): (usize, &Value)| Resource {
        group: spec["group"].text().into(),
        version: version["name"].text().into(),
        plural: names["plural"].text().into(),
        singular: names["singular"].text().into(),
        kind: names["kind"].text().into(),
        list_kind: names["listKind"].text().into(),
        short_names: list("shortNames"),
        categories: list("categories"),
        scope: if spec["scope"] == "Cluster" { Scope::Cluster } else { Scope::Namespaced },
        served: version["served"] == true,
        storage_version: crd::storage_version(crd).unwrap_or_default().into(),
        has_status: version["subresources"]["status"].is_object(),
        scale: version["subresources"].get("scale").map(scale_paths),
        deprecation: (version["deprecated"] == true).then(|| deprecation_warning(crd, version)),
        conventions: Conventions { custom: true, generation: Generation::Content, ..Conventions::default() },
        strategy: Arc::new(Custom {
            crd: crd.clone(),
            index,
            schema: OnceLock::new(),
            rules: OnceLock::new(),
            columns: OnceLock::new(),
        }),
    };
    crd::versions(crd).iter().enumerate().map(resource).collect()
}

/// One version of a CRD. Its parts are compiled on first use.
struct Custom {
    crd: Arc<Value>,
    index: usize,
    schema: OnceLock<Schema>,
    rules: OnceLock<Rules>,
    columns: OnceLock<Vec<PrinterColumn>>,
}

impl Custom {
    fn version(&self) -> &Value {
        &self.crd["spec"]["versions"][self.index]
    }

    fn compiled(&self) -> &Schema {
        self.schema.get_or_init(|| Schema::compile(crd::schema_of(self.version()), ""))
    }

    fn printer_columns(&self) -> &[PrinterColumn] {
        self.columns.get_or_init(|| columns::compile(&self.version()["additionalPrinterColumns"]))
    }

    /// An object of another kind is left as it is, for validation to refuse.
    fn describes(&self, object: &Value) -> bool {
        object["kind"] == self.crd["status"]["acceptedNames"]["kind"]
    }
}

impl Strategy for Custom {
    fn decode(&self, object: &mut Value, notes: &mut Notes) -> Result<Vec<String>, String> {
        let mut unknown = Vec::new();
        if let Some(metadata) = object.get_mut("metadata") {
            let fields =
                META.get("ObjectMeta").decode(metadata).map_err(|error| error.note("metadata", notes))?;
            unknown.extend(fields.iter().map(|field| format!("metadata.{field}")));
        }
        if self.describes(object) {
            unknown.append(&mut schema::prune(object, self.compiled(), notes));
            match embedded::coerce(object, self.compiled(), &Trail::ROOT) {
                Ok(mut more) => unknown.append(&mut more),
                Err(error) => {
                    notes.add(|| Fact::Undecodable {
                        path: error.field(),
                        wanted: None,
                        message: error.to_string(),
                    });
                    return Err(error.to_string());
                }
            }
        }
        Ok(unknown)
    }

    fn default(&self, object: &mut Value, notes: &mut Notes) {
        if self.describes(object) {
            schema::default(object, self.compiled(), notes);
        }
    }

    fn validate(&self, object: &Value, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
        let mut errors = validate::object(object, self.compiled(), write, notes);
        let rules = self.rules.get_or_init(|| Rules::new(self.compiled()));
        rules.validate(self.compiled(), object, write.old, &mut errors, notes);
        if errors.is_empty() {
            validate::warn_of_finalizers(object, write.old, notes);
        }
        errors
    }

    fn columns(&self) -> Vec<Column> {
        [Column::name()]
            .into_iter()
            .chain(self.printer_columns().iter().map(|column| column.header.clone()))
            .collect()
    }

    fn cells(&self, object: &Value, now: Time) -> Vec<Value> {
        let cells = self.printer_columns().iter().map(|column| column.cell(object, now));
        [object["metadata"]["name"].clone()].into_iter().chain(cells).collect()
    }

    fn selectable_field(&self, object: &Value, field: &str) -> Option<String> {
        let mut selectable = self.version()["selectableFields"].items().iter();
        selectable.find(|selectable| selectable["jsonPath"].text().strip_prefix('.') == Some(field))?;
        Some(match field.split('.').fold(object, |value, name| &value[name]) {
            Value::Null => String::new(),
            value => go::value(value),
        })
    }

    fn definition(&self) -> Option<&Value> {
        Some(self.version())
    }

    fn schema(&self) -> Option<&Schema> {
        Some(self.compiled())
    }

    fn shape(&self) -> Shape<'_> {
        Shape::custom(self.compiled())
    }

    fn encode(&self, object: &Value, writer: &mut Writer) {
        writer.value(object);
    }
}

fn scale_paths(scale: &Value) -> ScalePaths {
    ScalePaths {
        spec_replicas: scale["specReplicasPath"].text().into(),
        status_replicas: scale["statusReplicasPath"].text().into(),
        label_selector: scale["labelSelectorPath"].as_str().filter(|path| !path.is_empty()).map(String::from),
    }
}

fn deprecation_warning(crd: &Value, version: &Value) -> String {
    if let Some(warning) = version["deprecationWarning"].as_str() {
        return warning.into();
    }
    let title = |name: &str| {
        format!("{}/{name} {}", crd["spec"]["group"].text(), crd["spec"]["names"]["kind"].text())
    };
    let name = version["name"].text();
    let current =
        crd::versions(crd).iter().filter(|other| other["served"] == true && other["deprecated"] != true);
    match current.map(|other| other["name"].text()).min_by(|a, b| api::compare_versions(a, b)) {
        Some(best) if api::compare_versions(best, name).is_lt() => {
            format!("{} is deprecated; use {}", title(name), title(best))
        }
        _ => format!("{} is deprecated", title(name)),
    }
}
