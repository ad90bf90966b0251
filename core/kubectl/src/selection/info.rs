//! One object, and where on the server it lives.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Info.Get`.

use std::fmt;
use std::rc::Rc;

use serde_json::Value;

use crate::Kubectl;
use crate::client::{scope, segment};
use crate::discovery::Resource;
use crate::error::Result;
use api::{Meta, Request};
use text::go;

#[derive(Clone)]
pub struct Info {
    pub resource: Rc<Resource>,
    pub namespace: String,
    pub name: String,
    pub subresource: String,
    /// The file that the object came from, if it did.
    pub source: String,
    /// Null until it is known.
    pub object: Value,
}

impl Info {
    pub fn new(resource: Rc<Resource>, namespace: &str, name: &str) -> Info {
        let namespace = if resource.namespaced { namespace.into() } else { String::new() };
        Info {
            resource,
            namespace,
            name: name.into(),
            subresource: String::new(),
            source: String::new(),
            object: Value::Null,
        }
    }

    pub fn of(resource: Rc<Resource>, object: Value) -> Info {
        let mut info = Info::new(resource, object.namespace(), object.name());
        info.object = object;
        info
    }

    pub fn request(&self, method: &str) -> Result<Request> {
        if self.resource.namespaced && self.namespace.is_empty() && !self.name.is_empty() {
            bail!("an empty namespace may not be set when a resource name is provided");
        }
        Ok(Request::new(method, &self.path()?))
    }

    pub fn path(&self) -> Result<String> {
        let mut path =
            format!("{}/{}", self.resource.path(&self.namespace)?, segment("resource name", &self.name)?);
        if !self.subresource.is_empty() {
            path = format!("{path}/{}", segment("subresource", &self.subresource)?);
        }
        Ok(path)
    }

    pub fn send(&self, k: &Kubectl, request: Request) -> Result<Value> {
        k.send_about(request, format!("{} {}", self.resource.qualified_name(), self.name).trim_end())
    }

    /// Sends a `GET` made from [`Self::request`]. If the namespace is what is missing, the error says that.
    pub fn read(&self, k: &Kubectl, request: Request) -> Result<Value> {
        self.send(k, request).map_err(|error| {
            if !error.is_not_found() || matches!(self.namespace.as_str(), "" | "default") {
                return error;
            }
            let namespace = scope(&self.namespace)
                .and_then(|path| k.send(Request::new("GET", &format!("/api/v1{path}"))));
            namespace.err().filter(|error| error.is_not_found()).unwrap_or(error)
        })
    }

    /// The object as the server has it.
    pub fn get(&self, k: &Kubectl) -> Result<Value> {
        self.read(k, self.request("GET")?)
    }

    /// The same, or null if the server has none.
    pub fn find(&self, k: &Kubectl) -> Result<Value> {
        self.get(k).or_else(|error| error.ignore_not_found().map(|()| Value::Null))
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let resource = go::quote(&self.resource.gvr());
        let kind = go::quote(&self.resource.gvk());
        let name = go::quote(&self.name);
        let namespace = go::quote(&self.namespace);
        write!(f, "Resource: {resource}, GroupVersionKind: {kind}\nName: {name}, Namespace: {namespace}")
    }
}
