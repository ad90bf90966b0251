//! jq makes the objects that an assignment's path lacks, as in `{} | .status.ready = true`; jaq refuses.
//! So each assignment in a filter gets a step before it that makes them.

use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Term};

/// Defined in definitions.jq.
const MAKE_PARENTS: &str = "_make_parents";

pub fn make_parents(term: &mut Term<&str>) {
    for child in children(term) {
        make_parents(child);
    }
    if let Term::BinOp(
        path,
        BinaryOp::Assign | BinaryOp::Update | BinaryOp::UpdateMath(_) | BinaryOp::UpdateAlt,
        _,
    ) = term
    {
        let step = Term::Call(MAKE_PARENTS, vec![Term::clone(path)]);
        *term = Term::BinOp(step.into(), BinaryOp::Pipe(None), std::mem::take(term).into());
    }
}

fn children<'t, 's>(term: &'t mut Term<&'s str>) -> Vec<&'t mut Term<&'s str>> {
    match term {
        Term::Id | Term::Recurse | Term::Num(_) | Term::Break(_) | Term::Var(_) => Vec::new(),
        Term::Neg(inner) | Term::Label(_, inner) | Term::Path(inner, _) => vec![inner],
        Term::BinOp(left, _, right) => vec![left, right],
        Term::Arr(items) => items.as_deref_mut().into_iter().collect(),
        Term::Obj(entries) => entries.iter_mut().filter_map(|(_, value)| value.as_mut()).collect(),
        Term::Call(_, arguments) | Term::Fold(.., arguments) => arguments.iter_mut().collect(),
        Term::TryCatch(attempt, fallback) => {
            [&mut **attempt].into_iter().chain(fallback.as_deref_mut()).collect()
        }
        Term::IfThenElse(branches, otherwise) => {
            branches.iter_mut().map(|(_, then)| then).chain(otherwise.as_deref_mut()).collect()
        }
        Term::Def(definitions, rest) => {
            definitions.iter_mut().map(|definition| &mut definition.body).chain([&mut **rest]).collect()
        }
        Term::Str(_, parts) => parts
            .iter_mut()
            .filter_map(|part| if let StrPart::Term(term) = part { Some(term) } else { None })
            .collect(),
    }
}
