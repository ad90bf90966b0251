//! Gives a CRD the names that it asks for, unless another in its group has them.

use serde_json::Value;

use crate::api::GroupResource;
use crate::kinds::crd::{self, Condition};
use crate::store::{Key, Store};
use crate::text::go;
use crate::text::json::ValueExt;

const RESOURCES: &[&str] = &["plural", "singular", "shortNames"];
const KINDS: &[&str] = &["kind", "listKind"];

/// Each field of `names`, the fields with which it can collide, and the reason if it does.
const FIELDS: [(&str, &[&str], &str); 6] = [
    ("plural", RESOURCES, "PluralConflict"),
    ("singular", RESOURCES, "SingularConflict"),
    ("shortNames", RESOURCES, "ShortNamesConflict"),
    ("kind", KINDS, "KindConflict"),
    ("listKind", KINDS, "ListKindConflict"),
    ("categories", &[], ""),
];

pub fn accepted(crd: &Value) -> &Value {
    &crd["status"]["acceptedNames"]
}

pub fn is_waiting(crd: &Value) -> bool {
    crd["spec"]["names"] != *accepted(crd)
}

pub fn in_group<'a>(store: &'a Store, crd: &'a Value) -> impl Iterator<Item = &'a Value> {
    let group = crd["spec"]["group"].text();
    let all = Key::new(&GroupResource::new(crd::GROUP, crd::PLURAL), "", "");
    let is_member = move |name: &str| name.split_once('.').is_some_and(|(_, rest)| rest == group);
    store.range(all.clone(), all).filter(move |(key, _)| is_member(key.name())).map(|(_, other)| &**other)
}

/// The names that the CRD now has, and its `NamesAccepted` condition, which tells of the last conflict.
pub fn grant(crd: &Value, store: &Store) -> (Value, Condition) {
    let (wanted, mut granted) = (&crd["spec"]["names"], accepted(crd).clone());
    let mut verdict = Condition::new("NamesAccepted", true, "NoConflicts", "no conflicts found");
    let asked: Vec<&str> = wanted.entries().flat_map(|(_, names)| each(names)).collect();
    let shares_a_name =
        |other: &&Value| other.entries().any(|(_, names)| each(names).any(|name| asked.contains(&name)));
    let taken: Vec<&Value> = in_group(store, crd).map(accepted).filter(shares_a_name).collect();
    for (field, rivals, reason) in FIELDS {
        let is_taken = |name: &&str| {
            taken
                .iter()
                .any(|other| rivals.iter().any(|rival| each(&other[rival]).any(|theirs| theirs == *name)))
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
    (granted, verdict)
}

/// One name, or a list of them.
fn each(names: &Value) -> impl Iterator<Item = &str> {
    names.as_str().into_iter().chain(names.texts())
}
