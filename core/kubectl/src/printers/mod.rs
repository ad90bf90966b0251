//! Objects in the form that `-o` asks for.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/genericclioptions`, `PrintFlags.ToPrinter`.

mod custom_columns;
mod table;
mod templates;

use std::cell::Cell;

use custom_columns::CustomColumns;
use serde_json::Value;
pub use table::{Table, escape_terminal};
use templates::Templated;

use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::selection::Info;
use api::{Meta, qualified, split_api_version};
use cluster::kinds::fields::items_mut;
use schema::typed::Type;
use text::json::{ValueExt, Writer, object};
use text::{go, yaml};

pub const TEMPLATE: &Flag = &Flag::string("template", "The template for -o jsonpath or -o go-template");
pub const ALLOW_MISSING_TEMPLATE_KEYS: &Flag =
    &Flag::bool("allow-missing-template-keys", "Let a template name fields that are absent").default("true");
const SHOW_MANAGED_FIELDS: &Flag = &Flag::bool("show-managed-fields", "Keep managedFields in JSON and YAML");

pub const FLAGS: &[&Flag] = &[flags::OUTPUT, TEMPLATE, ALLOW_MISSING_TEMPLATE_KEYS, SHOW_MANAGED_FIELDS];

/// The formats of every verb that prints objects, beside those of `JSONYamlPrintFlags`.
const FORMATS: &[&str] = &[
    "go-template",
    "go-template-file",
    "jsonpath",
    "jsonpath-as-json",
    "jsonpath-file",
    "name",
    "template",
    "templatefile",
];

pub struct Printer {
    format: Format,
    /// The order of a Go struct's fields, for JSON.
    order: &'static [&'static str],
    /// All the fields of a Go struct that holds objects which are maps.
    outer_order: &'static [&'static str],
    /// Whether the fields come in the order of the kind's Go struct.
    is_typed: bool,
    has_printed: Cell<bool>,
}

enum Format {
    /// `kind/name created`
    Outcome,
    Name,
    Json,
    Yaml,
    Kyaml,
    Template(Templated),
    Columns(CustomColumns),
}

impl Printer {
    pub fn new(k: &Kubectl) -> Result<Printer> {
        let output = k.flags.string(flags::OUTPUT);
        let format = match (Templated::new(k)?, output.to_lowercase().as_str()) {
            (Some(template), _) => Format::Template(template),
            (_, "") => Format::Outcome,
            (_, "name") => Format::Name,
            (_, "json") => Format::Json,
            (_, "yaml") => Format::Yaml,
            (_, "kyaml") if k.release().prints_kyaml() => Format::Kyaml,
            _ if k.path != "kubectl get" => return Err(no_such_format(k, FORMATS)),
            _ => {
                let allowed = [FORMATS, &["custom-columns", "custom-columns-file", "wide"]].concat();
                Format::Columns(CustomColumns::new(k)?.ok_or_else(|| no_such_format(k, &allowed))?)
            }
        };
        Ok(Printer { format, order: &[], outer_order: &[], is_typed: false, has_printed: Cell::new(false) })
    }

    /// For a verb that holds its objects in their Go types.
    pub fn typed(k: &Kubectl) -> Result<Printer> {
        Ok(Printer { is_typed: true, ..Self::new(k)? })
    }

    /// For a verb whose whole purpose is to print an object.
    pub fn or_yaml(k: &Kubectl) -> Result<Printer> {
        let mut printer = Self::new(k)?;
        if printer.prints_outcome() {
            printer.format = Format::Yaml;
        }
        Ok(printer)
    }

