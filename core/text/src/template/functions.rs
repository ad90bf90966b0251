//! The functions that a template can call.
//!
//! Mirrors `builtins` in text/template, and `NewGoTemplatePrinter` in k8s.io/cli-runtime/pkg/printers.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::Value;

use super::printf::{printf, type_name};
use super::{Data, is_true, part};
use crate::{base64, go, jsonpath, url};

/// The fewest arguments, and whether more may follow.
fn signature(name: &str) -> Option<(usize, bool)> {
    match name {
        "print" | "println" | "html" | "js" | "urlquery" => Some((0, true)),
        "and" | "or" | "eq" | "index" | "slice" | "printf" | "exists" => Some((1, true)),
        "not" | "len" | "base64decode" => Some((1, false)),
        "ne" | "lt" | "le" | "gt" | "ge" => Some((2, false)),
        _ => None,
    }
}

pub fn exists(name: &str) -> bool {
    signature(name).is_some()
}

/// Whether a function writes out each of its arguments.
pub fn prints(name: &str) -> bool {
    matches!(name, "print" | "println" | "printf" | "html" | "js" | "urlquery")
}

pub fn wrong_count(name: &str, given: usize) -> Option<String> {
    let (fewest, more) = signature(name)?;
    let bound = if more { "at least " } else { "" };
    (given < fewest || (given > fewest && !more))
        .then(|| format!("wrong number of args for {name}: want {bound}{fewest} got {given}"))
}

pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.len()),
        Value::Array(items) => Some(items.len()),
        Value::Object(map) => Some(map.len()),
        _ => None,
    }
}

pub fn call<'a>(name: &str, args: &[Data<'a>]) -> Result<Data<'a>, String> {
    let nothing = Data::default();
    let (first, rest) = args.split_first().unwrap_or((&nothing, &[]));
    let second = rest.first().unwrap_or(&nothing);
    let index_all = || rest.iter().try_fold(first.clone(), |whole, key| index(&whole, key));
    let order = |test: fn(Ordering) -> bool| {
        jsonpath::order(first, second).map(test).map_err(|why| with_types(why, first, second))
    };
    Ok(Cow::Owned(match name {
        "and" | "or" => return Ok(args.last().cloned().unwrap_or_default()),
        "index" => return index_all(),
        "exists" => index_all().is_ok_and(|found| !found.is_null()).into(),
        "not" => (!is_true(first)).into(),
        "len" if first.is_null() => return Err("reflect: call of reflect.Value.Type on zero Value".into()),
        "len" => length(first).ok_or_else(|| format!("len of type {}", type_name(first)))?.into(),
        "slice" => slice(first, rest)?,
        "eq" if rest.is_empty() => return Err("missing argument for comparison".into()),
        "eq" => rest
            .iter()
            .try_fold(false, |found, other| if found { Ok(true) } else { equal(first, other) })?
            .into(),
        "ne" => (!equal(first, second)?).into(),
        "lt" => order(Ordering::is_lt)?.into(),
        "le" => order(Ordering::is_le)?.into(),
        "gt" => order(Ordering::is_gt)?.into(),
        "ge" => order(Ordering::is_ge)?.into(),
        "printf" => printf(&go::value(first), rest)?.into(),
        "println" => (args.iter().map(|arg| go::value(arg)).collect::<Vec<_>>().join(" ") + "\n").into(),
        "html" => html(&print(args)).into(),
        "js" => js(&print(args)).into(),
        "urlquery" => url::escape(print(args).as_bytes(), " ").replace(' ', "+").into(),
        "base64decode" => {
            let bytes =
                base64::decode(&go::value(first)).map_err(|why| format!("base64 decode failed: {why}"))?;
            String::from_utf8_lossy(&bytes).into()
        }
        _ => print(args).into(),
    }))
}

fn with_types(why: jsonpath::Incomparable, left: &Data<'_>, right: &Data<'_>) -> String {
    match why {
        jsonpath::Incomparable::IncompatibleTypes => {
            format!("{why}: {} and {}", type_name(left), type_name(right))
        }
        jsonpath::Incomparable::InvalidType => why.to_string(),
    }
}

fn equal(left: &Data<'_>, right: &Data<'_>) -> Result<bool, String> {
    if left.is_null() || right.is_null() {
        return Ok(left == right);
    }
    jsonpath::equal(left, right).map_err(|why| with_types(why, left, right))
}

fn index<'a>(whole: &Data<'a>, key: &Data<'_>) -> Result<Data<'a>, String> {
    match (&**whole, key.as_str(), key.as_i64()) {
        (Value::Null, ..) => Err("index of untyped nil".into()),
        (Value::Object(_), Some(key), _) => Ok(part(whole, &|map| map.get(key)).unwrap_or_default()),
        (Value::Object(_), ..) => Err(format!("value has type {}; should be string", type_name(key))),
        (Value::Array(items), _, Some(at)) if at == items.len() as i64 => {
            Err("reflect: slice index out of range".into())
        }
        (Value::Array(_), _, Some(at)) => part(whole, &|items| items.get(usize::try_from(at).ok()?))
            .ok_or_else(|| format!("index out of range: {at}")),
        (Value::Array(_), ..) => Err(format!("cannot index slice/array with type {}", type_name(key))),
        _ => Err(format!("can't index item of type {}", type_name(whole))),
    }
}

fn slice(whole: &Data<'_>, bounds: &[Data<'_>]) -> Result<Value, String> {
    let refusal = || format!("can't slice item of type {}", type_name(whole));
    let length = length(whole).filter(|_| !whole.is_object()).ok_or_else(refusal)?;
    let bound = |at: usize, default: usize| match bounds.get(at) {
        None => Ok(default),
        Some(bound) => {
            let inside = bound.as_u64().filter(|bound| *bound <= length as u64);
            inside
                .map(|bound| bound as usize)
                .ok_or_else(|| format!("index out of range: {}", go::value(bound)))
        }
    };
    let start = bound(0, 0)?;
    let end = bound(1, length)?;
    match &**whole {
        _ if start > end => Err(format!("invalid slice index: {start} > {end}")),
        Value::String(text) => Ok(String::from_utf8_lossy(&text.as_bytes()[start..end]).into()),
        Value::Array(items) => Ok(items[start..end].to_vec().into()),
        _ => Err(refusal()),
    }
}

/// A space goes between two operands when neither is a string.
fn print(args: &[Data<'_>]) -> String {
    let mut text = String::new();
    for (at, arg) in args.iter().enumerate() {
        if at > 0 && !arg.is_string() && !args[at - 1].is_string() {
            text.push(' ');
        }
        text += &go::value(arg);
    }
    text
}

fn js(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' => escaped.extend(['\\', c]),
            _ if c == '\x7f' || go::is_print(c) && !"<>&=".contains(c) => escaped.push(c),
            _ => escaped += &format!("\\u{:04X}", u32::from(c)),
        }
    }
    escaped
}

fn html(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("'", "&#39;"), ("\"", "&#34;")];
    entities.into_iter().fold(text.into(), |text: String, (plain, entity)| text.replace(plain, entity))
}
