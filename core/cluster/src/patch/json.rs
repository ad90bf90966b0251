//! JSON patches (RFC 6902), with the liberties that Kubernetes takes: negative indices, and a missing
//! member that reads as null.
//!
//! Mirrors `Patch.Apply` of `gopkg.in/evanphx/json-patch.v4`.

use serde_json::Value;

use schema::typed::Package;
use text::json::{self, ValueExt};
use text::strconv;

pub const MAX_OPERATIONS: usize = 10_000;
const MAX_COPIED_BYTES: usize = 3 << 20;

static MODEL: Package = Package::new(
    "handlers.jsonPatchOp\n op string\n path string\n from string\n value any\nPatch = []handlers.jsonPatchOp",
    &[],
);

/// The step of a patch that does not apply.
#[derive(Debug, PartialEq)]
pub struct StepError {
    pub index: usize,
    /// In the words of kubectl's local patching; the server keeps them to itself.
    pub reason: String,
    /// The step is a `test` that found another value.
    pub is_test_failure: bool,
}

/// Checks that `patch` is a list of steps. Returns the paths of unknown fields, or Go's complaint.
pub fn check(patch: &Value) -> Result<Vec<String>, String> {
    MODEL.get("Patch").decode(&mut patch.clone()).map_err(|error| error.message)
}

/// Applies all steps or none.
pub fn apply(document: &Value, steps: &[Value]) -> Result<Value, StepError> {
    let mut patcher = Patcher { document: document.clone(), copied: 0 };
    for (index, step) in steps.iter().enumerate() {
        match patcher.step(step) {
            Ok(true) => {}
            Ok(false) => {
                let reason = format!("testing value {} failed: test failed", step["path"].text());
                return Err(StepError { index, reason, is_test_failure: true });
            }
            Err(reason) => return Err(StepError { index, reason, is_test_failure: false }),
        }
    }
    Ok(patcher.document)
}

/// As [`apply`], for steps that were read from `source`. A `test` compares bytes with the document as Go writes
/// it, so `"\u00e9"` is not `"é"`, and `"<"` is not what was stored.
pub fn apply_as_spelled(document: &Value, steps: &[Value], source: &str) -> Result<Value, StepError> {
    if steps.iter().any(|step| step["op"] == "test") {
        let verbatim = |text: &str| json::parse_verbatim(text).unwrap_or_default();
        let mut spelled = steps.to_vec();
        for (step, written) in spelled.iter_mut().zip(verbatim(source).items()) {
            step.copy_field("value", written);
        }
        apply(&verbatim(&json::to_string(document)), &spelled)?;
    }
    apply(document, steps)
}

/// Steps that turn `old` into `new`. A list that differs is replaced whole.
pub fn between(old: &Value, new: &Value) -> Vec<Value> {
    fn collect(old: Option<&Value>, new: Option<&Value>, path: &str, steps: &mut Vec<Value>) {
        let op = match (old, new) {
            _ if old == new => return,
            (Some(Value::Object(before)), Some(Value::Object(after))) => {
                for key in before.keys().filter(|key| !after.contains_key(*key)).chain(after.keys()) {
                    let path = format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"));
                    collect(before.get(key), after.get(key), &path, steps);
                }
                return;
            }
            (None, _) => "add",
            (_, None) => "remove",
            _ => "replace",
        };
        let mut step = json::object([("op", op.into()), ("path", path.into())]);
        new.inspect(|new| step.set("value", (*new).clone()));
        steps.push(step);
    }
    let mut steps = Vec::new();
    collect(Some(old), Some(new), "", &mut steps);
    steps
}

struct Patcher {
    document: Value,
    copied: usize,
}

impl Patcher {
    /// Returns whether the patch goes on, which only a `test` can deny.
    fn step(&mut self, step: &Value) -> Result<bool, String> {
        let op = step["op"].as_str().unwrap_or("unknown");
        if !["add", "remove", "replace", "move", "copy", "test"].contains(&op) {
            return Err(format!("Unexpected kind: {op}"));
        }
        let path = step["path"].as_str().ok_or("operation missing path field: missing value")?;
        let from = step["from"].as_str().ok_or_else(|| {
            format!("{op} operation failed to decode from: operation, missing from field: missing value")
        });
        let value = &step["value"];
        match op {
            "add" => self.put(op, path, value.clone()),
            "remove" => self.take(op, path).map(drop),
            "replace" if path.is_empty() && value.is_object() => {
                self.document = value.clone();
                Ok(())
            }
            "replace" => {
                if self.parent(op, path)?.0.is_array() {
                    self.take(op, path)?;
                }
                self.put(op, path, value.clone())
            }
            "move" => {
                let moved = self.take(op, from?)?;
                self.put(op, path, moved)
            }
            "copy" => {
                let copy = self.read(op, from?)?.clone();
                self.copied += json::to_string(&copy).len();
                if self.copied > MAX_COPIED_BYTES {
                    return Err(format!(
                        "Unable to complete the copy, the accumulated size increase of copy is {}, exceeding the limit {MAX_COPIED_BYTES}",
                        self.copied
                    ));
                }
                self.put(op, path, copy)
            }
            _ => {
                let found = if path.is_empty() { &self.document } else { self.read(op, path)? };
                return Ok(found == value);
            }
        }?;
        Ok(true)
    }

