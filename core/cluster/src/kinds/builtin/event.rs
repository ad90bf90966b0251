//! Event.

use serde_json::Value;

use super::check::At;
use super::{CORE, Kind};
use crate::kinds::fields::{count, get};
use crate::kinds::{Conventions, Write};
use api::{ErrorType, Meta, names};
use text::json::ValueExt;
use text::time::Time;

pub static EVENT: Kind = Kind {
    kind: "Event",
    plural: "events",
    short_names: &["ev"],
    types: &CORE,
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    name: names::path_segment,
    validate: validate_event,
    columns: "Last Seen, Type=type, Reason=reason, Object, +Subobject=involvedObject.fieldPath, +Source, Message, \
              +First Seen, +Count:integer, +Name",
    cells: event_cells,
    selectable: &[
        "involvedObject.kind",
        "involvedObject.namespace",
        "involvedObject.name",
        "involvedObject.uid",
        "involvedObject.apiVersion",
        "involvedObject.resourceVersion",
        "involvedObject.fieldPath",
        "reason",
        "reportingComponent",
        "source=source.component",
        "type",
    ],
    ..Kind::PLAIN
};

fn validate_event(event: &At, _: &Write) {
    let (subject, own) = (event.at("involvedObject.namespace"), event.value.namespace());
    let is_modern = event.at("eventTime").is_set();
    let fits = if subject.is_set() {
        is_modern || subject.text() == own
    } else {
        own == "default" || (is_modern && own == "kube-system")
    };
    if !fits {
        subject.error_on_text(ErrorType::Invalid, "does not match event.namespace");
    }
    if is_modern {
        event.require(&["reportingComponent", "reportingInstance", "action", "reason"]);
    }
}

fn event_cells(event: &Value, now: Time) -> Vec<Value> {
    let first = |paths: &[&str]| {
        paths.iter().map(|path| get(event, path).text()).find(|text| !text.is_empty()).unwrap_or_default()
    };
    let pair = |one: String, separator: &str, other: &str| {
        if other.is_empty() { one } else { one + separator + other }
    };
    let times =
        if event["series"].is_null() { count(event, "count").max(1) } else { count(event, "series.count") };
    vec![
        now.age_of(first(&["series.lastObservedTime", "lastTimestamp", "firstTimestamp", "eventTime"]))
            .into(),
        pair(first(&["involvedObject.kind"]).to_ascii_lowercase(), "/", first(&["involvedObject.name"]))
            .into(),
        pair(
            first(&["source.component", "reportingComponent"]).into(),
            ", ",
            first(&["source.host", "reportingInstance"]),
        )
        .into(),
        event["message"].text().trim().into(),
        now.age_of(first(&["firstTimestamp", "eventTime"])).into(),
        times.into(),
    ]
}
