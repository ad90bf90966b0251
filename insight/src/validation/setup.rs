//! The cluster that objects are judged on: their CRDs, namespaces, earlier states and policies.

use std::collections::BTreeSet;
use std::sync::Arc;

use messages::validation::Settings;

use super::{Effect, Manifests, Object, Place, Problem, Validator, namespace_of};
use api::{Detail, Meta, Release, names};
use cluster::kinds::crd;
use cluster::{Cluster, Nodes};

use text::json::{self, ValueExt};
use text::time::Time;

const CRD: &str = "CustomResourceDefinition";
/// The kinds of their bindings begin with the same words.
const POLICIES: [&str; 2] = ["MutatingAdmissionPolicy", "ValidatingAdmissionPolicy"];
/// Admission refuses a Pod that names one of these, if it is missing.
const NAMED_BY_PODS: [&str; 3] = ["PriorityClass", "RuntimeClass", "ServiceAccount"];

impl Validator {
    /// Stores what decides the fate of other objects. Policies come last, so that they refuse none of it.
    pub fn new(
        release: Release,
        files: &[Manifests],
        old: &[Manifests],
        settings: Settings,
        now_ms: i64,
    ) -> Validator {
        let mut cluster = Cluster::with_release(release, Time(now_ms), 0, Nodes::None);
        cluster.set_detail(Detail::Stages);
        let mut validator = Validator { cluster, settings, installed: Arc::default() };
        let (new, old) = (objects(files), objects(old));

        // Old objects are created under the old CRDs, or under the new ones where no old one is given.
        let mut old_definitions = BTreeSet::new();
        for (_, definition) in old.iter().filter(|(_, object)| object.is(CRD)) {
            validator.install(definition);
            old_definitions.insert(&definition.name);
        }
        let is_update = |object: &Object| old_definitions.contains(&object.name);
        validator.install_all(&new, &|object| object.is(CRD) && !is_update(object));
        validator.install_all(&new, &|object| object.is("Namespace"));
        validator.add_namespaces(new.iter().chain(&old).map(|(_, object)| &*object.namespace).collect());
        validator.install_all(&new, &|object| NAMED_BY_PODS.contains(&&*object.kind));
        validator
            .remember(old.iter().map(|(_, object)| *object).filter(|object| !is_setup(object)).collect());
        validator.install_all(&new, &|object| object.is(CRD) && is_update(object));

        let parameters: BTreeSet<String> = new
            .iter()
            .filter(|(_, object)| POLICIES.contains(&&*object.kind))
            .map(|(_, policy)| policy.to_value()["spec"]["paramKind"]["kind"].text().into())
            .collect();
        validator.install_all(&new, &|object| parameters.contains(&*object.kind));
        validator.install_all(&new, &|object| POLICIES.iter().any(|kind| object.kind.starts_with(kind)));
        validator
    }

    fn install_all(&mut self, objects: &[(Place, &Object)], is_due: &dyn Fn(&Object) -> bool) {
        for (place, object) in objects.iter().filter(|(_, object)| is_due(object)) {
            if let Some(problems) = self.install(object) {
                Arc::make_mut(&mut self.installed).insert(*place, problems);
            }
        }
    }

    /// `None` if the kind is unknown.
    fn install(&mut self, object: &Object) -> Option<Vec<Problem>> {
        let resource = self.cluster.registry().find_kind(&object.api_version, &object.kind)?;
        if !object.is(CRD) {
            return Some(self.write(&resource, object, Effect::Store));
        }
        let mut value = object.to_value();
        let mut problems = if value["spec"]["conversion"]["strategy"] == "Webhook" {
            // The webhook is out of reach, so objects keep their fields from version to version.
            let problems = self.write(&resource, object, Effect::DryRun);
            value.slot("spec").remove("conversion");
            self.write(&resource, &Object::new(&value), Effect::Store);
            problems
        } else {
            drop(value);
            self.write(&resource, object, Effect::Store)
        };
        let stored = self.cluster.store().find(&resource.group, &resource.plural, "", &object.name);
        let definition = stored.map(|stored| crd::Definition::read(stored)).unwrap_or_default();
        if let Some(names) = definition.condition("NamesAccepted").filter(|names| names.status == "False") {
            problems.push(Problem::error("spec.names", format!("the CRD is not served: {}", names.message)));
        }
        Some(problems)
    }

    fn has_namespace(&self, name: &str) -> bool {
        name.is_empty() || self.cluster.store().find("", "namespaces", "", name).is_some()
    }

    fn add_namespaces(&mut self, names: BTreeSet<&str>) {
        for name in names {
            if self.has_namespace(name) || !names::dns1123_label(name).is_empty() {
                continue;
            }
            let mut namespace = json::object([("apiVersion", "v1".into()), ("kind", "Namespace".into())]);
            namespace.set_meta("name", name);
            self.install(&Object::new(&namespace));
        }
    }

    /// Custom resources go into the store as they are, status and all: ratcheting is about those that would be refused today.
    fn remember(&mut self, old: Vec<&Object>) {
        let mut custom = Vec::new();
        for given in old {
            let Some(resource) = self.cluster.registry().find_kind(&given.api_version, &given.kind) else {
                continue;
            };
            let mut object = given.to_value();
            // With its owners absent, the garbage collector would delete it.
            object.remove_meta("ownerReferences");
            if !resource.conventions.custom {
                self.write(&resource, &Object::new(&object), Effect::Store);
                continue;
            }
            let namespace = String::from(namespace_of(&resource, given));
            if !names::dns1123_subdomain(object.name()).is_empty() || !self.has_namespace(&namespace) {
                continue;
            }
            object.remove_meta("namespace");
            if resource.is_namespaced() {
                object.set_meta("namespace", namespace);
            }
            object.set_meta("uid", format!("00000000-0000-0000-0000-{:012}", custom.len()));
            object.set_meta("creationTimestamp", self.cluster.now().to_string());
            object.set_meta("generation", 1);
            custom.push(object);
        }
        if !custom.is_empty() {
            custom.extend(self.cluster.export());
            // An import fails as a whole, and the objects are then judged as new.
            drop(self.cluster.import(&custom));
        }
    }
}

fn objects(files: &[Manifests]) -> Vec<(Place, &Object)> {
    let object = |place: Place| Some((place, files.get(place.0)?.objects.get(place.1)?));
    Manifests::places(files).into_iter().filter_map(object).collect()
}

/// Kinds that would change the answers for others if their old state were stored.
fn is_setup(object: &Object) -> bool {
    matches!(&*object.kind, CRD | "ResourceQuota")
        || object.api_version.starts_with("admissionregistration.k8s.io/")
}
