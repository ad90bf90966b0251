//! Strings and patterns. Positions count code points.
//!
//! Mirrors `Strings` in github.com/google/cel-go/ext, at version 2, and `Regex` in
//! k8s.io/apiserver/pkg/cel/library.

use super::{Args, Function, function, global, method, printf, string_list};
use crate::cost::Cost::*;
use crate::cost::Yields;
use crate::declared::*;
use crate::extent::Extent;
use crate::value::{Error, Opaque, Outcome, Val};
use text::literal;
use text::regex::Regex;

pub static FUNCTIONS: [Function; 17] = [
    function(&["contains"], &[method(STRING, &[STRING], BOOL)], Contains, search),
    function(&["startsWith", "endsWith"], &[method(STRING, &[STRING], BOOL)], Affix, search)
        .only_if(|release| !release.has_cel_go_29()),
    function(&["startsWith", "endsWith"], &[method(STRING, &[STRING], BOOL)], ShortAffix, search)
        .only_if(api::Release::has_cel_go_29),
    function(&["matches"], &[method(STRING, &[STRING], BOOL)], Matches, matches),
    function(&["matches"], &[global(&[STRING, STRING], BOOL)], Unit, matches)
        .only_if(|release| !release.has_cel_go_29()),
    function(&["matches"], &[global(&[STRING, STRING], BOOL)], Matches, matches)
        .only_if(api::Release::has_cel_go_29),
    function(&["find"], &[method(STRING, &[STRING], STRING)], Find, find),
    function(
        &["findAll"],
        &[method(STRING, &[STRING], list_of(&STRING)), method(STRING, &[STRING, INT], list_of(&STRING))],
        Find,
        find,
    ),
    function(&["charAt"], &[method(STRING, &[INT], STRING)], Unit, |args| {
        let text = args.text(0)?;
        let index = args.int(1)?;
        Ok(from(text, index)?.chars().take(1).collect::<String>().into())
    }),
    function(
        &["indexOf", "lastIndexOf"],
        &[method(STRING, &[STRING], INT), method(STRING, &[STRING, INT], INT)],
        Traversal,
        index_of,
    ),
    function(
        &["lowerAscii", "upperAscii", "trim"],
        &[method(STRING, &[], STRING)],
        Transform(Yields::Same),
        |args| {
            Ok(Val::from(match args.name {
                "lowerAscii" => args.text(0)?.to_ascii_lowercase(),
                "upperAscii" => args.text(0)?.to_ascii_uppercase(),
                _ => args.text(0)?.trim().to_owned(),
            }))
        },
    ),
    function(
        &["replace"],
        &[method(STRING, &[STRING, STRING], STRING), method(STRING, &[STRING, STRING, INT], STRING)],
        Replace,
        replace,
    ),
    function(
        &["split"],
        &[method(STRING, &[STRING], list_of(&STRING)), method(STRING, &[STRING, INT], list_of(&STRING))],
        Split,
        split,
    ),
    function(
        &["substring"],
        &[method(STRING, &[INT], STRING), method(STRING, &[INT, INT], STRING)],
        Transform(Yields::Same),
        substring,
    ),
    function(
        &["join"],
        &[method(list_of(&STRING), &[], STRING), method(list_of(&STRING), &[STRING], STRING)],
        Join,
        join,
    ),
    function(&["format"], &[method(STRING, &[list_of(&DYN)], STRING)], Scan, |args| {
        Ok(printf::format(args.text(0)?, args.list(1)?)?.into())
    }),
    function(&["strings.quote"], &[global(&[STRING], STRING)], Transform(Yields::Quoted), quote),
];

fn search<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let (text, part) = args.text(0).ok().zip(args.text(1).ok()).ok_or(Error::NoOverload)?;
    Ok(Val::Bool(match args.name {
        "contains" => text.contains(part),
        "startsWith" => text.starts_with(part),
        _ => text.ends_with(part),
    }))
}

fn matches<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match (args.text(0), args.opaque(1), args.text(1)) {
        (Ok(text), Ok(Opaque::Pattern(regex, _)), _) => Ok(regex.is_match(text).into()),
        (Ok(text), _, Ok(pattern)) => {
            Ok(Regex::new(pattern).map_err(|error| error.to_string())?.is_match(text).into())
        }
        (Err(_), Err(_), _) => Err(args.unsupported()),
        _ => Err(Error::NoOverload),
    }
}

