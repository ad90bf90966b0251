//! The static cost: the most that an expression can cost on any value of a shape.
//!
//! A CRD is refused on this figure, so it is Kubernetes' figure, with its blind spots: the size of
//! a value is known only by its path from a variable, and every path is followed from `self`.
//!
//! Mirrors `Cost` in github.com/google/cel-go/checker, and `CostEstimator.EstimateCallCost` in
//! k8s.io/apiserver/pkg/cel/library.

use std::sync::Arc;

use api::Release;

use super::ast::{Call, Element, Expr, Macro, MacroKind, Node, Selection};
use super::cost::{self, Building, Cost, LIST_LITERAL, MAP_LITERAL, PER_CHARACTER, Yields, scaled};
use super::shape::{Kind, Shape};
use super::types::{Generic, Type};
use super::value::Val;

pub fn estimate(expr: &Expr, root: &Shape, release: Release) -> u64 {
    Estimator { release, root, paths: Vec::new(), locals: Vec::new() }.visit(expr).cost
}

#[derive(Clone, Copy)]
struct Size {
    min: u64,
    max: u64,
}

impl Size {
    const UNKNOWN: Self = Self::up_to(u64::MAX);

    const fn up_to(max: u64) -> Self {
        Self { min: 0, max }
    }

    fn exactly(size: u64) -> Self {
        Self { min: size, max: size }
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    fn times(self, other: Self) -> Self {
        Self { min: self.min.saturating_mul(other.min), max: self.max.saturating_mul(other.max) }
    }
}

/// The sizes of the keys and values of a list or map that the expression builds.
type Contents = Option<(Size, Size)>;

fn merged(left: Contents, right: Contents) -> Contents {
    left.zip(right).map(|(left, right)| (left.0.union(right.0), left.1.union(right.1)))
}

/// The first `length` steps of one of the estimator's buffers.
///
/// The real estimator extends a path in place while its buffer has room, so that `x.b` overwrites an
/// earlier `x.a` whose size has not been taken yet. That changes the figures of nested loops.
#[derive(Clone, Copy, Default)]
struct Path {
    buffer: usize,
    length: usize,
}

#[derive(Clone, Copy, Default)]
struct Estimate {
    cost: u64,
    path: Path,
    /// Overrides what the path says.
    size: Option<Size>,
    /// For a loop's variable, whose path may lead nowhere.
    fallback: Option<Size>,
    contents: Contents,
}

struct Estimator<'a> {
    release: Release,
    root: &'a Shape,
    paths: Vec<Vec<&'a str>>,
    locals: Vec<Local<'a>>,
}

/// The variable of a macro.
struct Local<'a> {
    name: &'a Arc<str>,
    estimate: Estimate,
    /// Older estimators add this to the path each time that they meet the variable.
    step: Option<&'a str>,
}

/// A call's argument, with its size as it was when the argument had been visited.
struct Argument<'a> {
    expr: &'a Expr,
    estimate: Estimate,
    known_size: Option<Size>,
}

fn total(costs: &[u64]) -> u64 {
    costs.iter().fold(0, |sum, &cost| sum.saturating_add(cost))
}

impl<'a> Estimator<'a> {
    fn visit(&mut self, expr: &'a Expr) -> Estimate {
        match &expr.node {
            Node::Constant(value) => {
                Estimate { size: Some(Size::exactly(value.size().unwrap_or(1))), ..costing(0) }
            }
            Node::Ident(name) => match self.locals.iter().rfind(|local| local.name == name) {
                Some(&Local { estimate, step: None, .. }) => Estimate { cost: 1, ..estimate },
                Some(&Local { estimate, step: Some(step), .. }) => {
                    Estimate { path: self.extend(estimate.path, step), ..costing(1) }
                }
                None => Estimate { path: self.extend(Path::default(), name), ..costing(1) },
            },
            Node::Select(operand, field, selection) => self.select(operand, field, *selection),
            Node::Index(operands, selection) => self.index(expr, operands, *selection),
            Node::Call(call) => self.call(call),
            Node::Logic { terms, .. } => {
                costing(terms.iter().fold(0, |sum, term| total(&[sum, self.visit(term).cost])))
            }
            Node::Conditional(operands) => {
                let mut args = operands.each_ref().map(|operand| self.argument(operand));
                self.take_late_sizes(&mut args);
                let [condition, then, otherwise] = args;
                Estimate {
                    size: Some(then.size().union(otherwise.size())),
                    contents: merged(then.estimate.contents, otherwise.estimate.contents),
                    ..costing(total(&[
                        condition.estimate.cost,
                        then.estimate.cost.max(otherwise.estimate.cost),
                    ]))
                }
            }
            Node::List(items) => self.literal(LIST_LITERAL, &mut items.iter().map(|item| (None, item))),
            Node::Map(entries) => {
                self.literal(MAP_LITERAL, &mut entries.iter().map(|(key, value)| (Some(key), value)))
            }
            Node::Message(..) => costing(0),
            Node::Macro(call) if call.kind == MacroKind::Bind => self.bind(call),
            Node::Macro(call) if matches!(call.kind, MacroKind::OptMap | MacroKind::OptFlatMap) => {
                self.binding(expr, call)
            }
            Node::Macro(call) => self.comprehension(call),
        }
    }

