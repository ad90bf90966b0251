//! Random rules in the core of the language, which the `cel` crate has too.
//!
//! That crate has no type checker and no costs, and counts a string's size in bytes. Kubernetes'
//! estimate takes `==` on a field without a length, and a loop over what a rule has built, for less
//! than they cost. None of these is generated.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Probe, pick};

/// `B`, `I`, `S` and `L` stand for a boolean, an integer, a string and a list. The first two forms end a branch.
const GRAMMAR: [(char, &[&str]); 4] = [
    (
        'B',
        &[
            "true",
            "false",
            "!(B)",
            "(B && B)",
            "(B || B)",
            "(B ? B : B)",
            "I < I",
            "I >= I",
            "S == S",
            "S < S",
            "S.contains(S)",
            "S.startsWith('a')",
            "I in L",
            "self.list.all(x, x < I)",
            "self.list.exists(x, B || x > I)",
            "self.list.exists_one(x, x > I)",
            "has(self.number)",
        ],
    ),
    (
        'I',
        &[
            "self.number",
            "2",
            "0",
            "9223372036854775807",
            "(I + I)",
            "(I - I)",
            "(I * I)",
            "(I / I)",
            "(I % I)",
            "size(S)",
            "size(L)",
            "(B ? I : I)",
        ],
    ),
    ('S', &["self.text", "'ab'", "''", "(S + S)", "(B ? S : S)"]),
    (
        'L',
        &[
            "self.list",
            "[1, 2]",
            "[I, I]",
            "(L + L)",
            "self.list.map(x, x * I)",
            "self.list.filter(x, x > I)",
        ],
    ),
];
const SLIPS: [&str; 12] = ["(", ")", "[", "]", ",", ".", "?", ":", "=", "&&", " and ", "'"];
const RULE_COST_LIMIT: u64 = 10_000_000;

#[test]
fn results_are_those_of_the_cel_crate() {
    let mut seen = [0; 3];
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let (rule, spec) = (expression(random, 'B', 4), spec(random));
        let ours = match Probe::new(&schema(&rule)).unwrap().create(&spec) {
            Ok(_) => Some(true),
            Err(refusal) => refusal.contains("failed rule").then_some(false),
        };
        let mut context = cel::Context::default();
        context.add_variable_from_value("self", for_the_cel_crate(&spec));
        let theirs =
            cel::Program::compile(&rule).unwrap().execute(&context).ok().map(|value| value == true.into());
        assert_eq!(ours, theirs, "seed {seed}: {rule} on {spec}");
        seen[ours.map_or(2, usize::from)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 5), "false, true and errors: {seen:?}");
}

#[test]
fn syntax_errors_are_those_of_the_cel_crate() {
    let mut refused = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let mut rule = expression(random, 'B', 2);
        let at = random.u32(..rule.len() as u32) as usize;
        rule.replace_range(at..at + usize::from(random.bool()), pick(random, &SLIPS));
        let ours = Probe::new(&schema(&rule)).is_err_and(|refusal| refusal.contains("Syntax error"));
        let theirs =
            cel::Program::compile(&rule).is_err_and(|errors| errors.to_string().contains("Syntax error"));
        assert_eq!(ours, theirs, "seed {seed}: {rule}");
        refused += usize::from(ours);
    }
    assert!((200..390).contains(&refused), "{refused} refused");
}

/// A list of so many items that their counted cost would pass the limit must be refused on the estimate.
#[test]
fn the_estimate_is_never_below_the_counted_cost() {
    let mut checked = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let rule = expression(random, 'B', 4);
        let mut probe = Probe::new(&schema(&rule)).unwrap();
        let before = probe.0.last_trace_id();
        let _ = probe.create(&spec(random));
        let counted: u64 =
            probe.0.traces_after(before).flat_map(|trace| trace.rules()).map(|run| run.cost).sum();
        let Some(fitting) = RULE_COST_LIMIT.checked_div(counted) else { continue };
        let many = json!({"type": "array", "maxItems": fitting + 1, "items": schema(&rule)});
        let is_refused =
            Probe::new(&many).is_err_and(|refusal| refusal.contains("estimated rule cost exceeds"));
        assert!(is_refused, "seed {seed}: {rule} cost {counted}");
        checked += 1;
    }
    assert!(checked > 250, "only {checked} rules had a cost");
}

fn expression(random: &mut Rng, symbol: char, depth: u32) -> String {
    let Some((_, forms)) = GRAMMAR.iter().find(|rule| rule.0 == symbol) else { return symbol.into() };
    let form = pick(random, if depth == 0 { &forms[..2] } else { forms });
    form.chars().map(|part| expression(random, part, depth.saturating_sub(1))).collect()
}

fn schema(rule: &str) -> Value {
    let properties = json!({
        "number": {"type": "integer"},
        "text": {"type": "string", "maxLength": 8},
        "list": {"type": "array", "maxItems": 3, "items": {"type": "integer"}},
    });
    json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule}]})
}

fn spec(random: &mut Rng) -> Value {
    let list: Vec<i64> = (0..random.u32(..4)).map(|_| random.i64(-1..4)).collect();
    json!({"number": random.i64(-2..3), "text": pick(random, &["", "a", "abc", "babababa"]), "list": list})
}

/// Left to itself, the other crate would read a positive number of JSON as unsigned.
fn for_the_cel_crate(json: &Value) -> cel::Value {
    match json {
        Value::Array(items) => items.iter().map(for_the_cel_crate).collect::<Vec<_>>().into(),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, field)| (name.as_str(), for_the_cel_crate(field)));
            fields.collect::<std::collections::HashMap<_, _>>().into()
        }
        Value::String(text) => text.as_str().into(),
        number => number.as_i64().unwrap().into(),
    }
}
