//! The bar at the top.

mod user;
mod welcome;

use yew::prelude::*;

use self::user::UserMenu;
pub use self::welcome::Welcome;
use crate::examples::ExamplesMenu;
use crate::history::HistoryButton;
use crate::import::{OpenButton, SharedMenu};
use crate::lesson::LessonMenu;
use crate::share::{EmbedButton, ShareButton};
use crate::sidebar::SideBarButton;
use crate::signal::use_signal;
use crate::state::{Files, Theme, use_page};
use crate::widgets::{Menu, item};

#[component]
pub fn Header() -> Html {
    html! {
        <header>
            <SideBarButton />
            <h1><img src="icon.svg" alt="" /><span>{ "CRD Playground" }</span></h1>
            <LessonMenu />
            <ExamplesMenu />
            <OpenButton />
            <a href="manual/" target="_blank">{ "Manual" }</a>
            <SharedMenu />
            <span class="gap" />
            <small class="tagline">{ "Kubernetes 1.34" }</small>
            <UserMenu />
            <Undo />
            <HistoryButton />
            <MoreMenu />
            <EmbedButton />
            <ShareButton />
        </header>
    }
}

#[component]
fn MoreMenu() -> Html {
    let page = use_page();
    let wants_clock = *use_signal(&page.view.wants_clock);
    let clock = if wants_clock { "Show the clock only with an operator" } else { "Show the cluster's clock" };
    let theme = |label, theme| item(label, move || page.prefer(|preferences| preferences.theme = theme));
    let skip_webhooks = |label, skips: bool| {
        let command = format!(
            "kubectl annotate --overwrite namespace kube-system crd-playground.local/skip-webhooks={skips}"
        );
        item(label, move || page.run(page.idle_terminal(), &command))
    };
    html! {
        <Menu label="⋯" name="Reset, theme and more" class="plain">
            { item("Empty the cluster, keep the files", move || page.reset(page.files.read().without_edits())) }
            { item("Start over with the example", move || page.reset(Files::example())) }
            <hr />
            { item(clock, move || page.view.wants_clock.set(!wants_clock)) }
            <hr />
            { skip_webhooks("Skip webhooks that can't be run", true) }
            { skip_webhooks("Call every webhook", false) }
            <hr />
            { theme("Light theme", Theme::Light) }
            { theme("Dark theme", Theme::Dark) }
            { theme("As the system", Theme::System) }
        </Menu>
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
