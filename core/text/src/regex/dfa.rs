//! A deterministic automaton, built while it runs, so that a warm pattern costs one look-up a byte.

use super::program::{Program, Side, Thread, Visited};

/// Bounds the memory of one pattern. Past it, texts go to the slower search.
const MAX_STATES: usize = 512;
const MAX_THREADS: usize = 256;

const UNKNOWN: u16 = u16::MAX;
const MATCHED: u16 = u16::MAX - 1;
/// The column of the end of the text, after those of ASCII.
const END: usize = 128;

#[derive(Default)]
pub struct Dfa {
    states: Vec<State>,
    visited: Visited,
}

struct State {
    threads: Vec<Thread>,
    before: Side,
    next: [u16; END + 1],
}

impl Dfa {
    pub fn is_match(&mut self, program: &Program, text: &str) -> bool {
        self.run(program, text).unwrap_or_else(|| program.find(text, 0).is_some())
    }

    /// Gives up when the automaton would grow too large.
    fn run(&mut self, program: &Program, text: &str) -> Option<bool> {
        let mut state = if self.states.is_empty() { self.intern(Vec::new(), Side::Edge)? } else { 0 };
        let mut chars = text.chars();
        loop {
            let c = chars.next();
            let column = c.map_or(Some(END), |c| c.is_ascii().then_some(c as usize));
            state = match column.map_or(UNKNOWN, |column| self.states[usize::from(state)].next[column]) {
                UNKNOWN => self.explore(program, state.into(), c, column)?,
                known => known,
            };
            if state == MATCHED || c.is_none() {
                return Some(state == MATCHED);
            }
        }
    }

    fn explore(
        &mut self,
        program: &Program,
        from: usize,
        c: Option<char>,
        column: Option<usize>,
    ) -> Option<u16> {
        let State { threads, before, .. } = self.states.get(from)?;
        let mut survivors = Vec::new();
        let to = match program.step(threads, *before, c, &mut survivors, &mut self.visited) {
            Some(_) => MATCHED,
            None if c.is_none() => 0,
            None => self.intern(survivors, Side::of(c))?,
        };
        if let Some(column) = column {
            self.states[from].next[column] = to;
        }
        Some(to)
    }

    fn intern(&mut self, mut threads: Vec<Thread>, before: Side) -> Option<u16> {
        // A match may begin anywhere.
        threads.push(Thread { at: 0, start: 0 });
        let same = |state: &State| {
            state.before == before
                && state.threads.iter().map(|thread| thread.at).eq(threads.iter().map(|thread| thread.at))
        };
        let index = self.states.iter().position(same).unwrap_or(self.states.len());
        if index == self.states.len() {
            if index == MAX_STATES || threads.len() > MAX_THREADS {
                return None;
            }
            self.states.push(State { threads, before, next: [UNKNOWN; END + 1] });
        }
        Some(index as u16)
    }
}
