//! A CRD as its author wrote it: the fields of its schemas in their order, each with its place in the text.

use std::ops::Range;

use serde_json::Value;
use text::json::ValueExt;
use text::yaml::Node;

use crate::manifest::{self, Manifest};
use crate::source::{File, Source};

/// The CRDs in some files.
pub fn definitions_in<'a>(files: &[File<'a>]) -> Vec<Manifest<'a>> {
    let manifests = files.iter().flat_map(|(name, text)| manifest::all_in(&Source::new(name, text)));
    manifests.filter(Manifest::is_definition).collect()
}

/// A value in a manifest, with its place.
#[derive(Clone, Copy)]
pub struct Written<'m> {
    pub manifest: &'m Manifest<'m>,
    pub value: &'m Value,
    pub node: &'m Node,
    key: Option<&'m Node>,
}

impl<'m> Written<'m> {
    pub fn root(manifest: &'m Manifest<'m>) -> Self {
        Self { manifest, value: &manifest.value, node: manifest.root(), key: None }
    }

    pub fn get(self, name: &str) -> Option<Self> {
        let value = self.value.get(name).filter(|value| !value.is_null())?;
        let (key, node) = self.node.entry(name)?;
        Some(Self { value, node, key: Some(key), ..self })
    }

    pub fn items(self) -> Vec<Self> {
        let item = |(index, value)| Some(Self { value, node: self.node.item(index)?, key: None, ..self });
        self.value.items().iter().enumerate().filter_map(item).collect()
    }

    /// The items of the list under `name`.
    pub fn items_of(self, name: &str) -> Vec<Self> {
        self.get(name).map(Self::items).unwrap_or_default()
    }

    /// In the order of the text.
    pub fn entries(self) -> Vec<(&'m str, Self)> {
        let entry = |(name, _): (&'m String, _)| Some((name.as_str(), self.get(name)?));
        let mut entries: Vec<_> = self.value.entries().filter_map(entry).collect();
        entries.sort_by_key(|(_, entry)| entry.head().start);
        entries
    }

    /// Its key or, without one, its value.
    pub fn head(self) -> Range<usize> {
        self.manifest.range(self.key.unwrap_or(self.node))
    }

    /// The first line and the last.
    pub fn lines(self) -> (u32, u32) {
        let (source, start) = (&self.manifest.source, self.head().start);
        let last_byte = self.manifest.range(self.node).end.saturating_sub(1);
        (source.line_number(start), source.line_number(last_byte.max(start)))
    }
}

/// One entry of a CRD's `spec.versions`.
#[derive(Clone, Copy)]
pub struct Version<'m> {
    pub spec: Written<'m>,
    pub entry: Written<'m>,
}

impl<'m> Version<'m> {
    pub fn all_of(definition: &'m Manifest<'m>) -> Vec<Self> {
        let Some(spec) = Written::root(definition).get("spec") else { return Vec::new() };
        spec.items_of("versions").into_iter().map(|entry| Self { spec, entry }).collect()
    }

    pub fn name(self) -> &'m str {
        self.entry.value["name"].text()
    }

    pub fn kind(self) -> &'m str {
        self.spec.value["names"]["kind"].text()
    }

    pub fn is_served(self) -> bool {
        self.entry.value["served"] != false
    }

    pub fn schema(self) -> Option<Field<'m>> {
        let schema = self.entry.get("schema")?.get("openAPIV3Schema")?;
        Some(Field { path: String::new(), role: Role::Root, schema })
    }
}

/// A node of a schema.
#[derive(Clone)]
pub struct Field<'m> {
    /// Such as `spec.ports[].name`, with `*` for the values of a map.
    pub path: String,
    pub role: Role<'m>,
    pub schema: Written<'m>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'m> {
    Root,
    Property { name: &'m str, is_required: bool },
    Item,
    MapValue,
}

impl<'m> Field<'m> {
    /// Null if the node lacks it.
    pub fn keyword(&self, name: &str) -> &'m Value {
        &self.schema.value[name]
    }

    pub fn has(&self, keyword: &str) -> bool {
        !self.keyword(keyword).is_null()
    }

    pub fn is_of_type(&self, name: &str) -> bool {
        self.keyword("type") == name
    }

    /// The name of a property.
    pub fn name(&self) -> Option<&'m str> {
        match self.role {
            Role::Property { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn is_required(&self) -> bool {
        matches!(self.role, Role::Property { is_required: true, .. })
    }

    pub fn has_properties(&self) -> bool {
        self.keyword("properties").entries().next().is_some()
    }

    /// `apiVersion`, `kind` and `metadata`, which the server knows whatever the schema says.
    pub fn is_standard(&self) -> bool {
        matches!(self.path.as_str(), "apiVersion" | "kind" | "metadata")
    }

    pub fn property(&self, name: &'m str) -> Option<Self> {
        Some(self.property_of(name, self.schema.get("properties")?.get(name)?))
    }

    pub fn properties(&self) -> Vec<Self> {
        let entries = self.schema.get("properties").map(Written::entries).unwrap_or_default();
        entries.into_iter().map(|(name, schema)| self.property_of(name, schema)).collect()
    }

    pub fn items(&self) -> Option<Self> {
        let schema =
            self.schema.get("items").filter(|items| items.value.is_object() && self.is_of_type("array"))?;
        Some(Self { path: format!("{}[]", self.path), role: Role::Item, schema })
    }

    pub fn map_values(&self) -> Option<Self> {
        let schema = self
            .schema
            .get("additionalProperties")
            .filter(|values| values.value.is_object() && self.is_of_type("object"))?;
        Some(Self { path: self.path_to("*"), role: Role::MapValue, schema })
    }

    /// The items of a list, or the values of a map.
    pub fn element(&self) -> Option<Self> {
        self.items().or_else(|| self.map_values())
    }

    /// This node and those below it, in the order of the text. What is not wanted is left out, with all below it.
    pub fn descendants(self, is_wanted: &dyn Fn(&Self) -> bool) -> Vec<Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(field) = waiting.pop() {
            if is_wanted(&field) {
                waiting.extend(field.element());
                waiting.extend(field.properties().into_iter().rev());
                found.push(field);
            }
        }
        found
    }

    /// As `kubectl explain` would have it: `[]string`, `map[string]integer`.
    pub fn type_name(&self) -> String {
        let (mut name, mut field) = (String::new(), self.clone());
        while let Some(element) = field.element() {
            name += if element.role == Role::Item { "[]" } else { "map[string]" };
            field = element;
        }
        name + match field.keyword("type").as_str() {
            _ if field.keyword("x-kubernetes-int-or-string") == true => "integer or string",
            Some(type_name) => type_name,
            None => "any",
        }
    }

    fn property_of(&self, name: &'m str, schema: Written<'m>) -> Self {
        let is_required = self.keyword("required").texts().any(|required| required == name);
        Self { path: self.path_to(name), role: Role::Property { name, is_required }, schema }
    }

    fn path_to(&self, step: &str) -> String {
        if self.path.is_empty() { step.into() } else { format!("{}.{step}", self.path) }
    }
}
