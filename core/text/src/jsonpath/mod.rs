//! kubectl's JSONPath: the templates of `-o jsonpath`, and the paths of columns, `--sort-by` and `wait`.
//!
//! Mirrors `JSONPath.FindResults` in k8s.io/client-go/util/jsonpath.

mod parse;

use std::cmp::Ordering;

use serde_json::Value;

use super::{MAX_OUTPUT, go, json};

/// How many values one template may visit. Chains of `..` and nested ranges multiply.
const BUDGET: usize = 5_000_000;
const MAX_RANGE_DEPTH: usize = 50;

/// A parsed template: text with `{…}` actions.
#[derive(Clone, Debug)]
pub struct JsonPath {
    actions: Vec<Vec<Step>>,
}

/// What a field that is absent yields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MissingKeys {
    Allow,
    Refuse,
}

#[derive(Clone, Debug)]
enum Step {
    Literal(Value),
    Word(String),
    Field(String),
    Wildcard,
    Descend,
    Index(i64),
    Slice { start: Option<i64>, end: Option<i64>, stride: Option<i64> },
    Union(Vec<Vec<Step>>),
    Filter { left: Vec<Step>, comparison: Option<(String, Vec<Step>)> },
}

type Found<'a> = Result<Vec<&'a Value>, String>;

impl JsonPath {
    /// Parses a template such as `{.spec.replicas}`. The error is Go's text.
    pub fn parse(template: &str) -> Result<Self, String> {
        parse::template(template).map(|actions| Self { actions })
    }

    /// The values of each piece of the template, in order.
    pub fn find<'a>(&'a self, root: &'a Value, missing: MissingKeys) -> Result<Vec<Vec<&'a Value>>, String> {
        let mut results = Vec::new();
        Search { missing, budget: BUDGET }.actions(&self.actions, root, 0, &mut results)?;
        Ok(results)
    }

    /// The first value found, as a printer column or a sort key reads it.
    pub fn first<'a>(&'a self, root: &'a Value) -> Option<&'a Value> {
        self.find(root, MissingKeys::Allow).ok()?.first()?.first().copied()
    }

    /// The names along a path that is made of fields alone.
    pub fn field_names(&self) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for step in self.actions.iter().flatten() {
            let Step::Field(name) = step else { return None };
            names.push(name.clone());
        }
        Some(names)
    }

    /// The text that `-o jsonpath` prints.
    pub fn render(&self, root: &Value, missing: MissingKeys) -> Result<String, String> {
        let mut out = String::new();
        for values in self.find(root, missing)? {
            for (index, value) in values.into_iter().enumerate() {
                append(&mut out, if index == 0 { "" } else { " " })?;
                append(&mut out, &text(value))?;
            }
        }
        Ok(out)
    }
}

/// Adds to what a template prints, unless that would pass [`MAX_OUTPUT`].
pub fn append(out: &mut String, text: &str) -> Result<(), String> {
    if out.len() + text.len() > MAX_OUTPUT {
        return Err(too_long());
    }
    out.push_str(text);
    Ok(())
}

pub fn too_long() -> String {
    format!("the output is longer than {} MiB", MAX_OUTPUT >> 20)
}

/// One result as text: JSON for maps, lists and null, Go's `%v` for the rest.
pub fn text(value: &Value) -> String {
    match value {
        Value::Object(_) | Value::Array(_) | Value::Null => json::to_string(value),
        _ => go::value(value),
    }
}

/// Turns `a.b`, `.a.b` or `{a.b}` into `{.a.b}`, as columns, `--sort-by` and `wait` accept them.
pub fn relax(path: &str) -> Result<String, String> {
    if path.is_empty() {
        return Ok(String::new());
    }
    let inner = path.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(path);
    if inner.is_empty() || inner.contains(['{', '}']) {
        return Err("unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'".into());
    }
    Ok(format!("{{.{}}}", inner.strip_prefix('.').filter(|rest| !rest.is_empty()).unwrap_or(inner)))
}

struct Search {
    missing: MissingKeys,
    budget: usize,
}

fn starts_with_word(action: &[Step], word: &str) -> bool {
    matches!(action.first(), Some(Step::Word(first)) if first == word)
}

/// The body of a range and what follows its `{end}`. Without one, the rest of the template is both.
fn split_at_end(actions: &[Vec<Step>]) -> (&[Vec<Step>], &[Vec<Step>]) {
    let mut depth = 0;
    for (at, action) in actions.iter().enumerate() {
        depth += i32::from(starts_with_word(action, "range")) - i32::from(starts_with_word(action, "end"));
        if depth < 0 {
            return (&actions[..at], &actions[at + 1..]);
        }
    }
    (actions, actions)
}

