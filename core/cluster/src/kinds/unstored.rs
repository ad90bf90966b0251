//! Kinds that are never stored: the reviews, which the server answers, and `Scale`, a view of another object.

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::{Column, Conventions, Resource, Scope, Strategy, Write};
use api::{FieldError, Meta, Notes};
use schema::typed::{META, Package, Type};
use text::json::ValueExt;
use text::time::Time;

static TYPES: Package = Package::new(include_str!("unstored.types"), &[&META]);

pub fn reviews() -> impl Iterator<Item = Resource> {
    let kinds = [
        ("authentication.k8s.io", "SelfSubjectReview", Scope::Cluster),
        ("authorization.k8s.io", "LocalSubjectAccessReview", Scope::Namespaced),
        ("authorization.k8s.io", "SelfSubjectAccessReview", Scope::Cluster),
        ("authorization.k8s.io", "SelfSubjectRulesReview", Scope::Cluster),
        ("authorization.k8s.io", "SubjectAccessReview", Scope::Cluster),
    ];
    kinds.into_iter().map(|(group, kind, scope)| resource(group, kind, scope))
}

pub fn scale() -> &'static Resource {
    static SCALE: LazyLock<Resource> = LazyLock::new(|| resource("autoscaling", "Scale", Scope::Namespaced));
    &SCALE
}

fn resource(group: &str, kind: &'static str, scope: Scope) -> Resource {
    let singular = kind.to_ascii_lowercase();
    Resource {
        group: group.into(),
        version: "v1".into(),
        plural: format!("{singular}s"),
        singular,
        kind: kind.into(),
        list_kind: format!("{kind}List"),
        short_names: Vec::new(),
        categories: Vec::new(),
        scope,
        served: true,
        storage_version: "v1".into(),
        has_status: false,
        scale: None,
        deprecation: None,
        conventions: Conventions { review: kind != "Scale", ..Conventions::default() },
        strategy: Arc::new(Unstored(kind)),
    }
}

struct Unstored(&'static str);

impl Strategy for Unstored {
    fn decode(&self, object: &mut Value, _: &mut Notes) -> Result<Vec<String>, String> {
        TYPES.get(self.0).decode(object).map_err(|error| error.message)
    }

    fn default(&self, _: &mut Value, _: &mut Notes) {}

    fn validate(&self, _: &Value, _: &Write, _: &mut Notes) -> Vec<FieldError> {
        Vec::new()
    }

    /// Only a `Scale` is ever asked for as a table.
    fn columns(&self) -> Vec<Column> {
        vec![
            Column::name(),
            Column::new("Desired", "integer", "How many replicas are wanted."),
            Column::new("Available", "integer", "How many replicas there are."),
            Column::new("Age", "date", "How long ago the object was created."),
        ]
    }

    fn cells(&self, scale: &Value, now: Time) -> Vec<Value> {
        let age = now.age_of(scale.meta("creationTimestamp").text());
        vec![
            scale.name().into(),
            scale["spec"]["replicas"].clone(),
            scale["status"]["replicas"].clone(),
            age.into(),
        ]
    }

    fn model(&self) -> Option<&'static Type> {
        Some(TYPES.get(self.0))
    }
}
