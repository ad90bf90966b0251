//! A counter on the terminal, for runs that take long enough to need one.

use std::io::{IsTerminal, stderr};
use std::sync::atomic::{AtomicUsize, Ordering};

const STEP: usize = 500;

pub struct Progress {
    done: AtomicUsize,
    total: usize,
    is_shown: bool,
}

impl Progress {
    pub fn new(total: usize) -> Progress {
        Progress { done: AtomicUsize::new(0), total, is_shown: total > STEP && stderr().is_terminal() }
    }

    pub fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed);
        if self.is_shown && done.is_multiple_of(STEP) {
            eprint!("\r{done} of {} objects", self.total);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            eprint!("\r{:40}\r", "");
        }
    }
}
