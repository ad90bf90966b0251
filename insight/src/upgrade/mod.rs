//! What a new edition of a CRD breaks: in its schemas, and for the objects that are stored.

mod changes;

use messages::editor::Location;
use serde_json::Value;

use super::manifest::{self, Manifest};
use super::source::File;
use super::trial::{self, Effect, Trial};
use api::{Meta, Request, media};
use cluster::Cluster;
use cluster::kinds::{ResourceRef, crd, defined_by};
use schema::Trail;
use text::json::ValueExt;

#[derive(Debug)]
pub struct Upgrade {
    /// The CRD's name.
    pub name: String,
    /// Why the server refuses the new CRD. If it does, `objects` is empty.
    pub refusals: Vec<String>,
    /// The changes that can break a client or an object.
    pub changes: Vec<Change>,
    /// Every stored object.
    pub objects: Vec<ObjectFate>,
}

#[derive(Debug)]
pub struct Change {
    /// Empty if it concerns all versions.
    pub version: String,
    /// The field of the objects, such as `spec.ports[].name`. Empty for the root, and outside the schema.
    pub field: String,
    /// One sentence. Backticks enclose code.
    pub text: String,
    /// Where the change is in the new CRD.
    pub location: Location,
}

#[derive(Debug)]
pub struct ObjectFate {
    pub namespace: String,
    pub name: String,
    pub fate: Fate,
    /// The server's errors, whether it refuses or forgives them.
    pub errors: Vec<String>,
    /// The fields that reads no longer show, and that the next write drops for good.
    pub lost: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Valid,
    /// It breaks the new schema, but ratcheting lets updates through that leave those fields alone.
    Forgiven,
    /// Every update is refused until it mends the object.
    Invalid,
}

/// Compares each CRD of a file with the one of that name in the cluster.
pub fn upgrades(cluster: &Cluster, file: File) -> Vec<Upgrade> {
    let manifests = manifest::search(&[file], "", &|manifest| manifest.is_definition());
    manifests.iter().filter_map(|manifest| upgrade(cluster, manifest)).collect()
}

/// Compares a CRD with the one of that name in the cluster, if there is one.
pub fn upgrade(cluster: &Cluster, manifest: &Manifest) -> Option<Upgrade> {
    let new = &manifest.value;
    let old = cluster.store().find(crd::GROUP, crd::PLURAL, "", new.name())?;
    let (mut before, mut after) = (Trial::new(cluster), Trial::new(cluster));
    let resource = after.resource_of(new)?;
    // The whole spec is replaced, whatever was applied before.
    let mut replacement = new.clone();
    replacement.set("metadata", old["metadata"].clone());
    let refusals = after.write("PUT", &resource.path("", new.name()), &replacement, Effect::Store).reasons();

    let (stored_as, mut objects) = (defined_by(old), Vec::new());
    for stored in cluster.store().list(&stored_as.group, &stored_as.resource, "") {
        if !refusals.is_empty() {
            break;
        }
        // An object is looked at in the version that it is stored in, as long as that is served.
        let served = |trial: &Trial| {
            trial.resource_of(stored).or_else(|| trial.cluster.registry().any_version(&stored_as))
        };
        if let (Some(old), Some(new)) = (&served(&before), &served(&after)) {
            objects.push(fate(stored, before.live(old, stored), new, &mut after));
        }
    }
    Some(Upgrade { name: new.name().into(), refusals, changes: changes::between(old, manifest), objects })
}

fn fate(stored: &Value, was: Option<Value>, resource: &ResourceRef, after: &mut Trial) -> ObjectFate {
    let lost = match (&was, &after.live(resource, stored)) {
        (Some(was), Some(is)) => lost_fields(was, is),
        _ => Vec::new(),
    };
    let touch = Request::new("PATCH", &trial::path_of(resource, stored, stored.name()));
    let verdict = after.send(
        touch.with_body(media::MERGE_PATCH, r#"{"metadata":{"annotations":{"upgrade":""}}}"#),
        Effect::DryRun,
    );
    let forgiven = verdict.forgiven();
    let (fate, errors) = match verdict.reasons() {
        reasons if !reasons.is_empty() => (Fate::Invalid, reasons),
        _ if !forgiven.is_empty() => (Fate::Forgiven, forgiven),
        _ => (Fate::Valid, Vec::new()),
    };
    ObjectFate { namespace: stored.namespace().into(), name: stored.name().into(), fate, errors, lost }
}

/// The fields of `was` that `is` doesn't have.
pub fn lost_fields(was: &Value, is: &Value) -> Vec<String> {
    let mut lost = Vec::new();
    find_lost(was, is, &Trail::ROOT, &mut lost);
    lost
}

fn find_lost(was: &Value, is: &Value, trail: &Trail, lost: &mut Vec<String>) {
    for (name, value) in was.entries() {
        match is.get(name) {
            Some(kept) => find_lost(value, kept, &Trail::Field(trail, name), lost),
            None => lost.push(Trail::Field(trail, name).dotted()),
        }
    }
    for (index, (item, kept)) in was.items().iter().zip(is.items()).enumerate() {
        find_lost(item, kept, &Trail::Index(trail, index), lost);
    }
}
