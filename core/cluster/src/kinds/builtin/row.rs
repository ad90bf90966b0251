//! A built-in kind as data, and the one strategy that all of them share.
//!
//! A [`Kind`] holds what `k8s.io/kubernetes/pkg/registry/GROUP/KIND` has in `strategy.go` and `storage.go`.

use std::sync::Arc;

use serde_json::Value;

use super::check::{At, Findings};
use super::columns::{AGE, Column, NAME};
use crate::kinds::fields::get;
use crate::kinds::strategy::mark_deleted;
use crate::kinds::{self, Conventions, Generation, Resource, ScalePaths, Scope, Strategy, Write, types};
use api::names::{self, NameCheck};
use api::{FieldError, GroupResource, Notes, Path, Release, Status, meta};
use schema::typed::{Package, Type};
use text::json::{self, ValueExt};
use text::time::Time;

#[derive(Clone, Copy)]
pub struct Kind {
    pub api_version: &'static str,
    /// Also the name of its type in `types`.
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub categories: &'static [&'static str],
    pub scope: Scope,
    pub types: &'static Package,
    pub is_served: fn(Release) -> bool,
    /// Makes this row, which is that of the default release, into that of another.
    pub revise: fn(&mut Kind, Release),
    pub subresources: Subresources,
    pub conventions: Conventions,
    pub deprecation: Option<&'static str>,
    /// Set if the objects are stored as those of another kind.
    pub view: Option<View>,
    pub name: NameCheck,
    /// The defaults that depend on other fields; the rest stand in the type.
    pub default: fn(&mut Value),
    /// What the kind's admission plugins do to a new object.
    pub admit: fn(&mut Value, &Write) -> Result<(), Status>,
    pub prepare: fn(&mut Value, &Write),
    /// This hook, the columns and the field selectors of a view see the stored form.
    pub validate: fn(&At, &Write),
    pub begin_deletion: fn(&mut Value),
    pub columns: &'static [Column],
    /// The field selectors beyond name and namespace.
    pub selectable: &'static [Selectable],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subresources {
    None,
    Status,
    StatusAndScale,
}

/// Another version of a kind, which may be in another group.
#[derive(Clone, Copy)]
pub struct View {
    pub of: &'static Kind,
    pub to_stored: fn(&mut Value),
    pub from_stored: fn(&mut Value),
}

pub struct Selectable {
    pub name: &'static str,
    pub path: &'static str,
}

impl Selectable {
    /// A selector that is named after its field.
    pub const fn field(path: &'static str) -> Self {
        Self { name: path, path }
    }
}

/// The groups that don't ask for a domain in a finalizer's name.
const GROUPS_WITH_FREE_FINALIZERS: [&str; 5] =
    [kinds::policy::GROUP, kinds::playground::GROUP, "apiregistration.k8s.io", "node.k8s.io", "policy"];

impl Kind {
    pub const PLAIN: Self = Self {
        api_version: "v1",
        kind: "",
        plural: "",
        short_names: &[],
        categories: &[],
        scope: Scope::Namespaced,
        types: &types::CORE,
        is_served: |_| true,
        revise: |_, _| {},
        subresources: Subresources::None,
        conventions: Self::USUAL,
        deprecation: None,
        view: None,
        name: names::dns1123_subdomain,
        default: |_| {},
        admit: |_, _| Ok(()),
        prepare: |_, _| {},
        validate: |_, _| {},
        begin_deletion: mark_deleted,
        columns: &[NAME, AGE],
        selectable: &[],
    };

    pub const USUAL: Conventions = Conventions {
        custom: false,
        review: false,
        read_only: false,
        unconditional_update: true,
        create_on_update: false,
        returns_deleted_object: false,
        creates_with_status: false,
        spec_finalizers: false,
        generation: Generation::Untracked,
    };

    pub const WITH_GENERATION: Conventions = Conventions { generation: Generation::Content, ..Self::USUAL };
    pub const RETURNING_DELETED: Conventions = Conventions { returns_deleted_object: true, ..Self::USUAL };

