//! Checks values against the OpenAPI keywords of a schema, in the words of `kube-openapi`.

mod junctors;
mod scalars;

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{Additional, Correlated, Schema, Trail};
use api::{ErrorType, FieldError, Note, NoteKind, Notes, Path};

/// Validates the value at `path`. With `old`, errors in what the update leaves unchanged are forgiven.
pub fn validate(
    value: &Value,
    old: Option<&Value>,
    schema: &Schema,
    path: &Path,
    notes: &mut Notes,
) -> Vec<FieldError> {
    let mut validator = Validator::new(path, Subject::Object);
    validator.value(value, schema, &Trail::ROOT, None);
    // Pairing values with their old selves costs more than checking them, so it waits for an error.
    if let Some(old) = old.filter(|_| !validator.findings.is_empty()) {
        validator.findings.clear();
        validator.value(value, schema, &Trail::ROOT, Some(Correlated { new: value, old, schema }));
    }
    validator.finish(notes)
}

/// Validates a schema's own default.
pub fn validate_default(default: &Value, schema: &Schema) -> Vec<FieldError> {
    let path = schema.at("default");
    let mut validator = Validator::new(&path, Subject::Default);
    validator.value(default, schema, &Trail::ROOT, None);
    validator.finish(&mut Notes::default())
}

/// The server checks defaults against a slightly different reading of the schema.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Object,
    Default,
}

struct Validator<'a> {
    root: &'a Path,
    subject: Subject,
    findings: Vec<Finding>,
    forgiven: Vec<Finding>,
}

struct Finding {
    error: FieldError,
    /// For a junctor, what each of its branches said.
    branches: Vec<Note>,
}

/// How many checks a value went through. Of the failed branches of a junctor, the server reports
/// the one that got furthest, so each check must count as it does there.
type Progress = usize;

/// A keyword's place in the schema and in the object.
#[derive(Clone, Copy)]
struct Place<'a> {
    schema: &'a Schema,
    trail: &'a Trail<'a>,
}

impl<'a> Validator<'a> {
    fn new(root: &'a Path, subject: Subject) -> Self {
        Self { root, subject, findings: Vec::new(), forgiven: Vec::new() }
    }

    fn finish(self, notes: &mut Notes) -> Vec<FieldError> {
        for Finding { error, .. } in self.forgiven {
            notes.add(|| error.note(NoteKind::Ratcheted));
        }
        let (mut errors, mut seen) = (Vec::new(), BTreeSet::new());
        for Finding { error, branches } in self.findings {
            if seen.insert(error.to_string()) {
                branches.into_iter().for_each(|note| notes.add(|| note));
                errors.push(error);
            }
        }
        errors
    }

    fn value(&mut self, value: &Value, schema: &Schema, trail: &Trail, pair: Option<Correlated>) -> Progress {
        let (place, earlier) = (Place { schema, trail }, self.findings.len());
        let mut progress = self.check_type(value, place);
        if !value.is_null() {
            progress += 4 + self.check_junctors(value, place);
        }
        progress += match value {
            Value::String(text) => self.check_string(text, place),
            Value::Number(number) => self.check_number(number, place),
            Value::Array(items) => self.check_array(items, place, pair),
            _ => 0,
        };
        self.check_enum(value, place);
        if let Value::Object(fields) = value {
            progress += self.check_object(fields, place, pair);
        }
        if self.findings.len() > earlier && pair.is_some_and(Correlated::is_unchanged) {
            self.forgiven.extend(self.findings.drain(earlier..));
        }
        progress
    }

    fn check_array(&mut self, items: &[Value], place: Place, pair: Option<Correlated>) -> Progress {
        let mut progress = 2;
        if let Some(item_schema) = &place.schema.items {
            let old_items = pair.and_then(Correlated::items);
            for (index, item) in items.iter().enumerate() {
                let pair = old_items.as_ref().and_then(|old| old.correlate(item));
                progress += self.value(item, item_schema, &Trail::Index(place.trail, index), pair);
            }
        }
        self.check_size(
            items.len(),
            place,
            ("minItems", place.schema.min_items),
            ("maxItems", place.schema.max_items),
        );
        progress
    }

    fn check_object(
        &mut self,
        fields: &Map<String, Value>,
        place: Place,
        pair: Option<Correlated>,
    ) -> Progress {
        let Place { schema, trail } = place;
        self.check_size(
            fields.len(),
            place,
            ("minProperties", schema.min_properties),
            ("maxProperties", schema.max_properties),
        );
        let mut progress = 1;
        for (name, value) in fields {
            if let Some((field, inner)) = schema.enter(name, trail) {
                let names_the_type =
                    matches!(trail, Trail::Start(_)) && matches!(name.as_str(), "apiVersion" | "kind");
                let pair = pair.filter(|_| !names_the_type).and_then(|pair| pair.field(name));
                progress += self.value(value, field, &inner, pair);
            } else if matches!(schema.additional_properties, Additional::Forbidden) {
                let detail = format!("{}.{name} in body is a forbidden property", trail.dotted());
                self.report(
                    place,
                    "additionalProperties",
                    FieldError::invalid(self.path(trail), name.as_str(), &detail),
                );
            }
        }
        for name in schema.required.iter().filter(|name| !fields.contains_key(*name)) {
            self.report(place, "required", FieldError::required(self.path(&Trail::Field(trail, name)), ""));
        }
        progress
    }

    fn check_size(&mut self, size: usize, place: Place, min: (&str, Option<i64>), max: (&str, Option<i64>)) {
        if let Some(limit) = min.1.filter(|&limit| (size as i64) < limit) {
            let noun = if min.0 == "minItems" { "items" } else { "properties" };
            self.invalid(place, min.0, size.into(), &format!("should have at least {limit} {noun}"));
        }
        if let Some(limit) = max.1.filter(|&limit| size as i64 > limit) {
            self.report(place, max.0, FieldError::too_many(self.path(place.trail), size, limit));
        }
    }

    #[cold]
    fn invalid(&mut self, place: Place, keyword: &str, value: Value, complaint: &str) {
        let kind =
            if matches!(keyword, "type" | "format") { ErrorType::TypeInvalid } else { ErrorType::Invalid };
        let detail = format!("{} in body {complaint}", place.trail.dotted());
        self.report(place, keyword, FieldError::new(kind, self.path(place.trail), value.into(), detail));
    }

    #[cold]
    fn report(&mut self, place: Place, keyword: &str, error: FieldError) {
        self.findings.push(Finding {
            error: error.with_schema_path(place.schema.keyword_path(keyword)),
            branches: Vec::new(),
        });
    }

    fn path(&self, trail: &Trail) -> Path {
        let name = trail.dotted();
        match name.strip_prefix('.').unwrap_or(&name) {
            "" => self.root.clone(),
            name => self.root.child(name),
        }
    }
}
