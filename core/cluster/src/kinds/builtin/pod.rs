//! Pod, with what the admission plugins of a usual cluster add to it.

use serde_json::Value;

use super::check::At;
use super::pod_spec::{self, CONTAINER_LISTS};
use super::{Kind, WORKLOADS};
use crate::kinds::digest::suffix;
use crate::kinds::fields::{count, fill, items_mut, or_none, push};
use crate::kinds::{Conventions, Generation, Write};
use api::{Meta, Status};
use text::go;
use text::json::{self, ValueExt, object};
use text::time::Time;

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_VOLUME: &str = r#"{"projected":{"defaultMode":420,"sources":[
{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}},
{"configMap":{"name":"kube-root-ca.crt","items":[{"key":"ca.crt","path":"ca.crt"}]}},
{"downwardAPI":{"items":[{"path":"namespace","fieldRef":{"apiVersion":"v1","fieldPath":"metadata.namespace"}}]}}]}}"#;

pub static POD: Kind = Kind {
    kind: "Pod",
    plural: "pods",
    short_names: &["po"],
    categories: &["all"],
    types: &WORKLOADS,
    conventions: Conventions { returns_deleted_object: true, generation: Generation::Content, ..Kind::USUAL },
    default: |pod| default(pod.slot("spec")),
    admit,
    prepare: |pod, write| {
        if write.old.is_none() {
            pod.set(
                "status",
                object([("phase", "Pending".into()), ("qosClass", quality_of_service(pod).into())]),
            );
        }
    },
    validate,
    columns: "Name, Ready, Status, Restarts, Age, +IP, +Node, +Nominated Node, +Readiness Gates",
    cells,
    selectable: &[
        "spec.nodeName",
        "spec.restartPolicy",
        "spec.schedulerName",
        "spec.serviceAccountName",
        "spec.hostNetwork",
        "status.phase",
        "status.podIP",
        "status.nominatedNodeName",
    ],
    ..Kind::PLAIN
};

fn default(spec: &mut Value) {
    pod_spec::default(spec);
    fill(spec, r#"{"enableServiceLinks":true}"#);
    for list in CONTAINER_LISTS {
        for resources in items_mut(spec, list).iter_mut().map(|container| container.slot("resources")) {
            if let Some(limits) = resources.get("limits") {
                fill(resources, &format!(r#"{{"requests":{}}}"#, json::to_string(limits)));
            }
        }
    }
}

fn admit(pod: &mut Value, write: &Write) -> Result<(), Status> {
    let name = pod["spec"]["serviceAccountName"].as_str().unwrap_or("default");
    let Some(account) = write.store.find("", "serviceaccounts", pod.namespace(), name) else {
        let why = format!(
            "error looking up service account {}/{name}: serviceaccount {} not found",
            pod.namespace(),
            go::quote(name)
        );
        let shown = pod.meta("name").as_str().unwrap_or(pod.meta("generateName").text());
        return Err(Status::forbidden(&write.resource.group_resource(), shown, &why));
    };
    let volume = format!("kube-api-access-{}", suffix(&write.store.revision().to_string(), 5));
    let spec = pod.slot("spec");
    spec.set("serviceAccountName", account.name());
    spec.set("serviceAccount", account.name());
    if *spec.get("automountServiceAccountToken").unwrap_or(&account["automountServiceAccountToken"]) != false
    {
        mount_token(spec, &volume);
    }
    fill(spec, r#"{"priority":0,"preemptionPolicy":"PreemptLowerPriority"}"#);
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        if !spec["tolerations"].items().iter().any(|known| known["key"] == key || known["key"].is_null()) {
            let mut toleration = object([("key", key.into())]);
            fill(&mut toleration, r#"{"operator":"Exists","effect":"NoExecute","tolerationSeconds":300}"#);
            push(spec, "tolerations", toleration);
        }
    }
    Ok(())
}

fn mount_token(spec: &mut Value, volume_name: &str) {
    let mut is_used = false;
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            if container["volumeMounts"].items().iter().all(|mount| mount["mountPath"] != TOKEN_PATH) {
                let mount = object([
                    ("name", volume_name.into()),
                    ("readOnly", true.into()),
                    ("mountPath", TOKEN_PATH.into()),
                ]);
                push(container, "volumeMounts", mount);
                is_used = true;
            }
        }
    }
    if is_used {
        let mut volume = object([("name", volume_name.into())]);
        fill(&mut volume, TOKEN_VOLUME);
        push(spec, "volumes", volume);
    }
}

fn quality_of_service(pod: &Value) -> &'static str {
    let (mut has_any, mut is_guaranteed) = (false, true);
    for list in CONTAINER_LISTS {
        for container in pod["spec"][list].items() {
            for name in ["cpu", "memory"] {
                let (request, limit) =
                    (&container["resources"]["requests"][name], &container["resources"]["limits"][name]);
                has_any |= !request.is_null() || !limit.is_null();
                is_guaranteed &= !limit.is_null() && request == limit;
            }
        }
    }
    match (has_any, is_guaranteed) {
        (false, _) => "BestEffort",
        (true, true) => "Guaranteed",
        (true, false) => "Burstable",
    }
}

fn validate(pod: &At, write: &Write) {
    let spec = pod.at("spec");
    pod_spec::check(&spec, &[]);
    for image in spec.at("containers").items().map(|container| container.at("image")) {
        if image.text() != image.text().trim() {
            image.invalid("must not have leading or trailing whitespace");
        }
    }
    let Some(old) = write.old else { return pod_spec::warn(&spec) };
    let mut allowed = old["spec"].clone();
    for list in CONTAINER_LISTS {
        let wanted = spec.value[list].items();
        if wanted.len() != allowed[list].items().len() {
            return spec.at(list).forbidden("pod updates may not add or remove containers");
        }
        items_mut(&mut allowed, list)
            .iter_mut()
            .zip(wanted)
            .for_each(|(container, wanted)| container.copy_field("image", wanted));
    }
    // There is no `binding` subresource here, so the scheduler sets the node by an update.
    if allowed["nodeName"].is_null() {
        allowed.copy_field("nodeName", spec.value);
    }
    for field in ["activeDeadlineSeconds", "tolerations", "schedulingGates"] {
        allowed.copy_field(field, spec.value);
    }
    if allowed != *spec.value {
        spec.forbidden(
            "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,\
             `spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),\
             `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
        );
    }
}

fn cells(pod: &Value, _: Time) -> Vec<Value> {
    let status = &pod["status"];
    let containers = status["containerStatuses"].items();
    let ready = containers.iter().filter(|container| container["ready"] == true).count();
    let reason = containers
        .iter()
        .find_map(|container| container["state"].entries().find_map(|(_, state)| state["reason"].as_str()));
    let state = if pod.is_terminating() { Some("Terminating") } else { reason.or(status["reason"].as_str()) };
    let restarts: i64 =
        containers.iter().map(|container| count(container, "restartCount")).fold(0, i64::saturating_add);
    vec![
        format!("{ready}/{}", pod["spec"]["containers"].items().len()).into(),
        state.unwrap_or(status["phase"].text()).into(),
        restarts.to_string().into(),
        or_none(status["podIP"].text()),
        or_none(pod["spec"]["nodeName"].text()),
        or_none(status["nominatedNodeName"].text()),
        or_none(""),
    ]
}
