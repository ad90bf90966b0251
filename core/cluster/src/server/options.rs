//! `CreateOptions`, `UpdateOptions`, `PatchOptions` and `DeleteOptions`.
//!
//! Mirrors `apimachinery/pkg/apis/meta/v1/validation`: `ValidateCreateOptions`, `ValidatePatchOptions` and
//! their like.

use serde_json::Value;

use super::list_options;
use super::request_info::RequestInfo;
use api::{FieldError, Path, Release, Request, Status, media};
use schema::typed::META;
use text::go;
use text::json::{self, ValueExt};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dry_run: bool,
    pub field_validation: FieldValidation,
    /// As given, or else named after the client.
    pub field_manager: String,
    pub force: bool,
    /// All of them as an object, which is what admission sees. Null for a read.
    pub json: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldValidation {
    Ignore,
    #[default]
    Warn,
    Strict,
}

const MAX_MANAGER_LENGTH: usize = 128;

impl Options {
    #[inline(never)]
    pub fn parse(info: &RequestInfo, request: &Request, release: Release) -> Result<Self, Status> {
        let (kind, mut json) = match info.verb.as_str() {
            "create" => ("CreateOptions", from_query(info, &["fieldManager", "fieldValidation"])),
            "update" => ("UpdateOptions", from_query(info, &["fieldManager", "fieldValidation"])),
            "patch" => ("PatchOptions", from_query(info, &["fieldManager", "fieldValidation"])),
            "delete" | "deletecollection" => ("DeleteOptions", delete_options(info, &request.body, release)?),
            _ => return Ok(Self::default()),
        };
        let mut errors = Vec::new();
        if kind == "PatchOptions" {
            let applies = request.header("Content-Type").starts_with(media::APPLY_PATCH);
            if applies && json["fieldManager"].is_null() {
                errors.push(FieldError::required(Path::new("fieldManager"), "is required for apply patch"));
            } else if !applies && info.query.flag("force").is_some() {
                errors.push(FieldError::forbidden(
                    Path::new("force"),
                    "may not be specified for non-apply patch",
                ));
            }
        }
        validate(&json, &mut errors);
        if !errors.is_empty() {
            return Err(Status::invalid("meta.k8s.io", kind, "", &errors));
        }
        json.set("apiVersion", "meta.k8s.io/v1");
        json.set("kind", kind);
        let client = request.header("User-Agent").split('/').next().filter(|client| !client.is_empty());
        let manager = json["fieldManager"].as_str().or(client).unwrap_or("unknown");
        Ok(Self {
            dry_run: !json["dryRun"].items().is_empty(),
            field_validation: match json["fieldValidation"].text() {
                "Ignore" => FieldValidation::Ignore,
                "Strict" => FieldValidation::Strict,
                _ => FieldValidation::Warn,
            },
            field_manager: manager[..manager.floor_char_boundary(MAX_MANAGER_LENGTH)].into(),
            force: info.query.flag("force") == Some(true),
            json,
        })
    }
}

fn from_query(info: &RequestInfo, names: &[&str]) -> Value {
    let mut options = json::object([]);
    for name in names.iter().filter(|name| !info.query.get(name).is_empty()) {
        options.set(name, info.query.get(name));
    }
    if info.query.flag("dryRun").is_some() {
        options.set("dryRun", info.query.all("dryRun").collect::<Value>());
    }
    options
}

/// A body, if there is one, replaces the query.
fn delete_options(info: &RequestInfo, body: &str, release: Release) -> Result<Value, Status> {
    if body.is_empty() {
        let mut options = from_query(info, &["propagationPolicy"]);
        if let Some(orphan) = info.query.flag("orphanDependents") {
            options.set("orphanDependents", orphan);
        }
        if let Some(seconds) = list_options::integer(&info.query, "gracePeriodSeconds")? {
            options.set("gracePeriodSeconds", seconds);
        }
        for name in ["uid", "resourceVersion"] {
            if !info.query.get(name).is_empty() {
                options.slot("preconditions").set(name, info.query.get(name));
            }
        }
        return Ok(options);
    }
    let refuse =
        if release.blames_clients_for_bad_delete_options() { Status::bad_request } else { Status::unknown };
    let unreadable = |error| refuse(format!("couldn't get version/kind; json parse error: {error}"));
    let mut options = json::parse(body).map_err(unreadable)?;
    META.get("DeleteOptions").decode(&mut options).map_err(|error| refuse(error.message))?;
    Ok(options)
}

fn validate(options: &Value, errors: &mut Vec<FieldError>) {
    let manager = options["fieldManager"].text();
    if manager.len() > MAX_MANAGER_LENGTH {
        errors.push(FieldError::too_long(Path::new("fieldManager"), MAX_MANAGER_LENGTH as i64));
    }
    for (position, c) in manager.char_indices().filter(|&(_, c)| !go::is_print(c)) {
        let detail = format!("invalid character U+{:04X} (at position {position})", u32::from(c));
        errors.push(FieldError::invalid(Path::new("fieldManager"), manager, &detail));
    }
    if let Some(policy) = options["propagationPolicy"].as_str() {
        let path = Path::new("propagationPolicy");
        let supported = ["Foreground", "Background", "Orphan", "nil"];
        if !options["orphanDependents"].is_null() {
            errors.push(FieldError::invalid(
                path.clone(),
                policy,
                "orphanDependents and deletionPropagation cannot be both set",
            ));
        }
        if !supported[..3].contains(&policy) {
            errors.push(FieldError::not_supported(path, policy, &supported));
        }
    }
    if options["dryRun"].texts().any(|stage| stage != "All") {
        errors.push(FieldError::not_supported(Path::new("dryRun"), options["dryRun"].clone(), &["All"]));
    }
    let directive = options["fieldValidation"].text();
    let supported = ["", "Ignore", "Strict", "Warn"];
    if !supported.contains(&directive) {
        errors.push(FieldError::not_supported(Path::new("fieldValidation"), directive, &supported));
    }
}
