//! Puts saved objects into the store as they were, past the pipeline and with their resource versions.

use serde_json::Value;

use super::Server;
use crate::kinds::{crd, defined_by};
use crate::store::Key;
use api::{Meta, split_api_version};
use text::json::ValueExt;

impl Server {
    /// Replaces all objects, and goes on counting from `revision`. Gives those objects that no resource holds.
    pub fn load(&mut self, objects: Vec<Value>, revision: u64) -> Vec<Value> {
        let definitions: Vec<&Value> = objects.iter().filter(|object| object["kind"] == crd::KIND).collect();
        let keys: Vec<Option<Key>> =
            objects.iter().map(|object| self.key_for(object, &definitions)).collect();
        let present: Vec<Key> = self.store.iter().map(|(key, _)| key.clone()).collect();
        for key in present {
            self.put(key, None);
        }

        // The names and UIDs that are generated afterwards must not depend on the objects' order.
        let mut keyed: Vec<(Option<Key>, Value)> = keys.into_iter().zip(objects).collect();
        keyed.sort_by(|(first, _), (second, _)| first.cmp(second));
        let mut latest = revision;
        let mut homeless = Vec::new();
        for (key, object) in keyed {
            match key {
                Some(key) => latest = latest.max(self.put_as_saved(key, object)),
                None => homeless.push(object),
            }
        }
        self.store.continue_from(latest);
        self.add_stock_objects();
        homeless
    }

    /// Repeats the writes of another copy of this cluster. Watches see them. `None` deletes.
    pub fn merge(&mut self, mut changes: Vec<(Key, Option<Value>)>) {
        changes.sort_by_key(|(_, object)| object.as_ref().map(resource_version));
        for (key, object) in changes {
            match object {
                Some(object) if self.store.get(&key).is_some_and(|present| **present == object) => {}
                Some(object) => drop(self.put_as_saved(key, object)),
                None => drop(self.put(key, None)),
            }
        }
    }

    /// Gives the object's resource version.
    fn put_as_saved(&mut self, key: Key, object: Value) -> u64 {
        // Otherwise the seed could hand out the object's UID again.
        self.random.mix(object.uid());
        let version = resource_version(&object);
        let old = self.store.get(&key).cloned();
        let new = self.store.put_at(key.clone(), object, version);
        self.refresh_for(&key, old.as_deref(), Some(&new));
        version
    }

    fn key_for(&self, object: &Value, definitions: &[&Value]) -> Option<Key> {
        let api_version = object["apiVersion"].text();
        let kind = object["kind"].text();
        let (group, _) = split_api_version(api_version);
        let defines_it =
            |crd: &&&Value| crd["spec"]["group"] == group && crd["status"]["acceptedNames"]["kind"] == kind;
        let resource = match self.registry.find_kind(api_version, kind) {
            Some(built_in) if !built_in.conventions.custom => built_in.group_resource(),
            _ => defined_by(definitions.iter().find(defines_it)?),
        };
        (!object.name().is_empty()).then(|| Key::of(&resource, object))
    }
}

fn resource_version(object: &Value) -> u64 {
    object.meta("resourceVersion").text().parse::<u32>().unwrap_or_default().into()
}
