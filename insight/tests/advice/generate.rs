//! Seeded CRDs that the server accepts, and objects of which it accepts about half.

use fastrand::Rng;
use serde_json::{Value, json};
use text::json::ValueExt;

pub const RULES: &str = "x-kubernetes-validations";
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
/// Every object has this field, which takes any string.
pub const TOUCH: &str = "touch";

/// Among them are keywords of schemas, a word that CEL reserves, and names that rules must escape.
const NAMES: [&str; 10] =
    ["min", "max", "mode", "storage-class", "type", "description", "items", "namespace", "replicas", "a.b"];
const ENUMS: [&[&str]; 5] = [
    &["Fast", "Slow"],
    &["on", "off"],
    &["yes", "no", "maybe"],
    &["1.0", "2", "latest"],
    &["TCP", "UDP", "SCTP"],
];
const WORDS: [&str; 6] = ["a", "bb", "ccc", "Dddd", "e-e", "ffffffffff"];

pub struct Generator(pub Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.0.u8(..count) == 0
    }

    pub fn definition(&mut self) -> Value {
        definition_with(&self.object_schema(2))
    }

    pub fn schema(&mut self, depth: u8) -> Value {
        match self.0.u8(..if depth == 0 { 8 } else { 13 }) {
            0 => json!({"type": "string", "maxLength": self.0.u8(3..12)}),
            1 => {
                json!({"type": "string", "maxLength": 20, "pattern": self.pick(&["[a-z]+$", "^\\w+$", "[a-c]"])})
            }
            2 | 3 => {
                let choices = self.pick(&ENUMS);
                let mut schema = json!({"type": "string", "enum": choices});
                if self.one_in(3) {
                    schema["default"] = choices[0].into();
                }
                schema
            }
            4 => json!({"type": "integer", "minimum": 0, "maximum": self.0.u8(5..10)}),
            5 => json!({"type": "integer", "enum": [1, 2, 4]}),
            6 => json!({"type": "boolean"}),
            7 => {
                let mut list = list_of(&json!({"type": "string", "maxLength": 10}));
                if self.0.bool() {
                    list[LIST_TYPE] = "set".into();
                }
                list
            }
            8 => json!({"type": "object", "maxProperties": 4, "additionalProperties": self.schema(0)}),
            9 | 10 => self.list_of_objects(depth),
            _ => self.object_schema(depth - 1),
        }
    }

    fn list_of_objects(&mut self, depth: u8) -> Value {
        let mut list = list_of(&self.object_schema(depth - 1));
        match self.0.u8(..3) {
            0 => {
                list[LIST_TYPE] = "set".into();
                list["items"]["x-kubernetes-map-type"] = "atomic".into();
            }
            1 => {
                list[LIST_TYPE] = "map".into();
                list["x-kubernetes-list-map-keys"] = json!(["name", "port"]);
                list["items"]["required"] = json!(["name", "port"]);
                list["items"]["properties"]["name"] = json!({"type": "string", "maxLength": 10});
                list["items"]["properties"]["port"] = json!({"type": "integer"});
            }
            _ => {}
        }
        list
    }

    fn object_schema(&mut self, depth: u8) -> Value {
        let mut names = NAMES.to_vec();
        self.0.shuffle(&mut names);
        names.truncate(self.0.usize(2..5));
        let mut schema = json!({"type": "object", "properties": {TOUCH: {"type": "string"}}});
        for name in &names {
            schema["properties"][name] = self.schema(depth);
        }
        if self.0.bool() {
            schema["required"] = json!(names[..self.0.usize(1..3)]);
        }
        if self.0.bool() {
            schema[RULES] =
                json!([{"rule": self.rule(names[1], names[0]), "message": "must hold: it is a rule"}]);
        }
        schema
    }

    /// A rule about two fields, which some objects pass.
    pub fn rule(&mut self, one: &str, other: &str) -> String {
        let [one, other] = [one, other].map(|name| format!("has(self.{})", cel::escape(name).unwrap()));
        self.pick(&[
            format!("!{one} || {other}"),
            format!("!({one} && !{other})"),
            format!("{one} ? {other} : true"),
            format!("[{one}, {other}].exists(there, there)"),
            format!("'a' != 'b' && {other}"),
            format!("! {one} || {other}"),
        ])
    }

    pub fn object(&mut self, version: &Value, name: &str) -> Value {
        let spec = self.value(&version["schema"]["openAPIV3Schema"]["properties"]["spec"]);
        let api_version = format!("example.com/{}", version["name"].text());
        json!({"apiVersion": api_version, "kind": "Thing", "metadata": {"name": name}, "spec": spec})
    }

    fn value(&mut self, schema: &Value) -> Value {
        let is_wrong = self.one_in(40);
        if let Some(choices) = schema["enum"].as_array().filter(|_| !is_wrong) {
            return self.pick(choices);
        }
        match schema["type"].text() {
            "string" => self.pick(&WORDS[..if is_wrong { 6 } else { 3 }]).into(),
            "integer" => self.0.i64(if is_wrong { -1..12 } else { 0..6 }).into(),
            "boolean" => self.0.bool().into(),
            "array" => {
                let mut items: Vec<_> = (0..self.0.u8(..3)).map(|_| self.value(&schema["items"])).collect();
                if self.one_in(8) {
                    items.extend(items.first().cloned());
                }
                items.into()
            }
            _ => {
                let mut object = json!({});
                for (name, field) in schema["properties"].entries() {
                    let is_required = schema["required"].texts().any(|required| required == name);
                    if name != TOUCH && !self.one_in(if is_required { 25 } else { 4 }) {
                        object[name] = self.value(field);
                    }
                }
                if let Some(values) = schema.get("additionalProperties") {
                    object["key"] = self.value(values);
                }
                object
            }
        }
    }

    /// A JSON pointer to one of the nodes at and below `spec`, in any version, that are wanted.
    pub fn node(&mut self, definition: &Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<String> {
        let mut pending = Vec::new();
        for index in 0..definition["spec"]["versions"].items().len() {
            pending.push(format!("/spec/versions/{index}/schema/openAPIV3Schema/properties/spec"));
        }
        let mut found = Vec::new();
        while let Some(pointer) = pending.pop() {
            let Some(node) = definition.pointer(&pointer) else { continue };
            let names = node["properties"].entries().map(|(name, _)| name).filter(|name| *name != TOUCH);
            pending.extend(names.map(|name| format!("{pointer}/properties/{name}")));
            pending.extend([format!("{pointer}/items"), format!("{pointer}/additionalProperties")]);
            if is_wanted(node) {
                found.push(pointer);
            }
        }
        (!found.is_empty()).then(|| self.pick(&found))
    }
}

fn list_of(items: &Value) -> Value {
    json!({"type": "array", "maxItems": 4, "items": items})
}

pub fn definition_with(spec: &Value) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Thing", "plural": "things", "shortNames": ["th", "thg"]},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

/// The text of a CRD whose `spec` has this schema, which is written as YAML in block style.
pub fn text_with(spec: &str) -> String {
    let head = text::yaml::to_string(&definition_with(&"SPEC".into())).unwrap();
    head.replace(" SPEC", &format!("\n{}", spec.trim_end()).replace('\n', "\n            "))
}
