//! The lesson pane: one step's prose, the actions that a click takes, and its tasks.

mod markdown;
mod picker;

use formats::scenario::{Command, Ending, File, Item, Task};
use replay::hints;
use replay::lesson::{Lesson, Mark};
use web_sys::Element;
use yew::prelude::*;

pub use self::picker::LessonMenu;
use self::picker::NextLesson;
use crate::signal::use_signal;
use crate::state::{Page, use_page};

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
    let step = lesson.step;
    let count = lesson.step_count();
    let title = lesson.title(lesson.step);
    let done = lesson.next_action().is_none();

    html! {
        <section class="lesson" aria-label="Lesson" aria-busy={busy.to_string()}>
            <div class="text" ref={text}>
                <div aria-live="polite">
                    if count > 1 { <small>{ format!("Step {} of {count}", step + 1) }</small> }
                    if !title.is_empty() { <h2>{ markdown::inline(title) }</h2> }
                </div>
                if count > 1 { { steps(page, lesson) } }
                { for lesson.in_view().map(|index| draw(page, lesson, index)) }
            </div>
            if count > 1 {
                <nav aria-label="Lesson navigation">
                    <button disabled={step == 0} onclick={move |_| page.go_to_step(step.saturating_sub(1))}>{ "← Back" }</button>
                    <button class="plain" aria-label="Restart this step" title="Restart this step: its files and cluster as they were"
                        onclick={|_| page.restart_step()}>{ "↻" }</button>
                    <span class="gap" />
                    if step + 1 < count {
                        <button class={done.then_some("primary")} onclick={move |_| page.go_to_step(step + 1)}>{ "Next →" }</button>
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
                aria-current={(step == lesson.step).then_some("step")} onclick={move |_| page.go_to_step(step)} />
        }
    };
    html! { <div class="steps" role="group" aria-label="Steps">{ for (0..lesson.step_count()).map(button) }</div> }
}

fn draw(page: &'static Page, lesson: &Lesson, index: usize) -> Html {
    let state = match lesson.mark(index) {
        Mark::Done => "done",
        Mark::Skipped => "skipped",
        _ if lesson.next_action() == Some(index) => "next",
        _ => "later",
    };
    let hint = lesson.hint().filter(|hint| hint.item == index).map(|hint| {
        html! { <Hint text={hints::sentences(hint)} /> }
    });
    let words = |text: String| html! { <span>{ text }</span> };
    let label = match &lesson.scenario.items[index] {
        Item::Prose(text) if index == lesson.in_view().start && !lesson.title(0).is_empty() => {
            return markdown::draw(text.split_once('\n').unwrap_or_default().1);
        }
        Item::Prose(text) => return markdown::draw(text),
        Item::Task(task) => return draw_task(page, task, index, state, hint),
        Item::PlaygroundOnly | Item::Control(_) => return Html::default(),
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
    let onclick = once(move || {
        let change =
            if let Item::File(file) = &scenario.items[index] { first_change(page, file) } else { None };
        page.take_action(index);
        if let Some((name, line)) = change {
            page.after_playing(move || page.reveal(&name, line));
        }
    });
    html! { <><button class={classes!("action", state)} {onclick}>{ label }</button>{ hint }</> }
}

/// A double click is one click.
fn once(action: impl Fn() + 'static) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            action();
        }
    })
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

fn draw_task(
    page: &'static Page,
    task: &Task,
    index: usize,
    state: &'static str,
    hint: Option<Html>,
) -> Html {
    let lead = match state {
        "done" => "✓ Done.",
        "skipped" => "Skipped.",
        _ => "Your turn.",
    };
    html! {
        <div class={classes!("task", state)} role="status">
            { markdown::draw(&format!("**{lead}** {}", task.goal)) }
            { hint }
            if state != "done" { <button class="link" onclick={once(move || page.take_action(index))}>{ "Show me" }</button> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct HintProps {
    text: AttrValue,
}

#[component]
fn Hint(HintProps { text }: &HintProps) -> Html {
    html! { <div class="hint" role="alert">{ markdown::draw(text) }</div> }
}
