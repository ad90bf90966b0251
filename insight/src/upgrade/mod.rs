//! What a new edition of a CRD breaks: in its schemas, and for the objects that are stored.

mod changes;
mod objects;
mod old_values;
mod schemas;

use messages::editor::Location;
use serde_json::Value;

use self::changes::Edition;
pub(crate) use self::objects::lost_fields;
pub use self::objects::{Fate, ObjectFate, Outcome};
use super::manifest::{self, Manifest};
use super::paths;
use super::source::File;
use super::trial::{Effect, Trial};
use api::{BadValue, FieldError, Meta};
use cluster::Cluster;
use cluster::kinds::crd;
use text::json::ValueExt;

#[derive(Debug)]
pub struct Upgrade {
    /// The CRD's name.
    pub name: String,
    /// Where the new CRD begins.
    pub location: Location,
    /// Why the server refuses the new CRD. If it does, `objects` is empty.
    pub refusals: Vec<Refusal>,
    /// The changes that can break a client or an object, and those that only seem to.
    pub changes: Vec<Change>,
    /// Every stored object.
    pub objects: Vec<ObjectFate>,
}

#[derive(Debug)]
pub struct Refusal {
    /// In the server's words.
    pub reason: String,
    pub location: Location,
}

#[derive(Debug)]
pub struct Change {
    /// The sort of change, such as `field-removed` or `maximum`. Lists of accepted changes hold it.
    pub check: String,
    /// What tells it from others of its sort at that field: a name, a rule, or a keyword's new value.
    pub subject: String,
    pub severity: Severity,
    /// Empty if it concerns all versions.
    pub version: String,
    /// The field of the objects, such as `spec.ports[].name`. Empty for the root, and outside the schema.
    pub field: String,
    /// One sentence. Backticks enclose code.
    pub text: String,
    /// Where the change is in the new CRD.
    pub location: Location,
}

/// How much a finding matters, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Nothing that worked stops working.
    Note,
    /// Something may break, or behaves differently.
    Warning,
    /// A request that worked is refused, or data is lost.
    Error,
}

/// Compares each CRD of a file with the one of that name in the cluster.
pub fn upgrades(cluster: &Cluster, file: File) -> Vec<Upgrade> {
    upgrades_from(cluster, &[], file)
}

/// The same, for a cluster that had to take the CRDs without their conversion webhooks. `written` has them whole.
pub fn upgrades_from(cluster: &Cluster, written: &[Value], file: File) -> Vec<Upgrade> {
    let manifests = manifest::search(&[file], "", &|manifest| manifest.is_definition());
    manifests.iter().filter_map(|manifest| upgrade(cluster, written, manifest)).collect()
}

/// Compares a CRD with the one of that name in the cluster, if there is one.
pub(crate) fn upgrade(cluster: &Cluster, written: &[Value], manifest: &Manifest) -> Option<Upgrade> {
    let name = manifest.value.name();
    let stored = cluster.store().find(crd::GROUP, crd::PLURAL, "", name)?;
    let mut old = Edition::new(stored);
    if let Some(written) = written.iter().find(|written| written.name() == name) {
        old.definition.spec.conversion.strategy = written["spec"]["conversion"]["strategy"].text().into();
    }
    let mut upgraded = Trial::new(cluster);
    let refusals = replace(&mut upgraded, stored, manifest);
    let objects = if refusals.is_empty() { objects::fates(cluster, &upgraded, stored) } else { Vec::new() };
    let changes = changes::between(&old, manifest);
    Some(Upgrade { name: name.into(), location: manifest.location("kind"), refusals, changes, objects })
}

/// Replaces the whole spec, whatever was applied before, and returns the reasons for a refusal.
fn replace(trial: &mut Trial, stored: &Value, manifest: &Manifest) -> Vec<Refusal> {
    let new = &manifest.value;
    let refusal = |reason, path: &str| Refusal { reason, location: manifest.location(path) };
    let Some(resource) = trial.resource_of(new) else {
        let reason =
            format!("no matches for kind \"{}\" in version \"{}\"", crd::KIND, new["apiVersion"].text());
        return vec![refusal(reason, "apiVersion")];
    };
    let mut replacement = new.clone();
    for field in ["uid", "resourceVersion"] {
        replacement.slot("metadata").copy_field(field, &stored["metadata"]);
    }
    let path = resource.path("", new.name());
    // kubectl refuses an unknown field.
    trial.field_validation = "Strict";
    let verdict = trial.write("PUT", &path, &replacement, Effect::Store);
    trial.field_validation = "Ignore";
    let of_field = |error| refusal(without_go_struct(error), &paths::written_path(&error.path.to_field()));
    let refusals: Vec<Refusal> = verdict.trace.errors().map(of_field).collect();
    if refusals.is_empty() {
        Vec::from_iter(verdict.refusal.map(|status| refusal(status.message, "kind")))
    } else {
        refusals
    }
}

/// The server may quote all the versions with their schemas, before it says what is wrong with them.
fn without_go_struct(error: &FieldError) -> String {
    match error.value {
        BadValue::Verbatim(_) => FieldError { value: BadValue::Omitted, ..error.clone() }.to_string(),
        _ => error.to_string(),
    }
}
