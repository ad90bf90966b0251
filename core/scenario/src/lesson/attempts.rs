//! Remembers the reader's last commands, each with the cluster before and after it.

use std::collections::VecDeque;

use cluster::Cluster;
use cluster::store::Store;
use formats::command_line::{self, Activity};
use messages::protocol::Input;
use messages::terminal::{Event, EventKind};
use shell::Shell;

use super::requests::{self, Request};
use crate::player::output_of;

/// More than a step has commands, since one click may play them all.
const MOST_ATTEMPTS: usize = 32;
const MOST_OUTPUT_BYTES: usize = 256 << 10;
const INTERRUPTED: i32 = 130;

/// Call [`Self::before`] with each input, and [`Self::after`] with the events that it led to.
#[derive(Default)]
pub struct Attempts {
    all: VecDeque<Attempt>,
    /// Counts the starts and ends of commands.
    moment: u64,
    /// The terminal whose command the present input drives, and the last request before that input.
    driven: Option<(u32, u64)>,
}

pub(super) struct Attempt {
    terminal: u32,
    pub line: String,
    pub started: u64,
    pub before: Cluster,
    /// Both streams.
    pub output: String,
    pub requests: Vec<Request>,
    pub end: Option<End>,
}

pub(super) struct End {
    pub moment: u64,
    pub code: i32,
    pub store: Store,
    pub now_ms: i64,
}

impl Attempts {
    pub fn before(&mut self, input: &Input, shell: &Shell) {
        self.driven = input.terminal().map(|terminal| (terminal, shell.cluster().last_trace_id()));
        match input {
            Input::Run { terminal, line } if !line.trim().is_empty() => self.start(*terminal, line, shell),
            Input::CloseTerminal { terminal } => self.end(*terminal, INTERRUPTED, shell),
            Input::Reopen(_) => self.all.clear(),
            _ => {}
        }
    }

    pub fn after(&mut self, events: &[Event], shell: &Shell) {
        if let Some((terminal, traced)) = self.driven.take()
            && let Some(attempt) = self.running_in(terminal)
        {
            attempt.requests.extend(requests::after(traced, &shell.cluster()));
        }
        for Event { terminal, kind } in events {
            if let EventKind::Exit { code, .. } = kind {
                self.end(*terminal, *code, shell);
            } else if let Some(attempt) = self.running_in(*terminal)
                && attempt.output.len() < MOST_OUTPUT_BYTES
            {
                let output = output_of([kind]);
                let text = output.stdout + &output.stderr;
                attempt.output += &text[..text.floor_char_boundary(MOST_OUTPUT_BYTES)];
            }
        }
    }

    pub(super) fn moment(&self) -> u64 {
        self.moment
    }

    /// Those that have started or ended since, in the order in which they did.
    pub(super) fn since(&self, moment: u64) -> Vec<&Attempt> {
        let mut attempts: Vec<&Attempt> =
            self.all.iter().filter(|attempt| attempt.moment() > moment).collect();
        attempts.sort_by_key(|attempt| attempt.moment());
        attempts
    }

    pub(super) fn first_started_after(&self, moment: u64) -> Option<&Attempt> {
        self.all.iter().find(|attempt| attempt.started > moment)
    }

    pub(super) fn is_running(&self, activity: Option<Activity>) -> bool {
        self.all
            .iter()
            .any(|attempt| attempt.end.is_none() && command_line::activity(&attempt.line) == activity)
    }

    fn start(&mut self, terminal: u32, line: &str, shell: &Shell) {
        if self.all.len() >= MOST_ATTEMPTS {
            let oldest_ended = self.all.iter().position(|attempt| attempt.end.is_some());
            self.all.remove(oldest_ended.unwrap_or(0));
        }
        self.moment += 1;
        self.all.push_back(Attempt {
            terminal,
            line: line.trim().into(),
            started: self.moment,
            before: shell.cluster().clone(),
            output: String::new(),
            requests: Vec::new(),
            end: None,
        });
    }

    fn end(&mut self, terminal: u32, code: i32, shell: &Shell) {
        self.moment += 1;
        let moment = self.moment;
        if let Some(attempt) = self.running_in(terminal) {
            attempt.end =
                Some(End { moment, code, store: shell.cluster().store().clone(), now_ms: shell.now_ms() });
        }
    }

    fn running_in(&mut self, terminal: u32) -> Option<&mut Attempt> {
        self.all.iter_mut().rfind(|attempt| attempt.terminal == terminal && attempt.end.is_none())
    }
}

impl Attempt {
    /// When it last changed.
    pub fn moment(&self) -> u64 {
        self.end.as_ref().map_or(self.started, |end| end.moment)
    }

    pub fn has_succeeded(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.code == 0)
    }

    /// `kubectl auth can-i` exits with 1 to answer no.
    pub fn has_only_asked(&self) -> bool {
        !self.requests.is_empty() && self.requests.iter().all(Request::is_review)
    }

    /// Ctrl+C is no failure.
    pub fn has_failed(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.code != 0 && end.code != INTERRUPTED)
    }
}
