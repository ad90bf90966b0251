//! Takes a CRD from its creation to being served, and deletes its objects before it goes.
//!
//! Mirrors the controllers of `apiextensions-apiserver/pkg/controller`: `establish`, `apiapproval` and
//! `finalizer`.

mod naming;

use rpds::RedBlackTreeSetSync;

use super::{Client, Controller, Item, Queue};
use crate::kinds::crd::approval::{Approval, approval};
use crate::kinds::crd::{self, CLEANUP_FINALIZER, Condition, Definition, conversion};
use crate::server::Server;
use crate::store::{Change, Key};
use api::{GroupResource, Meta, Request, Status, media};
use text::json::{self, ValueExt};

#[derive(Clone, Default)]
pub struct DefinitionController {
    claims: naming::Claims,
    /// The CRDs that ask for names which they have not been given.
    waiting: RedBlackTreeSetSync<Key>,
}

impl Controller for DefinitionController {
    fn name(&self) -> &'static str {
        "crd-controller"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let key = |name: &str| Key::new(&GroupResource::new(crd::GROUP, crd::PLURAL), "", name);
        if change.key.is(crd::GROUP, crd::PLURAL) {
            queue.add(change.key.clone());
            if change.new.as_ref().is_some_and(|crd| Definition::read(crd).is_waiting_for_names()) {
                self.waiting.insert_mut(change.key.clone());
            } else {
                self.waiting.remove_mut(&change.key);
            }
            // A name that is given up may be one that another CRD waits for.
            if self.claims.follow(change) {
                for other in &self.waiting {
                    queue.add(other.clone());
                }
            }
        } else if change.new.is_none() {
            let definition = key(&change.key.resource.to_string());
            if server.store.get(&definition).is_some_and(|crd| crd.is_terminating()) {
                queue.add(definition);
            }
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(crd) = client.cached(key) else { return Ok(()) };
        let definition = Definition::read(&crd);
        let now = client.server().now;
        let mut status = crd["status"].clone();
        let mut conditions = Vec::new();
        if definition.is_waiting_for_names() {
            let (names, verdict) = self.claims.grant(&definition);
            status.set("acceptedNames", names.to_json());
            conditions.push(verdict);
        }
        if !definition.is_established() {
            let has_names = conditions.first().is_none_or(|verdict| verdict.is_true);
            conditions.push(establishment(&definition, has_names));
        }
        conditions.extend(approval(&crd, &definition.spec.group).map(conformance));
        let is_ours_to_delete = crd.is_terminating() && crd.has_finalizer(CLEANUP_FINALIZER);
        if is_ours_to_delete {
            conditions.push(Condition::new(
                "Terminating",
                true,
                "InstanceDeletionInProgress",
                "CustomResource deletion is in progress",
            ));
        }
        for condition in conditions {
            condition.set_in(&mut status, now);
        }
        if status != crd["status"] {
            let patch = crate::patch::merge::two_way(&crd["status"], &status);
            send(
                client,
                client
                    .request("PATCH", key, "status")?
                    .with_json(media::MERGE_PATCH, &json::object([("status", patch)])),
            )?;
        }
        if is_ours_to_delete && delete_objects(&definition, client)? {
            client.retain_in_metadata(key, "finalizers", &|finalizer| finalizer != CLEANUP_FINALIZER)?;
        }
        Ok(())
    }
}

/// These controllers are part of the API server, and own their fields under its name.
fn send(client: &mut Client, request: Request) -> Result<(), Status> {
    client
        .send(
            request
                .with_header("User-Agent", "kube-apiserver/v1.34.3")
                .with_header("Accept", media::METADATA),
        )
        .map(drop)
}

fn establishment(crd: &Definition, has_names: bool) -> Condition {
    let (is_true, reason, message) = match conversion::ca_bundle_problem(crd) {
        _ if !has_names => (false, "NotAccepted", "not all names are accepted"),
        Some(_) => (false, "InvalidCABundle", "The conversion webhook CABundle is invalid"),
        None => (true, "InitialNamesAccepted", "the initial names have been accepted"),
    };
    Condition::new("Established", is_true, reason, message)
}

fn conformance((approval, message): (Approval, String)) -> Condition {
    let reason = match approval {
        Approval::Approved => "ApprovedAnnotation",
        Approval::Unapproved => "UnapprovedAnnotation",
        Approval::Missing => "MissingAnnotation",
        Approval::Invalid => "InvalidAnnotation",
    };
    Condition::new("KubernetesAPIApprovalPolicyConformant", approval == Approval::Approved, reason, &message)
}

/// Returns whether none is left. An object with a finalizer wakes the controller again when it goes.
fn delete_objects(crd: &Definition, client: &mut Client) -> Result<bool, Status> {
    let resource = crd.group_resource();
    if !client.server().registry.versions(&resource).iter().any(|version| version.conventions.custom) {
        return Ok(true);
    }
    let census = client.server().store.census(&resource, "");
    if census.terminating == census.objects {
        return Ok(census.objects == 0);
    }
    let objects: Vec<_> =
        client.server().store.list(&resource.group, &resource.resource, "").cloned().collect();
    for object in objects.iter().filter(|object| !object.is_terminating()) {
        let key = Key::of(&resource, object);
        match client.request("DELETE", &key, "").and_then(|request| send(client, request)) {
            // The real controller works on storage, so it needs no served version and passes no admission.
            Err(refusal) if refusal.code < 500 && object.meta("finalizers").is_null() => client.erase(&key),
            outcome => outcome?,
        }
    }
    Ok(client.server().store.list(&resource.group, &resource.resource, "").next().is_none())
}
