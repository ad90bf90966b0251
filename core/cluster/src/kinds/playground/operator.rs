//! The Operator kind: a controller written as templates. `controllers::operator` runs it.

use serde_json::Value;

use super::template::{Template, environment};
use super::{API_VERSION, TYPES};
use crate::kinds::builtin::Kind;
use crate::kinds::builtin::check::{At, Findings};
use crate::kinds::builtin::columns::{AGE, Column, NAME};
use crate::kinds::{Conventions, Generation};
use api::{Meta, names};
use cel::{Environment, Type};
use text::duration;
use text::json::ValueExt;

pub static OPERATOR: Kind = Kind {
    api_version: API_VERSION,
    kind: "Operator",
    plural: "operators",
    types: &TYPES,
    conventions: Conventions { generation: Generation::Content, ..Kind::USUAL },
    name: names::dns1123_label,
    validate: |operator, _| _ = Operator::compile_at(operator),
    columns: &[
        NAME,
        Column::text("Reconciles", "spec.for.kind"),
        Column::text("Service Account", "spec.serviceAccountName"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub struct Operator {
    pub name: String,
    pub namespace: String,
    pub uid: String,
    pub service_account: String,
    /// Of what it reconciles.
    pub api_version: String,
    pub kind: String,
    /// Empty for all namespaces.
    pub watch_namespace: String,
    pub lookups: Vec<Rule>,
    pub variables: Vec<Rule>,
    pub children: Vec<Rule>,
    pub status: Vec<(String, Template)>,
    pub conditions: Vec<Template>,
    pub events: Vec<Rule>,
    pub finalizer: Option<Finalizer>,
    pub requeue_after: Template,
}

/// An entry of one of the operator's lists.
pub struct Rule {
    pub name: String,
    pub when: Template,
    pub for_each: Option<Template>,
    pub body: Template,
}

pub struct Finalizer {
    pub name: String,
    pub children: Vec<Rule>,
    pub until: Template,
}

impl Operator {
    /// Compiles an object that has passed validation.
    pub fn compile(object: &Value) -> Self {
        Self::compile_at(&At::root(object, &Findings::default()))
    }

    fn compile_at(object: &At) -> Self {
        let spec = object.at("spec");
        spec.require(&["for.apiVersion", "for.kind"]);
        spec.at("serviceAccountName").is_named(names::dns1123_subdomain);

        let mut known = environment(&["self"]);
        let lookups = compile_named(&spec.at("lookups"), "lookups", &mut known, compile_lookup);
        let variables = compile_named(&spec.at("variables"), "variables", &mut known, |variable, known| {
            rule(variable, known, &variable.at("value"))
        });
        let finalizer = spec.at("finalizer");
        let finalizer = finalizer.is_set().then(|| compile_finalizer(&finalizer, known.clone()));
        let children = compile_named(&spec.at("children"), "children", &mut known, compile_child);

        let status = spec.at("status");
        let conditions = spec.at("conditions");
        let delay = spec.at("requeueAfter");
        for condition in conditions.items() {
            condition.require(&["type", "status", "reason"]);
        }
        conditions.unique("type");
        if delay.is_set() && !delay.text().contains("${") && duration::parse(delay.text()).is_err() {
            delay.invalid("must be a duration, such as 30s, or an expression");
        }
        let event = |event: At| {
            event.require(&["reason", "message"]);
            rule(&event, &known, &event.showing(&without_when(event.value)))
        };
        Self {
            name: object.value.name().into(),
            namespace: object.value.namespace().into(),
            uid: object.value.uid().into(),
            service_account: spec.at("serviceAccountName").text().into(),
            api_version: spec.at("for.apiVersion").text().into(),
            kind: spec.at("for.kind").text().into(),
            watch_namespace: spec.at("watchNamespace").text().into(),
            lookups,
            variables,
            children,
            status: status
                .value
                .entries()
                .map(|(key, _)| (key.clone(), Template::compile(&status.field(key), &known)))
                .collect(),
            conditions: conditions.items().map(|condition| Template::compile(&condition, &known)).collect(),
            events: spec.at("events").items().map(event).collect(),
            finalizer,
            requeue_after: Template::compile(&delay, &known),
        }
    }
}

/// Compiles a list whose entries become fields of `variable`. Each entry sees those before it.
fn compile_named(
    list: &At,
    variable: &str,
    known: &mut Environment,
    compile: fn(&At, &Environment) -> Rule,
) -> Vec<Rule> {
    let outer = known.clone();
    let with = |rules: &[Rule]| {
        let fields = rules.iter().map(|rule| (rule.name.clone(), Type::Dyn)).collect();
        outer.clone().variable(variable, Type::object(variable, fields))
    };
    let mut rules = Vec::new();
    for entry in list.items() {
        let name = entry.at("name");
        let is_word = name.text().bytes().enumerate().all(|(at, byte)| {
            byte.is_ascii_alphabetic() || byte == b'_' || (at > 0 && byte.is_ascii_digit())
        });
        if name.required("") && !is_word {
            name.invalid(&format!(
                "must be letters, digits and '_', as expressions read it as {variable}.NAME"
            ));
        }
        rules.push(compile(&entry, &with(&rules)));
    }
    list.unique("name");
    *known = with(&rules);
    rules
}

fn compile_lookup(lookup: &At, known: &Environment) -> Rule {
    lookup.require(&["apiVersion", "kind", "objectName"]);
    rule(lookup, known, &lookup.showing(&without_when(lookup.value)))
}

fn compile_child(child: &At, known: &Environment) -> Rule {
    let (template, list) = (child.at("template"), child.at("forEach"));
    if template.required("") && !template.value.is_string() {
        template.require(&["apiVersion", "kind", "metadata.name"]);
    }
    if list.value.is_null() {
        return rule(child, known, &template);
    }
    let inner = known.clone().variable("item", Type::Dyn).variable("index", Type::Int);
    Rule { for_each: Some(Template::compile(&list, known)), ..rule(child, &inner, &template) }
}

fn compile_finalizer(finalizer: &At, mut known: Environment) -> Finalizer {
    let name = finalizer.at("name");
    name.requires_qualified_name();
    let children = compile_named(&finalizer.at("children"), "children", &mut known, compile_child);
    Finalizer {
        name: name.text().into(),
        children,
        until: Template::compile_condition(&finalizer.at("until"), &known),
    }
}

fn rule(entry: &At, known: &Environment, body: &At) -> Rule {
    Rule {
        name: entry.at("name").text().into(),
        when: Template::compile_condition(&entry.at("when"), known),
        for_each: None,
        body: Template::compile(body, known),
    }
}

fn without_when(entry: &Value) -> Value {
    let mut body = entry.clone();
    body.remove("when");
    body
}
