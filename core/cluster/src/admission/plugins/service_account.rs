//! Gives a new pod its service account, with the account's token and pull secrets.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission/serviceaccount`: `Admit`.

use serde_json::Value;

use crate::kinds::builtin::pod::CONTAINER_LISTS;
use crate::kinds::digest::suffix;
use crate::kinds::fields::{fill, items_mut, push};
use crate::store::Store;
use api::Meta;
use text::go;
use text::json::{ValueExt, object};

const VOLUME_PREFIX: &str = "kube-api-access-";
const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_VOLUME: &str = r#"{"projected":{"defaultMode":420,"sources":[
{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}},
{"configMap":{"name":"kube-root-ca.crt","items":[{"key":"ca.crt","path":"ca.crt"}]}},
{"downwardAPI":{"items":[{"path":"namespace","fieldRef":{"apiVersion":"v1","fieldPath":"metadata.namespace"}}]}}]}}"#;

pub fn admit(pod: &mut Value, store: &Store, seed: u64) -> Result<(), String> {
    let name = pod["spec"]["serviceAccountName"].as_str().unwrap_or("default");
    let Some(account) = store.find("", "serviceaccounts", pod.namespace(), name) else {
        let (namespace, quoted) = (pod.namespace(), go::quote(name));
        return Err(format!(
            "error looking up service account {namespace}/{name}: serviceaccount {quoted} not found"
        ));
    };
    let spec = pod.slot("spec");
    spec.set("serviceAccountName", account.name());
    spec.set("serviceAccount", account.name());
    if *spec.get("automountServiceAccountToken").unwrap_or(&account["automountServiceAccountToken"]) != false
    {
        mount_token(spec, seed);
    }
    if spec["imagePullSecrets"].is_null() {
        spec.copy_field("imagePullSecrets", account);
    }
    Ok(())
}

fn mount_token(spec: &mut Value, seed: u64) {
    let mut names = spec["volumes"].items().iter().map(|volume| volume["name"].text());
    let existing = names.find(|name| name.starts_with(VOLUME_PREFIX)).map(String::from);
    let name = existing.clone().unwrap_or_else(|| [VOLUME_PREFIX, &suffix(&seed.to_string(), 5)].concat());
    let mut is_used = false;
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            if container["volumeMounts"].items().iter().all(|mount| mount["mountPath"] != TOKEN_PATH) {
                let mount = object([
                    ("name", name.as_str().into()),
                    ("readOnly", true.into()),
                    ("mountPath", TOKEN_PATH.into()),
                ]);
                push(container, "volumeMounts", mount);
                is_used = true;
            }
        }
    }
    if is_used && existing.is_none() {
        let mut volume = object([("name", name.into())]);
        fill(&mut volume, TOKEN_VOLUME);
        push(spec, "volumes", volume);
    }
}
