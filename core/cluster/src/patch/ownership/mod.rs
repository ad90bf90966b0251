//! Field ownership: who last wrote each field, and server-side apply, which builds on that.
//!
//! Mirrors `FieldManager` of `apimachinery/pkg/util/managedfields`, and `Updater` of
//! `sigs.k8s.io/structured-merge-diff/v6/merge`.

mod entries;
mod mutate;
mod prune;
mod set;
mod shape;
mod values;
mod versions;

use serde_json::{Map, Value};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use api::meta::{LAST_APPLIED, MAX_ANNOTATION_BYTES};
use api::{Meta, Status, StatusCause};
use entries::{Entry, Operation};
pub use mutate::merge_configuration;
use set::FieldSet;
use shape::Duplicates;
pub use shape::Shape;
use text::json::{self, ValueExt};
use values::Changes;
pub use versions::Unconverted;
use versions::{Convert, Versioned, unless_missing};

/// The fields that nobody owns.
const UNOWNED: [&str; 11] = [
    "apiVersion",
    "kind",
    "metadata",
    "metadata.name",
    "metadata.namespace",
    "metadata.creationTimestamp",
    "metadata.selfLink",
    "metadata.uid",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.resourceVersion",
];

/// Who writes, and through which write path. All objects are in the request's version.
pub struct FieldManager<'a> {
    pub manager: &'a str,
    pub api_version: &'a str,
    pub kind: &'a str,
    /// Empty for the resource itself.
    pub subresource: &'a str,
    pub shape: Shape<'a>,
    /// The fields that this write path cannot change, such as `status` or `metadata.labels`.
    pub reset_fields: &'a [&'a str],
    /// RFC 3339.
    pub now: &'a str,
    pub convert: &'a Convert<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnConflict {
    Refuse,
    Force,
}

/// The owners of a write's fields could not be worked out. The write itself goes on.
#[derive(Debug)]
pub struct Untrackable;