    fn argument(&mut self, expr: &'a Expr) -> Argument<'a> {
        let estimate = self.visit(expr);
        Argument { expr, estimate, known_size: self.size(&estimate, &expr.ty) }
    }

    /// Older estimators look up the sizes of arguments after all were visited, when paths may be overwritten.
    fn take_late_sizes(&self, args: &mut [Argument]) {
        if !self.release.estimates_sizes_of_computed_values() {
            for arg in args {
                arg.known_size = self.size(&arg.estimate, &arg.expr.ty);
            }
        }
    }

    fn select(&mut self, operand: &'a Expr, field: &'a str, selection: Selection) -> Estimate {
        let Estimate { cost, path, .. } = self.visit(operand);
        match selection {
            Selection::Presence => costing(cost),
            Selection::Optional => costing(total(&[cost, 1])),
            Selection::Required => {
                let is_charged = matches!(operand.ty, Type::Object(_) | Type::Generic(Generic::Map, _));
                Estimate { path: self.extend(path, field), ..costing(total(&[cost, is_charged.into()])) }
            }
        }
    }

    fn index(&mut self, expr: &Expr, [operand, index]: &'a [Expr; 2], selection: Selection) -> Estimate {
        let container = self.visit(operand);
        let mut estimate = costing(total(&[container.cost, self.visit(index).cost, 1]));
        if selection == Selection::Required && operand.ty.parameters_of(Generic::Optional).is_empty() {
            estimate.path = self.extend(container.path, "@values");
            if self.release.estimates_sizes_of_computed_values() {
                estimate.size = container.contents.map(|contents| contents.1);
                estimate.size = self.size(&estimate, &expr.ty);
            }
        }
        estimate
    }

    fn literal(
        &mut self,
        base: u64,
        entries: &mut dyn Iterator<Item = (Option<&'a Expr>, &'a Element)>,
    ) -> Estimate {
        let mut cost = base;
        let mut count = 0;
        let mut contents = None;
        for (key, element) in entries {
            let key = key.map(|key| self.argument(key));
            let value = self.argument(&element.value);
            cost = total(&[cost, key.as_ref().map_or(0, |key| key.estimate.cost), value.estimate.cost]);
            let sizes = Some((key.map_or(Size::exactly(1), |key| key.size()), value.size()));
            contents = merged(contents, sizes).or(sizes);
            count += 1;
        }
        let nothing = (Size::exactly((base == LIST_LITERAL).into()), Size::exactly(0));
        Estimate { size: Some(Size::exactly(count)), contents: contents.or(Some(nothing)), ..costing(cost) }
    }

    #[inline(never)]
    fn call(&mut self, call: &'a Call) -> Estimate {
        // A receiver is visited after the arguments.
        let (receiver, rest) = call.args.split_at(call.is_method.into());
        let mut args: Vec<Argument> = rest.iter().chain(receiver).map(|arg| self.argument(arg)).collect();
        args.rotate_right(receiver.len());
        self.take_late_sizes(&mut args);
        let mut estimate = costing(0);
        for formula in call.overloads.costs() {
            let (cost, size) = self.formula(formula, &args);
            estimate.cost = estimate.cost.max(cost);
            estimate.size = estimate.size.zip(size).map(|(a, b)| a.union(b)).or(estimate.size).or(size);
            estimate.contents = match (formula, args.as_slice()) {
                (Cost::Identity, [only]) => only.estimate.contents,
                (Cost::ListConcatenation, [left, right]) => {
                    merged(left.estimate.contents, right.estimate.contents)
                }
                _ => estimate.contents,
            };
        }
        if call.name == "url" && !self.release.estimates_equality_of_library_values() {
            estimate.size = None;
        }
        estimate.cost = args.iter().fold(estimate.cost, |sum, arg| total(&[sum, arg.estimate.cost]));
        estimate
    }

    /// The cost of a call, and the size of its result.
    fn formula(&self, formula: Cost, args: &[Argument]) -> (u64, Option<Size>) {
        let [first, second, third] =
            [0, 1, 2].map(|index| args.get(index).map_or(Size::exactly(0), Argument::size));
        let Some(subject) = args.first() else { return (1, None) };
        let scan = |size: Size| scaled(size.max, PER_CHARACTER);
        let two_scans = scaled(first.max, 2.0 * PER_CHARACTER);
        let comparison = scaled(first.max.min(second.max), PER_CHARACTER);
        let cost = match formula {
            Cost::Identity if self.release.estimates_sizes_of_computed_values() => {
                return (1, subject.known_size);
            }
            Cost::Concatenation => return (scan(first.plus(second)), Some(first.plus(second))),
            Cost::ListConcatenation => return (1, Some(first.plus(second))),
            Cost::Transform(yields) => return (scan(first), Some(yielded(yields, first))),
            Cost::Find => return (cost::matching(first.max, second.max), Some(Size::up_to(first.max))),
            Cost::Replace => return (two_scans, Some(replaced(first, second, third))),
            Cost::Split => {
                let limit = args.get(2).and_then(|limit| limit.expr.constant());
                let count = if let Some(Val::Int(limit)) = limit { limit.cast_unsigned() } else { first.max };
                return (two_scans, Some(Size::up_to(count)));
            }
            Cost::Join => {
                let items = self.item_size(subject).map_or(Size::exactly(0), |item| first.times(item));
                let gaps = Size { min: first.min.saturating_sub(1), max: first.max.saturating_sub(1) };
                let size = items.plus(second.times(gaps));
                return (scan(size), Some(size));
            }
            Cost::Builds(building) => return built_list(building, args),
            Cost::Unit | Cost::Identity | Cost::Length => 1,
            Cost::Authorization => cost::AUTHORIZATION,
            Cost::Equality if self.release.estimates_equality_of_library_values() => {
                library_equality(args).unwrap_or(comparison)
            }
            Cost::Comparison | Cost::Equality => comparison,
            Cost::Membership => second.max,
            Cost::Scan => scan(first),
            Cost::TwoScans => two_scans,
            Cost::Affix | Cost::ShortAffix => scan(second),
            Cost::Contains => scan(first).saturating_mul(scan(second)),
            Cost::Matches => cost::matching(first.max, second.max),
            Cost::Traversal => match (subject.expr.ty.parameters(), self.item_size(subject)) {
                ([Type::String | Type::Bytes], Some(item)) => {
                    first.max.saturating_mul(total(&[1, scan(item)]))
                }
                (_, Some(_)) => first.max,
                (_, None) => scan(first),
            },
            Cost::Pairs(times) => total(&[scaled(first.times(second).max, times.into()), 1]),
            Cost::Network(comparing) => {
                let is_text = args.get(1).is_some_and(|arg| matches!(arg.expr.ty, Type::String | Type::Dyn));
                total(&[comparing.into(), if is_text { scan(second) } else { 0 }])
            }
            Cost::Validate => scaled(scan(second), 32.0),
            Cost::Selector => cost::selector(second.max),
        };
        (cost, None)
    }

    /// The size of a list's items, which only its path can tell. None if it is not known to be a list.
    fn item_size(&self, list: &Argument) -> Option<Size> {
        list.expr.ty.parameters().first()?;
        let steps = self.steps(list.estimate.path);
        let size = (!steps.is_empty()).then(|| self.size_at(&[steps, &["@values"]].concat()));
        Some(size.flatten().unwrap_or(Size::UNKNOWN))
    }

    #[inline(never)]
    fn comprehension(&mut self, call: &'a Macro) -> Estimate {
        let range = self.visit(&call.target);
        let (keys, values) = range.contents.unzip();
        let is_list = !call.target.ty.parameters_of(Generic::List).is_empty();
        let variables = match (call.variables.len(), is_list) {
            (1, true) => [("@values", values); 2],
            (_, true) => [("@indices", keys), ("@values", values)],
            (_, false) => [("@keys", keys), ("@values", values)],
        };
        let outer = self.locals.len();
        for (name, (step, fallback)) in call.variables.iter().zip(variables) {
            let local = if self.release.estimates_sizes_of_computed_values() {
                let path = self.extend(range.path, step);
                Local { name, estimate: Estimate { path, fallback, ..costing(0) }, step: None }
            } else if matches!(call.target.ty, Type::Generic(Generic::List | Generic::Map, _)) {
                Local { name, estimate: range, step: Some(step) }
            } else {
                Local { name, estimate: costing(0), step: None }
            };
            self.locals.push(local);
        }
        let filter = call.filter.as_ref().map_or(0, |filter| self.visit(filter).cost);
        let body = self.argument(&call.body);
        self.locals.truncate(outer);

        let count = self.size(&range, &call.target.ty).unwrap_or(Size::UNKNOWN);
        // What the real expansion spends on its accumulator: once, and in each round.
        let (once, each, size) = match call.kind {
            MacroKind::All => (1, 3, Size::exactly(1)),
            MacroKind::Exists => (1, 4, Size::exactly(1)),
            MacroKind::ExistsOne => (2, 2, Size::exactly(1)),
            MacroKind::ToList => (LIST_LITERAL + 1, LIST_LITERAL + 2, count),
            MacroKind::ToMap => (MAP_LITERAL + 1, 3, count),
            _ => (MAP_LITERAL + 1, 2, count),
        };
        let rounds = count.max.saturating_mul(total(&[each, filter, body.estimate.cost]));
        let size = if self.release.estimates_sizes_of_computed_values() { size } else { count };
        let contents =
            (call.kind == MacroKind::ToList).then(|| (Size::exactly(1), Size::up_to(body.size().max)));
        Estimate { size: Some(size), contents, ..costing(total(&[range.cost, once, rounds])) }
    }

    /// The real expansion loops over an empty list.
    fn bind(&mut self, call: &'a Macro) -> Estimate {
        let target = self.argument(&call.target);
        let outer = self.locals.len();
        let estimate = Estimate { size: target.known_size, ..target.estimate };
        self.locals.extend(call.variables.first().map(|name| Local { name, estimate, step: None }));
        let body = self.argument(&call.body);
        self.locals.truncate(outer);
        let cost = total(&[LIST_LITERAL, target.estimate.cost, body.estimate.cost]);
        Estimate { size: body.known_size, contents: body.estimate.contents, ..costing(cost) }
    }

    fn binding(&mut self, expr: &Expr, call: &'a Macro) -> Estimate {
        let target = self.visit(&call.target).cost;
        let outer = self.locals.len();
        // Older estimators take the variable for `self`.
        if self.release.estimates_sizes_of_computed_values() {
            self.locals.extend(call.variables.first().map(|name| Local {
                name,
                estimate: costing(0),
                step: None,
            }));
        }
        let body = self.argument(&call.body);
        self.locals.truncate(outer);
        let wrapping = u64::from(call.kind == MacroKind::OptMap);
        let none = self.scalar_size(&expr.ty).unwrap_or(Size::UNKNOWN);
        let size = if call.kind == MacroKind::OptMap { none } else { none.union(body.size()) };
        Estimate {
            size: Some(size),
            ..costing(total(&[target, target, LIST_LITERAL + 2, wrapping, body.estimate.cost]))
        }
    }

    fn size(&self, estimate: &Estimate, ty: &Type) -> Option<Size> {
        estimate
            .size
            .or_else(|| self.size_at(self.steps(estimate.path)))
            .or(self.scalar_size(ty))
            .or(estimate.fallback)
    }

    fn scalar_size(&self, ty: &Type) -> Option<Size> {
        match ty {
            Type::Bool | Type::Int | Type::Uint | Type::Double | Type::Duration | Type::Timestamp => {
                Some(Size::exactly(1))
            }
            _ if !self.release.estimates_sizes_of_computed_values() => None,
            _ => self.scalar_size(ty.parameters_of(Generic::Optional).first()?),
        }
    }

    fn size_at(&self, steps: &[&str]) -> Option<Size> {
        let mut shape = self.root;
        for (index, &step) in steps.iter().enumerate().skip(1) {
            shape = match (step, &shape.kind) {
                ("@keys", Kind::Map(_)) => return (index + 1 == steps.len()).then_some(Size::up_to(0)),
                ("@values", _) => shape.element()?,
                _ => shape.field(step)?,
            };
        }
        (!steps.is_empty()).then_some(Size::up_to(shape.max_size))
    }

    fn steps(&self, path: Path) -> &[&'a str] {
        self.paths.get(path.buffer).and_then(|buffer| buffer.get(..path.length)).unwrap_or_default()
    }

    fn extend(&mut self, path: Path, step: &'a str) -> Path {
        let has_room = path.length > 0 && !path.length.is_power_of_two();
        let buffer = if has_room { path.buffer } else { self.paths.len() };
        if !has_room {
            self.paths.push(self.steps(path).to_vec());
        }
        match self.paths[buffer].get_mut(path.length) {
            Some(earlier) => *earlier = step,
            None => self.paths[buffer].push(step),
        }
        Path { buffer, length: path.length + 1 }
    }
}

impl Argument<'_> {
    fn size(&self) -> Size {
        self.known_size.unwrap_or(Size::UNKNOWN)
    }
}

