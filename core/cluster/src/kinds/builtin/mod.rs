//! The kinds that every cluster has. Each is a [`Kind`]: names, a Go type, columns and a few hooks.

mod apps;
mod batch;
pub mod check;
mod claim;
mod config;
mod event;
mod lease;
mod namespace;
mod node;
mod pod;
mod pod_spec;
mod quota;
mod rbac;
mod row;
mod service;
pub mod webhooks;

use super::{Resource, playground};
pub use claim::PROTECTION_FINALIZER;
pub use row::Kind;
use schema::typed::{META, Package, Type};

static CORE: Package = Package::new(include_str!("core.types"), &[&META]);
static WORKLOADS: Package = Package::new(include_str!("workloads.types"), &[&CORE]);

static KINDS: &[&Kind] = &[
    &config::CONFIG_MAP,
    &event::EVENT,
    &namespace::NAMESPACE,
    &node::NODE,
    &claim::CLAIM,
    &pod::POD,
    &quota::RESOURCE_QUOTA,
    &config::SECRET,
    &rbac::SERVICE_ACCOUNT,
    &service::SERVICE,
    &apps::DEPLOYMENT,
    &apps::REPLICA_SET,
    &apps::STATEFUL_SET,
    &batch::CRON_JOB,
    &batch::JOB,
    &rbac::CLUSTER_ROLE_BINDING,
    &rbac::CLUSTER_ROLE,
    &rbac::ROLE_BINDING,
    &rbac::ROLE,
    &super::policy::POLICY,
    &super::policy::BINDING,
    &webhooks::MUTATING,
    &webhooks::VALIDATING,
    &lease::LEASE,
    &playground::operator::OPERATOR,
    &playground::webhook::WEBHOOK,
];

pub fn resources() -> Vec<Resource> {
    let mut resources: Vec<_> = KINDS.iter().map(|kind| kind.resource()).collect();
    resources.push(super::crd::resource());
    resources
}

/// The Go type of a built-in kind, as a client that was compiled with it knows it.
pub fn model(api_version: &str, kind: &str) -> Option<&'static Type> {
    if (api_version, kind) == ("apiextensions.k8s.io/v1", "CustomResourceDefinition") {
        return super::crd::resource().strategy.model();
    }
    Some(KINDS.iter().find(|known| known.kind == kind && known.api_version == api_version)?.go_type())
}

#[cfg(test)]
mod tests {
    use super::*;
    use text::time::Time;

    #[test]
    fn every_row_has_its_types_and_a_cell_for_each_column() {
        for kind in KINDS {
            assert_eq!(kind.types.undefined(), [""; 0]);
            let strategy = kind.resource().strategy;
            let blank = kind.types.find(kind.kind).expect(kind.kind).zero();
            assert_eq!(strategy.cells(&blank, Time(0)).len(), strategy.columns().len(), "{}", kind.kind);
        }
    }
}
