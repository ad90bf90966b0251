//! grep.

use std::ops::ControlFlow;

use super::filters::{self, Filter};
use super::{Arguments, Exit, Flag, Program, Run};
use crate::process::Process;
use text::regex::Regex;

const IGNORE_CASE: Flag = Flag::new('i', "ignore-case");
const INVERT: Flag = Flag::new('v', "invert-match");
const EXTENDED: Flag = Flag::new('E', "extended-regexp");
const FIXED: Flag = Flag::new('F', "fixed-strings");
const WORDS: Flag = Flag::new('w', "word-regexp");
const ONLY_MATCHING: Flag = Flag::new('o', "only-matching");
const COUNT: Flag = Flag::new('c', "count");
const NUMBERS: Flag = Flag::new('n', "line-number");
const QUIET: Flag = Flag::new('q', "quiet");
const PATTERN: Flag = Flag::new('e', "regexp").with_value();
const MAX_COUNT: Flag = Flag::new('m', "max-count").with_value();
const AFTER: Flag = Flag::new('A', "after-context").with_value();
const BEFORE: Flag = Flag::new('B', "before-context").with_value();
const AROUND: Flag = Flag::new('C', "context").with_value();

pub const GREP: Program = Program {
    name: "grep",
    summary: "Keeps matching lines",
    flags: &[
        IGNORE_CASE,
        INVERT,
        EXTENDED,
        FIXED,
        WORDS,
        ONLY_MATCHING,
        COUNT,
        NUMBERS,
        QUIET,
        PATTERN,
        MAX_COUNT,
        AFTER,
        BEFORE,
        AROUND,
    ],
    failure: 2,
    run: Run::Later(|process, args| Box::pin(run(process, args))),
    ..Program::PLAIN
};

async fn run(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let (patterns, paths) = match args.operands.split_first() {
        _ if args.has(PATTERN) => (args.values(PATTERN).collect(), &args.operands[..]),
        Some((pattern, paths)) => (vec![*pattern], paths),
        None => return Err("expected a pattern".into()),
    };
    filters::run(process, paths, &|path| {
        Ok(Box::new(Grep::new(args, &patterns, (paths.len() > 1).then_some(path))?))
    })
    .await
}

struct Grep<'a> {
    args: &'a Arguments<'a>,
    pattern: Regex,
    /// Put before each line when there are several files.
    path: Option<&'a str>,
    before: usize,
    after: usize,
    limit: usize,
    /// The lines since the last printed one, of which a match would print the last before itself.
    held: Vec<String>,
    /// How many lines are still to be printed after the last match.
    trailing: usize,
    number: usize,
    last_printed: Option<usize>,
    matches: usize,
}

impl<'a> Grep<'a> {
    fn new(args: &'a Arguments<'a>, patterns: &[&str], path: Option<&'a str>) -> Result<Self, String> {
        let choices: Vec<String> = patterns.iter().map(|pattern| go_syntax(pattern, args)).collect();
        let case = if args.has(IGNORE_CASE) { "(?i)" } else { "" };
        let edge = if args.has(WORDS) { r"\b" } else { "" };
        let pattern =
            Regex::new(&format!("{case}{edge}(?:{}){edge}", choices.join("|"))).map_err(|e| e.to_string())?;
        let around = args.number(AROUND)?.unwrap_or(0);
        Ok(Self {
            args,
            pattern,
            path,
            before: args.number(BEFORE)?.unwrap_or(around),
            after: args.number(AFTER)?.unwrap_or(around),
            limit: args.number(MAX_COUNT)?.unwrap_or(if args.has(QUIET) { 1 } else { usize::MAX }),
            held: Vec::new(),
            trailing: 0,
            number: 0,
            last_printed: None,
            matches: 0,
        })
    }

    fn print(&mut self, number: usize, mark: char, text: &str, out: &mut String) {
        if self.args.has(COUNT) || self.args.has(QUIET) {
            return;
        }
        let gap = self.last_printed.replace(number).is_some_and(|last| last + 1 < number);
        if gap && (self.before > 0 || self.after > 0) {
            out.push_str("--\n");
        }
        out.extend(self.path.map(|path| format!("{path}{mark}")));
        out.extend(self.args.has(NUMBERS).then(|| format!("{number}{mark}")));
        out.extend([text, "\n"]);
    }
}

impl Filter for Grep<'_> {
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()> {
        let line = line.strip_suffix('\n').unwrap_or(line);
        self.number += 1;
        if self.matches < self.limit && self.pattern.is_match(line) != self.args.has(INVERT) {
            let held = std::mem::take(&mut self.held);
            for back in (1..=held.len().min(self.before)).rev() {
                self.print(self.number - back, '-', &held[held.len() - back], out);
            }
            let shown =
                if self.args.has(ONLY_MATCHING) { self.pattern.find_all(line).collect() } else { vec![line] };
            for text in shown {
                self.print(self.number, ':', text, out);
            }
            self.matches += 1;
            self.trailing = self.after;
        } else if self.trailing > 0 {
            self.trailing -= 1;
            self.print(self.number, '-', line, out);
        } else if self.before > 0 {
            self.held.push(line.into());
        }
        if self.matches == self.limit && self.trailing == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn end(&mut self, out: &mut String) -> Exit {
        if self.args.has(COUNT) {
            out.extend(self.path.map(|path| format!("{path}:")));
            out.push_str(&format!("{}\n", self.matches));
        }
        Ok(i32::from(self.matches == 0))
    }
}

/// In grep's basic syntax, a backslash turns these operators on instead of off.
fn go_syntax(pattern: &str, args: &Arguments<'_>) -> String {
    if args.has(FIXED) {
        return format!(r"\Q{pattern}\E");
    }
    let mut translated = String::new();
    let mut chars = pattern.chars();
    let swapped = |c: char| !args.has(EXTENDED) && "|(){}+?".contains(c);
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next() } else { None } {
            Some(escaped) if swapped(escaped) => translated.push(escaped),
            Some(escaped) => translated.extend(['\\', escaped]),
            None if swapped(c) => translated.extend(['\\', c]),
            None => translated.push(c),
        }
    }
    translated
}
