//! Finds a file or a field by name.

use messages::project::Match;
use messages::query;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::file_names;
use crate::signal::use_signal;
use crate::state::{EditorRequest, Page, use_page, use_query};
use crate::widgets::{is_for_input_method, modifier_key, scroll_to_row, step};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct SearchProps {
    /// Shown while nothing is searched for.
    pub children: Html,
}

#[component]
pub fn Search(props: &SearchProps) -> Html {
    let page = use_page();
    let (input, list) = (use_node_ref(), use_node_ref());
    let text = use_state_eq(String::new);
    let cursor = use_state_eq(|| 0);
    let answer = use_query(find(page, &text));
    let is_searching = !text.trim().is_empty();
    let matches = answer.as_deref().filter(|_| is_searching).map_or(&[][..], Vec::as_slice);

    let wants_focus = *use_signal(&page.view.wants_search);
    use_effect_with((wants_focus, input.clone()), move |(wants_focus, input)| {
        if *wants_focus && let Some(input) = input.cast::<HtmlInputElement>() {
            input.focus().ok();
            input.select();
            page.view.wants_search.set(false);
        }
    });

    let search_for = {
        let (text, cursor) = (text.setter(), cursor.setter());
        Callback::from(move |typed: String| {
            text.set(typed);
            cursor.set(0);
        })
    };
    let open = search_for.reform(move |found: Match| {
        let request = found.line.map_or(EditorRequest::Focus, |line| EditorRequest::Reveal { line });
        page.ask_editor(&found.file, request);
        String::new()
    });
    let onkeydown = {
        let (cursor, count, list) = (cursor.clone(), matches.len(), list.clone());
        let (search_for, open) = (search_for.clone(), open.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                // These keys then choose among the input method's candidates.
                _ if is_for_input_method(&event) => {}
                "Escape" => search_for.emit(String::new()),
                "Enter" => {
                    // The list may still be that of the key before.
                    let query = find(page, &event.target_unchecked_into::<HtmlInputElement>().value());
                    let (index, open) = (*cursor, open.clone());
                    spawn_local(async move {
                        if let Some(found) = page.engine.ask(query).await.unwrap_or_default().get(index) {
                            open.emit(found.clone());
                        }
                    });
                }
                key @ ("ArrowDown" | "ArrowUp") => {
                    let next = step(key, *cursor, count).unwrap_or(0);
                    cursor.set(next);
                    scroll_to_row(&list, next);
                }
                _ => return,
            }
            event.prevent_default();
        }
    };
    let draw = |(index, found): (usize, &Match)| {
        let chosen = found.clone();
        html! {
            <div role="option" id={format!("match-{index}")} class="match" aria-selected={(index == *cursor).to_string()}
                onclick={open.reform(move |_| chosen.clone())}>
                { &found.title }{ " " }<small>{ &found.detail }</small>
            </div>
        }
    };
    let has_matches = !matches.is_empty();
    html! {
        <>
            <input ref={input} role="combobox" aria-label={say!("side-bar-find")} value={(*text).clone()}
                placeholder={say!("side-bar-find")} title={format!("{} P", modifier_key())}
                aria-expanded={has_matches.to_string()} aria-controls={has_matches.then_some("matches")}
                aria-activedescendant={has_matches.then(|| format!("match-{}", *cursor))}
                spellcheck="false" autocapitalize="off" autocomplete="off" {onkeydown}
                oninput={search_for.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value())} />
            if has_matches {
                <div class="rows" id="matches" role="listbox" aria-label={say!("side-bar-matches")} tabindex="-1" ref={list}>
                    { for matches.iter().enumerate().map(draw) }
                </div>
            } else if is_searching {
                <p class="empty" role="status">{ say!("side-bar-no-match") }</p>
            }
            <div class="trees" hidden={is_searching}>{ props.children.clone() }</div>
        </>
    }
}

fn find(page: &Page, text: &str) -> query::Find {
    query::Find { text: text.into(), files: file_names(&page.files.read()) }
}