fn find<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let compiled;
    let (text, regex) = match args.opaque(1) {
        Ok(Opaque::Pattern(regex, _)) => (args.text(0).or(Err(Error::NoOverload))?, regex),
        _ => {
            let text = args.text(0)?;
            compiled = Regex::new(args.text(1)?).map_err(|error| format!("Illegal regex: {error}"))?;
            (text, &compiled)
        }
    };
    if args.name == "find" {
        return Ok(regex.find(text).unwrap_or_default().to_owned().into());
    }
    Ok(string_list(&mut regex.find_all(text).take(limit(args, 2)?)))
}

/// A count that may be left out or be negative, for no limit.
fn limit(args: &Args, index: usize) -> Result<usize, Error> {
    Ok(args.optional_int(index)?.and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX))
}

/// The text from a position on.
fn from(text: &str, position: i64) -> Result<&str, Error> {
    let mut rest = text.chars();
    if position < 0 || (0..position).any(|_| rest.next().is_none()) {
        return Err(format!("index out of range: {position}").into());
    }
    Ok(rest.as_str())
}

fn index_of<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let text = args.text(0)?;
    let part = args.text(1)?;
    let offset = args.optional_int(2)?;
    let length = text.chars().count() as i64;
    let found = match offset {
        Some(offset) if part.is_empty() && args.release.has_cel_go_29() => {
            Some(text.len() - from(text, offset.min(length))?.len())
        }
        _ if part.is_empty() => {
            return Ok(Val::Int(offset.unwrap_or(if args.name == "indexOf" { 0 } else { length })));
        }
        Some(offset) if offset >= length => None,
        _ if args.name == "indexOf" => {
            let rest = from(text, offset.unwrap_or(0))?;
            rest.find(part).map(|at| at + text.len() - rest.len())
        }
        _ => {
            let last_start = text.len() - from(text, offset.unwrap_or(length))?.len();
            text.get(..text.floor_char_boundary(last_start + part.len())).and_then(|head| head.rfind(part))
        }
    };
    Ok(Val::Int(found.and_then(|at| text.get(..at)).map_or(-1, |before| before.chars().count() as i64)))
}

fn replace<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let text = args.text(0)?;
    let old = args.text(1)?;
    let new = args.text(2)?;
    let limit = limit(args, 3)?;
    Extent::of_bytes(text.matches(old).take(limit).count() as u64 * new.len() as u64).check()?;
    Ok(text.replacen(old, new, limit).into())
}

fn split<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let text = args.text(0)?;
    let separator = args.text(1)?;
    let limit = limit(args, 2)?;
    if !separator.is_empty() {
        return Ok(string_list(&mut text.splitn(limit, separator)));
    }
    // Rust finds the empty string before the first character too.
    Ok(string_list(&mut text.splitn(limit.saturating_add(1), "").skip(1).filter(|part| !part.is_empty())))
}

fn substring<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let text = args.text(0)?;
    let start = args.int(1)?;
    let (rest, cut) = match args.optional_int(2)? {
        Some(end) if start > end => {
            return Err(format!("invalid substring range. start: {start}, end: {end}").into());
        }
        Some(end) => (from(text, start)?, from(text, end)?),
        None => (from(text, start)?, ""),
    };
    Ok(rest.strip_suffix(cut).unwrap_or_default().to_owned().into())
}

fn join<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let separator = if args.values.len() > 1 { args.text(1)? } else { "" };
    let mut joined = String::new();
    for (index, item) in args.list(0)?.iter().enumerate() {
        match (item?, index) {
            (Val::String(text), 0) => joined += &text,
            (Val::String(text), _) => joined.extend([separator, &text]),
            (_, 0) => return Err(Error::WrongArguments),
            (item, _) => return Err(format!("join: invalid input: {item}").into()),
        }
        Extent::of_bytes(joined.len() as u64).check()?;
    }
    Ok(joined.into())
}

fn quote<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let mut quoted = String::from('"');
    for c in args.text(0)?.chars() {
        let letter = literal::control_letter(c);
        if letter.is_some() || matches!(c, '\\' | '"') {
            quoted.push('\\');
        }
        quoted.push(letter.unwrap_or(c));
    }
    Ok((quoted + "\"").into())
}
