//! JavaScript values and the browser's own JSON, which weigh nothing beside a JSON reader in the wasm.

use js_sys::{Array, JSON, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

pub fn to_json(value: &impl Serialize) -> String {
    let value = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default();
    JSON::stringify(&value).map(String::from).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(JSON::parse(json).ok()?).ok()
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &(*name).into(), value).ok();
    }
    object.into()
}

pub fn array<T>(items: &[T], convert: impl Fn(&T) -> JsValue) -> JsValue {
    items.iter().map(convert).collect::<Array>().into()
}

/// Undefined if the text is not JSON.
pub fn parse(json: &str) -> JsValue {
    JSON::parse(json).unwrap_or_default()
}

pub fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).map(String::from).unwrap_or_default()
}

/// Reads an object of which nothing is known.
pub trait Fields {
    fn field(&self, name: &str) -> JsValue;

    fn text(&self, name: &str) -> Option<String> {
        self.field(name).as_string()
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.field(name).as_f64()
    }

    fn list(&self, name: &str) -> Option<Vec<JsValue>> {
        self.field(name).dyn_ref().map(Array::to_vec)
    }
}

impl Fields for JsValue {
    fn field(&self, name: &str) -> JsValue {
        Reflect::get(self, &name.into()).unwrap_or_default()
    }
}
