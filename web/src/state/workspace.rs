//! A workspace is all that a visit consists of. It can be taken, saved, and opened in place of the present one.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use formats::Release;
use formats::scenario::Settings;
use messages::protocol::{Input, Merge, Start, Update};

use super::entries::{self, Differences, Entries};
use super::{Files, Page, Requests, Subject, Terminals};

/// The cluster that the page starts, unless a scenario asks for another.
pub const SETTINGS: Settings =
    Settings { kubernetes: None, oldest: None, node: true, warm_cache: true, seed: None, start_ms: None };
/// In the year 8307, because RFC 3339 ends with 9999.
const LATEST_START_MS: i64 = 200_000_000_000_000;

#[derive(Clone)]
pub struct Workspace {
    pub files: Files,
    /// `None` is a new cluster.
    pub cluster: Option<SavedCluster>,
    /// Its seed and start time are for a new cluster only.
    pub settings: Settings,
    /// The cluster's clock starts at this time or the real one, whichever is later.
    pub now_ms: i64,
    /// Who kubectl acts as; `None` is the administrator.
    pub user: Option<String>,
    /// What led here, for sharing. It is never played to restore the work.
    pub recording: Option<String>,
    /// How far the lesson has come.
    pub lesson: Option<String>,
    /// The text of the visit's own scenario, such as a lesson that is being written. It is saved by itself.
    pub scenario: Option<Rc<str>>,
}

#[derive(Clone, Default)]
pub struct SavedCluster {
    /// The JSON of each stored object, by the engine's key for it.
    pub objects: Entries,
    pub revision: u64,
}

/// The page's copy of the engine's objects. A page that is closing cannot ask for them.
#[derive(Default)]
pub struct Mirror {
    cluster: RefCell<SavedCluster>,
    /// The clock of the cluster that was started last.
    now_ms: Cell<i64>,
    /// Until these are through, the engine's reports are about an earlier cluster.
    starts_under_way: Cell<u32>,
    /// Until these are through, the copy lacks what another tab has saved.
    merges_under_way: Cell<u32>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            files: Files::default(),
            cluster: None,
            settings: SETTINGS,
            now_ms: 0,
            user: None,
            recording: None,
            lesson: None,
            scenario: None,
        }
    }
}

impl Mirror {
    /// Whether the engine has taken every cluster and every change that was sent to it from outside.
    pub fn is_settled(&self) -> bool {
        self.starts_under_way.get() == 0 && self.merges_under_way.get() == 0
    }

    pub fn is_starting(&self) -> bool {
        self.starts_under_way.get() > 0
    }

    pub fn now_ms(&self) -> i64 {
        self.now_ms.get()
    }

    pub fn follow(&self, input: &Input, update: &Update) {
        self.note_answered(input);
        if self.is_starting() {
            return;
        }
        let mut cluster = self.cluster.borrow_mut();
        if matches!(input, Input::Start(_)) {
            cluster.objects.clear();
        }
        let changes = update.objects.iter().map(|(key, json)| (key.clone(), json.as_deref().map(Rc::from)));
        entries::apply(&mut cluster.objects, changes.collect());
        cluster.revision = update.status.revision;
        self.now_ms.set(update.status.now_ms);
    }

    /// The engine has taken the input, or died of it.
    pub fn note_answered(&self, input: &Input) {
        match input {
            Input::Start(_) => self.starts_under_way.update(|count| count.saturating_sub(1)),
            Input::Merge(_) => self.merges_under_way.update(|count| count.saturating_sub(1)),
            _ => {}
        }
    }
}

