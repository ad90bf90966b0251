//! The compiled form of an `openAPIV3Schema`, which every stage of validation walks.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema`: `Structural` and `NewStructural`.

use serde_json::Value;

use api::format::Format;
use api::{Path, Release, Segment};
use text::json::ValueExt;
use text::regex::{self, Regex};

/// One node of a schema. Compiling never fails: whether the tree is structural is a separate check.
#[derive(Default)]
pub struct Schema {
    /// The release that validates by it.
    pub release: Release,
    /// Where the node stands, such as `properties[spec].items`, after the path that its root was given.
    pub path: Box<str>,
    /// How many keywords it has, `example` and `externalDocs` aside.
    pub keywords: usize,
    pub kind: Type,
    pub description: String,
    pub title: String,
    pub nullable: bool,
    pub default: Option<Value>,

    /// Sorted by name.
    pub properties: Vec<(String, Schema)>,
    pub additional_properties: Additional,
    pub items: Option<Box<Schema>>,

    pub preserve_unknown_fields: bool,
    pub embedded_resource: bool,
    pub int_or_string: bool,
    pub list_type: Option<ListType>,
    /// The list type as written.
    pub list_type_name: String,
    pub list_map_keys: Vec<String>,
    pub map_type: Option<MapType>,
    pub rules: Vec<Rule>,

    pub required: Vec<String>,
    pub enumeration: Vec<Value>,
    /// The format as written.
    pub format: String,
    /// The format, if it is one that the server checks.
    pub known_format: Option<Format>,
    pub pattern: Option<Pattern>,
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub exclusive_minimum: bool,
    pub exclusive_maximum: bool,
    pub multiple_of: Option<f64>,
    pub min_length: Option<i64>,
    pub max_length: Option<i64>,
    pub min_items: Option<i64>,
    pub max_items: Option<i64>,
    pub min_properties: Option<i64>,
    pub max_properties: Option<i64>,

    pub all_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub not: Option<Box<Schema>>,

    /// What this node or one below it has, so that a stage can skip the rest.
    pub holds: Holds,
}

/// The `type` keyword.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Type {
    #[default]
    Unspecified,
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    /// A name that registration refuses.
    Unsupported(Box<str>),
}

