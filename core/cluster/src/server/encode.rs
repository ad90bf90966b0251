//! Responses in the form that the client accepts: objects, their metadata alone, or a table.
//!
//! Mirrors `apiserver/pkg/endpoints/handlers`: `transformResponseObject`.

use serde_json::Value;

use super::Call;
use super::list::Page;
use super::route::Target;
use crate::kinds::{Column, Resource};
use api::{Meta, Query, Request, Response, Stage, Status, media};
use schema::typed::META;
use text::json::{self, Writer};
use text::time::Time;
use text::yaml;

impl Call<'_> {
    pub(super) fn respond(&mut self, code: u16, target: &Target, object: &Value) -> Result<Response, Status> {
        if self.wants_only_verdict {
            return Ok(Response::new(code, media::JSON, String::new()));
        }
        self.respond_as(code, &target.resource, object)
    }

    pub(super) fn respond_as(
        &mut self,
        code: u16,
        resource: &Resource,
        object: &Value,
    ) -> Result<Response, Status> {
        let encoder = self.negotiate()?;
        Ok(encoder.response(code, encoder.object(resource, object, self.server.now)))
    }

    pub(super) fn respond_list(&mut self, target: &Target, page: &Page) -> Result<Response, Status> {
        let encoder = self.negotiate()?;
        Ok(encoder.response(200, encoder.list(&target.resource, page, self.server.now)))
    }

    /// A form that the server can't give is refused by the handler of the path, not by the last stage.
    fn negotiate(&mut self) -> Result<Encoder, Status> {
        self.enter(Stage::Route);
        Encoder::negotiate(self.request, &self.info.query)
    }
}

#[derive(Clone, Copy)]
pub struct Encoder {
    media_type: &'static str,
    form: Form,
    /// What a table's rows carry beside their cells.
    included: Option<Form>,
    pub headers: Headers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Object,
    Metadata,
    Table,
}

/// A watch sends a table's column definitions with its first event only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headers {
    Wanted,
    AlreadySent,
}

impl Encoder {
    /// Takes the first choice in `Accept` that is on offer. Protobuf is not, so clients fall back on JSON.
    pub fn negotiate(request: &Request, query: &Query) -> Result<Self, Status> {
        let offered = |choice: &str| {
            let mut parts = choice.split(';').map(str::trim);
            let media_type = match parts.next()? {
                "" | "*/*" | "application/*" | media::JSON => media::JSON,
                media::YAML => media::YAML,
                _ => return None,
            };
            match parts.find_map(|parameter| parameter.strip_prefix("as=")) {
                None => Some((media_type, Form::Object)),
                Some("Table") => Some((media_type, Form::Table)),
                Some("PartialObjectMetadata" | "PartialObjectMetadataList") => {
                    Some((media_type, Form::Metadata))
                }
                Some(_) => None,
            }
        };
        let (media_type, form) = request.header("Accept").split(',').find_map(offered).ok_or_else(|| {
            let accepted = [media::JSON, media::YAML, media::PROTOBUF].join(", ");
            Status::new(
                406,
                "NotAcceptable",
                format!("only the following media types are accepted: {accepted}"),
            )
        })?;
        let included = match query.get("includeObject") {
            "None" => None,
            "Object" => Some(Form::Object),
            _ => Some(Form::Metadata),
        };
        Ok(Self { media_type, form, included, headers: Headers::Wanted })
    }

    pub fn object(&self, resource: &Resource, object: &Value, now: Time) -> String {
        let mut writer = Writer::default();
        if self.form == Form::Table {
            let revision = object.resource_version().parse().unwrap_or_default();
            self.table(&mut writer, resource, &[object], &Page { revision, ..Page::default() }, now);
        } else {
            write_object(&mut writer, self.form, resource, object);
        }
        writer.finish()
    }

