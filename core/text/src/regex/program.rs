//! A pattern as a non-deterministic automaton, and the search that runs all its threads in step.

use std::ops::Range;

use super::class::Class;
use super::parse::{Look, Syntax, Token};

/// Running past the last instruction is a match.
pub struct Program {
    code: Vec<Instruction>,
    classes: Vec<Class>,
}

/// Jumps are relative, so that code can be copied and joined as it is.
#[derive(Clone, Copy)]
enum Instruction {
    Char(u32),
    Class(u32),
    Look(Look),
    Jump(i32),
    /// Tries the first offset, then the second.
    Fork(i32, i32),
}

/// All that assertions need to know about a neighbouring character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Edge,
    Newline,
    Word,
    Other,
}

#[derive(Clone, Copy)]
pub struct Thread {
    pub at: u32,
    /// Where in the text its match began.
    pub start: usize,
}

/// Scratch space for stepping threads.
#[derive(Default)]
pub struct Visited {
    bits: Vec<u64>,
    marked: Vec<u32>,
    pending: Vec<u32>,
}

impl Program {
    pub fn compile(syntax: &Syntax) -> Self {
        let mut pieces: Vec<Vec<Instruction>> = Vec::new();
        for &token in &syntax.tokens {
            let mut operands = |count| pieces.split_off(pieces.len().saturating_sub(count));
            let piece = match token {
                Token::Char(c) => vec![Instruction::Char(c)],
                Token::Class(index) => vec![Instruction::Class(index)],
                Token::Look(look) => vec![Instruction::Look(look)],
                Token::Concat(count) => operands(count).concat(),
                Token::Alternate(count) => alternation(&operands(count)),
                Token::Repeat { min, max, greedy } => {
                    let fork = |more, done| {
                        if greedy { Instruction::Fork(more, done) } else { Instruction::Fork(done, more) }
                    };
                    repetition(&operands(1).concat(), min, max, &fork)
                }
            };
            pieces.push(piece);
        }
        Self { code: pieces.concat(), classes: syntax.classes.clone() }
    }

    /// The leftmost match at or after `from`, and among those the one that Perl would prefer.
    pub fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        let (skipped, rest) = text.split_at_checked(from)?;
        let mut before = Side::of(skipped.chars().next_back());
        let mut threads = Vec::new();
        let mut survivors = Vec::new();
        let mut visited = Visited::default();
        let mut position = from;
        let mut found = None;
        for c in rest.chars().map(Some).chain([None]) {
            if found.is_none() {
                threads.push(Thread { at: 0, start: position });
            }
            if let Some(start) = self.step(&threads, before, c, &mut survivors, &mut visited) {
                found = Some(start..position);
            }
            if found.is_some() && survivors.is_empty() {
                break;
            }
            std::mem::swap(&mut threads, &mut survivors);
            position += c.map_or(0, char::len_utf8);
            before = Side::of(c);
        }
        found
    }

    /// Moves `threads`, best first, over `next`. If one matches before `next`, the worse ones are dropped
    /// and the start of its match is returned.
    pub fn step(
        &self,
        threads: &[Thread],
        before: Side,
        next: Option<char>,
        survivors: &mut Vec<Thread>,
        visited: &mut Visited,
    ) -> Option<usize> {
        let after = Side::of(next);
        let next = next.map(u32::from);
        survivors.clear();
        visited.reset(self.code.len() + 1);
        for &Thread { at, start } in threads {
            visited.pending.push(at);
            while let Some(at) = visited.next_new() {
                let target = |offset| at.wrapping_add_signed(offset);
                match self.code.get(at as usize) {
                    None => return Some(start),
                    Some(&Instruction::Jump(offset)) => visited.pending.push(target(offset)),
                    Some(&Instruction::Fork(first, second)) => {
                        visited.pending.extend([target(second), target(first)])
                    }
                    Some(&Instruction::Look(look)) if holds(look, before, after) => {
                        visited.pending.push(at + 1)
                    }
                    Some(&Instruction::Char(c)) if next == Some(c) => {
                        survivors.push(Thread { at: at + 1, start })
                    }
                    Some(&Instruction::Class(index))
                        if next.is_some_and(|c| self.classes[index as usize].contains(c)) =>
                    {
                        survivors.push(Thread { at: at + 1, start });
                    }
                    Some(_) => {}
                }
            }
        }
        None
    }
}

fn alternation(branches: &[Vec<Instruction>]) -> Vec<Instruction> {
    let Some((last, others)) = branches.split_last() else { return Vec::new() };
    let length = others.iter().map(|branch| branch.len() + 2).sum::<usize>() + last.len();
    let mut code = Vec::with_capacity(length);
    for branch in others {
        code.push(Instruction::Fork(1, branch.len() as i32 + 2));
        code.extend(branch);
        code.push(Instruction::Jump((length - code.len()) as i32));
    }
    code.extend(last);
    code
}

fn repetition(
    body: &[Instruction],
    min: u32,
    max: Option<u32>,
    fork: &dyn Fn(i32, i32) -> Instruction,
) -> Vec<Instruction> {
    let length = body.len() as i32;
    let mut code = body.repeat(min as usize);
    if let Some(max) = max {
        for optional in (1..=(max - min) as i32).rev() {
            code.push(fork(1, optional * (length + 1)));
            code.extend(body);
        }
        return code;
    }
    if min == 0 {
        code.push(fork(1, length + 2));
        code.extend(body);
    }
    code.push(fork(-length, 1));
    code
}

fn holds(look: Look, before: Side, after: Side) -> bool {
    match look {
        Look::TextStart => before == Side::Edge,
        Look::TextEnd => after == Side::Edge,
        Look::LineStart => matches!(before, Side::Edge | Side::Newline),
        Look::LineEnd => matches!(after, Side::Edge | Side::Newline),
        Look::WordBoundary => (before == Side::Word) != (after == Side::Word),
        Look::NoWordBoundary => (before == Side::Word) == (after == Side::Word),
    }
}

impl Side {
    pub fn of(c: Option<char>) -> Self {
        match c {
            None => Self::Edge,
            Some('\n') => Self::Newline,
            Some(c) if c == '_' || c.is_ascii_alphanumeric() => Self::Word,
            Some(_) => Self::Other,
        }
    }
}

impl Visited {
    fn reset(&mut self, instructions: usize) {
        self.bits.resize(instructions.div_ceil(64), 0);
        for at in self.marked.drain(..) {
            self.bits[at as usize / 64] = 0;
        }
        self.pending.clear();
    }

    fn next_new(&mut self) -> Option<u32> {
        loop {
            let at = self.pending.pop()?;
            let word = self.bits.get_mut(at as usize / 64)?;
            let bit = 1 << (at % 64);
            if *word & bit == 0 {
                *word |= bit;
                self.marked.push(at);
                return Some(at);
            }
        }
    }
}
