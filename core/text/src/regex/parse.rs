//! Reads Go's pattern syntax into postfix form.
//!
//! Mirrors `Parse` in regexp/syntax.

use super::Error;
use super::class::Class;
use crate::literal;
use crate::scan::split_digits;

const MAX_REPEAT: u32 = 1000;
const MAX_HEIGHT: u32 = 1000;
/// Go allows a pattern 128 MiB, and counts 40 bytes an instruction and 8 a range.
const MAX_INSTRUCTIONS: u64 = (128 << 20) / 40;
const MAX_RANGES: usize = (128 << 20) / 8;

const BAD_ESCAPE: &str = "invalid escape sequence";
const BAD_RANGE: &str = "invalid character class range";
const BAD_COUNT: &str = "invalid repeat count";

#[derive(Default)]
pub struct Syntax {
    pub tokens: Vec<Token>,
    pub classes: Vec<Class>,
}

/// An operand, or an operator on the operands before it.
#[derive(Clone, Copy)]
pub enum Token {
    Char(u32),
    Class(u32),
    Look(Look),
    Concat(usize),
    Alternate(usize),
    Repeat { min: u32, max: Option<u32>, greedy: bool },
}

/// An assertion about the characters on both sides of a position.
#[derive(Clone, Copy)]
pub enum Look {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    WordBoundary,
    NoWordBoundary,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    fold_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    lazy: bool,
}

/// What Go's limits measure in an operand.
#[derive(Clone, Copy)]
struct Extent {
    instructions: u64,
    height: u32,
    /// The largest product of nested repeat counts.
    repeats: u32,
}

#[derive(Default)]
struct Group {
    capturing: bool,
    outer_flags: Flags,
    branches: Vec<Extent>,
    sequence: Vec<Extent>,
}

struct Parser<'a> {
    pattern: &'a str,
    rest: &'a str,
    flags: Flags,
    group: Group,
    outer_groups: Vec<Group>,
    ranges: usize,
    syntax: Syntax,
}

pub fn parse(pattern: &str) -> Result<Syntax, Error> {
    let (flags, group, outer_groups, syntax) = Default::default();
    let mut parser = Parser { pattern, rest: pattern, flags, group, outer_groups, ranges: 0, syntax };
    let mut previous_repeat = None;
    while !parser.rest.is_empty() {
        let start = parser.rest;
        previous_repeat = match parser.repeat_counts()? {
            Some((min, max)) => parser.repeat(min, max, start, previous_repeat).map(|()| Some(start))?,
            None => parser.term().map(|()| None)?,
        };
    }
    parser.end_group()?;
    if parser.outer_groups.is_empty() { Ok(parser.syntax) } else { Err(error("missing closing )", pattern)) }
}

fn error(problem: &'static str, fragment: &str) -> Error {
    Error { problem, fragment: fragment.into() }
}

