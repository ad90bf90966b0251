//! The slips of the keys, and the habits from other languages, that keep an expression from compiling.

use std::ops::Range;

use api::Cause;
use schema::rules::Scope;

use crate::source::{Source, Splice, spliced};
use crate::{assist, wording};

/// The search compiles an expression once for each of its words.
const MOST_BYTES: usize = 2000;

/// What other languages have for CEL's operators.
const OPERATORS: [(&str, &str); 9] = [
    ("=", "=="),
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("and", "&&"),
    ("&", "&&"),
    ("or", "||"),
    ("|", "||"),
    ("not", "!"),
];
/// What other languages call `size`.
const SIZES: [&str; 4] = ["size", "length", "len", "count"];
const BARE_WORDS: [&str; 5] = ["self", "oldSelf", "true", "false", "null"];

/// The changes, in the order of the text, with which `written` compiles.
pub fn find(scope: &Scope, written: &str) -> Option<Vec<Splice>> {
    if written.len() > MOST_BYTES {
        return None;
    }
    let tokens = tokens(written);
    let slips: Vec<_> = tokens.iter().filter_map(|token| operator(written, token)).collect();
    let faults = count_faults(scope, &spliced(written, &slips));
    let mut search = Search { scope, written, slips, faults };
    for token in tokens.iter().filter(|token| written[token.start..].starts_with(char::is_alphabetic)) {
        search.mend_word(token);
    }
    // CEL has no arithmetic or equality between a double and an int, and a `number` is a double.
    for token in &tokens {
        let digits = &written[token.clone()];
        if search.is_open(token) && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            search.attempt((token.clone(), format!("{digits}.0")), usize::lt);
        }
    }
    (search.faults == 0 && !search.slips.is_empty()).then_some(search.slips)
}

struct Search<'a> {
    scope: &'a Scope,
    written: &'a str,
    slips: Vec<Splice>,
    /// How many the compiler finds once `slips` are mended.
    faults: usize,
}

impl Search<'_> {
    fn is_open(&self, token: &Range<usize>) -> bool {
        self.faults > 0 && !self.slips.iter().any(|(range, _)| range.contains(&token.start))
    }

    /// Keeps a change, in place of those inside it, if the new and the old number of faults compare as asked.
    fn attempt(&mut self, slip: Splice, is_better: fn(&usize, &usize) -> bool) -> bool {
        let mut slips = self.slips.clone();
        slips.retain(|(range, _)| !slip.0.contains(&range.start));
        slips.insert(slips.partition_point(|(range, _)| range.start < slip.0.start), slip);
        let faults = count_faults(self.scope, &spliced(self.written, &slips));
        let is_kept = is_better(&faults, &self.faults);
        if is_kept {
            (self.slips, self.faults) = (slips, faults);
        }
        is_kept
    }

    fn mend_word(&mut self, token: &Range<usize>) {
        if !self.is_open(token) {
            return;
        }
        let earlier = self.slips.partition_point(|(range, _)| range.start < token.start);
        let before = spliced(&self.written[..token.start], &self.slips[..earlier]);
        let word = &self.written[token.clone()];
        let is_call = self.written[token.end..].starts_with('(');
        let offered = offered(self.scope, &before, is_call);
        let offered: Vec<_> = offered.iter().map(String::as_str).collect();

        if let Some(slip) = escaped_field(self.written, token.start, &offered) {
            // Some reserved words compile as they are. A name with signs does not match by chance.
            let is_better = if slip.0 == *token { usize::lt } else { |_: &_, _: &_| true };
            self.attempt(slip, is_better);
            return;
        }
        if offered.contains(&word) {
            return;
        }
        let size = if is_call { "size" } else { "size()" };
        if SIZES.contains(&word) && self.attempt((token.clone(), size.into()), usize::lt) {
            return;
        }
        // The right word may bring the next fault to light, so it need not lessen their number.
        if let Some(right) = wording::closest(word, &offered) {
            self.attempt((token.clone(), right.into()), usize::le);
        }
    }
}

fn operator(written: &str, token: &Range<usize>) -> Option<Splice> {
    let is_field = written[..token.start].ends_with('.');
    let (_, right) =
        OPERATORS.iter().find(|(wrong, _)| wrong.eq_ignore_ascii_case(&written[token.clone()]))?;
    let spaces = if *right == "!" { leading_spaces(&written[token.end..]) } else { 0 };
    (!is_field).then(|| (token.start..token.end + spaces, (*right).into()))
}

/// The functions, or else the fields or the variables, that may follow `before`.
fn offered(scope: &Scope, before: &str, is_call: bool) -> Vec<String> {
    if !is_call && !before.trim_end_matches('?').ends_with('.') {
        return BARE_WORDS.map(String::from).into();
    }
    let items = assist::complete(scope, &Source::new("", before), 0, before.len()).map(|found| found.items);
    let fitting = items.into_iter().flatten().filter(|item| item.insert.ends_with('(') == is_call);
    fitting.map(|item| item.label).collect()
}

/// The longest of `fields` that is written at `start` as the schema names it, where a rule must escape it.
fn escaped_field(written: &str, start: usize, fields: &[&str]) -> Option<Splice> {
    let rest = &written[start..];
    let run = rest.split(|c| !is_word(c) && !".-/".contains(c)).next()?;
    let ends = run.rmatch_indices(|c| !is_word(c)).map(|(end, _)| end);
    std::iter::once(run.len()).chain(ends).find_map(|end| {
        let name = &run[..end];
        let escaped = cel::escape(name).filter(|escaped| escaped != name && fields.contains(&&**escaped))?;
        Some((start..start + end, escaped.into_owned()))
    })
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

pub fn leading_spaces(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
