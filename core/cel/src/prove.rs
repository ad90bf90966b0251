//! Proves that an expression is true for all values of some kind, without running it.
//!
//! Kubernetes has no counterpart. A proof is only ever claimed rightly, but many true expressions get none.

use std::sync::Arc;

use serde_json::Value;

use crate::ast::{Call, Expr, Macro, MacroKind, Node, Selection};
use crate::shape::unescape;
use crate::{Checked, Val};

/// All the values that may stand at one place of an object. None of them is null.
pub trait Domain: Copy {
    /// What is known of a field of these objects.
    fn field(self, name: &str) -> Member<Self>;
    /// The items, if these are lists.
    fn items(self) -> Option<Self>;
    /// The values one by one, or none if they are not few.
    fn choices(&self) -> &[Value];
}

/// Whether the objects of a [`Domain`] have some field.
pub enum Member<D> {
    Never,
    Sometimes(D),
    Always(D),
    Unknown,
}

impl Checked {
    /// Whether the expression is sure to be true when each of the `variables` is a value of `domain`.
    pub fn is_always_true<D: Domain>(&self, variables: &[&str], domain: D) -> bool {
        let variables = variables.iter().map(|&name| (name.into(), Known::Within(domain))).collect();
        let mut prover = Prover { variables, present: Vec::new() };
        matches!(prover.value(&self.expr), Known::Bool(Some(true)))
    }
}

/// What an expression gives. Only one that is `Unknown` can end in an error.
#[derive(Clone)]
enum Known<D> {
    Unknown,
    Bool(Option<bool>),
    Int(Span),
    String(String),
    Within(D),
    /// A list literal.
    Listed(Vec<Known<D>>),
    /// A list of which only the length is known.
    Counted(Span),
    /// An optional without a value.
    None,
}

/// The integers from `least` to `most`.
#[derive(Clone, Copy)]
struct Span {
    least: i64,
    most: i64,
}

struct Prover<D> {
    /// The innermost is the last.
    variables: Vec<(Arc<str>, Known<D>)>,
    /// The selections, such as `self.a.b`, that a `has()` guards here.
    present: Vec<String>,
}

impl<D: Domain> Prover<D> {
    fn value(&mut self, expr: &Expr) -> Known<D> {
        match &expr.node {
            Node::Constant(Val::Bool(value)) => Known::Bool(Some(*value)),
            Node::Constant(Val::Int(value)) => Known::Int(Span::only(*value)),
            Node::Constant(value) => value.as_str().map_or(Known::Unknown, |text| Known::String(text.into())),
            Node::Ident(name) => {
                let variable = self.variables.iter().rfind(|(known, _)| known == name);
                variable.map_or(Known::Unknown, |(_, value)| value.clone())
            }
            Node::Select(operand, field, selection) => self.select(operand, field, *selection),
            Node::Call(call) => self.call(call),
            Node::Logic { decided_by, terms } => self.logic(*decided_by, terms),
            Node::Conditional(operands) => self.conditional(operands),
            Node::List(items) if items.iter().all(|item| !item.is_optional) => {
                let items: Vec<_> = items.iter().map(|item| self.value(&item.value)).collect();
                let may_fail = items.iter().any(|item| matches!(item, Known::Unknown));
                if may_fail { Known::Unknown } else { Known::Listed(items) }
            }
            Node::Macro(call) => self.comprehension(call),
            _ => Known::Unknown,
        }
    }

    fn select(&mut self, operand: &Expr, field: &str, selection: Selection) -> Known<D> {
        let member = match (self.value(operand), unescape(field)) {
            (Known::Within(object), Some(name)) => object.field(&name),
            (Known::None, _) if selection != Selection::Presence => return Known::None,
            _ => Member::Unknown,
        };
        let is_guarded = || selected(operand, field).is_some_and(|name| self.present.contains(&name));
        match (selection, member) {
            (Selection::Presence, Member::Never) => Known::Bool(Some(false)),
            (Selection::Presence, Member::Sometimes(_)) => Known::Bool(None),
            (Selection::Presence, Member::Always(_)) => Known::Bool(Some(true)),
            (Selection::Optional, Member::Never) => Known::None,
            (Selection::Required, Member::Always(field)) => Known::Within(field),
            (Selection::Required, Member::Sometimes(field)) if is_guarded() => Known::Within(field),
            _ => Known::Unknown,
        }
    }