impl FieldManager<'_> {
    /// Records in `new` that the manager owns what a create, update or patch changes. `new` is defaulted.
    pub fn update(&self, live: Option<&Value>, new: &mut Value) -> Result<(), Untrackable> {
        let sent =
            self.subresource.is_empty().then(|| entries::read(new)).flatten().filter(|sent| !sent.is_empty());
        let list = new.remove_meta("managedFields");
        let is_reset =
            self.subresource.is_empty() && list.is_some_and(|list| list == Value::from([Map::new()]));
        let mut entries =
            if is_reset { Vec::new() } else { sent.or_else(|| entries::read(live?)).unwrap_or_default() };
        // Tracking starts with the object, or with its first apply. It ends with a value that does not fit, in the
        // request's version or in a manager's.
        let fits = |object: &Value| self.shape.misfits(object, Duplicates::Allowed).is_none();
        if entries.is_empty() && live.is_some() {
            return Ok(());
        } else if !fits(new) || !live.is_none_or(fits) {
            return Err(Untrackable);
        }
        let blank = self.shape.blank();
        self.record_update(self.manager, live.unwrap_or(&blank), new, &mut entries)
            .map_err(|_| Untrackable)?;
        entries::write(new, entries);
        Ok(())
    }

    /// Lays `config` over `live`, and removes what the manager alone has applied before and no longer does.
    /// The result has its `managedFields`, but is not yet pruned or defaulted.
    pub fn apply(
        &self,
        live: Option<&Value>,
        config: &Value,
        on_conflict: OnConflict,
    ) -> Result<Value, Status> {
        self.check(live, config)?;
        let blank = self.shape.blank();
        let mut entries = live.and_then(entries::read).unwrap_or_default();
        if let Some(live) = live.filter(|_| entries.is_empty()) {
            self.record_update("before-first-apply", &blank, live, &mut entries).map_err(Status::unknown)?;
        }
        let live = live.unwrap_or(&blank);
        let live_versions = self.reconcile(live, &mut entries).map_err(Status::unknown)?;
        let mut own = self.entry(self.manager, Operation::Apply, values::fields(self.shape, config));
        own.fields.cut(&FieldSet::of_fields(self.reset_fields));
        let before =
            entries.iter().position(|entry| entry.is_same_manager(&own)).map(|index| entries.remove(index));

        let mut merged = values::merge(self.shape, live, config);
        if let Some(before) = &before {
            merged =
                prune::prune(&self.versioned(&merged), before, entries.iter().chain([&own]), self.convert)
                    .map_err(|why| Status::unknown(format!("failed to prune fields: {why}")))?;
        }
        let (_, mut conflicts) =
            self.take_fields(live, &live_versions, &merged, &mut entries).map_err(Status::unknown)?;
        if on_conflict == OnConflict::Refuse {
            self.forgive_client_side_apply(live, &mut conflicts);
            conflicts.retain(|entry| !entry.fields.is_empty());
            if !conflicts.is_empty() {
                return Err(refusal(conflicts));
            }
        }

        if merged == *live {
            own.time = before.map(|before| before.time).unwrap_or_default();
        }
        own.fields.subtract(&FieldSet::of_fields(&UNOWNED));
        entries.push(own);
        entries::write(&mut merged, entries);
        if self.manager == "kubectl" {
            refresh_last_applied(&mut merged, config);
        }
        Ok(merged)
    }

    fn check(&self, live: Option<&Value>, config: &Value) -> Result<(), Status> {
        check_type(config, self.api_version, self.kind)?;
        if config["metadata"]["managedFields"].is_array() {
            return Err(Status::bad_request("metadata.managedFields must be nil".into()));
        }
        let objects = [("patch", Some(config), Duplicates::Refused), ("live", live, Duplicates::Allowed)];
        for (role, object, duplicates) in objects {
            let Some(object) = object else { continue };
            let Some(lines) = self.shape.misfits(object, duplicates) else { continue };
            let namespace = object.namespace();
            let name = object.name();
            let gvk = gvk(config);
            return Err(Status::unknown(format!(
                "failed to create typed {role} object ({namespace}/{name}; {gvk}): {lines}"
            )));
        }
        Ok(())
    }

    fn versioned<'v>(&'v self, object: &'v Value) -> Versioned<'v> {
        Versioned { api_version: self.api_version, shape: self.shape, value: Cow::Borrowed(object) }
    }

    fn entry(&self, manager: &str, operation: Operation, fields: FieldSet) -> Entry {
        // The entries of the scale subresource are translated for the parent, and lose their time on the way.
        let time = if self.subresource == "scale" { "" } else { self.now };
        let [manager, api_version, subresource, time] =
            [manager, self.api_version, self.subresource, time].map(String::from);
        Entry { manager, operation, api_version, subresource, time, fields }
    }

    fn record_update(
        &self,
        manager: &str,
        old: &Value,
        new: &Value,
        entries: &mut Vec<Entry>,
    ) -> Result<(), String> {
        let old_versions = self.reconcile(old, entries)?;
        let (mut written, _) = self.take_fields(old, &old_versions, new, entries)?;
        written.subtract(&FieldSet::of_fields(&UNOWNED));
        if !written.is_empty() {
            entries::unite(entries, self.entry(manager, Operation::Update, written));
        }
        entries::cap(entries);
        Ok(())
    }

    /// Fits each entry to the present schema of its version, and drops those whose version is gone. Returns `live`
    /// in each version but the request's. Mirrors `reconcileManagedFieldsWithSchemaChanges`.
    fn reconcile(&self, live: &Value, entries: &mut Vec<Entry>) -> Result<BTreeMap<String, Value>, String> {
        let mut others = BTreeMap::new();
        let mut shapes = BTreeMap::from([(self.api_version, self.shape)]);
        let versions: BTreeSet<String> = entries.iter().map(|entry| entry.api_version.clone()).collect();
        for version in versions.iter().filter(|version| *version != self.api_version) {
            // The scale subresource works on a `Scale`, which is the same in all versions.
            if self.subresource == "scale" {
                shapes.insert(version, self.shape);
            } else if let Some(converted) =
                unless_missing(self.versioned(live).to(version, self.convert), "")?
            {
                shapes.insert(version, converted.shape);
                others.insert(version.clone(), converted.value.into_owned());
            }
        }
        entries.retain(|entry| shapes.contains_key(entry.api_version.as_str()));
        for entry in entries.iter_mut().filter(|_| self.subresource != "scale") {
            entry.fields.fit(shapes[entry.api_version.as_str()]);
        }
        Ok(others)
    }

    /// Takes from `entries` the fields that the step from `old` to `new` changes. Returns the fields written,
    /// and those of them that had an owner.
    fn take_fields(
        &self,
        old: &Value,
        old_versions: &BTreeMap<String, Value>,
        new: &Value,
        entries: &mut [Entry],
    ) -> Result<(FieldSet, Vec<Entry>), String> {
        let changes = self.compare(self.shape, old, new);
        let mut changes_elsewhere = BTreeMap::new();
        for (version, old) in old_versions {
            if entries.iter().any(|entry| entry.api_version == *version)
                && let Some(new) = unless_missing(
                    self.versioned(new).to(version, self.convert),
                    "failed to convert new object: ",
                )?
            {
                changes_elsewhere.insert(version, self.compare(new.shape, old, &new.value));
            }
        }
        let mut taken = Vec::new();
        for entry in entries {
            let changes = changes_elsewhere.get(&entry.api_version).unwrap_or(&changes);
            let fields = entry.fields.intersection(&changes.written);
            entry.fields.subtract(&fields);
            entry.fields.subtract(&changes.removed);
            if !fields.is_empty() {
                taken.push(Entry { fields, ..entry.clone() });
            }
        }
        Ok((changes.written, taken))
    }

    fn compare(&self, shape: Shape, old: &Value, new: &Value) -> Changes {
        let reset = FieldSet::of_fields(self.reset_fields);
        let mut changes = values::compare(shape, Some(old), Some(new));
        changes.written.cut(&reset);
        changes.removed.cut(&reset);
        changes
    }

    /// kubectl may take over the fields that still are as its client-side apply left them.
    fn forgive_client_side_apply(&self, live: &Value, conflicts: &mut [Entry]) {
        let annotation =
            live["metadata"]["annotations"][LAST_APPLIED].as_str().filter(|_| self.manager == "kubectl");
        let Some(last) = annotation.and_then(|text| json::parse(text).ok()) else { return };
        if last["apiVersion"] == self.api_version && self.shape.misfits(&last, Duplicates::Refused).is_none()
        {
            let mut untouched = values::fields(self.shape, &last);
            let changes = values::compare(self.shape, Some(&last), Some(live));
            untouched.subtract(&changes.written);
            untouched.subtract(&changes.removed);
            for entry in conflicts {
                entry.fields.subtract(&untouched);
            }
        }
    }
}

