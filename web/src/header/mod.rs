//! The bar at the top.

mod language;
mod release;
mod user;
mod welcome;

use yew::prelude::*;

use self::language::LanguageMenu;
use self::release::ReleaseMenu;
use self::user::UserMenu;
pub use self::welcome::Welcome;
use crate::examples::ExamplesMenu;
use crate::history::HistoryButton;
use crate::import::{OpenButton, SharedMenu};
use crate::lesson::LessonMenu;
use crate::share::{EmbedButton, ShareButton};
use crate::sidebar::SideBarButton;
use crate::signal::use_signal;
use crate::state::{Files, Theme, use_language, use_page};
use crate::widgets::{Menu, item};
use crate::words::say;

#[component]
pub fn Header() -> Html {
    use_language();
    let has_cluster = use_has_cluster();
    html! {
        <header>
            <SideBarButton />
            <h1><img src="icon.svg" alt="" /><span>{ "CRD Playground" }</span></h1>
            <LessonMenu />
            <ExamplesMenu />
            <OpenButton />
            <a href="manual/" target="_blank">{ say!("header-manual") }</a>
            <SharedMenu />
            <span class="gap" />
            if has_cluster {
                <ReleaseMenu />
                <UserMenu />
                <Undo />
            }
            <HistoryButton />
            <LanguageMenu />
            <MoreMenu />
            <EmbedButton />
            <ShareButton />
        </header>
    }
}

/// The lesson editor shows none: the lesson's own text says what it runs on.
#[hook]
fn use_has_cluster() -> bool {
    let page = use_page();
    use_signal(&page.draft);
    page.draft_being_written().is_none()
}

#[component]
fn MoreMenu() -> Html {
    let page = use_page();
    let has_cluster = use_has_cluster();
    let wants_clock = *use_signal(&page.view.wants_clock);
    let clock = if wants_clock { say!("header-hide-clock") } else { say!("header-show-clock") };
    let theme = |label, theme| item(label, move || page.prefer(|preferences| preferences.theme = theme));
    let skip_webhooks = |label, skips: bool| {
        let command = format!(
            "kubectl annotate --overwrite namespace kube-system crd-playground.local/skip-webhooks={skips}"
        );
        item(label, move || page.run(page.idle_terminal(), &command))
    };
    html! {
        <Menu label="⋯" name={say!("header-more")} class="plain">
            if has_cluster {
                { item(say!("header-empty-cluster"), move || page.reset(page.files.read().without_edits())) }
                { item(say!("header-start-over"), move || page.reset(Files::example())) }
                <hr />
                { item(clock, move || page.view.wants_clock.set(!wants_clock)) }
                <hr />
                { skip_webhooks(say!("header-skip-webhooks"), true) }
                { skip_webhooks(say!("header-call-webhooks"), false) }
                <hr />
            }
            { theme(say!("header-light-theme"), Theme::Light) }
            { theme(say!("header-dark-theme"), Theme::Dark) }
            { theme(say!("header-system-theme"), Theme::System) }
        </Menu>
    }
}

#[component]
fn Undo() -> Html {
    let page = use_page();
    let can_undo = use_signal(&page.status).is_some_and(|status| status.can_undo);
    html! {
        <button disabled={!can_undo} title={say!("header-undo-hint")} onclick={|_| page.undo()}>
            <span aria-hidden="true">{ "↶ " }</span>{ say!("header-undo") }
        </button>
    }
}
