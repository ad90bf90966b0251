//! Moves over the tokens, and gets past syntax errors in the way of the real parser's generator
//! (ANTLR), so that the second and third message are the real ones too: drop one token, pretend
//! one, or skip to something that an enclosing rule can go on with.
//!
//! Mirrors `DefaultErrorStrategy` in github.com/antlr4-go/antlr/v4.

use super::lexer::{self, DOT, EOF, KEYWORDS, Kinds, Token};
use api::Issue;

/// In a set of kinds that may follow: the enclosing rule may also end here.
pub const END: Kinds = 1 << 63;

const MAX_RECOVERIES: usize = 30;
const MAX_SKIPPED_TOKENS: usize = 256;
const MAX_ERRORS: usize = 100;

/// The current rule cannot go on. The error is reported; `Cursor::leave` recovers from it.
pub struct Failed;

pub struct Cursor<'s> {
    source: &'s str,
    tokens: Vec<Token<'s>>,
    /// Text that formed no token, last first. It is reported when the parser looks past it.
    unrecognized: Vec<Token<'s>>,
    skipped: Vec<Token<'s>>,
    position: usize,
    /// What may follow each rule that is being parsed.
    follows: Vec<Kinds>,
    /// Errors are not reported again until a token has matched.
    is_recovering: bool,
    /// What was expected at each failure since the last match, and the position of those failures.
    failures: (usize, Vec<Kinds>),
    expected: Kinds,
    recoveries: usize,
    pub issues: Vec<Issue>,
    /// A limit was passed: only `EOF` is left, and nothing more is reported.
    pub has_given_up: bool,
}

impl<'s> Cursor<'s> {
    pub fn new(source: &'s str) -> Self {
        let (tokens, skipped) = lexer::tokenize(source);
        Self {
            source,
            tokens,
            unrecognized: skipped.iter().rev().copied().collect(),
            skipped,
            position: 0,
            follows: Vec::new(),
            is_recovering: false,
            failures: (0, Vec::new()),
            expected: 0,
            recoveries: 0,
            issues: Vec::new(),
            has_given_up: false,
        }
    }

