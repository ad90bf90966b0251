//! The Webhook kind: it answers the reviews that are sent to the service of its name.

use serde_json::Value;

use super::template::{Scope, Template, environment};
use super::{API_VERSION, TYPES};
use crate::kinds::builtin::Kind;
use crate::kinds::builtin::check::{At, Findings};
use crate::kinds::builtin::columns::{AGE, Column, NAME};
use crate::kinds::fields::{join, push};
use crate::kinds::{Conventions, Generation};
use crate::patch::{self, merge};
use api::{Status, names, split_api_version};
use text::base64;
use text::json::{self, ValueExt, object};
use text::time::Time;

pub static WEBHOOK: Kind = Kind {
    api_version: API_VERSION,
    kind: "Webhook",
    plural: "webhooks",
    types: &TYPES,
    conventions: Conventions { generation: Generation::Content, ..Kind::USUAL },
    name: names::dns1035_label,
    validate: |webhook, _| _ = compile_at(webhook),
    columns: &[
        NAME,
        Column::computed("Paths", |webhook, _| join(&webhook["spec"]["handlers"], "path").into()),
        AGE,
    ],
    ..Kind::PLAIN
};

pub struct Handler {
    pub path: String,
    mutations: Vec<Step>,
    denials: Vec<Denial>,
    warnings: Vec<Step>,
    conversions: Vec<Conversion>,
}

struct Denial {
    step: Step,
    code: u16,
}

struct Conversion {
    from: String,
    to: String,
    patch: Template,
}

struct Step {
    when: Template,
    body: Template,
}

/// Compiles a Webhook that has passed validation.
pub fn compile(object: &Value) -> Vec<Handler> {
    compile_at(&At::root(object, &Findings::default()))
}

fn compile_at(webhook: &At) -> Vec<Handler> {
    let handlers = webhook.at("spec.handlers");
    handlers.required("");
    handlers.unique("path");
    handlers.items().map(|handler| Handler::compile(&handler)).collect()
}

impl Handler {
    fn compile(handler: &At) -> Self {
        let path = handler.at("path");
        if !path.text().starts_with('/') {
            path.invalid("must start with a '/'");
        }
        let admission = environment(&["object", "oldObject", "request"]);
        let conversion = environment(&["object"]);
        let step = |step: &At, body: &str| {
            step.require(&[body]);
            Step {
                when: Template::compile_condition(&step.at("when"), &admission),
                body: Template::compile(&step.at(body), &admission),
            }
        };
        let denial = |denial: At| {
            let code =
                u16::try_from(denial.at("code").number()).ok().filter(|code| (400..600).contains(code));
            if code.is_none() {
                denial.at("code").invalid("must be between 400 and 599");
            }
            Denial { step: step(&denial, "message"), code: code.unwrap_or_default() }
        };
        let convert = |entry: At| {
            entry.require(&["from", "to"]);
            Conversion {
                from: entry.at("from").text().into(),
                to: entry.at("to").text().into(),
                patch: Template::compile(&entry.at("patch"), &conversion),
            }
        };
        Self {
            path: path.text().into(),
            mutations: handler.at("mutate").items().map(|entry| step(&entry, "patch")).collect(),
            denials: handler.at("deny").items().map(denial).collect(),
            warnings: handler.at("warn").items().map(|entry| step(&entry, "message")).collect(),
            conversions: handler.at("convert").items().map(convert).collect(),
        }
    }

    /// The `response` of an AdmissionReview. An error is that of a handler that crashes.
    pub fn admit(&self, request: &Value, now: Time) -> Result<Value, String> {
        let mut scope = Scope::new(now);
        *scope.slot("request") = request.clone();
        for name in ["object", "oldObject"] {
            *scope.slot(name) = request[name].clone();
        }
        for mutation in &self.mutations {
            if mutation.when.holds(&scope)? {
                apply(&mutation.body, &mut scope)?;
            }
        }

        let mut response = object([("uid", request["uid"].clone()), ("allowed", true.into())]);
        let message = |step: &Step| step.when.holds(&scope)?.then(|| step.body.text(&scope)).transpose();
        for step in &self.warnings {
            if let Some(warning) = message(step)? {
                push(&mut response, "warnings", warning.into());
            }
        }
        for Denial { step, code } in &self.denials {
            if let Some(message) = message(step)? {
                response.set("allowed", false);
                response.set("status", Status::new(*code, reason_for(*code), message).to_json());
                return Ok(response);
            }
        }
        let steps = patch::json::between(&request["object"], scope.get("object"));
        if !steps.is_empty() {
            response.set("patchType", "JSONPatch");
            response.set("patch", base64::encode(json::to_string(&steps.into()).as_bytes()));
        }
        Ok(response)
    }

    /// The `response` of a ConversionReview.
    pub fn convert(&self, request: &Value, now: Time) -> Value {
        let wanted = request["desiredAPIVersion"].text();
        let mut response = object([("uid", request["uid"].clone())]);
        let mut converted = Vec::new();
        for original in request["objects"].items() {
            match self.convert_one(original, wanted, now) {
                Ok(object) => converted.push(object),
                Err(message) => {
                    response
                        .set("result", object([("status", "Failure".into()), ("message", message.into())]));
                    return response;
                }
            }
        }
        response.set("convertedObjects", converted);
        response.slot("result").set("status", "Success");
        response
    }

    fn convert_one(&self, object: &Value, api_version: &str, now: Time) -> Result<Value, String> {
        let [from, to] =
            [object["apiVersion"].text(), api_version].map(|version| split_api_version(version).1);
        let found = self.conversions.iter().find(|conversion| conversion.from == from && conversion.to == to);
        let Conversion { patch, .. } = found.ok_or_else(|| format!("no conversion from {from} to {to}"))?;
        let mut scope = Scope::new(now);
        *scope.slot("object") = object.clone();
        apply(patch, &mut scope)?;
        let mut converted = scope.slot("object").take();
        converted.set("apiVersion", api_version);
        Ok(converted)
    }
}

/// Changes the variable `object` by a merge patch.
fn apply(template: &Template, scope: &mut Scope) -> Result<(), String> {
    match template.render(scope)? {
        Value::Null => {}
        patch @ Value::Object(_) => merge::apply(scope.slot("object"), &patch),
        other => return Err(template.mismatch("an object", &other)),
    }
    Ok(())
}

fn reason_for(code: u16) -> &'static str {
    match code {
        403 => "Forbidden",
        409 => "Conflict",
        422 => "Invalid",
        _ => "",
    }
}
