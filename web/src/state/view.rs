//! How the page is arranged at the moment. None of it is saved.

use messages::editor::{Fix, Location, Mark, Sequel};
use messages::project::FileStatus;
use messages::query;
use wasm_bindgen_futures::spawn_local;

use super::{EditorRequest, File, Page, Side};
use crate::signal::Signal;

#[derive(Default)]
pub struct View {
    /// The pane that fills the window.
    pub enlarged: Signal<Option<Pane>>,
    /// Whether the side bar is open, once the user has chosen.
    pub side_bar: Signal<Option<bool>>,
    /// Set to make the side bar's search take the focus.
    pub wants_search: Signal<bool>,
    /// Set to scroll the terminal into view, where the panes stand in one column.
    pub wants_terminal: Signal<bool>,
    /// Set to make the terminal's prompt take the focus.
    pub wants_prompt: Signal<bool>,
    /// Whether the clock shows although there is no operator.
    pub wants_clock: Signal<bool>,
    /// The id of the inspector's tab, once one has been chosen.
    pub inspector_tab: Signal<Option<String>>,
    /// Where the cursor was last put, in either editor.
    pub cursor: Signal<Option<Location>>,
    /// A file's name, and the marks that the Review tab lays over it while it is open.
    pub advice: Signal<Option<(String, Vec<Mark>)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Editor(Side),
    Terminal,
    Inspector,
}

impl Page {
    /// Makes the edits in the file's editor, where the user sees them and can undo them.
    pub fn apply_fix(&'static self, fix: &Fix) {
        if !fix.edits.is_empty() {
            self.ask_editor(&fix.file, EditorRequest::Edit(fix.edits.clone()));
        }
        if let Some(sequel) = fix.sequel.clone() {
            spawn_local(self.follow_fix(sequel, fix.file.clone()));
        }
    }

    /// The new file opens beside the one that was fixed.
    async fn follow_fix(&'static self, sequel: Sequel, fixed: String) {
        let new = match sequel {
            Sequel::AddFile(new) => new,
            Sequel::WriteDefinition { api_version, kind } => {
                match self.engine.ask(query::NewDefinition { api_version, kind }).await {
                    Some(Ok(new)) => new,
                    Some(Err(why)) => return self.notify(why),
                    None => return,
                }
            }
        };
        let mut file = File::new(&self.files.read().free_name(&new.stem), &new.text);
        if let Some(fixed) = self.files.read().get(&fixed) {
            file.side = fixed.side.other();
        }
        self.add_file(file);
    }

    /// Waits until the engine has validated all these files.
    pub async fn survey(&self, files: Vec<String>) -> Option<Vec<FileStatus>> {
        let survey = query::Survey { files, shown: self.shown_manifests() };
        loop {
            let overview = self.engine.ask(survey.clone()).await?;
            if overview.is_complete {
                return Some(overview.files);
            }
        }
    }

    /// The names of the manifests that the editors show, the left one first.
    pub fn shown_manifests(&self) -> Vec<String> {
        let files = self.files.read();
        let shown = [Side::Left, Side::Right].into_iter().filter_map(|side| files.shown(side));
        shown.map(|file| file.name.clone()).filter(|name| is_manifest(name)).collect()
    }
}

/// Whether a file of this name is for `kubectl apply`. Any other is plain text to the page.
pub fn is_manifest(path: &str) -> bool {
    /// The YAML of Kustomize and Helm.
    const OTHER_TOOLS: [&str; 3] = ["kustomization", "chart", "values"];
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    matches!(extension, "yaml" | "yml" | "json") && !OTHER_TOOLS.contains(&stem)
}
