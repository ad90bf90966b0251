//! The handle on a cluster with its files and terminals.

use std::rc::Rc;

use messages::terminal::{Completion, Event, EventKind};

use super::invocation::Invocation;
use super::process::Process;
use super::session::{Answer, Session, Waiting};
use super::terminals::Terminals;
use super::undo::UndoSteps;
use super::world::World;
use super::{completion, files};
use api::{Release, Request, Response};
use cluster::store::Key;
use cluster::{Cluster, Watch};
use serde_json::Value;

/// The terminal of [`Shell::run`]. The page's and a scenario's count from 1.
const OWN_TERMINAL: u32 = 0;

/// A cluster, some files, and a shell with kubectl.
pub struct Shell {
    world: Rc<World>,
    terminals: Terminals,
    history: UndoSteps,
}

/// How a playground starts. The same options and inputs give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Where the clock starts, in milliseconds since 1970. It moves only when told to.
    pub now_ms: i64,
    /// Decides UIDs and generated names.
    pub seed: u64,
    /// Whether a simulated node makes workloads ready.
    pub node: bool,
    pub discovery_cache: DiscoveryCache,
}

/// Whether kubectl remembers the server's resources from one command to the next, as the real one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiscoveryCache {
    Cold,
    Warm,
}

/// What a command line printed, and its exit status.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

impl Default for Options {
    /// Starts on 1 December 2026, at midnight UTC.
    fn default() -> Self {
        Self { now_ms: 1_796_083_200_000, seed: 0, node: false, discovery_cache: DiscoveryCache::Cold }
    }
}

impl Shell {
    pub fn new(options: Options) -> Self {
        Self::with_release(Release::DEFAULT, options)
    }

    /// The server and kubectl are both of that release.
    pub fn with_release(release: Release, options: Options) -> Self {
        Self::in_world(World::new(release, options))
    }

    fn in_world(world: World) -> Self {
        let world = Rc::new(world);
        Self { terminals: Terminals::new(world.clone()), world, history: UndoSteps::default() }
    }

    pub fn write_file(&mut self, name: &str, text: &str) {
        self.world.files.borrow_mut().write(&files::resolve("", name), text);
    }

    pub fn read_file(&self, name: &str) -> Option<String> {
        self.world.files.borrow().read(&files::resolve("", name)).map(String::from)
    }

    /// Runs a command line to its end. Waiting moves the clock and takes no time.
    ///
    /// A command that nothing could wake is interrupted, with the status 130. No editor opens, and no URL is fetched.
    pub fn run(&mut self, line: &str) -> Output {
        let mut output = Output::default();
        self.start(OWN_TERMINAL, line);
        self.finish(OWN_TERMINAL, &mut output, &mut |_| None);
        self.world.events.borrow_mut().retain(|event| event.terminal != OWN_TERMINAL);
        output
    }

    /// Sends one request as the administrator. Controllers have settled when it returns.
    pub fn request(&mut self, request: &Request) -> Response {
        let response = self.world.request(request);
        self.advance(0);
        response
    }

    /// Opens a watch, from a `GET` with `watch=true`, or gives the server's refusal.
    pub fn watch(&mut self, request: &Request) -> Result<Watch, Response> {
        self.world.cluster.borrow_mut().watch(request)
    }

    /// The events since the last call, each a line of JSON.
    pub fn poll_watch(&self, watch: &mut Watch) -> Vec<String> {
        self.world.cluster.borrow().drain(watch)
    }

    /// Moves the clock ahead, and runs all that falls due.
    pub fn advance(&mut self, milliseconds: u64) {
        self.terminals.advance_to(self.world.now().plus(milliseconds.try_into().unwrap_or(i64::MAX)));
    }

    pub fn now_ms(&self) -> i64 {
        self.world.now().0
    }

    pub fn remove_file(&mut self, name: &str) {
        self.world.files.borrow_mut().remove(&files::resolve("", name));
    }

