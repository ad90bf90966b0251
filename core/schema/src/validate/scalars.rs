//! Types, enums, and the keywords of strings and numbers.
//!
//! Mirrors `kube-openapi/pkg/validation/validate`: `typeValidator`, `basicCommonValidator`, `stringValidator`,
//! `formatValidator` and `numberValidator`.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::{Place, Progress, Subject, Validator};
use crate::{Format, Schema, Type};
use api::{BadValue, Bound, Cause, ErrorType, FieldError, Release};
use text::go;

impl Validator<'_> {
    pub(super) fn check_type(&mut self, value: &Value, place: Place) -> Progress {
        let schema = place.schema;
        let int_or_string = schema.int_or_string && self.subject == Subject::Object;
        let allows = |kind: Type| {
            if int_or_string { matches!(kind, Type::Integer | Type::String) } else { schema.kind == kind }
        };
        let types = if int_or_string { "integer,string" } else { schema.kind.name() };
        let is_kept = self.subject == Subject::Default
            || self.format(schema).is_some()
            || number_format(schema).is_some();
        let format = if is_kept { &schema.format } else { "" };
        let (found, go_type, fits) = match value {
            Value::Null if types.is_empty() || schema.nullable => return 1,
            Value::Null => {
                self.wrong_type(place, types, None, "null");
                return 0;
            }
            _ if types.is_empty() && format.is_empty() => return 0,
            Value::Bool(_) => ("boolean", "", allows(Type::Boolean)),
            Value::Number(number) if number.is_i64() => {
                ("integer", "int64", allows(Type::Integer) || allows(Type::Number))
            }
            Value::Number(number) => {
                let is_whole = number.as_f64().is_some_and(|value| is_nearly_whole(value, schema.release));
                ("number", "float64", allows(Type::Number) || (allows(Type::Integer) && is_whole))
            }
            Value::String(_) => ("string", "", allows(Type::String)),
            Value::Array(_) => ("array", "", allows(Type::Array)),
            Value::Object(_) => ("object", "", allows(Type::Object)),
        };
        // Beside a format, any string or list passes for any type but a number.
        let is_sequence = value.is_string() || value.is_array();
        if fits || (is_sequence && !format.is_empty() && !allows(Type::Integer) && !allows(Type::Number)) {
            return 2;
        } else if is_sequence || format.is_empty() || format == go_type {
            self.wrong_type(place, types, None, found);
        } else {
            self.wrong_type(place, types, Some(format), go_type);
        }
        1
    }

    pub(super) fn check_enum(&mut self, value: &Value, place: Place) {
        let allowed = &place.schema.enumeration;
        if !allowed.is_empty() && !allowed.iter().any(|allowed| converts_to(value, allowed)) {
            let cause = Cause::NotAmong(allowed.clone());
            let error =
                FieldError::new(ErrorType::NotSupported, self.path(place.trail), value.clone().into(), cause);
            self.report(place, "enum", error);
        }
    }

    pub(super) fn check_string(&mut self, text: &str, place: Place) -> Progress {
        let schema = place.schema;
        let length = || text.chars().count() as i64;
        if let Some(limit) = schema.max_length.filter(|&limit| text.len() as i64 > limit && length() > limit)
        {
            self.out_of_bounds(place, Bound::MaxLength, BadValue::Omitted, limit.into());
        } else if let Some(limit) = schema.min_length.filter(|&limit| length() < limit) {
            self.out_of_bounds(place, Bound::MinLength, text.into(), limit.into());
        } else if let Some(pattern) = &schema.pattern
            && pattern.regex.as_ref().is_ok_and(|regex| !regex.is_match(text))
        {
            let cause = Cause::Pattern { name: place.trail.dotted(), pattern: pattern.source.clone() };
            self.report(place, "pattern", FieldError::invalid(self.path(place.trail), text, cause));
        }
        let Some(format) = self.format(schema) else { return 1 };
        if !format.accepts_in(schema.release, text) {
            let cause = Cause::WrongFormat {
                name: place.trail.dotted(),
                format: schema.format.clone(),
                value: text.into(),
            };
            self.report(
                place,
                "format",
                FieldError::new(ErrorType::TypeInvalid, self.path(place.trail), text.into(), cause),
            );
        }
        2
    }

    pub(super) fn check_number(&mut self, number: &Number, place: Place) -> Progress {
        let schema = place.schema;
        self.check_range(number, None, place);
        if let Some(factor) = schema.multiple_of {
            let factor = self.limit(number, Bound::MultipleOf, factor, place);
            self.check_multiple(number, factor, place);
        }
        let minimum = if schema.exclusive_minimum { Bound::ExclusiveMinimum } else { Bound::Minimum };
        let maximum = if schema.exclusive_maximum { Bound::ExclusiveMaximum } else { Bound::Maximum };
        for (keyword, limit) in [(minimum, schema.minimum), (maximum, schema.maximum)] {
            if let Some(limit) = limit {
                let limit = self.limit(number, keyword, limit, place);
                self.check_bound(number, keyword, limit, place);
            }
        }
        2
    }

    /// A limit in the Go type of the number that it is compared with: against an integer, it is truncated. One that
    /// the schema's type can't hold is an error, and stays as it is.
    fn limit(&mut self, number: &Number, keyword: Bound, limit: f64, place: Place) -> Value {
        let fits = Number::from_f64(limit).is_none_or(|limit| self.check_range(&limit, Some(keyword), place));
        if fits && number.is_i64() { truncate(limit).into() } else { limit.into() }
    }

    /// Returns whether the schema's type and format can hold a value, or its own `limit`.
    fn check_range(&mut self, number: &Number, limit: Option<Bound>, place: Place) -> bool {
        let schema = place.schema;
        if !schema.release.checks_ranges_of_number_formats()
            || (schema.int_or_string && self.subject == Subject::Object)
        {
            return true;
        }
        let format = number_format(schema);
        let float = number.as_f64().unwrap_or_default();
        // The server prints the number, and parses that.
        let integer = number.as_i64().or_else(|| float.to_string().parse().ok());
        let fits = match (&schema.kind, format) {
            (Type::Integer, Some("int32")) => integer.is_some_and(|integer| i32::try_from(integer).is_ok()),
            (Type::Integer, _) => integer.is_some(),
            (Type::Number, Some("float")) => (float as f32).is_finite(),
            _ => true,
        };
        if !fits {
            let cause = Cause::OutOfRange {
                name: place.trail.dotted(),
                path: self.path(place.trail).to_field(),
                limit,
                wanted: schema.kind.name().into(),
                format: format.map(String::from),
            };
            let keyword = limit.map_or(if format.is_some() { "format" } else { "type" }, Bound::keyword);
            self.report(place, keyword, FieldError::invalid(self.root.clone(), "", cause));
        }
        fits
    }

    fn check_bound(&mut self, number: &Number, keyword: Bound, limit: Value, place: Place) {
        let order = match number.as_i64().zip(limit.as_i64()) {
            Some((number, limit)) => number.partial_cmp(&limit),
            None => number.as_f64().partial_cmp(&limit.as_f64()),
        };
        let is_beyond = match order {
            Some(Ordering::Less) => matches!(keyword, Bound::Minimum | Bound::ExclusiveMinimum),
            Some(Ordering::Equal) => matches!(keyword, Bound::ExclusiveMinimum | Bound::ExclusiveMaximum),
            Some(Ordering::Greater) => matches!(keyword, Bound::Maximum | Bound::ExclusiveMaximum),
            None => false,
        };
        if is_beyond {
            self.out_of_bounds(place, keyword, number.clone().into(), limit);
        }
    }

    fn check_multiple(&mut self, number: &Number, factor: Value, place: Place) {
        let value = number.as_f64().unwrap_or_default();
        let step = factor.as_f64().unwrap_or_default();
        if step <= 0.0 {
            let detail = format!(
                "factor MultipleOf declared for {} must be positive: {}",
                place.trail.dotted(),
                go::value(&factor)
            );
            return self.report(
                place,
                "multipleOf",
                FieldError::invalid(self.path(place.trail), factor, &detail),
            );
        }
        let is_multiple = match number.as_i64().zip(factor.as_i64()) {
            Some((value, step)) => value % step == 0,
            None => is_nearly_whole(
                if step < 1.0 { 1.0 / step * value } else { value / step },
                place.schema.release,
            ),
        };
        if !is_multiple {
            self.out_of_bounds(place, Bound::MultipleOf, number.clone().into(), factor);
        }
    }

    fn format(&self, schema: &Schema) -> Option<Format> {
        let release = schema.release;
        if self.subject == Subject::Default {
            return schema
                .known_format
                .filter(|format| format.is_enforced(release) || release.knows_which_formats_it_supports());
        }
        let is_for_strings = schema.int_or_string || matches!(schema.kind, Type::String | Type::Unspecified);
        let applies = is_for_strings || !release.checks_ranges_of_number_formats();
        schema.known_format.filter(|format| applies && format.is_enforced(release))
    }

    #[cold]
    fn wrong_type(&mut self, place: Place, wanted: &str, format: Option<&str>, found: &str) {
        let cause = Cause::WrongType {
            name: place.trail.dotted(),
            wanted: wanted.into(),
            format: format.map(String::from),
            found: found.into(),
        };
        self.report(
            place,
            "type",
            FieldError::new(ErrorType::TypeInvalid, self.path(place.trail), found.into(), cause),
        );
    }
}

