//! The dialog that lists the earlier states of the work, and the work that is saved under other addresses.

mod state;

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::state::State;
use crate::browser;
use crate::state::{EarlierState, OtherWork, use_page};
use crate::widgets::Dialog;

#[component]
pub fn HistoryButton() -> Html {
    let is_open = use_state(|| false);
    let (opener, closer) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button aria-haspopup="dialog" title="Earlier states of your files and the cluster"
                onclick={move |_| opener.set(true)}>
                { "History" }
            </button>
            if *is_open { <Dialog title="History" onclose={move |()| closer.set(false)}><History /></Dialog> }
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
            return html! { <p>{ "Your work is not being saved, so there is no history." }</p> };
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
                <p>{ "There is no earlier state yet. One is kept before anything is changed, deleted or reset." }</p>
            } else {
                <ol aria-label="Earlier states">
                    for state in states {
                        <State key={state.id} state={state.clone()} onforget={forget_states.reform(|id| vec![id])} />
                    }
                </ol>
                <div class="buttons">
                    <small>{ "Restoring loses nothing: the present state is kept too." }</small>
                    <span class="gap" />
                    <Forget label="Forget all" onforget={forget_states.reform(move |()| all.clone())} />
                </div>
            }
            if !others.is_empty() {
                <h3>{ "Other saved work" }</h3>
                <ul aria-label="Other saved work">
                    for work in others { { other_work(work, &forget_work) } }
                </ul>
            }
        </div>
    }
}

fn other_work(work: &OtherWork, forget: &Callback<String>) -> Html {
    let address = work.address.clone();
    let is_own = address.is_empty();
    let href = if is_own { "#".to_owned() } else { address.clone() };
    html! {
        <li class="buttons" key={work.address.as_str()}>
            { time(work.time) }
            <a {href} onclick={|event: MouseEvent| browser::close_dialog_around(&event)}>{ &work.title }</a>
            <span class="gap" />
            if !is_own { <Forget label="Forget" onforget={forget.reform(move |()| address.clone())} /> }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct ForgetProps {
    label: &'static str,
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
            { if *is_asking { "Delete for good?" } else { label } }
        </button>
    }
}

/// The time of day, with the date unless it is today's.
fn time(ms: f64) -> Html {
    let date = js_sys::Date::new(&ms.into());
    let is_today = date.to_date_string() == js_sys::Date::new_0().to_date_string();
    let text = if is_today {
        date.to_locale_time_string("default")
    } else {
        date.to_locale_string("default", &JsValue::UNDEFINED)
    };
    html! { <time datetime={String::from(date.to_iso_string())}>{ String::from(text) }</time> }
}
