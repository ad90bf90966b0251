//! `format`. Its numbers are those of the American locale: `1,234.50` and `1.234500×10⁰³`.
//!
//! Mirrors `parseFormatString` in github.com/google/cel-go/ext.

use super::convert::INVALID_UTF8;
use crate::extent::Extent;
use crate::value::{Error, Val};
use crate::view::List;
use text::scan::split_digits;
use text::{go, strconv};

pub struct Clause {
    pub verb: char,
    precision: usize,
}

pub fn format(template: &str, args: &List) -> Result<String, Error> {
    Ok(expand(template, args.len(), &mut |index, clause| {
        let value = args.get(index).unwrap_or(Ok(Val::Null)).map_err(|error| error.to_string())?;
        render(clause, &value)
    })?)
}

/// Puts what `render` gives for each clause, and the index of its argument, in its place.
pub fn expand(
    template: &str,
    argument_count: usize,
    render: &mut dyn FnMut(usize, &Clause) -> Result<String, String>,
) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = template;
    let mut index = 0;
    while let Some((plain, after)) = rest.split_once('%') {
        text += plain;
        if let Some(after) = after.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        if index >= argument_count {
            return Err(format!("index {index} out of range"));
        }
        if after.is_empty() {
            return Err("unexpected end of string".into());
        }
        let (clause, after) =
            clause(after).map_err(|problem| format!("could not parse formatting clause: {problem}"))?;
        text += &render(index, &clause).map_err(|problem| format!("error during formatting: {problem}"))?;
        Extent::of_bytes(text.len() as u64).check().map_err(|error| error.to_string())?;
        (rest, index) = (after, index + 1);
    }
    Ok(text + rest)
}

fn clause(text: &str) -> Result<(Clause, &str), String> {
    let (precision, rest) = match text.strip_prefix('.') {
        None => (6, text),
        Some(text) => {
            let problem = |problem: &str| format!("error while parsing precision: {problem}");
            let (digits, rest) = split_digits(text);
            if rest.is_empty() {
                return Err(problem("could not find end of precision specifier"));
            }
            let precision = strconv::atoi(digits)
                .map_err(|error| problem(&format!("error while converting precision to integer: {error}")))?;
            (precision.min(255) as usize, rest)
        }
    };
    let mut rest = rest.chars();
    match rest.next().unwrap_or_default() {
        verb @ ('s' | 'd' | 'f' | 'e' | 'b' | 'x' | 'X' | 'o') => {
            Ok((Clause { verb, precision }, rest.as_str()))
        }
        other => Err(format!("unrecognized formatting clause \"{other}\"")),
    }
}

pub fn accepts(verb: char, type_name: &str) -> bool {
    let names: &[&str] = match verb {
        'd' | 'o' => &["int", "uint"],
        'b' => &["int", "uint", "bool"],
        'x' | 'X' => &["int", "uint", "string", "bytes"],
        'f' | 'e' => &["double", "string"],
        _ => &[
            "int",
            "uint",
            "double",
            "bool",
            "string",
            "bytes",
            "list",
            "map",
            "type",
            "null_type",
            "google.protobuf.Timestamp",
            "google.protobuf.Duration",
        ],
    };
    names.contains(&type_name)
}

pub fn refusal(verb: char, type_name: &str) -> String {
    let rule = match verb {
        'd' => "decimal clause can only be used on integers",
        'o' => "octal clause can only be used on integers",
        'b' => "only integers and bools can be formatted as binary",
        'x' | 'X' => "only integers, byte buffers, and strings can be formatted as hex",
        'f' => "fixed-point clause can only be used on doubles",
        'e' => "scientific clause can only be used on doubles",
        _ => {
            "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, \
             and timestamps"
        }
    };
    format!("{rule}, was given {type_name}")
}

