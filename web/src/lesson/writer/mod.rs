//! Where a lesson is written: its text, beside the step at the cursor as readers will see it.

mod editor;
mod notes;

use std::rc::Rc;

use formats::scenario::{Item, Reading, is_url};
use gloo_timers::callback::Timeout;
use messages::lesson::Proof;
use replay::draft::{ends_in_file, step_lines};
use replay::lesson::Lesson;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::editor::{Handle, use_editor};
use self::notes::{Note, Severity};
use super::step::{Controls, step_text, use_top_of_step, way_through};
use crate::signal::use_signal;
use crate::state::{Addition, use_page};
use crate::widgets::{Axis, Menu, Split, item};
use crate::words::say;

/// The lesson is played after a pause in typing of this length.
const PAUSE_MS: u32 = 500;

#[component]
pub fn LessonWriter() -> Html {
    let page = use_page();
    let draft = use_signal(&page.draft).clone().unwrap_or_default();
    let reading = use_memo(draft.text.clone(), |text| Reading::of(text));
    let proof = use_proof(draft.text.clone());
    let notes = notes::all(&reading, proof.as_deref());
    let lines = step_lines(&reading);
    let editor = use_editor(&draft.text, lines.get(draft.step).copied().unwrap_or(1));
    use_effect_with((editor.clone(), notes.clone()), |(editor, notes)| {
        // Until the lesson has been played again, the earlier notes move with the text.
        if let Some(notes) = notes {
            editor.show_notes(notes);
        }
    });
    let preview_text = use_top_of_step(draft.step);

    let has_mistakes = !reading.mistakes.is_empty();
    let end_of_step = lines.get(draft.step + 1).copied();
    let ends_in_file = end_of_step.is_none() && ends_in_file(&draft.text, &reading);
    let end_of_file = if ends_in_file { "-- terminal --\n" } else { "" };
    let add = |label: String, addition: Addition| {
        let (editor, text) = (editor.clone(), draft.text.clone());
        item(label, move || editor.insert(&format!("{end_of_file}{}", addition.text(&text)), end_of_step))
    };
    let source = html! {
        <section class="pane editor source" aria-label={say!("draft-region")}>
            <div class="bar">
                <Menu label={say!("draft-add")} class="quiet">
                    { add(say!("draft-add-step"), Addition::Step) }
                    { add(say!("draft-add-file"), Addition::File) }
                    { add(say!("draft-add-task"), Addition::Task) }
                </Menu>
                <a href="manual/lessons.html#writing-one" target="_blank">{ say!("draft-help") }</a>
                <span class="gap" />
                { verdict(notes.as_deref(), &editor) }
                <button disabled={has_mistakes} title={say!("draft-fill-title")} onclick={|_| spawn_local(page.fill_in_output())}>
                    { say!("draft-fill") }
                </button>
                <button class="primary" disabled={has_mistakes} onclick={|_| page.try_draft(None)}>{ say!("draft-try") }</button>
            </div>
            <div class="code" ref={editor.parent.clone()} />
        </section>
    };

    let lesson = Lesson::preview(Rc::new(reading.scenario.clone()), draft.step);
    let controls = Controls {
        go_to_step: Callback::from(move |step: usize| editor.reveal(lines.get(step).copied().unwrap_or(1))),
        take_action: Callback::from(move |index| page.try_draft(Some(index))),
    };
    let preview = html! {
        <section class="lesson" aria-label={say!("draft-preview")}>
            <div class="bar"><small>{ say!("draft-preview") }</small></div>
            <div class="text" tabindex="-1" ref={preview_text}>{ step_text(&lesson, &controls) }{ opening_files(&lesson) }</div>
            { way_through(&lesson, &controls, Html::default(), Html::default()) }
        </section>
    };
    html! {
        <main class="writer">
            <Split name="lesson text" label={say!("draft-resize")} axis={Axis::Row} share=64 first={Some(source)} second={Some(preview)} />
        </main>
    }
}

/// What playing this very text showed, once that is known.
#[hook]
fn use_proof(text: Rc<str>) -> Option<Rc<Option<Proof>>> {
    let page = use_page();
    let latest = use_state(|| None::<(Rc<str>, Rc<Option<Proof>>)>);
    let setter = latest.setter();
    use_effect_with(text.clone(), move |text| {
        let text = text.clone();
        let proofread = async move { setter.set(Some((text.clone(), page.proofread(text).await.into()))) };
        let timer = Timeout::new(PAUSE_MS, || spawn_local(proofread));
        || drop(timer)
    });
    latest.as_ref().filter(|(played, _)| *played == text).map(|(_, proof)| proof.clone())
}

/// A click leads to the first of the notes that it counts.
fn verdict(notes: Option<&[Note]>, editor: &Handle) -> Html {
    let Some(notes) = notes else { return html! { <span class="verdict">{ say!("draft-checking") }</span> } };
    let Some(worst) = notes.iter().min_by_key(|note| (note.severity, note.line)) else {
        return html! { <span class="verdict good" role="status">{ say!("draft-no-mistakes") }</span> };
    };
    let count = notes.iter().filter(|note| note.severity == worst.severity).count();
    let label = match worst.severity {
        Severity::Mistake => say!("draft-mistakes", count),
        Severity::Doubt => say!("draft-doubts", count),
    };
    let (editor, line) = (editor.clone(), worst.line);
    html! {
        <button class={classes!("plain", "verdict", worst.severity.class())} onclick={move |_| editor.reveal(line)}>{ label }</button>
    }
}

/// Readers see these in the editors, which the preview has not.
fn opening_files(lesson: &Lesson) -> Html {
    let name = |index: usize| match &lesson.scenario.items[index] {
        Item::File(file) if !file.hidden && !is_url(&file.name) && !lesson.is_action(index) => {
            Some(html! { <p><small>{ say!("draft-opens-file", name = file.name) }</small></p> })
        }
        _ => None,
    };
    lesson.in_view().filter_map(name).collect()
}
