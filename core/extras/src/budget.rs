//! Stops a filter that would never end. jaq has no limits, so each recursive definition and each number of a `range`
//! first asks whether it may go on.

use std::cell::Cell;

use jaq_core::Exn;
use jaq_core::box_iter::box_once;
use jaq_core::data::JustLut;
use jaq_core::load::parse::{Def, Term};
use jaq_core::native::{self, Fun};
use jaq_json::Val;

use crate::terms::children;

const MAX_STEPS: u32 = 1_000_000;
/// wasm has a megabyte. Elsewhere the filter has a thread of its own.
const MAX_STACK_BYTES: usize = if cfg!(target_family = "wasm") { 512 << 10 } else { 8 << 20 };

const MAY_GO_ON: &str = "_may_go_on";
/// Goes before jaq's definitions, which then call it in place of the native filter.
pub const RANGE: &str = "def range($from; $to; $by): _range($from; $to; $by) | if _may_go_on then . end;";

#[derive(Clone, Copy)]
struct Budget {
    steps_left: u32,
    stack_start: usize,
    excess: Option<Excess>,
}

#[derive(Clone, Copy)]
pub enum Excess {
    Steps,
    Stack,
}

impl Excess {
    pub fn message(self) -> String {
        match self {
            Self::Steps => format!("the filter is still looping after {MAX_STEPS} steps"),
            Self::Stack => "the filter recurses too deeply".into(),
        }
    }
}

thread_local! {
    /// jaq's native filters are plain functions.
    static BUDGET: Cell<Budget> = const { Cell::new(Budget { steps_left: 0, stack_start: 0, excess: None }) };
}

pub fn start() {
    BUDGET.set(Budget { steps_left: MAX_STEPS, stack_start: stack_position(), excess: None });
}

/// Why the filter was halted, unless it halted itself.
pub fn excess() -> Option<Excess> {
    BUDGET.get().excess
}

/// Adds the check to jaq's native filters.
pub fn functions(
    natives: impl Iterator<Item = Fun<JustLut<Val>>>,
) -> impl Iterator<Item = Fun<JustLut<Val>>> {
    // `try` does not catch a halt.
    let check = native::run::<JustLut<Val>>((MAY_GO_ON, native::v(0), |_| {
        box_once(if take_step() { Ok(Val::Bool(true)) } else { Err(Exn::halt(crate::jq::FAILED)) })
    }));
    natives
        .map(|(name, arity, run)| (if name == "range" { "_range" } else { name }, arity, run))
        .chain([check])
}

/// Guards a definition and those inside it. Only one that names itself can recurse, as none sees a later one.
pub fn guard(definition: &mut Def<&str>) {
    guard_inside(&mut definition.body);
    if calls(&mut definition.body, definition.name, definition.args.len()) {
        let body = std::mem::take(&mut definition.body);
        definition.body = Term::IfThenElse(vec![(Term::Call(MAY_GO_ON, Vec::new()), body)], None);
    }
}

fn guard_inside(term: &mut Term<&str>) {
    if let Term::Def(definitions, rest) = term {
        for definition in definitions {
            guard(definition);
        }
        return guard_inside(rest);
    }
    for child in children(term) {
        guard_inside(child);
    }
}

fn calls(term: &mut Term<&str>, name: &str, arity: usize) -> bool {
    match term {
        Term::Call(called, arguments) if *called == name && arguments.len() == arity => true,
        Term::Str(Some(format), _) if *format == name => true,
        _ => children(term).into_iter().any(|child| calls(child, name, arity)),
    }
}

fn take_step() -> bool {
    let mut budget = BUDGET.get();
    if stack_position().abs_diff(budget.stack_start) > MAX_STACK_BYTES {
        budget.excess = Some(Excess::Stack);
    } else if budget.steps_left == 0 {
        budget.excess = Some(Excess::Steps);
    }
    budget.steps_left = budget.steps_left.saturating_sub(1);
    BUDGET.set(budget);
    budget.excess.is_none()
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
