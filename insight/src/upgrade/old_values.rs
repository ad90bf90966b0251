//! Whether a new rule can refuse anything that the old schema allowed.

use serde_json::Value;

use cel::{Domain, Member};
use schema::embedded::META_FIELDS;
use schema::rules::Scope;
use schema::{Rule, Schema, Type};

/// The values that an old node allows, as the rules of its new edition see them.
#[derive(Clone, Copy)]
pub struct OldValues<'a> {
    pub old: &'a Schema,
    pub new: &'a Schema,
    /// The root of the new schema.
    pub root: &'a Schema,
}

impl OldValues<'_> {
    /// Whether they all pass a rule of the new node, as they do if it only concerns a new field or enum value.
    pub fn all_pass(self, rule: &Rule) -> bool {
        let variables: &[&str] =
            if rule.optional_old_self == Some(true) { &["self"] } else { &["self", "oldSelf"] };
        Scope::at(self.root, self.new, rule.optional_old_self)
            .and_then(|scope| scope.environment.check(&rule.rule).ok())
            .is_some_and(|checked| checked.is_always_true(variables, self))
    }

    fn is_resource(self) -> bool {
        self.old.embedded_resource || std::ptr::eq(self.new, self.root)
    }
}

impl Domain for OldValues<'_> {
    fn field(self, name: &str) -> Member<Self> {
        let is_implied = self.is_resource() && META_FIELDS.contains(&name);
        let Some(new) = self.new.property(name).filter(|_| !is_implied) else { return Member::Unknown };
        let is_open = self.old.preserve_unknown_fields || self.old.has_additional_properties();
        match self.old.property(name) {
            None if is_open || new.default.is_some() => Member::Unknown,
            None => Member::Never,
            Some(old) if old.nullable || old.default != new.default || old.kind != new.kind => {
                Member::Unknown
            }
            Some(old) if self.old.requires(name) || old.default.is_some() => {
                Member::Always(Self { old, new, ..self })
            }
            Some(old) => Member::Sometimes(Self { old, new, ..self }),
        }
    }

    fn items(self) -> Option<Self> {
        // The items of a list that preserves unknown fields keep theirs too.
        if self.old.kind != Type::Array || self.old.preserve_unknown_fields {
            return None;
        }
        let old = self.old.items.as_deref().filter(|items| !items.nullable)?;
        Some(Self { old, new: self.new.items.as_deref()?, ..self })
    }

    fn choices(&self) -> &[Value] {
        &self.old.enumeration
    }
}
