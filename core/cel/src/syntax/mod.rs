//! Text to tree: a recursive-descent parser for CEL's grammar, with the real parser's limits.
//!
//! Mirrors `Parser.Parse` in github.com/google/cel-go/parser, and its grammar `gen/CEL.g4`.

mod cursor;
mod lexer;
mod literal;
mod macros;

use self::cursor::{Cursor, END, Failed};
use self::lexer::*;
use super::Dialect;
use super::ast::{Call, Element, Expr, Initializer, Node, Selection};
use super::value::Val;
use api::Issue;

const MAX_CODE_POINTS: usize = 100_000;
const MAX_DEPTH: u16 = 250;
/// Our own limit: the real parser counts neither lists, calls nor logic, and has a stack that grows.
pub const MAX_HEIGHT: u16 = 512;

const RESERVED: &[&str] = &[
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

const NUMBERS: Kinds = INT | FLOAT;
const LITERALS: Kinds = NUMBERS | UINT | STRING | BYTES | KEYWORDS;
const PRIMARY: Kinds = LITERALS | IDENT | DOT | MINUS | OPEN_PAREN | OPEN_BRACKET | OPEN_BRACE;
const OPERAND: Kinds = PRIMARY | NOT;
const FIELD: Kinds = IDENT | QUOTED_IDENT;
const SUMS: Kinds = PLUS | MINUS;
const AFTER_OPERAND: Kinds = PRODUCTS | SUMS | RELATIONS | AND | OR | END;
const AFTER_PRIMARY: Kinds = DOT | OPEN_BRACKET | END;

pub fn parse(source: &str, dialect: Dialect) -> Result<Expr, Vec<Issue>> {
    let size = source.chars().count();
    if size > MAX_CODE_POINTS {
        let message =
            format!("expression code point size exceeds limit: size: {size}, limit {MAX_CODE_POINTS}");
        return Err(vec![Issue::nowhere(message)]);
    }
    let mut parser =
        Parser { cursor: Cursor::new(source), dialect, depths: [0; 3], issues: Vec::new(), partial: None };
    let expr = parser.expression(EOF);
    let end = parser.cursor.expect(EOF, 0);
    parser.cursor.leave(end);
    let mut issues = parser.cursor.issues;
    if !parser.cursor.has_given_up {
        issues.append(&mut parser.issues);
    }
    if issues.is_empty() { Ok(expr) } else { Err(issues) }
}

pub fn is_identifier(name: &str) -> bool {
    matches!(lexer::tokenize(name).0.first(), Some(token) if token.kind == IDENT && token.text == name)
        && !is_reserved(name)
}

/// Whether a name is one that an expression can't use for a variable.
pub fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name)
}

struct Parser<'s> {
    cursor: Cursor<'s>,
    dialect: Dialect,
    /// How deep each `Nesting` is.
    depths: [u16; 3],
    /// Faults of what is grammatical: literals out of range, misused macros.
    issues: Vec<Issue>,
    /// What the rule that has just failed had built. A macro around it judges that as its argument.
    partial: Option<Expr>,
}

#[derive(Clone, Copy)]
enum Nesting {
    Expression,
    Relation,
    Arithmetic,
}

impl<'s> Parser<'s> {
    fn expression(&mut self, follow: Kinds) -> Expr {
        self.descend(Nesting::Expression);
        self.cursor.enter(follow);
        let result = self.conditional();
        self.ascend(Nesting::Expression);
        self.finish(result, Issue::UNPLACED)
    }

    fn conditional(&mut self) -> Result<Expr, Failed> {
        let condition = self.logic(OR, QUESTION | END);
        let Some(question) = self.cursor.take(QUESTION) else { return Ok(condition) };
        let then = self.logic(OR, COLON);
        self.cursor.expect(COLON, OPERAND).map_err(|_| self.unfinished(question.at))?;
        let otherwise = self.expression(END);
        Ok(self.operation(question.at, Node::Conditional(Box::new([condition, then, otherwise]))))
    }

    /// Terms joined by `operator`, which is `OR` or `AND`.
    fn logic(&mut self, operator: Kinds, follow: Kinds) -> Expr {
        self.cursor.enter(follow);
        let mut terms = Vec::new();
        let mut positions = Vec::new();
        loop {
            terms.push(if operator == OR { self.logic(AND, END) } else { self.relation() });
            let Some(token) = self.cursor.take(operator) else { break };
            positions.push(token.at);
        }
        self.cursor.leave(Ok(()));
        match positions.get(positions.len() / 2) {
            Some(&middle) => self.node(middle, Node::Logic { decided_by: operator == OR, terms }),
            None => terms.pop().unwrap_or_else(|| placeholder(0)),
        }
    }

