//! The Embed button, which writes the markup for somebody's documentation.

use yew::prelude::*;

use super::{Copyable, formats, use_content, use_opener, use_packed};
use crate::browser;
use crate::embed::{DEFAULT_PANES, PANES};
use crate::state::use_page;
use crate::widgets::Dialog;

const FLAGS: [(&str, &str); 2] = [("readonly", "Read-only files"), ("run", "Run the commands on load")];
const FRAME: &str = "iframe";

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
    let page = use_page();
    let (content, choice) = use_content();
    let packed = use_packed(content).flatten();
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
    let (panes, flags, site) = (chosen(&PANES), chosen(&FLAGS), browser::site());
    let (snippet, remark) = match packed.filter(|_| ticked.contains(&FRAME)) {
        Some(packed) => (
            frame(&site, &panes, &flags, &packed),
            "A plain frame keeps the height that you give it, and follows the system's theme.",
        ),
        None => (
            element(&site, &panes, &flags, &formats::html(&content.of(page))),
            "Without JavaScript, readers see the code blocks. One script tag serves a whole page.",
        ),
    };
    html! {
        <div class="share">
            { choice }
            <fieldset aria-label="Panes">{ for PANES.map(checkbox) }</fieldset>
            <fieldset aria-label="Options">{ for FLAGS.map(checkbox) }{ checkbox((FRAME, "Plain iframe")) }</fieldset>
            <Copyable label="Snippet" text={snippet} rows="12" />
            <small>{ remark }</small>
        </div>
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
