//! What Apply all sends, and in which order.

use messages::project::{ApplyOrder, DefinedObject};

use super::Project;
use super::index::Named;

impl Project {
    pub fn apply_order(&self, names: &[String]) -> ApplyOrder {
        let mut order = ApplyOrder::default();
        for file in names.iter().filter_map(|name| self.files.get(name)) {
            let index = file.index();
            if !index.definitions.is_empty() {
                order.definitions.push(file.name.clone());
            } else if !index.namespaces.is_empty() {
                order.namespaces.push(file.name.clone());
            } else if index.is_for_applying {
                order.others.push(file.name.clone());
            } else {
                continue;
            }
            order.objects.extend(index.objects.iter().map(|object| self.defined(&file.name, object)));
            if index.is_broken {
                order.unreadable.push(file.name.clone());
            }
        }
        order
    }

    fn defined(&self, file: &str, Named { type_meta, namespace, name }: &Named) -> DefinedObject {
        let resource = self.cluster.registry().find_kind(&type_meta.api_version, &type_meta.kind);
        let namespace = match namespace.as_str() {
            _ if resource.is_some_and(|resource| !resource.is_namespaced()) => "",
            "" => "default",
            written => written,
        };
        let kind = api::qualified(&type_meta.kind.to_lowercase(), type_meta.group());
        DefinedObject { file: file.into(), name: format!("{kind}/{name}"), namespace: namespace.into() }
    }
}
