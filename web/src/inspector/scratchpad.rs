//! The CEL tab: evaluates an expression as a rule at some field would be, and makes it one.

use messages::inspect::{Choices, Place, Question, RuleRefusal};
use messages::query;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::blocks::{panel, report};
use super::expression::Expression;
use super::form::{Field, Form, tools, use_form};
use crate::signal::use_signal;
use crate::state::{Page, use_page, use_patient_query};
use crate::words::say;

pub const ID: &str = "cel";

pub fn tab(_: &'static Page, form: Form) -> Html {
    html! { <Scratchpad {form} /> }
}

#[derive(PartialEq, Properties)]
struct ScratchpadProps {
    form: Form,
}

#[component]
fn Scratchpad(&ScratchpadProps { form }: &ScratchpadProps) -> Html {
    let page = use_page();
    use_form(form);
    let is_writable = !*use_signal(&page.read_only);
    let schema = form.get(Field::Schema);
    let Some(places) = use_patient_query(query::Places { schema: schema.clone() }) else {
        return Html::default();
    };
    let chosen = form.get(Field::RulePlace);
    let place = places.iter().find(|place| place.id == chosen);
    let Some(place) = place.or_else(|| places.iter().find(|place| place.field == "spec")).or(places.first())
    else {
        return html! { <p class="empty">{ say!("schema-tab-empty") }</p> };
    };

    let id = place.id.clone();
    let expression = form.get(Field::Expression);
    let is_blank = expression.trim().is_empty();
    let add = query::AddRule { schema: schema.clone(), id: id.clone(), expression: expression.clone() };
    let evaluate = Question::Evaluate {
        schema,
        id: id.clone(),
        expression,
        new: form.get(Field::NewValue),
        old: form.get(Field::OldValue),
    };
    let controls = vec![
        form.chooser(Field::Schema, say!("schema-tab-crd"), Choices::Schemas),
        place_chooser(form, &places, place),
        html! {
            if is_writable {
                <button disabled={is_blank} onclick={move |_| spawn_local(add_rule(page, add.clone()))}>{ say!("cel-tab-add") }</button>
            }
        },
    ];
    let results = html! {
        <div class="scratchpad">
            <div aria-live="polite">{ report(evaluate) }</div>
            { form.code(Field::NewValue, "self", say!("cel-tab-self")) }
            { form.code(Field::OldValue, "oldSelf", say!("cel-tab-old-self")) }
        </div>
    };
    tools(controls, html! { <><Expression {form} {id} />{ panel(results) }</> })
}

fn place_chooser(form: Form, places: &[Place], chosen: &Place) -> Html {
    let option = |place: &Place| {
        let is_chosen = place == chosen;
        // A browser ignores the attribute once the user has chosen, so a change makes a new element.
        html! {
            <option key={format!("{} {is_chosen}", place.id)} selected={is_chosen} value={place.id.clone()}>
                { if place.field.is_empty() { say!("cel-tab-whole-object") } else { place.field.clone() } }
            </option>
        }
    };
    let onchange = move |event: Event| {
        form.set(Field::RulePlace, event.target_unchecked_into::<HtmlSelectElement>().value())
    };
    html! { <select aria-label={say!("cel-tab-field")} title={say!("cel-tab-field-hint")} {onchange}>{ for places.iter().map(option) }</select> }
}

async fn add_rule(page: &'static Page, query: query::AddRule) {
    match page.engine.ask(query).await {
        Some(Ok(fix)) => page.apply_fix(&fix),
        Some(Err(refusal)) => page.notify(match refusal {
            RuleRefusal::NoFile => {
                say!("cel-tab-no-file")
            }
            RuleRefusal::Invalid => say!("cel-tab-invalid"),
            RuleRefusal::NotBoolean => say!("cel-tab-not-boolean"),
            RuleRefusal::Unwritable => {
                say!("cel-tab-unwritable")
            }
        }),
        None => {}
    }
}
