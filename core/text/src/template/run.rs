//! Runs a template.
//!
//! Mirrors `Template.Execute` in text/template.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use super::{Base, Data, Flow, Keyword, Node, Operand, Pipeline, Template, functions, is_true, part};
use crate::jsonpath::MissingKeys;
use crate::{go, json};

const MAX_DEPTH: usize = 64;
/// Nodes run and bytes made: loops over numbers and growing variables have no other end.
const BUDGET: usize = 64 << 20;
const COST_OF_A_NODE: usize = 16;

pub fn template(
    template: &Template,
    root: &Value,
    missing: MissingKeys,
    out: &mut String,
) -> Result<(), String> {
    let root = Cow::Borrowed(root);
    let variables = vec![("$", root.clone())];
    let mut run = Run { template, missing, variables, depth: 0, budget: BUDGET, out };
    run.nodes(&template.body, &root).map(drop)
}

fn span_of(command: &[Operand]) -> Range<usize> {
    command.first().map_or(0, |first| first.span.start)..command.last().map_or(0, |last| last.span.end)
}

struct Run<'a, 'o> {
    template: &'a Template,
    missing: MissingKeys,
    variables: Vec<(&'a str, Data<'a>)>,
    depth: usize,
    budget: usize,
    out: &'o mut String,
}

