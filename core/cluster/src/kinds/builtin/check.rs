//! A cursor over an object, on which the checks of built-in kinds are written.
//!
//! It stands for `field.Path` and `field.ErrorList` of `k8s.io/apimachinery/pkg/util/validation/field`.

use std::cell::RefCell;

use api::trace::{Warning, WarningSubject};
use serde_json::Value;

use crate::kinds::fields::{count, get};
use crate::kinds::types::CORE;
use api::names::{self, NameCheck};
use api::{BadValue, ErrorType, FieldError, Notes, Path, Release, meta, selector};
use schema::typed::{META, Type};
use text::json::{self, ValueExt};
use text::quantity::Quantity;

#[derive(Default)]
pub struct Findings {
    release: Release,
    errors: RefCell<Vec<FieldError>>,
    warnings: RefCell<Vec<Warning>>,
    /// Those that the server gives before it validates.
    early_warnings: RefCell<Vec<Warning>>,
}

impl Findings {
    pub fn new(release: Release) -> Self {
        Self { release, ..Self::default() }
    }

    /// The errors. Only a valid object earns its warnings, but for the early ones.
    pub fn finish(self, notes: &mut Notes) -> Vec<FieldError> {
        for warning in self.early_warnings.into_inner() {
            notes.warnings.push(warning);
            notes.firm_warnings = notes.warnings.len();
        }
        let errors = self.errors.into_inner();
        if errors.is_empty() {
            notes.warnings.append(&mut self.warnings.into_inner());
        }
        errors
    }
}

/// A value, null if it is missing, and where it stands.
#[derive(Clone)]
pub struct At<'a> {
    pub value: &'a Value,
    pub path: Path,
    findings: &'a Findings,
}

impl<'a> At<'a> {
    pub fn root(value: &'a Value, findings: &'a Findings) -> Self {
        Self { value, path: Path::ROOT, findings }
    }

    /// The release whose checks these are.
    pub fn release(&self) -> Release {
        self.findings.release
    }

    /// The field at a dotted path from here.
    pub fn at(&self, dotted: &str) -> Self {
        dotted.split('.').fold(self.clone(), |at, name| at.field(name))
    }

    pub fn field(&self, name: &str) -> Self {
        Self { value: &self.value[name], path: self.path.child(name), findings: self.findings }
    }

    pub fn key(&self, key: &str) -> Self {
        Self { value: &self.value[key], path: self.path.key(key), findings: self.findings }
    }

