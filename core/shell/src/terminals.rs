//! The executor: polls the terminals' commands, and moves the clock for those that wait on it.

use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use messages::terminal::EventKind;

use super::interpret;
use super::session::{Session, Waiting};
use super::world::World;
use cluster::RECONCILES_PER_ADVANCE;
use kubectl::Later;
use text::time::Time;

/// A shell's status after Ctrl+C.
const INTERRUPTED: i32 = 130;
/// How many of the cluster's timers one stretch of time stops at. After that only commands' deadlines count.
const MAX_STOPS: usize = 10_000;
/// How long a command without a deadline is given, when timers keep firing.
const PATIENCE_MS: i64 = 3_600_000;
/// How many reconciles a waiting command sits through before the clock jumps to its deadline.
const RECONCILES_PER_WAIT: usize = 5000;

pub struct Terminals {
    world: Rc<World>,
    open: Vec<Terminal>,
}

struct Terminal {
    session: Rc<Session>,
    command: Option<Later<'static, i32>>,
}

impl Terminals {
    pub fn new(world: Rc<World>) -> Self {
        Self { world, open: Vec::new() }
    }

    pub fn session(&self, number: u32) -> Option<&Session> {
        self.open.iter().map(|terminal| &*terminal.session).find(|session| session.terminal == number)
    }

    /// What the terminal's command waits for, if one runs there.
    pub fn waiting(&self, number: u32) -> Option<Waiting> {
        let running = self
            .open
            .iter()
            .find(|terminal| terminal.session.terminal == number && terminal.command.is_some());
        running.map(|terminal| terminal.session.waiting.get())
    }

    pub fn start(&mut self, number: u32, line: &str) {
        self.interrupt(number);
        if self.session(number).is_none() {
            self.open
                .push(Terminal { session: Session::new(number, self.world.clone()).into(), command: None });
        }
        for terminal in self.open.iter_mut().filter(|terminal| terminal.session.terminal == number) {
            let (session, line) = (terminal.session.clone(), line.to_owned());
            terminal.command = Some(Box::pin(async move { interpret::line(&session, &line).await }));
        }
        self.advance_to(self.world.now());
    }

    pub fn interrupt(&mut self, number: u32) {
        let mut terminals = self.open.iter_mut();
        if let Some(terminal) =
            terminals.find(|terminal| terminal.session.terminal == number && terminal.command.is_some())
        {
            terminal.end(INTERRUPTED);
        }
    }

    pub fn close(&mut self, number: u32) {
        self.open.retain(|terminal| terminal.session.terminal != number);
    }

    /// Runs all that is due up to `time`, in order. A `sleep` takes the clock further.
    pub fn advance_to(&mut self, time: Time) {
        self.advance_within(time, &mut { RECONCILES_PER_ADVANCE });
    }

    /// Once the `reconciles` are used up, the clock stops only at commands' deadlines.
    fn advance_within(&mut self, time: Time, reconciles: &mut usize) {
        for stop in 0.. {
            self.poll_until_quiet();
            let sleepers =
                self.all_waiting().filter(|waiting| waiting.sleeps).filter_map(|waiting| waiting.until);
            let now = self.world.now();
            let end = sleepers.fold(time, Time::max);
            if now >= end {
                return;
            }
            // With no command to see it, the cluster takes the whole stretch in one step.
            let is_watched =
                stop < MAX_STOPS && *reconciles > 0 && self.all_waiting().any(|waiting| !waiting.sleeps);
            let next = if is_watched { self.next_wake() } else { self.next_deadline() };
            let millis = next.unwrap_or(end).clamp(now.plus(1), end).0 - now.0;
            let used = self.world.cluster.borrow_mut().advance_within(millis, *reconciles);
            *reconciles = reconciles.saturating_sub(used);
            if self.world.now() == now {
                return; // The clock has reached its last instant.
            }
        }
    }

    /// Skips time until the terminal's command ends, asks a question, or has nothing left to wait for.
    pub fn skip_to_end(&mut self, number: u32) {
        let patience = self.world.now().plus(PATIENCE_MS);
        let mut reconciles = RECONCILES_PER_WAIT;
        let mut has_warned = false;
        for stop in 0.. {
            let Some(Waiting { until, asks: false, .. }) = self.waiting(number) else { return };
            if reconciles == 0 && !has_warned {
                has_warned = true;
                self.warn_of_jump(number);
            }
            let stops_at_timers = stop < MAX_STOPS && reconciles > 0;
            let next = self.next_wake().filter(|next| stops_at_timers && *next <= until.unwrap_or(patience));
            let Some(next) = next.or(until) else { return };
            let now = self.world.now();
            self.advance_within(next.max(now.plus(1)), &mut reconciles);
            if self.world.now() == now {
                return;
            }
        }
    }

    fn warn_of_jump(&self, number: u32) {
        if let Some(session) = self.session(number) {
            session.emit(EventKind::Stderr(format!(
                "sh: the controllers were still busy after {RECONCILES_PER_WAIT} reconciles, so the rest of the wait is skipped\n"
            )));
        }
    }

    pub fn next_wake(&self) -> Option<Time> {
        self.next_deadline().into_iter().chain(self.world.cluster.borrow().next_timer()).min()
    }

    fn next_deadline(&self) -> Option<Time> {
        self.all_waiting().filter_map(|waiting| waiting.until).min()
    }

    fn all_waiting(&self) -> impl Iterator<Item = Waiting> {
        self.open
            .iter()
            .filter(|terminal| terminal.command.is_some())
            .map(|terminal| terminal.session.waiting.get())
    }

    /// One command's write may be what another waits for. Loops are bounded, so writes run out.
    fn poll_until_quiet(&mut self) {
        let mut polled_at = None;
        while polled_at.replace(self.world.version()) != Some(self.world.version()) {
            for terminal in &mut self.open {
                terminal.poll();
            }
        }
    }
}

impl Terminal {
    fn poll(&mut self) {
        let Some(command) = &mut self.command else { return };
        self.session.waiting.take();
        self.session.printed.take();
        if let Poll::Ready(code) = command.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.end(code);
        }
    }

    fn end(&mut self, code: i32) {
        self.command = None;
        self.session.status.set(code);
        self.session.emit(EventKind::Exit { code, directory: self.session.directory.borrow().clone() });
    }
}
