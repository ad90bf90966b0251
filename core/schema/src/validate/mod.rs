//! Checks values against the OpenAPI keywords of a schema, in the words of `kube-openapi`.
//!
//! Mirrors `SchemaValidator.Validate` of `kube-openapi/pkg/validation/validate`, whose `MatchCount` is our
//! `Progress`, and `RatchetingSchemaValidator` and `kubeOpenAPIResultToFieldErrors` of
//! `apiextensions-apiserver/pkg/apiserver/validation`.

mod junctors;
mod scalars;

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{Additional, Correlated, Schema, Trail};
use api::{BadValue, Bound, Cause, ErrorType, Fact, FieldError, Notes, Path};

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
    if let Some(old) = old.filter(|_| !validator.errors.is_empty()) {
        validator.errors.clear();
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
    errors: Vec<FieldError>,
    ratcheted: Vec<FieldError>,
}

/// How many checks a value went through. Of the failed branches of a junctor, the server reports
/// the one that got furthest, so each check must count as it does there.
type Progress = usize;

/// `SchemaValidator.Validate` counts one for each validator that applies, and one for itself. Any value but null
/// meets `schemaPropsValidator`, which counts one more, and `basicCommonValidator`.
const FOR_ANY_VALUE: Progress = 4;

/// A keyword's place in the schema and in the object.
#[derive(Clone, Copy)]
struct Place<'a> {
    schema: &'a Schema,
    trail: &'a Trail<'a>,
}

impl<'a> Validator<'a> {
    fn new(root: &'a Path, subject: Subject) -> Self {
        Self { root, subject, errors: Vec::new(), ratcheted: Vec::new() }
    }

    fn finish(self, notes: &mut Notes) -> Vec<FieldError> {
        for error in self.ratcheted {
            notes.add(|| Fact::Ratcheted(error.into()));
        }
        let mut errors = self.errors;
        let mut seen = BTreeSet::new();
        errors.retain(|error| seen.insert(error.to_string()));
        errors
    }

    fn value(&mut self, value: &Value, schema: &Schema, trail: &Trail, pair: Option<Correlated>) -> Progress {
        let place = Place { schema, trail };
        let earlier = self.errors.len();
        let mut progress = self.check_type(value, place);
        if !value.is_null() {
            progress += FOR_ANY_VALUE + self.check_junctors(value, place);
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
        if self.errors.len() > earlier && pair.is_some_and(Correlated::is_unchanged) {
            self.ratcheted.extend(self.errors.drain(earlier..));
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
        self.check_min_size(items.len(), place, Bound::MinItems, place.schema.min_items);
        self.check_max_size(items.len(), place, Bound::MaxItems, place.schema.max_items);
        progress
    }

    fn check_object(
        &mut self,
        fields: &Map<String, Value>,
        place: Place,
        pair: Option<Correlated>,
    ) -> Progress {
        let Place { schema, trail } = place;
        self.check_min_size(fields.len(), place, Bound::MinProperties, schema.min_properties);
        self.check_max_size(fields.len(), place, Bound::MaxProperties, schema.max_properties);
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
            self.report(
                place,
                "required",
                FieldError::required(self.path(&Trail::Field(trail, name)), Cause::Missing),
            );
        }
        progress
    }

    fn check_min_size(&mut self, size: usize, place: Place, keyword: Bound, limit: Option<i64>) {
        if let Some(limit) = limit
            && (size as i64) < limit
        {
            self.out_of_bounds(place, keyword, size.into(), limit.into());
        }
    }

    fn check_max_size(&mut self, size: usize, place: Place, keyword: Bound, limit: Option<i64>) {
        if let Some(limit) = limit
            && size as i64 > limit
        {
            self.out_of_bounds(place, keyword, size.into(), limit.into());
        }
    }

    #[cold]
    fn out_of_bounds(&mut self, place: Place, keyword: Bound, value: BadValue, limit: Value) {
        let kind = match keyword {
            Bound::MaxLength => ErrorType::TooLong,
            Bound::MaxItems | Bound::MaxProperties => ErrorType::TooMany,
            _ => ErrorType::Invalid,
        };
        let cause = Cause::Bound { name: place.trail.dotted(), keyword, limit };
        self.report(place, keyword.keyword(), FieldError::new(kind, self.path(place.trail), value, cause));
    }

    #[cold]
    fn report(&mut self, place: Place, keyword: &str, error: FieldError) {
        self.errors.push(error.with_schema_path(place.schema.keyword_path(keyword)));
    }

    fn path(&self, trail: &Trail) -> Path {
        let name = trail.dotted();
        match name.strip_prefix('.').unwrap_or(&name) {
            "" => self.root.clone(),
            name => self.root.child(name),
        }
    }
}