    /// Reads no types, so that a cluster starts quickly.
    pub fn resource(&self, release: Release) -> Resource {
        let mut kind = *self;
        (self.revise)(&mut kind, release);
        kind.into_resource(release)
    }

    fn into_resource(self, release: Release) -> Resource {
        let (group, version) = api::split_api_version(self.api_version);
        let stored = self.stored_kind();
        let (storage_group, storage_version) = api::split_api_version(stored.api_version);
        let strings = |names: &[&str]| names.iter().map(|name| (*name).into()).collect();
        Resource {
            group: group.into(),
            version: version.into(),
            plural: self.plural.into(),
            singular: self.kind.to_ascii_lowercase(),
            kind: self.kind.into(),
            list_kind: [self.kind, "List"].concat(),
            short_names: strings(self.short_names),
            categories: strings(self.categories),
            scope: self.scope,
            served: true,
            storage_version: storage_version.into(),
            has_status: self.subresources != Subresources::None,
            scale: (self.subresources == Subresources::StatusAndScale).then(|| ScalePaths {
                spec_replicas: ".spec.replicas".into(),
                status_replicas: ".status.replicas".into(),
                label_selector: Some(".spec.selector".into()),
            }),
            deprecation: self.deprecation.map(String::from),
            conventions: self.conventions,
            strategy: Arc::new(BuiltIn {
                kind: self,
                release,
                storage: GroupResource::new(storage_group, stored.plural),
            }),
        }
    }

    pub fn go_type(&self, release: Release) -> &'static Type {
        self.types.get_in(release, self.kind)
    }

    /// Brings what a hook has changed back to the type's form. A hook keeps to the type, so this can't fail.
    fn normalize(&self, object: &mut Value, release: Release) {
        let _ = self.go_type(release).decode(object);
    }

    fn stored_kind(&self) -> &Self {
        self.view.map_or(self, |view| view.of)
    }
}

struct BuiltIn {
    kind: Kind,
    release: Release,
    storage: GroupResource,
}

impl BuiltIn {
    fn stored_form<'a>(&self, object: &'a Value) -> std::borrow::Cow<'a, Value> {
        let mut object = std::borrow::Cow::Borrowed(object);
        if self.kind.view.is_some() {
            self.convert_to_stored(object.to_mut());
        }
        object
    }
}

impl Strategy for BuiltIn {
    fn decode(&self, object: &mut Value, notes: &mut Notes) -> Result<Vec<String>, String> {
        self.kind.go_type(self.release).decode(object).map_err(|error| error.note("", notes))
    }

    fn default(&self, object: &mut Value, _notes: &mut Notes) {
        (self.kind.default)(object);
        self.kind.normalize(object, self.release);
    }

    fn admit(&self, object: &mut Value, write: &Write) -> Result<(), Status> {
        if write.old.is_none() { (self.kind.admit)(object, write) } else { Ok(()) }
    }

    fn prepare(&self, object: &mut Value, write: &Write) {
        (self.kind.prepare)(object, write);
        self.kind.normalize(object, self.release);
        self.kind.go_type(self.release).forget_empty_lists(object);
    }

    fn validate(&self, object: &Value, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
        let object = self.stored_form(object);
        let old = write.old.map(|old| self.stored_form(old));
        let findings = Findings::new(write.release);
        let root = At::root(&object, &findings);
        if old.is_none() {
            root.report(meta::validate(
                &object["metadata"],
                self.kind.name,
                &Path::new("metadata"),
                write.release,
            ));
        }
        if !GROUPS_WITH_FREE_FINALIZERS.contains(&write.resource.group.as_str()) {
            for finalizer in root.at("metadata.finalizers").items() {
                super::namespace::check_finalizer(&finalizer);
            }
        }
        (self.kind.validate)(&root, &Write { old: old.as_deref(), ..*write });
        findings.finish(notes)
    }

    fn begin_deletion(&self, object: &mut Value, _now: Time) {
        (self.kind.begin_deletion)(object);
    }

    fn columns(&self) -> Vec<kinds::Column> {
        self.kind.columns.iter().map(Column::definition).collect()
    }

