//! The pane that explains: one tab a question. The engine words the answers, and `blocks` draws them.

mod blocks;
mod browser;
mod cases;
mod form;
mod schema;
mod table;
mod tabs;

use std::rc::Rc;

use crd_playground_messages::inspect::{Answer, Question};
use crd_playground_messages::protocol::Query;
use yew::prelude::*;

use self::form::Form;
use crate::signal::use_signal;
use crate::state::{Files, Side, use_page, use_query};
use crate::widgets::{Tab, Tabs};

type Draw = fn(Form) -> Html;

const TABS: [(&str, Draw); 7] = [
    ("Request", |_| html! { <tabs::Request /> }),
    ("Cases", |_| html! { <cases::Cases /> }),
    ("Objects", |form| html! { <tabs::Objects {form} /> }),
    ("Schema", |form| html! { <schema::Schema {form} /> }),
    ("Access", |form| html! { <tabs::Access {form} /> }),
    ("Upgrade", |_| tabs::upgrade()),
    ("Audit", |form| html! { <tabs::Audit {form} /> }),
];

#[component]
pub fn Inspector() -> Html {
    let form = *use_memo((), |()| Form::new());
    let selected = use_state_eq(|| 0);
    let enlarged = use_state(|| false);

    let page = use_page();
    let requests = use_signal(&page.requests);
    let select = selected.setter();
    use_effect_with(requests.stage, move |stage| {
        if stage.is_some() {
            select.set(0);
        }
    });

    let (select, enlarge, large) = (selected.setter(), enlarged.setter(), *enlarged);
    let (name, draw) = TABS[*selected];
    html! {
        <section class={classes!("pane", "inspector", large.then_some("large"))} aria-label="Inspector">
            <div class="bar">
                <Tabs label="Inspector" tabs={Vec::from(TABS.map(|(name, _)| Tab::new(name)))} selected={*selected}
                    onselect={move |index| select.set(index)} />
                <span class="gap" />
                <button class="plain enlarge" aria-label="Enlarge the inspector" title="Enlarge the inspector"
                    aria-pressed={large.to_string()} onclick={move |_| enlarge.set(!large)} />
            </div>
            <div class="sheet" role="tabpanel" aria-label={name}>{ draw(form) }</div>
        </section>
    }
}

#[hook]
fn use_answer(question: Question) -> Option<Rc<Answer>> {
    let page = use_page();
    let files = use_signal(&page.files);
    use_query(query(&files, question))
}

fn query(files: &Files, question: Question) -> Query {
    let shown = [Side::Left, Side::Right].into_iter().filter_map(|side| files.shown(side));
    Query::Inspect { question, shown: shown.map(|file| file.name.clone()).collect() }
}
