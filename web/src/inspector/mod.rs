//! The pane that explains: one tab a question.

use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::use_page;
use crate::widgets::{Tab, Tabs};

#[component]
pub fn Inspector() -> Html {
    let page = use_page();
    let requests = use_signal(&page.requests);
    let steps = requests.selected().iter().flat_map(|trace| &trace.steps).map(|step| html! { <p>{ &step.detail }</p> }).collect::<Html>();
    html! {
        <section class="pane inspector" aria-label="Inspector">
            <div class="bar"><Tabs label="Inspector" tabs={vec![Tab::new("Request")]} selected=0 onselect={Callback::noop()} /></div>
            <div class="panel" role="tabpanel" aria-label="Request" tabindex="0">{ steps }</div>
        </section>
    }
}