fn render(clause: &Clause, value: &Val) -> Result<String, String> {
    let refused = || refusal(clause.verb, value.type_name());
    let text = match (clause.verb, value) {
        (verb, _) if !accepts(verb, value.type_name()) => return Err(refused()),
        ('s', Val::List(_) | Val::Map(_)) => member(value)?,
        ('s', Val::Bytes(bytes)) if str::from_utf8(bytes).is_err() => {
            return Err(format!("could not convert argument {} to string", go::quote(INVALID_UTF8)));
        }
        ('s' | 'd', _) => value.to_string(),
        ('f' | 'e', Val::Double(number)) => localized(clause, *number),
        ('f' | 'e', Val::String(word)) if ["NaN", "Infinity", "-Infinity"].contains(&&**word) => {
            localized(clause, go::parse_float(word).unwrap_or(f64::NAN))
        }
        ('x' | 'X', Val::String(text)) => go::hex(text.as_bytes()),
        (_, Val::Bytes(bytes)) => go::hex(bytes),
        (_, Val::Bool(value)) => u8::from(*value).to_string(),
        (verb, Val::Int(number)) if *number < 0 => format!("-{}", digits(verb, number.unsigned_abs())),
        (verb, Val::Int(number)) => digits(verb, number.unsigned_abs()),
        (verb, Val::Uint(number)) => digits(verb, *number),
        _ => return Err(refused()),
    };
    Ok(if clause.verb == 'X' { text.to_ascii_uppercase() } else { text })
}

fn digits(verb: char, number: u64) -> String {
    match verb {
        'b' => format!("{number:b}"),
        'o' => format!("{number:o}"),
        _ => format!("{number:x}"),
    }
}

/// A value as it stands inside a list or map.
fn member(value: &Val) -> Result<String, String> {
    let quoted = || go::quote(&value.to_string());
    Ok(match value {
        Val::String(_) => quoted(),
        Val::Bytes(_) => format!("b{}", quoted()),
        Val::Double(number) if number.is_finite() => format!("{number:.6}"),
        Val::Double(_) => quoted(),
        Val::Timestamp(_) => format!("timestamp({})", quoted()),
        Val::Duration(_) => format!("duration({})", quoted()),
        Val::List(list) => {
            let mut items = Vec::new();
            for item in list.iter().flatten() {
                items.push(member(&item)?);
            }
            format!("[{}]", items.join(", "))
        }
        Val::Map(map) => {
            let mut entries = Vec::new();
            for (key, value) in map.entries().flatten() {
                if !matches!(key, Val::String(_) | Val::Bool(_) | Val::Int(_) | Val::Uint(_)) {
                    return Err(format!("no formatting function for map key of type {}", key.type_name()));
                }
                // The separator sorts before all that a key can go on with.
                entries.push(format!("{}\0{}", member(&key)?, member(&value)?));
            }
            entries.sort_unstable();
            format!("{{{}}}", entries.join(", ").replace('\0', ":"))
        }
        Val::Optional(_) | Val::Opaque(_) => {
            return Err(format!("no formatting function for {}", value.type_name()));
        }
        _ => value.to_string(),
    })
}

fn localized(clause: &Clause, number: f64) -> String {
    let sign = if number < 0.0 { "-" } else { "" };
    let text = match clause.verb {
        _ if number.is_nan() => "NaN".to_owned(),
        _ if number.is_infinite() => format!("{sign}∞"),
        'f' => [sign, &grouped(&format!("{:.*}", clause.precision, number.abs()))].concat(),
        _ => {
            let text = format!("{:.6e}", number.abs());
            let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
            let minus = if exponent.starts_with('-') { "⁻" } else { "" };
            let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
            let exponent: String =
                format!("{:0>2}", exponent.trim_start_matches('-')).chars().filter_map(raised).collect();
            format!("{sign}{mantissa}×10{minus}{exponent}")
        }
    };
    // The precision of `%e` is taken for a width.
    if clause.verb == 'e' { format!("{text:>0$}", clause.precision) } else { text }
}

fn grouped(number: &str) -> String {
    let whole = number.find('.').unwrap_or(number.len());
    let mut text = String::new();
    for (index, c) in number.char_indices() {
        if (1..whole).contains(&index) && (whole - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(c);
    }
    text
}
