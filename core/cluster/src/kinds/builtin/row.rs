//! A built-in kind as data, and the one strategy that all of them share.

use std::sync::Arc;

use serde_json::Value;

use super::check::{At, Findings};
use crate::kinds::fields::{count, get};
use crate::kinds::strategy::mark_deleted;
use crate::kinds::{Column, Conventions, Generation, Resource, ScalePaths, Scope, Strategy, Write};
use api::names::{self, NameCheck};
use api::{FieldError, Meta, Notes, Path, Status, meta};
use schema::typed::{META, Package, Type};
use text::json::{self, ValueExt};
use text::time::Time;

#[derive(Clone, Copy)]
pub struct Kind {
    pub api_version: &'static str,
    /// Also the name of its type in `types`. A type with a `status` gets that subresource.
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub categories: &'static [&'static str],
    pub scope: Scope,
    pub types: &'static Package,
    pub conventions: Conventions,
    pub name: NameCheck,
    /// The defaults that depend on other fields; the rest stand in the type.
    pub default: fn(&mut Value),
    /// What the kind's admission plugins do to a new object.
    pub admit: fn(&mut Value, &Write) -> Result<(), Status>,
    pub prepare: fn(&mut Value, &Write),
    pub validate: fn(&At, &Write),
    pub begin_deletion: fn(&mut Value),
    /// As in `Ready, Count:integer=status.count, +Selector`: a column's name, its type unless that is
    /// `string`, and the field that it shows. `+` is for `-o wide`. `Name` and `Age` fill themselves.
    pub columns: &'static str,
    /// The cells of the other columns, in their order.
    pub cells: fn(&Value, Time) -> Vec<Value>,
    /// The field selectors beyond name and namespace, each with `=field` if it is named otherwise.
    pub selectable: &'static [&'static str],
}

impl Kind {
    pub const PLAIN: Self = Self {
        api_version: "v1",
        kind: "",
        plural: "",
        short_names: &[],
        categories: &[],
        scope: Scope::Namespaced,
        types: &META,
        conventions: Self::USUAL,
        name: names::dns1123_subdomain,
        default: |_| {},
        admit: |_, _| Ok(()),
        prepare: |_, _| {},
        validate: |_, _| {},
        begin_deletion: mark_deleted,
        columns: "Name, Age",
        cells: |_, _| Vec::new(),
        selectable: &[],
    };

    pub const USUAL: Conventions = Conventions {
        custom: false,
        review: false,
        unconditional_update: true,
        create_on_update: false,
        returns_deleted_object: false,
        creates_with_status: false,
        spec_finalizers: false,
        generation: Generation::Untracked,
    };

    pub fn resource(&'static self) -> Resource {
        let (group, version) = api::split_api_version(self.api_version);
        let strings = |names: &[&str]| names.iter().map(|name| (*name).into()).collect();
        let scales = self.go_type().field("spec").is_some_and(|spec| spec.of.field("replicas").is_some());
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
            storage_version: version.into(),
            has_status: self.go_type().field("status").is_some(),
            scale: scales.then(|| ScalePaths {
                spec_replicas: ".spec.replicas".into(),
                status_replicas: ".status.replicas".into(),
                label_selector: Some(".spec.selector".into()),
            }),
            deprecation: None,
            conventions: self.conventions,
            strategy: Arc::new(*self),
        }
    }

    pub(super) fn go_type(&self) -> &'static Type {
        self.types.get(self.kind)
    }

    /// Brings what a hook has changed back to the type's form. A hook keeps to the type, so this can't fail.
    fn normalize(&self, object: &mut Value) {
        let _ = self.go_type().decode(object);
    }

    /// Each column, with the field that it shows.
    fn column_table(&self) -> impl Iterator<Item = (Column, &'static str)> {
        self.columns.split(", ").map(|text| {
            let (text, field) = text.split_once('=').unwrap_or((text, ""));
            let (name, type_name) = text.split_once(':').unwrap_or((text, "string"));
            let (priority, name) = name.strip_prefix('+').map_or((0, name), |name| (1, name));
            let format = if name == "Name" { "name" } else { "" }.into();
            (
                Column {
                    name: name.into(),
                    type_name: type_name.into(),
                    format,
                    priority,
                    ..Column::default()
                },
                field,
            )
        })
    }
}

impl Strategy for Kind {
    fn decode(&self, object: &mut Value, notes: &mut Notes) -> Result<Vec<String>, String> {
        self.go_type().decode(object).map_err(|error| error.note("", notes))
    }

    fn default(&self, object: &mut Value, _notes: &mut Notes) {
        (self.default)(object);
        self.normalize(object);
    }

    fn admit(&self, object: &mut Value, write: &Write) -> Result<(), Status> {
        if write.old.is_none() { (self.admit)(object, write) } else { Ok(()) }
    }

    fn prepare(&self, object: &mut Value, write: &Write) {
        (self.prepare)(object, write);
        self.normalize(object);
    }

    fn validate(&self, object: &Value, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
        let findings = Findings::default();
        let root = At::root(object, &findings);
        if write.old.is_none() {
            root.report(meta::validate(&object["metadata"], self.name, &Path::new("metadata")));
        }
        if self.api_version == "v1" || self.api_version == "apps/v1" || self.api_version == "batch/v1" {
            root.at("metadata.finalizers")
                .items()
                .for_each(|finalizer| super::namespace::check_finalizer(&finalizer));
        }
        (self.validate)(&root, write);
        findings.finish(notes)
    }

    fn begin_deletion(&self, object: &mut Value, _now: Time) {
        (self.begin_deletion)(object);
    }

    fn columns(&self) -> Vec<Column> {
        self.column_table().map(|(column, _)| column).collect()
    }

    fn cells(&self, object: &Value, now: Time) -> Vec<Value> {
        let mut computed = (self.cells)(object, now).into_iter();
        let cell = |(column, field): (Column, &str)| match (column.name.as_str(), field) {
            ("Name", _) => Some(object.name().into()),
            ("Age", _) => Some(now.age_of(object.meta("creationTimestamp").text()).into()),
            (_, "") => computed.next(),
            _ if column.type_name == "integer" => Some(count(object, field).into()),
            _ => Some(get(object, field).text().into()),
        };
        self.column_table().filter_map(cell).collect()
    }

    fn selectable_field(&self, object: &Value, field: &str) -> Option<String> {
        let mut known = self.selectable.iter().map(|entry| entry.split_once('=').unwrap_or((entry, entry)));
        let (_, path) = known.find(|(name, _)| *name == field)?;
        let of = path.split('.').try_fold(self.go_type(), |of, name| Some(&of.field(name)?.of));
        let value =
            Some(get(object, path).clone()).filter(|value| !value.is_null()).or_else(|| Some(of?.zero()));
        Some(match value.unwrap_or_default() {
            value @ (Value::Null | Value::String(_)) => value.text().into(),
            other => json::to_string(&other),
        })
    }

    fn model(&self) -> Option<&'static Type> {
        Some(self.go_type())
    }
}