impl<'a> Run<'a, '_> {
    fn error(&self, span: &Range<usize>, position: usize, message: &str) -> String {
        let source = &self.template.source;
        let before = source.get(..position).unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        let column = before.rsplit('\n').next().map_or(0, str::len);
        let shown = source.get(span.clone()).unwrap_or_default();
        format!("template: output:{line}:{column}: executing \"output\" at <{shown}>: {message}")
    }

    fn spend(&mut self, cost: usize) -> Result<(), String> {
        self.budget = self.budget.checked_sub(cost).ok_or("template: output: it runs for too long")?;
        Ok(())
    }

    /// Pays for a copy before the next is made. The bound on a length is about six times the usual one.
    fn spend_on(&mut self, copied: &Value) -> Result<(), String> {
        self.spend(json::length_bound(copied) / 6)
    }

    fn print(&mut self, text: &str) -> Result<Flow, String> {
        self.spend(text.len())?;
        self.out.push_str(text);
        Ok(Flow::Next)
    }

    fn nodes(&mut self, nodes: &'a [Node], dot: &Data<'a>) -> Result<Flow, String> {
        if self.depth == MAX_DEPTH {
            return Err(format!("template: output: exceeded maximum template depth ({MAX_DEPTH})"));
        }
        self.spend(COST_OF_A_NODE * (1 + nodes.len()))?;
        self.depth += 1;
        let scope = self.variables.len();
        let mut flow = Flow::Next;
        for node in nodes {
            flow = self.node(node, dot)?;
            if flow != Flow::Next {
                break;
            }
        }
        self.variables.truncate(scope);
        self.depth -= 1;
        Ok(flow)
    }

    fn node(&mut self, node: &'a Node, dot: &Data<'a>) -> Result<Flow, String> {
        match node {
            Node::Text(text) => self.print(text),
            Node::Leave(flow) => Ok(*flow),
            Node::Print(pipeline) => match &*self.pipeline(pipeline, dot)? {
                _ if !pipeline.variables.is_empty() => Ok(Flow::Next),
                Value::Null => self.print("<no value>"),
                value => self.print(&go::value(value)),
            },
            Node::Control { keyword, pipeline, body, otherwise } => {
                let scope = self.variables.len();
                let value = self.pipeline(pipeline, dot)?;
                let flow = match keyword {
                    Keyword::Range if self.range(pipeline, &value, body)? > 0 => Ok(Flow::Next),
                    Keyword::If if is_true(&value) => self.nodes(body, dot),
                    Keyword::With if is_true(&value) => self.nodes(body, &value),
                    _ => self.nodes(otherwise, dot),
                };
                self.variables.truncate(scope);
                flow
            }
            Node::Call { name, argument, span } => {
                let found = self.template.defined.iter().rfind(|(defined, _)| defined == name);
                let undefined =
                    || self.error(span, span.start, &format!("template {} not defined", go::quote(name)));
                let (_, body) = found.ok_or_else(undefined)?;
                let argument = argument.as_ref().map(|pipeline| self.pipeline(pipeline, dot));
                let dot = argument.transpose()?.unwrap_or_default();
                let outer = std::mem::replace(&mut self.variables, vec![("$", dot.clone())]);
                let flow = self.nodes(body, &dot);
                self.variables = outer;
                flow
            }
        }
    }

    /// Gives the number of things that there were to go through.
    fn range(&mut self, pipeline: &'a Pipeline, over: &Data<'a>, body: &'a [Node]) -> Result<usize, String> {
        let keys: Vec<&String> = over.as_object().into_iter().flat_map(|map| map.keys()).collect();
        let count = match &**over {
            Value::Null => Some(0),
            Value::Number(number) => number.as_i64().map(|count| count.try_into().unwrap_or(0)),
            Value::String(_) => None,
            value => functions::length(value),
        };
        let span = span_of(pipeline.commands.last().map_or(&[], Vec::as_slice));
        let refusal =
            || self.error(&span, span.start, &format!("range can't iterate over {}", go::value(over)));
        let count = count.ok_or_else(refusal)?;
        for index in 0..count {
            let key = keys.get(index).map_or(Value::from(index), |key| key.as_str().into());
            let item = part(over, &|all| key.as_str().map_or(all.get(index), |key| all.get(key)));
            let item = item.unwrap_or(Cow::Owned(index.into()));
            for (name, value) in pipeline.variables.iter().rev().zip([item.clone(), Cow::Owned(key)]) {
                self.assign(name, value);
            }
            if self.nodes(body, &item)? == Flow::Break {
                break;
            }
        }
        Ok(count)
    }

    fn assign(&mut self, name: &str, value: Data<'a>) {
        if let Some((_, slot)) = self.variables.iter_mut().rfind(|(declared, _)| *declared == name) {
            *slot = value;
        }
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Data<'a>) -> Result<Data<'a>, String> {
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(self.command(command, piped, dot)?);
        }
        let value = piped.unwrap_or_default();
        for name in &pipeline.variables {
            if pipeline.assigns {
                self.assign(name, value.clone())
            } else {
                self.variables.push((name, value.clone()))
            }
        }
        Ok(value)
    }

    fn command(
        &mut self,
        command: &'a [Operand],
        piped: Option<Data<'a>>,
        dot: &Data<'a>,
    ) -> Result<Data<'a>, String> {
        let Some((first, rest)) = command.split_first() else { return Ok(Data::default()) };
        let Base::Function(name) = &first.base else {
            if rest.is_empty() && piped.is_none() {
                return self.operand(first, dot);
            }
            let message = match first.fields.last() {
                Some(field) => format!("{field} is not a method but has arguments"),
                None => format!(
                    "can't give argument to non-function {}",
                    &self.template.source[first.span.clone()]
                ),
            };
            return Err(self.error(&first.span, first.span.start, &message));
        };
        if let Some(message) = functions::wrong_count(name, rest.len() + usize::from(piped.is_some())) {
            return Err(self.error(&first.span, first.span.start, &message));
        }
        let mut args = Vec::new();
        for operand in rest {
            let value = self.operand(operand, dot)?;
            if name == if is_true(&value) { "or" } else { "and" } {
                return Ok(value);
            }
            if functions::prints(name) {
                self.spend_on(&value)?;
            }
            args.push(value);
        }
        args.extend(piped);
        let span = span_of(command);
        let value = functions::call(name, &args)
            .map_err(|why| self.error(&span, span.start, &format!("error calling {name}: {why}")))?;
        self.spend(value.as_str().map_or(0, str::len))?;
        Ok(value)
    }

    fn operand(&mut self, operand: &'a Operand, dot: &Data<'a>) -> Result<Data<'a>, String> {
        let mut value = match &operand.base {
            Base::Dot => dot.clone(),
            Base::Literal(value) => Cow::Owned(value.clone()),
            Base::Function(_) => self.command(std::slice::from_ref(operand), None, dot)?,
            Base::Nested(pipeline) => self.pipeline(pipeline, dot)?,
            Base::Variable(name) => self
                .variables
                .iter()
                .rfind(|(declared, _)| declared == name)
                .map(|(_, value)| value.clone())
                .unwrap_or_default(),
        };
        if let Cow::Owned(copy) = &value {
            self.spend_on(copy)?;
        }
        for field in &operand.fields {
            let message = match part(&value, &|whole| whole.get(field)) {
                Some(found) => {
                    value = found;
                    continue;
                }
                None if !value.is_object() && !value.is_null() => {
                    format!("can't evaluate field {field} in type interface {{}}")
                }
                None if self.missing == MissingKeys::Refuse => {
                    format!("map has no entry for key {}", go::quote(field))
                }
                None => return Ok(Data::default()),
            };
            // Go places a chain at its second link.
            let second =
                self.template.source[operand.span.clone()].match_indices('.').find(|(at, _)| *at > 0);
            return Err(self.error(
                &operand.span,
                operand.span.start + second.map_or(0, |(at, _)| at),
                &message,
            ));
        }
        Ok(value)
    }
}
