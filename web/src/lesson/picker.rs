//! The menu of lessons.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::address::Destination;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{Visit, progress, use_page};
use crate::widgets::{Menu, item};

/// The name and the title of each lesson, in order. The build writes it from static/lessons/.
type Index = Vec<(String, String)>;

#[component]
pub fn LessonMenu() -> Html {
    let page = use_page();
    let index = use_index();
    let visit = use_signal(&page.visit);
    let lesson = use_signal(&page.lesson);
    let progress = progress();
    let label = match (&*visit, &*lesson) {
        (Visit::Lesson(_), Some(lesson)) => format!("Lesson: {}", lesson.title(0)),
        _ => "Lessons".into(),
    };
    let entry = |((name, title), number): (&(String, String), u32)| {
        let remark = match progress.get(name) {
            Some((_, true)) => "✓ done".into(),
            Some((step @ 1.., _)) => format!("at step {}", step + 1),
            _ => String::new(),
        };
        let destination = Destination::Lesson { name: name.clone(), step: None };
        html! {
            <button role="menuitem" tabindex="-1" onclick={move |_| page.go(&destination)}>
                <span>{ format!("{number}. {title} ") }</span><small>{ remark }</small>
            </button>
        }
    };
    html! {
        <Menu {label} class="lessons">
            { for index.iter().zip(1..).map(entry) }
            if *visit != Visit::Own { { item("Back to my own work", move || page.go(&Destination::Own)) } }
        </Menu>
    }
}

/// Leads from the last step of a lesson to the next lesson.
#[component]
pub(super) fn NextLesson() -> Html {
    let page = use_page();
    let index = use_index();
    let finished = use_signal(&page.lesson).as_ref().is_some_and(|lesson| lesson.is_finished());
    let Visit::Lesson(current) = &*use_signal(&page.visit) else { return Html::default() };
    let (label, destination) = match index.iter().skip_while(|(name, _)| name != current).nth(1) {
        Some((name, _)) => ("Next lesson →", Destination::Lesson { name: name.clone(), step: None }),
        None => ("To my own work →", Destination::Own),
    };
    html! { <button class={finished.then_some("primary")} onclick={move |_| page.go(&destination)}>{ label }</button> }
}

#[hook]
fn use_index() -> Rc<Index> {
    let index = use_state(Rc::<Index>::default);
    let setter = index.setter();
    use_effect_with((), |()| {
        spawn_local(async move {
            let json = browser::fetch("lessons/index.json").await.text().unwrap_or_default();
            setter.set(Rc::new(serde_json::from_str(&json).unwrap_or_default()));
        });
    });
    (*index).clone()
}
