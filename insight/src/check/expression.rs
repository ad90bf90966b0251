//! A rule that does not compile: where the fault is, and the fix for a slip of the keys or from another language.

use std::ops::Range;

use api::{Cause, Excerpt, Issues, Position, Release};
use messages::editor::Fix;
use schema::rules::Scope;
use text::yaml::Content;
use words::say;

use crate::manifest::{Manifest, Spot};
use crate::source::{Source, Splice};
use crate::{assist, wording};

/// Later faults mostly follow from the first. The server's text has them all.
const MOST_ISSUES: usize = 3;
/// The search for slips compiles an expression once for each of its words.
const MOST_MENDED_BYTES: usize = 2000;

/// What other languages have for CEL's operators.
const OPERATORS: [(&str, &str); 8] = [
    ("=", "=="),
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("and", "&&"),
    ("&", "&&"),
    ("or", "||"),
    ("|", "||"),
];
const BARE_WORDS: [&str; 5] = ["self", "oldSelf", "true", "false", "null"];

pub fn describe(issues: &Issues) -> String {
    let mut lines = Vec::new();
    for issue in issues.list().iter().take(MOST_ISSUES) {
        lines.push(match issues.excerpt(issue) {
            Some(Excerpt { line, column, .. }) => {
                say!("crd-rule-issue", line, column, message = issue.message)
            }
            None => issue.message.clone(),
        });
    }
    lines.join("\n")
}

/// The word at which the compiler's first complaint points.
pub fn place_of_fault(manifest: &Manifest, spot: &Spot, issues: &Issues) -> Option<Range<usize>> {
    let offset = match issues.list().first()?.at {
        Position::Nowhere => return None,
        Position::BeforeStart => 0,
        Position::Byte(offset) => offset,
    };
    let written = manifest.text(spot.node);
    let at = written_end(manifest, spot, offset)?;
    let (before, after) = written.split_at_checked(at)?;
    // The compiler points at the bracket of a call, and at the dot of a selection.
    let (start, end) = match before.strip_suffix('(').filter(|call| call.ends_with(is_word)) {
        Some(call) => (call.trim_end_matches(is_word).len(), call.len()),
        None => (
            before.floor_char_boundary(at.checked_sub(1)?),
            written.len() - after.trim_start_matches(is_word).len(),
        ),
    };
    let base = manifest.range(spot.node).start;
    Some(base + start..base + end)
}

/// Mends all the slips of an expression, if it then compiles.
pub fn fix(manifest: &Manifest, spot: &Spot, release: Release) -> Option<Fix> {
    let written = spot.value.as_str().filter(|text| text.len() <= MOST_MENDED_BYTES)?;
    let scope = assist::scope_of(manifest, spot, release)?;
    let tokens = tokens(written);
    let mut slips: Vec<Splice> = Vec::new();
    for token in &tokens {
        let is_field = written[..token.start].ends_with('.');
        let operator =
            OPERATORS.iter().find(|(wrong, _)| wrong.eq_ignore_ascii_case(&written[token.clone()]));
        slips.extend(operator.filter(|_| !is_field).map(|(_, right)| (token.clone(), (*right).into())));
    }
    let mut faults = count_faults(&scope, &spliced(written, &slips));
    for token in tokens.iter().filter(|token| written[token.start..].starts_with(char::is_alphabetic)) {
        let index = slips.partition_point(|(range, _)| range.start < token.start);
        if faults == 0 || slips.get(index).is_some_and(|(range, _)| range == token) {
            continue;
        }
        let before = spliced(&written[..token.start], &slips[..index]);
        let is_call = written[token.end..].starts_with('(');
        let Some(right) = meant_word(&scope, &before, &written[token.clone()], is_call) else { continue };
        slips.insert(index, (token.clone(), right));
        // A comprehension's variable may resemble a word by chance.
        match count_faults(&scope, &spliced(written, &slips)) {
            fewer if fewer <= faults => faults = fewer,
            _ => drop(slips.remove(index)),
        }
    }
    // CEL has no arithmetic or equality between a double and an int, and a `number` is a double.
    for token in
        tokens.iter().filter(|token| written[(*token).clone()].bytes().all(|byte| byte.is_ascii_digit()))
    {
        let index = slips.partition_point(|(range, _)| range.start < token.start);
        if faults == 0 {
            break;
        }
        slips.insert(index, (token.clone(), format!("{}.0", &written[token.clone()])));
        match count_faults(&scope, &spliced(written, &slips)) {
            fewer if fewer < faults => faults = fewer,
            _ => drop(slips.remove(index)),
        }
    }
    if faults > 0 || slips.is_empty() {
        return None;
    }

    let base = manifest.range(spot.node).start;
    let mut edits = Vec::new();
    let mut words = Vec::new();
    for (range, right) in &slips {
        let start = base + written_end(manifest, spot, range.start)? - 1;
        let end = base + written_end(manifest, spot, range.end - 1)?;
        edits.push((start..end, right.clone()));
        if !words.contains(&right.as_str()) {
            words.push(right);
        }
    }
    Some(manifest.source.fix(&say!("fix-change", right = words.join(", ")), &edits))
}

