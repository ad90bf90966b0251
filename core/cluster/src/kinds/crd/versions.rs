//! Checks `spec.versions`: each one's schema, subresources, columns and selectable fields.
//!
//! The server's internal type moves a part that all versions have in common up into `spec`, and errors
//! name it there: `spec.validation`, `spec.subresources`.

use std::collections::BTreeSet;

use api::trace::WarningSubject;
use serde_json::Value;

use super::json_paths::{check_column, check_scale, check_selectable_fields};
use super::schema_of;
use super::validate::label;
use api::{BadValue, FieldError, Notes, Path};
use schema::check::{self, go_struct};
use schema::rules::CostLimits;
use schema::{Format, Schema};
use text::go;
use text::json::{self, ValueExt};

const PARTS: [&str; 4] = ["schema", "subresources", "additionalPrinterColumns", "selectableFields"];

pub struct Checker<'a> {
    crd: &'a Value,
    old: Option<&'a Value>,
    versions: &'a [Value],
    /// Those of `PARTS` that are equal in all versions.
    shared: Vec<&'static str>,
    has_defaults: bool,
    notes: &'a mut Notes,
}

/// Where parts are reported: in one version, or for all in `spec`.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Version(usize),
    Spec,
}

impl<'a> Checker<'a> {
    pub fn new(crd: &'a Value, old: Option<&'a Value>, notes: &'a mut Notes) -> Self {
        let versions = super::versions(crd);
        let is_shared =
            |part: &&str| versions.iter().skip(1).all(|version| version[part] == versions[0][part]);
        Self {
            crd,
            old,
            versions,
            shared: PARTS.into_iter().filter(is_shared).collect(),
            has_defaults: false,
            notes,
        }
    }

    pub fn check_each(&mut self, errors: &mut Vec<FieldError>) {
        let path = Path::new("spec.versions");
        for (index, _) in self.versions.iter().enumerate().filter(|(_, version)| schema_of(version).is_null())
        {
            errors.push(FieldError::required(path.index(index).child("schema.openAPIV3Schema"), ""));
        }
        for (index, version) in self.versions.iter().enumerate() {
            errors.extend(label(version["name"].text(), path.index(index).child("name")));
            let warning = |why: &String| {
                FieldError::invalid(
                    path.index(index).child("deprecationWarning"),
                    BadValue::Verbatim(json::to_string(&version["deprecationWarning"])),
                    why,
                )
            };
            errors.extend(deprecation_problems(version).iter().map(warning));
            self.check_parts(version, Home::Version(index), errors);
        }
        let mut names = BTreeSet::new();
        if !self.versions.iter().all(|version| names.insert(version["name"].text())) {
            errors.push(self.refuse_all("must contain unique version names"));
        }
        if self.versions.iter().filter(|version| version["storage"] == true).count() != 1 {
            errors.push(self.refuse_all("must have exactly one version marked as storage version"));
        }
        if let Some(first) =
            self.versions.first().map(|version| version["name"].text()).filter(|name| !name.is_empty())
        {
            errors.extend(label(first, Path::new("spec.version")));
        }
    }

    pub fn check_shared(&mut self, errors: &mut Vec<FieldError>) {
        if let Some(first) = self.versions.first() {
            self.check_parts(first, Home::Spec, errors);
        }
        if self.has_defaults && self.crd["spec"]["preserveUnknownFields"] == true {
            let why = "must be false in order to use defaults in the schema";
            errors.push(FieldError::invalid(Path::new("spec.preserveUnknownFields"), true, why));
        }
    }

    /// Warns of the formats of strings that the server will ignore, and that the CRD didn't have before.
    pub fn warn(self) {
        let known = self.old.map(ignored_formats).unwrap_or_default();
        for format in ignored_formats(self.crd).into_iter().filter(|format| !known.contains(format)) {
            self.notes.warn_about(
                WarningSubject::UnrecognizedFormat,
                format!("unrecognized format {}", go::quote(format)),
            );
        }
    }

    fn check_parts(&mut self, version: &Value, home: Home, errors: &mut Vec<FieldError>) {
        let [validation, subresources, columns, selectable] = PARTS.map(|part| {
            if self.shared.contains(&part) == (home == Home::Spec) { &version[part] } else { &Value::Null }
        });
        let (path, schema_field, no_schema) = match home {
            Home::Spec => {
                (Path::new("spec"), "validation", "may only be set when validations.schema is included")
            }
            Home::Version(index) => (
                Path::new("spec.versions").index(index),
                "schema",
                "may only be set when `version.schema.openAPIV3Schema` is not included",
            ),
        };
        let schema = validation.get("openAPIV3Schema").map(|source| {
            self.check_schema(
                source,
                &format!("{path}.{schema_field}.openAPIV3Schema"),
                version,
                home,
                errors,
            )
        });
        check_scale(&subresources["scale"], &path.child("subresources.scale"), errors);
        for (index, column) in columns.items().iter().enumerate() {
            check_column(column, &path.child("additionalPrinterColumns").index(index), errors);
        }
        match schema {
            _ if selectable.is_null() => {}
            Some(schema) => {
                check_selectable_fields(selectable.items(), &schema, &path.child("selectableFields"), errors)
            }
            None => errors.push(FieldError::invalid(path.child("selectableFields"), "", no_schema)),
        }
    }

    fn check_schema(
        &mut self,
        source: &Value,
        path: &str,
        version: &Value,
        home: Home,
        errors: &mut Vec<FieldError>,
    ) -> Schema {
        let users = if home == Home::Spec { self.versions } else { std::slice::from_ref(version) };
        if users.iter().any(|version| version["subresources"]["status"].is_object()) {
            errors.extend(check::check_root_for_status(source, path));
        }
        let mut old_versions = self.old.map(super::versions).unwrap_or_default().iter();
        let is_unchanged = old_versions.any(|old| old["name"] == version["name"] && schema_of(old) == source);
        let limits = if is_unchanged { CostLimits::Total } else { CostLimits::EachAndTotal };
        let (schema, mut problems) = check::check(source, path, limits);
        errors.append(&mut problems);
        self.has_defaults |= schema.holds.defaults;
        schema
    }

    fn refuse_all(&self, why: &str) -> FieldError {
        let mut versions = self.crd["spec"]["versions"].clone();
        for version in versions.as_array_mut().into_iter().flatten() {
            self.shared.iter().for_each(|part| drop(version.remove(part)));
        }
        FieldError::invalid(Path::new("spec.versions"), go_struct(&versions, "[]Version"), why)
    }
}

fn ignored_formats(crd: &Value) -> Vec<&str> {
    fn collect<'a>(schema: &'a Value, formats: &mut Vec<&'a str>) {
        for (keyword, value) in schema.entries() {
            match (keyword.as_str(), value.text()) {
                ("format", format) if schema["type"] == "string" && !formats.contains(&format) => {
                    formats
                        .extend((!Format::named(format).is_some_and(Format::is_enforced)).then_some(format));
                }
                ("items" | "additionalProperties", _) => collect(value, formats),
                ("properties", _) => value.entries().for_each(|(_, property)| collect(property, formats)),
                _ => {}
            }
        }
    }
    let mut formats = Vec::new();
    super::versions(crd).iter().for_each(|version| collect(schema_of(version), &mut formats));
    formats
}

fn deprecation_problems(version: &Value) -> Vec<String> {
    let mut problems = Vec::new();
    match version["deprecationWarning"].as_str() {
        None => {}
        Some(_) if version["deprecated"] != true => {
            problems.push("can only be set for deprecated versions".into())
        }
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
