//! The Schema tab: the tree of fields, a scratchpad at each, and the printer columns.

use messages::inspect::{Choices, List, Question};
use yew::prelude::*;

use super::blocks::{panel, report};
use super::browser::Browser;
use super::form::{Field, Form, tools};
use crate::state::Page;

const VIEWS: [&str; 2] = ["Fields", "Printer columns"];

pub fn tab(_: &'static Page, form: Form) -> Html {
    let schema = form.get(Field::Schema);
    let content = match form.index(Field::SchemaView, &VIEWS) {
        0 => fields(form, schema),
        _ => panel(report(Question::Columns { schema })),
    };
    let controls = vec![
        form.chooser(Field::Schema, "CRD and version", Choices::Schemas),
        form.select(Field::SchemaView, "View", &VIEWS),
    ];
    tools(controls, html! { <div class="sheet">{ content }</div> })
}

fn fields(form: Form, schema: String) -> Html {
    let id = form.get(Field::SchemaNode);
    let evaluate = Question::Evaluate {
        schema: schema.clone(),
        id: id.clone(),
        expression: form.get(Field::Expression),
        new: form.get(Field::NewValue),
        old: form.get(Field::OldValue),
    };
    html! {
        <Browser {form} opened={Field::SchemaNode} label="Fields"
            list={List::Fields { schema: schema.clone(), toggled: toggled(form) }} ontoggle={move |id| toggle(form, id)}
            search={Field::SchemaSearch}
            empty="There is no CRD in the editors or in the cluster.">
            { report(Question::Field { schema, id }) }
            <div class="scratchpad" role="group" aria-label="CEL scratchpad">
                <h2>{ "Try CEL here" }</h2>
                { form.code(Field::Expression, "Expression", "self") }
                <div aria-live="polite">{ report(evaluate) }</div>
                { form.code(Field::NewValue, "self", "YAML, or empty for an object at hand") }
                { form.code(Field::OldValue, "oldSelf", "YAML, or empty for the stored object") }
            </div>
        </Browser>
    }
}

fn toggled(form: Form) -> Vec<String> {
    form.get(Field::Toggled).lines().map(String::from).collect()
}

fn toggle(form: Form, id: String) {
    let mut ids = toggled(form);
    match ids.iter().position(|other| *other == id) {
        Some(index) => drop(ids.remove(index)),
        None => ids.push(id),
    }
    form.set(Field::Toggled, ids.join("\n"));
}
