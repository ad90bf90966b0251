//! What is refused after type checking: malformed constants, mixed literals, and bad format strings.
//!
//! Mirrors the `Validate…Literals` options in github.com/google/cel-go/cel, and `stringFormatValidator` in
//! github.com/google/cel-go/ext.

use super::Dialect;
use super::ast::{Call, Element, Expr, Node};
use super::check::mismatch;
use super::library::printf;
use super::types::{Generic, Type};
use super::value::Val;
use api::{Issue, Release};
use text::regex::Regex;

pub fn lint(expr: &mut Expr, dialect: Dialect) -> Result<(), Vec<Issue>> {
    let mut issues = Vec::new();
    let literals = if dialect == Dialect::Extended { Literals::Mixed } else { Literals::Uniform };
    visit(expr, literals, dialect.release(), &mut issues);
    if issues.is_empty() { Ok(()) } else { Err(issues) }
}

#[derive(Clone, Copy, PartialEq)]
enum Literals {
    Uniform,
    Mixed,
}

fn visit(expr: &mut Expr, mut literals: Literals, release: Release, issues: &mut Vec<Issue>) {
    match &expr.node {
        Node::Call(call) if call.name == "format" => {
            literals = Literals::Mixed;
            if release.checks_format_strings() {
                issues.extend(format_arguments(expr.at, call));
            }
        }
        Node::Call(call) => issues.extend(constant_argument(call)),
        Node::List(items) if literals == Literals::Uniform => {
            issues.extend(strays(&mut items.iter().map(element)).into_iter().take(1));
        }
        Node::Map(entries) if literals == Literals::Uniform => {
            issues.extend(strays(&mut entries.iter().map(|(key, _)| (key.at, &key.ty))));
            issues.extend(strays(&mut entries.iter().map(|(_, value)| element(value))));
        }
        _ => {}
    }
    for child in expr.children_mut() {
        visit(child, literals, release, issues);
    }
}

fn element(element: &Element) -> (usize, &Type) {
    let Expr { at, ty, .. } = &element.value;
    (*at, ty.parameters_of(Generic::Optional).first().filter(|_| element.is_optional).unwrap_or(ty))
}

/// The parts whose type is not the first one's.
fn strays(parts: &mut dyn Iterator<Item = (usize, &Type)>) -> Vec<Issue> {
    let Some((_, expected)) = parts.next() else { return Vec::new() };
    parts.filter(|part| part.1 != expected).map(|(at, found)| mismatch(at, expected, found)).collect()
}

fn constant_argument(call: &Call) -> Option<Issue> {
    // For the global `matches`, this is the text and not the pattern, on a cluster too.
    let argument = call.args.get(usize::from(call.is_method))?;
    let value = argument.constant()?;
    let is_valid = match call.name.as_str() {
        "duration" | "timestamp" => call.overloads.call(std::slice::from_ref(value)).is_ok(),
        "matches" => Regex::new(value.as_str()?).is_ok(),
        _ => true,
    };
    (!is_valid).then(|| Issue::new(argument.at, format!("invalid {} argument", call.name)))
}

fn format_arguments(at: usize, call: &Call) -> Option<Issue> {
    let [Expr { node: Node::Constant(Val::String(template)), .. }, Expr { node: Node::List(items), .. }] =
        &call.args[..]
    else {
        return None;
    };
    let mut used = 0;
    let mut at = at;
    let result = printf::expand(template, items.len(), &mut |index, clause| {
        used += 1;
        let Some(culprit) = items.get(index).and_then(|item| unfit(&item.value, clause.verb)) else {
            return Ok(String::new());
        };
        at = culprit.at;
        Err(printf::refusal(clause.verb, culprit.ty.name()))
    });
    let surplus =
        || format!("too many arguments supplied to string.format (expected {used}, got {})", items.len());
    Some(Issue::new(at, result.err().or_else(|| (used < items.len()).then(surplus))?))
}

/// The argument, or the part of it, that a clause can't format.
fn unfit(expr: &Expr, verb: char) -> Option<&Expr> {
    match &expr.node {
        _ if expr.ty != Type::Dyn && !printf::accepts(verb, expr.ty.name()) => Some(expr),
        Node::List(items) => items.iter().find_map(|item| unfit(&item.value, verb)),
        Node::Map(entries) => {
            entries.iter().find_map(|(key, entry)| unfit(key, verb).or_else(|| unfit(&entry.value, verb)))
        }
        _ => None,
    }
}
