//! The pane that explains: one tab a question. The engine words the answers, and `blocks` draws them.

mod blocks;
mod browser;
mod cases;
mod form;
mod schema;
mod table;
mod tabs;

use std::rc::Rc;

use gloo_events::EventListener;
use messages::inspect::{Answer, Question};
use messages::query;
use web_sys::Element;
use yew::prelude::*;

use self::form::{Form, use_form};
use crate::signal::use_signal;
use crate::state::{Files, Page, Side, use_page, use_patient_query};
use crate::widgets::{Tab, Tabs};

type Draw = fn(&'static Page, Form) -> Html;

const TABS: [(&str, Draw); 7] = [
    ("Request", tabs::request),
    ("Cases", cases::tab),
    ("Objects", tabs::objects),
    ("Schema", schema::tab),
    ("Access", tabs::access),
    ("Upgrade", tabs::upgrade),
    ("Audit", tabs::audit),
];

/// It watches every signal that a tab reads.
#[component]
pub fn Inspector() -> Html {
    let page = use_page();
    let form = *use_memo((), |()| Form::new());
    use_form(form);
    use_signal(&page.files);
    use_signal(&page.user);
    let requests = use_signal(&page.requests);
    let selected = use_state_eq(|| 0);
    let enlarged = use_state(|| false);

    let select = selected.setter();
    use_effect_with(requests.stage, move |stage| {
        if stage.is_some() {
            select.set(0);
        }
    });
    // Enlarged, it covers the right editor, so it gives way when a link or the keyboard leads there.
    let shrink = enlarged.setter();
    use_memo((), |()| {
        EventListener::new(&gloo_utils::document(), "focusin", move |event| {
            let target = event.target_dyn_into::<Element>();
            if target.is_some_and(|target| target.matches("[aria-label='Right editor'] *") == Ok(true)) {
                shrink.set(false);
            }
        })
    });

    let (select, enlarge, large) = (selected.setter(), enlarged.setter(), *enlarged);
    let (name, draw) = TABS[*selected];
    html! {
        <section class={classes!("pane", "inspector", large.then_some("large"))} aria-label="Inspector">
            <div class="bar" key="bar">
                <Tabs label="Inspector" tabs={Vec::from(TABS.map(|(name, _)| Tab::new(name)))} selected={*selected}
                    onselect={move |index| select.set(index)} />
                <span class="gap" />
                <button class="plain enlarge" aria-label="Enlarge the inspector" title="Enlarge the inspector"
                    aria-pressed={large.to_string()} onclick={move |_| enlarge.set(!large)} />
            </div>
            <div class="sheet" role="tabpanel" aria-label={name} key={name}>{ draw(page, form) }</div>
        </section>
    }
}

#[hook]
fn use_answer(question: Question) -> Option<Rc<Answer>> {
    let page = use_page();
    let files = use_signal(&page.files);
    use_patient_query(query(&files, question))
}

fn query(files: &Files, question: Question) -> query::Inspect {
    let shown = [Side::Left, Side::Right].into_iter().filter_map(|side| files.shown(side));
    query::Inspect { question, shown: shown.map(|file| file.name.clone()).collect() }
}
