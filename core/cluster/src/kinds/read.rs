//! Reads the objects that the engine interprets into structs.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Reads an object that has been through its Go type, which has refused whatever the struct would. A missing one is
/// read as Go's zero value.
pub fn read<T: DeserializeOwned + Default>(decoded: &Value) -> T {
    T::deserialize(decoded).unwrap_or_default()
}

/// For a list that Go writes as null when it is empty.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}
