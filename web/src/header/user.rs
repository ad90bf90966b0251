//! Chooses who kubectl acts as: the administrator, a subject of the user's bindings, or any name.

use messages::inspect::{Answer, Choices, Question};
use messages::query;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{use_page, use_query};
use crate::widgets::{Ask, Menu, item, use_media};
use crate::words::say;

const ADMINISTRATOR: &str = "kubernetes-admin";
/// Where the header has room for one word of the name.
const NARROW_WINDOW: &str = "(max-width: 1100px)";

#[component]
pub fn UserMenu() -> Html {
    let page = use_page();
    let user = use_signal(&page.user).clone();
    let asking = use_state(|| false);
    let (open, close) = (asking.setter(), asking.setter());
    let name = say!("user-menu", user = user.as_deref().unwrap_or(ADMINISTRATOR));
    // A service account's own name comes last.
    let short = user.as_deref().and_then(|user| user.rsplit(':').next()).unwrap_or("admin");
    let label = if use_media(NARROW_WINDOW) { short.into() } else { name.clone() };
    html! {
        <>
            <Menu {label} {name}
                class={classes!("user", user.is_some().then_some("impersonating"))}>
                { item(ADMINISTRATOR, || page.act_as(None)) }
                <Subjects />
                { item(say!("user-another"), move || open.set(true)) }
            </Menu>
            if *asking {
                <Ask title={say!("user-ask")} label={say!("user-name")} onclose={move |()| close.set(false)}
                    onanswer={|name: String| page.act_as(Some(name).filter(|name| name != ADMINISTRATOR))} />
            }
        </>
    }
}

/// A component of its own, so that the bindings are read only while the menu is open.
#[component]
fn Subjects() -> Html {
    let page = use_page();
    let answer = use_query(query::Inspect { question: Question::Choices(Choices::Users), shown: Vec::new() });
    let Some(Answer::Names(users)) = answer.as_deref() else { return Html::default() };
    users.iter().cloned().map(|user| item(user.clone(), move || page.act_as(Some(user.clone())))).collect()
}