    fn call(&mut self, call: &Call) -> Known<D> {
        let arguments: Vec<_> = call.args.iter().map(|argument| self.value(argument)).collect();
        match (call.name.as_str(), arguments.as_slice()) {
            ("!_", [Known::Bool(value)]) => Known::Bool(value.map(|value| !value)),
            ("_==_", [left, right]) => left.equals(right).map_or(Known::Unknown, Known::Bool),
            ("_!=_", [left, right]) => {
                left.equals(right).map_or(Known::Unknown, |equal| Known::Bool(equal.map(|equal| !equal)))
            }
            ("@in", [item, Known::Listed(items)]) => combine(
                true,
                items.iter().map(|other| item.equals(other).map_or(Known::Unknown, Known::Bool)),
            ),
            ("_<_", [Known::Int(small), Known::Int(large)])
            | ("_>_", [Known::Int(large), Known::Int(small)]) => Known::Bool(small.is_below(*large)),
            ("_>=_", [Known::Int(left), Known::Int(right)])
            | ("_<=_", [Known::Int(right), Known::Int(left)]) => {
                Known::Bool(left.is_below(*right).map(|is_below| !is_below))
            }
            ("_+_", [Known::Int(left), Known::Int(right)]) => {
                left.plus(*right).map_or(Known::Unknown, Known::Int)
            }
            ("size", [Known::Counted(length)]) => Known::Int(*length),
            ("size", [Known::Within(list)]) if list.items().is_some() => Known::Int(Span::ANY_LENGTH),
            ("hasValue", [Known::None]) => Known::Bool(Some(false)),
            ("orValue", [Known::None, fallback]) => fallback.clone(),
            _ => Known::Unknown,
        }
    }

