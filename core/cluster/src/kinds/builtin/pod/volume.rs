//! The sources of volumes, in a pod and in a PersistentVolume.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validateVolumeSource` and what it calls.

use super::super::check::At;
use super::super::{claim, forms};
use super::environment::{check_field_reference, check_resource_reference};
use api::names;
use text::json::ValueExt;
use text::regex::Regex;

struct Source {
    field: &'static str,
    required: &'static [&'static str],
    check: fn(&At),
}

const fn source(field: &'static str, required: &'static [&'static str], check: fn(&At)) -> Source {
    Source { field, required, check }
}

fn nothing_more(_: &At) {}

/// In Kubernetes' order: of several sources it validates the first, and forbids the others.
const SOURCES: &[Source] = &[
    source("emptyDir", &[], check_empty_dir),
    source("hostPath", &["path"], check_host_path),
    source("gitRepo", &["repository"], |git| git.at("directory").is_named(forms::descending_path)),
    source("gcePersistentDisk", &["pdName"], check_partition),
    source("awsElasticBlockStore", &["volumeID"], check_partition),
    source("secret", &["secretName"], check_keys_as_files),
    source("nfs", &["server", "path"], check_nfs),
    source("iscsi", &["targetPortal", "iqn"], check_iscsi),
    source("glusterfs", &["endpoints", "path"], nothing_more),
    source("flocker", &[], check_flocker),
    source("persistentVolumeClaim", &["claimName"], nothing_more),
    source("rbd", &["monitors", "image"], nothing_more),
    source("cinder", &["volumeID"], check_secret_name),
    source("cephfs", &["monitors"], nothing_more),
    source("quobyte", &["volume"], check_quobyte),
    source("downwardAPI", &[], check_downward_api),
    source("fc", &[], check_fibre_channel),
    source("flexVolume", &["driver"], check_flex_options),
    source("configMap", &["name"], check_keys_as_files),
    source("azureFile", &["secretName", "shareName"], nothing_more),
    source("vsphereVolume", &["volumePath"], nothing_more),
    source("photonPersistentDisk", &["pdID"], nothing_more),
    source("portworxVolume", &["volumeID"], nothing_more),
    source("azureDisk", &["diskName", "diskURI"], check_azure_disk),
    source("storageos", &[], check_storage_os),
    source("projected", &[], check_projected),
    source("scaleIO", &["gateway", "system", "volumeName"], nothing_more),
    source("local", &["path"], |local| local.at("path").is_named(forms::no_backsteps)),
    source("csi", &[], check_csi),
    source("ephemeral", &["volumeClaimTemplate"], check_ephemeral),
    source("image", &["reference"], |image| {
        image.at("pullPolicy").one_of(&["Always", "IfNotPresent", "Never"])
    }),
];

/// Checks that `volume` has one source, and that source. Returns its field.
pub fn check_source(volume: &At) -> Option<&'static str> {
    let mut present = SOURCES.iter().filter_map(|source| Some((source, volume.get(source.field)?)));
    let Some((source, mut value)) = present.next() else {
        volume.missing("must specify a volume type");
        return None;
    };
    // The paths of some messages are not those of the fields.
    if source.field == "gcePersistentDisk" {
        value = value.moved_to(volume, "persistentDisk");
    }
    value.require(source.required);
    (source.check)(&value);
    for (other, _) in present {
        let shown = match other.field {
            "cephfs" => "cephFS",
            "downwardAPI" => "downwarAPI",
            field => field,
        };
        volume.at(shown).forbidden("may not specify more than 1 volume type");
    }
    Some(source.field)
}