    pub fn peek(&mut self, ahead: usize) -> Token<'s> {
        let end = Token { kind: EOF, at: self.source.len(), text: "<EOF>" };
        let token = self.tokens.get(self.position + ahead).copied().unwrap_or(end);
        while let Some(stretch) = self.unrecognized.pop_if(|stretch| stretch.at < token.at) {
            self.push(lexer::unrecognized(&stretch));
        }
        if self.has_given_up { end } else { token }
    }

    pub fn sees(&mut self, ahead: usize, kinds: Kinds) -> bool {
        self.peek(ahead).kind & kinds != 0
    }

    /// Takes the next token if it is of one of these kinds.
    pub fn take(&mut self, kinds: Kinds) -> Option<Token<'s>> {
        let token = self.peek(0);
        (token.kind & kinds != 0).then(|| {
            self.matched();
            self.position += 1;
            token
        })
    }

    /// Takes a token that must come, and after which `then` may come.
    pub fn expect(&mut self, kind: Kinds, then: Kinds) -> Result<(), Failed> {
        if self.take(kind).is_some() {
            return Ok(());
        }
        self.count_recovery();
        if self.drop_one(kind) {
            self.position += 1;
            return Ok(());
        }
        let mut acceptable = then;
        for follow in self.follows.iter().rev() {
            if acceptable & END != 0 {
                acceptable = acceptable & !END | follow;
            }
        }
        let token = self.peek(0);
        if token.kind & acceptable == 0 {
            return Err(self.mismatch(kind));
        }
        self.report(token.at, format!("missing {} at {}", lexer::describe(kind), quote(token.text)));
        Ok(())
    }

    /// Sees to it that one of these kinds is next, before a choice between them.
    pub fn synchronize(&mut self, kinds: Kinds) -> Result<(), Failed> {
        if self.is_recovering || self.sees(0, kinds) || self.drop_one(kinds) {
            Ok(())
        } else {
            Err(self.mismatch(kinds))
        }
    }

    /// The same after a round of a loop, where any number of tokens may be dropped.
    pub fn synchronize_loop(&mut self, kinds: Kinds) {
        if !self.is_recovering && !self.sees(0, kinds) {
            self.report_extraneous(kinds);
            self.skip_until(kinds, usize::MAX);
        }
    }

    /// No choice among `kinds` fits the tokens up to the one `ahead`.
    pub fn no_alternative(&mut self, kinds: Kinds, ahead: usize) -> Failed {
        let first = self.peek(0);
        let last = self.peek(ahead);
        let end = if last.kind == EOF { last.at } else { last.at + last.text.len() };
        let is_skipped = |at: usize| self.skipped.iter().any(|s| (s.at..s.at + s.text.len()).contains(&at));
        let stretch = self.source.get(first.at..end).unwrap_or_default().char_indices();
        let text: String = stretch.filter(|(at, _)| !is_skipped(first.at + at)).map(|(_, c)| c).collect();
        let message = match first.kind {
            DOT if last.kind & KEYWORDS != 0 && text.len() == last.text.len() + 1 => {
                format!("mismatched input '{}' expecting IDENTIFIER", last.text)
            }
            EOF => "no viable alternative at input '<EOF>'".to_owned(),
            _ => format!("no viable alternative at input {}", quote(&text)),
        };
        self.report(last.at, message);
        self.expected = kinds;
        Failed
    }

    /// Starts a rule that `follow` may follow.
    pub fn enter(&mut self, follow: Kinds) {
        self.follows.push(follow);
    }

    /// Ends a rule. If it failed, skips to a token that one of the rules around it can take.
    pub fn leave<T>(&mut self, result: Result<T, Failed>) -> Option<T> {
        if result.is_err() {
            self.recover();
        }
        self.follows.pop();
        result.ok()
    }

    pub fn give_up(&mut self, issue: Issue) {
        if !self.has_given_up {
            self.issues.push(issue);
        }
        self.has_given_up = true;
    }

    fn recover(&mut self) {
        self.count_recovery();
        // Failing twice in the same way at the same token would loop for ever.
        if self.failures.0 == self.position && self.failures.1.contains(&self.expected) && !self.sees(0, EOF)
        {
            self.position += 1;
        }
        self.failures.0 = self.position;
        self.failures.1.push(self.expected);
        self.skip_until(0, MAX_SKIPPED_TOKENS);
    }

    fn skip_until(&mut self, kinds: Kinds, limit: usize) {
        let stops = self.follows.iter().fold(kinds | EOF, |all, follow| all | follow);
        let start = self.position;
        while !self.sees(0, stops) {
            if self.position - start == limit {
                self.give_up(Issue::nowhere(format!(
                    "error recovery token lookahead limit exceeded: {limit}"
                )));
            }
            self.position += 1;
        }
    }

    fn count_recovery(&mut self) {
        self.recoveries += 1;
        if self.recoveries > MAX_RECOVERIES {
            let message = format!("Syntax error: error recovery attempt limit exceeded: {MAX_RECOVERIES}");
            let at = self.peek(0).at;
            self.give_up(Issue::new(at, message));
        }
    }

    fn drop_one(&mut self, kinds: Kinds) -> bool {
        let helps = self.sees(1, kinds);
        if helps {
            self.report_extraneous(kinds);
            self.position += 1;
            self.matched();
        }
        helps
    }

    fn matched(&mut self) {
        self.is_recovering = false;
        self.failures.1.clear();
    }

    fn mismatch(&mut self, kinds: Kinds) -> Failed {
        let token = self.peek(0);
        self.report(
            token.at,
            format!("mismatched input {} expecting {}", quote(token.text), lexer::describe(kinds)),
        );
        self.expected = kinds | END;
        Failed
    }

    fn report_extraneous(&mut self, kinds: Kinds) {
        let token = self.peek(0);
        self.report(
            token.at,
            format!("extraneous input {} expecting {}", quote(token.text), lexer::describe(kinds)),
        );
    }

    fn report(&mut self, at: usize, message: String) {
        if !std::mem::replace(&mut self.is_recovering, true) {
            self.push(Issue::new(at, format!("Syntax error: {message}")));
        }
    }

    fn push(&mut self, issue: Issue) {
        if self.issues.len() == MAX_ERRORS {
            self.give_up(Issue {
                message: format!("Syntax error: More than {MAX_ERRORS} syntax errors"),
                ..issue
            });
        } else if !self.has_given_up {
            self.issues.push(issue);
        }
    }
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r"))
}
