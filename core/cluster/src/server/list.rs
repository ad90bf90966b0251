//! GET, of one object or of those that selectors pick, a page at a time.
//!
//! Mirrors `GetResource` and `ListResource` of `apiserver/pkg/endpoints/handlers`, and `GetList` of
//! `apiserver/pkg/storage/etcd3`.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::Call;
use super::list_options::{self, ListOptions, Purpose, Source};
use super::route::Target;
use super::unreadable::{self, Unreadable};
use crate::kinds::Resource;
use crate::store::Key;
use api::selector::{FieldRequirement, FieldSelector, LabelSelector};
use api::{Fact, Meta, Response, Stage, Status};
use text::base64;
use text::go::quote;
use text::json::{self, ValueExt};

#[derive(Default)]
pub struct Page {
    pub objects: Vec<Arc<Value>>,
    pub revision: u64,
    /// The token for the next page. Empty on the last one.
    pub next: String,
    pub remaining: Option<usize>,
}

impl Call<'_> {
    pub(super) fn get(&mut self, target: &Target) -> Result<Response, Status> {
        let current = self.server.store.revision();
        let refusal = match list_options::resource_version(&self.info.query) {
            Ok(Some(wanted)) if wanted > current => {
                Some(list_options::too_large(wanted, current, Source::Cache))
            }
            Ok(_) => None,
            Err(why) => Some(Status::unknown(why)),
        };
        if let Some(refusal) = refusal {
            self.enter(Stage::Store);
            return Err(refusal);
        }
        let object = self.read(target)?;
        self.respond(200, target, &object)
    }

    pub(super) fn list(&mut self, target: &Target) -> Result<Response, Status> {
        let filter = self.filter(target)?;
        let page = self.select(target, &filter)?;
        let prefix = Key::new(&target.resource.stored_as(), &target.namespace, "").etcd_key();
        self.pass(Fact::Listed { prefix, count: page.objects.len() });
        self.finish_reading(None);
        self.respond_list(target, &page)
    }

    pub(super) fn select(&mut self, target: &Target, filter: &Filter) -> Result<Page, Status> {
        let query = self.info.query.clone();
        let options = ListOptions::parse(&query, Purpose::List)?;
        self.enter(Stage::Store);
        let current = &self.server.store;
        let limit = options.limit;
        let prefix = Key::new(&target.resource.stored_as(), &target.namespace, "");
        // Across namespaces, a name says nothing of where its objects are.
        let spans_namespaces = target.resource.is_namespaced() && target.namespace.is_empty();
        let first_name = if spans_namespaces { "" } else { &target.name };
        let (revision, start) = match (options.continue_token, list_options::start_version(&query)?) {
            ("", Some(wanted)) if wanted > current.revision() => {
                let source = if options.is_exact { Source::Etcd } else { Source::Cache };
                return Err(list_options::too_large(wanted, current.revision(), source));
            }
            ("", Some(exact)) if options.is_exact => (exact, first_name.into()),
            ("", _) => (current.revision(), first_name.into()),
            (token, None) => parse_continue(token)?,
            _ => {
                return Err(Status::bad_request(
                    "specifying resource version is not allowed when using continue".into(),
                ));
            }
        };
        let store = match revision == current.revision() {
            true => Cow::Borrowed(current),
            false => Cow::Owned(
                current.at(&prefix.resource, revision).map_err(|_| expired(options.continue_token))?,
            ),
        };
        let start = Key::new(&prefix.resource, &target.namespace, &start);
        let mut entries = store.range(prefix, start).peekable();
        let mut page = Page { revision, ..Page::default() };
        let mut failures = Vec::new();
        while let Some((key, stored)) = entries.next() {
            if filter.may_match(stored) {
                match self.server.read_as(&target.resource, stored, &mut self.reading) {
                    Ok(object) if filter.matches(&target.resource, &object) => page.objects.push(object),
                    Ok(_) => {}
                    Err(refusal) if !self.server.release().names_unreadable_objects() => return Err(refusal),
                    Err(_) if failures.len() == unreadable::MAX_LISTED => break,
                    Err(refusal) => failures.push(Unreadable::new(key, stored, &refusal)),
                }
            }
            if limit > 0 && page.objects.len() as i64 == limit && entries.peek().is_some() {
                let inside = target.namespace.is_empty() && !key.namespace().is_empty();
                let last =
                    if inside { format!("{}/{}", key.namespace(), key.name()) } else { key.name().into() };
                page.next = continue_token(revision, &last);
                page.remaining = (*filter == Filter::default()).then(|| entries.count());
                break;
            }
            if !target.name.is_empty() && !target.namespace.is_empty() {
                break;
            }
        }
        unreadable::refuse_list(&target.resource.group_resource(), &failures)?;
        Ok(page)
    }
}

