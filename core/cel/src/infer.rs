//! Type inference: what the type variables of an expression have been found to stand for.
//!
//! Mirrors `isAssignable` and `substitute` in github.com/google/cel-go/checker.

use std::cell::Cell;

use super::types::{Generic, Type};

/// Steps allowed in one operation on types. A chain of macros can double a type's size at each link.
const MAX_STEPS: usize = 4_000;
const MAX_DEPTH: usize = 512;

#[derive(Default)]
pub struct Inference {
    bindings: Vec<Option<Type>>,
    /// The bindings that the current attempt replaced.
    replaced: Vec<(usize, Option<Type>)>,
    steps: Cell<usize>,
    /// A type grew beyond the limits, so that nothing inferred since can be trusted.
    pub has_overflowed: Cell<bool>,
}

impl Inference {
    pub fn fresh(&mut self) -> Type {
        self.bindings.push(None);
        Type::Variable(self.bindings.len() - 1)
    }

    /// The types of a signature, with fresh variables for `A` and `B`.
    pub fn instantiate(&mut self, signature: &[Type]) -> Vec<Type> {
        let first = self.bindings.len();
        signature.iter().map(|ty| self.renumber(ty, first)).collect()
    }

    /// Whether each type fits its counterpart. Variables are bound only if all do.
    pub fn unify(&mut self, left: &[Type], right: &[Type]) -> bool {
        self.replaced.clear();
        self.steps.set(0);
        let fits = self.all_fit(left, right, 0);
        while let Some((variable, previous)) = self.replaced.pop().filter(|_| !fits) {
            self.bindings[variable] = previous;
        }
        fits
    }

    pub fn fits(&mut self, left: &Type, right: &Type) -> bool {
        self.unify(std::slice::from_ref(left), std::slice::from_ref(right))
    }

    /// A type with what is known put in for its variables.
    pub fn resolve(&self, ty: &Type) -> Type {
        self.steps.set(0);
        self.substitute(ty, None, 0)
    }

    /// The same, with `dyn` for what is not known.
    pub fn settle(&self, ty: &Type) -> Type {
        self.steps.set(0);
        self.substitute(ty, Some(&Type::Dyn), 0)
    }

    fn renumber(&mut self, ty: &Type, first: usize) -> Type {
        match ty {
            Type::Variable(number) => {
                self.bindings.resize(self.bindings.len().max(first + number + 1), None);
                Type::Variable(first + number)
            }
            _ => ty.map_parameters(&mut |parameter| self.renumber(parameter, first)),
        }
    }

    fn substitute(&self, ty: &Type, unknown: Option<&Type>, depth: usize) -> Type {
        match ty {
            _ if !self.step(depth) => Type::Error,
            Type::Variable(variable) => match self.binding(*variable) {
                Some(bound) => self.substitute(bound, unknown, depth + 1),
                None => unknown.unwrap_or(ty).clone(),
            },
            _ => ty.map_parameters(&mut |parameter| self.substitute(parameter, unknown, depth + 1)),
        }
    }

    fn all_fit(&mut self, left: &[Type], right: &[Type], depth: usize) -> bool {
        left.len() == right.len() && left.iter().zip(right).all(|(l, r)| self.fit(l, r, depth + 1))
    }

    fn fit(&mut self, left: &Type, right: &Type, depth: usize) -> bool {
        match (left, right) {
            _ if !self.step(depth) => true,
            (Type::Variable(l), Type::Variable(r)) if l == r => true,
            (_, Type::Variable(variable)) if self.binding(*variable).is_some() => {
                self.bind(*variable, left, depth)
            }
            (_, Type::Variable(variable)) if self.bind(*variable, left, depth) => true,
            (Type::Variable(variable), _) => self.bind(*variable, right, depth),
            (Type::Dyn | Type::Error, _) | (_, Type::Dyn | Type::Error) => true,
            (Type::Null, other) | (other, Type::Null) => matches!(
                other,
                Type::Null
                    | Type::Library(_)
                    | Type::Object(_)
                    | Type::Timestamp
                    | Type::Duration
                    | Type::Generic(Generic::Optional, _)
            ),
            (Type::Generic(Generic::Type, _), Type::Generic(Generic::Type, _)) => true,
            (Type::Generic(l, left), Type::Generic(r, right)) => l == r && self.all_fit(left, right, depth),
            _ => left == right,
        }
    }

    /// Lets a variable stand for `ty` too: for the more general of that and what it stood for.
    fn bind(&mut self, variable: usize, ty: &Type, depth: usize) -> bool {
        let previous = self.binding(variable).cloned();
        let general = match &previous {
            Some(bound) if self.fit(ty, bound, depth + 1) => most_general(ty, bound),
            Some(_) => return false,
            None => ty,
        };
        if self.occurs(variable, general, depth) {
            return previous.is_some();
        }
        let replaced = self.bindings[variable].replace(general.clone());
        self.replaced.push((variable, replaced));
        true
    }

    fn occurs(&self, variable: usize, ty: &Type, depth: usize) -> bool {
        match ty {
            _ if !self.step(depth) => true,
            Type::Variable(other) if *other == variable => true,
            Type::Variable(other) => {
                self.binding(*other).is_some_and(|t| self.occurs(variable, t, depth + 1))
            }
            _ => ty.parameters().iter().any(|parameter| self.occurs(variable, parameter, depth + 1)),
        }
    }

    fn binding(&self, variable: usize) -> Option<&Type> {
        self.bindings.get(variable)?.as_ref()
    }

    fn step(&self, depth: usize) -> bool {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > MAX_STEPS || depth > MAX_DEPTH {
            self.has_overflowed.set(true);
        }
        !self.has_overflowed.get()
    }
}

/// Of two types that fit each other, the one that says less.
pub fn most_general<'t>(left: &'t Type, right: &'t Type) -> &'t Type {
    if says_no_more(left, right) { left } else { right }
}

fn says_no_more(left: &Type, right: &Type) -> bool {
    match (left, right) {
        (Type::Dyn | Type::Variable(_), _) => true,
        (Type::Generic(Generic::Type, _), Type::Generic(Generic::Type, _)) => true,
        (Type::Generic(l, left), Type::Generic(r, right)) => {
            l == r && left.iter().zip(right.iter()).all(|(left, right)| says_no_more(left, right))
        }
        _ => left == right,
    }
}
