//! Reads a Go template.
//!
//! Mirrors `Tree.Parse` in text/template/parse.

use serde_json::Value;

use super::{Base, Flow, Keyword, Node, Operand, Pipeline, Template, functions};
use crate::scan::{is_word, split_while};
use crate::{go, literal, strconv};

const MAX_NESTING: usize = 32;
const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

pub(super) fn template(source: &str) -> Result<Template, String> {
    let mut parser =
        Parser { source, rest: source, variables: vec!["$"], ranges: 0, depth: 0, defined: Vec::new() };
    let body = parser.nodes().and_then(|(body, end)| match end {
        "" => Ok(body),
        _ => Err(format!("unexpected {{{{{end}}}}}")),
    });
    let line = 1 + source[..parser.at()].matches('\n').count();
    let body = body.map_err(|message| format!("template: output:{line}: {message}"))?;
    Ok(Template { source: source.into(), body, defined: parser.defined })
}

struct Parser<'a> {
    source: &'a str,

    rest: &'a str,
    variables: Vec<&'a str>,
    /// How many ranges are open.
    ranges: usize,
    depth: usize,
    defined: Vec<(String, Vec<Node>)>,
}

impl<'a> Parser<'a> {
    fn at(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches(SPACE);
    }

    /// The first `skip` bytes, and the letters and digits that follow.
    fn word(&mut self, skip: usize) -> &'a str {
        let length = self.rest.len() - split_while(&self.rest[skip..], is_word).1.len();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        word
    }

    fn at_close(&self) -> bool {
        self.rest.starts_with("}}") || self.rest.starts_with("-}}")
    }

    fn close(&mut self, context: &str) -> Result<(), String> {
        self.skip_space();
        if self.eat("-}}") {
            self.skip_space();
        } else if !self.eat("}}") {
            return Err(self.unexpected(context));
        }
        Ok(())
    }

    fn unexpected(&self, context: &str) -> String {
        match self.rest.chars().next() {
            None => "unclosed action".into(),
            Some(')') => "unexpected right paren".into(),
            Some(c) => format!("unexpected {} in {context}", go::quote(&c.to_string())),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        if self.depth == MAX_NESTING {
            return Err("max expression depth exceeded".into());
        }
        self.depth += 1;
        let parsed = parse(self)?;
        self.depth -= 1;
        Ok(parsed)
    }

    /// Reads up to the end of the text, or through the word `end` or `else`, and says which it was.
    fn nodes(&mut self) -> Result<(Vec<Node>, &'a str), String> {
        let mut nodes = Vec::new();
        while let Some((text, action)) = self.rest.split_once("{{") {
            let trimmed = action.strip_prefix('-').filter(|after| after.starts_with(SPACE));
            nodes
                .push(Node::Text(if trimmed.is_some() { text.trim_end_matches(SPACE) } else { text }.into()));
            self.rest = trimmed.unwrap_or(action).trim_start_matches(SPACE);
            let start = self.rest;
            match self.word(0) {
                "" if self.eat("/*") => {
                    self.rest = self.rest.split_once("*/").ok_or("unclosed comment")?.1;
                    self.close("comment")?;
                }
                end @ ("end" | "else") => return Ok((nodes, end)),
                keyword @ ("if" | "with" | "range") => nodes.push(self.control(keyword)?),
                keyword @ ("define" | "template" | "block") => nodes.extend(self.named(keyword)?),
                word @ ("break" | "continue") if self.ranges == 0 => {
                    return Err(format!("{{{{{word}}}}} outside {{{{range}}}}"));
                }
                word @ ("break" | "continue") => {
                    self.close(word)?;
                    nodes.push(Node::Leave(if word == "break" { Flow::Break } else { Flow::Continue }));
                }
                _ => {
                    self.rest = start;
                    nodes.push(Node::Print(self.pipeline("command")?));
                    self.close("operand")?;
                }
            }
        }
        nodes.push(Node::Text(std::mem::take(&mut self.rest).into()));
        Ok((nodes, ""))
    }

    fn through_end(&mut self) -> Result<Vec<Node>, String> {
        match self.nested(Self::nodes)? {
            (nodes, "end") => self.close("end").map(|()| nodes),
            (_, "") => Err("unexpected EOF".into()),
            _ => Err("expected end; found {{else}}".into()),
        }
    }

    fn control(&mut self, word: &str) -> Result<Node, String> {
        let keyword = match word {
            "if" => Keyword::If,
            "with" => Keyword::With,
            _ => Keyword::Range,
        };
        let scope = self.variables.len();
        let ranges = self.ranges;
        let pipeline = self.pipeline(word)?;
        self.close(word)?;
        self.ranges += usize::from(keyword == Keyword::Range);
        let (body, end) = self.nested(Self::nodes)?;
        self.ranges = ranges;
        self.skip_space();
        let otherwise = match end {
            "" => return Err("unexpected EOF".into()),
            "else" if keyword != Keyword::Range && self.eat(word) => {
                vec![self.nested(|parser| parser.control(word))?]
            }
            "else" => self.close(end).and_then(|()| self.through_end())?,
            _ => self.close(end).map(|()| Vec::new())?,
        };
        self.variables.truncate(scope);
        Ok(Node::Control { keyword, pipeline, body, otherwise })
    }

    /// `define` names a template, `template` runs one, and `block` does both.
    fn named(&mut self, keyword: &str) -> Result<Option<Node>, String> {
        self.skip_space();
        let start = self.at();
        let name = self.string()?.ok_or_else(|| self.unexpected(&format!("{keyword} clause")))?;
        let span = start..self.at();
        self.skip_space();
        let argument =
            (keyword != "define" && !self.at_close()).then(|| self.pipeline(keyword)).transpose()?;
        self.close(keyword)?;
        if keyword != "template" {
            let outer = (std::mem::replace(&mut self.variables, vec!["$"]), std::mem::take(&mut self.ranges));
            let body = self.through_end()?;
            (self.variables, self.ranges) = outer;
            self.defined.push((name.clone(), body));
        }
        Ok((keyword != "define").then_some(Node::Call { name, argument, span }))
    }

    fn pipeline(&mut self, context: &str) -> Result<Pipeline, String> {
        let (variables, assigns) = self.declarations();
        if variables.len() > 1 + usize::from(context == "range") {
            return Err(format!("too many declarations in {context}"));
        }
        let mut commands = vec![Vec::new()];
        loop {
            self.skip_space();
            if self.at_close() || self.rest.starts_with(')') {
                break;
            }
            match commands.last_mut() {
                Some(command) if !command.is_empty() && self.eat("|") => commands.push(Vec::new()),
                Some(command) => {
                    command.push(self.operand(if command.is_empty() { context } else { "operand" })?)
                }
                None => break,
            }
        }
        commands.retain(|command| !command.is_empty());
        if commands.is_empty() {
            return Err(format!("missing value for {context}"));
        }
        self.variables.extend(&variables);
        Ok(Pipeline { variables: variables.into_iter().map(String::from).collect(), assigns, commands })
    }

    /// The variables before `:=` or `=`, and whether it is the latter.
    fn declarations(&mut self) -> (Vec<&'a str>, bool) {
        let start = self.rest;
        let mut names = Vec::new();
        loop {
            self.skip_space();
            if !self.rest.starts_with('$') {
                break;
            }
            names.push(self.word(1));
            self.skip_space();
            let assigns = self.eat("=");
            if assigns || self.eat(":=") {
                return (names, assigns);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.rest = start;
        (Vec::new(), false)
    }

    fn operand(&mut self, context: &str) -> Result<Operand, String> {
        let start = self.at();
        let at_field = |rest: &str| rest.strip_prefix('.').is_some_and(|name| name.starts_with(is_word));
        let base = if let Some(text) = self.string()? {
            Base::Literal(text.into())
        } else if self.rest.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit()) {
            Base::Literal(self.number()?)
        } else if self.eat("'") {
            Base::Literal(self.character()?)
        } else if at_field(self.rest) || self.eat(".") {
            Base::Dot
        } else if self.eat("(") {
            let pipeline = self.nested(|parser| parser.pipeline("parenthesized pipeline"))?;
            self.eat(")").then_some(Base::Nested(pipeline)).ok_or("unclosed left paren")?
        } else {
            match self.word(usize::from(self.rest.starts_with('$'))) {
                "" => return Err(self.unexpected(context)),
                "nil" => Base::Literal(Value::Null),
                truth @ ("true" | "false") => Base::Literal((truth == "true").into()),
                name if self.variables.contains(&name) => Base::Variable(name.into()),
                name if name.starts_with('$') => {
                    return Err(format!("undefined variable {}", go::quote(name)));
                }
                name if functions::exists(name) => Base::Function(name.into()),
                name => return Err(format!("function {} not defined", go::quote(name))),
            }
        };
        let mut fields = Vec::new();
        while at_field(self.rest) && self.eat(".") {
            fields.push(self.word(0).into());
        }
        match self.rest.chars().next() {
            Some(c) if !SPACE.contains(&c) && !"|),:(".contains(c) && !self.rest.starts_with("}}") => {
                Err(format!("bad character {}", go::code_point(c)))
            }
            _ => Ok(Operand { base, fields, span: start..self.at() }),
        }
    }

    fn number(&mut self) -> Result<Value, String> {
        let text;
        (text, self.rest) = split_while(self.rest, |c| is_word(c) || "+-.".contains(c));
        let integer =
            strconv::parse_prefixed(&text.replace('_', "")).and_then(|number| i64::try_from(number).ok());
        let number = integer.map(Value::from).or_else(|| strconv::parse_float_literal(text).map(Value::from));
        number.ok_or_else(|| format!("bad number syntax: {}", go::quote(text)))
    }

    /// What follows `'`. It stands for its code point.
    fn character(&mut self) -> Result<Value, String> {
        let (body, rest) = self.rest.split_at(literal::find_unescaped(self.rest, |c| c == '\'' || c == '\n'));
        self.rest = rest.strip_prefix('\'').ok_or("unterminated character constant")?;
        let code = literal::unescape(body, '\'').and_then(|text| text.parse::<char>().ok());
        code.map(|code| u32::from(code).into())
            .ok_or_else(|| format!("malformed character constant: '{body}'"))
    }

    fn string(&mut self) -> Result<Option<String>, String> {
        if self.eat("`") {
            let (text, rest) = self.rest.split_once('`').ok_or("unterminated raw quoted string")?;
            self.rest = rest;
            return Ok(Some(text.into()));
        }
        if !self.eat("\"") {
            return Ok(None);
        }
        let end = literal::find_unescaped(self.rest, |c| c == '"' || c == '\n');
        let (body, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix('"').ok_or("unterminated quoted string")?;
        literal::unescape(body, '"').map(Some).ok_or_else(|| "invalid syntax".into())
    }
}
