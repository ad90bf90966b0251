//! The Embed button, which writes the markup for somebody's documentation.

use formats::scenario::Item;
use replay::package::{Basis, Package};
use replay::snippet::{self, Standing};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::selection::use_selection;
use super::{Copyable, use_opener};
use crate::address::Destination;
use crate::browser;
use crate::embed::{Choice, DEFAULT_PANES, PANES};
use crate::state::use_language;
use crate::widgets::Dialog;
use crate::words::say;

const FLAGS: [Choice; 2] = [("readonly", || say!("embed-read-only")), ("run", || say!("embed-run"))];
const FRAME: &str = "iframe";
const LONGEST_CHOICE_BYTES: usize = 60;

#[component]
pub fn EmbedButton() -> Html {
    use_language();
    let (button, onclose) = use_opener(say!("embed-button"), "");
    html! {
        <>
            { button }
            if let Some(onclose) = onclose { <Dialog title={say!("embed-title")} {onclose}><Snippet /></Dialog> }
        </>
    }
}

#[component]
fn Snippet() -> Html {
    let (prepared, controls) = use_selection();
    let skipped = use_state(|| 0);
    let ticked = use_state(|| DEFAULT_PANES.to_vec());
    let checkbox = |(name, label): Choice| {
        let (ticked, checked) = (ticked.clone(), ticked.contains(&name));
        let onchange = move |_| {
            let others = ticked.iter().copied().filter(|other| *other != name);
            ticked.set(others.chain((!checked).then_some(name)).collect());
        };
        html! { <label><input type="checkbox" {checked} {onchange} />{ label() }</label> }
    };

    let chosen = |names: &[Choice]| -> Vec<&str> {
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
        Some(packed) if is_frame => {
            (frame(&site, &panes, &flags, &packed.destination), say!("embed-frame-remark"))
        }
        None if is_frame => (String::new(), say!("embed-frame-too-much")),
        _ if can_continue && *skipped > 0 => {
            flags.push("continue");
            let rest = snippet::continuation(&package.as_shown(), &package.uses, *skipped);
            (
                element(&site, &panes, &flags, &snippet::html(&snippet::parts(&rest, Standing::Continuing))),
                say!("embed-continuing-remark"),
            )
        }
        _ => (
            element(
                &site,
                &panes,
                &flags,
                &snippet::html(&snippet::parts(&package.as_shown(), Standing::Alone)),
            ),
            say!("embed-element-remark"),
        ),
    };
    html! {
        <div class="share">
            { controls }
            <fieldset aria-label={say!("embed-panes")}>{ for PANES.map(checkbox) }</fieldset>
            <fieldset aria-label={say!("embed-options")}>{ for FLAGS.map(checkbox) }{ checkbox((FRAME, || say!("embed-frame"))) }</fieldset>
            if can_continue { { starting_points(package, &skipped) } }
            <Copyable label={say!("embed-snippet")} text={snippet} rows="12" />
            <small>{ remark }</small>
        </div>
    }
}

/// Chooses how many commands an earlier example on the same page has shown.
fn starting_points(package: &Package, skipped: &UseStateHandle<usize>) -> Html {
    let lines: Vec<&str> = package.seen.items.iter().filter_map(Item::typed).collect();
    let option = |(line, count): (&&str, usize)| {
        let line = &line[..line.floor_char_boundary(LONGEST_CHOICE_BYTES)];
        html! { <option selected={count == **skipped}>{ say!("embed-continues-after", count, line) }</option> }
    };
    let choose = skipped.setter();
    let onchange = move |event: Event| {
        choose
            .set(event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().unwrap_or(0));
    };
    html! {
        if !lines.is_empty() {
            <label>
                { say!("embed-continues") }
                <select {onchange}>
                    <option selected={**skipped == 0}>{ say!("embed-continues-nothing") }</option>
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

fn frame(site: &str, panes: &[&str], flags: &[&str], destination: &Destination) -> String {
    let title = say!("embed-frame-title");
    let example = destination.to_string().replacen('#', "&amp;", 1);
    let flags: String = flags.iter().flat_map(|flag| ["&amp;", flag]).collect();
    format!(
        "<iframe title=\"{title}\" width=\"100%\" height=\"700\" loading=\"lazy\" style=\"border: 0\"\n  \
         src=\"{site}#embed&amp;panes={}{flags}{example}\"></iframe>\n",
        panes.join(",")
    )
}
