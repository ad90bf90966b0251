//! One line for a first visit: what this is, and what to do first.

use std::rc::Rc;

use yew::prelude::*;

use crate::address::Destination;
use crate::browser;
use crate::sidebar::is_project;
use crate::signal::use_signal;
use crate::state::{Visit, use_page};
use crate::words::say;

const EXAMPLE: [&str; 2] = ["crd.yaml", "crontab.yaml"];
const EXAMPLE_CRD: &str = "crontabs.stable.example.com";

#[component]
pub fn Welcome() -> Html {
    let page = use_page();
    let files = use_signal(&page.files);
    let is_own_work = *use_signal(&page.visit) == Visit::Own;
    let requests = use_signal(&page.requests);
    // The stored objects have no signal of their own.
    use_signal(&page.changes);
    let has_begun = !requests.all().is_empty();
    let was_refused = requests.all().iter().any(|request| request.is_failure);
    // It stays for the rest of this visit, so that nothing moves under the pointer.
    let is_wanted = use_state(|| !page.preferences.read().welcomed);
    let remember = move || page.prefer(|preferences| preferences.welcomed = true);
    use_effect_with(has_begun && is_own_work, move |&has_begun| {
        if has_begun {
            remember();
        }
    });
    let has_example = EXAMPLE.iter().all(|name| files.get(name).is_some()) && !is_project(&files);
    // A new cluster forgets the requests, but its user is no beginner again.
    let has_begun_before = !has_begun && page.preferences.read().welcomed;
    if !(*is_wanted && is_own_work && has_example) || has_begun_before {
        return Html::default();
    }

    // The visitor may have put other things under the example's names, or applied another CRD.
    let says = |name, words| files.get(name).is_some_and(|file| file.text.contains(words));
    let has_object = says("crontab.yaml", "kind: CronTab");
    let can_run = has_object && says("crd.yaml", EXAMPLE_CRD);
    let limits_replicas =
        |(key, json): (&String, &Rc<str>)| key.ends_with(EXAMPLE_CRD) && json.contains(r#""maximum":10,"#);
    let can_make_mistake = has_object && page.objects().iter().any(limits_replicas);

    let run_example = move |_| {
        for name in EXAMPLE {
            page.apply_file(name);
        }
    };
    let start_lesson = move |_| {
        if let Some(name) = browser::lesson_names().into_iter().next() {
            page.go(&Destination::Lesson { name, step: None });
        }
    };
    let dismiss = move |_| {
        remember();
        is_wanted.set(false);
    };
    html! {
        <section class="welcome" aria-label={say!("welcome")}>
            if was_refused {
                <p>{ say!("welcome-refused") }</p>
            } else if can_make_mistake {
                <p>{ say!("welcome-make-mistake") }</p>
            } else {
                <p>{ say!("welcome-first") }</p>
                if can_run { <button class="primary" onclick={run_example}>{ say!("welcome-run") }</button> }
            }
            <button class="link" onclick={start_lesson}>{ say!("welcome-lesson") }</button>
            <button class="dismiss" aria-label={say!("welcome-hide")} onclick={dismiss} />
        </section>
    }
}
