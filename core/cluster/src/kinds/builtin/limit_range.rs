//! LimitRange. `admission::plugins` enforces it.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateLimitRange`.

use serde_json::Value;

use super::check::At;
use super::columns::{Column, NAME};
use super::{Kind, resources};
use crate::kinds::fields::items_mut;
use crate::kinds::{Conventions, Write};
use text::json::ValueExt;

pub static LIMIT_RANGE: Kind = Kind {
    kind: "LimitRange",
    plural: "limitranges",
    short_names: &["limits"],
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    default,
    validate,
    columns: &[NAME, Column::text("Created At", "metadata.creationTimestamp").of_type("date")],
    ..Kind::PLAIN
};

const AMOUNTS: [&str; 5] = ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"];

/// Two amounts of a resource, of which the first may not be the greater. Each is a field, and its noun.
struct Order {
    lesser: (&'static str, &'static str),
    greater: (&'static str, &'static str),
    /// The field that the error is laid at, and the one that it quotes.
    blames: &'static str,
    quotes: &'static str,
}

const MIN: (&str, &str) = ("min", "min");
const MAX: (&str, &str) = ("max", "max");
const REQUEST: (&str, &str) = ("defaultRequest", "default request");
const ORDERS: [Order; 6] = [
    Order { lesser: MIN, greater: MAX, blames: "min", quotes: "min" },
    Order { lesser: MIN, greater: REQUEST, blames: REQUEST.0, quotes: REQUEST.0 },
    Order { lesser: REQUEST, greater: MAX, blames: REQUEST.0, quotes: REQUEST.0 },
    Order { lesser: REQUEST, greater: ("default", "default limit"), blames: REQUEST.0, quotes: REQUEST.0 },
    Order { lesser: MIN, greater: ("default", "default"), blames: "default", quotes: "min" },
    Order { lesser: ("default", "default"), greater: MAX, blames: "default", quotes: "max" },
];

fn default(range: &mut Value) {
    for limit in items_mut(range, "spec.limits") {
        for field in AMOUNTS {
            resources::round(limit.slot(field));
        }
        if limit["type"] == "Container" {
            for (field, source) in
                [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")]
            {
                let source = limit[source].clone();
                resources::add_missing(limit.slot(field), &source);
            }
        }
    }
}

fn validate(range: &At, _: &Write) {
    let limits = range.at("spec.limits");
    for limit in limits.items() {
        let kind = limit.at("type");
        let is_known =
            kind.text().contains('/') || matches!(kind.text(), "Pod" | "Container" | "PersistentVolumeClaim");
        if kind.passes(&|| kind.is_qualified_name()) && !is_known {
            kind.invalid("must be a standard limit type or fully qualified");
        }
        let check: resources::NameCheck = if matches!(kind.text(), "Pod" | "Container") {
            resources::container_name
        } else {
            resources::any_name
        };
        for amounts in limit.present(&AMOUNTS) {
            resources::check_names(&amounts, check);
        }
        if kind.text() == "Pod" {
            for defaults in limit.present(&["default", "defaultRequest"]) {
                defaults.forbidden("may not be specified when `type` is 'Pod'");
            }
        } else if kind.text() == "PersistentVolumeClaim"
            && limit.present(&["min.storage", "max.storage"]).is_empty()
        {
            limit
                .at("limits")
                .missing("either minimum or maximum storage value is required, but neither was provided");
        }
        check_orders(&limit);
        check_ratios(&limit);
    }
    limits.unique("type");
}

fn check_orders(limit: &At) {
    for Order { lesser, greater, blames, quotes } in ORDERS {
        for (name, low) in limit.at(lesser.0).entries() {
            let high = limit.at(greater.0).key(name);
            if high.is_set() && low.quantity() > high.quantity() {
                let detail = format!(
                    "{} value {} is greater than {} value {}",
                    lesser.1,
                    low.text(),
                    greater.1,
                    high.text()
                );
                limit.at(blames).key(name).showing(&limit.value[quotes][name]).invalid(&detail);
            }
        }
    }
    for (name, request) in
        limit.at("defaultRequest").entries().filter(|(name, _)| !resources::can_overcommit(name))
    {
        let default = limit.at("default").key(name);
        if default.is_set() && default.quantity() != request.quantity() {
            let (default, shown) = (default.text(), request.text());
            request.invalid(&format!(
                "default value {default} must equal to defaultRequest value {shown} in {name}"
            ));
        }
    }
}

fn check_ratios(limit: &At) {
    for (name, ratio) in limit.at("maxLimitRequestRatio").entries() {
        let least = limit.at("min").key(name);
        let most = limit.at("max").key(name);
        let widest = most.quantity().as_f64() / least.quantity().as_f64();
        if ratio.quantity().as_f64() < 1.0 {
            ratio.invalid(&format!("ratio {} is less than 1", ratio.text()));
        }
        if least.is_set() && most.is_set() && ratio.quantity().as_f64() > widest {
            ratio.invalid(&format!("ratio {} is greater than max/min = {widest:.6}", ratio.text()));
        }
    }
}
