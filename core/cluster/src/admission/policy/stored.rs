//! The stored policies of one kind with their bindings, kept up to date one object at a time.

use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;
use serde_json::Value;

use crate::kinds::policy::spec::{BindingSpec, PolicySpec};
use crate::store::Key;
use api::Meta;

pub struct Stored<Compiled> {
    policies: RedBlackTreeMapSync<String, Policy<Compiled>>,
    /// By the name of their policy, and then by their own.
    bindings: RedBlackTreeMapSync<(String, String), Binding>,
}

pub struct Policy<Compiled> {
    pub name: String,
    pub spec: PolicySpec,
    /// Filled when a request first matches the policy.
    pub compiled: OnceLock<Compiled>,
}

pub struct Binding {
    pub name: String,
    pub spec: BindingSpec,
}

impl<Compiled> Stored<Compiled> {
    pub fn follow_policy(&mut self, key: &Key, new: Option<&Arc<Value>>) {
        self.policies.remove_mut(key.name());
        if let Some(object) = new {
            let policy = Policy {
                name: object.name().into(),
                spec: PolicySpec::of(object),
                compiled: OnceLock::new(),
            };
            self.policies.insert_mut(policy.name.clone(), policy);
        }
    }

    pub fn follow_binding(&mut self, old: Option<&Value>, new: Option<&Arc<Value>>) {
        if let Some(object) = old {
            self.bindings.remove_mut(&Binding::read(object).key());
        }
        if let Some(object) = new {
            let binding = Binding::read(object);
            self.bindings.insert_mut(binding.key(), binding);
        }
    }

    pub fn policies(&self) -> impl Iterator<Item = &Policy<Compiled>> {
        self.policies.values()
    }

    pub fn bindings_of(&self, policy: &str) -> Vec<&Binding> {
        let from_first = self.bindings.range((policy.to_owned(), String::new())..);
        from_first.take_while(|((bound, _), _)| bound == policy).map(|(_, binding)| binding).collect()
    }
}

impl Binding {
    fn read(object: &Value) -> Self {
        Self { name: object.name().into(), spec: BindingSpec::of(object) }
    }

    fn key(&self) -> (String, String) {
        (self.spec.policy_name.clone(), self.name.clone())
    }
}

// Deriving these two would ask the same of `Compiled`.
impl<Compiled> Default for Stored<Compiled> {
    fn default() -> Self {
        Self { policies: RedBlackTreeMapSync::default(), bindings: RedBlackTreeMapSync::default() }
    }
}

impl<Compiled> Clone for Stored<Compiled> {
    fn clone(&self) -> Self {
        Self { policies: self.policies.clone(), bindings: self.bindings.clone() }
    }
}
