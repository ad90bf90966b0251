//! The server's internal twins of the API's types, as some refusals quote them: with Go's field names, and nothing omitted.
//!
//! Mirrors what `encoding/json` makes of the structs in `kubernetes/pkg/apis`, which have no tags.

use api::Release;
use serde_json::Value;

use super::{Field, META, Struct, Type};
use text::diff;
use text::json::Writer;

/// The first words of JSON names that Go spells in capitals.
const INITIALISMS: &str =
    "api aws csi dns fc fs gce gmsa grpc http ip iqn iscsi nfs os pd rbd se ssl tcp tty uid";

/// A struct, a JSON name, and a Go name that no rule gives.
const RENAMED: [(&str, &str, &str); 12] = [
    ("AzureDiskVolumeSource", "diskURI", "DataDiskURI"),
    ("FCVolumeSource", "wwids", "WWIDs"),
    ("GlusterfsVolumeSource", "endpoints", "EndpointsName"),
    ("ISCSIVolumeSource", "chapAuthDiscovery", "DiscoveryCHAPAuth"),
    ("ISCSIVolumeSource", "chapAuthSession", "SessionCHAPAuth"),
    ("PodSpec", "serviceAccount", "DeprecatedServiceAccount"),
    ("RBDVolumeSource", "image", "RBDImage"),
    ("RBDVolumeSource", "monitors", "CephMonitors"),
    ("RBDVolumeSource", "pool", "RBDPool"),
    ("RBDVolumeSource", "user", "RadosUser"),
    ("Volume", "cephfs", "CephFS"),
    ("Volume", "storageos", "StorageOS"),
];

/// In the older layout of a pod: a struct, a field, and the field that it follows.
const MOVED: [(&str, &str, &str); 5] = [
    ("PodSecurityContext", "fsGroupChangePolicy", "fsGroup"),
    ("PodSpec", "overhead", "runtimeClassName"),
    ("PodSpec", "preemptionPolicy", "priority"),
    ("PodSpec", "setHostnameAsFQDN", "subdomain"),
    ("Volume", "quobyte", "rbd"),
];

/// In that layout, these fields of a pod's spec are the first of its security context.
const HOST_FIELDS: [&str; 5] = ["hostNetwork", "hostPID", "hostIPC", "shareProcessNamespace", "hostUsers"];

impl Type {
    pub fn encode_internal(&self, value: &Value, release: Release) -> String {
        let mut writer = Writer::default();
        write(self, value, release, &mut writer);
        writer.finish()
    }

    /// `Diff` of `apimachinery/pkg/util/diff`, on two values of the internal type.
    pub fn diff_internal(&self, before: &Value, after: &Value, release: Release) -> String {
        let [before, after] = [before, after].map(|value| {
            let mut writer = Writer::indented(" ");
            write(self, value, release, &mut writer);
            writer.finish()
        });
        diff::unified(&before, &after)
    }
}

fn write(of: &Type, value: &Value, release: Release, writer: &mut Writer) {
    match (of.underlying(), value) {
        (_, Value::Null) if matches!(of, Type::Pointer(_)) => writer.value(value),
        // The types of `meta` have no twins.
        (Type::Struct(model), _) if META.find(model.name).is_none() => {
            writer.object(&mut |writer| write_fields(model, value, release, writer));
        }
        (_, Value::Null) => writer.value(&of.zero()),
        (Type::List(of), Value::Array(items)) => writer.array(&mut |writer| {
            for item in items {
                write(of, item, release, writer.item());
            }
        }),
        _ => of.write(value, writer),
    }
}

fn write_fields(model: &Struct, value: &Value, release: Release, writer: &mut Writer) {
    let has_host_fields_apart = model.name == "PodSpec" && !release.lays_out_pods_as_the_api_does();
    let write_field = |field: &Field, writer: &mut Writer| {
        write(&field.of, &value[field.name], release, writer.key(&go_name(model, field)));
    };
    for field in in_order(model, release) {
        match (field.name, field.of.underlying()) {
            // It is embedded, and has its tags.
            ("metadata", Type::Struct(metadata)) => {
                for field in &metadata.fields {
                    if let Some(member) = value["metadata"].get(field.name) {
                        field.of.write(member, writer.key(field.name));
                    }
                }
            }
            ("securityContext", Type::Struct(context)) if has_host_fields_apart => {
                writer.key("SecurityContext").object(&mut |writer| {
                    for host_field in HOST_FIELDS.iter().filter_map(|name| model.field(name)) {
                        write_field(host_field, writer);
                    }
                    write_fields(context, &value[field.name], release, writer);
                });
            }
            (name, _)
                if has_host_fields_apart && (name == "serviceAccount" || HOST_FIELDS.contains(&name)) => {}
            _ => write_field(field, writer),
        }
    }
}

fn in_order(model: &Struct, release: Release) -> Vec<&Field> {
    let mut fields: Vec<&Field> = model.fields.iter().collect();
    if release.lays_out_pods_as_the_api_does() {
        return fields;
    }
    for (_, moved, previous) in MOVED.iter().filter(|(of, ..)| *of == model.name) {
        let position = |name: &str| fields.iter().position(|field| field.name == name);
        if let (Some(from), Some(previous)) = (position(moved), position(previous))
            && previous < from
        {
            fields[previous + 1..=from].rotate_right(1);
        }
    }
    fields
}

fn go_name(model: &Struct, field: &Field) -> String {
    let name = field.name;
    if let Some((.., renamed)) = RENAMED.iter().find(|(of, json, _)| (*of, *json) == (model.name, name)) {
        return (*renamed).into();
    }
    let first_word = name.split(char::is_uppercase).next().unwrap_or_default();
    let is_initialism = INITIALISMS.split(' ').any(|initialism| initialism == first_word);
    let (start, rest) =
        name.split_at_checked(if is_initialism { first_word.len() } else { 1 }).unwrap_or_default();
    start.to_ascii_uppercase() + rest
}
