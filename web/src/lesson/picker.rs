//! The menu of lessons.

use yew::prelude::*;

use crate::address::Destination;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{Visit, use_page};
use crate::widgets::{Menu, item};

#[component]
pub fn LessonMenu() -> Html {
    let page = use_page();
    let visit = use_signal(&page.visit);
    let lesson = use_signal(&page.lesson);
    let label = match (&*visit, &*lesson) {
        (Visit::Lesson(_), Some(lesson)) => format!("Lesson: {}", lesson.title(0)),
        _ => "Lessons".into(),
    };
    let entry = |(name, number): (String, u32)| {
        let title = browser::lesson_title(&name);
        let remark = match browser::step_reached(&name) {
            _ if browser::is_finished(&name) => "✓ done".into(),
            0 => String::new(),
            step => format!("at step {}", step + 1),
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
            { for browser::lesson_names().into_iter().zip(1..).map(entry) }
            if *visit != Visit::Own { { item("Back to my own work", move || page.go(&Destination::Own)) } }
        </Menu>
    }
}

/// Leads from the last step of a lesson to the next lesson.
#[component]
pub(super) fn NextLesson() -> Html {
    let page = use_page();
    let finished = use_signal(&page.lesson).as_ref().is_some_and(|lesson| lesson.is_finished());
    let Visit::Lesson(current) = &*use_signal(&page.visit) else { return Html::default() };
    let (label, destination) =
        match browser::lesson_names().into_iter().skip_while(|name| name != current).nth(1) {
            Some(name) => ("Next lesson →", Destination::Lesson { name, step: None }),
            None => ("To my own work →", Destination::Own),
        };
    html! { <button class={finished.then_some("primary")} onclick={move |_| page.go(&destination)}>{ label }</button> }
}
