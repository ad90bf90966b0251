//! Gives containers the defaults of their namespace's LimitRanges, and holds pods and claims to their bounds.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission/limitranger`: `PodMutateLimitFunc` and `PodValidateLimitFunc`.

use serde_json::Value;

use crate::admission::Attributes;
use crate::kinds::builtin::pod::CONTAINER_LISTS;
use crate::kinds::builtin::resources::{add_missing, quantity, total};
use crate::kinds::fields::items_mut;
use crate::store::Store;
use api::Meta;
use text::go;
use text::json::{ValueExt, object};

pub fn add_defaults(pod: &mut Value, store: &Store) {
    let namespace = pod.namespace().to_owned();
    for range in store.list("", "limitranges", &namespace) {
        let Some(limit) = range["spec"]["limits"].items().iter().find(|limit| limit["type"] == "Container")
        else {
            continue;
        };
        let mut changes = Vec::new();
        for (list, noun) in CONTAINER_LISTS.into_iter().zip(["container", "init container"]) {
            for container in items_mut(pod.slot("spec"), list) {
                for (side, defaults) in [("request", &limit["defaultRequest"]), ("limit", &limit["default"])]
                {
                    let added = add_missing(container.slot("resources").slot(&format!("{side}s")), defaults);
                    if !added.is_empty() {
                        changes.push(format!(
                            "{} {side} for {noun} {}",
                            added.join(", "),
                            container["name"].text()
                        ));
                    }
                }
            }
        }
        if !changes.is_empty() {
            let note = format!("LimitRanger plugin set: {}", changes.join("; "));
            pod.slot("metadata").slot("annotations").set("kubernetes.io/limit-ranger", note);
        }
    }
}

pub fn check(request: &Attributes, subject: &Value, store: &Store) -> Result<(), String> {
    let is_new_pod = request.resource.is("", "pods") && request.old.is_none();
    let is_claim = request.resource.is("", "persistentvolumeclaims") && !subject.is_terminating();
    if !is_new_pod && !is_claim {
        return Ok(());
    }
    let spec = &subject["spec"];
    for range in store.list("", "limitranges", request.namespace) {
        let mut problems = Vec::new();
        for limit in range["spec"]["limits"].items() {
            match limit["type"].text() {
                "Container" if is_new_pod => {
                    for container in CONTAINER_LISTS.iter().flat_map(|list| spec[list].items()) {
                        check_bounds(limit, &container["resources"], "limit", &mut problems);
                    }
                }
                "Pod" if is_new_pod => {
                    let sums =
                        object([("requests", total(spec, "requests")), ("limits", total(spec, "limits"))]);
                    check_bounds(limit, &sums, "limit", &mut problems);
                }
                "PersistentVolumeClaim" if is_claim => {
                    let requests = object([("requests", spec["resources"]["requests"].clone())]);
                    check_bounds(limit, &requests, "request", &mut problems);
                }
                _ => {}
            }
        }
        if !problems.is_empty() {
            return Err(go::aggregate(&problems));
        }
    }
    Ok(())
}

/// A minimum needs a request. `capped` is the side that a maximum needs: `limit`, or for a claim `request`.
fn check_bounds(limit: &Value, resources: &Value, capped: &str, problems: &mut Vec<String>) {
    let holder = limit["type"].text();
    let amount = |side: &str, name: &str| resources[format!("{side}s")].get(name);
    for (field, word, needed) in [("min", "minimum", "request"), ("max", "maximum", capped)] {
        for (name, bound) in limit[field].entries() {
            let rule = format!("{word} {name} usage per {holder} is {}", bound.text());
            let is_beyond = |own: &&Value| {
                if field == "min" { quantity(own) < quantity(bound) } else { quantity(own) > quantity(bound) }
            };
            let mut sides = [needed, "request", "limit"].into_iter();
            if amount(needed, name).is_none() {
                problems.push(format!("{rule}.  No {needed} is specified"));
            } else if let Some((side, own)) =
                sides.find_map(|side| Some((side, amount(side, name).filter(is_beyond)?)))
            {
                problems.push(format!("{rule}, but {side} is {}", own.text()));
            }
        }
    }
    for (name, most) in limit["maxLimitRequestRatio"].entries() {
        let rule = format!("{name} max limit to request ratio per {holder} is {}", most.text());
        let size = |side: &str| amount(side, name).map_or(0.0, |own| quantity(own).as_f64());
        let ratio = size("limit") / size("request");
        if let Some(side) = ["request", "limit"].into_iter().find(|side| size(side) == 0.0) {
            problems.push(format!("{rule}, but no {side} is specified or {side} is 0"));
        } else if ratio > quantity(most).as_f64() {
            problems.push(format!("{rule}, but provided ratio is {ratio:.6}"));
        }
    }
}
