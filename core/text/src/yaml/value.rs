//! From a tree of nodes to JSON: aliases expanded, mappings merged, keys turned into strings.
//!
//! Mirrors `YAMLToJSON` in sigs.k8s.io/yaml, and the `decoder` of go.yaml.in/yaml/v2.

use serde_json::{Map, Value};

use super::Error;
use super::node::{Content, Node};
use super::scalar::Resolved;
use crate::go;

/// Go counts nodes only. Long strings count here too, so that aliases cannot exhaust a browser's memory.
const MAX_ALIASED_BYTES: usize = 32 << 20;

impl Node {
    pub fn to_value(&self) -> Result<Value, Error> {
        self.convert().map(|(value, _)| value)
    }

    /// Also gives the place of each key that overwrote an earlier one.
    pub(super) fn convert(&self) -> Result<(Value, Vec<usize>), Error> {
        // The document is a node to Go.
        let mut conversion = Conversion { nodes: 1, ..Conversion::default() };
        let value = conversion.value(self)?;
        conversion.bad_key.or(conversion.bad_number).map_or(Ok((value, conversion.repeated_keys)), Err)
    }
}

#[derive(Default)]
struct Conversion {
    nodes: usize,
    aliased_nodes: usize,
    aliased_bytes: usize,
    open_aliases: usize,
    repeated_keys: Vec<usize>,
    /// Go finds these two in later passes, so any error of YAML itself comes first.
    bad_key: Option<Error>,
    bad_number: Option<Error>,
}

impl Conversion {
    fn value(&mut self, node: &Node) -> Result<Value, Error> {
        self.count(node)?;
        match &node.content {
            Content::Scalar(_) => Ok(self.json(resolve(node)?, node)),
            Content::Alias(target) => {
                self.open_aliases += 1;
                let value = self.value(target);
                self.open_aliases -= 1;
                value
            }
            Content::Sequence(items) => {
                let mut values = Vec::with_capacity(items.len());
                for item in items {
                    values.push(self.value(item)?);
                }
                Ok(Value::Array(values))
            }
            Content::Mapping(entries) => {
                let mut map = Map::new();
                let mut has_merged = false;
                for (key, value) in entries {
                    if key.is_merge_key() {
                        self.merge(value, &mut map)?;
                        has_merged = true;
                    } else if let Some(name) = self.key(key, value)?
                        && map.insert(name, self.value(value)?).is_some()
                        && !has_merged
                        && self.open_aliases == 0
                    {
                        self.repeated_keys.push(key.span.start);
                    }
                }
                Ok(Value::Object(map))
            }
        }
    }

    fn key(&mut self, key: &Node, value: &Node) -> Result<Option<String>, Error> {
        let at = key.span.start;
        if !matches!(key.target().content, Content::Scalar(_)) {
            self.value(key)?;
            return Err(Error::yaml(&format!("invalid map key: {}", go_syntax(key)), at));
        }
        self.count(key)?;
        let resolved = resolve(key.target())?;
        let kind = if resolved == Resolved::Null { "%!s(<nil>)" } else { "uint64" };
        let name = resolved.into_key();
        if name.is_none() && self.bad_key.is_none() {
            self.value(value)?;
            let key = go_syntax(key);
            let value = go_syntax(value);
            self.bad_key = Some(Error::new(
                format!("unsupported map key of type: {kind}, key: {key}, value: {value}"),
                at,
            ));
        }
        Ok(name)
    }

    /// Merged keys overwrite those written before `<<`; among several sources, the first wins.
    fn merge(&mut self, value: &Node, into: &mut Map<String, Value>) -> Result<(), Error> {
        let sources = match &value.content {
            Content::Sequence(items) => items.iter().rev().map(|item| &**item).collect(),
            _ => vec![value],
        };
        for source in sources {
            let Value::Object(map) = self.value(source)? else {
                return Err(Error::yaml(
                    "map merge requires map or sequence of maps as the value",
                    source.span.start,
                ));
            };
            into.extend(map);
        }
        Ok(())
    }

    fn json(&mut self, scalar: Resolved, node: &Node) -> Value {
        match scalar {
            Resolved::Null => Value::Null,
            Resolved::Bool(value) => value.into(),
            Resolved::String(text) => text.into(),
            Resolved::Int(int) => i64::try_from(int).map_or((int as f64).into(), Value::from),
            // A float travels as JSON text, in which `1.0` is the integer `1`.
            Resolved::Float(float) if float.is_finite() => {
                float.to_string().parse::<i64>().map_or(float.into(), Value::from)
            }
            Resolved::Float(float) => {
                let message = format!("json: unsupported value: {}", go::float(float));
                self.bad_number.get_or_insert(Error::new(message, node.span.start));
                Value::Null
            }
        }
    }

    /// The share of nodes that may come from aliases falls from 99% to 10% as the document grows.
    fn count(&mut self, node: &Node) -> Result<(), Error> {
        self.nodes += 1;
        if self.open_aliases > 0 {
            self.aliased_nodes += 1;
        }
        if let (Content::Scalar(scalar), 1..) =
            (&node.target().content, self.open_aliases + usize::from(node.is_alias()))
        {
            self.aliased_bytes += scalar.text.len();
        }
        if self.aliased_nodes <= 100 && self.aliased_bytes <= MAX_ALIASED_BYTES {
            return Ok(());
        }
        let growth = ((self.nodes as f64 - 400_000.0) / 3_600_000.0).clamp(0.0, 1.0);
        let too_many =
            self.nodes > 1000 && self.aliased_nodes as f64 / self.nodes as f64 > 0.99 - 0.89 * growth;
        if too_many || self.aliased_bytes > MAX_ALIASED_BYTES {
            return Err(Error::yaml("document contains excessive aliasing", node.span.start));
        }
        Ok(())
    }
}

impl Node {
    fn is_alias(&self) -> bool {
        matches!(self.content, Content::Alias(_))
    }
}

fn resolve(node: &Node) -> Result<Resolved, Error> {
    match &node.content {
        Content::Scalar(scalar) => scalar.resolve().map_err(|problem| Error::yaml(&problem, node.span.start)),
        _ => Ok(Resolved::Null),
    }
}

/// The node as Go's `%#v` prints it.
fn go_syntax(node: &Node) -> String {
    let inner = |node: &Node| match go_syntax(node) {
        text if text == "<nil>" => "interface {}(nil)".into(),
        text => text,
    };
    match &node.content {
        Content::Alias(target) => go_syntax(target),
        Content::Sequence(items) => {
            format!(
                "[]interface {{}}{{{}}}",
                items.iter().map(|item| inner(item)).collect::<Vec<_>>().join(", ")
            )
        }
        Content::Mapping(entries) => {
            let mut entries: Vec<_> =
                entries.iter().map(|(key, value)| format!("{}:{}", inner(key), inner(value))).collect();
            entries.sort_unstable();
            format!("map[interface {{}}]interface {{}}{{{}}}", entries.join(", "))
        }
        Content::Scalar(_) => match resolve(node) {
            Ok(Resolved::Bool(value)) => value.to_string(),
            Ok(Resolved::Int(int)) => {
                i64::try_from(int).map_or_else(|_| format!("{:#x}", int as u64), |int| int.to_string())
            }
            Ok(Resolved::Float(float)) => go::float(float),
            Ok(Resolved::String(text)) => go::quote(&text),
            Ok(Resolved::Null) | Err(_) => "<nil>".into(),
        },
    }
}
