//! The layout: which panes there are, and where.

use yew::prelude::*;

use crate::editors::Editors;
use crate::embed::EmbedFooter;
use crate::flow::Flow;
use crate::header::Header;
use crate::inspector::Inspector;
use crate::lesson::LessonPane;
use crate::share::FetchQuestion;
use crate::signal::use_signal;
use crate::state::Page;
use crate::terminal::Terminals;
use crate::widgets::{Axis, Notices, Split};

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
    let embedded = !panes.header;
    let lesson = (use_signal(&page.lesson).is_some() && panes.lesson).then(|| html! { <LessonPane /> });
    let (beside, between) = if embedded { (None, lesson) } else { (lesson, None) };
    let editors = panes.editors.then(|| html! { <Editors /> });
    let terminal = panes.terminal.then(|| html! { <Terminals /> });
    let inspector = panes.inspector.then(|| html! { <Inspector /> });
    let answers = (between.is_some() || panes.flow || panes.terminal || panes.inspector).then(|| {
        html! {
            <div class="answers">
                { between }
                if panes.flow { <Flow /> }
                <Split name="terminal" axis={Axis::Row} share=50 first={terminal} second={inspector} />
            </div>
        }
    });
    let work = html! {
        <main><Split name="editors" axis={Axis::Column} share=43 first={editors} second={answers} /></main>
    };
    html! {
        <ContextProvider<&'static Page> context={page}>
            if panes.header { <Header /> }
            <FetchQuestion />
            <Split name="lesson" axis={Axis::Row} share=21 first={beside} second={Some(work)} />
            <Notices />
            if embedded { <EmbedFooter /> }
        </ContextProvider<&'static Page>>
    }
}
