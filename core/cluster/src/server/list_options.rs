//! The options of a list, a watch and the deletion of a collection, and the resource version of any read.
//!
//! Mirrors `ValidateListOptions` of `apimachinery/pkg/apis/meta/internalversion/validation`, and
//! `NewTooLargeResourceVersionError` of `apiserver/pkg/storage`.

use api::{FieldError, Path, Query, Status, StatusCause};
use text::go::quote;
use text::strconv;

const EXACT: &str = "Exact";
const NOT_OLDER_THAN: &str = "NotOlderThan";

pub struct ListOptions<'a> {
    /// 0 for no limit.
    pub limit: i64,
    pub continue_token: &'a str,
    pub timeout_seconds: i64,
    /// The list is to show the past state that its resource version names.
    pub is_exact: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    List,
    Watch,
}

impl<'a> ListOptions<'a> {
    pub fn parse(query: &'a Query, purpose: Purpose) -> Result<Self, Status> {
        let limit = integer(query, "limit")?.unwrap_or(0);
        let timeout_seconds = integer(query, "timeoutSeconds")?.unwrap_or(0);
        let errors = if purpose == Purpose::Watch { validate_watch(query) } else { validate_list(query) };
        if !errors.is_empty() {
            return Err(Status::invalid("meta.k8s.io", "ListOptions", "", &errors));
        }
        let is_exact = match query.get("resourceVersionMatch") {
            "" => limit > 0,
            wanted => wanted == EXACT,
        };
        Ok(Self { limit, continue_token: query.get("continue"), timeout_seconds, is_exact })
    }
}

pub fn integer(query: &Query, name: &str) -> Result<Option<i64>, Status> {
    match query.get(name) {
        "" => Ok(None),
        text => strconv::parse_int(text).map(Some).map_err(Status::bad_request),
    }
}

/// As [`resource_version`], in the words of a list or a watch.
pub fn start_version(query: &Query) -> Result<Option<u64>, Status> {
    resource_version(query).map_err(|why| Status::bad_request(format!("invalid resource version: {why}")))
}

/// `None` stands for "any" and for "the latest", which are the same here.
pub fn resource_version(query: &Query) -> Result<Option<u64>, String> {
    match query.get("resourceVersion") {
        "" | "0" => Ok(None),
        text => strconv::parse_uint(text)
            .map(Some)
            .map_err(|why| format!("resourceVersion: Invalid value: {}: {why}", quote(text))),
    }
}

/// What the real server would read from.
#[derive(PartialEq)]
pub enum Source {
    /// It waits three seconds for a revision, and then asks the client to try again.
    Cache,
    Etcd,
}

pub fn too_large(wanted: u64, current: u64, source: Source) -> Status {
    let message = format!("Timeout: Too large resource version: {wanted}, current: {current}");
    let cause = StatusCause {
        reason: "ResourceVersionTooLarge".into(),
        message: "Too large resource version".into(),
        field: String::new(),
    };
    let mut status = Status::new(504, "Timeout", message).with_causes(vec![cause]);
    status.details.get_or_insert_default().retry_after_seconds = u32::from(source == Source::Cache);
    status
}

fn validate_list(query: &Query) -> Vec<FieldError> {
    let mut errors = Vec::new();
    let wanted = query.get("resourceVersionMatch");
    if !wanted.is_empty() {
        if query.get("resourceVersion").is_empty() {
            errors.push(forbid_match("resourceVersionMatch is forbidden unless resourceVersion is provided"));
        }
        errors.extend(forbid_match_with_continue(query));
        if wanted != EXACT && wanted != NOT_OLDER_THAN {
            errors.push(unsupported_match(wanted, &[EXACT, NOT_OLDER_THAN, ""]));
        }
        if wanted == EXACT && query.get("resourceVersion") == "0" {
            errors.push(forbid_match(r#"resourceVersionMatch "exact" is forbidden for resourceVersion "0""#));
        }
    }
    if query.flag("sendInitialEvents").is_some() {
        errors.push(FieldError::forbidden(
            Path::new("sendInitialEvents"),
            "sendInitialEvents is forbidden for list",
        ));
    }
    errors
}

fn validate_watch(query: &Query) -> Vec<FieldError> {
    let wanted = query.get("resourceVersionMatch");
    let has_initial_events = query.flag("sendInitialEvents").is_some();
    if wanted.is_empty() && !has_initial_events {
        // A watch from no revision is given both options by default.
        let is_defaulted = matches!(query.get("resourceVersion"), "" | "0");
        return forbid_match_with_continue(query).filter(|_| is_defaulted).into_iter().collect();
    }
    let mut errors = Vec::new();
    if !has_initial_events {
        errors.push(forbid_match(
            "resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided",
        ));
    } else if wanted != NOT_OLDER_THAN {
        errors.push(forbid_match("sendInitialEvents requires setting resourceVersionMatch to NotOlderThan"));
    }
    if !wanted.is_empty() {
        if wanted != NOT_OLDER_THAN {
            errors.push(unsupported_match(wanted, &[NOT_OLDER_THAN]));
        }
        errors.extend(forbid_match_with_continue(query));
    }
    errors
}

fn forbid_match(why: &str) -> FieldError {
    FieldError::forbidden(Path::new("resourceVersionMatch"), why)
}

fn forbid_match_with_continue(query: &Query) -> Option<FieldError> {
    let is_continued = !query.get("continue").is_empty();
    is_continued.then(|| forbid_match("resourceVersionMatch is forbidden when continue is provided"))
}

fn unsupported_match(wanted: &str, supported: &[&str]) -> FieldError {
    FieldError::not_supported(Path::new("resourceVersionMatch"), wanted, supported)
}
