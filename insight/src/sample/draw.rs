//! Draws a value for each node of a schema.

use messages::query::Fullness;
use serde_json::Value;

use super::scalars;
use super::search::Search;
use schema::embedded::META_FIELDS;
use schema::{Schema, Type};
use text::json::{self, ValueExt};

/// A schema may ask for any size, and nested sizes multiply. Beyond this many values, the sample is left too small.
const MAX_VALUES: usize = 20_000;

pub struct Sampler<'s> {
    pub root: &'s Schema,
    pub fullness: Fullness,
    /// Whether a create drops `status`.
    pub drops_status: bool,
    pub search: Search,
    values_left: usize,
}

pub struct Drawn {
    pub value: Value,
    /// Whether it passes its node and all below that.
    pub is_valid: bool,
}

impl<'s> Sampler<'s> {
    pub fn new(root: &'s Schema, fullness: Fullness) -> Self {
        Self { root, fullness, drops_status: false, search: Search::default(), values_left: MAX_VALUES }
    }

    pub fn without_status(self) -> Self {
        Self { drops_status: true, ..self }
    }

    /// Adds content to the `apiVersion`, `kind` and `metadata` of `object`.
    pub fn resource(mut self, mut object: Value) -> Value {
        let root = self.root;
        for (name, value) in self.object(root, 0).value.entries() {
            if !META_FIELDS.contains(&name.as_str()) {
                object.set(name, value.clone());
            }
        }
        if let Some(spec) = root.property("spec").filter(|_| object.get("spec").is_none()) {
            object.set("spec", self.draw(spec, 0).value);
        }
        self.mend(root, object).value
    }

    /// Values with different `variant`s differ where the schema lets them, for lists of unique items.
    pub fn draw(&mut self, node: &Schema, variant: usize) -> Drawn {
        self.values_left = self.values_left.saturating_sub(1);
        let drawn = match (self.given(node, variant), &node.kind) {
            (Some(value), _) => Drawn::valid(value.clone()),
            (_, Type::Array) => self.list(node),
            (_, Type::String) => Drawn::valid(scalars::string(node, variant).into()),
            (_, Type::Boolean) => Drawn::valid(variant.is_multiple_of(2).into()),
            (_, Type::Integer | Type::Number) => Drawn::valid(scalars::number(node, variant)),
            _ if node.int_or_string => Drawn::valid(scalars::number(node, variant)),
            _ => self.object(node, variant),
        };
        let has_only_fields = node.kind == Type::Object
            && node.rules.is_empty()
            && node.junctors().next().is_none()
            && node.min_properties.or(node.max_properties).is_none();
        if has_only_fields { drawn } else { self.mend(node, drawn.value) }
    }

    /// Whether a field is one that samples leave out.
    pub fn skips(&self, node: &Schema, field: &str) -> bool {
        std::ptr::eq(node, self.root) && self.drops_status && field == "status"
    }

    /// A value that the schema itself names.
    fn given<'n>(&self, node: &'n Schema, variant: usize) -> Option<&'n Value> {
        let is_leaf = !matches!(node.kind, Type::Object | Type::Array);
        if variant == 0 && node.default.is_some() && (is_leaf || self.fullness == Fullness::Minimal) {
            return node.default.as_ref();
        }
        let choices = scalars::choices(node);
        choices.get(variant.checked_rem(choices.len())?)
    }

    fn list(&mut self, node: &Schema) -> Drawn {
        let mut list = Vec::new();
        let mut is_valid = true;
        if let Some(items) = &node.items {
            for index in 0..self.count(node.min_items, node.max_items) {
                let item = self.draw(items, index);
                if item.is_valid || node.min_items.is_some_and(|least| least > index as i64) {
                    is_valid &= item.is_valid;
                    list.push(item.value);
                }
            }
        }
        Drawn { value: list.into(), is_valid }
    }

    fn object(&mut self, node: &Schema, variant: usize) -> Drawn {
        // The first alternative is taken, and what only the others of a `oneOf` ask for is left out.
        let mut chosen: Vec<&Schema> = node.all_of.iter().collect();
        chosen.extend(node.any_of.first());
        chosen.extend(node.one_of.first());
        let is_rival = |name: &str| {
            node.one_of.iter().any(|branch| branch.requires(name))
                || node.not.as_ref().is_some_and(|not| not.requires(name))
        };
        let mut object = Drawn::valid(json::object([]));
        let mut wanted =
            self.count(node.min_properties, node.max_properties).saturating_sub(node.required.len());
        for (name, field) in &node.properties {
            let is_needed = node.requires(name) || chosen.iter().any(|branch| branch.requires(name));
            let is_welcome = (self.fullness == Fullness::Full || wanted > 0) && !is_rival(name);
            if self.values_left == 0 || self.skips(node, name) || !(is_needed || is_welcome) {
                continue;
            }
            let drawn = self.draw(field, variant);
            if is_needed || drawn.is_valid {
                wanted = wanted.saturating_sub(usize::from(!is_needed));
                object.add(name, drawn);
            }
        }
        if let Some(values) = node.values() {
            for name in node.required.iter().cloned().chain((1..=wanted).map(|number| format!("key{number}")))
            {
                object.add(&name, self.draw(values, 0));
            }
        } else if node.preserve_unknown_fields {
            for name in node.required.iter().filter(|name| node.property(name).is_none()) {
                object.value.set(name, scalars::WORD);
            }
        }
        if node.embedded_resource {
            for (field, fallback) in [("apiVersion", "v1"), ("kind", "ConfigMap")] {
                if ["", scalars::WORD].contains(&object.value[field].text()) {
                    object.value.set(field, fallback);
                }
            }
        }
        object
    }

    fn count(&self, least: Option<i64>, most: Option<i64>) -> usize {
        let usual = i64::from(self.fullness == Fullness::Full);
        let count = least.unwrap_or_default().max(usual).min(most.unwrap_or(i64::MAX));
        usize::try_from(count).unwrap_or_default().min(self.values_left)
    }
}

impl Drawn {
    fn valid(value: Value) -> Self {
        Self { value, is_valid: true }
    }

    fn add(&mut self, name: &str, field: Self) {
        self.is_valid &= field.is_valid;
        self.value.set(name, field.value);
    }
}
