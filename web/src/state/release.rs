//! The release of Kubernetes that the cluster answers as, and the oldest one that the project supports.

use formats::Release;
use formats::scenario::Settings;
use messages::protocol::{Input, Update};
use messages::query::FirstReleaseFor;
use messages::terminal::EventKind;
use messages::trace::Ending;
use wasm_bindgen_futures::spawn_local;

use super::workspace::SETTINGS;
use super::{Page, Reason};
use crate::words::phrase;

/// To find the release for a command, the engine copies all that it holds, and nothing else runs meanwhile.
const MOST_COPIED_BYTES: usize = 2 << 20;

impl Page {
    /// Starts the cluster again as another release, with the files and the objects that there are.
    pub async fn switch_release(&'static self, release: Release) {
        self.engine.caught_up().await;
        let mut workspace = self.workspace();
        if workspace.release() == release {
            return;
        }
        // A cluster that nobody has used would only keep the stock objects of the wrong release.
        let is_used =
            self.recording().has_history() || self.status.read().is_some_and(|status| status.can_undo);
        if !is_used {
            workspace.cluster = None;
        }
        workspace.settings.kubernetes = Some(release);
        self.touched();
        self.replace_workspace(Reason::ReleaseChanged { release: release.to_string() }, workspace);

        let terminal = self.active_terminal();
        self.note(terminal, &phrase!("release-switched", release = release.to_string()));
        if is_used {
            self.note(terminal, &phrase!("release-objects-carried"));
        }
        if !release.is_emulated_in_full() {
            self.note(terminal, &phrase!("release-acceptance-only", full = Release::DEFAULT.to_string()));
        }
    }

    /// From now on, what this release or a later one would refuse is a warning.
    pub fn support_since(&'static self, oldest: Option<Release>) {
        self.follow_oldest_release(oldest);
        self.touched();
    }

    /// The marks have changed although no file has.
    pub fn redraw_marks(&self) {
        self.changed();
    }

    pub(super) fn follow_oldest_release(&self, oldest: Option<Release>) {
        self.settings.update(|settings| settings.oldest = oldest);
        self.engine.send(Input::SupportSince { oldest });
        self.changed();
    }

    /// Those of a new cluster for the same project.
    pub(super) fn settings_for_reset(&self) -> Settings {
        let Settings { kubernetes, oldest, .. } = *self.settings.read();
        Settings { kubernetes, oldest, ..SETTINGS }
    }

    /// Says so if a command that kubectl has just failed at works on a later release.
    pub(super) fn look_for_newer_release(&'static self, input: &Input, update: &Update) {
        let Input::Run { terminal, line } = input.clone() else { return };
        let present = self.settings.read().kubernetes.unwrap_or_default();
        let has_failed = update.traces.iter().any(|trace| matches!(trace.ending, Ending::ClientError { .. }))
            && update
                .events
                .iter()
                .any(|event| event.terminal == terminal && matches!(event.kind, EventKind::Exit { .. }));
        if !has_failed || present == Release::LATEST || self.engine.held_bytes.get() > MOST_COPIED_BYTES {
            return;
        }
        let terminals = self.terminals.read();
        let Some(typed_in) =
            terminals.get(terminal).filter(|it| it.script().is_none_or(|script| !script.hidden))
        else {
            return;
        };
        let ended = typed_in.ended + 1;
        let query =
            FirstReleaseFor { line, directory: typed_in.directory.clone(), user: self.user.read().clone() };
        spawn_local(async move {
            let Some(release) = self.engine.ask(query).await else { return };
            // Under a later command, the note would seem to be about that one.
            if self
                .terminals
                .read()
                .get(terminal)
                .is_some_and(|it| it.ended == ended && it.running().is_none())
            {
                self.note(
                    terminal,
                    &phrase!("release-needed", release = release.to_string(), present = present.to_string()),
                );
            }
        });
    }
}
