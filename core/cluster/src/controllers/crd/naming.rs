//! Gives a CRD the names that it asks for, unless another in its group has them.
//!
//! Mirrors `apiextensions-apiserver/pkg/controller/status`: `NamingConditionController.calculateNamesAndConditions`.

use std::slice;

use api::Meta;
use rpds::RedBlackTreeSetSync;
use serde_json::Value;
use text::go;

use crate::kinds::crd::definition::Names;
use crate::kinds::crd::{Condition, Definition};
use crate::store::Change;

/// The accepted names of all CRDs.
#[derive(Clone, Default)]
pub struct Claims(RedBlackTreeSetSync<Claim>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    group: String,
    space: NameSpace,
    name: String,
    /// The CRD that holds it.
    holder: String,
}

/// Within a group, a name must be unique in its space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameSpace {
    Resource,
    Kind,
}

impl Claims {
    /// Returns whether a CRD has given up a name.
    pub fn follow(&mut self, change: &Change) -> bool {
        let old = change.old.as_deref().map(claims).unwrap_or_default();
        let new = change.new.as_deref().map(claims).unwrap_or_default();
        if old != new {
            for claim in &old {
                self.0.remove_mut(claim);
            }
            for claim in &new {
                self.0.insert_mut(claim.clone());
            }
        }
        old.iter().any(|claim| !new.contains(claim))
    }

    /// The names that the CRD now has, and its `NamesAccepted` condition, which tells of the last conflict.
    pub fn grant(&self, crd: &Definition) -> (Names, Condition) {
        use NameSpace::{Kind, Resource};
        let wanted = &crd.spec.names;
        let held = &crd.status.accepted_names;
        let mut verdict = Condition::new("NamesAccepted", true, "NoConflicts", "no conflicts found");
        let mut choose = |space, wanted: &[String], held: &[String], reason| {
            let taken = wanted
                .iter()
                .filter(|name| !held.contains(name) && self.is_taken(&crd.spec.group, space, name));
            let conflicts: Vec<String> =
                taken.map(|name| format!("{} is already in use", go::quote(name))).collect();
            if conflicts.is_empty() {
                return wanted.to_vec();
            }
            verdict = Condition::new("NamesAccepted", false, reason, &go::aggregate(&conflicts));
            held.to_vec()
        };
        let one = slice::from_ref;
        let granted = Names {
            plural: choose(Resource, one(&wanted.plural), one(&held.plural), "PluralConflict").concat(),
            singular: choose(Resource, one(&wanted.singular), one(&held.singular), "SingularConflict")
                .concat(),
            short_names: choose(Resource, &wanted.short_names, &held.short_names, "ShortNamesConflict"),
            kind: choose(Kind, one(&wanted.kind), one(&held.kind), "KindConflict").concat(),
            list_kind: choose(Kind, one(&wanted.list_kind), one(&held.list_kind), "ListKindConflict")
                .concat(),
            categories: wanted.categories.clone(),
        };
        (granted, verdict)
    }

    fn is_taken(&self, group: &str, space: NameSpace, name: &str) -> bool {
        let first = Claim { group: group.into(), space, name: name.into(), holder: String::new() };
        self.0
            .range(first..)
            .next()
            .is_some_and(|claim| claim.group == group && claim.space == space && claim.name == name)
    }
}

fn claims(object: &Value) -> Vec<Claim> {
    let Definition { spec, status } = Definition::read(object);
    let Names { plural, singular, short_names, kind, list_kind, .. } = status.accepted_names;
    let resources = [plural, singular].into_iter().chain(short_names).map(|name| (NameSpace::Resource, name));
    let kinds = [kind, list_kind].map(|name| (NameSpace::Kind, name));
    let mut claims = Vec::new();
    for (space, name) in resources.chain(kinds) {
        if !name.is_empty() {
            claims.push(Claim { group: spec.group.clone(), space, name, holder: object.name().into() });
        }
    }
    claims
}
