//! Event, in the core group and in `events.k8s.io`. Both show the same objects.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateEventCreate` and `ValidateEventUpdate`.

use serde_json::Value;

use super::check::At;
use super::columns::{Column, NAME};
use super::{Kind, Selectable, View};
use crate::kinds::fields::{count, get};
use crate::kinds::{Conventions, Write, types};
use api::{Meta, names};
use text::json::ValueExt;
use text::time::Time;

pub static EVENT: Kind = Kind {
    kind: "Event",
    plural: "events",
    short_names: &["ev"],
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    name: names::path_segment,
    validate: |event, _| check_in_either_group(event, "reportingComponent"),
    columns: &[
        Column::computed("Last Seen", |event, now| {
            now.age_of(first(
                event,
                &["series.lastObservedTime", "lastTimestamp", "firstTimestamp", "eventTime"],
            ))
            .into()
        }),
        Column::text("Type", "type"),
        Column::text("Reason", "reason"),
        Column::computed("Object", |event, _| {
            pair(
                &first(event, &["involvedObject.kind"]).to_ascii_lowercase(),
                "/",
                first(event, &["involvedObject.name"]),
            )
        }),
        Column::text("Subobject", "involvedObject.fieldPath").wide(),
        Column::computed("Source", source_cell).wide(),
        Column::computed("Message", |event, _| event["message"].text().trim().into()),
        Column::computed("First Seen", |event, now| {
            now.age_of(first(event, &["firstTimestamp", "eventTime"])).into()
        })
        .wide(),
        Column::computed("Count", count_cell).of_type("integer").wide(),
        NAME.wide(),
    ],
    selectable: &[
        Selectable::field("involvedObject.kind"),
        Selectable::field("involvedObject.namespace"),
        Selectable::field("involvedObject.name"),
        Selectable::field("involvedObject.uid"),
        Selectable::field("involvedObject.apiVersion"),
        Selectable::field("involvedObject.resourceVersion"),
        Selectable::field("involvedObject.fieldPath"),
        Selectable::field("reason"),
        Selectable::field("reportingComponent"),
        Selectable { name: "source", path: "source.component" },
        Selectable::field("type"),
    ],
    ..Kind::PLAIN
};

pub static NEW_EVENT: Kind = Kind {
    api_version: "events.k8s.io/v1",
    types: &types::EVENTS,
    view: Some(View {
        of: &EVENT,
        to_stored: |event| rename(event, RENAMED.map(|(old, new)| (new, old))),
        from_stored: |event| rename(event, RENAMED),
    }),
    name: names::dns1123_subdomain,
    validate: validate_new_event,
    selectable: &[
        Selectable { name: "regarding.kind", path: "involvedObject.kind" },
        Selectable { name: "regarding.namespace", path: "involvedObject.namespace" },
        Selectable { name: "regarding.name", path: "involvedObject.name" },
        Selectable { name: "regarding.uid", path: "involvedObject.uid" },
        Selectable { name: "regarding.apiVersion", path: "involvedObject.apiVersion" },
        Selectable { name: "regarding.resourceVersion", path: "involvedObject.resourceVersion" },
        Selectable { name: "regarding.fieldPath", path: "involvedObject.fieldPath" },
        Selectable::field("reason"),
        Selectable { name: "reportingController", path: "reportingComponent" },
        Selectable::field("type"),
    ],
    ..EVENT
};

/// A field's name in the core group, and in `events.k8s.io`.
const RENAMED: [(&str, &str); 7] = [
    ("involvedObject", "regarding"),
    ("message", "note"),
    ("reportingComponent", "reportingController"),
    ("source", "deprecatedSource"),
    ("firstTimestamp", "deprecatedFirstTimestamp"),
    ("lastTimestamp", "deprecatedLastTimestamp"),
    ("count", "deprecatedCount"),
];

fn rename(event: &mut Value, names: [(&str, &str); 7]) {
    for (from, to) in names {
        let value = event.remove(from);
        event.set(to, value);
    }
}

/// `reporter` is the name that the request's group has for `reportingComponent`.
fn check_in_either_group(event: &At, reporter: &str) {
    let subject = event.at("involvedObject.namespace");
    let own = event.value.namespace();
    let is_modern = event.at("eventTime").is_set();
    let fits = if subject.is_set() {
        is_modern || subject.text() == own
    } else {
        own == "default" || (is_modern && own == "kube-system")
    };
    if !fits {
        subject.invalid_text("does not match event.namespace");
    }
    if !is_modern {
        return;
    }
    let reporter = event.at("reportingComponent").moved_to(event, reporter);
    reporter.required("");
    reporter.is_qualified_name();
    event.require(&["reportingInstance", "action", "reason"]);
    for (field, limit) in [("reportingInstance", 128), ("action", 128), ("reason", 128), ("message", 1024)] {
        if event.at(field).text().len() > limit {
            event.at(field).invalid_as("", &format!("can have at most {limit} characters"));
        }
    }
}

fn validate_new_event(event: &At, write: &Write) {
    check_in_either_group(event, "reportingController");
    if let Some(series) = event.get("series") {
        if series.at("count").number() < 2 {
            series.at("count").invalid_as("", "should be at least 2");
        }
        series.require(&["lastObservedTime"]);
    }
    if let Some(old) = write.old {
        let renamed = RENAMED.iter().map(|(field, _)| *field);
        for field in renamed.chain(["reason", "type", "eventTime", "action", "related", "reportingInstance"])
        {
            event.at(field).unchanged(&old[field]);
        }
        return;
    }
    event.require(&["eventTime"]);
    let kind = event.at("type");
    if !matches!(kind.text(), "Normal" | "Warning") {
        kind.invalid_as("", &format!("has invalid value: {}", kind.text()));
    }
    let source = event.get("source").filter(|source| source.entries().next().is_some());
    for field in event.present(&["firstTimestamp", "lastTimestamp", "count"]).into_iter().chain(source) {
        field.invalid_as("", "needs to be unset");
    }
}

/// The first of those fields that is not empty.
fn first<'a>(event: &'a Value, paths: &[&str]) -> &'a str {
    paths.iter().map(|path| get(event, path).text()).find(|text| !text.is_empty()).unwrap_or_default()
}

fn pair(one: &str, separator: &str, other: &str) -> Value {
    if other.is_empty() { one.into() } else { [one, separator, other].concat().into() }
}

fn source_cell(event: &Value, _: Time) -> Value {
    let component = first(event, &["source.component", "reportingComponent"]);
    pair(component, ", ", first(event, &["source.host", "reportingInstance"]))
}

fn count_cell(event: &Value, _: Time) -> Value {
    if event["series"].is_null() { count(event, "count").max(1) } else { count(event, "series.count") }.into()
}