    pub fn files(&self) -> std::cell::Ref<'_, files::Files> {
        self.world.files.borrow()
    }

    pub fn file_names(&self) -> Vec<String> {
        self.world.files.borrow().names()
    }

    /// Runs a command line until it ends or waits. What happens comes from [`Self::take_events`].
    pub fn start(&mut self, terminal: u32, line: &str) {
        self.undoably(&mut |terminals| terminals.start(terminal, line));
    }

    /// Skips time until the terminal's command ends or asks for an edit or a fetch. Interrupts it if nothing could
    /// wake it, and says so.
    pub fn skip_to_end(&mut self, terminal: u32) {
        self.terminals.skip_to_end(terminal);
        if let (Some(session), Some(Waiting { asks: false, .. })) =
            (self.terminals.session(terminal), self.terminals.waiting(terminal))
        {
            session.emit(EventKind::Stderr("sh: interrupted, as nothing more was going to happen\n".into()));
            self.interrupt(terminal);
        }
    }

    pub fn interrupt(&mut self, terminal: u32) {
        self.terminals.interrupt(terminal);
    }

    pub fn close(&mut self, terminal: u32) {
        self.terminals.close(terminal);
    }

    /// `None` means that the editor closed without saving.
    pub fn answer_edit(&mut self, terminal: u32, text: Option<String>) {
        self.answer_fetch(terminal, text.ok_or_else(String::new));
    }

    pub fn answer_fetch(&mut self, terminal: u32, body: Answer) {
        if let Some(session) = self.terminals.session(terminal) {
            session.answer.replace(Some(body));
        }
        let now = self.world.now();
        self.undoably(&mut |terminals| terminals.advance_to(now));
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.world.with_file_texts(self.world.events.take())
    }

    pub fn take_events_of(&mut self, terminal: u32) -> Vec<EventKind> {
        let own = self.world.events.borrow_mut().extract_if(.., |event| event.terminal == terminal).collect();
        self.world.with_file_texts(own).into_iter().map(|event| event.kind).collect()
    }

    /// What kubectl has done since the last call. Nothing is kept before the first.
    pub fn take_invocations(&mut self) -> Vec<Invocation> {
        self.world.invocations.borrow_mut().take()
    }

    /// `line` is the text up to the cursor.
    pub fn complete(&self, terminal: u32, line: &str) -> Completion {
        let session = Session::new(terminal, self.world.fork().into());
        if let Some(open) = self.terminals.session(terminal) {
            session.directory.replace(open.directory.borrow().clone());
        }
        session.world.home.borrow_mut().discovery = None;
        completion::complete(&Process::on_terminal(&session), line)
    }

    /// Makes later commands run as this user, or as the administrator again.
    pub fn act_as(&mut self, user: Option<String>) {
        self.world.user.replace(user);
    }

    /// The namespace of kubectl's current context.
    pub fn namespace(&self) -> String {
        let config = &self.world.home.borrow().config;
        let named = config.contexts.get(&config.current_context).map(|context| context.namespace.as_str());
        named.filter(|name| !name.is_empty()).unwrap_or("default").into()
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Puts the cluster back as it was before the last command that changed it. Files stay as they are.
    pub fn undo(&mut self) -> bool {
        let Some(older) = self.history.pop() else { return false };
        self.world.restore(&older);
        self.advance(0);
        true
    }

    /// Reads the cluster itself: its traces, its stored objects, or a snapshot.
    pub fn cluster(&self) -> std::cell::Ref<'_, Cluster> {
        self.world.cluster.borrow()
    }

    /// Changes the cluster itself, and lets waiting commands see it.
    pub fn with_cluster<T>(&mut self, change: impl FnOnce(&mut Cluster) -> T) -> T {
        let result = change(&mut self.world.cluster.borrow_mut());
        self.advance(0);
        result
    }

    /// Takes over the writes of another copy of the cluster, as one step that can be undone.
    pub fn merge(&mut self, changes: Vec<(Key, Option<Value>)>) {
        let before = self.cluster().snapshot();
        self.with_cluster(|cluster| cluster.merge(changes));
        if self.cluster().revision() != before.store().revision() {
            self.history.push(before, &self.world.cluster.borrow());
        }
    }

    /// A copy of the cluster and the files, without the terminals.
    pub fn fork(&self) -> Self {
        Self::in_world(self.world.fork())
    }

    pub fn release(&self) -> Release {
        self.world.release()
    }

    pub fn options(&self) -> Options {
        self.world.options
    }

    pub fn started_ms(&self) -> i64 {
        self.world.options.now_ms
    }

    /// Plays the terminal's command to its end. `answers` is asked about each edit and fetch.
    pub fn finish(
        &mut self,
        terminal: u32,
        output: &mut Output,
        answers: &mut dyn FnMut(&EventKind) -> Option<String>,
    ) {
        loop {
            self.skip_to_end(terminal);
            let Some(question) = self.collect(terminal, output) else { break };
            let answer = answers(&question);
            if answer.is_none() && matches!(question, EventKind::Edit { .. }) {
                output.stderr += "sh: there is no editor here, so nothing was edited\n";
            }
            self.answer_fetch(terminal, answer.ok_or_else(|| "URLs are fetched only in the page".into()));
        }
    }

    /// Moves what the terminal has printed into `output`, and gives the question that it asks, if any.
    pub fn collect(&mut self, terminal: u32, output: &mut Output) -> Option<EventKind> {
        let mut question = None;
        self.world.events.borrow_mut().retain(|event| {
            match &event.kind {
                _ if event.terminal != terminal => return true,
                EventKind::FileWritten { .. } | EventKind::FileRemoved { .. } | EventKind::Reset => {
                    return true;
                }
                EventKind::Stdout(text) => output.stdout += text,
                EventKind::Stderr(text) => output.stderr += text,
                EventKind::Exit { code, .. } => output.code = *code,
                EventKind::Edit { .. } | EventKind::Fetch { .. } => question = Some(event.kind.clone()),
                EventKind::Clear | EventKind::FileRead { .. } => {}
            }
            false
        });
        question
    }

    fn undoably(&mut self, act: &mut dyn FnMut(&mut Terminals)) {
        let before = self.cluster().snapshot();
        let version = self.world.version();
        act(&mut self.terminals);
        if self.world.version() != version {
            self.history.push(before, &self.world.cluster.borrow());
        }
    }
}