/// An applied configuration must say what it is.
pub fn check_type(config: &Value, api_version: &str, kind: &str) -> Result<(), Status> {
    if config["apiVersion"] == api_version && config["kind"] == kind {
        return Ok(());
    }
    Err(Status::bad_request(format!("invalid object type: {}", gvk(config))))
}

fn gvk(object: &Value) -> String {
    let api_version = object["apiVersion"].text();
    let kind = object["kind"].text();
    format!("{}{api_version}, Kind={kind}", if api_version.contains('/') { "" } else { "/" })
}

/// The refusal of an apply, from the disputed fields of each other manager.
fn refusal(mut conflicts: Vec<Entry>) -> Status {
    conflicts.sort_unstable_by_key(Entry::describe);
    let (mut causes, mut lines) = (Vec::new(), Vec::new());
    for entry in &conflicts {
        let manager = entry.describe();
        lines.push(format!("conflicts with {manager}:"));
        for field in entry.fields.paths() {
            lines.push(format!("- {field}"));
            causes.push(StatusCause {
                reason: "FieldManagerConflict".into(),
                message: format!("conflict with {manager}"),
                field,
            });
        }
    }
    let message = match &causes[..] {
        [one] => format!("Apply failed with 1 conflict: {}: {}", one.message, one.field),
        _ => format!("Apply failed with {} conflicts: {}", causes.len(), lines.join("\n")),
    };
    Status::new(409, "Conflict", message).with_causes(causes)
}

