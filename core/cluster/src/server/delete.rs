//! DELETE: at once, or by marking an object that finalizers hold.
//!
//! Mirrors `DeleteResource` and `DeleteCollection` of `apiserver/pkg/endpoints/handlers`, and `Store.Delete` of
//! `apiserver/pkg/registry/generic/registry`.

use std::sync::Arc;

use serde_json::Value;

use super::Call;
use super::route::Target;
use crate::kinds::{Resource, crd};
use crate::store::Key;
use api::meta::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use api::{GroupResource, Meta, Release, Response, Stage, Status};
use text::json::ValueExt;

pub(super) enum Deletion {
    Done,
    Pending(Arc<Value>),
}

impl Call<'_> {
    pub(super) fn delete(&mut self, target: &Target) -> Result<Response, Status> {
        let old = self.load(target)?.ok_or_else(|| target.not_found())?;
        match self.delete_object(target, &old)? {
            Deletion::Pending(marked) => self.respond(200, target, &marked),
            Deletion::Done if target.resource.conventions.returns_deleted_object => {
                self.respond(200, target, &old)
            }
            Deletion::Done => {
                let mut status =
                    Status::new(200, "", String::new()).about(&target.resource.group_resource(), old.name());
                status.details.get_or_insert_default().uid = old.uid().into();
                Ok(status.response())
            }
        }
    }

    pub(super) fn delete_collection(&mut self, target: &Target) -> Result<Response, Status> {
        let filter = self.filter(target)?;
        let page = self.select(target, &filter)?;
        // The trace tells of one object: the first that is refused, or else the last.
        let start = self.checkpoint();
        let mut first_refusal = None;
        for object in &page.objects {
            self.return_to(&start);
            if let Err(refusal) = self.delete_object(target, object)
                && first_refusal.is_none()
            {
                first_refusal = Some((refusal, self.checkpoint()));
            }
        }
        if let Some((refusal, checkpoint)) = first_refusal {
            self.return_to(&checkpoint);
            return Err(refusal);
        }
        self.respond_list(target, &page)
    }

    fn delete_object(&mut self, target: &Target, old: &Value) -> Result<Deletion, Status> {
        self.mutate(target, None, Some(old))?;
        self.enter(Stage::Store);
        check_preconditions(target, old, self.server.release())?;
        self.admit(target, None, Some(old))?;
        self.delete_admitted(target, old)
    }

    pub(super) fn delete_admitted(&mut self, target: &Target, old: &Value) -> Result<Deletion, Status> {
        let mut marked = old.clone();
        set_cascade_finalizers(&mut marked, &target.options.json);
        if !old.is_terminating() {
            marked.set_meta("deletionTimestamp", self.server.now.to_string());
            target.resource.strategy.begin_deletion(&mut marked, self.server.now);
        }
        if is_held(&target.resource, &marked) {
            return self.save(target, marked).map(Deletion::Pending);
        }
        self.remove(target, &Key::of(&target.resource.stored_as(), old));
        Ok(Deletion::Done)
    }
}

/// Whether something must still happen before the object may go.
pub fn is_held(resource: &Resource, object: &Value) -> bool {
    !object.meta("finalizers").items().is_empty()
        || (resource.conventions.spec_finalizers && !object["spec"]["finalizers"].items().is_empty())
}

pub(super) fn check_preconditions(target: &Target, object: &Value, release: Release) -> Result<(), Status> {
    let checks =
        [("uid", "UID", "deleted and then recreated"), ("resourceVersion", "ResourceVersion", "modified")];
    for (field, label, fate) in checks {
        let found = object.meta(field).text();
        if let Some(expected) =
            target.options.json["preconditions"][field].as_str().filter(|expected| *expected != found)
        {
            // The storage of CRDs checks them first, in words of its own.
            if target.resource.is(crd::GROUP, crd::PLURAL) {
                let what = if release.has_lower_case_crd_precondition_errors() {
                    "precondition"
                } else {
                    "Precondition"
                };
                let why = format!(
                    "{what} failed: {label} in precondition: {expected}, {label} in object meta: {found}"
                );
                return Err(Status::conflict(&target.resource.group_resource(), object.name(), &why));
            }
            let why = format!(
                "the {label} in the precondition ({expected}) does not match the {label} in record ({found}). The object might have been {fate}"
            );
            let kind = GroupResource::new(&target.resource.group, &target.resource.kind);
            return Err(Status::conflict(&kind, object.name(), &why));
        }
    }
    Ok(())
}

/// Leaves the garbage collector its instructions. Without a policy, those that the object has stand.
fn set_cascade_finalizers(object: &mut Value, options: &Value) {
    let wanted = match (options["orphanDependents"].as_bool(), options["propagationPolicy"].text()) {
        (Some(true), _) | (_, "Orphan") => Some(ORPHAN_FINALIZER),
        (_, "Foreground") => Some(FOREGROUND_FINALIZER),
        (None, "") => return,
        _ => None,
    };
    if wanted.is_some_and(|finalizer| object.has_finalizer(finalizer)) {
        return;
    }
    let others = object
        .meta("finalizers")
        .texts()
        .filter(|name| ![ORPHAN_FINALIZER, FOREGROUND_FINALIZER].contains(name));
    let finalizers: Vec<&str> = others.chain(wanted).collect();
    if finalizers.is_empty() {
        object.remove_meta("finalizers");
    } else {
        object.set_meta("finalizers", Value::from(finalizers));
    }
}
