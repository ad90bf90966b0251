//! The dialog that lists the earlier states of the work, and the work that is saved under other addresses.

mod state;

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::state::State;
use crate::browser;
use crate::state::{EarlierState, OtherWork, use_language, use_page};
use crate::widgets::Dialog;
use crate::words::{self, say};

#[component]
pub fn HistoryButton() -> Html {
    use_language();
    let is_open = use_state(|| false);
    let (opener, closer) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button aria-haspopup="dialog" title={say!("history-hint")}
                onclick={move |_| opener.set(true)}>
                { say!("history") }
            </button>
            if *is_open { <Dialog title={say!("history")} onclose={move |()| closer.set(false)}><History /></Dialog> }
        </>
    }
}

enum Listing {
    Loading,
    Unavailable,
    Loaded { states: Vec<EarlierState>, others: Vec<OtherWork> },
}

#[component]
fn History() -> Html {
    let page = use_page();
    let listing = use_state(|| Listing::Loading);
    let setter = listing.setter();
    let load = use_callback((), move |(), ()| {
        let setter = setter.clone();
        spawn_local(async move {
            setter.set(match (page.earlier_states().await, page.other_works().await) {
                (Some(states), Some(others)) => Listing::Loaded { states, others },
                _ => Listing::Unavailable,
            });
        });
    });
    use_effect_with(load.clone(), |load| load.emit(()));

    let (states, others) = match &*listing {
        Listing::Loading => return html! { <div class="history" aria-busy="true" /> },
        Listing::Unavailable => {
            return html! { <p>{ say!("history-unavailable") }</p> };
        }
        Listing::Loaded { states, others } => (states, others),
    };
    let forget_states = {
        let load = load.clone();
        Callback::from(move |ids: Vec<u32>| {
            let load = load.clone();
            spawn_local(async move {
                page.forget_states(&ids).await;
                load.emit(());
            });
        })
    };
    let forget_work = Callback::from(move |address: String| {
        let load = load.clone();
        spawn_local(async move {
            page.forget_other_work(&address).await;
            load.emit(());
        });
    });
    let all: Vec<u32> = states.iter().map(|state| state.id).collect();
    html! {
        <div class="history" aria-busy="false">
            if states.is_empty() {
                <p>{ say!("history-empty") }</p>
            } else {
                <small>{ say!("history-introduction") }</small>
                <ol aria-label={say!("history-states")}>
                    for state in states {
                        <State key={state.id} state={state.clone()} onforget={forget_states.reform(|id| vec![id])} />
                    }
                </ol>
                <div class="buttons">
                    <small>{ say!("history-loses-nothing") }</small>
                    <span class="gap" />
                    <Forget label={say!("history-forget-all")} onforget={forget_states.reform(move |()| all.clone())} />
                </div>
            }
            if !others.is_empty() {
                <h3>{ say!("history-other-work") }</h3>
                <ul aria-label={say!("history-other-work")}>
                    for work in others { { other_work(work, &forget_work) } }
                </ul>
            }
        </div>
    }
}

fn other_work(work: &OtherWork, forget: &Callback<String>) -> Html {
    let address = work.address.clone();
    let is_own = address.is_empty();
    let title = if is_own { say!("visit-own") } else { work.title.clone() };
    let href = if is_own { "#".to_owned() } else { address.clone() };
    html! {
        <li class="buttons" key={work.address.as_str()}>
            { time(work.time) }
            <a {href} onclick={|event: MouseEvent| browser::close_dialog_around(&event)}>{ title }</a>
            <span class="gap" />
            if !is_own { <Forget label={say!("history-forget")} onforget={forget.reform(move |()| address.clone())} /> }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct ForgetProps {
    label: AttrValue,
    onforget: Callback<()>,
}

/// The one action without a way back takes a second click.
#[component]
fn Forget(ForgetProps { label, onforget }: &ForgetProps) -> Html {
    let is_asking = use_state(|| false);
    let onclick = {
        let (is_asking, onforget) = (is_asking.clone(), onforget.clone());
        move |_| if *is_asking { onforget.emit(()) } else { is_asking.set(true) }
    };
    let withdraw = is_asking.setter();
    html! {
        <button aria-live="polite" {onclick} onblur={move |_| withdraw.set(false)}>
            if *is_asking { { say!("history-forget-confirm") } } else { { label } }
        </button>
    }
}

fn time(ms: f64) -> Html {
    let datetime = String::from(js_sys::Date::new(&ms.into()).to_iso_string());
    html! { <time {datetime}>{ time_text(ms) }</time> }
}

/// The time of day, with the date unless it is today's.
fn time_text(ms: f64) -> String {
    let date = js_sys::Date::new(&ms.into());
    let is_today = date.to_date_string() == js_sys::Date::new_0().to_date_string();
    let text = if is_today {
        date.to_locale_time_string(&words::locale())
    } else {
        date.to_locale_string(&words::locale(), &JsValue::UNDEFINED)
    };
    text.into()
}
