//! JSON with `${ CEL }` in its strings.

use std::cell::Cell;

use serde_json::{Map, Value};

use crate::kinds::builtin::check::At;
use api::Path;
use cel::{Bindings, Environment, Program, Type, Val};
use text::json::{self, ValueExt};
use text::time::Time;

const MAX_RESULT_BYTES: usize = 8 << 20;
const BYTES_PER_VALUE: usize = 32;
const MAX_RESULT_DEPTH: usize = 64;

pub enum Template {
    Literal(Value),
    /// A string that is one expression, and takes its type.
    Expression(Path, Program),
    Text(Vec<Template>),
    List(Vec<Template>),
    Object(Vec<(Template, Template)>),
}

/// The variables of one reconcile or one review, and what its expressions may still cost.
pub struct Scope {
    variables: Value,
    now: Time,
    budget: Cell<u64>,
    /// The bytes that their results may still take. A result can be far larger than its cost.
    room: Cell<usize>,
}

impl Scope {
    /// `now` is in whole seconds, as the times in objects are.
    pub fn new(now: Time) -> Self {
        Self {
            variables: Value::Null,
            now: Time(now.seconds() * 1000),
            budget: Cell::new(cel::COST_BUDGET),
            room: Cell::new(MAX_RESULT_BYTES),
        }
    }

    pub fn slot(&mut self, name: &str) -> &mut Value {
        self.variables.slot(name)
    }

    pub fn get(&self, name: &str) -> &Value {
        &self.variables[name]
    }

    /// Takes room for `value`, if there is enough and it is not too deep.
    fn admits(&self, value: &Val, depth: usize) -> bool {
        let own = match value {
            Val::Bytes(bytes) => bytes.len(),
            other => other.as_str().map_or(0, str::len),
        };
        let Some(left) =
            self.room.get().checked_sub(own + BYTES_PER_VALUE).filter(|_| depth < MAX_RESULT_DEPTH)
        else {
            return false;
        };
        self.room.set(left);
        let inner = |value: &Val| self.admits(value, depth + 1);
        match value {
            Val::List(items) => items.iter().flatten().all(|item| inner(&item)),
            Val::Map(map) => map.entries().flatten().all(|(key, member)| inner(&key) && inner(&member)),
            Val::Optional(Some(value)) => inner(value),
            _ => true,
        }
    }
}

impl<'a> Bindings<'a> for &'a Scope {
    fn variable(&self, name: &str) -> Option<Result<Val<'a>, cel::Error>> {
        if name == "now" {
            Some(Ok(self.now.into()))
        } else {
            self.variables.get(name).map(|value| Ok(value.into()))
        }
    }
}

/// The environment of a template: `now`, and the given variables of any type.
pub fn environment(variables: &[&str]) -> Environment {
    let base = Environment::extended().variable("now", Type::Timestamp);
    variables.iter().fold(base, |environment, name| environment.variable(name, Type::Dyn))
}

impl Template {
    /// Reports each mistake on the field that holds it.
    pub fn compile(source: &At, environment: &Environment) -> Self {
        match source.value {
            Value::String(text) if is_removal(text) => Self::Literal(Value::Null),
            Value::String(text) => Self::compile_text(text, source, environment),
            Value::Array(_) => {
                Self::List(source.items().map(|item| Self::compile(&item, environment)).collect())
            }
            Value::Object(members) => {
                let member = |key: &String| {
                    let at = source.field(key);
                    (Self::compile_text(key, &at, environment), Self::compile(&at, environment))
                };
                Self::Object(members.keys().map(member).collect())
            }
            other => Self::Literal(other.clone()),
        }
    }

    /// Compiles what must give a boolean, and is true if it is missing.
    pub fn compile_condition(source: &At, environment: &Environment) -> Self {
        let template = Self::compile(source, environment);
        match &template {
            Self::Literal(Value::Null) => return Self::Literal(true.into()),
            Self::Literal(Value::Bool(_)) => {}
            Self::Expression(_, program) if matches!(program.result_type(), Type::Bool | Type::Dyn) => {}
            Self::Expression(_, program) => {
                source.invalid(&format!("must evaluate to bool but got {}", program.result_type()))
            }
            Self::Text(parts) if parts.is_empty() => {}
            _ => source.invalid("must be true, false or one expression, such as ${ a == b }"),
        }
        template
    }

    /// A text with a mistake has no parts.
    fn compile_text(text: &str, source: &At, environment: &Environment) -> Self {
        let (mut parts, mut literal, mut rest) = (Vec::new(), String::new(), text);
        while let Some((before, after)) = rest.split_once("${") {
            if let Some(before) = before.strip_suffix('$') {
                literal.extend([before, "${"]);
                rest = after;
                continue;
            }
            literal.push_str(before);
            let compiled = split_expression(after)
                .ok_or_else(|| "a ${ is never closed; write $${ for the characters themselves".to_owned())
                .and_then(|(code, after)| {
                    Ok((environment.compile(code.trim()).map_err(|error| error.to_string())?, after))
                });
            let (program, after) = match compiled {
                Ok(compiled) => compiled,
                Err(problem) => {
                    source.showing(&text.into()).invalid(&problem);
                    return Self::Text(Vec::new());
                }
            };
            // A block scalar ends in a line break, which is not meant as text.
            if parts.is_empty() && literal.is_empty() && matches!(after, "" | "\n") {
                return Self::Expression(source.path.clone(), program);
            }
            parts.extend([
                Self::Literal(std::mem::take(&mut literal).into()),
                Self::Expression(source.path.clone(), program),
            ]);
            rest = after;
        }
        let last = Self::Literal((literal + rest).into());
        if parts.is_empty() {
            return last;
        }
        parts.push(last);
        Self::Text(parts)
    }

