//! What becomes of the stored objects. Each is read and labelled through every served version.

use serde_json::Value;

use super::Severity;
use crate::paths;
use crate::trial::{Effect, Trial};
use api::{Cause, FieldError, Meta, Path, Request, Segment, Stage, media};
use cluster::kinds::{ResourceRef, crd, defined_by};
use cluster::{Cluster, Pace};
use schema::{ListType, Schema, Trail};
use text::json::ValueExt;

const LABEL: &str = r#"{"metadata":{"labels":{"upgrade-check":""}}}"#;

#[derive(Debug)]
pub struct ObjectFate {
    pub namespace: String,
    pub name: String,
    /// Each served version is in one of these.
    pub outcomes: Vec<Outcome>,
}

/// What the clients of some versions meet.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub versions: Vec<String>,
    pub fate: Fate,
    /// The server's errors, whether it refuses or forgives them.
    pub errors: Vec<String>,
    /// The values that an update must leave as they are, or mend, for the errors to be forgiven.
    pub frozen: Vec<String>,
    /// The fields that a read doesn't show, or that a write drops for good.
    pub lost: Vec<String>,
    /// Whether all of this was so before the upgrade.
    pub is_old: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Valid,
    /// It breaks the new schema, but ratcheting lets updates through that leave the frozen values alone.
    Forgiven,
    /// The same, but a whole section such as `spec` is frozen.
    Stuck,
    /// Every update is refused until it mends the object.
    Invalid,
    /// The conversion webhook fails, or can't be reached.
    Unconverted,
}

impl Outcome {
    /// `None` if the object is valid and whole.
    pub fn severity(&self) -> Option<Severity> {
        match self.fate {
            Fate::Valid if self.lost.is_empty() => None,
            _ if self.is_old => Some(Severity::Note),
            Fate::Forgiven if self.lost.is_empty() => Some(Severity::Warning),
            _ => Some(Severity::Error),
        }
    }

    /// Whether the object suffers something that it did not before the upgrade.
    pub fn is_new_harm(&self) -> bool {
        self.severity() > Some(Severity::Note)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.fate == other.fate && self.errors == other.errors && self.lost == other.lost
    }

    fn is_no_worse_than(&self, earlier: &Self) -> bool {
        (self.fate == Fate::Valid || self.fate == earlier.fate)
            && self.errors.iter().all(|error| earlier.errors.contains(error))
            && self.lost.iter().all(|field| earlier.lost.contains(field))
    }
}

/// `upgraded` is `cluster` with the new edition of the CRD `old`.
pub fn fates(cluster: &Cluster, upgraded: &Trial, old: &Value) -> Vec<ObjectFate> {
    let mut before = Client::of_each_version(Trial::new(cluster), old);
    let mut after = Client::of_each_version(upgraded.clone(), old);
    let resource = defined_by(old);
    let mut fates = Vec::new();
    for stored in cluster.store().list(&resource.group, &resource.resource, "") {
        let original = Original::new(stored, &mut before);
        let mut outcomes: Vec<Outcome> = Vec::new();
        for client in &mut after {
            let mut outcome = client.try_object(&original);
            if outcome.severity().is_some()
                && let Some(earlier) =
                    before.iter_mut().find(|earlier| earlier.resource.version == client.resource.version)
            {
                outcome.is_old = outcome.is_no_worse_than(&earlier.try_object(&original));
            }
            match outcomes
                .iter_mut()
                .find(|other| other.is_same_as(&outcome) && other.is_old == outcome.is_old)
            {
                Some(same) => same.versions.append(&mut outcome.versions),
                None => outcomes.push(outcome),
            }
        }
        fates.push(ObjectFate { namespace: stored.namespace().into(), name: stored.name().into(), outcomes });
    }
    fates
}

/// A client of one version, with a copy of the cluster that no other writes to.
struct Client {
    trial: Trial,
    resource: ResourceRef,
    /// Whether a field may have another name in another version.
    has_webhook: bool,
}

/// An object before the upgrade.
struct Original<'a> {
    stored: &'a Value,
    /// Without the fields that its schema had ceased to have.
    content: Value,
    /// What each served version showed, if a webhook converted it.
    views: Vec<Value>,
}

