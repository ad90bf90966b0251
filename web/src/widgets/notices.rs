//! Shows the page's notices, without taking the focus.

use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{Notice, use_page};
use crate::words::say;

#[component]
pub fn Notices() -> Html {
    let page = use_page();
    let notices = use_signal(&page.notices);
    let draw = |notice: &Notice| {
        let text = notice.text.clone();
        let dismiss = Callback::from(move |_| page.dismiss(&text));
        let action = notice.action.clone().map(|(label, action)| {
            let onclick = {
                let dismiss = dismiss.clone();
                move |event| {
                    dismiss.emit(event);
                    action.emit(());
                }
            };
            html! { <button {onclick}>{ label.text() }</button> }
        });
        let words = notice.text.text();
        html! {
            <div class="notice" key={words.as_str()}>
                <p>{ &words }</p>
                { action }
                <button class="dismiss" aria-label={say!("button-dismiss")} onclick={dismiss} />
            </div>
        }
    };
    html! { <div class="notices" role="status" aria-label={say!("notices")}>{ for notices.iter().map(draw) }</div> }
}