impl Search {
    fn actions<'a>(
        &mut self,
        mut actions: &'a [Vec<Step>],
        current: &'a Value,
        depth: usize,
        results: &mut Vec<Vec<&'a Value>>,
    ) -> Result<(), String> {
        while let Some((action, rest)) = actions.split_first() {
            actions = rest;
            self.spend(1)?;
            if !starts_with_word(action, "range") {
                results.push(self.steps(action, vec![current])?);
                continue;
            }
            if depth == MAX_RANGE_DEPTH {
                return Err("ranges nest too deeply".into());
            }
            let (body, after) = split_at_end(rest);
            for item in self.steps(&action[1..], vec![current])? {
                self.actions(body, item, depth + 1, results)?;
            }
            actions = after;
        }
        Ok(())
    }

    fn spend(&mut self, values: usize) -> Result<(), String> {
        self.budget = self.budget.checked_sub(values).ok_or("the template matches too many values")?;
        Ok(())
    }

    fn steps<'a>(&mut self, steps: &'a [Step], mut values: Vec<&'a Value>) -> Found<'a> {
        for step in steps {
            let mut found = Vec::new();
            if let Step::Union(branches) = step {
                for branch in branches {
                    self.spend(values.len())?;
                    found.extend(self.steps(branch, values.clone())?);
                }
            } else {
                for value in &values {
                    let before = found.len();
                    self.step(step, value, &mut found)?;
                    self.spend(1 + found.len() - before)?;
                    // Go drops the lists that follow one whose slice is empty.
                    if matches!(step, Step::Slice { .. }) && value.is_array() && found.len() == before {
                        break;
                    }
                }
            }
            if let (Step::Field(name), MissingKeys::Refuse) = (step, self.missing)
                && found.is_empty()
                && !values.is_empty()
            {
                return Err(format!("{name} is not found"));
            }
            values = found;
        }
        Ok(values)
    }

    fn step<'a>(
        &mut self,
        step: &'a Step,
        value: &'a Value,
        found: &mut Vec<&'a Value>,
    ) -> Result<(), String> {
        match step {
            Step::Literal(literal) => found.push(literal),
            Step::Word(word) if word == "end" => return Err("not in range, nothing to end".into()),
            Step::Word(word) => return Err(format!("unrecognized identifier {word}")),
            Step::Field(name) => found.extend(value.as_object().and_then(|map| map.get(name))),
            Step::Wildcard => found.extend(children(value)),
            Step::Descend => descend(value, found),
            Step::Index(index) => {
                let end = index.checked_add(1).filter(|end| *end != 0);
                slice(value, Some(*index), end, None, found)?;
            }
            Step::Slice { start, end, stride } => slice(value, *start, *end, *stride, found)?,
            Step::Filter { left, comparison } => {
                let items = value.as_array();
                let refusal = || format!("{} is not array or slice and cannot be filtered", go::value(value));
                for item in items.ok_or_else(refusal)? {
                    if self.passes(item, left, comparison.as_ref())? {
                        found.push(item);
                    }
                }
            }
            Step::Union(_) => {}
        }
        Ok(())
    }

    fn passes(
        &mut self,
        item: &Value,
        left: &[Step],
        comparison: Option<&(String, Vec<Step>)>,
    ) -> Result<bool, String> {
        let Some((operator, right)) = comparison else {
            return Ok(self.steps(left, vec![item]).is_ok_and(|found| !found.is_empty()));
        };
        let Some(left) = self.operand(left, item)? else { return Ok(false) };
        let Some(right) = self.operand(right, item)? else { return Ok(false) };
        let holds = match operator.as_str() {
            "==" => equal(left, right),
            "!=" => equal(left, right).map(|same| !same),
            "<" => order(left, right).map(Ordering::is_lt),
            "<=" => order(left, right).map(Ordering::is_le),
            ">" => order(left, right).map(Ordering::is_gt),
            ">=" => order(left, right).map(Ordering::is_ge),
            _ => return Err(format!("unrecognized filter operator {operator}")),
        };
        holds.map_err(|why| why.to_string())
    }

    fn operand<'a>(&mut self, steps: &'a [Step], item: &'a Value) -> Result<Option<&'a Value>, String> {
        match self.steps(steps, vec![item])?[..] {
            [] => Ok(None),
            [one] => Ok(Some(one)),
            _ => Err("can only compare one element at a time".into()),
        }
    }
}

