//! The menu of examples. Each opens beside the visitor's work, as a link does.

mod catalog;

use formats::scenario::Scenario;
use replay::translation::translate;
use yew::prelude::*;

pub use self::catalog::subject_of;
use self::catalog::{Example, GROUPS, Source, Text};
use crate::address::Destination;
use crate::browser;
use crate::share::problems::read_scenario;
use crate::state::{Page, manifests_as_scenario, text_at, use_page};
use crate::widgets::Menu;
use crate::words::{self, phrase, say};

#[component]
pub fn ExamplesMenu() -> Html {
    let page = use_page();
    let entry = |example: &'static Example| {
        let open = move |_| page.go_on_present_release(&Destination::Example(example.name.into()));
        html! {
            <button role="menuitem" tabindex="-1" onclick={open}>
                <span>{ example.label() }{ " " }</span><small>{ (example.summary)() }</small>
            </button>
        }
    };
    let group = |(title, examples): (Text, &'static [Example])| {
        html! {
            <div role="group" aria-label={title()}>
                <p aria-hidden="true">{ title() }</p>
                { for examples.iter().map(entry) }
            </div>
        }
    };
    html! { <Menu label={say!("examples")} class="examples">{ for GROUPS.map(group) }</Menu> }
}

pub fn title(name: &str) -> String {
    catalog::named(name).map(Example::label).unwrap_or_default()
}

/// The error is for a notice.
pub async fn fetch(page: &Page, name: &str) -> Result<Scenario, String> {
    let example = catalog::named(name).ok_or_else(|| say!("examples-no-such", name))?;
    let Source::Release { repository, tag, paths } = example.source else {
        let mut scenario =
            read_scenario(&text_at(&format!("{}examples/{name}.txt", browser::site())).await?)?;
        translate(&mut scenario, &words::recipe_translation(name));
        return Ok(scenario);
    };
    let waiting = phrase!("examples-fetching", project = (example.title)());
    page.notify(waiting.clone());
    let release = format!("https://raw.githubusercontent.com/{repository}/{tag}");
    let scenario = fetch_release(&release, paths).await;
    page.dismiss(&waiting);
    scenario
}

async fn fetch_release(release: &str, paths: &[&str]) -> Result<Scenario, String> {
    let mut files = Vec::new();
    for path in paths {
        let url = format!("{release}/{path}");
        let text = text_at(&url).await?;
        files.push((url, text));
    }
    Ok(manifests_as_scenario(files))
}
