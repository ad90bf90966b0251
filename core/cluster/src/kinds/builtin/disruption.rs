//! PodDisruptionBudget. `server::eviction` enforces it.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/policy/validation`: `ValidatePodDisruptionBudget`.

use super::columns::{AGE, Column, NAME};
use super::{Kind, Subresources, forms};
use crate::kinds::Conventions;
use crate::kinds::types::POLICY;
use api::names;

pub static DISRUPTION_BUDGET: Kind = Kind {
    api_version: "policy/v1",
    kind: "PodDisruptionBudget",
    plural: "poddisruptionbudgets",
    short_names: &["pdb"],
    types: &POLICY,
    subresources: Subresources::Status,
    conventions: Conventions { unconditional_update: false, ..Kind::WITH_GENERATION },
    name: names::path_segment,
    validate: |budget, _| {
        let spec = budget.at("spec");
        let amounts = spec.present(&["minAvailable", "maxUnavailable"]);
        if amounts.len() > 1 {
            spec.invalid_struct(
                POLICY.get("PodDisruptionBudgetSpec"),
                "minAvailable and maxUnavailable cannot be both set",
            );
        }
        for amount in &amounts {
            forms::check_share(amount);
        }
        spec.at("selector").label_selector();
        spec.at("unhealthyPodEvictionPolicy").one_of_if_present(&["AlwaysAllow", "IfHealthyBudget"]);
        budget.at("status").not_negative(&[
            "disruptionsAllowed",
            "currentHealthy",
            "desiredHealthy",
            "expectedPods",
        ]);
    },
    columns: &[
        NAME,
        Column::text_or("Min Available", "spec.minAvailable", "N/A"),
        Column::text_or("Max Unavailable", "spec.maxUnavailable", "N/A"),
        Column::integer("Allowed Disruptions", "status.disruptionsAllowed"),
        AGE,
    ],
    ..Kind::PLAIN
};
