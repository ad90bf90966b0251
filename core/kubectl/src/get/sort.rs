//! `--sort-by`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/get`, `SortObjects`.

use serde_json::Value;

use crate::Kubectl;
use crate::error::Result;
use crate::flags;
use crate::selection::Info;
use text::go;
use text::jsonpath::{self, JsonPath, MissingKeys};
use text::quantity::Quantity;

/// Up to this length Go sorts by insertion.
const SHORT: usize = 12;

/// Sorts the rows of a `Table`, if there are several.
pub fn rows(k: &Kubectl, table: &mut Value) -> Result<()> {
    if let Some(Value::Array(rows)) = table.get_mut("rows")
        && rows.len() > 1
    {
        let mut sorted = Vec::new();
        for index in order(k, rows.len(), &|index| &rows[index]["object"])? {
            sorted.push(rows[index].take());
        }
        *rows = sorted;
    }
    Ok(())
}

/// The indexes of the answers, in the order in which to print them.
pub fn answers(k: &Kubectl, answers: &[Info]) -> Result<Vec<usize>> {
    order(k, answers.len(), &|index| &answers[index].object)
}

fn order<'a>(k: &Kubectl, count: usize, object: &dyn Fn(usize) -> &'a Value) -> Result<Vec<usize>> {
    if !k.flags.has(flags::SORT_BY) || count == 0 {
        return Ok((0..count).collect());
    }
    let field = jsonpath::relax(k.flags.string(flags::SORT_BY))?;
    let path = JsonPath::parse(&field)?;
    let mut keys = Vec::new();
    for index in 0..count {
        let found = path.find(object(index), MissingKeys::Allow)?.concat().first().copied();
        keys.push(found.map(|value| (value, value.as_str().and_then(|text| Quantity::parse(text).ok()))));
    }
    if keys.iter().all(Option::is_none) {
        bail!("couldn't find any field with path {} in the list of objects", go::quote(&field));
    }
    let is_less = |a: usize, b: usize| match (&keys[a], &keys[b]) {
        (None, _) => Ok(true),
        (_, None | Some((Value::Null, _))) => Ok(false),
        (Some((Value::Null, _)), _) => Ok(true),
        (Some((_, Some(a))), Some((_, Some(b)))) => Ok(a < b),
        (Some((a, _)), Some((b, _))) => {
            let unsortable = |_| format!("Field {field} is an unsortable type: {}", go::type_name(a));
            jsonpath::order(a, b).map(|order| order.is_lt()).map_err(unsortable)
        }
    };
    let mut order: Vec<usize> = Vec::new();
    for index in 0..count {
        let mut low = 0;
        let mut high = order.len();
        while low < high {
            // kubectl's comparison is no total order, so a short list is searched as Go does, from its end.
            let other = if count <= SHORT { high - 1 } else { low.midpoint(high) };
            if is_less(index, order[other])? { high = other } else { low = other + 1 }
        }
        order.insert(low, index);
    }
    Ok(order)
}
