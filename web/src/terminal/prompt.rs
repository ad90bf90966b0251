//! The command line: a real text area, so that input methods, pasting and screen readers just work.

use std::cell::RefCell;

use formats::shell::is_complete;
use messages::query;
use messages::terminal::Completion;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlTextAreaElement, Storage};
use yew::prelude::*;

use super::history::Recall;
use crate::js;
use crate::state::{Page, Visit, use_page};
use crate::widgets::is_for_input_method;
use crate::words::say;

/// The key of the text that has not been entered yet. The number is the format's version.
const UNSENT: &str = "crd-playground.prompt.1";
/// The key of the lines that the arrow keys have left behind.
const RECALL: &str = "crd-playground.recall.1";

#[derive(PartialEq, Properties)]
pub struct PromptProps {
    pub terminal: u32,
    pub input: NodeRef,
    pub blocked: bool,
    pub directory: AttrValue,
    /// Nothing has been run yet.
    pub first: bool,
}

#[component]
pub fn Prompt(props: &PromptProps) -> Html {
    let (page, terminal) = (use_page(), props.terminal);
    let recall =
        use_mut_ref(|| stored(page, RECALL).and_then(|json| js::from_json(&json)).unwrap_or_default());
    let candidates = use_state_eq(Vec::<String>::new);

    let (input, offer) = (props.input.clone(), candidates.setter());
    let onkeydown = move |event: KeyboardEvent| {
        let Some(area) = input.cast().filter(|_| !is_for_input_method(&event)) else { return };
        offer.set(Vec::new());
        if (Line { page, terminal, area }).press(&event, &recall, &offer).is_some() {
            event.prevent_default();
            store(page, RECALL, &js::to_json(&*recall.borrow()));
        }
    };
    let input = props.input.clone();
    let oninput = move |_| input.cast().iter().for_each(|area| changed(page, area));
    use_effect_with(props.input.clone(), move |input| {
        if let Some((area, unsent)) =
            input.cast::<HtmlTextAreaElement>().zip(stored(page, UNSENT).filter(|text| !text.is_empty()))
        {
            area.set_value(&unsent);
            fit(&area);
        }
    });
    let placeholder = match (props.blocked, props.first) {
        (true, _) => say!("terminal-blocked-hint"),
        (false, true) => say!("terminal-first-hint"),
        (false, false) => String::new(),
    };
    html! {
        <>
            <div class="prompt">
                if !props.blocked { <span aria-hidden="true">{ format!("{} $", props.directory).trim_start() }</span> }
                <textarea ref={&props.input} aria-label={say!("terminal-command")} rows="1" {placeholder} {onkeydown} {oninput}
                    spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off" enterkeyhint="go" />
            </div>
            <div class="candidates" aria-live="polite">
                { for candidates.iter().map(|candidate| html! { <span>{ candidate }{ " " }</span> }) }
            </div>
        </>
    }
}

struct Line {
    page: &'static Page,
    terminal: u32,
    area: HtmlTextAreaElement,
}

impl Line {
    /// `None` leaves the key to the browser.
    fn press(
        self,
        event: &KeyboardEvent,
        recall: &RefCell<Recall>,
        offer: &UseStateSetter<Vec<String>>,
    ) -> Option<()> {
        let Self { page, terminal, .. } = self;
        let text = self.area.value();
        let (before, after) = self.around_cursor();
        match (event.ctrl_key(), event.shift_key(), event.key().as_str()) {
            (_, false, "Enter") if is_complete(&text) => {
                recall.take();
                self.replace("");
                page.run(terminal, text.trim_end_matches('\n'));
            }
            (true, false, "c") if before.len() + after.len() == text.len() => {
                // While a command runs, the key is meant for that, and not for the line that is typed ahead.
                let is_idle = page.terminals.read().get(terminal)?.running().is_none();
                if is_idle && !text.is_empty() {
                    recall.take();
                    self.replace("");
                    page.abandon_line(terminal, &text);
                } else {
                    page.interrupt(terminal);
                }
            }
            (true, false, "l") => page.clear_terminal(terminal),
            (true, false, "u") => self.replace(""),
            (false, false, "ArrowUp") if !before.contains('\n') => {
                self.replace(&recall.borrow_mut().older(&page.terminals.read().history, text)?);
            }
            (false, false, "ArrowDown") if !after.contains('\n') => {
                self.replace(&recall.borrow_mut().newer(&page.terminals.read().history, text)?);
            }
            // On an empty line Tab moves the focus, so the keyboard is never trapped.
            (false, false, "Tab") if !text.is_empty() => spawn_local(self.complete(before, offer.clone())),
            _ => return None,
        }
        Some(())
    }

    async fn complete(self, typed: String, offer: UseStateSetter<Vec<String>>) {
        let query = query::CompleteCommand { terminal: self.terminal, line: typed.clone() };
        let Some(Completion { start, candidates }) = self.page.engine.ask(query).await else { return };
        if self.around_cursor().0 != typed {
            return;
        }
        let start = start as u32;
        let end = typed.encode_utf16().count() as u32;
        let word = completed(&candidates);
        if start + word.encode_utf16().count() as u32 > end {
            self.area.set_range_text_with_start_and_end_and_mode(&word, start, end, "end").ok();
            changed(self.page, &self.area);
        }
        if candidates.len() > 1 {
            offer.set(candidates);
        }
    }

    fn around_cursor(&self) -> (String, String) {
        let units: Vec<u16> = self.area.value().encode_utf16().collect();
        let at = |offset: Result<Option<u32>, _>| {
            offset.ok().flatten().map_or(0, |at| at as usize).min(units.len())
        };
        let start = at(self.area.selection_start());
        let end = at(self.area.selection_end());
        (String::from_utf16_lossy(&units[..start]), String::from_utf16_lossy(&units[end..]))
    }

    fn replace(&self, text: &str) {
        self.area.set_value(text);
        changed(self.page, &self.area);
    }
}

/// What all candidates start with. A lone candidate that is a whole word gets its space.
fn completed(candidates: &[String]) -> String {
    match candidates {
        [] => String::new(),
        [only] if only.ends_with(['/', '=', ' ']) => only.clone(),
        [only] => format!("{only} "),
        [first, rest @ ..] => {
            let shared = |&(at, c): &(usize, char)| {
                rest.iter().all(|other| other.starts_with(&first[..at + c.len_utf8()]))
            };
            first.char_indices().take_while(shared).map(|(_, c)| c).collect()
        }
    }
}

/// Each browser tab has its own, and an embed saves nothing.
fn storage(page: &Page) -> Option<Storage> {
    gloo_utils::window().session_storage().ok()?.filter(|_| *page.visit.read() != Visit::Embed)
}

fn stored(page: &Page, key: &str) -> Option<String> {
    storage(page)?.get_item(key).ok()?
}

fn store(page: &Page, key: &str, value: &str) {
    if let Some(storage) = storage(page) {
        storage.set_item(key, value).ok();
    }
}

fn changed(page: &Page, area: &HtmlTextAreaElement) {
    fit(area);
    store(page, UNSENT, &area.value());
}

fn fit(area: &HtmlTextAreaElement) {
    area.style().set_property("height", "auto").ok();
    area.style().set_property("height", &format!("{}px", area.scroll_height())).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completes_what_is_certain() {
        for (candidates, word) in
            [("apply", "apply "), ("rbac/", "rbac/"), ("api-a api-b", "api-"), ("파일 파랑", "파")]
        {
            assert_eq!(completed(&candidates.split(' ').map(String::from).collect::<Vec<_>>()), word);
        }
    }
}
