//! About how much memory a trace holds. Only what users can make large is measured.

use std::sync::Arc;

use serde_json::Value;
use text::json::heap_size;

use crate::{BadValue, Fact, Trace};

/// Stands for the short texts of a fact or a trace, and for the struct itself.
const OVERHEAD: usize = 256;

/// Without its `definition`, which the store or other traces mostly share.
pub fn of_trace(trace: &Trace) -> usize {
    let mut bytes = OVERHEAD + trace.path.len() + trace.user.len() + trace.client.len() + trace.message.len();
    bytes += trace.warnings.iter().map(|warning| OVERHEAD + warning.text.len()).sum::<usize>();
    bytes += trace.request_body.iter().chain(&trace.response_body).map(String::len).sum::<usize>();
    bytes += trace.facts().map(of_fact).sum::<usize>();
    let mut previous = None;
    for object in trace.old_object.iter().chain(trace.steps.iter().flat_map(|step| &step.object)) {
        if !previous.replace(object).is_some_and(|previous| Arc::ptr_eq(previous, object)) {
            bytes += heap_size(object);
        }
    }
    bytes
}

pub fn of_fact(fact: &Fact) -> usize {
    let optional = |value: &Option<Value>| value.as_ref().map_or(0, heap_size);
    let content = match fact {
        Fact::Pruned { path, .. } | Fact::UnknownField { path, .. } | Fact::DuplicateField { path } => {
            path.len()
        }
        Fact::Defaulted { path, value, .. } => path.len() + heap_size(value),
        Fact::Undecodable { message, .. } | Fact::PatchFailed { message, .. } => message.len(),
        Fact::Invalid(error) | Fact::Ratcheted(error) => match &error.value {
            BadValue::Omitted => 0,
            BadValue::Json(value) => heap_size(value),
            BadValue::Verbatim(text) => text.len(),
        },
        Fact::Rule(run) => run.path.len() + run.rule.len() + optional(&run.value) + optional(&run.old_value),
        Fact::Webhook { review: Some(review), .. } => heap_size(&review.request) + optional(&review.response),
        _ => 0,
    };
    OVERHEAD + content
}

/// Drops the copies of objects that a fact holds for the inspector. What it says stays.
pub fn lighten_fact(fact: &mut Fact) {
    match fact {
        Fact::Rule(run) => (run.value, run.old_value) = (None, None),
        Fact::Webhook { review, .. } => *review = None,
        _ => {}
    }
}

/// The trace without its snapshots and bodies.
pub fn lightened(trace: &Trace) -> Trace {
    let mut light = Trace {
        request_body: None,
        response_body: None,
        old_object: None,
        definition: None,
        ..trace.clone()
    };
    for step in &mut light.steps {
        step.object = None;
        for fact in &mut step.facts {
            lighten_fact(fact);
        }
    }
    light
}
