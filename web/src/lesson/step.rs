//! Draws one step of a lesson: its prose, the actions that a click takes, and its tasks.

use formats::scenario::{Command, Ending, Item};
use replay::lesson::{Lesson, Mark};
use web_sys::Element;
use yew::prelude::*;

use super::hint::{self, Note};
use super::prose::Prose;
use crate::state::use_language;
use crate::words::say;

/// The terminal shows all of a longer command, such as a here-document.
const LONGEST_LABEL_BYTES: usize = 600;

/// What clicks do, which differs between a lesson and its preview.
pub struct Controls {
    pub go_to_step: Callback<usize>,
    /// Gets the item's index.
    pub take_action: Callback<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Done,
    Skipped,
    Next,
    Later,
}

/// For the element that scrolls, which returns to its top with each step.
#[hook]
pub fn use_top_of_step<Step>(step: Step) -> NodeRef
where
    Step: PartialEq + 'static,
{
    let node = use_node_ref();
    use_effect_with((node.clone(), step), |(node, _)| {
        node.cast::<Element>().inspect(|text| text.set_scroll_top(0));
    });
    node
}

pub fn step_text(lesson: &Lesson, controls: &Controls) -> Html {
    let count = lesson.step_count();
    let title = lesson.title(lesson.step).to_owned();
    html! {
        <>
            <div aria-live="polite">
                if count > 1 { <small>{ say!("lesson-step-of", step = lesson.step + 1, count) }</small> }
                if !title.is_empty() { <h2><Prose text={title} is_inline=true /></h2> }
            </div>
            if count > 1 { { progress_line(lesson, controls) } }
            { for lesson.in_view().map(|index| item(lesson, index, controls)) }
        </>
    }
}

/// Back and Next, with `beside_back` between them. On the last step, `onwards` takes the place of Next.
pub fn way_through(lesson: &Lesson, controls: &Controls, beside_back: Html, onwards: Html) -> Html {
    let step = lesson.step;
    let is_done = lesson.next_action().is_none();
    html! {
        if lesson.scenario.is_lesson() {
            <nav aria-label={say!("lesson-navigation")}>
                if lesson.step_count() > 1 {
                    <button disabled={step == 0} onclick={controls.go_to_step.reform(move |_| step.saturating_sub(1))}>
                        { say!("lesson-back") }
                    </button>
                }
                { beside_back }
                <span class="gap" />
                if step + 1 < lesson.step_count() {
                    <button class={is_done.then_some("primary")} onclick={controls.go_to_step.reform(move |_| step + 1)}>
                        { say!("lesson-next") }
                    </button>
                } else {
                    { onwards }
                }
            </nav>
        }
    }
}

fn progress_line(lesson: &Lesson, controls: &Controls) -> Html {
    let button = |step: usize| {
        let label = say!("lesson-step-titled", step = step + 1, title = lesson.title(step));
        html! {
            <button class={(step <= lesson.step).then_some("reached")} aria-label={label.clone()} title={label}
                aria-current={(step == lesson.step).then_some("step")} onclick={controls.go_to_step.reform(move |_| step)} />
        }
    };
    html! {
        <div class="steps" role="group" aria-label={say!("lesson-steps")}>{ for (0..lesson.step_count()).map(button) }</div>
    }
}

fn item(lesson: &Lesson, index: usize, controls: &Controls) -> Html {
    let standing = match lesson.mark(index) {
        Mark::Done => Standing::Done,
        Mark::Skipped => Standing::Skipped,
        _ if lesson.next_action() == Some(index) => Standing::Next,
        _ => Standing::Later,
    };
    let missing = lesson.hint().filter(|hint| hint.item == index).map(hint::sentences);
    let onclick = once(controls.take_action.reform(move |()| index));
    let item = &lesson.scenario.items[index];
    let label = match item {
        Item::Prose(text) if item.heading().is_some() => {
            return html! { <Prose text={text.split_once('\n').unwrap_or_default().1.to_owned()} /> };
        }
        Item::Prose(text) => return html! { <Prose text={text.clone()} /> },
        Item::Task(task) => {
            return html! {
                <Task key={index} goal={task.goal.clone()} hint={task.hint.clone()} {missing} {standing} onsolve={onclick} />
            };
        }
        Item::PlaygroundOnly | Item::Control(_) => return Html::default(),
        _ if !lesson.is_action(index) => return Html::default(),
        Item::Command(command) => command_label(command),
        Item::File(file) => {
            let mut earlier = lesson.scenario.items[..index].iter();
            if earlier.any(|item| matches!(item, Item::File(earlier) if earlier.name == file.name)) {
                say!("lesson-change-file", name = file.name).into()
            } else {
                say!("lesson-open-file", name = file.name).into()
            }
        }
        Item::ActAs(Some(user)) => say!("lesson-act-as", user).into(),
        Item::ActAs(None) => say!("lesson-act-as-administrator").into(),
        Item::Undo => say!("lesson-undo").into(),
    };
    html! {
        <>
            <button class={classes!("action", standing.class())} {onclick}><span>{ label }</span></button>
            if let Some(text) = missing { <Note {text} /> }
        </>
    }
}

/// A double click is one click.
fn once(action: Callback<()>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            action.emit(());
        }
    })
}

fn command_label(command: &Command) -> Html {
    let terminal = command.terminal;
    let Some(line) = &command.input else {
        return match command.ending {
            Ending::Interrupt => say!("lesson-interrupt", terminal).into(),
            Ending::Finish | Ending::KeepRunning => say!("lesson-look-at-terminal", terminal).into(),
        };
    };
    // Left alone, the browser would break a line between the dashes of a flag.
    let word = |word: &str| html! { <><span>{ word.trim_end() }</span>{ &word[word.trim_end().len()..] }</> };
    let cut = line.floor_char_boundary(LONGEST_LABEL_BYTES);
    html! {
        <>
            <code>{ for line[..cut].split_inclusive(char::is_whitespace).map(word) }if cut < line.len() { { "…" } }</code>
            if terminal > 1 { <small>{ " " }{ say!("lesson-in-terminal", terminal) }</small> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct TaskProps {
    goal: String,
    /// The author's, which the reader may ask for.
    hint: String,
    /// What the last wrong attempt left missing.
    missing: Option<String>,
    standing: Standing,
    onsolve: Callback<MouseEvent>,
}

#[component]
fn Task(TaskProps { goal, hint, missing, standing, onsolve }: &TaskProps) -> Html {
    use_language();
    let wants_hint = use_state(|| false);
    let lead = match standing {
        Standing::Done => say!("lesson-task-done"),
        Standing::Skipped => say!("lesson-task-skipped"),
        Standing::Next | Standing::Later => say!("lesson-task-open"),
    };
    let note = missing.clone().or_else(|| wants_hint.then(|| hint.clone()));
    let has_hint_to_give = note.is_none() && !hint.is_empty();
    html! {
        <div class={classes!("task", standing.class())} role="status" tabindex="-1">
            <Prose text={format!("**{lead}** {goal}")} />
            if *standing != Standing::Done {
                if let Some(text) = note { <Note {text} /> }
                if has_hint_to_give {
                    <button class="link" onclick={move |_| wants_hint.set(true)}>{ say!("lesson-task-hint") }</button>
                }
                <button class="link" onclick={onsolve}>{ say!("lesson-task-solve") }</button>
            }
        </div>
    }
}

impl Standing {
    fn class(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Skipped => "skipped",
            Self::Next => "next",
            Self::Later => "later",
        }
    }
}