fn check_empty_dir(folder: &At) {
    if folder.at("sizeLimit").quantity().sign() < 0 {
        folder.at("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
    }
}

fn check_host_path(host: &At) {
    if host.at("path").is_set() {
        host.at("path").is_named(forms::no_backsteps);
        host.at("type").one_of(&[
            "",
            "BlockDevice",
            "CharDevice",
            "Directory",
            "DirectoryOrCreate",
            "File",
            "FileOrCreate",
            "Socket",
        ]);
    }
}

fn check_partition(disk: &At) {
    if let Some(partition) = disk.get("partition") {
        partition.between(1, 255);
    }
}

fn check_mode(parent: &At, field: &str) {
    if !(0..=0o777).contains(&parent.at(field).number()) {
        parent.at(field).invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
}

fn check_file(file: &At) {
    file.at("path").requires_name(forms::file_path);
    check_mode(file, "mode");
}

fn check_keys_as_files(source: &At) {
    check_mode(source, "defaultMode");
    for item in source.at("items").items() {
        item.require(&["key"]);
        check_file(&item);
    }
}

fn check_downward_api(source: &At) {
    const FIELDS: [&str; 5] =
        ["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
    check_mode(source, "defaultMode");
    for item in source.value["items"].items() {
        let file = source.showing(item);
        check_file(&file);
        match (file.get("fieldRef"), file.get("resourceFieldRef")) {
            (Some(field), resource) => {
                check_field_reference(&field, &FIELDS);
                if resource.is_some() {
                    file.invalid_as(
                        "resource",
                        "fieldRef and resourceFieldRef can not be specified simultaneously",
                    );
                }
            }
            (None, Some(resource)) => {
                if resource.at("containerName").required("") {
                    check_resource_reference(&resource);
                }
            }
            (None, None) => file.missing("one of fieldRef and resourceFieldRef is required"),
        }
    }
}

fn check_projected(projected: &At) {
    check_mode(projected, "defaultMode");
    let mut paths = Vec::new();
    for source in projected.at("sources").items() {
        for keys in source.present(&["secret", "configMap"]) {
            keys.require(&["name"]);
            check_keys_as_files(&keys);
        }
        if let Some(downward) = source.get("downwardAPI") {
            check_downward_api(&downward);
        }
        for files in source.present(&["secret", "configMap", "downwardAPI"]) {
            for path in files.value["items"].items().iter().map(|item| item["path"].text()) {
                if !path.is_empty() && paths.contains(&path) {
                    projected.invalid_as(
                        files.value["name"].as_str().unwrap_or(path),
                        "conflicting duplicate paths",
                    );
                }
                paths.push(path);
            }
        }
        if let Some(token) = source.get("serviceAccountToken") {
            check_token_lifetime(&token.at("expirationSeconds"));
            token.at("path").moved_to(projected, "path").requires_name(forms::file_path);
        }
        if source.value.entries().count() > 1 {
            source.forbidden("may not specify more than 1 volume type per source");
        }
    }
}

pub fn check_token_lifetime(seconds: &At) {
    if seconds.number() < 600 {
        seconds.invalid("may not specify a duration less than 10 minutes");
    } else if seconds.number() > 1 << 32 {
        seconds.invalid("may not specify a duration larger than 2^32 seconds");
    }
}

fn check_ephemeral(ephemeral: &At) {
    let Some(template) = ephemeral.get("volumeClaimTemplate") else { return };
    let metadata = template.at("metadata");
    metadata.annotations(&metadata.value["annotations"]);
    metadata.labels("labels", &metadata.value["labels"]);
    for (field, _) in metadata.entries().filter(|(field, _)| !matches!(*field, "labels" | "annotations")) {
        metadata.field(field).forbidden("cannot be set");
    }
    claim::check_spec(&template.at("spec"));
}

fn check_csi(csi: &At) {
    let driver = csi.at("driver");
    if driver.required("") || !driver.release().stops_at_missing_driver_names() {
        driver.at_most_bytes(63);
        driver.complain(names::dns1123_subdomain(&driver.text().to_lowercase()));
    }
    // Only the source of a PersistentVolume has a handle, and namespaces in its references.
    if let Some(handle) = csi.get("volumeHandle") {
        handle.required("");
        let references = [
            "controllerPublishSecretRef",
            "controllerExpandSecretRef",
            "nodePublishSecretRef",
            "nodeExpandSecretRef",
        ];
        for secret in csi.present(&references) {
            secret.at("name").requires_name(names::dns1123_subdomain);
            secret.at("namespace").requires_name(names::dns1123_label);
        }
    } else if let Some(secret) = csi.get("nodePublishSecretRef")
        && secret.at("name").required("")
    {
        secret.at("name").moved_to(csi, "name").is_named(names::dns1123_subdomain);
    }
}

fn check_nfs(nfs: &At) {
    if !nfs.at("path").text().starts_with('/') {
        nfs.at("path").invalid("must be an absolute path");
    }
}

fn check_iscsi(iscsi: &At) {
    for name in [iscsi.at("iqn"), iscsi.at("initiatorName").moved_to(iscsi, "initiatorname")] {
        let pattern = match name.text().get(..3) {
            _ if !name.is_set() => continue,
            Some("iqn") => r"iqn\.\d{4}-\d{2}\.[-.0-9A-Za-z]+:[^,;*&$|\s]+$",
            Some("eui") => "^eui.[0-9A-Za-z]{16}$",
            Some("naa") => "^naa.[0-9A-Za-z]{32}$",
            _ => {
                name.invalid("must be valid format starting with iqn, eui, or naa");
                continue;
            }
        };
        if Regex::new(pattern).is_ok_and(|form| !form.is_match(name.text())) {
            name.invalid("must be valid format");
        }
    }
    iscsi.at("lun").between(0, 255);
    if iscsi.at("chapAuthDiscovery").is_true() || iscsi.at("chapAuthSession").is_true() {
        iscsi.require(&["secretRef"]);
    }
}

fn check_fibre_channel(channel: &At) {
    let (targets, lun) = (channel.at("targetWWNs"), channel.at("lun"));
    match (targets.is_set(), channel.at("wwids").is_set()) {
        (false, false) => targets.missing("must specify either targetWWNs or wwids, but not both"),
        (true, true) => targets.invalid("targetWWNs and wwids can not be specified simultaneously"),
        _ => {}
    }
    if targets.is_set() && lun.required("lun is required if targetWWNs is specified") {
        lun.between(0, 255);
    }
}

fn check_flocker(flocker: &At) {
    match flocker.value.entries().count() {
        0 => flocker.missing("one of datasetName and datasetUUID is required"),
        1 => {}
        _ => {
            flocker.invalid_as("resource", "datasetName and datasetUUID can not be specified simultaneously")
        }
    }
    if flocker.at("datasetName").text().contains('/') {
        flocker.at("datasetName").invalid("must not contain '/'");
    }
}

fn check_quobyte(quobyte: &At) {
    const PAIRS: &str = "must be a host:port pair or multiple pairs separated by commas";
    let registry = quobyte.at("registry");
    if registry.required(PAIRS) {
        for _ in registry.text().split(',').filter(|pair| !pair.contains(':')) {
            registry.invalid(PAIRS);
        }
    }
}

fn check_flex_options(flex: &At) {
    for (key, option) in flex.at("options").entries() {
        let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
        if domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io") {
            option.invalid_as(key, "kubernetes.io and k8s.io namespaces are reserved");
        }
    }
}

fn check_azure_disk(disk: &At) {
    disk.at("cachingMode").one_of(&["None", "ReadOnly", "ReadWrite"]);
    disk.at("kind").one_of(&["Dedicated", "Managed", "Shared"]);
    let form = if disk.value["kind"] == "Managed" {
        "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}"
    } else {
        "https://{account-name}.blob.windows.net/{container-name}/{disk-name}.vhd"
    };
    let uri = disk.at("diskURI");
    if !uri.text().starts_with(form.split('{').next().unwrap_or_default()) {
        uri.not_supported(uri.text().into(), &[form]);
    }
}

fn check_secret_name(source: &At) {
    if let Some(secret) = source.get("secretRef") {
        secret.require(&["name"]);
    }
}

fn check_storage_os(source: &At) {
    source.at("volumeName").requires_name(names::dns1123_label);
    source.at("volumeNamespace").is_named_if_set(names::dns1123_label);
    check_secret_name(source);
}

/// The names of the fields that are sources.
pub fn sources() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().map(|source| source.field)
}
