//! The Embed button, which writes the markup for somebody's documentation.

use formats::scenario::Item;
use replay::package::{Basis, Package};
use replay::snippet::{self, Standing};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::selection::use_selection;
use super::{Copyable, use_opener};
use crate::browser;
use crate::embed::{DEFAULT_PANES, PANES};
use crate::widgets::Dialog;

const FLAGS: [(&str, &str); 2] = [("readonly", "Read-only files"), ("run", "Run the commands on load")];
const FRAME: &str = "iframe";
const LONGEST_CHOICE_BYTES: usize = 60;

#[component]
pub fn EmbedButton() -> Html {
    let (button, onclose) = use_opener("Embed", "");
    html! {
        <>
            { button }
            if let Some(onclose) = onclose { <Dialog title="Embed in your documentation" {onclose}><Snippet /></Dialog> }
        </>
    }
}

#[component]
fn Snippet() -> Html {
    let (prepared, controls) = use_selection();
    let skipped = use_state(|| 0);
    let ticked = use_state(|| DEFAULT_PANES.to_vec());
    let checkbox = |(name, label): (&'static str, &'static str)| {
        let (ticked, checked) = (ticked.clone(), ticked.contains(&name));
        let onchange = move |_| {
            let others = ticked.iter().copied().filter(|other| *other != name);
            ticked.set(others.chain((!checked).then_some(name)).collect());
        };
        html! { <label><input type="checkbox" {checked} {onchange} />{ label }</label> }
    };

    let chosen = |names: &[(&'static str, &str)]| -> Vec<&str> {
        names.iter().map(|(name, _)| *name).filter(|name| ticked.contains(name)).collect()
    };
    let panes = chosen(&PANES);
    let mut flags = chosen(&FLAGS);
    let site = browser::site();
    let Some(prepared) = prepared else { return html! { <div class="share">{ controls }</div> } };

    let package = &prepared.package;
    let is_frame = ticked.contains(&FRAME);
    let can_continue = !is_frame && matches!(package.basis, Basis::Replay { .. });
    let (snippet, remark) = match &prepared.packed {
        Some(packed) if is_frame => (
            frame(&site, &panes, &flags, &packed.link),
            "A plain frame keeps the height that you give it, and follows the system's theme.",
        ),
        None if is_frame => {
            (String::new(), "This is too much for a frame's address. Share less, or use the element.")
        }
        _ if can_continue && *skipped > 0 => {
            flags.push("continue");
            let rest = snippet::continuation(&package.as_shown(), &package.uses, *skipped);
            (
                element(&site, &panes, &flags, &snippet::html(&snippet::parts(&rest, Standing::Continuing))),
                "Put it after the example that you made when that command was the last one.",
            )
        }
        _ => (
            element(
                &site,
                &panes,
                &flags,
                &snippet::html(&snippet::parts(&package.as_shown(), Standing::Alone)),
            ),
            "Without JavaScript, readers see the code blocks. One script tag serves a whole page.",
        ),
    };
    html! {
        <div class="share">
            { controls }
            <fieldset aria-label="Panes">{ for PANES.map(checkbox) }</fieldset>
            <fieldset aria-label="Options">{ for FLAGS.map(checkbox) }{ checkbox((FRAME, "Plain iframe")) }</fieldset>
            if can_continue { { starting_points(package, &skipped) } }
            <Copyable label="Snippet" text={snippet} rows="12" />
            <small>{ remark }</small>
        </div>
    }
}

/// Chooses how many commands an earlier example on the same page has shown.
fn starting_points(package: &Package, skipped: &UseStateHandle<usize>) -> Html {
    let lines: Vec<&str> = package.seen.items.iter().filter_map(Item::typed).collect();
    let option = |(line, count): (&&str, usize)| {
        let line = &line[..line.floor_char_boundary(LONGEST_CHOICE_BYTES)];
        html! { <option selected={count == **skipped}>{ format!("An example that ends with command {count}: {line}") }</option> }
    };
    let choose = skipped.setter();
    let onchange = move |event: Event| {
        choose
            .set(event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().unwrap_or(0));
    };
    html! {
        if !lines.is_empty() {
            <label>
                { "Continues" }
                <select {onchange}>
                    <option selected={**skipped == 0}>{ "No other example" }</option>
                    { for lines.iter().zip(1..).map(option) }
                </select>
            </label>
        }
    }
}

fn element(site: &str, panes: &[&str], flags: &[&str], blocks: &str) -> String {
    let mut attributes: String = flags.iter().flat_map(|flag| [" ", flag]).collect();
    if panes != DEFAULT_PANES {
        attributes += &format!(" panes=\"{}\"", panes.join(" "));
    }
    format!(
        "<script src=\"{site}embed.js\" defer></script>\n<crd-playground{attributes}>\n{blocks}</crd-playground>\n"
    )
}

fn frame(site: &str, panes: &[&str], flags: &[&str], packed: &str) -> String {
    let flags: String = flags.iter().flat_map(|flag| ["&amp;", flag]).collect();
    format!(
        "<iframe title=\"Live example: CRD Playground\" width=\"100%\" height=\"700\" loading=\"lazy\" style=\"border: 0\"\n  \
         src=\"{site}#embed&amp;panes={}{flags}&amp;share={packed}\"></iframe>\n",
        panes.join(",")
    )
}