/// The other word that `word` resembles, among those that may follow `before`.
fn meant_word(scope: &Scope, before: &str, word: &str, is_call: bool) -> Option<String> {
    let offered = assist::complete(scope, &Source::new("", before), 0, before.len())?.items;
    let mut candidates = Vec::new();
    if is_call || before.trim_end_matches('?').ends_with('.') {
        let fitting = offered.iter().filter(|item| item.insert.ends_with('(') == is_call);
        candidates.extend(fitting.map(|item| item.label.as_str()));
    } else {
        candidates.extend(BARE_WORDS);
    }
    wording::closest(word, &candidates).filter(|_| !candidates.contains(&word)).map(String::from)
}

fn count_faults(scope: &Scope, expression: &str) -> usize {
    match scope.compile(expression).map_err(|problem| problem.cause) {
        Ok(_) => 0,
        Err(Cause::RuleSyntax { issues, .. }) => issues.list().len(),
        Err(_) => 1,
    }
}

/// The words and the operators that stand outside strings.
fn tokens(expression: &str) -> Vec<Range<usize>> {
    let is_operator = |c: char| "=<>&|".contains(c);
    let mut tokens = Vec::new();
    let mut characters = expression.char_indices().peekable();
    while let Some((start, first)) = characters.next() {
        let goes_on: fn(char) -> bool = match first {
            '\'' | '"' => {
                while let Some((_, inner)) = characters.next().filter(|(_, inner)| *inner != first) {
                    characters.next_if(|_| inner == '\\');
                }
                continue;
            }
            _ if is_word(first) => is_word,
            _ if first == '!' || is_operator(first) => is_operator,
            _ => continue,
        };
        while characters.next_if(|(_, next)| goes_on(*next)).is_some() {}
        tokens.push(start..characters.peek().map_or(expression.len(), |(end, _)| *end));
    }
    tokens
}

/// `splices` are in the order of the text.
fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut text = text.to_owned();
    for (range, new) in splices.iter().rev() {
        text.replace_range(range.clone(), new);
    }
    text
}

/// Where, in the scalar as it is written, the expression's character at `offset` ends.
fn written_end(manifest: &Manifest, spot: &Spot, offset: usize) -> Option<usize> {
    let Content::Scalar(scalar) = &spot.node.content else { return None };
    let written = manifest.text(spot.node);
    // Quotes, escapes and indentation only add to the text, so the expression's characters are found in order.
    let mut at =
        if written.starts_with(['|', '>']) { written.find('\n')? } else { usize::from(!scalar.plain) };
    for (_, c) in scalar.text.char_indices().filter(|(at, c)| *at <= offset && !c.is_whitespace()) {
        at += written.get(at..)?.find(c)? + c.len_utf8();
    }
    Some(at)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
