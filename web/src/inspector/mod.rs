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
use self::form::{Form, use_form};
pub use self::scratchpad::ID as SCRATCHPAD;
use crate::signal::use_signal;
use crate::state::{Files, Page, Pane, Side, Visit, use_page, use_patient_query};
use crate::widgets::{Enlarge, Menu, Tab, Tabs, item};
use crate::words::say;

struct Subject {
    /// The same in every language.
    id: &'static str,
    title: fn() -> String,
    draw: fn(&'static Page, Form) -> Html,
    /// Its place in the manual.
    manual: &'static str,
}

const fn subject(
    id: &'static str,
    title: fn() -> String,
    draw: fn(&'static Page, Form) -> Html,
    manual: &'static str,
) -> Subject {
    Subject { id, title, draw, manual }
}

/// The tabs that are always in the row.
const TABS: &[Subject] = &[
    subject("request", || say!("tab-request"), tabs::request, "manual/inspector.html#request"),
    subject("cases", || say!("tab-cases"), cases::tab, "manual/inspector.html#cases"),
    subject("review", || say!("tab-review"), authoring::review::tab, "manual/review.html"),
    subject(scratchpad::ID, || "CEL".into(), scratchpad::tab, "manual/page.html#the-cel-scratchpad"),
    subject("objects", || say!("tab-objects"), tabs::objects, "manual/inspector.html#objects"),
    subject("upgrade", || say!("tab-upgrade"), tabs::upgrade, "manual/inspector.html#upgrade"),
];

/// These are in a menu, and join the row while they are selected.
const MORE_TABS: &[Subject] = &[
    subject("schema", || say!("tab-schema"), schema::tab, "manual/inspector.html#schema"),
    subject("markers", || say!("tab-markers"), authoring::markers::tab, "manual/markers.html"),
    subject("reference", || say!("tab-reference"), authoring::reference::tab, "manual/reference.html"),
    subject("access", || say!("tab-access"), tabs::access, "manual/inspector.html#access"),
    subject("audit", || say!("tab-audit"), tabs::audit, "manual/inspector.html#audit"),
];

/// It watches every signal that a tab reads.
#[component]
pub fn Inspector() -> Html {
    let page = use_page();
    let form = *use_memo((), |()| Form::new(*page.visit.read() != Visit::Embed));
    use_form(form);
    use_signal(&page.files);
    use_signal(&page.user);
    let requests = use_signal(&page.requests);
    let select = move |id: &str| page.view.inspector_tab.set(Some(id.into()));
    use_effect_with(requests.stage, move |stage| {
        if stage.is_some() {
            select(TABS[0].id);
        }
    });

    let chosen = use_signal(&page.view.inspector_tab).clone().unwrap_or_default();
    let row: Vec<_> = TABS.iter().chain(MORE_TABS.iter().filter(|tab| tab.id == chosen)).collect();
    let selected = row.iter().position(|tab| tab.id == chosen).unwrap_or(0);
    let &Subject { id, title, draw, manual } = row[selected];
    let tabs: Vec<Tab> = row.iter().map(|tab| Tab::new((tab.title)())).collect();
    html! {
        <section class="pane inspector" aria-label={say!("inspector")}>
            <div class="bar" key="bar">
                <Tabs label={say!("inspector")} {tabs} {selected} onselect={move |index: usize| select(row[index].id)} />
                <Menu label={say!("inspector-more")} name={say!("inspector-more-tabs")} class="quiet">
                    { for MORE_TABS.iter().map(|tab| item((tab.title)(), move || select(tab.id))) }
                </Menu>
                <span class="gap" />
                <a class="help" href={manual} target="_blank"
                    title={say!("inspector-help")}
                    aria-label={say!("inspector-help")}>{ "?" }</a>
                <Enlarge pane={Pane::Inspector} />
            </div>
            <div class="sheet" role="tabpanel" aria-label={title()} key={id}>{ draw(page, form) }</div>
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
