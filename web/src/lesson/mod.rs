//! The lesson pane: one step's prose, the actions that a click takes, and its tasks.

mod markdown;
mod picker;

use std::cmp::Ordering;

use formats::scenario::{Command, Ending, File, Item, Task};
use messages::query;
use web_sys::Element;
use yew::prelude::*;

pub use self::picker::LessonMenu;
use self::picker::NextLesson;
use crate::signal::use_signal;
use crate::state::{Lesson, Page, check_of, use_page, use_query};

/// The terminal shows all of a longer command, such as a here-document.
const LONGEST_LABEL_BYTES: usize = 600;

#[component]
pub fn LessonPane() -> Html {
    let page = use_page();
    let lesson = use_signal(&page.lesson);
    let busy = *use_signal(&page.playback.busy);
    let text = use_node_ref();
    use_effect_with(
        (text.clone(), lesson.as_ref().map(|lesson| lesson.title(lesson.step).to_owned())),
        |(text, _)| {
            text.cast::<Element>().inspect(|text| text.set_scroll_top(0));
        },
    );
    let Some(lesson) = &*lesson else { return Html::default() };
    let (step, count, title) = (lesson.step, lesson.step_count(), lesson.title(lesson.step));
    let done = lesson.played >= lesson.in_view().end;

    html! {
        <section class="lesson" aria-label="Lesson" aria-busy={busy.to_string()}>
            <div class="text" ref={text}>
                <div aria-live="polite">
                    if count > 1 { <small>{ format!("Step {} of {count}", step + 1) }</small> }
                    if !title.is_empty() { <h2>{ markdown::inline(title) }</h2> }
                </div>
                if count > 1 { { steps(page, lesson) } }
                { for lesson.in_view().map(|index| draw(page, lesson, index)) }
                if let Some(task) = lesson.open_task().filter(|_| !busy) {
                    <Check key={lesson.played} index={lesson.played} query={check_of(task)} />
                }
            </div>
            if count > 1 {
                <nav aria-label="Lesson navigation">
                    <button disabled={step == 0} onclick={move |_| page.show_step(step.saturating_sub(1))}>{ "← Back" }</button>
                    <button class="plain" aria-label="Restart this step" title="Restart this step: its files and cluster as they were"
                        onclick={|_| page.restart_step()}>{ "↻" }</button>
                    <span class="gap" />
                    if step + 1 < count {
                        <button class={done.then_some("primary")} onclick={move |_| page.show_step(step + 1)}>{ "Next →" }</button>
                    } else {
                        <NextLesson />
                    }
                </nav>
            }
        </section>
    }
}

fn steps(page: &'static Page, lesson: &Lesson) -> Html {
    let button = |step: usize| {
        let label = format!("Step {}: {}", step + 1, lesson.title(step));
        html! {
            <button class={(step <= lesson.step).then_some("reached")} aria-label={label.clone()} title={label}
                aria-current={(step == lesson.step).then_some("step")} onclick={move |_| page.show_step(step)} />
        }
    };
    html! { <div class="steps" role="group" aria-label="Steps">{ for (0..lesson.step_count()).map(button) }</div> }
}

fn draw(page: &'static Page, lesson: &Lesson, index: usize) -> Html {
    let state = match index.cmp(&lesson.played) {
        Ordering::Less => "done",
        Ordering::Equal => "next",
        Ordering::Greater => "later",
    };
    let words = |text: String| html! { <span>{ text }</span> };
    let label = match &lesson.scenario.items[index] {
        Item::Prose(text) if index == lesson.in_view().start && !lesson.title(0).is_empty() => {
            return markdown::draw(text.split_once('\n').unwrap_or_default().1);
        }
        Item::Prose(text) => return markdown::draw(text),
        Item::Task(task) => return draw_task(page, task, index, state),
        Item::PlaygroundOnly => return Html::default(),
        _ if !lesson.is_action(index) => return Html::default(),
        Item::Command(command) => command_label(command),
        Item::File(file) => {
            let known = lesson.scenario.items[..index]
                .iter()
                .any(|item| matches!(item, Item::File(earlier) if earlier.name == file.name));
            words(format!("{} {}", if known { "Change" } else { "Open" }, file.name))
        }
        Item::ActAs(user) => words(format!("Act as {}", user.as_deref().unwrap_or("the administrator"))),
        Item::Undo => words("Undo the last change".into()),
    };
    let scenario = lesson.scenario.clone();
    let onclick = move |_| {
        let change =
            if let Item::File(file) = &scenario.items[index] { first_change(page, file) } else { None };
        page.take_action(index);
        if let Some((name, line)) = change {
            page.after_playing(move || page.reveal(&name, line));
        }
    };
    html! { <button class={classes!("action", state)} {onclick}>{ label }</button> }
}

fn command_label(command: &Command) -> Html {
    let terminal = command.terminal;
    // Left alone, the browser would break a line between the dashes of a flag.
    let word = |word: &str| html! { <><span>{ word.trim_end() }</span>{ &word[word.trim_end().len()..] }</> };
    let cut = command.input.as_ref().map_or(0, |line| line.floor_char_boundary(LONGEST_LABEL_BYTES));
    match &command.input {
        Some(line) => html! {
            <span><code>{ for line[..cut].split_inclusive(char::is_whitespace).map(word) }if cut < line.len() { { "…" } }</code>if terminal > 1 { <small>{ format!(" in Terminal {terminal}") }</small> }</span>
        },
        None if command.ending == Ending::Interrupt => {
            html! { <span>{ format!("Go to Terminal {terminal}, and press Ctrl+C") }</span> }
        }
        None => html! { <span>{ format!("Look at Terminal {terminal}") }</span> },
    }
}

/// The first line in which the file differs from the one in the editor.
fn first_change(page: &Page, file: &File) -> Option<(String, u32)> {
    let old = page.files.read().get(&file.name)?.text.clone();
    let same = old.lines().zip(file.text.lines()).take_while(|(old, new)| old == new).count();
    (*old != *file.text).then(|| (file.name.clone(), same as u32 + 1))
}

fn draw_task(page: &'static Page, task: &Task, index: usize, state: &'static str) -> Html {
    let lead = if state == "done" { "✓ Done." } else { "Your turn." };
    html! {
        <div class={classes!("task", state)} role="status">
            { markdown::draw(&format!("**{lead}** {}", task.goal)) }
            if state != "done" { <button class="link" onclick={move |_| page.show_solution(index)}>{ "Show me" }</button> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct CheckProps {
    index: usize,
    query: query::Passes,
}

/// Draws nothing: asks the cluster after every change whether the open task is done.
#[component]
fn Check(props: &CheckProps) -> Html {
    let (page, index) = (use_page(), props.index);
    let passes = use_query(props.query.clone());
    use_effect_with(passes, move |passes| {
        if passes.as_deref() == Some(&true) {
            page.tick_off(index);
        }
    });
    Html::default()
}
