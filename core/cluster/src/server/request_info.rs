//! What a request asks for, read from its method and path alone.
//!
//! Mirrors `apiserver/pkg/endpoints/request`: `NewRequestInfo`.

use crate::rbac::Action;
use api::selector::FieldSelector;
use api::{Query, Request, names, percent_decode};

#[derive(Clone, Debug, Default)]
pub struct RequestInfo {
    /// Without the query.
    pub path: String,
    pub query: Query,
    pub verb: String,
    pub group: String,
    pub version: String,
    pub namespace: String,
    /// Empty for a path that names no resource.
    pub resource: String,
    pub name: String,
    pub subresource: String,
}

impl RequestInfo {
    pub fn parse(request: &Request) -> Self {
        let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
        let (path, query) = (percent_decode(path), Query::parse(query));
        let segments: Vec<&str> = path.trim_matches('/').split('/').collect();
        let (group, version, rest) = match segments[..] {
            ["api", version, ref rest @ ..] => ("", version, rest),
            ["apis", group, version, ref rest @ ..] => (group, version, rest),
            _ => ("", "", &[][..]),
        };
        let (watch_in_path, rest) = match rest {
            ["watch", rest @ ..] if !rest.is_empty() => (true, rest),
            _ => (false, rest),
        };
        // A namespace counts as being inside itself.
        let (namespace, rest) = match *rest {
            ["namespaces", namespace] | ["namespaces", namespace, "status" | "finalize", ..] => {
                (namespace, rest)
            }
            ["namespaces", namespace, ref rest @ ..] => (namespace, rest),
            _ => ("", rest),
        };
        let [resource, name, subresource] = [0, 1, 2].map(|i| String::from(*rest.get(i).unwrap_or(&"")));
        let method = request.method.to_ascii_lowercase();
        let verb = match (method.as_str(), name.as_str()) {
            _ if resource.is_empty() => &method,
            _ if watch_in_path => "watch",
            ("get" | "head", "") if query.flag("watch") == Some(true) => "watch",
            ("get" | "head", "") => "list",
            ("head", _) => "get",
            ("post", _) => "create",
            ("put", _) => "update",
            ("delete", "") => "deletecollection",
            (other, _) => other,
        };
        let [verb, group, version, namespace] = [verb, group, version, namespace].map(String::from);
        let mut info = Self { path, query, verb, group, version, namespace, resource, name, subresource };
        info.name_from_selector();
        info
    }

    pub fn action(&self) -> Action<'_> {
        let Self { path, verb, group, namespace, resource, name, subresource, .. } = self;
        let group = if resource.is_empty() { "" } else { group };
        Action { verb, group, resource, subresource, namespace, name, path }
    }

    /// A list of one name is authorized as if that name were in its path.
    fn name_from_selector(&mut self) {
        if self.name.is_empty()
            && matches!(self.verb.as_str(), "list" | "watch")
            && let Ok(selector) = FieldSelector::parse(self.query.get("fieldSelector"))
            && let Some(name) =
                selector.exact("metadata.name").filter(|name| names::path_segment(name).is_empty())
        {
            self.name = name.into();
        }
    }
}
