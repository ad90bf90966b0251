//! Sets of field paths, and their form in `fieldsV1`.
//!
//! Mirrors `Set` of `sigs.k8s.io/structured-merge-diff/v6/fieldpath`.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::shape::Shape;
use text::{go, json};

/// A tree of steps such as `f:spec` or `k:{"name":"http"}`. No branch is without a member.
#[derive(Clone, Default, PartialEq)]
pub(super) struct FieldSet {
    /// The path that ends here is in the set.
    pub member: bool,
    children: BTreeMap<String, FieldSet>,
}

impl FieldSet {
    pub const MEMBER: Self = Self { member: true, children: BTreeMap::new() };

    /// The set of some paths of field names, such as `metadata.name`.
    pub fn of_fields(paths: &[&str]) -> Self {
        let mut set = Self::default();
        for path in paths {
            let end = path
                .split('.')
                .fold(&mut set, |set, name| set.children.entry(["f:", name].concat()).or_default());
            end.member = true;
        }
        set
    }

    pub fn decode(fields: &Value) -> Option<Self> {
        let mut set = Self::default();
        for (step, inner) in fields.as_object()? {
            match step.split_at_checked(2) {
                None if step == "." => set.member = true,
                Some(("f:" | "k:" | "v:" | "i:", _)) => {
                    let child = Self::decode(inner)?;
                    set.add(step.clone(), if child.is_empty() { Self::MEMBER } else { child });
                }
                Some((prefix, _)) if prefix.ends_with(':') => {}
                _ => return None,
            }
        }
        Some(set)
    }

    pub fn encode(&self) -> Value {
        let own = (self.member && !self.children.is_empty()).then(|| (".".into(), Map::new().into()));
        json::map_of(
            &mut own
                .into_iter()
                .chain(self.children.iter().map(|(step, child)| (step.clone(), child.encode()))),
        )
        .into()
    }

    pub fn is_empty(&self) -> bool {
        !self.member && self.children.is_empty()
    }

    pub fn child(&self, step: &str) -> Option<&Self> {
        self.children.get(step)
    }

    pub fn put(&mut self, step: String, child: Self) {
        self.children.insert(step, child);
    }

    pub fn add(&mut self, step: String, child: Self) {
        if !child.is_empty() {
            self.children.entry(step).or_default().unite(child);
        }
    }

    pub fn unite(&mut self, other: Self) {
        self.member |= other.member;
        if self.children.is_empty() {
            self.children = other.children;
        } else {
            for (step, child) in other.children {
                self.add(step, child);
            }
        }
    }

    pub fn subtract(&mut self, other: &Self) {
        self.member &= !other.member;
        self.edit_shared(other, Self::subtract);
    }

    /// Removes the members of `other` with all that is below them.
    pub fn cut(&mut self, other: &Self) {
        if other.member {
            *self = Self::default();
        }
        self.edit_shared(other, Self::cut);
    }

    fn edit_shared(&mut self, other: &Self, edit: fn(&mut Self, &Self)) {
        self.children.retain(|step, child| {
            other.child(step).inspect(|theirs| edit(child, theirs));
            !child.is_empty()
        });
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let mut shared = Self { member: self.member && other.member, ..Self::default() };
        for (step, child) in &self.children {
            if let Some(theirs) = other.child(step) {
                shared.add(step.clone(), child.intersection(theirs));
            }
        }
        shared
    }

    /// The set in which a struct's field counts as a member if anything in it is one.
    pub fn with_structs(mut self, shape: Shape) -> Self {
        for (step, child) in &mut self.children {
            let (inner, declared) = shape.at(step);
            *child = std::mem::take(child).with_structs(inner);
            child.member |= declared;
        }
        self
    }

    /// After a schema has made a list or map atomic, whoever owned a part of it owns it whole.
    pub fn fit(&mut self, shape: Shape) {
        for (step, child) in self.children.iter_mut().filter(|(_, child)| !child.children.is_empty()) {
            match shape.at(step).0 {
                inner if inner.is_atomic() => *child = Self::MEMBER,
                inner => child.fit(inner),
            }
        }
    }

    /// The members as in `.spec.ports[name="http"].port`, the shallower first at each level.
    pub fn paths(&self) -> Vec<String> {
        let mut children: Vec<_> = self.children.iter().collect();
        children.sort_unstable_by(|(one, _), (other, _)| order(one, other));
        let members = children.iter().filter(|(_, child)| child.member).map(|(step, _)| spell(step));
        let deeper = (children.iter())
            .flat_map(|(step, child)| child.paths().into_iter().map(|rest| spell(step) + &rest));
        members.chain(deeper).collect()
    }
}

/// By text, but with `80` before `443`.
fn order(one: &str, other: &str) -> Ordering {
    let number = |step: &str| {
        let value = json::parse(step.strip_prefix("k:").or(step.strip_prefix("v:"))?).ok()?;
        value.as_object().and_then(|keys| keys.values().next()).unwrap_or(&value).as_i64()
    };
    (number(one), one).cmp(&(number(other), other))
}

/// A step as messages spell it.
pub(super) fn spell(step: &str) -> String {
    let scalar = |value: &Value| value.as_str().map_or_else(|| json::to_string(value), go::quote);
    match step.split_at_checked(2).unwrap_or_default() {
        ("f:", name) => format!(".{name}"),
        ("i:", index) => format!("[{index}]"),
        (_, text) => match json::parse(text).unwrap_or_default() {
            Value::Object(keys) => {
                format!(
                    "[{}]",
                    keys.iter()
                        .map(|(key, value)| format!("{key}={}", scalar(value)))
                        .collect::<Vec<_>>()
                        .join(",")
                )
            }
            value => format!("[={}]", scalar(&value)),
        },
    }
}
