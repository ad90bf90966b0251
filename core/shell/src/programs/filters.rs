//! The programs that turn text into text: cat, grep, head, tail, wc and base64.

use std::ops::ControlFlow;

use super::{Arguments, Exit};
use crate::process::Process;
use kubectl::Host;
use text::base64;
use text::regex::Regex;

/// Takes its input line by line, so that it can follow a watch.
trait Filter {
    /// `line` has its newline, if it had one.
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()>;

    fn end(&mut self, _out: &mut String) -> Exit {
        Ok(0)
    }
}

pub async fn run(process: &Process<'_>, name: &str, args: &[String]) -> Exit {
    let known = match name {
        "grep" => "ivEFwocnqe:m:A:B:C:",
        "head" | "tail" => "n:",
        "wc" => "lwc",
        "base64" => "dDw:",
        _ => "",
    };
    let mut args = Arguments::parse(args, known)?;
    if name == "grep" && !args.has('e') {
        let pattern = (!args.operands.is_empty()).then(|| args.operands.remove(0));
        args.options.push(('e', pattern.ok_or("expected a pattern")?));
    }
    let mut best = None;
    for path in if args.operands.is_empty() { &["-"][..] } else { &args.operands } {
        let mut filter = filter(name, &args, path)?;
        if *path == "-" {
            while process
                .input
                .lines()
                .await
                .is_some_and(|text| feed(process, &mut *filter, &text).is_continue())
            {}
        } else {
            let _ = feed(process, &mut *filter, &process.read(path)?);
        }
        let mut out = String::new();
        let status = filter.end(&mut out)?;
        process.stdout(&out);
        best = Some(status.min(best.unwrap_or(status)));
    }
    Ok(best.unwrap_or(0))
}

fn feed(process: &Process<'_>, filter: &mut dyn Filter, text: &str) -> ControlFlow<()> {
    let mut out = String::new();
    let flow = text.split_inclusive('\n').try_for_each(|line| filter.line(line, &mut out));
    process.stdout(&out);
    flow
}

fn filter<'a>(name: &'a str, args: &'a Arguments<'a>, path: &'a str) -> Result<Box<dyn Filter + 'a>, String> {
    Ok(match name {
        "cat" => Box::new(Head { left: usize::MAX }),
        "head" => Box::new(Head { left: args.number('n')?.unwrap_or(10) }),
        "grep" => Box::new(Grep::new(args, path)?),
        _ => Box::new(Whole { name, args, path, text: String::new() }),
    })
}

struct Head {
    left: usize,
}

impl Filter for Head {
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()> {
        if let Some(left) = self.left.checked_sub(1) {
            out.push_str(line);
            self.left = left;
        }
        if self.left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// The programs that need all of their input first.
struct Whole<'a> {
    name: &'a str,
    args: &'a Arguments<'a>,
    path: &'a str,
    text: String,
}

impl Filter for Whole<'_> {
    fn line(&mut self, line: &str, _: &mut String) -> ControlFlow<()> {
        self.text.push_str(line);
        ControlFlow::Continue(())
    }

    fn end(&mut self, out: &mut String) -> Exit {
        *out = match self.name {
            "tail" => tail(&self.text, self.args)?,
            "wc" => wc(&self.text, self.args, self.path),
            _ => base64(&self.text, self.args)?,
        };
        Ok(0)
    }
}

fn tail(text: &str, args: &Arguments<'_>) -> Result<String, String> {
    let count = args.number('n')?.unwrap_or(10);
    let lines = text.split_inclusive('\n');
    let from_start = args.value('n').is_some_and(|count| count.starts_with('+'));
    let skipped =
        if from_start { count.saturating_sub(1) } else { lines.clone().count().saturating_sub(count) };
    Ok(lines.skip(skipped).collect())
}