    /// Makes JSON list these fields first, as kubectl does for an object that it holds in a Go struct.
    pub fn in_order(self, order: &'static [&'static str]) -> Printer {
        Printer { order, ..self }
    }

    /// Makes JSON list exactly these fields at the top level, and sort those below.
    pub fn in_outer_order(self, outer_order: &'static [&'static str]) -> Printer {
        Printer { outer_order, ..self }
    }

    /// Whether no format was asked for.
    pub fn prints_outcome(&self) -> bool {
        matches!(self.format, Format::Outcome)
    }

    /// `operation`, such as `created`, follows the name when no format was asked for.
    pub fn print(&self, k: &Kubectl, object: &Value, operation: &str) -> Result<()> {
        let is_first = !self.has_printed.replace(true);
        k.out(&match &self.format {
            Format::Outcome => names(object, &format!(" {operation}")),
            Format::Name => names(object, ""),
            Format::Json => self.json(k, object),
            Format::Kyaml => yaml::kyaml::from_json(&self.json(k, object))
                .map_err(|error| error!("error decoding: {error}"))?,
            Format::Yaml => format!("{}{}", if is_first { "" } else { "---\n" }, to_yaml(&shown(k, object))?),
            Format::Template(template) => return template.print(k, object),
            Format::Columns(columns) => return columns.print(k, object),
        });
        Ok(())
    }

    fn json(&self, k: &Kubectl, object: &Value) -> String {
        let object = shown(k, object);
        let mut writer = Writer::indented("    ");
        if self.is_typed {
            let model = Resource::guess(&object, false, k.release()).model().unwrap_or(&Type::Any);
            model.write(&object, &mut writer);
        } else if self.outer_order.is_empty() {
            writer.ordered(&object, self.order);
        } else {
            writer.object(&mut |writer| {
                for field in self.outer_order {
                    writer.key(field).value(&object[field]);
                }
            });
        }
        writer.finish() + "\n"
    }
}

/// The refusal of `-o`, for a verb that knows JSON, YAML and the `others`.
pub fn no_such_format(k: &Kubectl, others: &[&str]) -> Error {
    let mut allowed = [others, &["json", "yaml"]].concat();
    allowed.extend(k.release().prints_kyaml().then_some("kyaml"));
    allowed.sort_unstable();
    error!(
        "unable to match a printer suitable for the output format {}, allowed formats are: {}",
        go::quote(k.flags.string(flags::OUTPUT)),
        allowed.join(",")
    )
}

pub fn to_json(value: &Value, indent: &'static str, order: &[&str]) -> String {
    let mut writer = Writer::indented(indent);
    writer.ordered(value, order);
    writer.finish() + "\n"
}

pub fn to_yaml(value: &Value) -> Result<String> {
    yaml::to_string_lossy(value).map_err(|error| error.message.into())
}

/// Several objects as the one that kubectl prints for them.
pub fn list_of(items: Vec<Value>) -> Value {
    object([
        ("apiVersion", "v1".into()),
        ("kind", "List".into()),
        ("metadata", object([])),
        ("items", items.into()),
    ])
}

/// The only object, or a list of all.
pub fn one_or_list(infos: &[Info]) -> Value {
    match infos {
        [only] => only.object.clone(),
        all => list_of(all.iter().map(|info| info.object.clone()).collect()),
    }
}

/// The items of a list, or else the object itself.
pub fn objects_in(object: &Value) -> &[Value] {
    match &object["items"] {
        Value::Array(items) if object["kind"].text().ends_with("List") => items,
        _ => std::slice::from_ref(object),
    }
}

fn names(object: &Value, suffix: &str) -> String {
    let line = |object: &Value| {
        let group = split_api_version(object["apiVersion"].text()).0;
        let name = Some(object.name()).filter(|name| !name.is_empty()).unwrap_or("<unknown>");
        format!("{}/{name}{suffix}\n", qualified(&object["kind"].text().to_lowercase(), group))
    };
    objects_in(object).iter().map(line).collect()
}

/// Without `managedFields`, unless they are asked for.
pub fn shown(k: &Kubectl, object: &Value) -> Value {
    let mut object = object.clone();
    if !k.flags.is(SHOW_MANAGED_FIELDS) {
        object.remove_meta("managedFields");
        for item in items_mut(&mut object, "items") {
            item.remove_meta("managedFields");
        }
    }
    object
}
