//! Works out in advance what the real planner does, since that is then free of charge: constant
//! lists, maps and conversions, and constant patterns.
//!
//! Mirrors `decOptimize` and `decRegexOptimizer` in github.com/google/cel-go/interpreter.

use super::ast::{Call, Expr, Node};
use super::types::Generic;
use super::value::{Error, Opaque, Val};
use super::{Variables, check, eval};
use text::regex::Regex;

const CONVERSIONS: [&str; 10] =
    ["bool", "bytes", "double", "duration", "dyn", "int", "string", "timestamp", "type", "uint"];

pub fn fold(expr: &mut Expr) -> Result<(), Error> {
    let mut is_constant = true;
    for child in expr.children_mut() {
        fold(child)?;
        is_constant &= child.constant().is_some();
    }
    let evaluated = |expr: &Expr| eval::evaluate(expr, &Variables(&[])).result;
    let value = match &mut expr.node {
        Node::Ident(name) if !expr.ty.parameters_of(Generic::Type).is_empty() => {
            check::type_value(name).ok_or_else(|| format!("reference to undefined type: {name}"))?
        }
        Node::List(_) | Node::Map(_) if is_constant => match evaluated(expr) {
            Ok(value) => value,
            Err(_) => return Ok(()),
        },
        Node::Call(call) if is_constant && CONVERSIONS.contains(&call.name.as_str()) => evaluated(expr)?,
        Node::Call(call) => match prepare(call)? {
            Some(value) => value,
            None => return Ok(()),
        },
        Node::Index(operands, _) => return operands[1].constant().map_or(Ok(()), eval::check_index),
        _ => return Ok(()),
    };
    expr.node = Node::Constant(value);
    Ok(())
}

/// Prepares a call whose second argument is constant. Returns its result, if that settles it.
fn prepare(call: &mut Call) -> Result<Option<Val<'static>>, Error> {
    let Some(Expr { node: Node::Constant(value), .. }) = call.args.get_mut(1) else { return Ok(None) };
    match (call.name.as_str(), &*value) {
        ("matches" | "find" | "findAll", Val::String(pattern)) => {
            let regex = Regex::new(pattern).map_err(|error| error.to_string())?;
            *value = Opaque::Pattern(regex, pattern.chars().count() as u64).into();
        }
        ("@in", Val::List(list)) if !call.overloads.is_ambiguous() => {
            if list.len() == 0 {
                return Ok(Some(false.into()));
            }
            let is_simple = |item| {
                matches!(item, Val::Bool(_) | Val::Int(_) | Val::Uint(_) | Val::Double(_) | Val::String(_))
            };
            call.overloads.is_free = list.iter().flatten().all(is_simple);
        }
        _ => {}
    }
    Ok(None)
}
