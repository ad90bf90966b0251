//! Volumes, claims and storage classes. Mirrors `k8s.io/kubectl/pkg/describe`, `describeVolumes`,
//! `describePersistentVolumeClaim` and `describeStorageClass`.

use serde_json::Value;

use super::Description;
use super::cells::{NONE, UNSET, capital_truth, list_or_none, show_or, truth};
use api::Meta;
use cluster::kinds::fields::pairs;
use text::json::ValueExt;

pub fn claim(out: &mut Description, claim: &Value) {
    let spec = &claim["spec"];
    out.namespace(claim);
    out.value("StorageClass", &spec["storageClassName"]);
    out.phase(claim);
    out.value("Volume", &spec["volumeName"]);
    out.labels_and_annotations(claim);
    out.field("Finalizers", show_or(claim.meta("finalizers"), "[]"));
    out.value("Capacity", &claim["status"]["capacity"]["storage"]);
    let modes: Vec<&str> = claim["status"]["accessModes"].texts().map(abbreviation).collect();
    out.field("Access Modes", modes.join(","));
    out.optional("VolumeMode", &spec["volumeMode"]);
    let mut users = out.list("api/v1", "pods");
    let is_claim = |volume: &Value| volume["persistentVolumeClaim"]["claimName"] == claim.name();
    users.retain(|pod| pod["spec"]["volumes"].items().iter().any(is_claim));
    out.field("Used By", list_or_none(&users, "\n\t", |pod| pod.name().into()));
    out.events();
}

fn abbreviation(access_mode: &str) -> &'static str {
    match access_mode {
        "ReadWriteOnce" => "RWO",
        "ReadOnlyMany" => "ROX",
        "ReadWriteMany" => "RWX",
        _ => "RWOP",
    }
}

pub fn class(out: &mut Description, class: &Value) {
    let is_default = class.meta("annotations")["storageclass.kubernetes.io/is-default-class"] == "true";
    out.field("IsDefaultClass", if is_default { "Yes" } else { "No" });
    out.field("Annotations", pairs(class.meta("annotations"), ","));
    out.value("Provisioner", &class["provisioner"]);
    out.field("Parameters", pairs(&class["parameters"], ","));
    out.field("AllowVolumeExpansion", capital_truth(&class["allowVolumeExpansion"]));
    out.heading("MountOptions", class["mountOptions"].items());
    for option in class["mountOptions"].items() {
        out.row("  ", &[option]);
    }
    out.optional("ReclaimPolicy", &class["reclaimPolicy"]);
    out.optional("VolumeBindingMode", &class["volumeBindingMode"]);
    out.events();
}

/// What follows the name of one of a pod's volumes.
pub fn volume_source(out: &mut Description, volume: &Value) {
    let Some((field, source)) = volume.entries().find(|(field, _)| *field != "name") else { return };
    match field.as_str() {
        "configMap" => {
            out.field("    Type", "ConfigMap (a volume populated by a ConfigMap)");
            out.value("    Name", &source["name"]);
            out.field("    Optional", truth(&source["optional"]));
        }
        "secret" => {
            out.field("    Type", "Secret (a volume populated by a Secret)");
            out.value("    SecretName", &source["secretName"]);
            out.field("    Optional", truth(&source["optional"]));
        }
        "persistentVolumeClaim" => {
            out.field(
                "    Type",
                "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
            );
            out.value("    ClaimName", &source["claimName"]);
            out.field("    ReadOnly", truth(&source["readOnly"]));
        }
        "emptyDir" => {
            out.field("    Type", "EmptyDir (a temporary directory that shares a pod's lifetime)");
            out.value("    Medium", &source["medium"]);
            out.field("    SizeLimit", show_or(&source["sizeLimit"], UNSET));
        }
        "hostPath" => {
            out.field("    Type", "HostPath (bare host directory volume)");
            out.value("    Path", &source["path"]);
            out.field("    HostPathType", show_or(&source["type"], NONE));
        }
        "downwardAPI" => {
            out.field("    Type", "DownwardAPI (a volume populated by information about the pod)");
            out.line("    Items:");
            for item in source["items"].items() {
                let from = item["fieldRef"].get("fieldPath").unwrap_or(&item["resourceFieldRef"]["resource"]);
                out.line(format!("      {} -> {}", from.text(), item["path"].text()));
            }
        }
        "projected" => {
            out.field("    Type", "Projected (a volume that contains injected data from multiple sources)");
            for projection in source["sources"].items() {
                projected(out, projection);
            }
        }
        _ => out.line("  <unknown>"),
    }
}

fn projected(out: &mut Description, projection: &Value) {
    for (title, field) in [("    SecretName", "secret"), ("    ConfigMapName", "configMap")] {
        if let Some(source) = projection.get(field) {
            out.value(title, &source["name"]);
            out.field("    Optional", truth(&source["optional"]));
        }
    }
    if projection["downwardAPI"].is_object() {
        out.field("    DownwardAPI", "true");
    }
    out.optional("    TokenExpirationSeconds", &projection["serviceAccountToken"]["expirationSeconds"]);
}
