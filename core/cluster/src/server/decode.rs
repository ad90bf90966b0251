//! The Decode stage: from a body to an object of the kind, pruned and defaulted.
//!
//! Mirrors the decoding in `createHandler` of `apiserver/pkg/endpoints/handlers`, and
//! `unstructuredSchemaCoercer` of `apiextensions-apiserver/pkg/apiserver`.

use std::collections::BTreeSet;
use std::fmt::Write;

use api::trace::{PruneReason, WarningSubject};
use serde_json::Value;

use super::Call;
use super::options::FieldValidation;
use super::route::Target;
use crate::kinds::Resource;
use api::{Detail, Fact, Meta, Outcome, Stage, Status, media, split_api_version};
use text::go::quote;
use text::json::{self, Document, ValueExt};
use text::yaml;

pub const MAX_BODY_BYTES: usize = 3 * 1024 * 1024;

impl<'a> Call<'a> {
    /// The body, and its media type without parameters.
    pub(super) fn body(&mut self) -> Result<(&'a str, &'a str), Status> {
        self.enter(Stage::Decode);
        if self.request.body.len() > MAX_BODY_BYTES {
            return Err(Status::too_large(&format!("limit is {MAX_BODY_BYTES}")));
        }
        let media_type = self.request.header("Content-Type").split(';').next().unwrap_or_default();
        Ok((&self.request.body, media_type.trim()))
    }

    /// Reads the body of a POST or a PUT as an object of `resource`.
    pub(super) fn decode_body(&mut self, target: &Target, resource: &Resource) -> Result<Value, Status> {
        let (body, media_type) = self.body()?;
        let unrecognized = |why: String| {
            let message =
                format!("the object provided is unrecognized (must be of type {}): {why}", resource.kind);
            Status::bad_request(format!("{message} ({})", summarize(body)))
        };
        let cannot_handle = |kind: &str, api_version: &str, why: &str| {
            let version = quote(split_api_version(api_version).1);
            Status::bad_request(format!(
                "{kind} in version {version} cannot be handled as a {}: {why}",
                resource.kind
            ))
        };
        let Document { value: mut object, duplicates } = match media_type {
            "" | media::JSON => json::parse_document(body).map_err(|error| match error {
                json::Error::NumberOutOfRange(_) => {
                    cannot_handle(&resource.kind, &resource.version, &error.to_string())
                }
                _ => unrecognized(format!("couldn't get version/kind; json parse error: {error}")),
            })?,
            media::YAML => {
                let value = yaml::parse(body).map_err(|error| unrecognized(error.to_string()))?;
                Document { value, duplicates: Vec::new() }
            }
            _ => return Err(unsupported_media_type(&[media::JSON, media::YAML, media::PROTOBUF])),
        };
        identify(&mut object, resource, &|_| body.into()).map_err(unrecognized)?;

        let [kind, api_version] = ["kind", "apiVersion"].map(|field| String::from(object[field].text()));
        if resource.conventions.custom && api_version != resource.api_version() {
            let expected = resource.api_version();
            return Err(Status::bad_request(format!(
                "the API version in the data ({api_version}) does not match the expected API version ({expected})"
            )));
        }
        self.fit(target, resource, &mut object, &duplicates)
            .map_err(|why| cannot_handle(&kind, &api_version, &why))?;
        Ok(object)
    }

    /// Prunes and defaults an object, and deals with unknown and duplicate fields as the client asked.
    pub(super) fn fit(
        &mut self,
        target: &Target,
        resource: &Resource,
        object: &mut Value,
        duplicates: &[String],
    ) -> Result<(), String> {
        if !resource.conventions.custom {
            self.check_built_in_type(object, resource)?;
        }
        let unknown = resource.strategy.decode(object, &mut self.notes)?;
        self.note_unknown_fields(&unknown);
        let mut complaints = Vec::new();
        for path in duplicates {
            complaints
                .push((WarningSubject::Field(path.clone()), format!("duplicate field {}", quote(path))));
        }
        for path in unknown {
            let text = format!("unknown field {}", quote(&path));
            complaints.push((WarningSubject::UnknownField(path), text));
        }
        match target.options.field_validation {
            FieldValidation::Strict if !complaints.is_empty() => {
                self.note_strict_refusal(duplicates);
                let texts: Vec<String> = complaints.into_iter().map(|(_, text)| text).collect();
                return Err(format!("strict decoding error: {}", texts.join(", ")));
            }
            FieldValidation::Warn => {
                for (subject, text) in complaints {
                    self.notes.warn_about(subject, text);
                }
            }
            _ => {}
        }
        resource.strategy.default(object, &mut self.notes);
        Ok(())
    }

    /// A schema notes the fields that it prunes, but a Go type, such as that of `metadata`, only lists them.
    fn note_unknown_fields(&mut self, unknown: &[String]) {
        if self.notes.detail < Detail::Notes {
            return;
        }
        let mut unnoted: BTreeSet<&String> = unknown.iter().collect();
        for fact in &self.notes.facts {
            if let Fact::Pruned { path, .. } = fact {
                unnoted.remove(path);
            }
        }
        for path in unnoted {
            self.notes.add(|| Fact::Pruned {
                path: path.clone(),
                schema_path: String::new(),
                reason: PruneReason::UnknownField,
            });
        }
    }