    fn cells(&self, object: &Value, now: Time) -> Vec<Value> {
        let object = self.stored_form(object);
        self.kind.columns.iter().map(|column| column.cell(&object, now)).collect()
    }

    fn selectable_field(&self, object: &Value, field: &str) -> Option<String> {
        let path = self.kind.selectable.iter().find(|selectable| selectable.name == field)?.path;
        let mut value = get(&self.stored_form(object), path).clone();
        if value.is_null() {
            value = type_at(self.kind.stored_kind().go_type(self.release), path)
                .map(Type::zero)
                .unwrap_or_default();
        }
        Some(match value {
            Value::Null | Value::String(_) => value.text().into(),
            other => json::to_string(&other),
        })
    }

    fn model(&self) -> Option<&'static Type> {
        Some(self.kind.go_type(self.release))
    }

    fn storage(&self) -> Option<&GroupResource> {
        self.kind.view.map(|_| &self.storage)
    }

    fn convert_to_stored(&self, object: &mut Value) {
        if let Some(view) = self.kind.view.filter(|view| object["apiVersion"] != view.of.api_version) {
            (view.to_stored)(object);
            object.set("apiVersion", view.of.api_version);
            (view.of.default)(object);
            view.of.normalize(object, self.release);
        }
    }

    fn convert_from_stored(&self, object: &mut Value) {
        if let Some(view) = self.kind.view {
            (view.from_stored)(object);
            object.set("apiVersion", self.kind.api_version);
            self.kind.normalize(object, self.release);
        }
    }
}

fn type_at<'a>(root: &'a Type, path: &str) -> Option<&'a Type> {
    path.split('.').try_fold(root, |of, name| match of.underlying() {
        Type::Map(values) => Some(&**values),
        _ => Some(&of.field(name)?.of),
    })
}

#[cfg(test)]
mod tests {
    use super::super::KINDS;
    use super::*;

    /// Each kind as each release that is emulated in full has it.
    fn kinds() -> Vec<(Kind, Release)> {
        let mut kinds = Vec::new();
        for &release in Release::ALL.iter().filter(|release| release.is_emulated_in_full()) {
            for &&(mut kind) in KINDS.iter().filter(|kind| (kind.is_served)(release)) {
                (kind.revise)(&mut kind, release);
                kinds.push((kind, release));
            }
        }
        kinds
    }

    #[test]
    fn every_kind_agrees_with_its_type() {
        for kind in KINDS {
            assert_eq!(kind.types.undefined(), [""; 0]);
        }
        for (kind, release) in kinds() {
            let of = kind.types.find_in(release, kind.kind).expect(kind.kind);
            let has_status = of.field("status").is_some() && !kind.conventions.review;
            assert_eq!(kind.subresources != Subresources::None, has_status, "{}", kind.kind);
            let scales = type_at(of, "spec.replicas").is_some();
            assert_eq!(kind.subresources == Subresources::StatusAndScale, scales, "{}", kind.kind);

            let selected = kind.selectable.iter().map(|selectable| selectable.path);
            for path in kind.columns.iter().filter_map(Column::path).chain(selected) {
                assert!(
                    type_at(kind.stored_kind().go_type(release), path).is_some(),
                    "{} has no {path}",
                    kind.kind
                );
            }
        }
    }

    #[test]
    fn every_hook_takes_a_blank_object() {
        for (kind, release) in kinds() {
            let resource = kind.resource(release);
            let write = Write {
                release,
                resource: &resource,
                old: None,
                subresource: "",
                dry_run: false,
                now: Time(0),
                seed: 0,
                store: &Default::default(),
                settings: &Default::default(),
            };
            let mut blank = kind.go_type(release).zero();
            resource.strategy.default(&mut blank, &mut Notes::default());
            resource.strategy.prepare(&mut blank, &write);
            assert!(
                !resource.strategy.validate(&blank, &write, &mut Notes::default()).is_empty(),
                "{}",
                kind.kind
            );
            assert_eq!(resource.strategy.cells(&blank, Time(0)).len(), kind.columns.len());
        }
    }
}
