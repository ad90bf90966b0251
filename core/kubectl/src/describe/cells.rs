//! Values as descriptions show them. Mirrors the helpers of `k8s.io/kubectl/pkg/describe`, such as
//! `printLabelsMultiline` and `printAnnotationsMultiline`.

use serde_json::Value;

use api::selector::LabelSelector;
use cluster::kinds::fields::pairs;
use text::go;
use text::json::ValueExt;
use text::time::{Civil, Time};

pub const NONE: &str = "<none>";
pub const UNSET: &str = "<unset>";

const MAX_ANNOTATION: usize = 140;
const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// As Go prints it, and nothing if it is absent.
pub fn show(value: &Value) -> String {
    show_or(value, "")
}

pub fn show_or(value: &Value, absent: &str) -> String {
    if value.is_null() { absent.into() } else { go::value(value) }
}

/// A number whose zero is left out of JSON.
pub fn number(value: &Value) -> String {
    show_or(value, "0")
}

/// A Boolean whose `false` is left out of JSON.
pub fn truth(value: &Value) -> String {
    show_or(value, "false")
}

pub fn capital_truth(value: &Value) -> &'static str {
    match value.as_bool() {
        Some(true) => "True",
        Some(false) => "False",
        None => UNSET,
    }
}

/// Each of an array's items as `show` has it, or `<none>`.
pub fn list_or_none(items: &[Value], separator: &str, show: impl Fn(&Value) -> String) -> String {
    if items.is_empty() { NONE.into() } else { items.iter().map(show).collect::<Vec<_>>().join(separator) }
}

pub fn joined(items: &Value, separator: &str) -> String {
    items.texts().collect::<Vec<_>>().join(separator)
}

/// One a line.
pub fn labels(labels: &Value) -> String {
    pairs(labels, "\n\t")
}

/// `metav1.FormatLabelSelector`
pub fn selector(selector: &Value) -> String {
    let text = LabelSelector::from_json(selector).to_string();
    match text.as_str() {
        _ if selector.is_null() => UNSET.into(),
        "" => NONE.into(),
        _ => text,
    }
}

/// `Fri, 25 Dec 2026 09:25:28 +0000`, or null.
pub fn date(timestamp: &Value) -> Value {
    let Some(time) = Time::parse(timestamp.text()) else { return Value::Null };
    let civil @ Civil { year, month, day, hour, minute, second } = Civil::from_unix(time.seconds());
    let weekday = WEEKDAYS[civil.weekday() as usize];
    let month = MONTHS[month as usize - 1];
    format!("{weekday}, {day:02} {month} {year} {hour:02}:{minute:02}:{second:02} +0000").into()
}

pub fn annotations(annotations: &Value) -> String {
    let entry = |(key, value): (&String, &Value)| {
        let value = value.text().strip_suffix('\n').unwrap_or(value.text());
        if key.len() + value.len() + 2 <= MAX_ANNOTATION && !value.contains('\n') {
            return format!("{key}: {value}");
        }
        let mut text = format!("{key}:");
        for line in value.split('\n') {
            let kept = String::from_utf8_lossy(&line.as_bytes()[..line.len().min(MAX_ANNOTATION - 2)]);
            text.extend(["\n\t  ", &kept, if line.len() > MAX_ANNOTATION - 2 { "..." } else { "" }]);
        }
        text
    };
    let shown = annotations.entries().filter(|(key, _)| *key != api::meta::LAST_APPLIED);
    let entries: Vec<String> = shown.map(entry).collect();
    if entries.is_empty() { "<none>".into() } else { entries.join("\n\t") }
}
