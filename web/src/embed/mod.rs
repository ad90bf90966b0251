//! The page inside somebody's documentation: in a `<crd-playground>` element's frame, or in a plain one.

use std::rc::Rc;

use formats::scenario::{Item, Scenario};
use gloo_timers::future::TimeoutFuture;
use replay::blocks::{self, Kind, Part};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::address::{self, Destination};
use crate::app::Panes;
use crate::share::{link, problems};
use crate::signal::use_signal;
use crate::state::{Page, Selection, Theme, Visit, use_page};
use crate::words::{phrase, say};
use crate::{browser, js};

/// A word in the markup, and what the Embed dialog calls it.
pub type Choice = (&'static str, fn() -> String);

/// The words of the `panes` attribute.
pub const PANES: [Choice; 5] = [
    ("editor", || say!("embed-pane-editor")),
    ("steps", || say!("embed-pane-steps")),
    ("flow", || say!("embed-pane-flow")),
    ("terminal", || say!("embed-pane-terminal")),
    ("inspector", || say!("embed-pane-inspector")),
];
pub const DEFAULT_PANES: [&str; 3] = ["editor", "steps", "terminal"];

/// Starts the example if the address asks for an embed, and gives the panes that it wants.
pub fn start(page: &'static Page) -> Option<Panes> {
    let kind = address::parameter("embed")?;
    let in_element = kind == "element";
    gloo_utils::document_element()
        .set_attribute("data-embed", if in_element { "element" } else { "frame" })
        .ok();
    page.visit.set(Visit::Embed);
    page.read_only.set(is_on("readonly"));
    page.preferences.update(|preferences| preferences.shares.clear());
    show_theme(page, &address::parameter("theme").unwrap_or_default());

    if in_element {
        let open = move |parts: String, origin: String| {
            let parts = js::from_json(&parts).unwrap_or_default();
            spawn_local(async move { begin(page, example(page, parts, &origin).await).await })
        };
        let open = Closure::<dyn Fn(String, String)>::new(open).into_js_value();
        browser::listen_to_host(open, browser::listener(move |name| show_theme(page, &name)));
    } else {
        spawn_local(async move {
            begin(page, page.scenario_at(&address::destination(), &browser::site()).await).await
        });
    }

    let wanted = address::parameter("panes").unwrap_or_else(|| DEFAULT_PANES.join(" "));
    let [editors, lesson, flow, terminal, inspector] =
        PANES.map(|(pane, _)| wanted.split([' ', ',']).any(|word| word == pane));
    Some(Panes { header: false, lesson, editors, flow, terminal, inspector })
}

/// Templates write `run="false"` where HTML would leave the attribute out.
fn is_on(option: &str) -> bool {
    address::parameter(option)
        .is_some_and(|value| !["false", "0", "no", "off"].contains(&&*value.to_lowercase()))
}

/// The visitor's preference is for the playground itself, and stays as it is.
fn show_theme(page: &Page, name: &str) {
    let theme = Theme::named(name);
    page.preferences.update(|preferences| preferences.theme = theme);
    theme.show();
}

async fn example(page: &Page, mut parts: Vec<Part>, host: &str) -> Result<Scenario, String> {
    for part in parts.iter_mut().filter(|part| part.kind == Kind::Scenario) {
        if let Some(lesson) = page.read_tutorial("", &part.text).await? {
            part.text = lesson.to_string();
        }
    }
    for part in parts.iter_mut().filter(|part| part.kind == Kind::Source) {
        let own = format!("{host}/");
        if !part.text.starts_with(&own) {
            // The reader will be asked, so must see the frame.
            browser::announce_start();
        }
        part.text = page.scenario_at(&Destination::Source(part.text.clone()), &own).await?.to_string();
        part.kind = Kind::Scenario;
    }
    blocks::scenario(&parts).map_err(|error| problems::explain(&error))
}

async fn begin(page: &'static Page, scenario: Result<Scenario, String>) {
    play(
        page,
        scenario
            .and_then(address::on_named_release)
            .unwrap_or_else(|problem| {
                page.notify(problem);
                Scenario::default()
            })
            .into(),
    );
    page.engine.caught_up().await;
    // Yew draws before any timer fires.
    TimeoutFuture::new(0).await;
    browser::announce_start();
}

fn play(page: &'static Page, scenario: Rc<Scenario>) {
    page.begin_lesson(scenario, 0);
    if is_on("run") {
        page.take_all_actions();
    }
}

#[component]
pub fn EmbedFooter() -> Html {
    let page = use_page();
    let release = use_signal(&page.settings).kubernetes.unwrap_or_default().to_string();
    let restart = move |_| {
        let scenario = page.lesson.read().as_ref().map(|lesson| lesson.scenario.clone());
        if let Some(scenario) = scenario {
            play(page, scenario);
        }
    };
    html! {
        <footer>
            <small>{ say!("embed-footer", release) }</small>
            <span class="gap" />
            <button class="link" onclick={restart}>{ say!("embed-start-over") }</button>
            <button class="link" onclick={move |_| spawn_local(open_in_playground(page))}>{ say!("embed-open") }</button>
        </footer>
    }
}

async fn open_in_playground(page: &'static Page) {
    let Some(packed) = link::pack(so_far_and_to_come(page).await).await else {
        return page.notify(phrase!("embed-too-large"));
    };
    let url = format!("{}{}", browser::site(), packed.destination);
    gloo_utils::window().open_with_url_and_target_and_features(&url, "_blank", "noopener").ok();
}

/// What the reader did, with the set-up's files in view, and then the rest as a step to click through.
async fn so_far_and_to_come(page: &'static Page) -> Scenario {
    let mut so_far = page.package(Selection::Everything).await.scenario.without_output();
    for item in &mut so_far.items {
        // An empty one only holds the place of a file that is left out.
        if let Item::File(file) = item
            && !file.text.is_empty()
        {
            file.hidden = false;
        }
    }
    let mut whole = so_far.clone();
    let rest = page.lesson.read().as_ref().map(|lesson| lesson.rest()).unwrap_or_default();
    if rest.first().and_then(Item::heading).is_some() {
        whole.items.extend(rest);
    } else if rest.iter().any(|item| !matches!(item, Item::Prose(_))) {
        whole.items.push(Item::Prose(format!("# {}", say!("embed-goes-on"))));
        whole.items.extend(rest);
    }
    // The rest may need a terminal in which the reader left something running.
    if Scenario::parse(&whole.to_string()).is_ok() { whole } else { so_far }
}