impl<'a> Parser<'a> {
    fn term(&mut self) -> Result<(), Error> {
        let start = self.rest;
        if let Some(class) = self.named_class()? {
            return self.push_class(class);
        }
        let multi_line = self.flags.multi_line;
        match self.next().unwrap_or_default() {
            '(' if self.eat("?") => self.extension(start)?,
            '(' => self.open_capture(),
            ')' => self.close()?,
            '|' => self.end_branch(),
            '^' => self.push(Token::Look(if multi_line { Look::LineStart } else { Look::TextStart })),
            '$' => self.push(Token::Look(if multi_line { Look::LineEnd } else { Look::TextEnd })),
            '.' if self.flags.dot_matches_newline => self.push_class(Class::default().negated())?,
            '.' => self.push_class(Class::range(0x0a, 0x0a).negated())?,
            '[' => self.bracket(start).and_then(|class| self.push_class(class))?,
            '\\' if self.eat("A") => self.push(Token::Look(Look::TextStart)),
            '\\' if self.eat("z") => self.push(Token::Look(Look::TextEnd)),
            '\\' if self.eat("b") => self.push(Token::Look(Look::WordBoundary)),
            '\\' if self.eat("B") => self.push(Token::Look(Look::NoWordBoundary)),
            '\\' if self.eat("Q") => {
                let quoted;
                (quoted, self.rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
                quoted.chars().try_for_each(|c| self.literal(c.into()))?;
            }
            '\\' => self.escape(start).and_then(|c| self.literal(c))?,
            c => self.literal(c.into())?,
        }
        Ok(())
    }

    /// Reads a repetition operator, if there is one. A brace that starts none is a literal.
    fn repeat_counts(&mut self) -> Result<Option<(u32, Option<u32>)>, Error> {
        let start = self.rest;
        let counts = match self.next() {
            Some('*') => Some((0, None)),
            Some('+') => Some((1, None)),
            Some('?') => Some((0, Some(1))),
            Some('{') => self.braced_counts(),
            _ => None,
        };
        match counts {
            None => self.rest = start,
            Some((min, max)) if !(min..=MAX_REPEAT).contains(&max.unwrap_or(min)) => {
                return Err(self.error_since(BAD_COUNT, start));
            }
            Some(_) => {}
        }
        Ok(counts)
    }

    fn braced_counts(&mut self) -> Option<(u32, Option<u32>)> {
        let min = self.count()?;
        if self.eat(",}") {
            return Some((min, None));
        }
        let max = if self.eat(",") { self.count()? } else { min };
        self.eat("}").then_some((min, Some(max)))
    }

    fn count(&mut self) -> Option<u32> {
        let digits;
        (digits, self.rest) = split_digits(self.rest);
        (digits == "0" || digits.starts_with(|c| c != '0')).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn repeat(
        &mut self,
        min: u32,
        max: Option<u32>,
        start: &'a str,
        previous: Option<&'a str>,
    ) -> Result<(), Error> {
        let greedy = self.eat("?") == self.flags.lazy;
        if let Some(previous) = previous {
            return Err(self.error_since("invalid nested repetition operator", previous));
        }
        let Some(operand) = self.group.sequence.pop() else {
            return Err(self.error_since("missing argument to repetition operator", start));
        };
        let copies = max.unwrap_or(min).max(1);
        let repeats = if max == Some(0) { 1 } else { operand.repeats * copies };
        if repeats > MAX_REPEAT {
            return Err(self.error_since(BAD_COUNT, start));
        }
        let branches = max.map_or(if min == 0 { 2 } else { 1 }, |max| max - min);
        let instructions = operand.instructions * u64::from(copies) + u64::from(branches);
        self.syntax.tokens.push(Token::Repeat { min, max, greedy });
        self.push_extent(Extent { instructions, height: operand.height + 1, repeats })
    }

    /// What follows `(?`: a named group, or flags for a new group or for the rest of this one.
    fn extension(&mut self, start: &'a str) -> Result<(), Error> {
        if !matches!(self.rest, "P<" | "<") && (self.eat("P<") || self.eat("<")) {
            let name;
            (name, self.rest) = self.rest.split_once('>').unwrap_or_default();
            if name.is_empty() || !name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric()) {
                return Err(self.error_since("invalid named capture", start));
            }
            self.open_capture();
            return Ok(());
        }
        let mut flags = self.flags;
        let mut on = true;
        loop {
            let after_minus = self.since(start).ends_with('-');
            match self.next() {
                Some('i') => flags.fold_case = on,
                Some('m') => flags.multi_line = on,
                Some('s') => flags.dot_matches_newline = on,
                Some('U') => flags.lazy = on,
                Some('-') if on => on = false,
                Some(':') if !after_minus => break self.open(),
                Some(')') if !after_minus => break,
                _ => return Err(self.error_since("invalid or unsupported Perl syntax", start)),
            }
        }
        self.flags = flags;
        Ok(())
    }

    fn open(&mut self) {
        let inner = Group { outer_flags: self.flags, ..Group::default() };
        self.outer_groups.push(std::mem::replace(&mut self.group, inner));
    }

    fn open_capture(&mut self) {
        self.open();
        self.group.capturing = true;
    }

    fn close(&mut self) -> Result<(), Error> {
        let mut extent = self.end_group()?;
        if self.group.capturing {
            extent.height += 1;
            extent.instructions += 2;
        }
        self.flags = self.group.outer_flags;
        self.group = self.outer_groups.pop().ok_or_else(|| error("unexpected )", self.pattern))?;
        self.push_extent(extent)
    }

    fn end_branch(&mut self) {
        let sequence = std::mem::take(&mut self.group.sequence);
        if sequence.len() != 1 {
            self.syntax.tokens.push(Token::Concat(sequence.len()));
        }
        self.group.branches.push(Extent::of(&sequence));
    }

    fn end_group(&mut self) -> Result<Extent, Error> {
        self.end_branch();
        let mut extent = Extent::of(&self.group.branches);
        if let count @ 2.. = self.group.branches.len() {
            self.syntax.tokens.push(Token::Alternate(count));
            extent.instructions += count as u64 - 1;
        }
        self.within_limits(extent)
    }

    /// What follows `[`.
    fn bracket(&mut self, start: &'a str) -> Result<Class, Error> {
        let negated = self.eat("^");
        let mut class = Class::default();
        loop {
            let member = match self.posix_class()? {
                Some(class) => Some(class),
                None => self.named_class()?,
            };
            class.add(&member.map_or_else(|| self.bracket_range(start), Ok)?);
            if self.eat("]") {
                return Ok(if negated { class.negated() } else { class });
            }
        }
    }

    fn bracket_range(&mut self, bracket: &'a str) -> Result<Class, Error> {
        let start = self.rest;
        let first = self.bracket_char(bracket)?;
        let is_range = self.rest != "-" && !self.rest.starts_with("-]") && self.eat("-");
        let last = if is_range { self.bracket_char(bracket)? } else { first };
        if last < first {
            return Err(self.error_since(BAD_RANGE, start));
        }
        Ok(self.cased(Class::range(first, last)))
    }

    fn bracket_char(&mut self, bracket: &'a str) -> Result<u32, Error> {
        let start = self.rest;
        match self.next() {
            Some('\\') => self.escape(start),
            Some(c) => Ok(c.into()),
            None => Err(error("missing closing ]", bracket)),
        }
    }

    fn posix_class(&mut self) -> Result<Option<Class>, Error> {
        let start = self.rest;
        let Some((name, rest)) = start.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) else {
            return Ok(None);
        };
        self.rest = rest;
        self.signed_class(name, Class::posix, start).map(Some)
    }

