//! The bar at the top.

mod user;

use yew::prelude::*;

use self::user::UserMenu;
use crate::history::HistoryButton;
use crate::import::{OpenButton, SharedMenu};
use crate::lesson::LessonMenu;
use crate::share::{EmbedButton, ShareButton};
use crate::signal::use_signal;
use crate::state::{Files, Theme, use_page};
use crate::widgets::{Menu, item};

#[component]
pub fn Header() -> Html {
    let page = use_page();
    let theme = |label, theme| item(label, move || page.prefer(|preferences| preferences.theme = theme));
    html! {
        <header>
            <h1><img src="icon.svg" alt="" />{ "CRD Playground" }</h1>
            <LessonMenu />
            <OpenButton />
            <SharedMenu />
            <span class="gap" />
            <small class="tagline">{ "Kubernetes 1.34 · runs in this tab" }</small>
            <UserMenu />
            <Undo />
            <HistoryButton />
            <Menu label="Reset">
                { item("Empty the cluster, keep the files", move || page.reset(page.files.read().without_edits())) }
                { item("Start over with the example", move || page.reset(Files::example())) }
            </Menu>
            <EmbedButton />
            <ShareButton />
            <Menu label="◐" name="Theme" class="plain">
                { theme("Light", Theme::Light) }
                { theme("Dark", Theme::Dark) }
                { theme("As the system", Theme::System) }
            </Menu>
        </header>
    }
}

#[component]
fn Undo() -> Html {
    let page = use_page();
    let can_undo = use_signal(&page.status).is_some_and(|status| status.can_undo);
    html! {
        <button disabled={!can_undo} title="Undo the last command that changed the cluster" onclick={|_| page.undo()}>
            <span aria-hidden="true">{ "↶ " }</span>{ "Undo" }
        </button>
    }
}
