//! The review kinds: questions about identity and access, answered in `status` and never stored.
//!
//! Mirrors `Create` of the reviews in `k8s.io/kubernetes/pkg/registry/authorization` and `authentication`.

use serde_json::Value;

use super::Call;
use super::route::Target;
use crate::rbac::{Action, Grants};
use api::{Fact, FieldError, Meta, Path, Response, Stage, Status, UserInfo};
use text::json::{self, ValueExt};

impl Call<'_> {
    pub(super) fn review(&mut self, target: &Target) -> Result<Response, Status> {
        let mut review = self.decode_body(target, &target.resource)?;
        self.decoded(&review);
        self.enter(Stage::Validate);
        let status = match target.resource.kind.as_str() {
            "SelfSubjectReview" => {
                review.set_meta("creationTimestamp", self.server.now.to_string());
                json::object([("userInfo", self.user.to_json())])
            }
            "TokenReview" => self.server.review_token(&review["spec"])?,
            "SelfSubjectRulesReview" => self.rules(review["spec"]["namespace"].text())?,
            _ => self.access(target, &review["spec"])?,
        };
        review.set("status", status);
        self.pass(Fact::Reviewed);
        self.respond(201, target, &review)
    }

    fn access(&mut self, target: &Target, spec: &Value) -> Result<Value, Status> {
        let resource = &spec["resourceAttributes"];
        let other = &spec["nonResourceAttributes"];
        let mut errors = Vec::new();
        if resource.is_null() && other.is_null() {
            let why = "exactly one of nonResourceAttributes or resourceAttributes must be specified";
            errors.push(FieldError::invalid(Path::new("spec.resourceAttributes"), Value::Null, why));
        } else if !resource.is_null() && !other.is_null() {
            let why = "cannot be specified in combination with resourceAttributes";
            errors.push(FieldError::invalid(Path::new("spec.nonResourceAttributes"), other.clone(), why));
        }
        let named = UserInfo {
            name: spec["user"].text().into(),
            groups: spec["groups"].texts().map(String::from).collect(),
            ..UserInfo::default()
        };
        let about_caller = target.resource.kind.starts_with("Self");
        if !about_caller && named == UserInfo::default() {
            errors.push(FieldError::invalid(
                Path::new("spec.user"),
                "",
                "at least one of user or group must be specified",
            ));
        }
        if !errors.is_empty() {
            return Err(self.invalid(&target.resource.group, "", "", &errors));
        }

        let [verb, group, resource, subresource, namespace, name, path] =
            ["verb", "group", "resource", "subresource", "namespace", "name", "path"]
                .map(|field| if other.is_null() { resource[field].text() } else { other[field].text() });
        let action = Action { verb, group, resource, subresource, namespace, name, path };
        let decision = self.server.decide(if about_caller { &self.user } else { &named }, &action);
        let mut status = json::object([("allowed", decision.allowed.into())]);
        if !decision.reason.is_empty() {
            status.set("reason", decision.reason);
        }
        self.record(Fact::Access(decision.access.into()));
        Ok(status)
    }

    fn rules(&self, namespace: &str) -> Result<Value, Status> {
        if namespace.is_empty() {
            return Err(Status::bad_request("no namespace on request".into()));
        }
        let grants = Grants::of(&self.server.store, &self.user, namespace);
        let having = |field: &str| {
            grants.grants.iter().map(|g| g.rule).filter(|rule| !rule[field].is_null()).cloned().collect()
        };
        let mut status = json::object([
            ("resourceRules", having("resources")),
            ("nonResourceRules", having("nonResourceURLs")),
            ("incomplete", false.into()),
        ]);
        if !grants.missing_roles().is_empty() {
            status.set("evaluationError", grants.missing_roles());
        }
        Ok(status)
    }
}
