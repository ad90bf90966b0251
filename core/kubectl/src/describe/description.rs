//! A description as it is written, with the parts that many kinds share. Mirrors `k8s.io/kubectl/pkg/describe`,
//! `PrefixWriter` and `DescribeEvents`.

use serde_json::Value;

use super::cells::{self, NONE, show};
use crate::error::Result;
use crate::printers::escape_terminal;
use crate::selection::Info;
use crate::{Kubectl, events};
use api::{Meta, Release, Request};
use text::columns::Columns;
use text::json::ValueExt;

/// Tabs separate cells. Titles and lines bring their own indentation.
pub struct Description<'a> {
    k: &'a Kubectl<'a>,
    info: &'a Info,
    shows_events: bool,
    text: String,
}

impl<'a> Description<'a> {
    pub fn new(k: &'a Kubectl<'a>, info: &'a Info, shows_events: bool) -> Self {
        Description { k, info, shows_events, text: String::new() }
    }

    pub fn release(&self) -> Release {
        self.k.release()
    }

    pub fn finish(self) -> String {
        Columns::description().align(&self.unaligned())
    }

    pub fn unaligned(self) -> String {
        escape_terminal(&self.text)
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub fn field(&mut self, title: &str, text: impl AsRef<str>) {
        self.text.extend([title, ":\t", text.as_ref(), "\n"]);
    }

    /// A field that is empty if the value is absent.
    pub fn value(&mut self, title: &str, value: &Value) {
        self.field(title, show(value));
    }

    /// A field that is left out if the value is absent.
    pub fn optional(&mut self, title: &str, value: &Value) {
        if !value.is_null() {
            self.value(title, value);
        }
    }

    /// The title above some items, with `<none>` if there are none.
    pub fn heading(&mut self, title: &str, items: &[Value]) {
        if items.is_empty() { self.field(title, NONE) } else { self.line(format!("{title}:")) }
    }

    pub fn row(&mut self, indent: &str, cells: &[&Value]) {
        let cells: Vec<String> = cells.iter().map(|cell| show(cell)).collect();
        self.line(format!("{indent}{}", cells.join("\t")));
    }

    pub fn namespace(&mut self, object: &Value) {
        self.field("Namespace", object.namespace());
    }

    pub fn creation(&mut self, object: &Value) {
        self.value("CreationTimestamp", &cells::date(object.meta("creationTimestamp")));
    }

    pub fn labels_and_annotations(&mut self, object: &Value) {
        self.field("Labels", cells::labels(object.labels()));
        self.field("Annotations", cells::annotations(object.meta("annotations")));
    }

    pub fn controller(&mut self, object: &Value) {
        for owner in object.owners().iter().filter(|owner| owner["controller"] == true) {
            self.field("Controlled By", format!("{}/{}", owner["kind"].text(), owner["name"].text()));
        }
    }

    pub fn phase(&mut self, object: &Value) {
        match object.meta("deletionTimestamp").as_str() {
            Some(since) => {
                self.field("Status", format!("Terminating (lasts {})", self.k.host.now().age_of(since)))
            }
            None => self.value("Status", &object["status"]["phase"]),
        }
    }

    pub fn events(&mut self) {
        if !self.shows_events {
            return;
        }
        let Info { name, namespace, resource, object, .. } = self.info;
        let selector = format!(
            "involvedObject.name={name},involvedObject.namespace={namespace},involvedObject.kind={},involvedObject.uid={}",
            resource.kind,
            object.uid()
        );
        let request = events::request(namespace, &selector);
        let events = request.and_then(|request| events::list(self.k, request)).unwrap_or_default();
        self.heading("Events", &events);
        if !events.is_empty() {
            self.line("  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------");
        }
        for event in &events {
            let age = events::age(self.k.host.now(), event).into();
            let source = event["source"].get("component").unwrap_or(&event["reportingComponent"]);
            let mut message = event["message"].text().trim().to_owned();
            let field = event["involvedObject"]["fieldPath"].text();
            if !field.is_empty() && self.release().describes_field_paths_of_events() {
                message = format!("{field}: {message}");
            }
            self.row("  ", &[&event["type"], &event["reason"], &age, source, &message.into()]);
        }
    }

    /// Reads `path`, such as `pods` or `services/web`, in the object's namespace. `api` is as in `apis/apps/v1`.
    pub fn get(&self, api: &str, path: &str) -> Result<Value> {
        let Info { resource, namespace, name, .. } = self.info;
        let namespace = if resource.namespaced { namespace } else { name };
        self.k.send(Request::new("GET", &format!("/{api}/namespaces/{namespace}/{path}")))
    }

    /// The objects of a resource in the object's namespace. None if they can't be read.
    pub fn list(&self, api: &str, plural: &str) -> Vec<Value> {
        self.get(api, plural).unwrap_or_default()["items"].items().to_vec()
    }

    /// Those of them that the object owns.
    pub fn owned(&self, api: &str, plural: &str) -> Vec<Value> {
        let mut children = self.list(api, plural);
        children.retain(|child| child.owners().iter().any(|owner| owner["uid"] == self.info.object.uid()));
        children
    }
}
