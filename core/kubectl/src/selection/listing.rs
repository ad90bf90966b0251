//! The objects of one resource that match the command's selectors.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Selector.Visit`.

use std::rc::Rc;

use serde_json::Value;

use super::Info;
use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags;
use api::{Meta, Request};
use text::go;
use text::json::ValueExt;

pub struct Listing {
    pub resource: Rc<Resource>,
    /// Empty for all namespaces.
    pub namespace: String,
}

impl Listing {
    /// The request to list, with the command's selectors.
    pub fn request(&self, k: &Kubectl) -> Result<Request> {
        let mut request = Request::new("GET", &self.resource.path(&self.namespace)?);
        for (parameter, flag) in
            [("fieldSelector", flags::FIELD_SELECTOR), ("labelSelector", flags::SELECTOR)]
        {
            let selector = k.flags.string(flag).trim();
            if !selector.is_empty() {
                request = request.with_query(parameter, selector);
            }
        }
        Ok(request)
    }

    /// Sends a request made from [`Self::request`], page by page, and joins the pages.
    pub fn send(&self, k: &Kubectl, mut request: Request) -> Result<Value> {
        if k.flags.int(flags::CHUNK_SIZE) > 0 && !k.flags.has(flags::SORT_BY) {
            request = request.with_query("limit", &k.flags.int(flags::CHUNK_SIZE).to_string());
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
            let message = match (k.flags.string(flags::SELECTOR).trim(), k.flags.string(flags::FIELD_SELECTOR).trim()) {
                ("", "") => format!("Unable to list {resource}: {error}"),
                (labels, fields) => {
                    let labels = go::quote(labels);
let fields = go::quote(fields);
                    format!("Unable to find {resource} that match label selector {labels}, field selector {fields}: {error}")
                }
            };
            error.reworded(message)
        })
    }

    pub fn infos(&self, k: &Kubectl) -> Result<Vec<Info>> {
        let mut infos = Vec::new();
        for object in self.resource.take_items(&mut self.send(k, self.request(k)?)?) {
            infos.push(Info::of(self.resource.clone(), object));
        }
        Ok(infos)
    }
}