/// The selectors of a list or a watch.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    labels: LabelSelector,
    fields: FieldSelector,
}

impl Call<'_> {
    pub(super) fn filter(&mut self, target: &Target) -> Result<Filter, Status> {
        let (query, release) = (&self.info.query, self.server.release());
        let labels =
            LabelSelector::parse(query.get("labelSelector"), release).map_err(Status::bad_request)?;
        let mut fields = FieldSelector::parse(query.get("fieldSelector")).map_err(Status::bad_request)?;
        let resource = &target.resource;
        if let Some(term) = fields.0.iter().find(|term| field(resource, &Value::Null, &term.field).is_none())
        {
            self.record(Fact::UnselectableField { field: term.field.clone() });
            return Err(Status::bad_request(unsupported_field(resource, &term.field)));
        }
        if !target.name.is_empty() {
            fields.0.push(FieldRequirement {
                field: "metadata.name".into(),
                value: target.name.clone(),
                negated: false,
            });
        }
        Ok(Filter { labels, fields })
    }
}

impl Filter {
    /// A quick test on the stored form, whose metadata is the same in every version.
    pub fn may_match(&self, stored: &Value) -> bool {
        self.labels.matches(stored.labels())
            && self.fields.exact("metadata.name").is_none_or(|name| name == stored.name())
    }

    pub fn matches(&self, resource: &Resource, object: &Value) -> bool {
        let holds = |term: &FieldRequirement| {
            (field(resource, object, &term.field).as_ref() == Some(&term.value)) != term.negated
        };
        self.labels.matches(object.labels()) && self.fields.0.iter().all(holds)
    }
}

/// Each kind that has selectable fields of its own words the refusal in its own way.
fn unsupported_field(resource: &Resource, name: &str) -> String {
    const WITH_OWN_FIELDS: [&str; 6] = ["Event", "Namespace", "Node", "Pod", "Secret", "Service"];
    match resource.kind.as_str() {
        kind if resource.conventions.custom || WITH_OWN_FIELDS.contains(&kind) => {
            format!("field label not supported: {name}")
        }
        "Job" => format!("field label {} not supported for Job", quote(name)),
        _ => format!(
            "{} is not a known field selector: only \"metadata.name\", \"metadata.namespace\"",
            quote(name)
        ),
    }
}

fn field(resource: &Resource, object: &Value, name: &str) -> Option<String> {
    match name {
        "metadata.name" => Some(object.name().into()),
        "metadata.namespace" if resource.is_namespaced() || !resource.conventions.custom => {
            Some(object.namespace().into())
        }
        _ => resource.strategy.selectable_field(object, name),
    }
}

fn continue_token(revision: u64, last: &str) -> String {
    let start = json::to_string(&format!("{last}\0").into());
    let token = format!(r#"{{"v":"meta.k8s.io/v1","rv":{revision},"start":{start}}}"#);
    base64::encode_in(token.as_bytes(), base64::URL).replace('=', "")
}

/// The revision of the first page, and where the next one starts.
fn parse_continue(token: &str) -> Result<(u64, String), Status> {
    let invalid =
        |why: &str| Status::bad_request(format!("invalid continue token: continue key is not valid: {why}"));
    let padded = token.replace('=', "!") + &"=".repeat(token.len().wrapping_neg() % 4);
    let bytes = base64::decode_in(&padded, base64::URL).map_err(|_| {
        let foreign = token.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !b"-_".contains(&byte));
        invalid(&format!("illegal base64 data at input byte {}", foreign.unwrap_or(token.len() - 1)))
    })?;
    let token = json::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| invalid(&error.to_string()))?;
    let revision = token["rv"]
        .as_u64()
        .ok_or_else(|| invalid("incorrect encoded start resourceVersion (version meta.k8s.io/v1)"))?;
    Ok((revision, token["start"].text().into()))
}

fn expired(continue_token: &str) -> Status {
    let message = match continue_token {
        "" => "The resourceVersion for the provided list is too old.",
        _ => {
            "The provided continue parameter is too old to display a consistent list result. You can start a new list without the continue parameter."
        }
    };
    Status::new(410, "Expired", message.into())
}