    /// `\d`, `\pL`, `\P{Greek}` and their like.
    fn named_class(&mut self) -> Result<Option<Class>, Error> {
        let start = self.rest;
        let letter = if self.eat("\\") { self.next().unwrap_or_default() } else { '\0' };
        let class = if let Some(class) = Class::perl(letter.to_ascii_lowercase()) {
            self.cased(class)
        } else if letter.eq_ignore_ascii_case(&'p') {
            let mut name = self.rest;
            if self.eat("{") {
                (name, self.rest) = self.rest.split_once('}').unwrap_or_default();
            } else {
                self.next();
                name = self.since(name);
            }
            self.signed_class(name, Class::unicode, start)?
        } else {
            self.rest = start;
            return Ok(None);
        };
        Ok(Some(if letter.is_ascii_uppercase() { class.negated() } else { class }))
    }

    fn signed_class(
        &self,
        name: &str,
        find: fn(&str) -> Option<Class>,
        start: &'a str,
    ) -> Result<Class, Error> {
        let negated = name.strip_prefix('^');
        let class =
            self.cased(find(negated.unwrap_or(name)).ok_or_else(|| self.error_since(BAD_RANGE, start))?);
        Ok(if negated.is_some() { class.negated() } else { class })
    }

    /// The character that follows a backslash.
    fn escape(&mut self, start: &'a str) -> Result<u32, Error> {
        let c = self.next().ok_or_else(|| error("trailing backslash at end of expression", ""))?;
        let value = match c {
            // A lone digit would be a backreference.
            '0'..='7' if c == '0' || self.rest.starts_with(|next: char| next.is_digit(8)) => {
                let mut value = c.to_digit(8).unwrap_or_default();
                for digit in self.rest.chars().take(2).map_while(|c| c.to_digit(8)) {
                    value = value * 8 + digit;
                    self.next();
                }
                Some(value)
            }
            'x' => self.hexadecimal(),
            'a' | 't' | 'n' | 'v' | 'f' | 'r' => literal::control(c).map(u32::from),
            _ => (c.is_ascii() && !c.is_ascii_alphanumeric()).then_some(c.into()),
        };
        value.ok_or_else(|| self.error_since(BAD_ESCAPE, start))
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat("{") {
            let high = self.next()?;
            let low = self.next()?;
            return Some(high.to_digit(16)? * 16 + low.to_digit(16)?);
        }
        let mut value = self.next()?.to_digit(16)?;
        while value <= char::MAX.into() {
            match self.next()? {
                '}' => return Some(value),
                digit => value = value * 16 + digit.to_digit(16)?,
            }
        }
        None
    }

    fn cased(&self, class: Class) -> Class {
        if self.flags.fold_case { class.folded() } else { class }
    }

    fn literal(&mut self, c: u32) -> Result<(), Error> {
        if self.flags.fold_case {
            return self.push_class(Class::range(c, c).folded());
        }
        self.push(Token::Char(c));
        Ok(())
    }

    fn push_class(&mut self, class: Class) -> Result<(), Error> {
        self.ranges += class.len();
        self.push(Token::Class(self.syntax.classes.len() as u32));
        self.syntax.classes.push(class);
        self.within_limits(Extent::LEAF).map(drop)
    }

    fn push(&mut self, token: Token) {
        self.syntax.tokens.push(token);
        self.group.sequence.push(Extent::LEAF);
    }

    fn push_extent(&mut self, extent: Extent) -> Result<(), Error> {
        self.within_limits(extent).map(|extent| self.group.sequence.push(extent))
    }

    fn within_limits(&self, extent: Extent) -> Result<Extent, Error> {
        if extent.instructions > MAX_INSTRUCTIONS || self.ranges > MAX_RANGES {
            Err(error("expression too large", self.pattern))
        } else if extent.height > MAX_HEIGHT {
            Err(error("expression nests too deeply", self.pattern))
        } else {
            Ok(extent)
        }
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let c = chars.next();
        self.rest = chars.as_str();
        c
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// What was read since `start` was the rest.
    fn since(&self, start: &'a str) -> &'a str {
        start.get(..start.len() - self.rest.len()).unwrap_or_default()
    }

    fn error_since(&self, problem: &'static str, start: &'a str) -> Error {
        error(problem, self.since(start))
    }
}

impl Extent {
    const LEAF: Self = Self { instructions: 1, height: 1, repeats: 1 };

    fn of(parts: &[Self]) -> Self {
        Self {
            instructions: parts.iter().map(|part| part.instructions).sum::<u64>().max(1),
            height: parts.iter().map(|part| part.height).max().unwrap_or(1) + u32::from(parts.len() > 1),
            repeats: parts.iter().map(|part| part.repeats).max().unwrap_or(1),
        }
    }
}
