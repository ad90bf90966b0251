//! The subresources of a pod that are commands: `eviction` and `binding`.
//!
//! Mirrors `k8s.io/kubernetes/pkg/registry/core/pod/storage`: `EvictionREST.Create` and `BindingREST.Create`.

use std::sync::Arc;

use serde_json::Value;

use super::Call;
use super::route::Target;
use crate::kinds::Resource;
use crate::kinds::fields::{condition_status, count};
use crate::kinds::parts::set_condition;
use crate::store::Key;
use api::selector::LabelSelector;
use api::{FieldError, GroupResource, Meta, Path, Response, Stage, Status, StatusCause};
use text::go::quote;
use text::json::{ValueExt, object};

const BUDGETS: &str = "poddisruptionbudgets";

impl Call<'_> {
    #[inline(never)]
    pub(super) fn evict(&mut self, mut target: Target, body: &Resource) -> Result<Response, Status> {
        let eviction = self.decode_body(&target, body)?;
        self.decoded(&eviction);
        if eviction.name() != target.name {
            return Err(Status::bad_request("name in URL does not match name in Eviction object".into()));
        }
        self.admit(&target, Some(&eviction), None)?;
        target.options.dry_run |= !eviction["deleteOptions"]["dryRun"].is_null();
        target.options.json = eviction["deleteOptions"].clone();
        let pod = self.load(&target)?.ok_or_else(|| target.not_found())?;
        super::delete::check_preconditions(&target, &pod, self.server.release())?;
        // A budget refuses as a policy does, though the handler asks it.
        self.enter(Stage::Admit);
        if let Some(budget) = self.charged_budget(&pod)?.filter(|_| !target.options.dry_run) {
            self.server.put(Key::of(&GroupResource::new("policy", BUDGETS), &budget), Some(budget));
        }
        self.delete_admitted(&target, &pod)?;
        Ok(created())
    }

    /// The pod's budget with one disruption less, if evicting the pod counts against one.
    fn charged_budget(&self, pod: &Value) -> Result<Option<Value>, Status> {
        if pod.is_terminating() || matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed" | "Pending")
        {
            return Ok(None);
        }
        let covers = |budget: &&Arc<Value>| {
            budget["spec"]
                .get("selector")
                .is_some_and(|selector| LabelSelector::from_json(selector).matches(pod.labels()))
        };
        let budgets: Vec<_> =
            self.server.store.list("policy", BUDGETS, pod.namespace()).filter(covers).collect();
        let budget = match budgets[..] {
            [] => return Ok(None),
            [only] => only,
            _ => {
                let message = "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(Status::new(500, "", message.into()));
            }
        };
        let status = &budget["status"];
        let healthy = count(status, "currentHealthy");
        let needed = count(status, "desiredHealthy");
        let spares_unready = budget["spec"]["unhealthyPodEvictionPolicy"] == "AlwaysAllow"
            || (needed > 0 && healthy >= needed);
        if spares_unready && condition_status(pod, "Ready") != "True" {
            return Ok(None);
        }
        let allowed = count(status, "disruptionsAllowed");
        if count(status, "observedGeneration") < count(budget, "metadata.generation") {
            return Err(over_budget(budget, "is still being processed by the server."));
        } else if allowed <= 0 {
            return Err(over_budget(
                budget,
                &format!("needs {needed} healthy pods and has {healthy} currently"),
            ));
        }
        let mut budget = Value::clone(budget);
        budget.slot("status").set("disruptionsAllowed", allowed - 1);
        budget.slot("status").slot("disruptedPods").set(pod.name(), self.server.now.to_string());
        Ok(Some(budget))
    }

    /// Serves `pods/NAME/binding`, and `bindings`, whose body names the pod.
    #[inline(never)]
    pub(super) fn bind(&mut self, mut target: Target, body: &Resource) -> Result<Response, Status> {
        let binding = self.decode_body(&target, body)?;
        self.decoded(&binding);
        if !target.name.is_empty() && binding.name() != target.name {
            return Err(Status::bad_request("name in URL does not match name in Binding object".into()));
        }
        self.admit(&target, Some(&binding), None)?;
        let Some(node) = binding["target"]["name"].as_str() else {
            return Err(Status::unknown(FieldError::required(Path::new("target.name"), "").to_string()));
        };
        target.resource = self.server.registry.get("", "v1", "pods").ok_or_else(|| target.not_found())?;
        target.name = binding.name().into();
        let mut pod = Value::clone(&*self.load(&target)?.ok_or_else(|| target.not_found())?);
        if let Some(assigned) = pod["spec"]["nodeName"].as_str() {
            let why = format!("pod {} is already assigned to node {}", target.name, quote(assigned));
            return Err(Status::conflict(&GroupResource::new("", "pods/binding"), &target.name, &why));
        }
        pod.slot("spec").set("nodeName", node);
        let scheduled = object([
            ("type", "PodScheduled".into()),
            ("status", "True".into()),
            ("lastProbeTime", Value::Null),
        ]);
        set_condition(pod.slot("status"), scheduled, self.server.now);
        self.save(&target, pod)?;
        Ok(created())
    }
}

fn created() -> Response {
    let body = r#"{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","code":201}"#;
    Response::new(201, api::media::JSON, [body, "\n"].concat())
}

fn over_budget(budget: &Value, why: &str) -> Status {
    let message = format!("The disruption budget {} {why}", budget.name());
    let cause = StatusCause { reason: "DisruptionBudget".into(), message, field: String::new() };
    Status::new(
        429,
        "TooManyRequests",
        "Cannot evict pod as it would violate the pod's disruption budget.".into(),
    )
    .with_causes(vec![cause])
}
