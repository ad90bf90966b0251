//! Reads a JSONPath template into steps.
//!
//! Mirrors `Parser.Parse` in k8s.io/client-go/util/jsonpath.

use super::Step;
use crate::scan::{is_digits, is_word, split_while};
use crate::{go, literal};

type Parsed<'a> = Result<(Vec<Step>, &'a str), String>;

pub(super) fn template(mut rest: &str) -> Result<Vec<Vec<Step>>, String> {
    let mut actions = Vec::new();
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('{') {
            let (steps, after) = action(inside)?;
            actions.push(steps);
            rest = after;
        } else {
            let (text, after) = split_while(rest, |c| c != '{');
            actions.push(vec![Step::Literal(text.into())]);
            rest = after;
        }
    }
    Ok(actions)
}

fn ends_name(c: char) -> bool {
    " \t\r\n.,[]$@{}".contains(c)
}

/// Reads up to the closing brace. Brackets and filters end at their first closer, so they can't nest deeply.
fn action(mut rest: &str) -> Parsed<'_> {
    let mut steps = Vec::new();
    loop {
        let mut chars = rest.chars();
        let first = chars.next();
        let after = chars.as_str();
        rest = match first {
            None | Some('\r' | '\n') => return Err("unclosed action".into()),
            Some('}') => return Ok((steps, after)),
            Some(' ' | '@' | '$') => after,
            Some('[') => match after.strip_prefix("?(") {
                Some(inside) => filter(inside, &mut steps)?,
                None => bracket(after, &mut steps)?,
            },
            Some('.') => match after.strip_prefix('.') {
                Some(_) if matches!(steps.last(), Some(Step::Descend)) => {
                    return Err("invalid multiple recursive descent".into());
                }
                Some(name) => {
                    steps.push(Step::Descend);
                    if name.starts_with(is_word) { field(name, &mut steps) } else { name }
                }
                None => field(after, &mut steps),
            },
            Some(quote @ ('"' | '\'')) => quoted(after, quote, &mut steps)?,
            Some('+' | '-' | '0'..='9') => {
                let tail = split_while(after, |c| c == '.' || c.is_ascii_digit()).1;
                let text = &rest[..rest.len() - tail.len()];
                steps.push(Step::Literal(
                    go::parse_number(text).ok_or_else(|| format!("cannot parse number {text}"))?,
                ));
                tail
            }
            Some(c) if is_word(c) => {
                let (word, tail) = split_while(rest, |c| !ends_name(c));
                steps.push(
                    word.parse().map_or_else(|_| Step::Word(word.into()), |b: bool| Step::Literal(b.into())),
                );
                tail
            }
            Some(c) => return Err(format!("unrecognized character in action: {}", go::code_point(c))),
        };
    }
}

fn inner_action(text: &str) -> Result<Vec<Step>, String> {
    action(&format!("{text}}}")).map(|(steps, _)| steps)
}

fn field<'a>(text: &'a str, steps: &mut Vec<Step>) -> &'a str {
    let (name, rest) = text.split_at(literal::find_unescaped(text, ends_name));
    steps.push(if name == "*" { Step::Wildcard } else { Step::Field(name.replace('\\', "")) });
    rest
}

/// Where the quote closes, given the text after its opening.
fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let line = split_while(text, |c| c != '\n').0;
    line.match_indices(quote).map(|(at, _)| at).find(|at| !line[..*at].ends_with('\\'))
}

fn quoted<'a>(text: &'a str, quote: char, steps: &mut Vec<Step>) -> Result<&'a str, String> {
    let end = closing_quote(text, quote).ok_or("unterminated quoted string")?;
    let body = &text[..end];
    let invalid = || format!("unquote string {quote}{body}{quote} error invalid syntax");
    steps.push(Step::Literal(literal::unescape(body, quote).ok_or_else(invalid)?.into()));
    Ok(&text[end + 1..])
}

fn bracket<'a>(text: &'a str, steps: &mut Vec<Step>) -> Result<&'a str, String> {
    let (inside, rest) =
        text.split_once(']').filter(|(inside, _)| !inside.contains('\n')).ok_or("unterminated array")?;
    if inside.contains(',') {
        let branches =
            inside.split(',').map(|branch| inner_action(&format!("[{}]", branch.trim_matches(' '))));
        steps.push(Step::Union(branches.collect::<Result<_, _>>()?));
    } else if let Some(key) =
        inside.strip_prefix('\'').and_then(|key| key.strip_suffix('\'')).filter(|key| !key.contains('\''))
    {
        steps.extend(inner_action(&format!(".{key}"))?);
    } else {
        steps.push(indexes(if inside == "*" { ":" } else { inside })?);
    }
    Ok(rest)
}

fn indexes(text: &str) -> Result<Step, String> {
    let parts: Vec<&str> = text.split(':').collect();
    let numeric = |part: &&str| is_digits(part.strip_prefix('-').unwrap_or(part));
    if parts.len() > 3 || !parts.iter().all(numeric) {
        return Err(format!("invalid array index {text}"));
    }
    let bound = |at: usize| match parts.get(at) {
        None | Some(&"") => Ok(None),
        Some(part) => part.parse().map(Some).map_err(|_| format!("array index {part} is not a number")),
    };
    Ok(match parts.len() {
        1 => Step::Index(bound(0)?.unwrap_or(0)),
        _ => Step::Slice { start: bound(0)?, end: bound(1)?, stride: bound(2)? },
    })
}

fn filter<'a>(text: &'a str, steps: &mut Vec<Step>) -> Result<&'a str, String> {
    const UNTERMINATED: &str = "unterminated filter";
    // Only the first quoted string may hold a parenthesis.
    let mut from = text.find(['"', '\'', ')']).ok_or(UNTERMINATED)?;
    if let Some(quote) = text[from..].chars().next().filter(|c| *c != ')') {
        from += 1 + closing_quote(&text[from + 1..], quote).ok_or(UNTERMINATED)?;
    }
    let end = from + text[from..].find(')').ok_or(UNTERMINATED)?;
    let test = &text[..end];
    if test.contains('\n') {
        return Err(UNTERMINATED.into());
    }
    let rest = text[end + 1..].strip_prefix(']').ok_or("unclosed array expect ]")?;
    let (left, tail) = split_while(test, |c| !"!<>=".contains(c));
    let (operator, right) = split_while(tail, |c| "!<>=".contains(c));
    steps.push(if left.is_empty() || right.is_empty() {
        Step::Filter { left: inner_action(test)?, comparison: None }
    } else {
        Step::Filter { left: inner_action(left)?, comparison: Some((operator.into(), inner_action(right)?)) }
    });
    Ok(rest)
}
