//! Chooses the release that the cluster answers as, and the oldest one that the project supports.

use formats::Release;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::use_page;
use crate::widgets::Menu;
use crate::words::say;

#[component]
pub fn ReleaseMenu() -> Html {
    let page = use_page();
    let settings = use_signal(&page.settings).clone();
    // Until the visit has opened, it is not known which release it names.
    let present = settings.kubernetes.map(|release| release.to_string()).unwrap_or_default();
    let newest_first = || Release::ALL.iter().rev().copied();

    let cluster = |release: Release| {
        let switch = move || spawn_local(page.switch_release(release));
        choice(release.to_string(), settings.kubernetes == Some(release), switch)
    };
    let oldest = |oldest: Option<Release>| {
        let label = oldest.map_or_else(|| say!("release-no-oldest"), |release| release.to_string());
        choice(label, settings.oldest == oldest, move || page.support_since(oldest))
    };
    let in_full = newest_first().filter(|release| release.is_emulated_in_full());
    let in_part = newest_first().filter(|release| !release.is_emulated_in_full());
    html! {
        <Menu label={present.clone()} name={say!("release-menu", release = present)} class="releases">
            { group(say!("release-of-cluster"), in_full.map(cluster).collect()) }
            { group(say!("release-for-acceptance"), in_part.map(cluster).collect()) }
            <hr />
            { group(say!("release-oldest"), newest_first().map(Some).chain([None]).map(oldest).collect()) }
            <hr />
            <a role="menuitem" tabindex="-1" href="manual/choosing-a-release.html" target="_blank">{ say!("release-manual") }</a>
        </Menu>
    }
}

fn group(title: String, choices: Html) -> Html {
    html! { <div role="group" aria-label={title.clone()}><p aria-hidden="true">{ title }</p>{ choices }</div> }
}

fn choice(label: String, is_chosen: bool, choose: impl Fn() + 'static) -> Html {
    html! {
        <button role="menuitemradio" tabindex="-1" aria-checked={is_chosen.to_string()} onclick={move |_| choose()}>
            { label }
        </button>
    }
}
