//! jq makes the objects that an assignment's path lacks, as in `{} | .status.ready = true`; jaq refuses.
//! So each assignment in a filter gets a step before it that makes them.

use jaq_core::load::parse::{BinaryOp, Term};

use crate::terms::children;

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