    /// A term matters only if no other decides, so it may rely on what the others then imply.
    fn logic(&mut self, decided_by: bool, terms: &[Expr]) -> Known<D> {
        let guards = self.present.len();
        for term in terms {
            self.assume(term, !decided_by);
        }
        let values: Vec<_> = terms.iter().map(|term| self.value(term)).collect();
        self.present.truncate(guards);
        combine(decided_by, values.into_iter())
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Known<D> {
        let Known::Bool(outcome) = self.value(condition) else { return Known::Unknown };
        let mut branch = |taken: bool| {
            let guards = self.present.len();
            self.assume(condition, taken);
            let value = self.value(if taken { then } else { otherwise });
            self.present.truncate(guards);
            value
        };
        match outcome {
            Some(taken) => branch(taken),
            None => match (branch(true), branch(false)) {
                (Known::Bool(one), Known::Bool(other)) => Known::Bool(one.filter(|_| one == other)),
                (Known::Int(one), Known::Int(other)) => {
                    Known::Int(Span { least: one.least.min(other.least), most: one.most.max(other.most) })
                }
                _ => Known::Unknown,
            },
        }
    }

    fn comprehension(&mut self, call: &Macro) -> Known<D> {
        let [variable] = call.variables.as_slice() else { return Known::Unknown };
        // Each sort of item, and how many of it the list has.
        let sorts = match self.value(&call.target) {
            Known::Within(list) => match list.items() {
                Some(items) => vec![(Known::Within(items), Span::ANY_LENGTH)],
                None => return Known::Unknown,
            },
            Known::Listed(items) => items.into_iter().map(|item| (item, Span::only(1))).collect(),
            Known::Counted(Span { most: 0, .. }) => Vec::new(),
            _ => return Known::Unknown,
        };
        // How many items decide the macro, or go into its list.
        let mut hits = Span::only(0);
        let wanted = call.kind != MacroKind::All;
        for (item, count) in sorts {
            let Known::Bool(outcome) = self.test_item(call, variable, item) else { return Known::Unknown };
            if outcome == Some(wanted) {
                hits.least += count.least;
            }
            if outcome != Some(!wanted) {
                hits.most = hits.most.saturating_add(count.most);
            }
        }
        match call.kind {
            MacroKind::All => Known::Bool(hits.equals(Span::only(0))),
            MacroKind::Exists => Known::Bool(Span::only(0).is_below(hits)),
            MacroKind::ExistsOne => Known::Bool(hits.equals(Span::only(1))),
            MacroKind::ToList => Known::Counted(hits),
            _ => Known::Unknown,
        }
    }

    /// What the predicate of a macro says of an item.
    fn test_item(&mut self, call: &Macro, variable: &Arc<str>, item: Known<D>) -> Known<D> {
        let outer_guards = self.present.clone();
        self.present.retain(|name| name.split('.').next() != Some(variable));
        self.variables.push((variable.clone(), item));
        let outcome = match (self.value(&call.body), &call.filter) {
            (Known::Unknown, _) => Known::Unknown,
            (_, Some(filter)) => self.value(filter),
            (_, None) if call.kind == MacroKind::ToList => Known::Bool(Some(true)),
            (body, None) => body,
        };
        self.variables.pop();
        self.present = outer_guards;
        outcome
    }

    /// Notes the fields that are there if `expr` gives `outcome`.
    fn assume(&mut self, expr: &Expr, outcome: bool) {
        match &expr.node {
            Node::Select(operand, field, Selection::Presence) if outcome => {
                self.present.extend(selected(operand, field));
            }
            Node::Call(call) if call.name == "!_" => {
                for argument in &call.args {
                    self.assume(argument, !outcome);
                }
            }
            Node::Logic { decided_by, terms } if outcome != *decided_by => {
                for term in terms {
                    self.assume(term, outcome);
                }
            }
            _ => {}
        }
    }
}

fn selected(operand: &Expr, field: &str) -> Option<String> {
    Some(format!("{}.{field}", operand.dotted_name()?))
}

/// `||` or `&&`, in which a term that decides outweighs an error in another.
fn combine<D>(decided_by: bool, terms: impl Iterator<Item = Known<D>>) -> Known<D> {
    let mut result = Known::Bool(Some(!decided_by));
    for term in terms {
        match term {
            Known::Bool(Some(value)) if value == decided_by => return term,
            Known::Bool(Some(_)) => {}
            Known::Bool(None) if matches!(result, Known::Unknown) => {}
            Known::Bool(None) => result = term,
            _ => result = Known::Unknown,
        }
    }
    result
}

impl<D: Domain> Known<D> {
    /// `None` if the comparison may fail, and `Some(None)` if it may go either way.
    fn equals(&self, other: &Self) -> Option<Option<bool>> {
        match (self, other) {
            (Self::Bool(one), Self::Bool(other)) => Some(one.zip(*other).map(|(one, other)| one == other)),
            (Self::Int(one), Self::Int(other)) => Some(one.equals(*other)),
            (Self::String(one), Self::String(other)) => Some(Some(one == other)),
            (Self::Within(domain), Self::String(text)) | (Self::String(text), Self::Within(domain)) => {
                let choices = domain.choices();
                let is_excluded = !choices.is_empty() && choices.iter().all(|choice| choice != text.as_str());
                Some(is_excluded.then_some(false))
            }
            (Self::Within(_), Self::Bool(_) | Self::Int(_)) => Some(None),
            _ => None,
        }
    }
}

impl Span {
    const ANY_LENGTH: Self = Self { least: 0, most: i64::MAX };

    fn only(value: i64) -> Self {
        Self { least: value, most: value }
    }

    fn plus(self, other: Self) -> Option<Self> {
        Some(Self { least: self.least.checked_add(other.least)?, most: self.most.checked_add(other.most)? })
    }

    fn is_below(self, other: Self) -> Option<bool> {
        if self.most < other.least { Some(true) } else { (self.least >= other.most).then_some(false) }
    }

    fn equals(self, other: Self) -> Option<bool> {
        if self.most < other.least || other.most < self.least {
            Some(false)
        } else {
            (self.least == self.most && other.least == other.most).then_some(true)
        }
    }
}
