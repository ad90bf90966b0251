//! The layout: which panes there are, and where.

use yew::prelude::*;

use crate::editors::Editors;
use crate::embed::EmbedFooter;
use crate::flow::Flow;
use crate::header::{Header, Welcome};
use crate::inspector::Inspector;
use crate::lesson::{LessonPane, LessonWriter};
use crate::share::FetchQuestion;
use crate::sidebar::{SideBar, use_side_bar_open};
use crate::signal::use_signal;
use crate::state::Page;
use crate::terminal::Terminals;
use crate::widgets::{Axis, Notices, Split};
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
pub struct Panes {
    pub header: bool,
    pub lesson: bool,
    pub editors: bool,
    pub flow: bool,
    pub terminal: bool,
    pub inspector: bool,
}

impl Panes {
    pub const ALL: Self =
        Self { header: true, lesson: true, editors: true, flow: true, terminal: true, inspector: true };
}

#[derive(PartialEq, Properties)]
pub struct AppProps {
    pub page: &'static Page,
    pub panes: Panes,
}

#[component]
pub fn App(&AppProps { page, panes }: &AppProps) -> Html {
    use_signal(&page.language);
    let is_embed = !panes.header;
    let step = use_signal(&page.lesson).as_ref().map(|lesson| lesson.step);
    let has_lesson = step.is_some() && panes.lesson;
    // In an embed, a plain example's commands follow its files, and a lesson's instructions come first.
    let has_steps = page.lesson.read().as_ref().is_some_and(|lesson| lesson.scenario.is_lesson());
    let is_lesson_first = has_lesson && (has_steps || !is_embed);
    use_signal(&page.draft);
    let written = page.draft_being_written().map(|draft| draft.id);
    let has_side_bar = use_side_bar_open(page) && !is_embed;
    let has_enlarged = use_signal(&page.view.enlarged).is_some();
    // In one column the lesson is at the top, and Next is far below the start of the step.
    use_effect_with(step, move |step| {
        if step.is_some() && !is_embed {
            gloo_utils::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });

    let lesson_beside = is_lesson_first.then(|| html! { <LessonPane /> });
    let side_bar = has_side_bar.then(|| html! { <SideBar /> });
    let editors = panes.editors.then(|| html! { <Editors /> });
    let terminal = panes.terminal.then(|| html! { <Terminals /> });
    let inspector = panes.inspector.then(|| html! { <Inspector /> });
    let has_answers = (has_lesson && !is_lesson_first) || panes.flow || panes.terminal || panes.inspector;
    let answers = has_answers.then(|| {
        html! {
            <div class="answers">
                if has_lesson && !is_lesson_first { <LessonPane /> }
                if panes.flow { <Flow /> }
                <Split name="terminal" label={say!("resize-terminal")} axis={Axis::Row} share=50 first={terminal} second={inspector} />
            </div>
        }
    });
    let main = html! {
        <main><Split name="editors" label={say!("resize-editors")} axis={Axis::Column} share=52 first={editors} second={answers} /></main>
    };
    let work = html! { <Split name="side bar" label={say!("resize-side-bar")} axis={Axis::Row} share=16 first={side_bar} second={Some(main)} /> };
    html! {
        <ContextProvider<&'static Page> context={page}>
            if panes.header {
                <Header />
                <Welcome />
            }
            <FetchQuestion />
            if let Some(id) = written {
                <LessonWriter key={id} />
            } else {
                <div class={classes!("panes", has_enlarged.then_some("has-enlarged"))}>
                    <Split name="lesson" label={say!("resize-lesson")} axis={Axis::Row} share=21 first={lesson_beside} second={Some(work)} />
                </div>
            }
            <Notices />
            if is_embed { <EmbedFooter /> }
        </ContextProvider<&'static Page>>
    }
}
