//! The pane that explains: one tab a question. The engine words the answers, and `blocks` draws them.

mod authoring;
mod blocks;
mod browser;
mod cases;
mod expression;
mod form;
mod schema;
mod scratchpad;
mod table;
mod tabs;

use std::rc::Rc;

use messages::inspect::{Answer, Question};
use messages::query;
use yew::prelude::*;

pub use self::authoring::markers::copy_marker_at_cursor;
use self::form::{Field, Form, use_form};
use crate::signal::use_signal;
use crate::state::{Files, Page, Pane, Side, use_page, use_patient_query};
use crate::widgets::{Enlarge, Menu, Tab, Tabs, item};

type Draw = fn(&'static Page, Form) -> Html;

/// The tabs that are always in the row, each with its place in the manual.
const TABS: &[(&str, Draw, &str)] = &[
    ("Request", tabs::request, "manual/inspector.html#request"),
    ("Cases", cases::tab, "manual/inspector.html#cases"),
    ("Review", authoring::review::tab, "manual/review.html"),
    (scratchpad::NAME, scratchpad::tab, "manual/cel.html"),
    ("Objects", tabs::objects, "manual/inspector.html#objects"),
    ("Upgrade", tabs::upgrade, "manual/inspector.html#upgrade"),
];

/// These are in a menu, and join the row while they are selected.
const MORE_TABS: &[(&str, Draw, &str)] = &[
    ("Schema", schema::tab, "manual/inspector.html#schema"),
    ("Markers", authoring::markers::tab, "manual/markers.html"),
    ("Reference", authoring::reference::tab, "manual/reference.html"),
    ("Access", tabs::access, "manual/inspector.html#access"),
    ("Audit", tabs::audit, "manual/inspector.html#audit"),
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
    let select = move |name: &str| form.set(Field::Tab, name.into());
    use_effect_with(requests.stage, move |stage| {
        if stage.is_some() {
            select(TABS[0].0);
        }
    });

    let chosen = form.get(Field::Tab);
    let row: Vec<_> = TABS.iter().chain(MORE_TABS.iter().filter(|(name, ..)| *name == chosen)).collect();
    let selected = row.iter().position(|(name, ..)| *name == chosen).unwrap_or(0);
    let &(name, draw, manual) = row[selected];
    let tabs: Vec<Tab> = row.iter().map(|(name, ..)| Tab::new(*name)).collect();
    html! {
        <section class="pane inspector" aria-label="Inspector">
            <div class="bar" key="bar">
                <Tabs label="Inspector" {tabs} {selected} onselect={move |index: usize| select(row[index].0)} />
                <Menu label="More" name="More tabs" class="quiet">
                    { for MORE_TABS.iter().map(|&(name, ..)| item(name, move || select(name))) }
                </Menu>
                <span class="gap" />
                <a class="help" href={manual} target="_blank" title="This tab in the manual"
                    aria-label="This tab in the manual">{ "?" }</a>
                <Enlarge pane={Pane::Inspector} />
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
