//! One running program: its streams, and through them the [`Host`] that kubectl runs on.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use formats::shell::Stream;
use messages::terminal::EventKind;
use serde_json::Value;

use super::invocation::Invocation;
use super::proxies;
use super::session::Session;
use api::{Request, Response, Trace};
use cluster::Pace;
use kubectl::{Events, Home, Host, Later, Proxy};
use text::json;
use text::time::Time;

/// The most that a file, a pipe, a command's words or a terminal's variables may hold: a few lines of shell can
/// double a text many times.
pub const MAX_TEXT: usize = 32 << 20;
/// The most that all files together may hold, and that a command line may print without waiting.
const MAX_TOTAL: usize = 4 * MAX_TEXT;

/// Text on its way from one program to the next.
#[derive(Default)]
pub struct Pipe {
    text: RefCell<String>,
    closed: Cell<bool>,
}

impl Pipe {
    pub fn holding(text: String) -> Rc<Self> {
        Rc::new(Self { text: text.into(), closed: true.into() })
    }

    pub fn close(&self) {
        self.closed.set(true);
    }

    pub fn take(&self) -> String {
        self.text.take()
    }

    pub async fn closed(&self) {
        poll_fn(|_| if self.closed.get() { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    /// The whole lines that have come, once there are some; at the end, the rest; then `None`.
    pub async fn lines(&self) -> Option<String> {
        poll_fn(|_| {
            if self.closed.get() {
                return Poll::Ready(Some(self.take()).filter(|rest| !rest.is_empty()));
            }
            let mut text = self.text.borrow_mut();
            text.rfind('\n').map_or(Poll::Pending, |end| Poll::Ready(Some(text.drain(..=end).collect())))
        })
        .await
    }
}

#[derive(Clone)]
pub enum Sink {
    Terminal(Stream),
    Pipe(Rc<Pipe>),
    /// Appends to the file at this normal path.
    File(String),
    Null,
}

#[derive(Clone)]
pub struct Process<'a> {
    pub session: &'a Session,
    pub input: Rc<Pipe>,
    pub output: Sink,
    pub errors: Sink,
    /// The number of its job, if its command ends with `&`.
    pub job: Option<usize>,
    /// Its number, if the program is kubectl.
    pub invocation: Option<u64>,
    /// The files that kubectl has read.
    pub files_read: RefCell<Arc<Vec<String>>>,
}

impl<'a> Process<'a> {
    /// Prints to the session's terminal, and has no input.
    pub fn on_terminal(session: &'a Session) -> Self {
        let output = Sink::Terminal(Stream::Stdout);
        let errors = Sink::Terminal(Stream::Stderr);
        Self {
            session,
            input: Pipe::holding(String::new()),
            output,
            errors,
            job: None,
            invocation: None,
            files_read: RefCell::default(),
        }
    }

    /// Runs kubectl on these streams, and gives its exit status.
    pub async fn kubectl(&self, args: &[String]) -> i32 {
        let number = self.session.world.invocations.borrow_mut().next_number();
        let process = Self { invocation: Some(number), ..self.clone() };
        let status = kubectl::run(&process, args).await;
        process.note(|invocation| invocation.exit_status = Some(status));
        status
    }

    fn note(&self, change: impl FnOnce(&mut Invocation)) {
        if let Some(number) = self.invocation {
            self.session.world.invocations.borrow_mut().note(number, change);
        }
    }

    fn note_request(&self, trace: Arc<Trace>) {
        if let Some(number) = self.invocation {
            self.session.world.invocations.borrow_mut().note_request(number, trace);
        }
    }

    pub fn sink(&mut self, stream: Stream) -> &mut Sink {
        match stream {
            Stream::Stdout => &mut self.output,
            Stream::Stderr => &mut self.errors,
        }
    }

    /// A file's text, or the reason as `cat` gives it.
    pub fn read(&self, path: &str) -> Result<String, String> {
        let files = self.session.world.files.borrow();
        let normal = self.session.resolve(path);
        match files.read(&normal) {
            Some(text) => {
                self.session.emit(EventKind::FileRead { name: normal.clone() });
                Ok(text.into())
            }
            None if normal == "dev/null" => Ok(String::new()),
            None if normal == "dev/stdin" => Ok(self.input.take()),
            None if files.list(&normal).is_some() => Err(format!("{path}: Is a directory")),
            None => Err(format!("{path}: No such file or directory")),
        }
    }

    /// Unlike [`Self::read`], this is no use of the file's text, which would make it part of what is shared.
    pub fn size_of(&self, path: &str) -> Option<usize> {
        self.session.world.files.borrow().read(&self.session.resolve(path)).map(str::len)
    }

    /// The texts of some files, one after the other. `-`, or no path at all, stands for the input, to its end.
    pub async fn read_all(&self, paths: &[&str]) -> Result<String, String> {
        let mut text = String::new();
        for path in if paths.is_empty() { &["-"] } else { paths } {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            if *path == "-" {
                self.input.closed().await;
                text += &self.input.take();
            } else {
                text += &self.read(path)?;
            }
            if text.len() > MAX_TEXT {
                return Err("Cannot allocate memory".into());
            }
        }
        Ok(text)
    }

    /// Makes a file if there is none, and empties it unless the writer `appends`.
    pub fn open(&self, path: &str, appends: bool) -> Result<Sink, String> {
        let normal = self.session.resolve(path);
        if normal == "dev/null" {
            return Ok(Sink::Null);
        }
        if self.list_folder(path).is_some() {
            return Err(format!("{path}: Is a directory"));
        }
        if appends && self.size_of(path).is_some() {
            self.session.emit(EventKind::FileRead { name: normal.clone() });
        } else {
            self.write_file(path, "");
        }
        Ok(Sink::File(normal))
    }

    /// Leaves the file as it was if there is no room for `text`.
    pub fn replace_file(&self, path: &str, text: &str) -> Result<(), String> {
        if text.len() > MAX_TEXT || self.session.world.files.borrow().size() + text.len() > MAX_TOTAL {
            return Err(format!("{path}: No space left on device"));
        }
        self.send(&self.open(path, false)?, text);
        Ok(())
    }

    fn send(&self, sink: &Sink, text: &str) {
        if !text.is_empty() && !self.try_send(sink, text) {
            self.session.emit(EventKind::Stderr("write error: No space left on device\n".into()));
        }
    }

    fn try_send(&self, sink: &Sink, text: &str) -> bool {
        let Session { printed, world, .. } = self.session;
        match sink {
            Sink::Terminal(stream) if printed.get() + text.len() <= MAX_TOTAL => {
                printed.set(printed.get() + text.len());
                let kind = if *stream == Stream::Stdout { EventKind::Stdout } else { EventKind::Stderr };
                self.session.emit(kind(text.into()));
            }
            Sink::Pipe(pipe) if pipe.text.borrow().len() + text.len() <= MAX_TEXT => {
                pipe.text.borrow_mut().push_str(text);
            }
            Sink::File(path) if world.files.borrow().size() + text.len() <= MAX_TOTAL => {
                if world.files.borrow().read(path).map_or(0, str::len) + text.len() > MAX_TEXT {
                    return false;
                }
                self.session.append_to_file(path, text);
            }
            Sink::Null => {}
            _ => return false,
        }
        true
    }
}

impl Host for Process<'_> {
    fn release(&self) -> api::Release {
        self.session.world.release()
    }

    fn request(&self, request: Request) -> Response {
        let world = &self.session.world;
        let request = world.as_acting_user(request);
        let (response, trace) =
            world.cluster.borrow_mut().traced_request(&request, Some(&self.files_read.borrow()));
        self.note_request(trace);
        response
    }

    fn outpace_controllers(&self, requests: &mut dyn FnMut()) {
        let cluster = &self.session.world.cluster;
        let pace = cluster.borrow_mut().hold(Pace::Held);
        requests();
        cluster.borrow_mut().hold(pace);
    }

    fn watch(&self, request: Request) -> Result<Events<'_>, Response> {
        let world = &self.session.world;
        let opened = world.cluster.borrow_mut().watch(&world.as_acting_user(request));
        self.note_request(world.cluster.borrow().last_trace());
        let mut watch = opened?;
        // The next is last.
        let mut ready = Vec::new();
        Ok(Box::new(move || {
            if ready.is_empty() && !watch.is_closed() {
                let lines = world.cluster.borrow().poll(&mut watch);
                ready.extend(watch.is_closed().then_some(Value::Null));
                for line in lines.iter().rev() {
                    ready.extend(json::parse(line).ok());
                }
            }
            ready.pop()
        }))
    }

