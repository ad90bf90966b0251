//! Filling a cluster past the pipeline: with what every cluster starts with, or with saved objects.
//!
//! Mirrors the post-start hooks of `k8s.io/kubernetes/pkg/controlplane`, such as `rbac/bootstrap-roles`.

use serde_json::Value;

use super::random::Random;
use super::{Origin, Server};
use crate::kinds::builtin::priority::{self, PRIORITY_CLASS, SYSTEM_CLASSES};
use crate::kinds::{defined_by, digest};
use crate::rbac;
use crate::store::Key;
use api::{GroupResource, Meta, Request, media, split_api_version};
use text::json::{self, ValueExt};

const API_SERVER_SERVICE: &str = r#"{
    "metadata": {"name": "kubernetes", "labels": {"component": "apiserver", "provider": "kubernetes"}},
    "spec": {"clusterIP": "ADDRESS", "ports": [{"name": "https", "port": 443, "targetPort": 6443}]}
}"#;

impl Server {
    pub(super) fn bootstrap(&mut self) {
        let namespaces = ["kube-system", "kube-public", "kube-node-lease", "default"]
            .map(|name| ("/api/v1/namespaces", format!(r#"{{"metadata":{{"name":"{name}"}}}}"#)));
        let service = API_SERVER_SERVICE.replace("ADDRESS", &self.settings.service_range.first().to_string());
        for (path, body) in namespaces.into_iter().chain([("/api/v1/namespaces/default/services", service)]) {
            let request = Request::new("POST", path)
                .with_header("User-Agent", "kube-apiserver")
                .with_body(media::JSON, body);
            self.handle(&request, Origin { controller: "kube-apiserver", ..Origin::default() });
        }
        let defaults = [
            ("clusterroles", rbac::bootstrap::cluster_roles(self.release())),
            ("clusterrolebindings", rbac::bootstrap::cluster_role_bindings(self.release())),
        ];
        for (plural, objects) in defaults {
            for mut object in objects {
                object.set_meta("uid", self.random.uid());
                object.set_meta("creationTimestamp", self.now.to_string());
                self.put(Key::of(&GroupResource::new(rbac::GROUP, plural), &object), Some(object));
            }
        }
        self.add_stock_objects();
    }

    /// As a starting API server does, adds those that are missing. Saved objects may be from before there were any.
    pub(super) fn add_stock_objects(&mut self) {
        for (plural, role) in rbac::bootstrap::roles_for_bundles() {
            self.add_if_missing(rbac::GROUP, plural, role);
        }
        for system in SYSTEM_CLASSES {
            let mut class = json::object([
                ("apiVersion", PRIORITY_CLASS.api_version.into()),
                ("kind", PRIORITY_CLASS.kind.into()),
                ("value", system.value.into()),
                ("description", system.description.into()),
                ("preemptionPolicy", "PreemptLowerPriority".into()),
            ]);
            class.set_meta("name", system.name);
            class.set_meta("generation", 1);
            self.add_if_missing(priority::GROUP, PRIORITY_CLASS.plural, class);
        }
        self.register_built_in_versions();
        self.register_custom_versions();
    }

    /// The UID is not drawn from the cluster's seed, so that a shared scenario gets the UIDs that it was recorded with.
    pub(super) fn add_if_missing(&mut self, group: &str, plural: &str, mut object: Value) {
        let key = Key::of(&GroupResource::new(group, plural), &object);
        if self.store.get(&key).is_none() {
            let seed = u64::from(digest::hash(object.name())) << 32 | self.store.revision();
            object.set_meta("uid", Random::new(seed).uid());
            object.set_meta("creationTimestamp", self.now.to_string());
            self.put(key, Some(object));
        }
    }

    /// Forgets the requests so far, so that a new cluster's logs start with its user's.
    pub fn clear_logs(&mut self) {
        self.traces.restart_after(0);
        self.audit.restart_after(0);
    }

    /// Replaces all objects by saved ones, as they were stored. Nothing changes if one can't be placed.
    pub fn import(&mut self, objects: &[Value]) -> Result<(), String> {
        let keys =
            objects.iter().map(|object| self.saved_key(object, objects)).collect::<Result<Vec<_>, _>>()?;
        let present: Vec<Key> = self.store.iter().map(|(key, _)| key.clone()).collect();
        for key in present {
            self.put(key, None);
        }
        // Otherwise the seed would hand out the saved objects' UIDs again.
        for object in objects {
            self.random.mix(object.uid());
        }
        for (key, object) in keys.into_iter().zip(objects) {
            self.put(key, Some(object.clone()));
        }
        self.add_stock_objects();
        Ok(())
    }

    fn saved_key(&self, object: &Value, saved: &[Value]) -> Result<Key, String> {
        let api_version = object["apiVersion"].text();
        let kind = object["kind"].text();
        let built_in =
            self.registry.find_kind(api_version, kind).filter(|resource| !resource.conventions.custom);
        let defines_it = |crd: &&Value| {
            crd["kind"] == "CustomResourceDefinition"
                && crd["spec"]["group"] == split_api_version(api_version).0
                && crd["status"]["acceptedNames"]["kind"] == kind
        };
        let resource = built_in
            .map(|resource| resource.group_resource())
            .or_else(|| saved.iter().find(defines_it).map(defined_by));
        match resource {
            Some(resource) if !object.name().is_empty() => Ok(Key::of(&resource, object)),
            _ => Err(format!(
                "no resource holds the saved object {} ({kind} of {api_version})",
                json::to_string(object.meta("name"))
            )),
        }
    }
}
