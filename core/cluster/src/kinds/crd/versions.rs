//! Checks `spec.versions`: each one's schema, subresources, columns and selectable fields.
//!
//! The server's internal type moves a part that all versions have in common up into `spec`, and errors
//! name it there: `spec.validation`, `spec.subresources`.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`:
//! `validateCustomResourceDefinitionSpec` and `validateCustomResourceDefinitionVersion`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::definition::{Spec, Version};
use super::json_paths::{check_column, check_scale, check_selectable_fields};
use super::validate::label;
use super::{schema_of, warnings};
use api::{BadValue, Cause, FieldError, Notes, Path, Release};
use schema::Schema;
use schema::check::{self, GoType, go_struct};
use schema::rules::Stored;
use text::go;
use text::json::{self, ValueExt};

/// A part of a version that all versions may have in common.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Schema,
    Subresources,
    Columns,
    SelectableFields,
}

impl Part {
    const ALL: [Self; 4] = [Self::Schema, Self::Subresources, Self::Columns, Self::SelectableFields];

    fn key(self) -> &'static str {
        match self {
            Self::Schema => "schema",
            Self::Subresources => "subresources",
            Self::Columns => "additionalPrinterColumns",
            Self::SelectableFields => "selectableFields",
        }
    }
}

pub struct Checker<'a> {
    release: Release,
    spec: &'a Spec,
    /// The JSON of the CRD, for the errors that quote it.
    object: &'a Value,
    /// The JSON of the versions, for their schemas.
    sources: &'a [Value],
    old_sources: &'a [Value],
    /// The parts that are equal in all versions.
    shared: Vec<Part>,
    has_defaults: bool,
}

/// Where parts are reported: in one version, or for all in `spec`.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Version,
    Spec,
}

impl<'a> Checker<'a> {
    pub fn new(object: &'a Value, spec: &'a Spec, old: Option<&'a Value>, release: Release) -> Self {
        let sources = super::versions(object);
        let is_shared =
            |part: &Part| sources.windows(2).all(|pair| pair[0][part.key()] == pair[1][part.key()]);
        Self {
            release,
            spec,
            object,
            sources,
            old_sources: old.map(super::versions).unwrap_or_default(),
            shared: Part::ALL.into_iter().filter(is_shared).collect(),
            has_defaults: false,
        }
    }

    pub fn check_each(&mut self, errors: &mut Vec<FieldError>) {
        let path = Path::new("spec.versions");
        let versions = &self.spec.versions;
        for (index, source) in self.sources.iter().enumerate() {
            if schema_of(source).is_null() {
                let why =
                    if self.release.omits_field_names_from_details() { "" } else { "schemas are required" };
                errors.push(FieldError::required(path.index(index).child("schema.openAPIV3Schema"), why));
            }
        }
        for (index, version) in versions.iter().enumerate() {
            errors.extend(label(&version.name, path.index(index).child("name")));
            for why in deprecation_problems(version) {
                let shown = BadValue::Verbatim(json::to_string(&version.deprecation_warning.clone().into()));
                errors.push(FieldError::invalid(path.index(index).child("deprecationWarning"), shown, &why));
            }
            self.check_parts(index, Home::Version, errors);
        }
        let mut names = BTreeSet::new();
        if !versions.iter().all(|version| names.insert(&version.name)) {
            errors.push(self.refuse_all("must contain unique version names"));
        }
        if versions.iter().filter(|version| version.storage).count() != 1 {
            errors.push(self.refuse_all(Cause::NotOneStorageVersion));
        }
        if let Some(first) = versions.first().filter(|first| !first.name.is_empty()) {
            errors.extend(label(&first.name, Path::new("spec.version")));
        }
    }

    pub fn check_shared(&mut self, errors: &mut Vec<FieldError>) {
        if !self.spec.versions.is_empty() {
            self.check_parts(0, Home::Spec, errors);
        }
        if self.has_defaults && self.spec.preserve_unknown_fields {
            let why = "must be false in order to use defaults in the schema";
            errors.push(FieldError::invalid(Path::new("spec.preserveUnknownFields"), true, why));
        }
    }

