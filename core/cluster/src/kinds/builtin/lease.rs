//! Lease.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/coordination/validation`: `ValidateLease`.

use super::Kind;
use super::columns::{AGE, Column, NAME};
use crate::kinds::{Conventions, types};

pub static LEASE: Kind = Kind {
    api_version: "coordination.k8s.io/v1",
    kind: "Lease",
    plural: "leases",
    types: &types::COORDINATION,
    conventions: Conventions { create_on_update: true, unconditional_update: false, ..Kind::USUAL },
    validate: |lease, _| {
        let duration = lease.at("spec.leaseDurationSeconds");
        if duration.is_set() && duration.number() <= 0 {
            duration.invalid("must be greater than 0");
        }
        lease.not_negative(&["spec.leaseTransitions"]);
    },
    columns: &[NAME, Column::text("Holder", "spec.holderIdentity"), AGE],
    ..Kind::PLAIN
};