impl Page {
    /// The JSON of each stored object.
    pub fn objects(&self) -> Ref<'_, Entries> {
        Ref::map(self.mirror.cluster.borrow(), |cluster| &cluster.objects)
    }

    pub fn workspace(&self) -> Workspace {
        let cluster = self.mirror.cluster.borrow().clone();
        Workspace {
            cluster: (!cluster.objects.is_empty()).then_some(cluster),
            ..self.workspace_without_cluster()
        }
    }

    pub(super) fn workspace_without_cluster(&self) -> Workspace {
        Workspace {
            files: self.files.read().without_edits(),
            cluster: None,
            settings: self.settings.read().clone(),
            now_ms: self.mirror.now_ms(),
            user: self.user.read().clone(),
            recording: self.recording_to_save(),
            lesson: self.lesson_to_save(),
            scenario: self.draft_text(),
        }
    }

    /// Replaces the files, the cluster and the terminals, and keeps nothing. See [`Page::replace_workspace`].
    pub(super) fn open(&'static self, workspace: Workspace) {
        let start = workspace.start();
        self.stop_playing();
        self.withdraw_where(|subject| {
            matches!(subject, Subject::Workspace | Subject::Applying | Subject::Duplicates)
        });
        self.begin_recording(&start, workspace.recording.as_deref(), &workspace.files);
        self.mirror.cluster.replace(workspace.cluster.unwrap_or_default());
        let oldest = workspace.settings.oldest;
        self.settings.set(Settings { kubernetes: Some(start.release), ..workspace.settings });
        self.mirror.now_ms.set(start.now_ms);
        self.mirror.starts_under_way.update(|count| count + 1);
        self.engine.send(Input::Start(start));
        if oldest.is_some() {
            self.follow_oldest_release(oldest);
        }

        self.terminals.update(Terminals::restart);
        self.requests.update(Requests::clear);
        // A new engine has no files.
        self.files.update(|files| *files = Files::default());
        self.show_other_files(workspace.files);
        self.user.set(None);
        if workspace.user.is_some() {
            self.act_as(workspace.user);
        }
    }

    /// The engine gets the more time for a message, the more it has to read.
    pub(super) fn measure_engine(&self) {
        let files: usize = self.files.read().iter().map(|file| file.text.len()).sum();
        let objects: usize = self.objects().values().map(|json| json.len()).sum();
        self.engine.held_bytes.set(files + objects);
    }

    /// Takes over what another tab did to the cluster. Terminals, watches and edits go on.
    pub(super) fn merge_objects(&self, objects: Differences, now_ms: i64) {
        let objects =
            objects.into_iter().map(|(key, json)| (key, json.map(|json| json.to_string()))).collect();
        self.mirror.merges_under_way.update(|count| count + 1);
        self.engine.send(Input::Merge(Merge { objects, now_ms }));
    }
}

impl Workspace {
    /// What a new visitor gets.
    pub(super) fn example() -> Self {
        let settings = Settings { kubernetes: Some(Release::LATEST), ..SETTINGS };
        Self { files: Files::example(), settings, ..Self::default() }
    }

    pub fn release(&self) -> Release {
        self.settings.kubernetes.unwrap_or_default()
    }

    fn start(&self) -> Start {
        let Settings { node, warm_cache, mut seed, mut start_ms, .. } = self.settings;
        if self.cluster.is_some() {
            // A cluster that goes on must not repeat its names and times.
            (seed, start_ms) = (None, None);
        }
        let now_ms = match start_ms {
            Some(start_ms) => start_ms.clamp(0, LATEST_START_MS),
            None => self.now_ms.max(js_sys::Date::now() as i64),
        };
        let seed = match seed {
            Some(seed) => seed as u32,
            None => (js_sys::Math::random() * f64::from(u32::MAX)) as u32,
        };
        let revision = self.cluster.as_ref().map_or(0, |cluster| cluster.revision);
        Start {
            release: self.release(),
            now_ms,
            seed,
            node,
            warm_cache,
            objects: self.cluster.as_ref().map(SavedCluster::lines),
            revision,
        }
    }
}

impl SavedCluster {
    /// How many objects were added, changed or deleted since.
    pub fn count_differences(&self, objects: &Entries) -> usize {
        entries::differences(&self.objects, objects).len()
    }

    /// The keys of the objects that have gone since, and of those that came later.
    pub fn gone_and_added<'a>(&'a self, objects: &'a Entries) -> [Vec<&'a str>; 2] {
        [(&self.objects, objects), (objects, &self.objects)].map(|(these, others)| {
            these.keys().filter(|key| !others.contains_key(*key)).map(String::as_str).collect()
        })
    }

    fn lines(&self) -> String {
        let mut lines = String::new();
        for json in self.objects.values() {
            lines.push_str(json);
            lines.push('\n');
        }
        lines
    }
}
