//! Which objects a command means: those in files, those named, or those that a selector matches.

mod arguments;
mod files;
mod info;
mod manifest;

use std::rc::Rc;

use serde_json::Value;

pub use arguments::distinct;
pub use info::Info;
pub use manifest::{Checks, Manifest, take_items};

use super::Kubectl;
use super::discovery::Resource;
use super::error::{Error, Result};
use crate::api::{Meta, Request};
use crate::text::go;
use crate::text::json::ValueExt;

pub struct Selection {
    pub targets: Vec<Result<Target>>,
    /// What kept files, or documents in them, from being read. kubectl reports these after all other errors.
    pub unread: Vec<Error>,
    /// Whether the command line names one object or one file.
    pub single: bool,
}

pub enum Target {
    /// Its `object` is the file's, or null if it was named on the command line.
    One(Info),
    List(Listing),
}

/// The objects of one resource that match the command's selectors.
pub struct Listing {
    pub resource: Rc<Resource>,
    /// Empty for all namespaces, and for a resource without them.
    pub namespace: String,
}

/// What a type without a name or selector means.
#[derive(Clone, Copy, PartialEq)]
pub enum BareType {
    ListsAll,
    Refused,
}

/// Which objects are read from the server before they are visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    Never,
    Named,
    Always,
}

impl Selection {
    /// Reads `args` and the flags for files, selectors, namespaces and the subresource.
    pub fn new(k: &Kubectl, args: &[String], bare_type: BareType) -> Result<Selection> {
        if k.flags.is("all") && (k.flags.given("selector") || k.flags.given("field-selector")) {
            return Err("setting 'all' parameter but found a non empty selector. ".into());
        }
        let arguments = arguments::parse(k, args)?;
        if k.flags.list("filename").is_empty() {
            return arguments::select(k, &arguments, bare_type);
        }
        let sources = files::sources(k)?;
        arguments.refuse_with_files()?;
        files::select(k, &sources)
    }

    /// The objects of `-f`, for a verb that takes no arguments.
    pub fn from_files(k: &Kubectl) -> Result<Selection> {
        files::select(k, &files::sources(k)?)
    }

    /// Checks the command line of such a verb.
    pub fn require_files(k: &Kubectl) -> Result<()> {
        if !k.flags.args.is_empty() {
            return Err(k.usage_error(&format!("Unexpected args: [{}]", k.flags.args.join(" "))));
        }
        Error::first_of(&[(k.flags.list("filename").is_empty(), "must specify one of -f and -k")])
    }

    /// Visits every object, whatever fails on the way, and gathers the errors.
    pub fn visit(self, k: &Kubectl, load: Load, visit: &mut dyn FnMut(Info) -> Result<()>) -> Result<()> {
        let (mut errors, mut late) = (Vec::new(), self.unread);
        for target in self.targets {
            match target {
                Ok(Target::One(mut info)) => {
                    let is_due = load == Load::Always && !info.name.is_empty()
                        || load != Load::Never && info.object.is_null();
                    errors
                        .extend(if is_due { info.load(k) } else { Ok(()) }.and_then(|()| visit(info)).err());
                }
                Ok(Target::List(listing)) => match listing.infos(k) {
                    Ok(infos) => errors.extend(infos.into_iter().filter_map(|info| visit(info).err())),
                    Err(error) => late.push(error),
                },
                Err(error) => errors.push(error),
            }
        }
        if !late.is_empty() {
            errors.push(Error::Several(late));
        }
        Error::collect(errors)
    }

    /// The objects that could be found, and what went wrong with the others.
    pub fn infos(self, k: &Kubectl, load: Load) -> (Vec<Info>, Result<()>) {
        let mut infos = Vec::new();
        let outcome = self.visit(k, load, &mut |info| {
            infos.push(info);
            Ok(())
        });
        (infos, outcome)
    }
}

impl Listing {
    /// The request to list, with the command's selectors.
    pub fn request(&self, k: &Kubectl) -> Result<Request> {
        let mut request = Request::new("GET", &self.resource.path(&self.namespace)?);
        for (parameter, flag) in [("fieldSelector", "field-selector"), ("labelSelector", "selector")] {
            let selector = k.flags.string(flag).trim();
            if !selector.is_empty() {
                request = request.with_query(parameter, selector);
            }
        }
        Ok(request)
    }

    /// Sends a request made from [`Self::request`], page by page, and joins the pages.
    pub fn send(&self, k: &Kubectl, mut request: Request) -> Result<Value> {
        if k.flags.int("chunk-size") > 0 && !k.flags.given("sort-by") {
            request = request.with_query("limit", k.flags.string("chunk-size"));
        }
        let mut list = self.send_page(k, request.clone())?;
        let field = if list["kind"] == "Table" { "rows" } else { "items" };
        let mut next = list.meta("continue").text().to_owned();
        while !next.is_empty() {
            let mut page = self.send_page(k, request.clone().with_query("continue", &next))?;
            next = page.meta("continue").text().into();
            if let (Value::Array(all), Value::Array(more)) = (list.slot(field), page.slot(field)) {
                all.append(more);
            }
        }
        Ok(list)
    }

    /// Words a refusal as kubectl does for lists.
    fn send_page(&self, k: &Kubectl, request: Request) -> Result<Value> {
        k.send_about(request, &self.resource.qualified_name()).map_err(|error| {
            if !matches!(error.reason(), "NotFound" | "BadRequest") {
                return error;
            }
            let resource = go::quote(&self.resource.gvr());
            let message = match (k.flags.string("selector").trim(), k.flags.string("field-selector").trim()) {
                ("", "") => format!("Unable to list {resource}: {error}"),
                (labels, fields) => {
                    let (labels, fields) = (go::quote(labels), go::quote(fields));
                    format!("Unable to find {resource} that match label selector {labels}, field selector {fields}: {error}")
                }
            };
            error.reworded(message)
        })
    }

    pub fn infos(&self, k: &Kubectl) -> Result<Vec<Info>> {
        let Some(Value::Array(items)) = self.send(k, self.request(k)?)?.remove("items") else {
            return Ok(Vec::new());
        };
        let info = |mut object: Value| {
            // The items of a built-in kind's list don't say what they are.
            object.set("apiVersion", self.resource.api_version());
            object.set("kind", self.resource.kind.as_str());
            let info = Info::new(self.resource.clone(), object.namespace(), object.name());
            Info { object, ..info }
        };
        Ok(items.into_iter().map(info).collect())
    }
}