    fn relation(&mut self) -> Expr {
        self.descend(Nesting::Relation);
        let mut left = self.arithmetic(SUMS | PRODUCTS);
        while let Some(operator) = self.cursor.take(RELATIONS) {
            self.descend(Nesting::Relation);
            let right = self.arithmetic(SUMS | PRODUCTS);
            self.ascend(Nesting::Relation);
            left = self.binary(left, operator, right);
        }
        self.ascend(Nesting::Relation);
        left
    }

    fn arithmetic(&mut self, operators: Kinds) -> Expr {
        self.descend(Nesting::Arithmetic);
        self.cursor.enter(AFTER_OPERAND);
        let start = self.cursor.peek(0).at;
        let first = self.unary();
        let mut left = self.finish(first, start);
        while let Some(operator) = self.cursor.take(operators) {
            let right = self.arithmetic(if operator.kind & SUMS != 0 { PRODUCTS } else { 0 });
            left = self.binary(left, operator, right);
        }
        self.ascend(Nesting::Arithmetic);
        left
    }

    fn binary(&mut self, left: Expr, operator: Token, right: Expr) -> Expr {
        let name = if operator.text == "in" { "@in".to_owned() } else { format!("_{}_", operator.text) };
        self.operation(operator.at, function(name, vec![left, right]))
    }

    fn unary(&mut self) -> Result<Expr, Failed> {
        self.cursor.synchronize(OPERAND)?;
        let first = self.cursor.peek(0);
        match first.kind {
            MINUS if self.cursor.sees(1, NUMBERS) => return self.member(),
            MINUS if !self.cursor.sees(1, PRIMARY) => return Err(self.cursor.no_alternative(OPERAND, 1)),
            MINUS | NOT => {}
            kind if kind & PRIMARY != 0 => return self.member(),
            _ => return Err(self.cursor.no_alternative(OPERAND, 0)),
        }
        let mut is_applied = false;
        while self.cursor.take(first.kind).is_some() {
            is_applied = !is_applied;
            self.cursor.synchronize_loop(PRIMARY | first.kind);
            if first.kind == MINUS && !self.cursor.sees(0, PRIMARY) {
                return Err(self.cursor.no_alternative(MINUS, 0));
            }
            if first.kind == MINUS && self.cursor.sees(0, MINUS) && !self.cursor.sees(1, PRIMARY) {
                return Err(self.cursor.no_alternative(MINUS, 1));
            }
        }
        let operand = self.member()?;
        Ok(if is_applied {
            self.node(first.at, function(format!("{}_", first.text), vec![operand]))
        } else {
            operand
        })
    }

    fn member(&mut self) -> Result<Expr, Failed> {
        self.cursor.enter(AFTER_PRIMARY);
        let primary = self.primary();
        let mut operand = self.finish(primary, Issue::UNPLACED);
        loop {
            operand = match self.cursor.peek(0).kind {
                DOT => self.selection(operand)?,
                OPEN_BRACKET => self.index(operand)?,
                _ => return Ok(operand),
            };
        }
    }

    fn selection(&mut self, operand: Expr) -> Result<Expr, Failed> {
        if !self.cursor.sees(1, FIELD | QUESTION) {
            let failed = self.cursor.no_alternative(DOT, 1);
            return self.closed(operand, Err(failed));
        }
        let dot = self.cursor.peek(0);
        self.cursor.take(DOT);
        if self.cursor.sees(0, IDENT) && self.cursor.sees(1, OPEN_PAREN) {
            return self.call("", Some(operand));
        }
        let selection = self.optional_mark();
        let start = self.cursor.peek(0).at;
        let field = self.field_name(start, AFTER_PRIMARY);
        Ok(self.operation(dot.at, Node::Select(Box::new(operand), field.into(), selection)))
    }

