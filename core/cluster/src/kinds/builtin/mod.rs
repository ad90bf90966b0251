//! The kinds that every cluster has. Each is a [`Kind`]: names, a Go type, columns and a few hooks.

pub mod api_service;
mod apps;
mod autoscaler;
mod batch;
pub mod check;
mod claim;
pub mod columns;
mod config;
mod disruption;
mod endpoints;
mod event;
mod forms;
mod ingress;
mod lease;
mod limit_range;
mod namespace;
mod network_policy;
mod newer;
mod node;
pub mod pod;
pub mod priority;
mod quota;
mod rbac;
pub mod resources;
pub mod reviews;
mod row;
mod service;
mod storage;
mod typed_only;
pub mod webhooks;

use super::{Resource, crd, playground, policy};
use api::Release;
pub use claim::PROTECTION_FINALIZER;
pub use row::{Kind, Selectable, Subresources, View};
use schema::typed::Type;

static KINDS: &[&Kind] = &[
    &api_service::API_SERVICE,
    &apps::DAEMON_SET,
    &apps::DEPLOYMENT,
    &apps::REPLICA_SET,
    &apps::REPLICATION_CONTROLLER,
    &apps::STATEFUL_SET,
    &autoscaler::AUTOSCALER,
    &autoscaler::AUTOSCALER_V1,
    &batch::CRON_JOB,
    &batch::JOB,
    &claim::CLAIM,
    &config::CONFIG_MAP,
    &config::SECRET,
    &disruption::DISRUPTION_BUDGET,
    &endpoints::ENDPOINT_SLICE,
    &endpoints::ENDPOINTS,
    &event::EVENT,
    &event::NEW_EVENT,
    &ingress::INGRESS,
    &ingress::INGRESS_CLASS,
    &lease::LEASE,
    &limit_range::LIMIT_RANGE,
    &namespace::NAMESPACE,
    &network_policy::NETWORK_POLICY,
    &newer::CERTIFICATE_REQUEST,
    &newer::DEVICE_TAINT_RULE,
    &newer::MIGRATION,
    &newer::TRUST_BUNDLE,
    &node::NODE,
    &node::RUNTIME_CLASS,
    &playground::operator::OPERATOR,
    &playground::webhook::WEBHOOK,
    &pod::POD,
    &pod::POD_TEMPLATE,
    &policy::BINDING,
    &policy::MUTATING_BINDING,
    &policy::MUTATING_POLICY,
    &policy::POLICY,
    &priority::PRIORITY_CLASS,
    &quota::RESOURCE_QUOTA,
    &rbac::CLUSTER_ROLE,
    &rbac::CLUSTER_ROLE_BINDING,
    &rbac::ROLE,
    &rbac::ROLE_BINDING,
    &rbac::SERVICE_ACCOUNT,
    &reviews::BINDING,
    &reviews::LOCAL_SUBJECT_ACCESS_REVIEW,
    &reviews::SELF_SUBJECT_ACCESS_REVIEW,
    &reviews::SELF_SUBJECT_REVIEW,
    &reviews::SELF_SUBJECT_RULES_REVIEW,
    &reviews::SUBJECT_ACCESS_REVIEW,
    &reviews::TOKEN_REVIEW,
    &service::SERVICE,
    &storage::CSI_DRIVER,
    &storage::STORAGE_CLASS,
    &storage::VOLUME,
    &storage::VOLUME_ATTRIBUTES_CLASS,
    &typed_only::COMPONENT_STATUS,
    &typed_only::CONTROLLER_REVISION,
    &typed_only::CSI_NODE,
    &typed_only::CSI_STORAGE_CAPACITY,
    &typed_only::DEVICE_CLASS,
    &typed_only::FLOW_SCHEMA,
    &typed_only::IP_ADDRESS,
    &typed_only::PRIORITY_LEVEL,
    &typed_only::RESOURCE_CLAIM,
    &typed_only::RESOURCE_CLAIM_TEMPLATE,
    &typed_only::RESOURCE_SLICE,
    &typed_only::SERVICE_CIDR,
    &typed_only::SIGNING_REQUEST,
    &typed_only::VOLUME_ATTACHMENT,
    &webhooks::MUTATING,
    &webhooks::VALIDATING,
];

/// The bodies of subresources, which have no path of their own.
static SUBRESOURCE_KINDS: [&Kind; 3] = [&reviews::EVICTION, &reviews::SCALE, &reviews::TOKEN_REQUEST];

pub fn resources(release: Release) -> Vec<Resource> {
    let served = KINDS.iter().filter(|kind| (kind.is_served)(release));
    let mut resources: Vec<_> = served.map(|kind| kind.resource(release)).collect();
    resources.push(crd::resource_in(release));
    resources
}

/// The Go type of a built-in kind, as a client that was compiled with it knows it.
pub fn model(api_version: &str, kind: &str, release: Release) -> Option<&'static Type> {
    if (api_version, kind) == ("apiextensions.k8s.io/v1", crd::KIND) {
        return Some(super::types::API_EXTENSIONS.get_in(release, kind));
    }
    let mut all = KINDS.iter().chain(&SUBRESOURCE_KINDS);
    let known = all.find(|known| known.kind == kind && known.api_version == api_version)?;
    (known.is_served)(release).then(|| known.go_type(release))
}
