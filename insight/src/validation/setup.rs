//! The cluster that objects are judged on: their CRDs, namespaces, earlier states and policies.

use messages::validation::Settings;
use serde_json::Value;

use super::{Effect, Manifests, Place, Problem, Validator, namespace_of};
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
        let mut validator = Validator { cluster, settings, installed: Vec::new() };
        let (new, old) = (objects(files), objects(old));
        let is = |object: &Value, kind: &str| object["kind"] == kind;

        // Old objects are created under the old CRDs, or under the new ones where no old one is given.
        for (_, definition) in old.iter().filter(|(_, object)| is(object, CRD)) {
            validator.install(definition);
        }
        let is_update =
            |object: &Value| old.iter().any(|(_, old)| is(old, CRD) && old.name() == object.name());
        validator.install_all(&new, &|object| is(object, CRD) && !is_update(object));
        validator.install_all(&new, &|object| is(object, "Namespace"));
        validator.add_namespaces(&[new.as_slice(), &old].concat());
        validator.install_all(&new, &|object| NAMED_BY_PODS.iter().any(|kind| is(object, kind)));
        validator
            .remember(old.iter().map(|(_, object)| *object).filter(|object| !is_setup(object)).collect());
        validator.install_all(&new, &|object| is(object, CRD) && is_update(object));

        let parameters: Vec<_> = new
            .iter()
            .filter(|(_, object)| POLICIES.iter().any(|kind| is(object, kind)))
            .map(|(_, policy)| &policy["spec"]["paramKind"])
            .collect();
        validator.install_all(&new, &|object| parameters.iter().any(|kind| kind["kind"] == object["kind"]));
        validator
            .install_all(&new, &|object| POLICIES.iter().any(|kind| object["kind"].text().starts_with(kind)));
        validator
    }

    fn install_all(&mut self, objects: &[(Place, &Value)], is_due: &dyn Fn(&Value) -> bool) {
        for (place, object) in objects.iter().filter(|(_, object)| is_due(object)) {
            if let Some(problems) = self.install(object) {
                self.installed.push((*place, problems));
            }
        }
    }

    /// `None` if the kind is unknown.
    fn install(&mut self, object: &Value) -> Option<Vec<Problem>> {
        let resource =
            self.cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text())?;
        if object["kind"] != CRD {
            return Some(self.write(&resource, object, Effect::Store));
        }
        let mut problems = if object["spec"]["conversion"]["strategy"] == "Webhook" {
            // The webhook is out of reach, so objects keep their fields from version to version.
            let problems = self.write(&resource, object, Effect::DryRun);
            let mut without = object.clone();
            without.slot("spec").remove("conversion");
            self.write(&resource, &without, Effect::Store);
            problems
        } else {
            self.write(&resource, object, Effect::Store)
        };
        let stored = self.cluster.store().find(&resource.group, &resource.plural, "", object.name());
        let definition = stored.map(|stored| crd::Definition::read(stored)).unwrap_or_default();
        if let Some(names) = definition.condition("NamesAccepted").filter(|names| names.status == "False") {
            problems.push(Problem::error("spec.names", format!("the CRD is not served: {}", names.message)));
        }
        Some(problems)
    }

    fn has_namespace(&self, name: &str) -> bool {
        name.is_empty() || self.cluster.store().find("", "namespaces", "", name).is_some()
    }

    fn add_namespaces(&mut self, objects: &[(Place, &Value)]) {
        for name in objects.iter().map(|(_, object)| object.namespace()) {
            if self.has_namespace(name) || !names::dns1123_label(name).is_empty() {
                continue;
            }
            let mut namespace = json::object([("apiVersion", "v1".into()), ("kind", "Namespace".into())]);
            namespace.set_meta("name", name);
            self.install(&namespace);
        }
    }

    /// Custom resources go into the store as they are, status and all: ratcheting is about those that would be refused today.
    fn remember(&mut self, old: Vec<&Value>) {
        let mut custom = Vec::new();
        for object in old {
            let Some(resource) =
                self.cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text())
            else {
                continue;
            };
            let mut object = object.clone();
            // With its owners absent, the garbage collector would delete it.
            object.remove_meta("ownerReferences");
            if !resource.conventions.custom {
                self.write(&resource, &object, Effect::Store);
                continue;
            }
            let namespace = String::from(namespace_of(&resource, &object));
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

fn objects(files: &[Manifests]) -> Vec<(Place, &Value)> {
    let value = |place: Place| Some((place, &files.get(place.0)?.objects.get(place.1)?.value));
    Manifests::places(files).into_iter().filter_map(value).collect()
}

/// Kinds that would change the answers for others if their old state were stored.
fn is_setup(object: &Value) -> bool {
    matches!(object["kind"].text(), CRD | "ResourceQuota")
        || object["apiVersion"].text().starts_with("admissionregistration.k8s.io/")
}
