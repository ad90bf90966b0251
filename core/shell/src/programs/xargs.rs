//! xargs.

use super::{Arguments, Exit, Flag, Order, Program, Run};
use crate::process::{MAX_TEXT, Pipe, Process};

const MAX_WORDS: Flag = Flag::new('n', "max-args").with_value();
const MAX_LINES: Flag = Flag::short('L').with_value();
const PLACEHOLDER: Flag = Flag::short('I').with_value();
const SKIP_IF_EMPTY: Flag = Flag::new('r', "no-run-if-empty");

pub const XARGS: Program = Program {
    name: "xargs",
    summary: "Runs a program on the words of its input",
    flags: &[MAX_WORDS, MAX_LINES, PLACEHOLDER, SKIP_IF_EMPTY],
    order: Order::First,
    run: Run::Later(|process, args| Box::pin(run(process, args))),
    ..Program::PLAIN
};

const NOT_FOUND: i32 = 127;
const SOME_FAILED: i32 = 123;

async fn run(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let input = process.read_all(&[]).await?;
    let command = if args.operands.is_empty() { &["echo"][..] } else { &args.operands };
    let child = Process { input: Pipe::holding(String::new()), ..process.clone() };
    let mut status = 0;
    for batch in batches(&input, args)? {
        process.session.count_repeat()?;
        let words = match args.value(PLACEHOLDER) {
            Some(placeholder) => filled_in(command, placeholder, &batch.concat())?,
            None => command.iter().copied().map(String::from).chain(batch).collect(),
        };
        match Box::pin(super::run(&child, &words)).await {
            0 => {}
            NOT_FOUND => return Ok(NOT_FOUND),
            _ => status = SOME_FAILED,
        }
    }
    Ok(status)
}

fn filled_in(command: &[&str], placeholder: &str, line: &str) -> Result<Vec<String>, String> {
    let places: usize = command.iter().map(|word| word.matches(placeholder).count()).sum();
    if places.saturating_mul(line.len()) > MAX_TEXT {
        return Err("command too long".into());
    }
    Ok(command.iter().map(|word| word.replace(placeholder, line)).collect())
}

/// The words for each run of the program.
fn batches(input: &str, args: &Arguments) -> Result<Vec<Vec<String>>, String> {
    let is_by_line = args.has(PLACEHOLDER);
    let lines = input.lines().map(str::trim_start).filter(|line| !line.is_empty());
    let lines: Vec<Vec<String>> = lines.map(|line| words(line, !is_by_line)).collect::<Result<_, _>>()?;
    Ok(match (args.number(MAX_WORDS)?, args.number(MAX_LINES)?) {
        (Some(0), _) | (_, Some(0)) => return Err("the value of -n or -L should be >= 1".into()),
        _ if is_by_line || lines.is_empty() && args.has(SKIP_IF_EMPTY) => lines,
        _ if lines.is_empty() => vec![Vec::new()],
        (Some(count), _) => lines.concat().chunks(count).map(<[String]>::to_vec).collect(),
        (None, count) => lines.chunks(count.unwrap_or(lines.len())).map(<[Vec<String>]>::concat).collect(),
    })
}

/// Takes away quotes and backslashes, and splits at blanks if asked to.
fn words(line: &str, splits: bool) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            ' ' | '\t' if splits => words.extend(word.take()),
            '\\' => word.get_or_insert_default().extend(chars.next()),
            '\'' | '"' => {
                let Some((quoted, rest)) = chars.as_str().split_once(c) else {
                    return Err(format!("unmatched {} quote", if c == '"' { "double" } else { "single" }));
                };
                word.get_or_insert_default().push_str(quoted);
                chars = rest.chars();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    Ok(words)
}
