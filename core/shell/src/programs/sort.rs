//! sort and cut, which divide lines into fields. Texts are ordered by their bytes, as with `LC_ALL=C`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::filters::{self, EachLine};
use super::{Arguments, Exit, Flag, Program, Run};
use crate::process::Process;
use kubectl::Host;

const REVERSE: Flag = Flag::new('r', "reverse");
const NUMERIC: Flag = Flag::new('n', "numeric-sort");
const UNIQUE: Flag = Flag::new('u', "unique");
const IGNORE_CASE: Flag = Flag::new('f', "ignore-case");
const KEY: Flag = Flag::new('k', "key").with_value();
const SEPARATOR: Flag = Flag::new('t', "field-separator").with_value();

pub const SORT: Program = Program {
    name: "sort",
    summary: "Sorts lines",
    flags: &[REVERSE, NUMERIC, UNIQUE, IGNORE_CASE, KEY, SEPARATOR],
    failure: 2,
    run: Run::Later(|process, args| Box::pin(sort(process, args))),
    ..Program::PLAIN
};

const DELIMITER: Flag = Flag::new('d', "delimiter").with_value();
const FIELDS: Flag = Flag::new('f', "fields").with_value();
const CHARACTERS: Flag = Flag::new('c', "characters").with_value();
const ONLY_DELIMITED: Flag = Flag::new('s', "only-delimited");

pub const CUT: Program = Program {
    name: "cut",
    summary: "Keeps some fields of each line",
    flags: &[DELIMITER, FIELDS, CHARACTERS, ONLY_DELIMITED],
    run: Run::Later(|process, args| Box::pin(cut(process, args))),
    ..Program::PLAIN
};

/// What `-k` names, or the whole line.
#[derive(Clone, Copy)]
struct Key {
    first_field: usize,
    last_field: usize,
    separator: Option<char>,
    numeric: bool,
    reverse: bool,
    ignores_case: bool,
}

impl Key {
    /// `text` is as in `2`, `2,3` or `2,2nr`. A key with letters of its own takes none of the options'.
    fn parse(text: &str, args: &Arguments) -> Result<Key, String> {
        const LETTERS: [char; 3] = ['n', 'r', 'f'];
        let has = |letter: char, flag: Flag| {
            if text.contains(LETTERS) { text.contains(letter) } else { args.has(flag) }
        };
        let field = |part: &str| match part.trim_end_matches(LETTERS).parse() {
            Ok(number @ 1..) => Ok(number),
            _ => Err(format!("invalid field specification '{text}'")),
        };
        let (first_field, last_field) = match text.split_once(',') {
            Some((first, last)) => (field(first)?, field(last)?),
            None => (field(text)?, usize::MAX),
        };
        let separator = args.value(SEPARATOR).map(one_character).transpose()?;
        Ok(Key {
            first_field,
            last_field,
            separator,
            numeric: has('n', NUMERIC),
            reverse: has('r', REVERSE),
            ignores_case: has('f', IGNORE_CASE),
        })
    }

    /// Where each field ends. Without a separator, the blanks before a field are part of it.
    fn ends(&self, line: &str) -> impl Iterator<Item = usize> {
        let is_end = move |(at, c): &(usize, char)| match self.separator {
            Some(separator) => *c == separator,
            None => c.is_whitespace() && line[..*at].ends_with(|before: char| !before.is_whitespace()),
        };
        line.char_indices().filter(is_end).map(|(at, _)| at)
    }

    fn text<'a>(&self, line: &'a str) -> &'a str {
        let start = match self.first_field.checked_sub(2) {
            Some(earlier) => self
                .ends(line)
                .nth(earlier)
                .map_or(line.len(), |end| end + self.separator.map_or(0, char::len_utf8)),
            None => 0,
        };
        line.get(start..self.ends(line).nth(self.last_field - 1).unwrap_or(line.len())).unwrap_or_default()
    }

    fn compare(&self, a: &str, b: &str) -> Ordering {
        let [a, b] = [a, b].map(|line| self.text(line));
        let order = if self.numeric {
            leading_number(a).total_cmp(&leading_number(b))
        } else if self.ignores_case {
            a.to_ascii_uppercase().cmp(&b.to_ascii_uppercase())
        } else {
            a.cmp(b)
        };
        if self.reverse { order.reverse() } else { order }
    }
}

fn leading_number(text: &str) -> f64 {
    let text = text.trim_start();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest
        .strip_prefix('.')
        .map_or(rest, |fraction| fraction.trim_start_matches(|c: char| c.is_ascii_digit()));
    text::go::parse_float(&text[..text.len() - rest.len()]).unwrap_or(0.0)
}

fn one_character(text: &str) -> Result<char, String> {
    text.parse().map_err(|_| "the delimiter must be a single character".into())
}

async fn sort(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let mut keys: Vec<Key> = args.values(KEY).map(|key| Key::parse(key, args)).collect::<Result<_, _>>()?;
    let whole_line = Key::parse("1", args)?;
    if keys.is_empty() {
        keys.push(whole_line);
    }
    if !args.has(UNIQUE) {
        keys.push(Key { numeric: false, ignores_case: false, ..whole_line });
    }
    let compare = |a: &str, b: &str| {
        keys.iter().map(|key| key.compare(a, b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    let input = process.read_all(&args.operands).await?;
    let mut lines: Vec<&str> = input.split_terminator('\n').collect();
    lines.sort_by(|a, b| compare(a, b));
    if args.has(UNIQUE) {
        lines.dedup_by(|a, b| compare(a, b).is_eq());
    }
    process.stdout(&lines.into_iter().flat_map(|line| [line, "\n"]).collect::<String>());
    Ok(0)
}

async fn cut(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let list = args
        .value(FIELDS)
        .or(args.value(CHARACTERS))
        .ok_or("you must specify a list of bytes, characters, or fields")?;
    let ranges: Vec<RangeInclusive<usize>> = list.split(',').map(range).collect::<Result<_, _>>()?;
    let delimiter = one_character(args.value(DELIMITER).unwrap_or("\t"))?;
    let is_kept = |index: usize| ranges.iter().any(|range| range.contains(&(index + 1)));
    let cut_line = |line: &str| -> Option<String> {
        if !args.has(FIELDS) {
            return Some(
                line.chars().enumerate().filter(|(index, _)| is_kept(*index)).map(|(_, c)| c).collect(),
            );
        }
        if !line.contains(delimiter) {
            return (!args.has(ONLY_DELIMITED)).then(|| line.into());
        }
        let fields = line.split(delimiter).enumerate().filter(|(index, _)| is_kept(*index));
        Some(fields.map(|(_, field)| field).collect::<Vec<_>>().join(&delimiter.to_string()))
    };
    filters::run(process, &args.operands, &|_| Ok(Box::new(EachLine(&cut_line)))).await
}

/// `2`, `2-4`, `2-` or `-4`
fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let bound = |part: &str, open: usize| match part.parse() {
        Ok(0) => Err("fields are numbered from 1".to_owned()),
        Ok(number) => Ok(number),
        Err(_) if part.is_empty() && text.len() > 1 => Ok(open),
        Err(_) => Err(format!("invalid field value '{text}'")),
    };
    Ok(bound(first, 1)?..=bound(last, usize::MAX)?)
}