    pub fn warn(&self, notes: &mut Notes) {
        warnings::warn(self.sources, self.old_sources, self.release, notes);
    }

    fn is_reported_in(&self, part: Part, home: Home) -> bool {
        self.shared.contains(&part) == (home == Home::Spec)
    }

    fn check_parts(&mut self, index: usize, home: Home, errors: &mut Vec<FieldError>) {
        let version = &self.spec.versions[index];
        let (path, schema_field) = match home {
            Home::Spec => (Path::new("spec"), "validation"),
            Home::Version => (Path::new("spec.versions").index(index), "schema"),
        };
        let mut schema = None;
        if self.is_reported_in(Part::Schema, home) && !schema_of(&self.sources[index]).is_null() {
            schema = Some(self.check_schema(
                index,
                &format!("{path}.{schema_field}.openAPIV3Schema"),
                home,
                errors,
            ));
        }
        if self.is_reported_in(Part::Subresources, home)
            && let Some(scale) = &version.subresources.scale
        {
            check_scale(scale, &path.child("subresources.scale"), errors);
        }
        if self.is_reported_in(Part::Columns, home) {
            for (index, column) in version.additional_printer_columns.iter().enumerate() {
                check_column(column, &path.child("additionalPrinterColumns").index(index), errors);
            }
        }
        if self.is_reported_in(Part::SelectableFields, home) && !version.selectable_fields.is_empty() {
            let path = path.child("selectableFields");
            let no_schema = match home {
                Home::Spec => "may only be set when validations.schema is included",
                Home::Version => "may only be set when `version.schema.openAPIV3Schema` is not included",
            };
            match schema {
                Some(schema) => check_selectable_fields(&version.selectable_fields, &schema, &path, errors),
                None => errors.push(FieldError::invalid(path, "", no_schema)),
            }
        }
    }

    fn check_schema(&mut self, index: usize, path: &str, home: Home, errors: &mut Vec<FieldError>) -> Schema {
        let versions = &self.spec.versions;
        let source = schema_of(&self.sources[index]);
        let users = if home == Home::Spec { versions } else { &versions[index..=index] };
        if users.iter().any(|version| version.subresources.status.is_some()) {
            errors.extend(check::check_root_for_status(source, path));
        }
        let is_same = |old: &Value| old["name"] == *versions[index].name && schema_of(old) == source;
        let schemas: Vec<_> = self.old_sources.iter().map(schema_of).collect();
        let stored = Stored { is_same_schema: self.old_sources.iter().any(is_same), schemas: &schemas };
        let (schema, mut problems) = check::check(source, path, stored, self.release);
        errors.append(&mut problems);
        self.has_defaults |= schema.holds.defaults;
        schema
    }

    fn refuse_all(&self, why: impl Into<Cause>) -> FieldError {
        let mut versions = self.object["spec"]["versions"].clone();
        for version in versions.as_array_mut().into_iter().flatten() {
            for part in &self.shared {
                version.remove(part.key());
            }
        }

        FieldError::invalid(Path::new("spec.versions"), go_struct(&versions, &GoType::VERSIONS), why)
    }
}

fn deprecation_problems(version: &Version) -> Vec<String> {
    let mut problems = Vec::new();
    match version.deprecation_warning.as_deref() {
        None => {}
        Some(_) if !version.deprecated => problems.push("can only be set for deprecated versions".into()),
        Some("") => problems.push("must not be an empty string".into()),
        Some(text) => {
            if text.len() > 256 {
                problems.push("must be <= 256 characters long".into());
            }
            if let Some(index) = text.find(|c| !go::is_print(c)) {
                problems.push(format!(
                    "must only contain printable UTF-8 characters; non-printable \
                    character found at index {index}"
                ));
            }
        }
    }
    problems
}
