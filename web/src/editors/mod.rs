//! The two editors, and the analysis that they share.

mod codemirror;
mod pane;
mod values;

use std::rc::Rc;

use messages::editor::FileReport;
use messages::query;
use yew::prelude::*;

use self::pane::Pane;
use crate::signal::use_signal;
use crate::state::{Side, use_page, use_query};
use crate::widgets::{Axis, Split};

/// The reports on the files in view. Two analyses are equal only if they are the same answer: an equal
/// answer to a newer text must still be drawn again.
#[derive(Clone, Default)]
struct Analysis(Option<Rc<Vec<FileReport>>>);

impl Analysis {
    fn reports(&self) -> impl Iterator<Item = &FileReport> {
        self.0.iter().flat_map(|reports| reports.iter())
    }

    fn of(&self, file: &str) -> Option<&FileReport> {
        self.reports().find(|report| report.name == file)
    }
}

impl PartialEq for Analysis {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }
}

#[component]
pub fn Editors() -> Html {
    let page = use_page();
    let files = use_signal(&page.files);
    let sides = [Side::Left, Side::Right];
    let shown = sides.iter().filter_map(|&side| files.shown(side)).map(|file| file.name.clone());
    let analysis = Analysis(use_query(query::Check { files: shown.collect(), edits: files.edits() }));

    let [left, right] = sides.map(|side| {
        let wanted = files.shown(side).is_some() || (side == Side::Right && files.iter().next().is_none());
        wanted.then(|| html! { <Pane {side} analysis={analysis.clone()} /> })
    });
    html! { <Split name="left editor" axis={Axis::Row} share=50 first={left} second={right} /> }
}
