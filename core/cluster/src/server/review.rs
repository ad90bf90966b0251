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
        // Only a webhook has a say in a review, so without any its trace is spared their stages.
        let meets_webhooks = !self.server.webhooks.is_empty();
        if meets_webhooks {
            self.mutate(target, Some(&mut review), None)?;
        }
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
        self.pass(Fact::Reviewed);
        if meets_webhooks {
            self.admit(target, Some(&review), None)?;
        }
        review.set("status", status);
        self.respond(201, target, &review)
    }

    fn access(&mut self, target: &Target, spec: &Value) -> Result<Value, Status> {
        let resource = &spec["resourceAttributes"];
        let other = &spec["nonResourceAttributes"];
        let mut errors = Vec::new();
        let exactly_one = "exactly one of nonResourceAttributes or resourceAttributes must be specified";
        if resource.is_null() == other.is_null() && self.server.release().validates_declaratively() {
            errors.push(FieldError::invalid(Path::new("spec"), other.clone(), exactly_one));
        } else if resource.is_null() && other.is_null() {
            errors.push(FieldError::invalid(Path::new("spec.resourceAttributes"), Value::Null, exactly_one));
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
