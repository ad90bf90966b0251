//! A list or a tree of any length, and over it the details of the entry that is opened.
//!
//! Only the entries near the view are asked for and drawn.

use messages::inspect::{Answer, Entry, List, Listing, Question};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::blocks::line;
use super::form::{Field, Form, use_form};
use super::use_answer;
use crate::words::say;

/// In pixels, as in the style sheet.
const LINE: usize = 26;
/// The window moves in steps of so many entries, and starts one step above the view.
const STEP: usize = Listing::WINDOW / 5;

#[derive(PartialEq, Properties)]
pub struct BrowserProps {
    pub form: Form,
    /// Holds the id of the entry that is opened, or nothing.
    pub opened: Field,
    pub label: AttrValue,
    pub list: List,
    pub search: Field,
    #[prop_or_default]
    pub filter: Html,
    /// What to say when there are no entries and nothing is searched for.
    pub empty: AttrValue,
    #[prop_or_default]
    pub ontoggle: Callback<String>,
    /// The details.
    pub children: Html,
}

#[component]
pub fn Browser(props: &BrowserProps) -> Html {
    let &BrowserProps { form, opened, search, ref label, .. } = props;
    use_form(form);
    let (scroller, back) = (use_node_ref(), use_node_ref());
    let first = use_state_eq(|| 0);
    let cursor = use_state_eq(|| 0);
    let answer =
        use_answer(Question::List { list: props.list.clone(), search: form.get(search), first: *first });
    let is_open = !form.get(opened).is_empty();
    use_following_focus(if is_open { &back } else { &scroller }, form.get(opened));

    let nothing = Listing::default();
    let listing = if let Some(Answer::Listing(listing)) = answer.as_deref() { listing } else { &nothing };
    let at = (*cursor).min(listing.total.saturating_sub(1));
    let current = at.checked_sub(listing.first).and_then(|index| listing.entries.get(index));
    let is_tree = matches!(props.list, List::Fields { .. });

    let set_first = first.setter();
    let onscroll = move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top().max(0) as usize;
        set_first.set((top / LINE / STEP).saturating_sub(1) * STEP);
    };
    let onkeydown = {
        let cursor = cursor.setter();
        let scroller = scroller.clone();
        let ontoggle = props.ontoggle.clone();
        let (entry, total) = (current.cloned(), listing.total);
        move |event: KeyboardEvent| {
            match (event.key().as_str(), &entry) {
                ("Enter" | " ", Some(entry)) => form.set(opened, entry.id.clone()),
                ("ArrowRight", Some(Entry { open: Some(false), id, .. }))
                | ("ArrowLeft", Some(Entry { open: Some(true), id, .. })) => ontoggle.emit(id.clone()),
                (key, _) => {
                    let Some(next) = destination(key, at, total) else { return };
                    cursor.set(next);
                    scroll_to(&scroller, next);
                }
            }
            event.prevent_default();
        }
    };
    // One listener serves all entries: a hundred new ones at each step would slow the scrolling.
    let cursor = cursor.setter();
    let ontoggle = props.ontoggle.clone();
    let shown = answer.clone();
    let click = move |target: Element| {
        let index: usize = target.closest(".entry").ok()??.get_attribute("data-index")?.parse().ok()?;
        let Answer::Listing(listing) = shown.as_deref()? else { return None };
        let entry = listing.entries.get(index.checked_sub(listing.first)?)?;
        cursor.set(index);
        match entry.open.filter(|_| target.class_name() == "twisty") {
            Some(_) => ontoggle.emit(entry.id.clone()),
            None => form.set(opened, entry.id.clone()),
        }
        Some(())
    };
    let onclick = move |event: MouseEvent| click(event.target_unchecked_into()).unwrap_or_default();
    let entry = |(entry, index): (&Entry, usize)| {
        html! {
            <div key={index} class="entry" role={if is_tree { "treeitem" } else { "option" }}
                id={(index == at).then_some(CURSOR)} aria-selected={(index == at).to_string()}
                aria-level={is_tree.then(|| (entry.depth + 1).to_string())}
                aria-posinset={(!is_tree).then(|| (index + 1).to_string())}
                aria-setsize={(!is_tree).then(|| listing.total.to_string())}
                aria-expanded={entry.open.map(|open| open.to_string())}
                style={format!("--depth:{};top:{}px", entry.depth, index * LINE)} data-index={index.to_string()}>
                if is_tree { <span class="twisty" /> }
                { line(entry) }
            </div>
        }
    };
    let close = move || form.set(opened, String::new());
    let role = (listing.total > 0).then_some(if is_tree { "tree" } else { "listbox" });
    html! {
        <>
            <div class="sheet" inert={is_open}>
                <div class="tools">
                    { form.search(search) }
                    { props.filter.clone() }
                    <small role="status">{ say!("list-count", count = listing.total) }</small>
                </div>
                <div class="list" ref={scroller} tabindex="0" {role} aria-label={role.map(|_| label.clone())}
                    aria-activedescendant={current.map(|_| CURSOR)} {onscroll} {onkeydown} {onclick}>
                    <div role="none" style={format!("height:{}px", listing.total * LINE)}>
                        { for listing.entries.iter().zip(listing.first..).map(entry) }
                    </div>
                    if answer.is_some() && listing.total == 0 {
                        <p class="empty">
                            if form.get(search).is_empty() { { &props.empty } } else { { say!("list-no-match") } }
                        </p>
                    }
                </div>
            </div>
            if is_open {
                <div class="sheet over" onkeydown={move |event: KeyboardEvent| if event.key() == "Escape" { close() }}>
                    <div class="panel" tabindex="0" key={form.get(opened)}>
                        <button class="back" ref={back} onclick={move |_| close()}>{ "‹ " }{ label }</button>
                        { props.children.clone() }
                    </div>
                </div>
            }
        </>
    }
}

const CURSOR: &str = "inspector-cursor";

/// Moves the focus when `subject` changes, but not when the tab appears.
#[hook]
fn use_following_focus(target: &NodeRef, subject: String) {
    let appeared = use_mut_ref(|| false);
    let target = target.clone();
    use_effect_with(subject, move |_| {
        if appeared.replace(true) {
            target.cast::<HtmlElement>().map(|target| target.focus());
        }
    });
}

fn destination(key: &str, at: usize, total: usize) -> Option<usize> {
    const PAGE: usize = 10;
    let next = match key {
        "ArrowDown" => at + 1,
        "ArrowUp" => at.saturating_sub(1),
        "PageDown" => at + PAGE,
        "PageUp" => at.saturating_sub(PAGE),
        "Home" => 0,
        "End" => total,
        _ => return None,
    };
    Some(next.min(total.checked_sub(1)?))
}

fn scroll_to(scroller: &NodeRef, index: usize) {
    if let Some(list) = scroller.cast::<Element>() {
        let top = (index * LINE) as i32;
        list.set_scroll_top(list.scroll_top().max(top + LINE as i32 - list.client_height()).min(top));
    }
}