    /// A fault in the name is reported at `start`.
    fn field_name(&mut self, start: usize, follow: Kinds) -> &'s str {
        self.cursor.enter(follow);
        let token = self
            .cursor
            .synchronize(FIELD)
            .and_then(|()| self.cursor.take(FIELD).ok_or_else(|| self.cursor.no_alternative(FIELD, 0)));
        let Some(token) = self.cursor.leave(token) else {
            self.issues.push(Issue::new(start, "unsupported ident kind"));
            return "";
        };
        if token.kind == QUOTED_IDENT {
            if self.dialect.release().has_cel_go_29() {
                return token.text.trim_matches('`');
            }
            self.issues.push(Issue::new(start, "unsupported syntax: '`'"));
        }
        token.text
    }

    fn index(&mut self, operand: Expr) -> Result<Expr, Failed> {
        let bracket = self.cursor.peek(0);
        self.cursor.take(OPEN_BRACKET);
        self.cursor.synchronize(OPERAND | QUESTION).map_err(|_| self.unfinished(bracket.at))?;
        let selection = self.optional_mark();
        let index = self.expression(CLOSE_BRACKET);
        let end = self.cursor.expect(CLOSE_BRACKET, AFTER_PRIMARY);
        let expr = self.operation(bracket.at, Node::Index(Box::new([operand, index]), selection));
        self.closed(expr, end)
    }

    fn optional_mark(&mut self) -> Selection {
        self.cursor.take(QUESTION).map_or(Selection::Required, |_| Selection::Optional)
    }

    fn primary(&mut self) -> Result<Expr, Failed> {
        self.cursor.synchronize(PRIMARY)?;
        match self.cursor.peek(0).kind {
            DOT if !self.cursor.sees(1, IDENT) => Err(self.cursor.no_alternative(PRIMARY, 1)),
            DOT | IDENT => self.named(),
            OPEN_PAREN => {
                self.cursor.take(OPEN_PAREN);
                let inner = self.expression(CLOSE_PAREN);
                let end = self.cursor.expect(CLOSE_PAREN, END);
                self.closed(inner, end)
            }
            OPEN_BRACKET => self.list(),
            OPEN_BRACE => self.map(),
            _ => self.literal(),
        }
    }

    fn literal(&mut self) -> Result<Expr, Failed> {
        let first = self.cursor.peek(0);
        if first.kind == MINUS && !self.cursor.sees(1, NUMBERS) {
            return Err(self.cursor.no_alternative(LITERALS, 1));
        }
        let sign = self.cursor.take(MINUS).map_or("", |minus| minus.text);
        let token = self.cursor.take(LITERALS).ok_or_else(|| self.cursor.no_alternative(PRIMARY, 0))?;
        Ok(match literal::value(&token, sign, self.dialect.release()) {
            Ok(value) => Expr::new(first.at, Node::Constant(value)),
            Err(message) => self.fault(first.at, message),
        })
    }

    /// A variable, a call or a message, each perhaps after a dot.
    fn named(&mut self) -> Result<Expr, Failed> {
        let start = self.cursor.peek(0).at;
        let prefix = self.cursor.take(DOT).map_or("", |dot| dot.text);
        let mut ahead = 1;
        while self.cursor.sees(ahead, DOT) && self.cursor.sees(ahead + 1, IDENT) {
            ahead += 2;
        }
        if self.cursor.sees(ahead, OPEN_BRACE) {
            return self.message(prefix);
        }
        let name = self.cursor.peek(0);
        let reported = self.issues.len();
        let expr = if self.cursor.sees(1, OPEN_PAREN) {
            self.call(prefix, None)
        } else {
            self.cursor.take(IDENT);
            Ok(Expr::new(name.at, Node::Ident([prefix, name.text].concat().into())))
        };
        if is_reserved(name.text) {
            self.issues.truncate(reported);
            let fault = self.fault(start, format!("reserved identifier: {}", name.text));
            return expr.and(Ok(fault));
        }
        expr
    }

    fn call(&mut self, prefix: &str, receiver: Option<Expr>) -> Result<Expr, Failed> {
        let name = self.cursor.peek(0);
        let paren = self.cursor.peek(1);
        self.cursor.take(IDENT);
        self.cursor.take(OPEN_PAREN);
        let is_method = receiver.is_some();
        let mut args = Vec::from_iter(receiver);
        let follow = if is_method { AFTER_PRIMARY } else { END };
        let end = self.arguments(&mut args).and_then(|()| self.cursor.expect(CLOSE_PAREN, follow));
        let call = Call::new([prefix, name.text].concat(), is_method, args);
        let expr = match macros::recognize(call, paren.at, self.dialect) {
            Ok(node) if is_method => self.operation(paren.at, node),
            Ok(node) => self.node(paren.at, node),
            Err((at, message)) => self.fault(at, message),
        };
        self.closed(expr, end)
    }

    fn arguments(&mut self, args: &mut Vec<Expr>) -> Result<(), Failed> {
        self.cursor.synchronize(OPERAND | CLOSE_PAREN)?;
        let mut has_more = self.cursor.sees(0, OPERAND);
        while has_more {
            args.push(self.expression(COMMA | CLOSE_PAREN));
            has_more = self.cursor.take(COMMA).is_some();
        }
        Ok(())
    }

    fn list(&mut self) -> Result<Expr, Failed> {
        let mut items = Vec::new();
        let at = self.bracketed(OPERAND, CLOSE_BRACKET, &mut |parser| {
            items.push(parser.element(COMMA | END));
            Ok(())
        })?;
        Ok(self.node(at, Node::List(items)))
    }

    fn map(&mut self) -> Result<Expr, Failed> {
        let mut entries = Vec::new();
        let at = self.bracketed(OPERAND, CLOSE_BRACE, &mut |parser| {
            let reported = parser.issues.len();
            let Element { value: key, is_optional } = parser.element(COLON);
            parser.cursor.expect(COLON, OPERAND).inspect_err(|_| parser.issues.truncate(reported))?;
            entries.push((key, Element { value: parser.expression(COMMA | END), is_optional }));
            Ok(())
        })?;
        Ok(self.node(at, Node::Map(entries)))
    }

    fn message(&mut self, prefix: &str) -> Result<Expr, Failed> {
        let mut name = prefix.to_owned();
        while let Some(part) = self.cursor.take(IDENT | DOT) {
            name += part.text;
        }
        let start = self.cursor.peek(1).at;
        let mut fields = Vec::new();
        let at = self.bracketed(FIELD, CLOSE_BRACE, &mut |parser| {
            let mut is_optional = false;
            let mut field = String::new();
            parser.cursor.enter(COLON);
            let named = parser.cursor.synchronize(FIELD | QUESTION).map(|()| {
                is_optional = parser.optional_mark() == Selection::Optional;
                field += parser.field_name(start, END);
            });
            parser.cursor.leave(named);
            let at = parser.cursor.peek(0).at;
            parser.cursor.expect(COLON, OPERAND)?;
            let element = Element { value: parser.expression(COMMA | END), is_optional };
            fields.push(Initializer { field, at, element });
            Ok(())
        })?;
        Ok(self.node(at, Node::Message(name.into(), fields)))
    }

    /// The opening bracket, whose position is returned, entries that start with `first`, and `close`.
    fn bracketed(
        &mut self,
        first: Kinds,
        close: Kinds,
        entry: &mut dyn FnMut(&mut Self) -> Result<(), Failed>,
    ) -> Result<usize, Failed> {
        let open = self.cursor.peek(0);
        self.cursor.take(open.kind);
        let first = first | QUESTION;
        self.cursor.synchronize(first | COMMA | close).map_err(|_| self.unfinished(open.at))?;
        if self.cursor.sees(0, first) {
            self.cursor.enter(COMMA | close);
            let mut entries = entry(self);
            while entries.is_ok() && self.cursor.sees(0, COMMA) && self.cursor.sees(1, first) {
                self.cursor.take(COMMA);
                entries = entry(self);
            }
            self.cursor.leave(entries);
        }
        self.cursor.synchronize(COMMA | close).map_err(|_| self.unfinished(open.at))?;
        self.cursor.take(COMMA);
        self.cursor.expect(close, END).map_err(|_| self.unfinished(open.at))?;
        Ok(open.at)
    }

    fn element(&mut self, follow: Kinds) -> Element {
        let is_optional = self.optional_mark() == Selection::Optional;
        Element { value: self.expression(follow), is_optional }
    }

    fn closed(&mut self, expr: Expr, end: Result<(), Failed>) -> Result<Expr, Failed> {
        match end {
            Ok(()) => return Ok(expr),
            Err(_) => self.partial = Some(expr),
        }
        Err(Failed)
    }

    fn unfinished(&mut self, at: usize) -> Failed {
        self.partial = Some(placeholder(at));
        Failed
    }

    /// Ends a rule. One that failed before it had built anything stands at `start`.
    fn finish(&mut self, result: Result<Expr, Failed>, start: usize) -> Expr {
        self.cursor.leave(result).or(self.partial.take()).unwrap_or_else(|| placeholder(start))
    }

    fn fault(&mut self, at: usize, message: impl Into<String>) -> Expr {
        self.issues.push(Issue::new(at, message));
        placeholder(at)
    }

    fn descend(&mut self, nesting: Nesting) {
        self.depths[nesting as usize] += 1;
        if self.depths[nesting as usize] > MAX_DEPTH {
            self.cursor.give_up(Issue::nowhere(format!("expression recursion limit exceeded: {MAX_DEPTH}")));
        }
    }

    fn ascend(&mut self, nesting: Nesting) {
        self.depths[nesting as usize] -= 1;
    }

    fn operation(&mut self, at: usize, node: Node) -> Expr {
        let mut expr = self.node(at, node);
        expr.height.operations += 1;
        self.limited(expr)
    }

    fn node(&mut self, at: usize, node: Node) -> Expr {
        self.limited(Expr::above_children(at, node))
    }

    /// Cuts a tree that is too high, since even dropping it would recurse.
    fn limited(&mut self, expr: Expr) -> Expr {
        if expr.height.operations <= MAX_DEPTH && expr.height.nodes <= MAX_HEIGHT {
            return expr;
        }
        let issue = Issue::nowhere("max recursion depth exceeded");
        if !self.issues.contains(&issue) {
            self.issues.push(issue);
        }
        placeholder(expr.at)
    }
}

fn function(name: String, args: Vec<Expr>) -> Node {
    Node::Call(Box::new(Call::new(name, false, args)))
}

/// Stands for what could not be parsed, in a tree that is never checked.
fn placeholder(at: usize) -> Expr {
    Expr::new(at, Node::Constant(Val::Null))
}