    /// Under strict validation the unknown fields are not dropped: they are why the request is refused.
    fn note_strict_refusal(&mut self, duplicates: &[String]) {
        for fact in std::mem::take(&mut self.notes.facts) {
            if let Fact::Pruned { path, schema_path, reason: PruneReason::UnknownField } = fact {
                self.record(Fact::UnknownField { path, schema_path });
            }
        }
        for path in duplicates {
            self.notes.add(|| Fact::DuplicateField { path: path.clone() });
        }
    }

    /// Ends the Decode stage.
    pub(super) fn decoded(&mut self, object: &Value) {
        let is_change = |fact: &Fact| matches!(fact, Fact::Pruned { .. } | Fact::Defaulted { .. });
        let is_changed = self.notes.facts.iter().any(is_change);
        self.leave(if is_changed { Outcome::Changed } else { Outcome::Passed });
        self.snapshot(object);
    }

    fn check_built_in_type(&self, object: &Value, resource: &Resource) -> Result<(), String> {
        let kind = object["kind"].text();
        let api_version = object["apiVersion"].text();
        if kind == resource.kind && api_version == resource.api_version() {
            return Ok(());
        }
        let other = self.server.registry.find_kind(api_version, kind);
        let Some(other) = other.filter(|other| !other.conventions.custom) else {
            return Err(format!(
                "no kind {} is registered for version {} in scheme \"pkg/api/legacyscheme/scheme.go:30\"",
                quote(kind),
                quote(api_version)
            ));
        };
        let package = resource.group.split('.').next().filter(|name| !name.is_empty()).unwrap_or("core");
        Err(format!(
            "converting ({}.{kind}) to ({package}.{}): unknown conversion",
            other.version, resource.kind
        ))
    }
}

/// Makes sure that an object says what it is. A built-in kind may leave that to its path.
pub fn identify(
    object: &mut Value,
    resource: &Resource,
    source: &dyn Fn(&Value) -> String,
) -> Result<(), String> {
    let mismatch = |value: &Value, into: &str| {
        let found = json::kind_name(value);
        Err(format!(
            "couldn't get version/kind; json parse error: json: cannot unmarshal {found} into Go {into}"
        ))
    };
    if !object.is_object() && !object.is_null() {
        let probe = r#"struct { APIVersion string "json:\"apiVersion,omitempty\""; Kind string "json:\"kind,omitempty\"" }"#;
        return mismatch(object, &format!("value of type {probe}"));
    }
    for field in ["apiVersion", "kind"] {
        if !object[field].is_string() && !object[field].is_null() {
            return mismatch(&object[field], &format!("struct field .{field} of type string"));
        }
        if object[field].text().is_empty() && !resource.conventions.custom {
            object.set(field, if field == "kind" { resource.kind.clone() } else { resource.api_version() });
        }
    }
    if object["kind"].text().is_empty() {
        return Err(format!("Object 'Kind' is missing in '{}'", source(object)));
    }
    Ok(())
}

/// Gives the object the namespace of its path, or refuses another one.
pub fn place(target: &Target, object: &mut Value) -> Result<(), Status> {
    if target.namespace.is_empty() {
        object.remove_meta("namespace");
    } else if object.namespace().is_empty() {
        object.set_meta("namespace", target.namespace.as_str());
    } else if object.namespace() != target.namespace {
        let message = "the namespace of the provided object does not match the namespace sent on the request";
        return Err(Status::bad_request(message.into()));
    }
    Ok(())
}

/// As [`place`], for a path that names the object too.
pub fn place_named(target: &Target, object: &mut Value) -> Result<(), Status> {
    place(target, object)?;
    let expected = &target.name;
    Err(Status::bad_request(match object.name() {
        name if name == expected => return Ok(()),
        "" => format!(
            "the name of the object ({expected} based on URL) was undeterminable: name must be provided"
        ),
        name => format!("the name of the object ({name}) does not match the name on the URL ({expected})"),
    }))
}

pub fn unsupported_media_type(accepted: &[&str]) -> Status {
    let message = "the body of the request was in an unknown format - accepted media types include:";
    Status::new(415, "UnsupportedMediaType", format!("{message} {}", accepted.join(", ")))
}

/// The start of a body: as text if it looks like JSON, and in hexadecimal otherwise.
fn summarize(body: &str) -> String {
    const SHOWN: usize = 30;
    let start = &body.as_bytes()[..body.len().min(SHOWN)];
    let mut summary = String::new();
    match start {
        [] => summary.push_str("<empty>"),
        [b'{', ..] => summary.push_str(&String::from_utf8_lossy(start)),
        _ => start.iter().for_each(|byte| _ = write!(summary, "{byte:02x}")),
    }
    summary + if body.len() > SHOWN { " ..." } else { "" }
}
