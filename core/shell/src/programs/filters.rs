//! The programs that turn text into text: cat, head, tee, tail, wc and base64.

use std::ops::ControlFlow;

use super::arguments::LINE_COUNT;
use super::{Arguments, Exit, Flag, Program, Run};
use crate::process::Process;
use kubectl::Host;
use text::base64;

const LINES: Flag = Flag::new('l', "lines");
const WORDS: Flag = Flag::new('w', "words");
const BYTES: Flag = Flag::new('c', "bytes");
const DECODE: Flag = Flag::new('d', "decode");
const DECODE_ON_MACOS: Flag = Flag::short('D');
const WRAP: Flag = Flag::new('w', "wrap").with_value();
const APPEND: Flag = Flag::new('a', "append");

pub const CAT: Program = Program {
    name: "cat",
    summary: "Prints files or its input",
    run: Run::Later(|process, args| Box::pin(first_lines(process, args, usize::MAX))),
    ..Program::PLAIN
};

pub const HEAD: Program = Program {
    name: "head",
    summary: "Keeps the first lines",
    flags: &[LINE_COUNT],
    run: Run::Later(|process, args| Box::pin(first_lines(process, args, 10))),
    ..Program::PLAIN
};

pub const TAIL: Program = Program {
    name: "tail",
    summary: "Keeps the last lines",
    run: Run::Later(|process, args| Box::pin(convert(process, args, tail))),
    ..HEAD
};

pub const WC: Program = Program {
    name: "wc",
    summary: "Counts lines, words or bytes",
    flags: &[LINES, WORDS, BYTES],
    run: Run::Later(|process, args| Box::pin(convert(process, args, wc))),
    ..Program::PLAIN
};

pub const BASE64: Program = Program {
    name: "base64",
    summary: "Encodes or decodes",
    flags: &[DECODE, DECODE_ON_MACOS, WRAP],
    run: Run::Later(|process, args| Box::pin(convert(process, args, base64))),
    ..Program::PLAIN
};

pub const TEE: Program = Program {
    name: "tee",
    summary: "Prints its input, and writes it to files",
    flags: &[APPEND],
    run: Run::Later(|process, args| Box::pin(tee(process, args))),
    ..Program::PLAIN
};

/// Takes its input line by line, so that it can follow a watch.
pub trait Filter {
    /// `line` has its newline, if it had one.
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()>;

    fn end(&mut self, _out: &mut String) -> Exit {
        Ok(0)
    }
}

/// Makes the filter for one file.
type NewFilter<'a> = dyn Fn(&'a str) -> Result<Box<dyn Filter + 'a>, String> + 'a;

/// Runs each file, or else the input, through a filter of its own. The lowest exit status counts.
pub async fn run<'a>(process: &Process<'_>, paths: &[&'a str], new_filter: &NewFilter<'a>) -> Exit {
    let mut best = None;
    for path in if paths.is_empty() { &["-"] } else { paths } {
        let mut filter = new_filter(path)?;
        if *path == "-" {
            while let Some(text) = process.input.lines().await {
                if feed(process, &mut *filter, &text).is_break() {
                    break;
                }
            }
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

/// Replaces each line, without its newline, or drops it.
pub struct EachLine<'a>(pub &'a dyn Fn(&str) -> Option<String>);

impl Filter for EachLine<'_> {
    fn line(&mut self, line: &str, out: &mut String) -> ControlFlow<()> {
        out.extend(self.0(line.strip_suffix('\n').unwrap_or(line)).map(|line| line + "\n"));
        ControlFlow::Continue(())
    }
}

async fn tee(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let mut copies = vec![process.clone()];
    for path in &args.operands {
        copies.push(Process { output: process.open(path, args.has(APPEND))?, ..process.clone() });
    }
    while let Some(text) = process.input.lines().await {
        for copy in &copies {
            copy.stdout(&text);
        }
    }
    Ok(0)
}

async fn first_lines(process: &Process<'_>, args: &Arguments<'_>, default: usize) -> Exit {
    let left = args.number(LINE_COUNT)?.unwrap_or(default);
    run(process, &args.operands, &|_| Ok(Box::new(Head { left }))).await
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

/// From a file's text, the arguments and the file's path to what is printed.
type Conversion = fn(&str, &Arguments, &str) -> Result<String, String>;

/// For the programs that need all of a file first.
async fn convert(process: &Process<'_>, args: &Arguments<'_>, conversion: Conversion) -> Exit {
    for path in if args.operands.is_empty() { &["-"][..] } else { &args.operands } {
        process.stdout(&conversion(&process.read_all(&[path]).await?, args, path)?);
    }
    Ok(0)
}

fn tail(text: &str, args: &Arguments<'_>, _: &str) -> Result<String, String> {
    let count = args.number(LINE_COUNT)?.unwrap_or(10);
    let lines = text.split_inclusive('\n');
    let from_start = args.value(LINE_COUNT).is_some_and(|count| count.starts_with('+'));
    let skipped =
        if from_start { count.saturating_sub(1) } else { lines.clone().count().saturating_sub(count) };
    Ok(lines.skip(skipped).collect())
}

fn wc(text: &str, args: &Arguments<'_>, path: &str) -> Result<String, String> {
    let counts =
        [(LINES, text.matches('\n').count()), (WORDS, text.split_whitespace().count()), (BYTES, text.len())];
    let width = if args.options.len() == 1 { 0 } else { 7 };
    let mut cells = Vec::new();
    for (_, count) in counts.iter().filter(|(flag, _)| args.options.is_empty() || args.has(*flag)) {
        cells.push(format!("{count:>width$}"));
    }
    cells.extend((path != "-").then(|| path.into()));
    Ok(cells.join(" ") + "\n")
}

fn base64(text: &str, args: &Arguments<'_>, _: &str) -> Result<String, String> {
    if args.has(DECODE) || args.has(DECODE_ON_MACOS) {
        let bytes = base64::decode(text).map_err(|_| "invalid input")?;
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    let encoded = base64::encode(text.as_bytes());
    Ok(match args.number(WRAP)?.unwrap_or(76) {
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