fn costing(cost: u64) -> Estimate {
    Estimate { cost, ..Estimate::default() }
}

/// As on a cluster, the number of pairs that are compared passes for the size of the result.
fn built_list(building: Building, args: &[Argument]) -> (u64, Option<Size>) {
    let literal = |index: usize, otherwise: u64| match args.get(index).and_then(|arg| arg.expr.constant()) {
        Some(Val::Int(number)) => (*number).max(0).cast_unsigned(),
        _ => otherwise,
    };
    let [first, last] = [args.first(), args.last()].map(|arg| arg.map_or(Size::UNKNOWN, Argument::size));
    let (size, factor) = match building {
        Building::Slice => (Size::exactly(literal(2, first.max).wrapping_sub(literal(1, 0))), 1.0),
        Building::Range => (Size::exactly(literal(0, u64::MAX)), 1.0),
        Building::Flatten if args.len() > 1 => (first, literal(1, u64::MAX) as f64),
        Building::Flatten | Building::Reverse => (first, 1.0),
        Building::Distinct | Building::Sort | Building::SortTexts => {
            (last.times(last), Building::per_pair(building == Building::SortTexts))
        }
    };
    (total(&[scaled(size.max, factor), Building::BASE]), Some(size))
}

fn library_equality(args: &[Argument]) -> Option<u64> {
    let [left, right] = args else { return None };
    match left.expr.ty {
        _ if left.expr.ty != right.expr.ty => None,
        Type::Library("kubernetes.NamedFormat") => Some(scaled(64, PER_CHARACTER)),
        Type::Library("kubernetes.URL") => {
            Some(scaled(right.known_size.map_or(1, |size| size.max), PER_CHARACTER))
        }
        Type::Library(_) => Some(1),
        _ => None,
    }
}

fn yielded(yields: Yields, input: Size) -> Size {
    // These products wrap on a cluster too.
    match yields {
        Yields::Same => input,
        Yields::Encoded => Size { min: input.min, max: input.max.wrapping_mul(4) },
        Yields::Decoded => Size { min: input.min / 4, max: input.max },
        Yields::Quoted => {
            Size { min: input.min.wrapping_add(2), max: input.max.wrapping_mul(2).wrapping_add(2) }
        }
    }
}

/// The size of `text.replace(old, new)`.
fn replaced(text: Size, old: Size, new: Size) -> Size {
    let bound = |text: u64, old: u64, new: u64, is_unchanged: bool| match old {
        0 => total(&[text.saturating_add(1).saturating_mul(new), text]),
        _ if is_unchanged => text,
        _ => ((text as f64 / old as f64).ceil() as u64).saturating_mul(new),
    };
    Size {
        min: bound(text.min, old.max, new.min, old.max <= new.min),
        max: bound(text.max, old.min, new.max, new.max <= old.min),
    }
}
