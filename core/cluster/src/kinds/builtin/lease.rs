//! Lease.

use super::{CORE, Kind};
use crate::kinds::Conventions;

pub static LEASE: Kind = Kind {
    api_version: "coordination.k8s.io/v1",
    kind: "Lease",
    plural: "leases",
    types: &CORE,
    conventions: Conventions { create_on_update: true, unconditional_update: false, ..Kind::USUAL },
    validate: |lease, _| {
        let duration = lease.at("spec.leaseDurationSeconds");
        if duration.is_set() && duration.number() <= 0 {
            duration.invalid("must be greater than 0");
        }
        lease.not_negative(&["spec.leaseTransitions"]);
    },
    columns: "Name, Holder=spec.holderIdentity, Age",
    ..Kind::PLAIN
};
