//! Calls that are not functions: `has`, and those that bind a variable.
//!
//! Mirrors `AllMacros` in github.com/google/cel-go/parser, and `TwoVarComprehensions` and `Lists` in
//! github.com/google/cel-go/ext.

use std::sync::Arc;

use crate::Dialect;
use crate::ast::{Call, Expr, Macro, MacroKind, Node, Selection};
use crate::library::list_extensions::SORT_BY_KEYS;

const SIMPLE_NAME: &str = "argument must be a simple name";
const IDENTIFIER: &str = "argument is not an identifier";

/// The argument at which a macro is misused, and how.
type Misuse = (usize, String);

/// The macro that a call is, or else the call.
pub fn recognize(mut call: Call, at: usize, dialect: Dialect) -> Result<Node, Misuse> {
    if !call.is_method {
        return match call.args.as_mut_slice() {
            [argument] if call.name == "has" => presence_test(argument),
            _ => Ok(Node::Call(Box::new(call))),
        };
    }
    if call.name == "sortBy" && call.args.len() == 3 && dialect.release().has_list_extensions() {
        return sort_by(call, at, dialect);
    }
    let is_bind = dialect == Dialect::Extended
        && matches!(call.args.first(), Some(Expr { node: Node::Ident(name), .. }) if &**name == "cel");
    let (kind, variable_count, complaint) = match (call.name.as_str(), call.args.len() - 1) {
        ("all", count @ (2 | 3)) => (MacroKind::All, count - 1, SIMPLE_NAME),
        ("exists", count @ (2 | 3)) => (MacroKind::Exists, count - 1, SIMPLE_NAME),
        ("exists_one", count @ (2 | 3)) | ("existsOne", count @ 3) => {
            (MacroKind::ExistsOne, count - 1, SIMPLE_NAME)
        }
        ("map", 2 | 3) | ("filter", 2) => (MacroKind::ToList, 1, IDENTIFIER),
        ("transformList", 3 | 4) => (MacroKind::ToList, 2, SIMPLE_NAME),
        ("transformMap", 3 | 4) => (MacroKind::ToMap, 2, SIMPLE_NAME),
        ("transformMapEntry", 3 | 4) => (MacroKind::ToEntries, 2, SIMPLE_NAME),
        ("optMap", 2) => (MacroKind::OptMap, 1, "optMap() variable name must be a simple identifier"),
        ("optFlatMap", 2) => {
            (MacroKind::OptFlatMap, 1, "optFlatMap() variable name must be a simple identifier")
        }
        ("bind", 3) if is_bind => {
            (MacroKind::Bind, 1, "cel.bind() variable names must be simple identifiers")
        }
        _ => return Ok(Node::Call(Box::new(call))),
    };
    if variable_count == 2 && !dialect.release().has_two_variable_comprehensions() {
        return Ok(Node::Call(Box::new(call)));
    }
    let mut variables: Vec<Arc<str>> = Vec::new();
    for argument in call.args.iter().skip(1).take(variable_count) {
        let Node::Ident(name) = &argument.node else { return Err((argument.at, complaint.into())) };
        if variables.contains(name) {
            return Err((argument.at, format!("duplicate variable name: {name}")));
        }
        if &**name == "__result__" && !matches!(kind, MacroKind::OptMap | MacroKind::OptFlatMap) {
            return Err((argument.at, "iteration variable overwrites accumulator variable".into()));
        }
        variables.push(name.clone());
    }
    if call.name == "filter" {
        // It is a `map` whose body is the variable.
        call.args.push(Expr::new(call.args[1].at, Node::Ident(variables[0].clone())));
    }
    let body = call.args.pop();
    let mut filter = call.args.split_off(variable_count + 1).pop();
    let target = if kind == MacroKind::Bind { filter.take() } else { call.args.into_iter().next() };
    let (target, body) = target.zip(body).ok_or_else(|| (0, complaint.into()))?;
    Ok(Node::Macro(Box::new(Macro { kind, target, variables, filter, body })))
}

/// Binds the list to a name, and sorts it by what `map` makes of it.
fn sort_by(mut call: Call, at: usize, dialect: Dialect) -> Result<Node, Misuse> {
    let name: Arc<str> = "@__sortBy_input__".into();
    let input = || Expr::new(at, Node::Ident(name.clone()));
    let target = std::mem::replace(&mut call.args[0], input());
    if matches!(target.node, Node::Constant(_) | Node::Map(_) | Node::Message(..)) {
        let complaint =
            "sortBy can only be applied to a list, identifier, comprehension, call or select expression";
        return Err((target.at, complaint.into()));
    }
    call.name = "map".into();
    let keys = Expr::above_children(at, recognize(call, at, dialect)?);
    let sorting = Call::new(SORT_BY_KEYS.into(), true, vec![input(), keys]);
    let body = Expr::above_children(at, Node::Call(Box::new(sorting)));
    Ok(Node::Macro(Box::new(Macro {
        kind: MacroKind::Bind,
        target,
        variables: vec![name],
        filter: None,
        body,
    })))
}

fn presence_test(argument: &mut Expr) -> Result<Node, Misuse> {
    match std::mem::replace(&mut argument.node, Node::List(Vec::new())) {
        Node::Select(operand, field, Selection::Required | Selection::Presence) => {
            Ok(Node::Select(operand, field, Selection::Presence))
        }
        _ => Err((argument.at, "invalid argument to has() macro".into())),
    }
}