    /// A member or item whose expression gives null, or an empty optional, is left out. The error names the field.
    pub fn render(&self, scope: &Scope) -> Result<Value, String> {
        Ok(match self {
            Self::Literal(value) => value.clone(),
            Self::Expression(path, program) => {
                let evaluation = program.evaluate(&scope);
                let left = scope.budget.get().checked_sub(evaluation.cost);
                scope.budget.set(
                    left.ok_or_else(|| format!("{path}: the expressions together ran out of cost budget"))?,
                );
                let result = evaluation.result.and_then(|value| {
                    if scope.admits(&value, 0) {
                        value.to_json()
                    } else {
                        Err("the result is too large".into())
                    }
                });
                result.map_err(|error| format!("{path}: {error}"))?
            }
            Self::Text(parts) => {
                let mut text = String::new();
                for part in parts {
                    text += &part.text(scope)?;
                }
                text.into()
            }
            Self::List(items) => {
                let mut list = Vec::new();
                for item in items {
                    list.extend(item.present(scope)?);
                }
                list.into()
            }
            Self::Object(members) => {
                let mut object = Map::new();
                for (key, member) in members {
                    if let Some(value) = member.present(scope)? {
                        object.insert(key.text(scope)?, value);
                    }
                }
                object.into()
            }
        })
    }

    fn present(&self, scope: &Scope) -> Result<Option<Value>, String> {
        Ok(Some(self.render(scope)?).filter(|value| !value.is_null() || matches!(self, Self::Literal(_))))
    }

    /// Null is empty, and what is not a string is written as JSON.
    pub fn text(&self, scope: &Scope) -> Result<String, String> {
        Ok(match self.render(scope)? {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => json::to_string(&other),
        })
    }

    pub fn holds(&self, scope: &Scope) -> Result<bool, String> {
        let value = self.render(scope)?;
        value.as_bool().ok_or_else(|| self.mismatch("a bool", &value))
    }

    /// The complaint about a value of the wrong type that this template gave.
    pub fn mismatch(&self, wanted: &str, found: &Value) -> String {
        let place = if let Self::Expression(path, _) = self { format!("{path}: ") } else { String::new() };
        format!("{place}expected {wanted}, got {}", json::to_string(found))
    }
}

/// `${ remove }` stands for a written null, which `kubectl apply` would drop from the object that holds the template.
fn is_removal(text: &str) -> bool {
    let code = text.trim().strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    code.is_some_and(|code| code.trim() == "remove")
}

/// Splits at the brace that closes an expression, passing over those of its maps and strings.
fn split_expression(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut quote) = (0_usize, None);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            (None, '}') => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::kinds::builtin::check::Findings;
    use api::Notes;

    fn render(source: &Value) -> Result<Value, String> {
        let findings = Findings::default();
        let template = Template::compile(&At::root(source, &findings), &environment(&["x"]));
        if let Some(error) = findings.finish(&mut Notes::default()).first() {
            return Err(error.to_string());
        }
        let mut scope = Scope::new(Time(0));
        *scope.slot("x") = json!({"n": 2, "s": "é"});
        template.render(&scope)
    }

    #[test]
    fn renders() {
        for (source, expected) in [
            (json!("${ x.n + 1 }"), json!(3)),
            (json!("${x.s}-${ x.n } $${HOME} $1"), json!("é-2 ${HOME} $1")),
            (json!("${ {'a': '}\\''} }\n"), json!({"a": "}'"})),
            (json!({"${x.s}": ["${x.?none}", null], "b": "${null}"}), json!({"é": [null]})),
            (json!({"a": "${ remove }", "b": null}), json!({"a": null, "b": null})),
            (json!("at ${now}"), json!("at 1970-01-01T00:00:00Z")),
        ] {
            assert_eq!(render(&source), Ok(expected), "{source}");
        }
    }

    #[test]
    fn results_are_bounded() {
        let source = json!({"a": "${ cel.bind(row, lists.range(1000), lists.range(1000).map(i, row)) }"});
        assert_eq!(render(&source), Err("a: the result is too large".into()));
    }

    #[test]
    fn a_mistake_names_its_field() {
        assert_eq!(render(&json!({"a": ["${x.none}"]})), Err("a[0]: no such key: none".into()));
        assert!(
            render(&json!({"a": "${ x"}))
                .unwrap_err()
                .starts_with(r#"a: Invalid value: "${ x": a ${ is never closed"#)
        );
    }
}
