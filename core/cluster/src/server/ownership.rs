//! Tells the field manager who writes, and through which write path.
//!
//! Mirrors the use of `FieldManager`, of `apimachinery/pkg/util/managedfields`, in
//! `apiserver/pkg/endpoints/handlers`.

use std::cell::Cell;

use serde_json::Value;

use super::Server;
use super::route::Target;
use crate::kinds::crd;
use crate::patch::{FieldManager, OnConflict, Unconverted, Untrackable};
use api::{Meta, Notes, Stage, Status, split_api_version};
use text::json::ValueExt;

impl Server {
    /// Records in `object` who owns the fields that a create, an update or a patch sets.
    pub(super) fn track_owners(&self, target: &Target, old: Option<&Value>, object: &mut Value) {
        let is_sent = target.subresource.is_empty() && !object.meta("managedFields").items().is_empty();
        let mut outcome = Err(Untrackable);
        if lost_version(target, if is_sent { Some(object) } else { old }).is_none() {
            self.manage(target, &mut |manager| outcome = manager.update(old, object));
        }
        if outcome.is_err() {
            object.remove_meta("managedFields");
            if let Some(old) = old.filter(|_| self.release().keeps_owners_when_tracking_fails()) {
                object.slot("metadata").copy_field("managedFields", &old["metadata"]);
            }
        }
    }

    /// Merges a server-side apply into `old`. A refusal comes with the stage that is to blame.
    pub(super) fn merge_applied(
        &self,
        target: &Target,
        old: Option<&Value>,
        configuration: &Value,
    ) -> Result<Value, (Stage, Status)> {
        if let Some(version) = lost_version(target, old) {
            let message = format!("request to convert CR to an invalid group/version: {version}");
            return Err((Stage::Decode, Status::unknown(message)));
        }
        let on_conflict = if target.options.force { OnConflict::Force } else { OnConflict::Refuse };
        let mut merged = Ok(Value::Null);
        let stage =
            self.manage(target, &mut |manager| merged = manager.apply(old, configuration, on_conflict));
        merged.map_err(|refusal| (stage, refusal))
    }

    /// Returns the stage in which the action ended: Convert if a conversion failed.
    fn manage(&self, target: &Target, action: &mut dyn FnMut(&FieldManager)) -> Stage {
        let stage = Cell::new(Stage::Decode);
        let resource = &target.resource;
        let convert = |object: &Value, from: &str, to: &str| {
            let sibling = |api_version| resource.sibling(split_api_version(api_version).1);
            let (from, to) = sibling(from).zip(sibling(to)).ok_or(Unconverted::MissingVersion)?;
            let mut object = object.clone();
            // No webhook is asked about the blank object that stands for one being created.
            if !object.name().is_empty() {
                self.change_version(&mut object, from, to, &mut Notes::default()).map_err(|refusal| {
                    stage.set(Stage::Convert);
                    Unconverted::Failed(refusal.message)
                })?;
            }
            Ok((object, to.strategy.shape()))
        };
        let resets_metadata = if self.release().matches_reset_fields_to_status_writes() {
            resource.conventions.custom
        } else {
            resource.is(crd::GROUP, crd::PLURAL)
        };
        action(&FieldManager {
            manager: &target.options.field_manager,
            api_version: &resource.api_version(),
            kind: &resource.kind,
            subresource: &target.subresource,
            shape: resource.strategy.shape(),
            reset_fields: match target.subresource.as_str() {
                "status" if resets_metadata => &["metadata", "spec"],
                "status" | "approval" => &["spec"],
                _ if resource.has_status => &["status"],
                _ => &[],
            },
            now: &self.now.to_string(),
            convert: &convert,
        });
        stage.get()
    }
}

/// The version in which one of a custom resource's owners wrote, if its CRD no longer has it.
fn lost_version<'a>(target: &Target, object: Option<&'a Value>) -> Option<&'a str> {
    let resource = &target.resource;
    let mut versions = object?.meta("managedFields").items().iter().map(|entry| entry["apiVersion"].text());
    versions.find(|version| {
        let (group, name) = split_api_version(version);
        resource.conventions.custom && group == resource.group && resource.sibling(name).is_none()
    })
}