/// The schema's `format`, if it is one of its type of number and the release knows that.
fn number_format(schema: &Schema) -> Option<&str> {
    let is_known = schema.release.checks_ranges_of_number_formats()
        && crate::format::is_for_numbers(schema.kind.name(), &schema.format);
    is_known.then_some(&schema.format)
}

/// Go's conversion on amd64, where what doesn't fit becomes the lowest value.
fn truncate(value: f64) -> i64 {
    if value.abs() < i64::MAX as f64 { value as i64 } else { i64::MIN }
}

/// Within JSON's safe integers, and whole but for a billionth: `IsFloat64AJSONInteger` of go-openapi/swag.
fn is_nearly_whole(value: f64, release: Release) -> bool {
    const MAX_SAFE: f64 = 9_007_199_254_740_991.0;
    const EPSILON: f64 = 1e-9;
    let whole = value.trunc();
    let is_near = if release.rounds_to_the_nearest_integer() {
        (value - value.round()).abs() < EPSILON * value.round().abs()
    } else {
        whole > 0.0 && (value - whole) / (value + whole) < EPSILON
    };
    value.abs() <= MAX_SAFE && (value == whole || is_near)
}

/// Whether Go's conversion of `value` to the type of an enum's entry gives that entry.
fn converts_to(value: &Value, entry: &Value) -> bool {
    match (value, entry) {
        (_, Value::Null) => false,
        (Value::Number(value), Value::Number(entry)) if entry.is_i64() => {
            value.as_i64().or(value.as_f64().map(truncate)) == entry.as_i64()
        }
        (Value::Number(value), Value::Number(entry)) => value.as_f64() == entry.as_f64(),
        (Value::Number(value), Value::String(entry)) => value
            .as_u64()
            .and_then(|code| char::from_u32(code.try_into().ok()?))
            .is_some_and(|c| entry.chars().eq([c])),
        _ => value == entry,
    }
}