    fn read(&mut self, op: &str, path: &str) -> Result<&Value, String> {
        match self.parent(op, path)? {
            (Value::Array(items), key) => position(&key, items.len()).map(|index| &items[index]),
            (parent, key) => Ok(parent.get(key).unwrap_or(&Value::Null)),
        }
        .map_err(|reason| format!("error in {op} for path: '{path}': {reason}"))
    }

    fn take(&mut self, op: &str, path: &str) -> Result<Value, String> {
        match self.parent(op, path)? {
            (Value::Array(items), key) => position(&key, items.len()).map(|index| items.remove(index)),
            (parent, key) => (parent.as_object_mut().and_then(|members| members.remove(&key)))
                .ok_or_else(|| format!("Unable to remove nonexistent key: {key}: missing value")),
        }
        .map_err(|reason| format!("error in {op} for path: '{path}': {reason}"))
    }

    fn put(&mut self, op: &str, path: &str, value: Value) -> Result<(), String> {
        if path.matches('/').count() + depth(&value) > json::MAX_DEPTH {
            return Err(format!("error in {op} for path: '{path}': exceeded max depth"));
        }
        match self.parent(op, path)? {
            (Value::Array(items), key) => {
                let index = if key == "-" { Ok(items.len()) } else { position(&key, items.len() + 1) };
                items.insert(
                    index.map_err(|reason| format!("error in {op} for path: '{path}': {reason}"))?,
                    value,
                );
            }
            (Value::Object(members), key) => drop(members.insert(key, value)),
            _ => {}
        }
        Ok(())
    }

    /// The list or object that holds the last segment of `path`, and that segment.
    fn parent(&mut self, op: &str, path: &str) -> Result<(&mut Value, String), String> {
        let missing = || match op {
            "add" | "remove" => {
                format!("{op} operation does not apply: doc is missing path: \"{path}\": missing value")
            }
            _ => format!("{op} operation does not apply: doc is missing path: {path}: missing value"),
        };
        let mut segments =
            path.split('/').skip(1).map(|segment| segment.replace("~1", "/").replace("~0", "~"));
        let mut key = segments.next().ok_or_else(missing)?;
        let mut parent = &mut self.document;
        for next in segments {
            let child = match parent {
                Value::Array(items) => {
                    position(&key, items.len()).ok().and_then(|index| items.get_mut(index))
                }
                other => other.get_mut(&key),
            };
            (parent, key) =
                (child.filter(|child| child.is_array() || child.is_object()).ok_or_else(missing)?, next);
        }
        Ok((parent, key))
    }
}

/// An index below `length`; a negative one counts from the end.
fn position(segment: &str, length: usize) -> Result<usize, String> {
    let index = strconv::atoi(segment)?;
    let forward = if index < 0 { index + length as i64 } else { index };
    (usize::try_from(forward).ok().filter(|forward| *forward < length))
        .ok_or_else(|| format!("Unable to access invalid index: {index}: invalid index referenced"))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_failure_names_its_step() {
        let steps =
            [json!({"op": "add", "path": "/a", "value": 1}), json!({"op": "test", "path": "/a", "value": 2})];
        let reason = "testing value /a failed: test failed".into();
        assert_eq!(apply(&json!({}), &steps), Err(StepError { index: 1, reason, is_test_failure: true }));
    }

    #[test]
    fn a_test_compares_spellings() {
        let document = json!({"accent": "é", "tag": "<", "list": [1.5]});
        for (steps, passes) in [
            (r#"[{"op": "test", "path": "/accent", "value": "é"}]"#, true),
            (r#"[{"op": "test", "path": "/accent", "value": "\u00e9"}]"#, false),
            (r#"[{"op": "test", "path": "/tag", "value": "<"}]"#, false),
            (r#"[{"op": "test", "path": "/tag", "value": "\u003c"}]"#, true),
            (r#"[{"op": "test", "path": "/list", "value": [ 1.5 ]}]"#, true),
            (r#"[{"op": "test", "path": "/list", "value": [1.50]}]"#, false),
            (
                r#"[{"op": "add", "path": "/a", "value": "<"}, {"op": "test", "path": "/a", "value": "<"}]"#,
                true,
            ),
        ] {
            let result = apply_as_spelled(&document, json::parse(steps).unwrap().items(), steps);
            assert_eq!(result.is_ok(), passes, "{steps}");
        }
    }

    #[test]
    fn copies_cannot_grow_without_bound() {
        let nest = vec![json!({"op": "copy", "from": "/a", "path": "/a/a"}); MAX_OPERATIONS];
        assert!(apply(&json!({"a": {}}), &nest).is_err());
        let double = vec![json!({"op": "copy", "from": "/a", "path": "/a/-"}); 40];
        let error = apply(&json!({"a": ["x".repeat(1000)]}), &double).unwrap_err();
        assert!(error.reason.contains("exceeding the limit 3145728"), "{}", error.reason);
    }
}
