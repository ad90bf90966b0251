//! Draws the Markdown of a lesson, with a module that is fetched when the first is drawn: web/ts/prose/.

use web_sys::Element;
use yew::prelude::*;

use crate::browser;

#[derive(PartialEq, Properties)]
pub struct ProseProps {
    pub text: AttrValue,
    /// It is part of a line, such as a heading.
    #[prop_or_default]
    pub is_inline: bool,
}

#[component]
pub fn Prose(&ProseProps { ref text, is_inline }: &ProseProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), text.clone()), move |(node, text)| {
        if let Some(element) = node.cast::<Element>() {
            browser::draw_prose(&element, text, is_inline);
        }
    });
    let tag = if is_inline { "span" } else { "div" };
    html! { <@{tag} class="prose" ref={node} /> }
}