/// Why two values have no order. It displays as Go's error does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incomparable {
    InvalidType,
    IncompatibleTypes,
}

impl std::fmt::Display for Incomparable {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::InvalidType => "invalid type for comparison",
            Self::IncompatibleTypes => "incompatible types for comparison",
        })
    }
}

/// Equality as Go's templates have it: only between scalars of one kind.
pub fn equal(left: &Value, right: &Value) -> Result<bool, Incomparable> {
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Ok(left == right),
        _ => order(left, right).map(Ordering::is_eq),
    }
}

/// Order as Go's templates have it: integers, floats and strings, each only among themselves.
pub fn order(left: &Value, right: &Value) -> Result<Ordering, Incomparable> {
    let composite = |value: &Value| value.is_null() || value.is_array() || value.is_object();
    match (left, right) {
        (Value::String(a), Value::String(b)) => Ok(a.cmp(b)),
        (Value::Number(a), Value::Number(b)) if a.is_f64() == b.is_f64() => Ok(a
            .as_i64()
            .cmp(&b.as_i64())
            .then(a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal))),
        _ if composite(left) || composite(right) || (left.is_boolean() && right.is_boolean()) => {
            Err(Incomparable::InvalidType)
        }
        _ => Err(Incomparable::IncompatibleTypes),
    }
}

fn children(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(map) => map.values().collect(),
        Value::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    }
}

/// Every value that has parts, parents first. Go counts a string's bytes as parts.
fn descend<'a>(root: &'a Value, found: &mut Vec<&'a Value>) {
    let mut pending = vec![root];
    while let Some(value) = pending.pop() {
        let parts = children(value);
        if !parts.is_empty() || value.as_str().is_some_and(|text| !text.is_empty()) {
            found.push(value);
        }
        pending.extend(parts.into_iter().rev());
    }
}

fn slice<'a>(
    value: &'a Value,
    start: Option<i64>,
    end: Option<i64>,
    stride: Option<i64>,
    found: &mut Vec<&'a Value>,
) -> Result<(), String> {
    let items = match value {
        Value::Array(items) => items,
        Value::Null => return Ok(()),
        _ => return Err(format!("{} is not array or slice", go::type_name(value))),
    };
    let length = items.len() as i64;
    let from_end = |index: i64| if index < 0 { index + length } else { index };
    let start = start.map_or(0, from_end);
    let end = end.map_or(length, from_end);
    if start == end {
        return Ok(());
    }
    let last = end.saturating_sub(1);
    if !(0..length).contains(&start) || !(0..=length).contains(&end) {
        let index = if (0..length).contains(&start) { last } else { start };
        return Err(format!("array index out of bounds: index {index}, length {length}"));
    }
    if start > end {
        return Err(format!("starting index {start} is greater than ending index {end}"));
    }
    let stride = stride.unwrap_or(1).min(length);
    if stride <= 0 {
        return Err("step must be > 0".into());
    }
    found.extend(items[start as usize..end as usize].iter().step_by(stride as usize));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renders_templates() {
        let root = serde_json::json!({"a": [1, 2, 3], "b": [{"k": "x", "n": 1}, {"k": "y"}], "c.d": true});
        let cases = [
            ("{.a[-1]} {.a[0:3:2]} {.a[0,2]}", Ok("3 1 3 1 3")),
            (r"{.c\.d}{.missing}", Ok("true")),
            ("{.b[?(@.n)].k}{.b[?(@.k != 'x')].k}", Ok("xy")),
            ("{range .b[*]}<{.k}>{end}.", Ok("<x><y>.")),
            ("{..k}", Ok("x y")),
            ("{.a[3]}", Err("array index out of bounds: index 3, length 3")),
            (
                "{.a[-9223372036854775808]}",
                Err("array index out of bounds: index -9223372036854775805, length 3"),
            ),
            ("{.b[?(@.k > 1)]}", Err("incompatible types for comparison")),
            ("{end}", Err("not in range, nothing to end")),
            ("{.a[x]}", Err("invalid array index x")),
            ("{.a", Err("unclosed action")),
        ];
        for (template, expected) in cases {
            let got = JsonPath::parse(template).and_then(|path| path.render(&root, MissingKeys::Allow));
            assert_eq!(got.as_deref().map_err(String::as_str), expected, "{template}");
        }
    }
}
