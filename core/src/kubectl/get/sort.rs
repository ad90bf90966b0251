//! `--sort-by`.

use serde_json::Value;

use crate::kubectl::Kubectl;
use crate::kubectl::error::Result;
use crate::text::go;
use crate::text::jsonpath::{self, JsonPath, MissingKeys};
use crate::text::quantity::Quantity;

/// Sorts the rows of a `Table`, if there are several.
pub fn rows(k: &Kubectl, table: &mut Value) -> Result<()> {
    match table.get_mut("rows") {
        Some(Value::Array(rows)) if rows.len() > 1 => sort(k, rows, &|row| &row["object"]),
        _ => Ok(()),
    }
}

pub fn sort<T>(k: &Kubectl, items: &mut Vec<T>, object: &dyn Fn(&T) -> &Value) -> Result<()> {
    if k.flags.string("sort-by").is_empty() || items.is_empty() {
        return Ok(());
    }
    let order = order(k.flags.string("sort-by"), &items.iter().map(object).collect::<Vec<_>>())?;
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
    Ok(())
}

/// kubectl's comparison is no total order, so the result depends on the method: by insertion, as Go's for short lists.
fn order(field: &str, objects: &[&Value]) -> Result<Vec<usize>> {
    let field = jsonpath::relax(field)?;
    let path = JsonPath::parse(&field)?;
    let mut keys = Vec::new();
    for object in objects {
        let found = path.find(object, MissingKeys::Allow)?.concat().first().copied();
        keys.push(found.map(|value| (value, value.as_str().and_then(|text| Quantity::parse(text).ok()))));
    }
    if keys.iter().all(Option::is_none) {
        return Err(format!(
            "couldn't find any field with path {} in the list of objects",
            go::quote(&field)
        )
        .into());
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
    for index in 0..objects.len() {
        let mut place = order.len();
        while place > 0 && is_less(index, order[place - 1])? {
            place -= 1;
        }
        order.insert(place, index);
    }
    Ok(order)
}
