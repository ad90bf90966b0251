//! One terminal's shell: its folder and variables, and what its command waits for.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use messages::terminal::{Event, EventKind};

use super::files;
use super::process::MAX_TEXT;
use super::world::World;
use std::collections::BTreeMap;
use text::time::Time;

/// An edited text or a fetched body, or why there is none.
pub type Answer = Result<String, String>;

/// How often the loops of one command line may go round, all together. Nested ones multiply.
pub const MAX_REPEATS: usize = 10_000;
/// `$!` is this, plus the number of the job.
pub const FIRST_PROCESS_ID: usize = 1000;

pub struct Session {
    pub terminal: u32,
    pub world: Rc<World>,
    pub directory: RefCell<String>,
    /// `$?`
    pub status: Cell<i32>,
    /// Set anew by each poll that leaves the command waiting.
    pub waiting: Cell<Waiting>,
    pub answer: RefCell<Option<Answer>>,
    /// The bytes that the command has printed since it last waited.
    pub printed: Cell<usize>,
    /// How often the command line's loops have gone round.
    pub repeats: Cell<usize>,
    /// The number of the last command that ended with `&`.
    pub last_job: Cell<Option<usize>>,
    variables: RefCell<BTreeMap<String, String>>,
}

#[derive(Clone, Copy, Default)]
pub struct Waiting {
    /// When the command must be polled even if nothing has changed.
    pub until: Option<Time>,
    /// Whether it wants the clock moved there at once.
    pub sleeps: bool,
    /// Whether it has asked for an edit or a fetch.
    pub asks: bool,
}

impl Session {
    pub fn new(terminal: u32, world: Rc<World>) -> Self {
        Self {
            terminal,
            world,
            directory: RefCell::default(),
            status: Cell::default(),
            waiting: Cell::default(),
            answer: RefCell::default(),
            printed: Cell::default(),
            repeats: Cell::default(),
            last_job: Cell::default(),
            variables: RefCell::default(),
        }
    }

    pub fn emit(&self, kind: EventKind) {
        self.world.events.borrow_mut().push(Event { terminal: self.terminal, kind });
    }

    pub fn resolve(&self, path: &str) -> String {
        files::resolve(&self.directory.borrow(), path)
    }

    /// `path` is a normal one.
    pub fn write_file(&self, path: &str, text: &str) {
        self.world.files.borrow_mut().write(path, text);
        self.report_write(path);
    }

    pub fn append_to_file(&self, path: &str, text: &str) {
        self.world.files.borrow_mut().append(path, text);
        self.report_write(path);
    }

    /// [`World::with_file_texts`] adds the text.
    fn report_write(&self, path: &str) {
        // A file that grows line by line is reported once.
        let is_stale =
            |last: &mut Event| matches!(&last.kind, EventKind::FileWritten { name, .. } if name == path);
        self.world.events.borrow_mut().pop_if(is_stale);
        self.emit(EventKind::FileWritten { name: path.into(), text: String::new() });
    }

    pub fn variable(&self, name: &str) -> String {
        match name {
            "?" => self.status.get().to_string(),
            "!" => self.last_job.get().map(|job| (FIRST_PROCESS_ID + job).to_string()).unwrap_or_default(),
            "PWD" => format!("/{}", self.directory.borrow()),
            "HOME" => "/".into(),
            _ => self.variables.borrow().get(name).cloned().unwrap_or_default(),
        }
    }

    /// Carries out each `NAME=value`.
    pub fn assign(&self, assignments: &[impl AsRef<str>]) -> Result<(), String> {
        let mut variables = self.variables.borrow_mut();
        for (name, value) in assignments.iter().filter_map(|assignment| assignment.as_ref().split_once('=')) {
            let others = variables.iter().filter(|(other, _)| *other != name).map(|(_, value)| value.len());
            if others.sum::<usize>() + value.len() > MAX_TEXT {
                return Err(format!("{name}: Cannot allocate memory"));
            }
            variables.insert(name.into(), value.into());
        }
        Ok(())
    }

    pub fn count_repeat(&self) -> Result<(), String> {
        self.repeats.set(self.repeats.get() + 1);
        if self.repeats.get() > MAX_REPEATS {
            return Err(format!("a command line may repeat at most {MAX_REPEATS} times here"));
        }
        Ok(())
    }

    /// Resumes when the cluster has changed, or at the deadline.
    pub async fn pause(&self, deadline: Option<Time>) {
        let version = self.world.version();
        poll_fn(
            |_| if self.world.version() == version { self.poll_clock(deadline) } else { Poll::Ready(()) },
        )
        .await;
    }

    pub async fn sleep(&self, until: Time) {
        poll_fn(|_| {
            self.waiting.set(Waiting { sleeps: self.world.now() < until, ..self.waiting.get() });
            self.poll_clock(Some(until))
        })
        .await;
    }

    pub async fn ask(&self, question: EventKind) -> Answer {
        self.answer.take();
        self.emit(question);
        poll_fn(|_| {
            let answer = self.answer.take();
            self.waiting.set(Waiting { asks: answer.is_none(), ..self.waiting.get() });
            answer.map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    fn poll_clock(&self, deadline: Option<Time>) -> Poll<()> {
        if deadline.is_some_and(|deadline| self.world.now() >= deadline) {
            return Poll::Ready(());
        }
        let waiting = self.waiting.get();
        self.waiting.set(Waiting { until: waiting.until.into_iter().chain(deadline).min(), ..waiting });
        Poll::Pending
    }
}
