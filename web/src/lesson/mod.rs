//! The lesson pane, the menu of lessons, and the place where one is written.

mod hint;
mod picker;
mod prose;
mod step;
mod writer;

use formats::scenario::{File, Item};
use yew::prelude::*;

pub use self::picker::LessonMenu;
use self::picker::NextLesson;
use self::step::{Controls, step_text, use_top_of_step, way_through};
pub use self::writer::LessonWriter;
use crate::signal::use_signal;
use crate::state::{Page, use_page};
use crate::words::say;

#[component]
pub fn LessonPane() -> Html {
    let page = use_page();
    let lesson = use_signal(&page.lesson);
    let busy = *use_signal(&page.playback.busy);
    let is_draft = use_signal(&page.draft).is_some();
    let text =
        use_top_of_step(lesson.as_ref().map(|lesson| (lesson.step, lesson.title(lesson.step).to_owned())));
    let Some(lesson) = &*lesson else { return Html::default() };
    let controls = Controls {
        go_to_step: Callback::from(|step| page.go_to_step(step)),
        take_action: Callback::from(|index| take_action(page, index)),
    };
    let restart = html! {
        <button class="plain" aria-label={say!("lesson-restart")} title={say!("lesson-restart-title")}
            onclick={|_| page.restart_step()}>{ "↻" }</button>
    };

    html! {
        <section class="lesson" aria-label={say!("lesson-region")} aria-busy={busy.to_string()}>
            if is_draft {
                <div class="bar">
                    <small class="gap">{ say!("draft-trying") }</small>
                    <button onclick={|_| page.return_to_writing()}>{ say!("draft-edit") }</button>
                </div>
            }
            <div class="text" tabindex="-1" ref={text}>{ step_text(lesson, &controls) }</div>
            { way_through(lesson, &controls, restart, html! { <NextLesson /> }) }
        </section>
    }
}

/// A file that changes is shown at its first changed line.
fn take_action(page: &'static Page, index: usize) {
    let change = match page.lesson.read().as_ref().map(|lesson| &lesson.scenario.items[index]) {
        Some(Item::File(file)) => first_change(page, file),
        _ => None,
    };
    page.take_action(index);
    if let Some((name, line)) = change {
        page.after_playing(move || page.reveal(&name, line));
    }
}

/// The first line in which the file differs from the one in the editor.
fn first_change(page: &Page, file: &File) -> Option<(String, u32)> {
    let old = page.files.read().get(&file.name)?.text.clone();
    let same = old.lines().zip(file.text.lines()).take_while(|(old, new)| old == new).count();
    (*old != *file.text).then(|| (file.name.clone(), same as u32 + 1))
}