fn wc(text: &str, args: &Arguments<'_>, path: &str) -> String {
    let counts =
        [('l', text.matches('\n').count()), ('w', text.split_whitespace().count()), ('c', text.len())];
    let width = if args.options.len() == 1 { 0 } else { 7 };
    let mut cells = Vec::new();
    for (_, count) in counts.iter().filter(|(letter, _)| args.options.is_empty() || args.has(*letter)) {
        cells.push(format!("{count:>width$}"));
    }
    cells.extend((path != "-").then(|| path.into()));
    cells.join(" ") + "\n"
}

fn base64(text: &str, args: &Arguments<'_>) -> Result<String, String> {
    if args.has('d') || args.has('D') {
        let bytes = base64::decode(text).map_err(|_| "invalid input")?;
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    let encoded = base64::encode(text.as_bytes());
    Ok(match args.number('w')?.unwrap_or(76) {
        0 => encoded,
        width => {
            let mut lines = String::new();
            for line in encoded.as_bytes().chunks(width) {
                lines.extend([&String::from_utf8_lossy(line), "\n"]);
            }
            lines
        }
    })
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
    fn new(args: &'a Arguments<'a>, path: &'a str) -> Result<Self, String> {
        let patterns = args.options.iter().filter(|(letter, _)| *letter == 'e');
        let choices: Vec<String> = patterns.map(|(_, pattern)| go_syntax(pattern, args)).collect();
        let case = if args.has('i') { "(?i)" } else { "" };
        let edge = if args.has('w') { r"\b" } else { "" };
        let pattern =
            Regex::new(&format!("{case}{edge}(?:{}){edge}", choices.join("|"))).map_err(|e| e.to_string())?;
        let around = args.number('C')?.unwrap_or(0);
        Ok(Self {
            args,
            pattern,
            path: (args.operands.len() > 1).then_some(path),
            before: args.number('B')?.unwrap_or(around),
            after: args.number('A')?.unwrap_or(around),
            limit: args.number('m')?.unwrap_or(if args.has('q') { 1 } else { usize::MAX }),
            held: Vec::new(),
            trailing: 0,
            number: 0,
            last_printed: None,
            matches: 0,
        })
    }

    fn print(&mut self, number: usize, mark: char, text: &str, out: &mut String) {
        if self.args.has('c') || self.args.has('q') {
            return;
        }
        let gap = self.last_printed.replace(number).is_some_and(|last| last + 1 < number);
        if gap && (self.before > 0 || self.after > 0) {
            out.push_str("--\n");
        }
        out.extend(self.path.map(|path| format!("{path}{mark}")));
        out.extend(self.args.has('n').then(|| format!("{number}{mark}")));
        out.extend([text, "\n"]);
    }
}

impl Filter for Grep<'_> {
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()> {
        let line = line.strip_suffix('\n').unwrap_or(line);
        self.number += 1;
        if self.matches < self.limit && self.pattern.is_match(line) != self.args.has('v') {
            let held = std::mem::take(&mut self.held);
            for back in (1..=held.len().min(self.before)).rev() {
                self.print(self.number - back, '-', &held[held.len() - back], out);
            }
            let shown = if self.args.has('o') { self.pattern.find_all(line).collect() } else { vec![line] };
            for text in shown {
                self.print(self.number, ':', text, out);
            }
            (self.matches, self.trailing) = (self.matches + 1, self.after);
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
        if self.args.has('c') {
            out.extend(self.path.map(|path| format!("{path}:")));
            out.push_str(&format!("{}\n", self.matches));
        }
        Ok(i32::from(self.matches == 0))
    }
}

/// In grep's basic syntax, a backslash turns these operators on instead of off.
fn go_syntax(pattern: &str, args: &Arguments<'_>) -> String {
    if args.has('F') {
        return format!(r"\Q{pattern}\E");
    }
    let mut translated = String::new();
    let mut chars = pattern.chars();
    let swapped = |c: char| !args.has('E') && "|(){}+?".contains(c);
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
