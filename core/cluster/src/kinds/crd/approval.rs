//! The annotation that a CRD needs to use one of Kubernetes' own groups.
//!
//! Mirrors `apiextensions-apiserver/pkg/apihelpers`: `GetAPIApprovalState` and `IsProtectedCommunityGroup`.

use serde_json::Value;

use api::{FieldError, Meta, Path};
use text::go;
use text::json::ValueExt;
use text::url::Url;

const ANNOTATION: &str = "api-approved.kubernetes.io";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approval {
    Approved,
    Unapproved,
    Missing,
    Invalid,
}

/// The state of a CRD's approval and the words for it, or `None` if its group needs none.
pub fn approval(crd: &Value, group: &str) -> Option<(Approval, String)> {
    let group = [".", group].concat();
    if !group.ends_with(".k8s.io") && !group.ends_with(".kubernetes.io") {
        return None;
    }
    let demand = |form: &str| {
        let proposal = "https://github.com/kubernetes/enhancements/pull/1111";
        format!("protected groups must have approval annotation \"{ANNOTATION}\"{form}, see {proposal}")
    };
    Some(match annotation(crd) {
        "" => (Approval::Missing, demand("")),
        text if text.starts_with("unapproved") => {
            (Approval::Unapproved, format!("not approved: {}", go::quote(text)))
        }
        text if Url::parse_request_uri(text).is_ok_and(|url| !url.host.is_empty()) => {
            (Approval::Approved, format!("approved in {text}"))
        }
        _ => (Approval::Invalid, demand(" with either a URL or a reason starting with \"unapproved\"")),
    })
}

pub(super) fn validate(crd: &Value, group: &str) -> Option<FieldError> {
    let path = Path::new("metadata.annotations").key(ANNOTATION);
    match approval(crd, group)? {
        (Approval::Missing, why) => Some(FieldError::required(path, &why)),
        (Approval::Invalid, why) => Some(FieldError::invalid(path, annotation(crd), &why)),
        _ => None,
    }
}

fn annotation(crd: &Value) -> &str {
    crd.meta("annotations")[ANNOTATION].text()
}
