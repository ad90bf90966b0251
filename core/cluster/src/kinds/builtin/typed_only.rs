//! The kinds that have their types, defaults and columns, and no checks beyond those of `metadata`.
//!
//! Mirrors the strategies in `k8s.io/kubernetes/pkg/registry`, without their `Validate`.

use serde_json::Value;

use super::columns::{AGE, Column, NAME};
use super::storage::CSI_DRIVER;
use super::{Kind, Selectable, Subresources};
use crate::kinds::fields::{condition_status, fill, items_mut, or_none};
use crate::kinds::{Conventions, Scope, Write, types};
use api::{Meta, names, qualified, split_api_version};
use text::json::ValueExt;
use text::time::{Time, human_duration};

const CLUSTER_WIDE: Kind = Kind { scope: Scope::Cluster, ..Kind::PLAIN };

pub static COMPONENT_STATUS: Kind = Kind {
    kind: "ComponentStatus",
    plural: "componentstatuses",
    short_names: &["cs"],
    conventions: Conventions { read_only: true, ..Kind::USUAL },
    deprecation: Some("v1 ComponentStatus is deprecated in v1.19+"),
    columns: &[NAME],
    ..CLUSTER_WIDE
};

pub static CONTROLLER_REVISION: Kind = Kind {
    api_version: "apps/v1",
    kind: "ControllerRevision",
    plural: "controllerrevisions",
    types: &types::APPS,
    columns: &[
        NAME,
        Column::computed("Controller", controller_cell),
        Column::integer("Revision", "revision"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static SIGNING_REQUEST: Kind = Kind {
    api_version: "certificates.k8s.io/v1",
    kind: "CertificateSigningRequest",
    plural: "certificatesigningrequests",
    short_names: &["csr"],
    types: &types::CERTIFICATES,
    subresources: Subresources::Status,
    name: names::path_segment,
    prepare: prepare_signing_request,
    columns: &[
        NAME,
        AGE,
        Column::text_or("SignerName", "spec.signerName", "<none>"),
        Column::text("Requestor", "spec.username"),
        Column::computed("RequestedDuration", |request, _| {
            let seconds = request["spec"]["expirationSeconds"].as_i64();
            or_none(&seconds.map(|seconds| human_duration(seconds * 1000)).unwrap_or_default())
        }),
        Column::computed("Condition", |request, _| {
            let decision =
                ["Denied", "Approved"].into_iter().find(|kind| !condition_status(request, kind).is_empty());
            decision.unwrap_or("Pending").into()
        }),
    ],
    selectable: &[Selectable::field("spec.signerName")],
    ..CLUSTER_WIDE
};

pub static FLOW_SCHEMA: Kind = Kind {
    api_version: "flowcontrol.apiserver.k8s.io/v1",
    kind: "FlowSchema",
    plural: "flowschemas",
    types: &types::FLOW_CONTROL,
    subresources: Subresources::Status,
    conventions: Kind::WITH_GENERATION,
    columns: &[
        NAME,
        Column::text("PriorityLevel", "spec.priorityLevelConfiguration.name"),
        Column::text("MatchingPrecedence", "spec.matchingPrecedence"),
        Column::text_or("DistinguisherMethod", "spec.distinguisherMethod.type", "<none>"),
        AGE,
        Column::computed("MissingPL", |schema, _| match condition_status(schema, "Dangling") {
            "" => "?".into(),
            status => status.into(),
        }),
    ],
    ..CLUSTER_WIDE
};

pub static PRIORITY_LEVEL: Kind = Kind {
    kind: "PriorityLevelConfiguration",
    plural: "prioritylevelconfigurations",
    columns: &[
        NAME,
        Column::text("Type", "spec.type"),
        Column::text_or("NominalConcurrencyShares", "spec.limited.nominalConcurrencyShares", "<none>"),
        Column::text_or("Queues", "spec.limited.limitResponse.queuing.queues", "<none>"),
        Column::text_or("HandSize", "spec.limited.limitResponse.queuing.handSize", "<none>"),
        Column::text_or("QueueLengthLimit", "spec.limited.limitResponse.queuing.queueLengthLimit", "<none>"),
        AGE,
    ],
    ..FLOW_SCHEMA
};

pub static IP_ADDRESS: Kind = Kind {
    api_version: "networking.k8s.io/v1",
    kind: "IPAddress",
    plural: "ipaddresses",
    short_names: &["ip"],
    types: &types::NETWORKING,
    name: super::forms::address,
    columns: &[NAME, Column::computed("ParentRef", parent_cell)],
    ..CLUSTER_WIDE
};

pub static SERVICE_CIDR: Kind = Kind {
    api_version: IP_ADDRESS.api_version,
    kind: "ServiceCIDR",
    plural: "servicecidrs",
    types: &types::NETWORKING,
    subresources: Subresources::Status,
    columns: &[
        NAME,
        Column::computed("CIDRs", |range, _| {
            range["spec"]["cidrs"].texts().collect::<Vec<_>>().join(",").into()
        }),
        AGE,
    ],
    ..CLUSTER_WIDE
};

pub static RESOURCE_CLAIM_TEMPLATE: Kind = Kind {
    api_version: "resource.k8s.io/v1",
    kind: "ResourceClaimTemplate",
    plural: "resourceclaimtemplates",
    types: &types::RESOURCE,
    conventions: Kind::RETURNING_DELETED,
    default: |template| default_device_requests(items_mut(template, "spec.spec.devices.requests")),
    ..Kind::PLAIN
};

pub static RESOURCE_CLAIM: Kind = Kind {
    kind: "ResourceClaim",
    plural: "resourceclaims",
    default: |claim| default_device_requests(items_mut(claim, "spec.devices.requests")),
    subresources: Subresources::Status,
    columns: &[
        NAME,
        Column::computed("State", |claim, _| {
            if claim["status"]["allocation"].is_null() { "pending" } else { "allocated" }.into()
        }),
        AGE,
    ],
    ..RESOURCE_CLAIM_TEMPLATE
};

fn default_device_requests(requests: &mut [Value]) {
    for request in requests {
        if let Some(exactly) = request.get_mut("exactly") {
            default_device_count(exactly);
        }
        for alternative in items_mut(request, "firstAvailable") {
            default_device_count(alternative);
        }
    }
}

fn default_device_count(asked: &mut Value) {
    fill(asked, r#"{"allocationMode":"ExactCount"}"#);
    if asked["allocationMode"] == "ExactCount" {
        fill(asked, r#"{"count":1}"#);
    }
}

pub static DEVICE_CLASS: Kind = Kind {
    kind: "DeviceClass",
    plural: "deviceclasses",
    scope: Scope::Cluster,
    conventions: Conventions { returns_deleted_object: true, ..Kind::WITH_GENERATION },
    ..RESOURCE_CLAIM_TEMPLATE
};

pub static RESOURCE_SLICE: Kind = Kind {
    kind: "ResourceSlice",
    plural: "resourceslices",
    columns: &[
        NAME,
        Column::text("Node", "spec.nodeName"),
        Column::text("Driver", "spec.driver"),
        Column::text("Pool", "spec.pool.name"),
        AGE,
    ],
    selectable: &[Selectable::field("spec.nodeName"), Selectable::field("spec.driver")],
    ..DEVICE_CLASS
};

pub static CSI_NODE: Kind = Kind {
    api_version: CSI_DRIVER.api_version,
    kind: "CSINode",
    plural: "csinodes",
    types: &types::STORAGE,
    conventions: CSI_DRIVER.conventions,
    revise: |kind, release| {
        if release.has_csi_node_status() {
            kind.subresources = Subresources::Status;
        }
    },
    columns: &[
        NAME,
        Column::computed("Drivers", |node, _| node["spec"]["drivers"].items().len().into())
            .of_type("integer"),
        AGE,
    ],
    ..CLUSTER_WIDE
};

pub static CSI_STORAGE_CAPACITY: Kind = Kind {
    kind: "CSIStorageCapacity",
    plural: "csistoragecapacities",
    scope: Scope::Namespaced,
    conventions: Conventions { unconditional_update: false, ..Kind::USUAL },
    columns: &[
        NAME,
        Column::text("StorageClassName", "storageClassName"),
        Column::text_or("Capacity", "capacity", "<unset>"),
    ],
    revise: Kind::PLAIN.revise,
    ..CSI_NODE
};

pub static VOLUME_ATTACHMENT: Kind = Kind {
    kind: "VolumeAttachment",
    plural: "volumeattachments",
    subresources: Subresources::Status,
    columns: &[
        NAME,
        Column::text("Attacher", "spec.attacher"),
        Column::text("PV", "spec.source.persistentVolumeName"),
        Column::text("Node", "spec.nodeName"),
        Column::boolean("Attached", "status.attached"),
        AGE,
    ],
    revise: Kind::PLAIN.revise,
    ..CSI_NODE
};

/// The request never changes, an approval issues no certificate, and a new condition is dated.
fn prepare_signing_request(request: &mut Value, write: &Write) {
    let Some(old) = write.old else { return };
    request.copy_field("spec", old);
    if write.subresource == "approval" {
        request.slot("status").copy_field("certificate", &old["status"]);
    }
    let now = Value::from(write.now.to_string());
    for condition in items_mut(request, "status.conditions") {
        let is_same =
            |known: &&Value| ["type", "status"].iter().all(|field| known[field] == condition[field]);
        let known = old["status"]["conditions"].items().iter().find(is_same);
        let since = known.and_then(|known| known.get("lastTransitionTime")).unwrap_or(&now);
        for (field, time) in [("lastUpdateTime", &now), ("lastTransitionTime", since)] {
            if condition[field].is_null() {
                condition.set(field, time.clone());
            }
        }
    }
}

fn controller_cell(revision: &Value, _: Time) -> Value {
    let Some(owner) = revision.owners().iter().find(|owner| owner["controller"] == true) else {
        return or_none("");
    };
    let kind = qualified(owner["kind"].text(), split_api_version(owner["apiVersion"].text()).0);
    format!("{}/{}", kind.to_lowercase(), owner["name"].text()).into()
}

fn parent_cell(address: &Value, _: Time) -> Value {
    let parent = &address["spec"]["parentRef"];
    let resource = qualified(parent["resource"].text(), parent["group"].text());
    let parts = [resource.as_str(), parent["namespace"].text(), parent["name"].text()];
    or_none(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/"))
}
