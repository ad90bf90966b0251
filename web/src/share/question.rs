//! Asks before a link or an embed makes the browser fetch anything.

use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::use_page;
use crate::words::say;

/// Not a dialog, because that would take the focus, in an embed from the host's page.
#[component]
pub fn FetchQuestion() -> Html {
    let page = use_page();
    let questions = use_signal(&page.fetches.questions);
    let Some(question) = questions.first() else { return Html::default() };
    html! {
        <div class="question" role="alert">
            <p>{ say!("fetch-question", url = question.url) }</p>
            <button class="primary" onclick={|_| page.allow_fetch()}>{ say!("fetch-allow") }</button>
            <button onclick={|_| page.refuse_fetch()}>{ say!("fetch-refuse") }</button>
        </div>
    }
}
