//! Requests and responses, as they would cross the wire.

use serde_json::Value;

use text::json;

pub mod media {
    pub const JSON: &str = "application/json";
    pub const YAML: &str = "application/yaml";
    pub const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";
    pub const JSON_PATCH: &str = "application/json-patch+json";
    pub const MERGE_PATCH: &str = "application/merge-patch+json";
    pub const STRATEGIC_MERGE_PATCH: &str = "application/strategic-merge-patch+json";
    pub const APPLY_PATCH: &str = "application/apply-patch+yaml";
    pub const TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io";
    pub const METADATA: &str = "application/json;as=PartialObjectMetadata;v=v1;g=meta.k8s.io";
    pub const AGGREGATED_DISCOVERY: &str =
        "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
}

/// A call to the Kubernetes REST API. It is the administrator's unless it has `Impersonate-*` headers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub method: String,
    /// With the query, if there is one.
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Request {
    pub fn new(method: &str, path: &str) -> Self {
        Self { method: method.into(), path: path.into(), ..Self::default() }
    }

    #[must_use]
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Adds a query parameter, and escapes it.
    #[must_use]
    pub fn with_query(mut self, name: &str, value: &str) -> Self {
        let separator = if self.path.contains('?') { "&" } else { "?" };
        self.path.extend([separator, name, "=", &percent_encode(value)]);
        self
    }

    #[must_use]
    pub fn with_body(self, content_type: &str, body: impl Into<String>) -> Self {
        Self { body: body.into(), ..self.with_header("Content-Type", content_type) }
    }

    #[must_use]
    pub fn with_json(self, content_type: &str, body: &Value) -> Self {
        self.with_body(content_type, json::to_string(body))
    }

    /// The first header of that name, or `""`.
    pub fn header(&self, name: &str) -> &str {
        self.header_values(name).next().unwrap_or_default()
    }

    pub fn header_values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        values(&self.headers, name)
    }
}

impl Response {
    pub fn new(status: u16, content_type: &str, body: String) -> Self {
        Self { status, headers: vec![("Content-Type".into(), content_type.into())], body }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The texts of the `Warning` headers.
    pub fn warnings(&self) -> Vec<String> {
        let quoted =
            values(&self.headers, "Warning").filter_map(|w| w.strip_prefix("299 - \"")?.strip_suffix('"'));
        let unescape =
            |text: &str| text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>();
        quoted.map(|text| unescape(text).join("\\")).collect()
    }

    pub fn add_warning(&mut self, text: &str) {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        self.headers.push(("Warning".into(), format!("299 - \"{escaped}\"")));
    }

    /// The body, or null if that is not JSON.
    pub fn json(&self) -> Value {
        json::parse(&self.body).unwrap_or_default()
    }
}

fn values<'a>(headers: &'a [(String, String)], name: &str) -> impl Iterator<Item = &'a str> {
    headers.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// The parameters after the `?`.
#[derive(Clone, Debug, Default)]
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(query: &str) -> Self {
        let decode = |text: &str| percent_decode(&text.replace('+', " "));
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        Self(
            pairs
                .map(|p| p.split_once('=').unwrap_or((p, "")))
                .map(|(k, v)| (decode(k), decode(v)))
                .collect(),
        )
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The first value of that name, or `""`.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    /// A boolean parameter is true whenever it is there, unless it says `0` or `false`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.all(name).next().map(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
    }
}

pub fn percent_encode(text: &str) -> String {
    text::url::escape(text.as_bytes(), "")
}

/// Leaves malformed escapes as they are.
pub fn percent_decode(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = part.split_at_checked(2).filter(|(hex, _)| !hex.starts_with('+'));
        let decoded = escape.and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = decoded.unwrap_or((b'%', part));
        bytes.push(byte);
        bytes.extend_from_slice(rest.as_bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
