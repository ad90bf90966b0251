//! The Markers tab: what to write in the Go source, for `controller-gen` to generate the CRD in the editor.

use messages::authoring::{Marker, MarkerGroup};
use messages::query;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{FileProps, empty, unreadable, use_answer_about, with_definition};
use crate::browser;
use crate::inspector::blocks::{panel, prose};
use crate::inspector::form::{Field, Form, tools};
use crate::signal::use_signal;
use crate::state::{File, Page, use_page};
use crate::words::{phrase, say};

/// More groups than this are copied, but not drawn.
const MOST_SHOWN: usize = 200;

pub fn tab(page: &'static Page, form: Form) -> Html {
    with_definition(page, |file| {
        let key = file.name.clone();
        let content = match form.index(Field::MarkerScope) {
            0 => html! { <AtCursor {key} {file} /> },
            1 => html! { <Changed {key} {file} /> },
            _ => html! { <Whole {key} {file} /> },
        };
        let scopes = [say!("markers-at-cursor"), say!("markers-changed"), say!("markers-whole-file")];
        tools(vec![form.select(Field::MarkerScope, say!("markers-which"), &scopes)], panel(content))
    })
}

/// Copies the markers for what stands on the cursor's line.
pub async fn copy_marker_at_cursor(page: &'static Page, file: File) {
    let line = cursor_line(page, &file).unwrap_or_default();
    let groups = page.engine.ask(query::Markers { file: file.name }).await.unwrap_or_default();
    let markers = groups.iter().flat_map(|group| &group.markers).filter(|marker| is_on(marker, line));
    let lines: Vec<&str> = markers.map(|marker| marker.text.as_str()).collect();
    if lines.is_empty() {
        page.notify(phrase!("markers-none-on-line"));
    } else {
        copy(page, lines.join("\n")).await;
    }
}

#[component]
fn AtCursor(FileProps { file }: &FileProps) -> Html {
    let page = use_page();
    use_signal(&page.view.cursor);
    let Some(all) = use_answer_about(file, query::Markers { file: file.name.clone() }) else {
        return Html::default();
    };
    let line = cursor_line(page, file).unwrap_or_default();
    let around = all.answer.iter().filter(|group| (group.lines.0..=group.lines.1).contains(&line));
    // In a line that has several fields, the first is the outermost.
    let Some(innermost) = around.min_by_key(|group| group.lines.1 - group.lines.0) else {
        return empty(say!("markers-place-cursor"));
    };
    let groups: Vec<_> = all.answer.iter().filter(|group| group.lines == innermost.lines).collect();
    listing(page, &groups, line)
}

#[component]
fn Changed(FileProps { file }: &FileProps) -> Html {
    let page = use_page();
    let query = query::ChangedMarkers { file: file.name.clone(), before: file.opened.to_string() };
    let Some(changed) = use_answer_about(file, query) else { return Html::default() };
    match &*changed.answer {
        None => unreadable(),
        Some(groups) if groups.is_empty() => empty(say!("markers-unchanged")),
        Some(groups) => listing(page, &Vec::from_iter(groups), 0),
    }
}

#[component]
fn Whole(FileProps { file }: &FileProps) -> Html {
    let page = use_page();
    match use_answer_about(file, query::Markers { file: file.name.clone() }) {
        None => Html::default(),
        Some(all) if all.answer.is_empty() => unreadable(),
        Some(all) => listing(page, &Vec::from_iter(&*all.answer), 0),
    }
}

fn listing(page: &'static Page, groups: &[&MarkerGroup], cursor_line: u32) -> Html {
    let all: Vec<String> = groups.iter().map(|group| group.to_comments()).collect();
    let left_out = groups.len().saturating_sub(MOST_SHOWN);
    let draw_marker = |marker: &Marker| {
        html! {
            <li class={is_on(marker, cursor_line).then_some("current")}>
                <code>{ &marker.text }</code>
                <button aria-label={say!("markers-copy-one", marker = marker.text)}
                    onclick={copier(page, marker.text.clone())}>{ say!("markers-copy") }</button>
            </li>
        }
    };
    html! {
        <div class="markers">
            <button class="copy-all" onclick={copier(page, all.join("\n"))}>{ say!("markers-copy-all") }</button>
            for group in groups.iter().take(MOST_SHOWN) {
                <section>
                    <h2>{ prose(&group.heading) }</h2>
                    for note in &group.notes { <p>{ prose(note) }</p> }
                    <ul>
                        for removed in &group.removed {
                            <li><del><code>{ removed }</code></del><small>{ say!("markers-remove") }</small></li>
                        }
                        { for group.markers.iter().map(draw_marker) }
                    </ul>
                </section>
            }
            if left_out > 0 { <p>{ say!("markers-not-shown", count = left_out) }</p> }
        </div>
    }
}

fn cursor_line(page: &Page, file: &File) -> Option<u32> {
    page.view.cursor.read().as_ref().filter(|cursor| cursor.file == file.name).map(|cursor| cursor.line)
}

fn is_on(marker: &Marker, line: u32) -> bool {
    (marker.lines.0..=marker.lines.1).contains(&line)
}

fn copier(page: &'static Page, text: String) -> Callback<MouseEvent> {
    Callback::from(move |_| spawn_local(copy(page, text.clone())))
}

async fn copy(page: &'static Page, text: String) {
    page.notify(if browser::copy(&text).await {
        phrase!("markers-copied")
    } else {
        phrase!("markers-not-copied")
    });
}
