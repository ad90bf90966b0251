//! The Validate stage.
//!
//! Mirrors the validation in `apiserver/pkg/registry/rest`: `BeforeCreate` and `BeforeUpdate`.

use serde_json::Value;

use super::route::Target;
use super::{Call, Server};
use crate::admission::policy;
use crate::kinds::Write;
use crate::rbac;
use api::{Fact, FieldError, Meta, Outcome, Path, Stage, Status, meta, names};
use text::json::ValueExt;

impl Call<'_> {
    pub(super) fn validate(
        &mut self,
        target: &Target,
        object: &Value,
        old: Option<&Value>,
    ) -> Result<(), Status> {
        let resource = &target.resource;
        if resource.group == rbac::GROUP {
            self.enter(Stage::Authorize);
            rbac::confirm_no_escalation(&self.server.store, &self.user, &resource.plural, object, old)?;
        }
        self.enter(Stage::Validate);
        self.notes.firm_warnings = self.notes.warnings.len();
        let mut errors = resource.strategy.validate(object, &self.server.write(target, old), &mut self.notes);
        if errors.is_empty() {
            errors.extend(policy::check_author(resource, object, old, &self.user, self.server));
        }
        if let Some(old) = old {
            let metadata = &object["metadata"];
            let mut common =
                meta::validate(metadata, names::path_segment, &Path::new("metadata"), self.server.release());
            common.extend(meta::validate_update(metadata, &old["metadata"], self.server.release()));
            errors.splice(..0, common);
        }
        if !errors.is_empty() {
            self.notes.warnings.truncate(self.notes.firm_warnings);
            return Err(self.invalid(&resource.group, object["kind"].text(), object.name(), &errors));
        }
        self.leave(Outcome::Passed);
        self.snapshot(object);
        Ok(())
    }

    pub(super) fn invalid(&mut self, group: &str, kind: &str, name: &str, errors: &[FieldError]) -> Status {
        self.enter(Stage::Validate);
        for error in errors {
            self.notes.add(|| Fact::Invalid(error.clone().into()));
        }
        Status::invalid(group, kind, name, errors)
    }
}

impl Server {
    pub(super) fn write<'a>(&'a self, target: &'a Target, old: Option<&'a Value>) -> Write<'a> {
        let subresource = if target.subresource == "scale" { "" } else { &target.subresource };
        let dry_run = target.options.dry_run;
        Write {
            release: self.release(),
            resource: &target.resource,
            old,
            subresource,
            dry_run,
            now: self.now,
            seed: self.line.first_revision().unwrap_or(self.store.revision()),
            store: &self.store,
            settings: &self.settings,
        }
    }
}