/// Keeps client-side apply's annotation true, so that one can go back to it.
fn refresh_last_applied(object: &mut Value, config: &Value) {
    fn annotations(object: &mut Value) -> Option<&mut Map<String, Value>> {
        object.pointer_mut("/metadata/annotations")?.as_object_mut()
    }
    let Some(present) =
        annotations(object).filter(|all| all.get(LAST_APPLIED).is_some_and(|text| text != ""))
    else {
        return;
    };
    let mut config = config.clone();
    annotations(&mut config).map(|all| all.remove(LAST_APPLIED));
    present.insert(LAST_APPLIED.into(), (json::to_string(&config) + "\n").into());
    if present.iter().map(|(key, text)| key.len() + text.text().len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        present.remove(LAST_APPLIED);
    }
}

/// The fields that one entry of `managedFields` claims.
pub fn managed_paths(entry: &Value) -> Vec<String> {
    FieldSet::decode(&entry["fieldsV1"]).unwrap_or_default().paths()
}

/// Undoes the new times in `managedFields` if they are all that a write would change, so that it is skipped.
pub fn keep_times_if_unchanged(live: &Value, new: &mut Value) {
    fn timeless(entry: &Value) -> impl Iterator<Item = (&String, &Value)> {
        entry.entries().filter(|(name, _)| *name != "time")
    }
    // Entries are sorted by time and compared in place, so a new time that reorders them is a change.
    let before = live.meta("managedFields");
    let after = new.meta("managedFields").items();
    let is_same = |(old, new)| timeless(old).eq(timeless(new));
    if !after.is_empty()
        && before.items().len() == after.len()
        && before.items().iter().zip(after).all(is_same)
    {
        let after = std::mem::replace(new.slot("metadata").slot("managedFields"), before.clone());
        if new != live {
            new.set_meta("managedFields", after);
        }
    }
}

/// kubectl's move from client-side to server-side apply: the `managedFields` of `object` once `applier` has
/// the fields of those who wrote the last-applied annotation. `None` if there are none.
pub fn upgrade_to_apply(object: &Value, applier: &str) -> Option<Value> {
    let mut all = entries::read(object)?;
    let annotation = FieldSet::decode(
        &json::parse(&format!(r#"{{"f:metadata":{{"f:annotations":{{"f:{LAST_APPLIED}":{{}}}}}}}}"#)).ok()?,
    )?;
    let is_update = |entry: &Entry| entry.operation == Operation::Update && entry.subresource.is_empty();
    let writers =
        all.iter().filter(|entry| is_update(entry) && !entry.fields.intersection(&annotation).is_empty());
    let names: Vec<String> = writers.map(|entry| entry.manager.clone()).collect();
    let upgraded: Vec<Entry> =
        all.extract_if(.., |entry| is_update(entry) && names.contains(&entry.manager)).collect();
    if upgraded.is_empty() {
        return None;
    }
    for old in upgraded {
        let entry = Entry { manager: applier.into(), operation: Operation::Apply, ..old };
        match all.iter_mut().find(|present| present.is_same_manager(&entry)) {
            Some(present) if present.api_version == entry.api_version => present.fields.unite(entry.fields),
            Some(_) => {}
            None => all.push(entry),
        }
    }
    let mut holder = Value::Null;
    entries::write(&mut holder, all);
    holder.remove_meta("managedFields")
}