impl<'a> Original<'a> {
    fn new(stored: &'a Value, clients: &mut [Client]) -> Self {
        let mut content = stored.clone();
        let version = api::split_api_version(stored["apiVersion"].text()).1;
        let stored_as = clients.first().and_then(|client| client.resource.sibling(version));
        if let Some(schema) = stored_as.and_then(|resource| resource.strategy.schema()) {
            schema::prune(&mut content, schema, &mut api::Notes::default());
        }
        let mut views = Vec::new();
        for client in clients.iter_mut().filter(|client| client.has_webhook) {
            views.extend(client.trial.live(&client.resource, stored));
        }
        if views.is_empty() {
            views.push(content.clone());
        }
        Self { stored, content, views }
    }
}

impl Client {
    fn of_each_version(mut trial: Trial, definition: &Value) -> Vec<Self> {
        // What an operator does to a labelled object is not the upgrade's doing.
        trial.cluster.hold(Pace::Held);
        let current = trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", definition.name());
        let has_webhook =
            current.is_some_and(|current| crd::Definition::read(current).spec.conversion.is_by_webhook());
        let defined = defined_by(definition);
        let served = trial
            .cluster
            .registry()
            .in_group(&defined.group)
            .filter(|resource| resource.plural == defined.resource);
        served.map(|resource| Self { trial: trial.clone(), resource, has_webhook }).collect()
    }

    fn try_object(&mut self, original: &Original) -> Outcome {
        let Self { trial: written, resource, has_webhook } = self;
        let stored = original.stored;
        let read = written.live(resource, stored);
        let label = Request::new("PATCH", &resource.path(stored.namespace(), stored.name()));
        let verdict = written.send(label.with_body(media::MERGE_PATCH, LABEL), Effect::Store);

        let mut frozen = Vec::new();
        if let (Some(read), Some(schema), None) = (&read, resource.strategy.schema(), &verdict.refusal) {
            frozen.extend(verdict.trace.ratcheted().filter_map(|error| frozen_by(error, read, schema)));
        }
        let fate = match verdict.trace.refusal() {
            Some(step) if step.stage == Stage::Convert => Fate::Unconverted,
            _ if verdict.refusal.is_some() => Fate::Invalid,
            _ if frozen.iter().any(|path| path.0.len() <= 1) => Fate::Stuck,
            _ if verdict.trace.ratcheted().next().is_some() => Fate::Forgiven,
            _ => Fate::Valid,
        };
        let errors = if verdict.refusal.is_some() { verdict.reasons() } else { verdict.forgiven() };

        let mut lost = Vec::new();
        if *has_webhook {
            for view in &original.views {
                let now = written.resource_of(view).and_then(|version| written.live(&version, stored));
                lost.extend(now.iter().flat_map(|now| lost_fields(view, now)));
            }
        } else {
            let kept = written.cluster.store().find(
                &resource.group,
                &resource.plural,
                stored.namespace(),
                stored.name(),
            );
            for now in read.iter().chain(kept.map(AsRef::as_ref)) {
                lost.append(&mut lost_fields(&original.content, now));
            }
        }
        lost.retain(|field| !field.starts_with("metadata."));
        Outcome {
            versions: vec![resource.version.clone()],
            fate,
            errors,
            frozen: in_order(frozen.iter().map(Path::to_field).collect()),
            lost: in_order(lost),
            is_old: false,
        }
    }
}

fn in_order(mut fields: Vec<String>) -> Vec<String> {
    fields.sort_unstable();
    fields.dedup();
    fields
}

/// The value whose being unchanged forgives an error: the one whose schema raised it or, since the items of a
/// list without keys have no old selves, the outermost such list around that.
fn frozen_by(error: &FieldError, object: &Value, root: &Schema) -> Option<Path> {
    // Once an object has a duplicate, it may get any number.
    if matches!(error.cause, Cause::RepeatedItem { .. }) {
        return None;
    }
    let (mut path, ..) = paths::follow(object, &error.field());
    let mut node = root;
    let mut depth = 0;
    for step in &path.0 {
        let inner = match step {
            Segment::Field(name) | Segment::Key(name) => node.field(name),
            Segment::Index(_) => node.items.as_deref().filter(|_| node.list_type == Some(ListType::Map)),
        };
        let Some(inner) = inner.filter(|inner| error.schema_path.starts_with(&*inner.path)) else { break };
        node = inner;
        depth += 1;
    }
    path.0.truncate(depth);
    Some(path)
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
