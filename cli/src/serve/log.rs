//! The server's log, on standard error.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use api::Trace;

use crate::printable;

/// A thread of its own writes the lines, so that a pipe which nobody reads stops the log and not the server.
pub struct Log {
    lines: SyncSender<String>,
    has_every_request: bool,
}

impl Log {
    const LINES_BUFFERED: usize = 4096;
    const MAX_LINE_BYTES: usize = 4096;

    pub fn new(has_every_request: bool) -> Log {
        let (lines, received) = mpsc::sync_channel::<String>(Self::LINES_BUFFERED);
        thread::spawn(move || received.iter().try_for_each(|line| io::stderr().write_all(line.as_bytes())));
        Log { lines, has_every_request }
    }

    pub fn line(&self, text: &str) {
        let kept = &text[..text.floor_char_boundary(Self::MAX_LINE_BYTES)];
        let ending = if kept.len() < text.len() { "…\n" } else { "\n" };
        drop(self.lines.try_send(printable(&kept.replace('\n', " ")) + ending));
    }

    pub fn request(&self, trace: &Trace) {
        let refusal = trace.refusal();
        if refusal.is_none() && !self.has_every_request {
            return;
        }
        let Trace { status, method, path, user, client, message, .. } = trace;
        let request = format!("{status} {method} {path} by {user} ({client})");
        match refusal {
            Some(step) => self.line(&format!("{request} refused at {:?}: {message}", step.stage)),
            None => self.line(&request),
        }
    }
}
