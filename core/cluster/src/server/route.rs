//! The Route stage: which resource and verb a path means.

use super::options::Options;
use super::{Call, discovery};
use crate::kinds::ResourceRef;
use crate::store::Key;
use api::{GroupResource, Outcome, Response, Stage, Status, names};
use text::go::quote;

/// The answer of Go's HTTP server, which is plain text, to a path that nothing handles.
pub const NO_SUCH_PAGE: &str = "404 page not found";

/// What a request is about.
pub struct Target {
    pub resource: ResourceRef,
    /// Empty for a cluster-scoped kind, and for all namespaces.
    pub namespace: String,
    pub name: String,
    pub subresource: String,
    pub options: Options,
}

impl Target {
    pub fn key(&self) -> Key {
        Key::new(&self.resource.group_resource(), &self.namespace, &self.name)
    }

    pub fn not_found(&self) -> Status {
        Status::not_found(&self.resource.group_resource(), &self.name)
    }
}

impl Call<'_> {
    pub(super) fn route(&mut self) -> Result<Response, Status> {
        self.enter(Stage::Route);
        if self.info.resource.is_empty() {
            let response = discovery::serve(&self.server.registry, &self.info.path, self.request);
            let response = response.ok_or_else(|| self.no_route())?;
            self.leave(
                Outcome::Passed,
                "discovery",
                "The server describes itself; nothing is read from etcd.",
            );
            return Ok(response);
        }
        let resource = self.find_resource()?;
        if let Some(warning) = &resource.deprecation {
            self.notes.warn(warning.clone());
        }
        let target = Target {
            namespace: if resource.is_namespaced() { self.info.namespace.clone() } else { String::new() },
            name: self.info.name.clone(),
            subresource: self.info.subresource.clone(),
            options: Options::parse(&self.info, self.request)?,
            resource,
        };
        let resource = &target.resource;
        let served_by = if resource.conventions.custom { "a CRD" } else { "the server itself" };
        let detail = format!(
            "The path leads to {} in {}, defined by {served_by}.",
            resource.kind,
            resource.api_version()
        );
        self.leave(Outcome::Passed, format!("{} {}", resource.plural, resource.version), detail);

        match (self.info.verb.as_str(), target.subresource.as_str()) {
            ("create", _) if resource.conventions.review => self.review(&target),
            ("create", _) => self.create(&target),
            ("get", "scale") => self.get_scale(&target),
            ("get", "log") => self.get_log(&target),
            ("get", _) => self.get(&target),
            ("list", _) => self.list(&target),
            ("watch", _) => self.open_watch(&target),
            ("update" | "patch", "scale") => self.write_scale(&target),
            ("update", _) => self.replace(&target),
            ("patch", _) => self.patch(&target),
            ("delete", _) => self.delete(&target),
            _ => self.delete_collection(&target),
        }
    }

    fn find_resource(&mut self) -> Result<ResourceRef, Status> {
        let info = &self.info;
        let Some(resource) = self.server.registry.get(&info.group, &info.version, &info.resource) else {
            let missing = GroupResource::new(&info.group, &info.resource);
            self.explain_refusal(format!(
                "Nothing serves {missing} in {}: is its CRD established?",
                info.version
            ));
            return Err(self.no_route());
        };
        let (verb, custom) = (info.verb.as_str(), resource.conventions.custom);
        let lacks_namespace =
            resource.is_namespaced() && info.namespace.is_empty() && !matches!(verb, "list" | "watch");
        let stray_namespace =
            !resource.is_namespaced() && !info.namespace.is_empty() && !resource.is("", "namespaces");
        if stray_namespace || (lacks_namespace && (custom || !info.name.is_empty())) {
            return Err(self.no_route());
        }
        let verbs = if info.subresource.is_empty() {
            resource.verbs()
        } else {
            resource.subresource_verbs(&info.subresource)
        };
        if verbs.is_empty() {
            let refusal = if custom {
                Status::not_found(&resource.group_resource(), &info.name)
            } else {
                self.no_route()
            };
            self.explain_refusal(format!(
                "{} has no subresource {}.",
                resource.kind,
                quote(&info.subresource)
            ));
            return Err(refusal);
        }
        let misplaced_name = if verb == "create" {
            !info.name.is_empty()
        } else {
            info.name.is_empty() && matches!(verb, "update" | "patch")
        };
        match (verbs.contains(&verb), custom) {
            (false, true) => {
                let resource = resource.group_resource();
                let message =
                    format!("{verb} is not supported on resources of kind {}", quote(&resource.to_string()));
                Err(Status::new(405, "MethodNotAllowed", message).about(&resource, ""))
            }
            (true, true) if misplaced_name && verb != "create" => {
                Err(Status::bad_request("name must be provided".into()))
            }
            (allowed, false) if !allowed || lacks_namespace || misplaced_name => Err(generic(
                405,
                "MethodNotAllowed",
                "the server does not allow this method on the requested resource",
            )),
            _ => match names::path_segment(&info.name).join(";") {
                problems if problems.is_empty() => Ok(resource),
                problems => Err(Status::bad_request(format!(
                    "Name parameter invalid: {}: {problems}",
                    quote(&info.name)
                ))),
            },
        }
    }

    /// The built-in groups have their own handler for unknown paths; other paths have none.
    fn no_route(&self) -> Status {
        let built_in =
            self.server.registry.in_group(&self.info.group).any(|resource| !resource.conventions.custom);
        if built_in && !self.info.version.is_empty() {
            generic(404, "NotFound", "the server could not find the requested resource")
        } else {
            Status::new(404, "NotFound", NO_SUCH_PAGE.into())
        }
    }
}

/// A refusal that names no object, and so has empty details.
pub fn generic(code: u16, reason: &str, message: &str) -> Status {
    Status::new(code, reason, message.into()).with_causes(Vec::new())
}