    fn now(&self) -> Time {
        self.session.world.now()
    }

    fn pause(&self, deadline: Option<Time>) -> Later<'_, ()> {
        Box::pin(self.session.pause(deadline))
    }

    fn fetch(&self, url: &str) -> Later<'_, Result<String, String>> {
        let question = EventKind::Fetch { url: url.into() };
        Box::pin(self.session.ask(question))
    }

    fn edit(&self, name: &str, text: &str) -> Later<'_, Option<String>> {
        let question = EventKind::Edit { name: name.into(), text: text.into() };
        Box::pin(async { self.session.ask(question).await.ok() })
    }

    fn read_file(&self, path: &str) -> Option<String> {
        let text = self.read(path).ok()?;
        Arc::make_mut(&mut self.files_read.borrow_mut()).push(self.session.resolve(path));
        Some(text)
    }

    fn write_file(&self, path: &str, text: &str) {
        self.session.write_file(&self.session.resolve(path), text);
    }

    fn list_folder(&self, path: &str) -> Option<Vec<String>> {
        self.session.world.files.borrow().list(&self.session.resolve(path))
    }

    fn stdin(&self) -> String {
        self.input.take()
    }

    fn prints_to_terminal(&self) -> bool {
        matches!(self.output, Sink::Terminal(_))
    }

    fn serve(&self, proxy: Proxy) -> Option<Later<'_, ()>> {
        proxies::serve(self, proxy)
    }

    fn stdout(&self, text: &str) {
        self.send(&self.output, text);
    }

    fn stderr(&self, text: &str) {
        self.send(&self.errors, text);
    }

    fn failed(&self, failure: kubectl::Failure) {
        self.note(|invocation| invocation.failure = Some(failure));
    }

    fn home(&self) -> &RefCell<Home> {
        &self.session.world.home
    }
}
