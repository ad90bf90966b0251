//! Go's `text/template` over JSON, with the functions that kubectl adds.

mod functions;
mod parse;
mod printf;
mod run;

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use super::jsonpath::MissingKeys;

pub struct Template {
    source: String,
    body: Vec<Node>,
    defined: Vec<(String, Vec<Node>)>,
}

enum Node {
    Text(String),
    Print(Pipeline),
    /// `if`, `with` or `range`.
    Control {
        keyword: Keyword,
        pipeline: Pipeline,
        body: Vec<Node>,
        otherwise: Vec<Node>,
    },
    Call {
        name: String,
        argument: Option<Pipeline>,
        span: Range<usize>,
    },
    Leave(Flow),
}

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    If,
    With,
    Range,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

struct Pipeline {
    variables: Vec<String>,
    /// `=` and not `:=`.
    assigns: bool,
    commands: Vec<Vec<Operand>>,
}

struct Operand {
    base: Base,
    fields: Vec<String>,
    span: Range<usize>,
}

enum Base {
    Dot,
    Variable(String),
    Literal(Value),
    Function(String),
    Nested(Pipeline),
}

/// Data is borrowed. What the template itself made is owned, and its integers are Go's `int`.
type Data<'a> = Cow<'a, Value>;

impl Template {
    /// The error is Go's text, for a template named `output`.
    pub fn parse(source: &str) -> Result<Self, String> {
        parse::template(source)
    }

    /// What is printed before an error stays in `out`.
    pub fn render(&self, root: &Value, missing: MissingKeys, out: &mut String) -> Result<(), String> {
        run::template(self, root, missing, out)
    }
}

fn is_true(value: &Value) -> bool {
    match value {
        Value::Bool(truth) => *truth,
        Value::Number(number) => number.as_f64() != Some(0.0),
        _ => functions::length(value).is_some_and(|length| length > 0),
    }
}

/// A part of a value, borrowed if the whole is.
fn part<'a>(whole: &Data<'a>, pick: &dyn Fn(&Value) -> Option<&Value>) -> Option<Data<'a>> {
    match whole {
        Cow::Borrowed(value) => pick(value).map(Cow::Borrowed),
        Cow::Owned(value) => pick(value).cloned().map(Cow::Owned),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_ends() {
        let cases = [
            (
                r#"{{define "a"}}{{template "a"}}{{end}}{{template "a"}}"#.to_owned(),
                "exceeded maximum template depth",
            ),
            (r#"{{$x := "ab"}}{{range 99}}{{$x = print $x $x}}{{end}}"#.to_owned(), "runs for too long"),
            (
                r#"{{$x := printf "%999d" 1}}{{range 9}}{{$x = print"#.to_owned()
                    + &" $x".repeat(9999)
                    + "}}{{end}}",
                "runs for too long",
            ),
            ("{{$a, $b, $c := 1}}".to_owned(), "too many declarations in command"),
            (format!("{{{{{}1", "(".repeat(9999)), "max expression depth exceeded"),
            ("{{if 1}}".repeat(9999), "max expression depth exceeded"),
        ];
        for (source, message) in cases {
            let result = Template::parse(&source)
                .and_then(|t| t.render(&Value::Null, MissingKeys::Allow, &mut String::new()));
            assert!(result.unwrap_err().contains(message), "{message}");
        }
    }
}