    /// This place, showing another value: for where Kubernetes' path or value is not the obvious one.
    pub fn showing<'b>(&self, value: &'b Value) -> At<'b>
    where
        'a: 'b,
    {
        At { value, path: self.path.clone(), findings: self.findings }
    }

    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a> {
        let list = self.clone();
        (0..self.value.items().len()).map(move |index| list.item(index))
    }

    pub fn item(&self, index: usize) -> Self {
        Self { value: &self.value[index], path: self.path.index(index), findings: self.findings }
    }

    /// The field at a dotted path, unless it is absent or null: a Go pointer that is not nil.
    pub fn get(&self, dotted: &str) -> Option<Self> {
        (!get(self.value, dotted).is_null()).then(|| self.at(dotted))
    }

    /// Those of the fields that are present.
    pub fn present(&self, fields: &[&str]) -> Vec<Self> {
        fields.iter().filter_map(|field| self.get(field)).collect()
    }

    /// The keys of a map, each with its value.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let map = self.clone();
        self.value.as_object().into_iter().flatten().map(move |(key, _)| (key.as_str(), map.key(key)))
    }

    /// This value, reported at a field of `parent`.
    pub fn moved_to(&self, parent: &At, dotted: &str) -> Self {
        Self { path: parent.at(dotted).path, ..self.clone() }
    }

    /// How many items a list has.
    pub fn count(&self) -> usize {
        self.value.items().len()
    }

    pub fn is_true(&self) -> bool {
        self.value == true
    }

    pub fn text(&self) -> &'a str {
        self.value.text()
    }

    pub fn number(&self) -> i64 {
        self.value.as_i64().unwrap_or(0)
    }

    pub fn quantity(&self) -> Quantity {
        Quantity::parse(self.text()).unwrap_or_default()
    }

    pub fn is_set(&self) -> bool {
        !(self.value.is_null() || self.value == "" || self.value.as_array().is_some_and(Vec::is_empty))
    }

    /// Whether `check` finds nothing.
    pub fn passes(&self, check: &dyn Fn()) -> bool {
        let before = self.findings.errors.borrow().len();
        check();
        self.findings.errors.borrow().len() == before
    }

    pub fn report(&self, errors: Vec<FieldError>) {
        self.findings.errors.borrow_mut().extend(errors);
    }

    pub fn warn(&self, text: String) {
        self.findings.warnings.borrow_mut().push(Warning { text, subject: WarningSubject::Request });
    }

    pub fn warn_here(&self, text: &str) {
        self.findings.warnings.borrow_mut().push(self.warning(text));
    }

    /// The same, even if the object is refused.
    pub fn warn_here_early(&self, text: &str) {
        self.findings.early_warnings.borrow_mut().push(self.warning(text));
    }

    fn warning(&self, text: &str) -> Warning {
        Warning {
            text: format!("{}: {text}", self.path),
            subject: WarningSubject::Field(self.path.to_field()),
        }
    }

    pub fn error(&self, kind: ErrorType, value: BadValue, detail: &str) {
        self.report(vec![FieldError::new(kind, self.path.clone(), value, detail.into())]);
    }

    /// Shows the value as a string, which is empty if the field is missing.
    pub fn error_on_text(&self, kind: ErrorType, detail: &str) {
        self.error(kind, self.text().into(), detail);
    }

    pub fn invalid(&self, detail: &str) {
        self.error(ErrorType::Invalid, self.value.clone().into(), detail);
    }

    /// For a Go string, which is empty where JSON has none.
    pub fn invalid_text(&self, detail: &str) {
        self.error_on_text(ErrorType::Invalid, detail);
    }

    /// Quotes another value than this one.
    pub fn invalid_as(&self, shown: &str, detail: &str) {
        self.error(ErrorType::Invalid, shown.into(), detail);
    }

    /// This value as Kubernetes' internal struct of that type prints.
    pub fn internal(&self, of: &Type) -> BadValue {
        BadValue::Verbatim(of.encode_internal(self.value, self.release()))
    }

    /// Refuses a change, with the diff of two values of the internal struct `name` of `core`.
    pub fn forbidden_change(&self, detail: &str, name: &str, before: &Value, after: &Value) {
        let release = self.release();
        let diff = CORE.get_in(release, name).diff_internal(before, after, release);
        self.forbidden(&format!("{detail}\n{diff}"));
    }

    pub fn invalid_struct(&self, of: &Type, detail: &str) {
        self.error(ErrorType::Invalid, self.internal(of), detail);
    }

    pub fn duplicate(&self) {
        self.error(ErrorType::Duplicate, self.value.clone().into(), "");
    }

    pub fn not_supported(&self, shown: BadValue, supported: &[&str]) {
        self.report(vec![FieldError::not_supported(self.path.clone(), shown, supported)]);
    }

    pub fn at_most_bytes(&self, limit: usize) {
        if self.text().len() > limit {
            self.report(vec![FieldError::too_long(self.path.clone(), limit as i64)]);
        }
    }

    pub fn at_most_items(&self, limit: usize) {
        if self.count() > limit {
            self.report(vec![FieldError::too_many(self.path.clone(), self.count(), limit as i64)]);
        }
    }

    pub fn forbidden(&self, detail: &str) {
        self.error(ErrorType::Forbidden, BadValue::Omitted, detail);
    }

    pub fn missing(&self, detail: &str) {
        self.error(ErrorType::Required, BadValue::Omitted, detail);
    }

    /// Returns whether the field is set.
    pub fn required(&self, detail: &str) -> bool {
        if !self.is_set() {
            self.missing(detail);
        }
        self.is_set()
    }

    /// As [`At::required`], for a field with the marker `+k8s:required`, whose error has no detail.
    pub fn required_by_marker(&self, former_detail: &str) -> bool {
        self.required(if self.release().validates_declaratively() { "" } else { former_detail })
    }

    pub fn one_of(&self, supported: &[&str]) {
        if !supported.contains(&self.text()) {
            self.report(vec![FieldError::not_supported(self.path.clone(), self.text(), supported)]);
        }
    }

    pub fn one_of_if_set(&self, supported: &[&str]) {
        if self.is_set() {
            self.one_of(supported);
        }
    }

    /// For a Go pointer, whose empty string is a value like any other.
    pub fn one_of_if_present(&self, supported: &[&str]) {
        if !self.value.is_null() {
            self.one_of(supported);
        }
    }

    pub fn requires_one_of(&self, supported: &[&str]) {
        if self.required("") {
            self.one_of(supported);
        }
    }

    pub fn is_named(&self, check: NameCheck) {
        self.complain(check(self.text()));
    }

    pub fn is_qualified_name(&self) {
        self.complain(names::qualified_name(self.text(), self.release()));
    }

    pub fn is_qualified_name_if_present(&self) {
        if !self.value.is_null() {
            self.is_qualified_name();
        }
    }

    pub fn requires_qualified_name(&self) {
        if self.required("") {
            self.is_qualified_name();
        }
    }

    pub fn is_label_value(&self) {
        self.complain(names::label_value(self.text(), self.release()));
    }

    pub fn is_named_if_present(&self, check: NameCheck) {
        if !self.value.is_null() {
            self.is_named(check);
        }
    }

    /// Reports each of the problems of a string.
    pub fn complain(&self, problems: Vec<String>) {
        for problem in problems {
            self.invalid_text(&problem);
        }
    }

    pub fn requires_name(&self, check: NameCheck) {
        if self.required("") {
            self.is_named(check);
        }
    }

    pub fn is_named_if_set(&self, check: NameCheck) {
        if self.is_set() {
            self.is_named(check);
        }
    }

    /// Checks the integers in those fields.
    pub fn not_negative(&self, fields: &[&str]) {
        for field in fields.iter().filter(|field| count(self.value, field) < 0) {
            self.at(field).invalid(NEGATIVE);
        }
    }

    /// Reports those of the fields that are not set.
    pub fn require(&self, fields: &[&str]) {
        for field in fields {
            self.at(field).required("");
        }
    }

    pub fn unchanged(&self, old: &Value) {
        if self.value != old {
            self.report(vec![FieldError::immutable(self.path.clone(), self.value.clone())]);
        }
    }

    /// As [`At::unchanged`], for a field with the marker `+k8s:immutable`, whose error does not quote the value.
    pub fn unchanged_by_marker(&self, old: &Value) {
        if !self.release().validates_declaratively() {
            self.unchanged(old);
        } else if self.value != old {
            self.report(vec![FieldError::immutable(self.path.clone(), Value::Null)]);
        }
    }

    /// Calls `report` with each item that agrees with an earlier one in `fields`, and with the first such.
    pub fn repeats(&self, fields: &[&str], report: &dyn Fn(&At, &At)) {
        let mut first_of = Value::Null;
        for (index, item) in self.value.items().iter().enumerate() {
            let mut key = json::Writer::default();
            key.array(&mut |key| fields.iter().for_each(|field| key.item().value(&item[field])));
            let first = first_of.slot(&key.finish());
            match first.as_u64() {
                Some(first) => report(&self.item(index), &self.item(first as usize)),
                None => *first = index.into(),
            }
        }
    }

    /// Reports the items whose `field` repeats an earlier one's.
    pub fn unique(&self, field: &str) {
        self.repeats(&[field], &|item, _| {
            let name = item.field(field);
            if name.is_set() {
                name.error_on_text(ErrorType::Duplicate, "");
            }
        });
    }

    /// Checks `labels`, and reports on this place's `field`.
    pub fn labels(&self, field: &str, labels: &Value) {
        meta::validate_labels(
            labels,
            &self.path,
            field,
            self.release(),
            &mut self.findings.errors.borrow_mut(),
        );
    }

    /// Checks `annotations`, and reports on this place's field of that name.
    pub fn annotations(&self, annotations: &Value) {
        meta::validate_annotations(
            annotations,
            &self.path,
            self.release(),
            &mut self.findings.errors.borrow_mut(),
        );
    }

    /// Reports a selector, with its fields in Go's order.
    pub fn invalid_selector(&self, detail: &str) {
        self.error(
            ErrorType::Invalid,
            BadValue::Verbatim(META.get("LabelSelector").encode(self.value)),
            detail,
        );
    }

    pub fn label_selector(&self) {
        selector::validate_label_selector(
            self.value,
            &self.path,
            self.release(),
            &mut self.findings.errors.borrow_mut(),
        );
    }

    /// Checks an integer, which is 0 if it is missing.
    pub fn between(&self, least: i64, most: i64) {
        if !(least..=most).contains(&self.number()) {
            let detail = format!("must be between {least} and {most}, inclusive");
            self.error(ErrorType::Invalid, self.number().into(), &detail);
        }
    }

    pub fn positive(&self) {
        if self.number() <= 0 {
            self.error(ErrorType::Invalid, self.number().into(), NOT_POSITIVE);
        }
    }

    pub fn port_number(&self) {
        self.between(1, 65535);
    }

    pub fn port_number_or_name(&self) {
        if self.value.is_string() { self.is_named(super::forms::port_name) } else { self.port_number() }
    }
}

pub const NEGATIVE: &str = "must be greater than or equal to 0";
pub const NOT_POSITIVE: &str = "must be greater than zero";