/// The `additionalProperties` keyword.
#[derive(Default)]
pub enum Additional {
    #[default]
    Unspecified,
    Allowed,
    Forbidden,
    Schema(Box<Schema>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListType {
    Atomic,
    Set,
    Map,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MapType {
    Atomic,
    Granular,
    /// A name that registration refuses.
    Unsupported,
}

/// An entry of `x-kubernetes-validations`, as written.
#[derive(Clone, Default)]
pub struct Rule {
    pub rule: String,
    pub message: String,
    pub message_expression: String,
    pub reason: Option<String>,
    pub field_path: String,
    pub optional_old_self: Option<bool>,
}

/// The `pattern` keyword.
pub struct Pattern {
    pub source: String,
    pub regex: Result<Regex, regex::Error>,
}

#[derive(Clone, Copy, Default)]
pub struct Holds {
    pub defaults: bool,
    pub rules: bool,
    pub embedded_resources: bool,
    /// Lists of type `set` or `map`.
    pub keyed_lists: bool,
}

impl Schema {
    /// Compiles the schema that stands at `path` in its CRD. Keywords of the wrong type count as absent.
    pub fn compile(source: &Value, path: &str) -> Self {
        Self::compile_for(Release::DEFAULT, source, path)
    }

    pub fn compile_for(release: Release, source: &Value, path: &str) -> Self {
        let mut schema = Self { release, path: path.into(), ..Self::default() };
        schema.fill(source);
        schema
    }

    /// The path of one of this node's keywords.
    pub fn keyword_path(&self, keyword: &str) -> String {
        join(&self.path, keyword)
    }

    /// The same, for an error about the CRD itself. An empty keyword names the node.
    pub fn at(&self, keyword: &str) -> Path {
        Path(vec![Segment::Field(self.keyword_path(keyword))])
    }

    pub fn property(&self, name: &str) -> Option<&Self> {
        let index = self.properties.binary_search_by(|(key, _)| key.as_str().cmp(name)).ok()?;
        self.properties.get(index).map(|(_, schema)| schema)
    }

    /// The node with that `path`, which is this one or below it, junctors aside.
    pub fn node_at(&self, path: &str) -> Option<&Self> {
        if *self.path == *path {
            return Some(self);
        }
        self.children().filter(|child| path.starts_with(&*child.path)).find_map(|child| child.node_at(path))
    }

    /// The schema of a map's values.
    pub fn values(&self) -> Option<&Self> {
        match &self.additional_properties {
            Additional::Schema(schema) => Some(schema),
            _ => None,
        }
    }

    /// The schema of an object's field: its property, or else that of the map's values.
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.property(name).or_else(|| self.values())
    }

    pub fn has_additional_properties(&self) -> bool {
        !matches!(self.additional_properties, Additional::Unspecified)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    /// The nodes that describe this one's fields and items.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items
            .as_deref()
            .into_iter()
            .chain(self.properties.iter().map(|(_, schema)| schema))
            .chain(self.values())
    }

    /// The nodes under `allOf`, `anyOf`, `oneOf` and `not`.
    pub fn junctors(&self) -> impl Iterator<Item = &Self> {
        self.all_of.iter().chain(&self.any_of).chain(&self.one_of).chain(self.not.as_deref())
    }

    /// Calls `visit` on this node and on all below it, junctors aside.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }

    // Nodes are filled in place, on the heap: they are large, and wasm's stack is small.
    fn fill(&mut self, source: &Value) {
        for (keyword, value) in source.entries() {
            self.keywords += usize::from(!matches!(keyword.as_str(), "example" | "externalDocs"));
            let path = &self.path;
            match (keyword.as_str(), value) {
                ("properties", Value::Object(properties)) => {
                    self.properties = properties.keys().map(|name| (name.clone(), Self::default())).collect();
                    for ((name, schema), source) in self.properties.iter_mut().zip(properties.values()) {
                        schema.path = join(path, &["properties[", name, "]"].concat()).into();
                        schema.release = self.release;
                        schema.fill(source);
                    }
                }
                ("items", Value::Object(_)) => self.items = Some(self.child(value, keyword)),
                ("not", Value::Object(_)) => self.not = Some(self.child(value, keyword)),
                ("additionalProperties", Value::Object(_)) => {
                    self.additional_properties = Additional::Schema(self.child(value, keyword));
                }
                ("allOf", Value::Array(branches)) => self.all_of = self.branches(branches, keyword),
                ("anyOf", Value::Array(branches)) => self.any_of = self.branches(branches, keyword),
                ("oneOf", Value::Array(branches)) => self.one_of = self.branches(branches, keyword),
                _ => self.set(keyword, value),
            }
        }
        let mut holds = Holds {
            defaults: self.default.is_some(),
            rules: !self.rules.is_empty(),
            embedded_resources: self.embedded_resource,
            keyed_lists: matches!(self.list_type, Some(ListType::Set | ListType::Map)),
        };
        for child in self.children() {
            holds.defaults |= child.holds.defaults;
            holds.rules |= child.holds.rules;
            holds.embedded_resources |= child.holds.embedded_resources;
            holds.keyed_lists |= child.holds.keyed_lists;
        }
        self.holds = holds;
    }

    fn child(&self, source: &Value, keyword: &str) -> Box<Self> {
        let mut schema = Box::<Self>::default();
        schema.release = self.release;
        schema.path = self.keyword_path(keyword).into();
        schema.fill(source);
        schema
    }

    fn branches(&self, sources: &[Value], keyword: &str) -> Vec<Self> {
        let branch = |(index, source)| *self.child(source, &format!("{keyword}[{index}]"));
        sources.iter().enumerate().map(branch).collect()
    }

    fn set(&mut self, keyword: &str, value: &Value) {
        let text = value.text();
        let flag = value.as_bool().unwrap_or_default();
        let list = value.items();
        let names = || value.texts().map(String::from).collect();
        match keyword {
            "type" => self.kind = Type::named(text),
            "description" => self.description = text.into(),
            "title" => self.title = text.into(),
            "nullable" => self.nullable = flag,
            "default" if !value.is_null() => self.default = Some(value.clone()),
            "additionalProperties" if value.is_boolean() => {
                self.additional_properties = if flag { Additional::Allowed } else { Additional::Forbidden };
            }
            "x-kubernetes-preserve-unknown-fields" => self.preserve_unknown_fields = flag,
            "x-kubernetes-embedded-resource" => self.embedded_resource = flag,
            "x-kubernetes-int-or-string" => self.int_or_string = flag,
            "x-kubernetes-list-type" if value.is_string() => {
                self.list_type_name = text.into();
                self.list_type = Some(match text {
                    "set" => ListType::Set,
                    "map" => ListType::Map,
                    _ => ListType::Atomic,
                });
            }
            "x-kubernetes-list-map-keys" => self.list_map_keys = names(),
            "x-kubernetes-map-type" if value.is_string() => {
                self.map_type = Some(match text {
                    "atomic" => MapType::Atomic,
                    "granular" => MapType::Granular,
                    _ => MapType::Unsupported,
                });
            }
            "x-kubernetes-validations" => self.rules = list.iter().map(Rule::read).collect(),
            "required" => self.required = names(),
            "enum" => self.enumeration = list.to_vec(),
            "format" => (self.format, self.known_format) = (text.into(), Format::named(text)),
            "pattern" if !text.is_empty() => {
                self.pattern = Some(Pattern { source: text.into(), regex: Regex::new(text) });
            }
            "minimum" => self.minimum = value.as_f64(),
            "maximum" => self.maximum = value.as_f64(),
            "exclusiveMinimum" => self.exclusive_minimum = flag,
            "exclusiveMaximum" => self.exclusive_maximum = flag,
            "multipleOf" => self.multiple_of = value.as_f64(),
            "minLength" => self.min_length = value.as_i64(),
            "maxLength" => self.max_length = value.as_i64(),
            "minItems" => self.min_items = value.as_i64(),
            "maxItems" => self.max_items = value.as_i64(),
            "minProperties" => self.min_properties = value.as_i64(),
            "maxProperties" => self.max_properties = value.as_i64(),
            _ => {}
        }
    }
}

fn join(path: &str, keyword: &str) -> String {
    [path, if path.is_empty() || keyword.is_empty() { "" } else { "." }, keyword].concat()
}

impl Type {
    fn named(name: &str) -> Self {
        [
            Self::Unspecified,
            Self::Object,
            Self::Array,
            Self::String,
            Self::Integer,
            Self::Number,
            Self::Boolean,
        ]
        .into_iter()
        .find(|known| known.name() == name)
        .unwrap_or_else(|| Self::Unsupported(name.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Unspecified => "",
            Self::Object => "object",
            Self::Array => "array",
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Unsupported(name) => name,
        }
    }
}

impl Rule {
    fn read(source: &Value) -> Self {
        let text = |key: &str| source[key].as_str().map(String::from);
        Self {
            rule: text("rule").unwrap_or_default(),
            message: text("message").unwrap_or_default(),
            message_expression: text("messageExpression").unwrap_or_default(),
            reason: text("reason"),
            field_path: text("fieldPath").unwrap_or_default(),
            optional_old_self: source["optionalOldSelf"].as_bool(),
        }
    }
}
