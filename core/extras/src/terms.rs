//! Walking a filter's syntax tree.

use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Pattern, Term};
use jaq_core::path::Part;

pub fn children<'t, 's>(term: &'t mut Term<&'s str>) -> Vec<&'t mut Term<&'s str>> {
    match term {
        Term::Id | Term::Recurse | Term::Num(_) | Term::Break(_) | Term::Var(_) => Vec::new(),
        Term::Neg(inner) | Term::Label(_, inner) => vec![inner],
        Term::Path(inner, path) => {
            let mut all = vec![&mut **inner];
            for (part, _) in &mut path.0 {
                match part {
                    Part::Index(index) => all.push(index),
                    Part::Range(from, to) => all.extend(from.iter_mut().chain(to)),
                }
            }
            all
        }
        Term::BinOp(left, BinaryOp::Pipe(Some(pattern)), right) => {
            keys(pattern).into_iter().chain([&mut **left, right]).collect()
        }
        Term::BinOp(left, _, right) => vec![left, right],
        Term::Arr(items) => items.as_deref_mut().into_iter().collect(),
        Term::Obj(entries) => {
            entries.iter_mut().flat_map(|(key, value)| value.iter_mut().chain([key])).collect()
        }
        Term::Call(_, arguments) => arguments.iter_mut().collect(),
        Term::Fold(_, source, pattern, steps) => {
            keys(pattern).into_iter().chain([&mut **source]).chain(steps).collect()
        }
        Term::TryCatch(attempt, fallback) => {
            [&mut **attempt].into_iter().chain(fallback.as_deref_mut()).collect()
        }
        Term::IfThenElse(branches, otherwise) => branches
            .iter_mut()
            .flat_map(|(test, then)| [test, then])
            .chain(otherwise.as_deref_mut())
            .collect(),
        Term::Def(definitions, rest) => {
            definitions.iter_mut().map(|definition| &mut definition.body).chain([&mut **rest]).collect()
        }
        Term::Str(_, parts) => parts
            .iter_mut()
            .filter_map(|part| if let StrPart::Term(term) = part { Some(term) } else { None })
            .collect(),
    }
}

fn keys<'t, 's>(pattern: &'t mut Pattern<&'s str>) -> Vec<&'t mut Term<&'s str>> {
    match pattern {
        Pattern::Var(_) => Vec::new(),
        Pattern::Arr(items) => items.iter_mut().flat_map(keys).collect(),
        Pattern::Obj(entries) => {
            entries.iter_mut().flat_map(|(key, inner)| keys(inner).into_iter().chain([key])).collect()
        }
    }
}
