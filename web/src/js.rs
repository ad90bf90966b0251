//! JavaScript values and the browser's own JSON, which weigh nothing beside a JSON reader in the wasm.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn to_json(value: &impl Serialize) -> String {
    let value = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default();
    JSON::stringify(&value).map(String::from).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(JSON::parse(json).ok()?).ok()
}
