//! The Schema tab: the tree of fields, and the printer columns.

use messages::inspect::{Choices, List, Question};
use yew::prelude::*;

use super::blocks::{panel, report};
use super::browser::Browser;
use super::form::{Field, Form, tools};
use super::scratchpad;
use crate::state::Page;
use crate::words::say;

pub fn tab(page: &'static Page, form: Form) -> Html {
    let schema = form.get(Field::Schema);
    let content = match form.index(Field::SchemaView) {
        0 => fields(page, form, schema),
        _ => panel(report(Question::Columns { schema })),
    };
    let controls = vec![
        form.chooser(Field::Schema, say!("schema-tab-crd"), Choices::Schemas),
        form.select(
            Field::SchemaView,
            say!("schema-tab-view"),
            &[say!("schema-tab-fields"), say!("schema-tab-columns")],
        ),
    ];
    tools(controls, html! { <div class="sheet">{ content }</div> })
}

fn fields(page: &'static Page, form: Form, schema: String) -> Html {
    let id = form.get(Field::SchemaNode);
    let try_cel = move |_| {
        form.set(Field::RulePlace, form.get(Field::SchemaNode));
        page.view.inspector_tab.set(Some(scratchpad::ID.into()));
    };
    html! {
        <Browser {form} opened={Field::SchemaNode} label={say!("schema-tab-fields")}
            list={List::Fields { schema: schema.clone(), toggled: toggled(form) }} ontoggle={move |id| toggle(form, id)}
            search={Field::SchemaSearch}
            empty={say!("schema-tab-empty")}>
            { report(Question::Field { schema, id }) }
            <button onclick={try_cel}>{ say!("schema-tab-try-cel") }</button>
        </Browser>
    }
}

fn toggled(form: Form) -> Vec<String> {
    form.get(Field::Toggled).lines().map(String::from).collect()
}

fn toggle(form: Form, id: String) {
    let mut ids = toggled(form);
    match ids.iter().position(|other| *other == id) {
        Some(index) => {
            ids.remove(index);
        }
        None => ids.push(id),
    }
    form.set(Field::Toggled, ids.join("\n"));
}
