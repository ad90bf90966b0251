//! The kinds that CRDs define: one resource a version, whose strategy is its schema.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver`: `crdHandler.getOrCreateServingInfoFor`.

mod columns;
mod source;
mod validate;

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::crd::definition::{Conversion, ScaleSubresource, Spec, Version};
use super::{Column, Conventions, Generation, Resource, ScalePaths, Scope, Strategy, Write, crd};
use crate::patch::Shape;
use crate::store::Packed;
use api::{Fact, FieldError, Notes, Release};
use columns::PrinterColumn;
use schema::rules::Rules;
use schema::typed::META;
use schema::{Schema, Trail, embedded};
use source::Source;
use text::go;
use text::json::Writer;
use text::time::Time;

/// A resource for each version of an established CRD, served or not.
pub fn resources(object: &Arc<Value>, release: Release) -> Vec<Resource> {
    let crd = crd::Definition::read(object);
    let names = &crd.status.accepted_names;
    let resource = |(index, version): (usize, &Version)| Resource {
        group: crd.spec.group.clone(),
        version: version.name.clone(),
        plural: names.plural.clone(),
        singular: names.singular.clone(),
        kind: names.kind.clone(),
        list_kind: names.list_kind.clone(),
        short_names: names.short_names.clone(),
        categories: names.categories.clone(),
        scope: if crd.spec.scope == "Cluster" { Scope::Cluster } else { Scope::Namespaced },
        served: version.served,
        storage_version: crd.storage_version().unwrap_or_default().into(),
        has_status: version.subresources.status.is_some(),
        scale: version.subresources.scale.as_ref().map(scale_paths),
        deprecation: version.deprecated.then(|| deprecation_warning(&crd.spec, version)),
        conventions: Conventions { custom: true, generation: Generation::Content, ..Conventions::default() },
        strategy: Arc::new(Custom {
            release,
            crd: Source::new(object.clone()),
            index,
            kind: names.kind.clone(),
            version: version.clone(),
            conversion: crd.spec.conversion.clone(),
            schema: OnceLock::new(),
            rules: OnceLock::new(),
            columns: OnceLock::new(),
        }),
    };
    crd.spec.versions.iter().enumerate().map(resource).collect()
}

/// One version of a CRD. Its parts are compiled on first use.
struct Custom {
    release: Release,
    /// The CRD's JSON, and the place of this version in it.
    crd: Source,
    index: usize,
    kind: String,
    version: Version,
    conversion: Conversion,
    schema: OnceLock<Schema>,
    rules: OnceLock<Rules>,
    columns: OnceLock<Vec<PrinterColumn>>,
}

impl Custom {
    fn compiled(&self) -> &Schema {
        self.schema.get_or_init(|| {
            let crd = self.crd.load();
            let release = self.release.for_stored_expressions();
            Schema::compile_for(release, crd::schema_of(&crd::versions(&crd)[self.index]), "")
        })
    }

    fn printer_columns(&self) -> &[PrinterColumn] {
        self.columns.get_or_init(|| columns::compile(&self.version.additional_printer_columns))
    }

    /// An object of another kind is left as it is, for validation to refuse.
    fn describes(&self, object: &Value) -> bool {
        object["kind"] == *self.kind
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
        self.version
            .selectable_fields
            .iter()
            .find(|selectable| selectable.json_path.strip_prefix('.') == Some(field))?;
        Some(match field.split('.').fold(object, |value, name| &value[name]) {
            Value::Null => String::new(),
            value => go::value(value),
        })
    }

    fn definition(&self) -> Option<&Value> {
        crd::versions(self.crd.pin()).get(self.index)
    }

    fn copy_of_definition(&self) -> Option<Value> {
        crd::versions(&self.crd.load()).get(self.index).cloned()
    }

    fn release_definition(&self, crd: &Packed) {
        self.crd.release(crd);
    }

    fn conversion(&self) -> Option<&Conversion> {
        Some(&self.conversion)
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

fn scale_paths(scale: &ScaleSubresource) -> ScalePaths {
    ScalePaths {
        spec_replicas: scale.spec_replicas_path.clone(),
        status_replicas: scale.status_replicas_path.clone(),
        label_selector: Some(scale.label_selector_path.clone()).filter(|path| !path.is_empty()),
    }
}

fn deprecation_warning(spec: &Spec, version: &Version) -> String {
    if let Some(warning) = &version.deprecation_warning {
        return warning.clone();
    }
    let title = |version: &Version| format!("{}/{} {}", spec.group, version.name, spec.names.kind);
    let current = spec.versions.iter().filter(|other| other.served && !other.deprecated);
    match current.min_by(|a, b| api::compare_versions(&a.name, &b.name)) {
        Some(best) if api::compare_versions(&best.name, &version.name).is_lt() => {
            format!("{} is deprecated; use {}", title(version), title(best))
        }
        _ => format!("{} is deprecated", title(version)),
    }
}
