//! `format.named` and its kin: the checks that Kubernetes itself makes of names and other strings.
//!
//! Mirrors `Format` in k8s.io/apiserver/pkg/cel/library.

use super::{Function, function, global, method, string_list};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Opaque, Val};
use api::{Release, format, names};

pub static FUNCTIONS: [Function; 3] = [
    function(
        &[
            "format.dns1123Label",
            "format.dns1123Subdomain",
            "format.dns1035Label",
            "format.qualifiedName",
            "format.labelValue",
            "format.dns1123LabelPrefix",
            "format.dns1123SubdomainPrefix",
            "format.dns1035LabelPrefix",
            "format.uri",
            "format.uuid",
            "format.byte",
            "format.date",
            "format.datetime",
        ],
        &[global(&[], NAMED_FORMAT)],
        Unit,
        |args| args.name.strip_prefix("format.").and_then(named).ok_or(Error::NoOverload),
    ),
    function(&["format.named"], &[global(&[STRING], optional_of(&NAMED_FORMAT))], Unit, |args| {
        Ok(Val::optional(named(args.text(0)?)))
    }),
    function(
        &["validate"],
        &[method(NAMED_FORMAT, &[STRING], optional_of(&list_of(&STRING)))],
        Validate,
        |args| {
            let Opaque::Format(format) = args.opaque(0)? else { return Err(Error::WrongArguments) };
            let problems = (format.check)(args.text(1)?, args.release);
            Ok(Val::optional(
                (!problems.is_empty()).then(|| string_list(&mut problems.iter().map(String::as_str))),
            ))
        },
    ),
];

type Check = fn(&str, Release) -> Vec<String>;

pub struct Format {
    pub name: &'static str,
    /// A check is charged for as matching a pattern of this length.
    pub pattern_length: u64,
    check: Check,
}

const fn row(name: &'static str, pattern_length: u64, check: Check) -> Format {
    Format { name, pattern_length, check }
}

static FORMATS: [Format; 13] = [
    row("dns1123Label", 30, |text, _| names::dns1123_label(text)),
    row("dns1123Subdomain", 60, |text, _| names::dns1123_subdomain(text)),
    row("dns1035Label", 30, |text, _| names::dns1035_label(text)),
    row("qualifiedName", 60, names::qualified_name),
    row("labelValue", 40, names::label_value),
    row("dns1123LabelPrefix", 30, |text, _| names::prefix(names::dns1123_label, text)),
    row("dns1123SubdomainPrefix", 60, |text, _| names::prefix(names::dns1123_subdomain, text)),
    row("dns1035LabelPrefix", 30, |text, _| names::prefix(names::dns1035_label, text)),
    row("uri", 1103, |text, release| Vec::from_iter(format::request_uri(release, text).err())),
    row("uuid", 70, |text, _| as_in_schemas("uuid", text, "does not match the UUID format")),
    row("byte", 84, |text, _| as_in_schemas("byte", text, "invalid base64")),
    row("date", 71, |text, _| as_in_schemas("date", text, "invalid date")),
    row("datetime", 71, |text, _| as_in_schemas("datetime", text, "invalid datetime")),
];

fn named<'a>(name: &str) -> Option<Val<'a>> {
    FORMATS.iter().find(|format| format.name == name).map(|format| Opaque::Format(format).into())
}

fn as_in_schemas(name: &str, text: &str, problem: &str) -> Vec<String> {
    let is_valid = format::Format::named(name).is_some_and(|format| format.accepts(text));
    if is_valid { Vec::new() } else { vec![problem.to_owned()] }
}
