//! Draws the Markdown of a lesson. It builds elements and never reads markup, so a stranger's text stays text.

use formats::scenario::is_url;
use formats::scenario::prose::{Block, Span, blocks, spans};
use yew::prelude::*;

use crate::address;

pub fn draw(text: &str) -> Html {
    let items = |items: Vec<String>| {
        items.into_iter().map(|item| html! { <li>{ inline(&item) }</li> }).collect::<Html>()
    };
    let block = |block| match block {
        Block::Paragraph(text) => html! { <p>{ inline(&text) }</p> },
        Block::Code(text) => html! { <pre>{ text }</pre> },
        Block::Bullets(list) => html! { <ul>{ items(list) }</ul> },
        Block::Numbers(list) => html! { <ol>{ items(list) }</ol> },
    };
    blocks(text).into_iter().map(block).collect()
}

/// A span ends at the first closing mark, so none holds another of its kind, and the recursion is shallow.
pub fn inline(text: &str) -> Html {
    let span = |span| match span {
        Span::Text(text) => text.into(),
        Span::Code(text) => html! { <code>{ text }</code> },
        Span::Strong(text) => html! { <strong>{ inline(text) }</strong> },
        Span::Emphasis(text) => html! { <em>{ inline(text) }</em> },
        Span::Link { text, target } => {
            // An embed has no room for another lesson.
            let leaves = is_url(target) || address::parameter("embed").is_some();
            html! { <a href={target.to_owned()} target={leaves.then_some("_blank")} rel="noreferrer">{ inline(text) }</a> }
        }
    };
    spans(text).into_iter().map(span).collect()
}
