//! The menu of lessons.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::address::{self, Destination};
use crate::browser;
use crate::signal::use_signal;
use crate::state::{OtherWork, Visit, use_page};
use crate::widgets::{Menu, item};
use crate::words::say;

#[component]
pub fn LessonMenu() -> Html {
    let page = use_page();
    let visit = use_signal(&page.visit);
    let lesson = use_signal(&page.lesson);
    let label = match (&*visit, &*lesson) {
        (Visit::Lesson(_), Some(lesson)) => say!("lessons-menu-open", title = lesson.title(0)),
        _ => say!("lessons-menu"),
    };
    let entry = |(name, number): (String, u32)| {
        let title = browser::lesson_title(&name);
        let remark = match browser::step_reached(&name) {
            _ if browser::is_finished(&name) => say!("lessons-finished"),
            0 => String::new(),
            step => say!("lessons-at-step", step = step + 1),
        };
        let summary = browser::lesson_summary(&name);
        let destination = Destination::Lesson { name, step: None };
        html! {
            <button role="menuitem" tabindex="-1" onclick={move |_| page.go(&destination)}>
                <span>{ format!("{number}. {title} ") }</span><small>{ remark }</small>
                <small class="summary">{ summary }</small>
            </button>
        }
    };
    html! {
        <Menu {label} class="lessons">
            <div class="list" role="group">
                { for browser::lesson_names().into_iter().zip(1..).map(entry) }
                <Drafts />
            </div>
            <WaysOut />
        </Menu>
    }
}

/// The other lessons that were written in this browser.
#[component]
fn Drafts() -> Html {
    let page = use_page();
    let works = use_state(Vec::new);
    let setter = works.setter();
    use_effect_with((), move |()| {
        spawn_local(async move { setter.set(page.other_works().await.unwrap_or_default()) })
    });
    let entry = |work: &OtherWork| {
        let destination = address::destination_in(&work.address);
        matches!(destination, Destination::Draft { .. }).then(|| {
            html! {
                <button role="menuitem" tabindex="-1" onclick={move |_| page.go(&destination)}>
                    <span>{ &work.title }{ " " }</span><small>{ say!("lessons-yours") }</small>
                </button>
            }
        })
    };
    works.iter().filter_map(entry).collect()
}

/// They stay in view while the list scrolls.
#[component]
fn WaysOut() -> Html {
    let page = use_page();
    let visit = page.visit.read();
    let lesson = page.lesson.read().as_ref().map(|lesson| lesson.scenario.clone());
    html! {
        <div class="ways-out" role="group">
            { item(say!("draft-new"), move || spawn_local(page.write_new_lesson())) }
            if page.recording().has_history() {
                { item(say!("draft-from-work"), move || spawn_local(page.write_lesson_from_work())) }
            }
            if let Some(lesson) = lesson.filter(|_| *visit != Visit::Draft) {
                { item(say!("draft-from-lesson"), move || spawn_local(page.begin_draft(format!("{lesson:#}")))) }
            }
            if *visit != Visit::Own { { item(say!("lessons-leave"), move || page.go(&Destination::Own)) } }
        </div>
    }
}

/// Leads from the last step of a lesson to the next lesson.
#[component]
pub(super) fn NextLesson() -> Html {
    let page = use_page();
    let finished = use_signal(&page.lesson).as_ref().is_some_and(|lesson| lesson.is_finished());
    let Visit::Lesson(current) = &*use_signal(&page.visit) else {
        return html! { if finished { <strong class="finished" role="status">{ say!("lesson-finished") }</strong> } };
    };
    let (label, destination) =
        match browser::lesson_names().into_iter().skip_while(|name| name != current).nth(1) {
            Some(name) => (say!("lesson-next-lesson"), Destination::Lesson { name, step: None }),
            None => (say!("lesson-to-own-work"), Destination::Own),
        };
    html! { <button class={finished.then_some("primary")} onclick={move |_| page.go(&destination)}>{ label }</button> }
}
