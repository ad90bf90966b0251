//! Gives a CRD the names that it asks for, unless another in its group has them.

use std::sync::Arc;

use serde_json::Value;

use crate::kinds::crd::Condition;
use crate::store::Change;
use api::Meta;
use std::collections::BTreeSet;
use text::go;
use text::json::ValueExt;

/// Each field of `names`, the space in which its names must be unique, and the reason if one is not.
const FIELDS: [(&str, &str, &str); 5] = [
    ("plural", "resource", "PluralConflict"),
    ("singular", "resource", "SingularConflict"),
    ("shortNames", "resource", "ShortNamesConflict"),
    ("kind", "kind", "KindConflict"),
    ("listKind", "kind", "ListKindConflict"),
];

/// The accepted names of all CRDs, each as `group/space/name/` and the CRD that holds it.
#[derive(Clone, Default)]
pub struct Claims(Arc<BTreeSet<String>>);

impl Claims {
    /// Returns whether a CRD has given up a name.
    pub fn follow(&mut self, change: &Change) -> bool {
        let [old, new] = [&change.old, &change.new].map(|crd| crd.as_deref().map(claims).unwrap_or_default());
        if old != new {
            let all = Arc::make_mut(&mut self.0);
            for claim in &old {
                all.remove(claim);
            }
            all.extend(new.iter().cloned());
        }
        old.iter().any(|claim| !new.contains(claim))
    }

    /// The names that the CRD now has, and its `NamesAccepted` condition, which tells of the last conflict.
    pub fn grant(&self, crd: &Value) -> (Value, Condition) {
        let (wanted, mut granted) = (&crd["spec"]["names"], accepted(crd).clone());
        let mut verdict = Condition::new("NamesAccepted", true, "NoConflicts", "no conflicts found");
        for (field, space, reason) in FIELDS {
            let is_taken = |name: &&str| {
                let prefix = prefix(crd, space, name);
                self.0.range(prefix.clone()..).next().is_some_and(|claim| claim.starts_with(&prefix))
            };
            let fresh = each(&wanted[field]).filter(|name| each(&granted[field]).all(|own| own != *name));
            let conflicts: Vec<String> =
                fresh.filter(is_taken).map(|name| go::quote(name) + " is already in use").collect();
            if conflicts.is_empty() {
                granted.copy_field(field, wanted);
            } else {
                verdict = Condition::new("NamesAccepted", false, reason, &go::aggregate(&conflicts));
            }
        }
        granted.copy_field("categories", wanted);
        (granted, verdict)
    }
}

fn accepted(crd: &Value) -> &Value {
    &crd["status"]["acceptedNames"]
}

pub fn is_waiting(crd: &Value) -> bool {
    crd["spec"]["names"] != *accepted(crd)
}

fn claims(crd: &Value) -> Vec<String> {
    let mut claims = Vec::new();
    for (field, space, _) in FIELDS {
        for name in each(&accepted(crd)[field]).filter(|name| !name.is_empty()) {
            claims.push(prefix(crd, space, name) + crd.name());
        }
    }
    claims
}

fn prefix(crd: &Value, space: &str, name: &str) -> String {
    [crd["spec"]["group"].text(), space, name, ""].join("/")
}

/// One name, or a list of them.
fn each(names: &Value) -> impl Iterator<Item = &str> {
    names.as_str().into_iter().chain(names.texts())
}
