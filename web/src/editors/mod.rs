//! The two editors, and the analysis that they share.

mod bridge;
mod codemirror;
mod file_menu;
mod installs;
mod pane;

use std::rc::Rc;

use messages::editor::FileReport;
use messages::query;
use yew::prelude::*;

pub use self::bridge::{ExpressionCursor, asker, listener};
use self::installs::use_trials_on_releases;
use self::pane::EditorPane;
use crate::signal::use_signal;
use crate::state::{Side, use_page, use_query};
use crate::widgets::{Axis, Split};
use crate::words::say;

/// About as many letters as the side bar has room for.
const LONG_NAME: usize = 20;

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
    let analysis = Analysis(use_query(query::Check { files: page.shown_manifests(), edits: files.edits() }));
    use_trials_on_releases(page);

    let pane = |side| html! { <EditorPane {side} analysis={analysis.clone()} /> };
    let left = files.shown(Side::Left).map(|_| pane(Side::Left));
    // Without any tab, an empty editor offers a new file.
    let right = (files.shown(Side::Right).is_some() || left.is_none()).then(|| pane(Side::Right));
    html! { <Split name="left editor" label={say!("resize-left-editor")} axis={Axis::Row} share=50 first={left} second={right} /> }
}

/// A file's name without its folder, and without the API group that all CRDs of a project share. controller-gen
/// begins the name with it, and a file that is named after its CRD ends with it.
pub fn short_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    match name.split_once('_') {
        Some((group, rest)) if group.contains('.') && rest.contains('.') => format!("…{rest}"),
        _ => match name.split('.').collect::<Vec<_>>()[..] {
            [plural, _, .., domain, extension]
                if name.len() > LONG_NAME && domain.len() <= 3 && !domain.contains(char::is_numeric) =>
            {
                format!("{plural}….{extension}")
            }
            _ => name.into(),
        },
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_name_keeps_what_tells_the_crds_of_a_group_apart() {
        for (path, short) in [
            ("bases/example.com_widgets.yaml", "…widgets.yaml"),
            ("crds/orders.acme.cert-manager.io.json", "orders….json"),
            ("widgets.example.com.yaml", "widgets….yaml"),
            ("standard-install.v1.2.1.yaml", "standard-install.v1.2.1.yaml"),
            ("app.eu.dev.yaml", "app.eu.dev.yaml"),
        ] {
            assert_eq!(super::short_name(path), short);
        }
    }
}