    fn list(&self, resource: &Resource, page: &Page, now: Time) -> String {
        let objects: Vec<&Value> = page.objects.iter().map(AsRef::as_ref).collect();
        let items = |w: &mut Writer| {
            w.key("items").array(&mut |w| {
                objects.iter().for_each(|object| write_object(w.item(), self.form, resource, object))
            });
        };
        let mut writer = Writer::default();
        match self.form {
            Form::Table => self.table(&mut writer, resource, &objects, page, now),
            Form::Metadata => writer.object(&mut |w| {
                write_type(w, "PartialObjectMetadataList", "meta.k8s.io/v1");
                write_list_meta(w, page);
                items(w);
            }),
            // A list of custom resources is a map, with sorted keys and an explicit `continue`.
            Form::Object if resource.conventions.custom => writer.object(&mut |w| {
                w.key("apiVersion").string(&resource.api_version());
                items(w);
                w.key("kind").string(&resource.list_kind);
                w.key("metadata").object(&mut |w| {
                    w.key("continue").string(&page.next);
                    page.remaining
                        .into_iter()
                        .for_each(|count| w.key("remainingItemCount").value(&count.into()));
                    w.key("resourceVersion").string(&page.revision.to_string());
                });
            }),
            Form::Object => writer.object(&mut |w| {
                write_type(w, &resource.list_kind, &resource.api_version());
                write_list_meta(w, page);
                w.key("items").array(&mut |w| {
                    objects.iter().for_each(|object| write_list_item(w.item(), resource, object))
                });
            }),
        }
        writer.finish()
    }

    fn table(&self, writer: &mut Writer, resource: &Resource, objects: &[&Value], page: &Page, now: Time) {
        let row = |w: &mut Writer, object: &Value| {
            w.key("cells").value(&resource.strategy.cells(object, now).into());
            match self.included {
                Some(form) => write_object(w.key("object"), form, resource, object),
                None => w.key("object").raw("null"),
            }
        };
        writer.object(&mut |w| {
            write_type(w, "Table", "meta.k8s.io/v1");
            write_list_meta(w, page);
            w.key("columnDefinitions");
            match self.headers {
                Headers::Wanted => w.array(&mut |w| {
                    resource.strategy.columns().iter().for_each(|c| write_column(w.item(), c))
                }),
                Headers::AlreadySent => w.raw("null"),
            }
            w.key("rows")
                .array(&mut |w| objects.iter().for_each(|object| w.item().object(&mut |w| row(w, object))));
        });
    }

    fn response(&self, code: u16, json: String) -> Response {
        let as_yaml = || yaml::to_string_lossy(&json::parse(&json).ok()?).ok();
        match (self.media_type == media::YAML).then(as_yaml).flatten() {
            Some(yaml) => Response::new(code, media::YAML, yaml),
            None => Response::new(code, media::JSON, json + "\n"),
        }
    }
}

fn write_object(writer: &mut Writer, form: Form, resource: &Resource, object: &Value) {
    if form == Form::Object {
        return resource.strategy.encode(object, writer);
    }
    writer.object(&mut |w| {
        write_type(w, "PartialObjectMetadata", "meta.k8s.io/v1");
        w.key("metadata").raw(&META.get("ObjectMeta").encode(&object["metadata"]));
    });
}

/// The items of a built-in kind's list leave their type to the list.
fn write_list_item(writer: &mut Writer, resource: &Resource, object: &Value) {
    let mut whole = Writer::default();
    resource.strategy.encode(object, &mut whole);
    let whole = whole.finish();
    let type_meta = format!(r#"{{"kind":"{}","apiVersion":"{}","#, resource.kind, resource.api_version());
    if whole.starts_with(&type_meta) {
        writer.raw("{");
    }
    writer.raw(whole.strip_prefix(&type_meta).unwrap_or(&whole));
}

fn write_type(writer: &mut Writer, kind: &str, api_version: &str) {
    writer.key("kind").string(kind);
    writer.key("apiVersion").string(api_version);
}

fn write_list_meta(writer: &mut Writer, page: &Page) {
    writer.key("metadata").object(&mut |w| {
        w.key("resourceVersion").string(&page.revision.to_string());
        if !page.next.is_empty() {
            w.key("continue").string(&page.next);
        }
        if let Some(count) = page.remaining {
            w.key("remainingItemCount").value(&count.into());
        }
    });
}

fn write_column(writer: &mut Writer, column: &Column) {
    let Column { name, type_name, format, description, priority } = column;
    writer.object(&mut |w| {
        for (key, text) in
            [("name", name), ("type", type_name), ("format", format), ("description", description)]
        {
            w.key(key).string(text);
        }
        w.key("priority").value(&(*priority).into());
    });
}
