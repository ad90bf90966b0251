//! The Route stage: which resource and verb a path means.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver`: `crdHandler.ServeHTTP`.

use super::options::Options;
use super::{Call, aggregator, discovery};
use crate::kinds::ResourceRef;
use crate::kinds::builtin::reviews;
use crate::store::Key;
use api::{Fact, Response, Stage, Status, names};
use text::go::quote;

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
        Key::new(&self.resource.stored_as(), &self.namespace, &self.name)
    }

    pub fn not_found(&self) -> Status {
        Status::not_found(&self.resource.group_resource(), &self.name)
    }
}

impl Call<'_> {
    #[inline(never)]
    pub(super) fn route(&mut self) -> Result<Response, Status> {
        self.enter(Stage::Route);
        if aggregator::is_remote(&self.server.store, &self.info.group, &self.info.version) {
            self.refuses_in_plain_text = true;
            return Err(Status::new(503, "ServiceUnavailable", "service unavailable".into()));
        }
        if self.info.resource.is_empty() {
            let response = discovery::serve(self.server, &self.info.path, self.request);
            let response = response.ok_or_else(|| self.no_route())?;
            self.pass(Fact::Discovery);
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
            options: Options::parse(&self.info, self.request, self.server.release())?,
            resource,
        };
        let resource = &target.resource;
        self.pass(Fact::Routed {
            kind: resource.kind.clone(),
            api_version: resource.api_version(),
            is_custom: resource.conventions.custom,
        });

        let release = self.server.release();
        let handler = match (self.info.verb.as_str(), target.subresource.as_str()) {
            ("create", "token") => {
                return self.issue_token(&target, &reviews::TOKEN_REQUEST.resource(release));
            }
            ("create", "eviction") => return self.evict(target, &reviews::EVICTION.resource(release)),
            ("create", subresource) if subresource == "binding" || resource.is("", "bindings") => {
                return self.bind(target, &reviews::BINDING.resource(release));
            }
            ("create", _) if resource.conventions.review => Self::review,
            ("create", _) => Self::create,
            ("get", "scale") => Self::get_scale,
            ("get", "log") => Self::get_log,
            ("get", _) => Self::get,
            ("list", _) => Self::list,
            ("watch", _) => Self::open_watch,
            ("update" | "patch", "scale") => Self::write_scale,
            ("update", _) => Self::replace,
            ("patch", _) => Self::patch,
            ("delete", _) => Self::delete,
            _ => Self::delete_collection,
        };
        handler(self, &target)
    }

    fn find_resource(&mut self) -> Result<ResourceRef, Status> {
        let info = &self.info;
        let Some(resource) = self.server.registry.get(&info.group, &info.version, &info.resource) else {
            self.record(Fact::NoSuchResource);
            return Err(self.no_route());
        };
        let verb = info.verb.as_str();
        let custom = resource.conventions.custom;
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
            let not_found = Status::not_found(&resource.group_resource(), &info.name);
            let subresource = info.subresource.clone();
            self.record(Fact::NoSuchSubresource { kind: resource.kind.clone(), subresource });
            return Err(if custom { not_found } else { self.no_route() });
        }
        let misplaced_name = if verb == "create" {
            !info.name.is_empty() && info.subresource.is_empty()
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
    fn no_route(&mut self) -> Status {
        let built_in =
            self.server.registry.in_group(&self.info.group).any(|resource| !resource.conventions.custom);
        if built_in && !self.info.version.is_empty() {
            generic(404, "NotFound", "the server could not find the requested resource")
        } else {
            self.refuses_in_plain_text = true;
            Status::new(404, "NotFound", "404 page not found".into())
        }
    }
}

/// A refusal that names no object, and so has empty details.
pub fn generic(code: u16, reason: &str, message: &str) -> Status {
    Status::new(code, reason, message.into()).with_causes(Vec::new())
}
