//! The annotation in which client-side apply remembers the file, and the verbs that show and set it.
//!
//! Mirrors `k8s.io/kubectl/pkg/util`, `GetModifiedConfiguration`.

use serde_json::Value;

use super::client_side;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, Writer};
use crate::{Kubectl, flags};
use api::meta::LAST_APPLIED;
use api::{Meta, media};
use schema::typed::Type;
use text::json::{self, ValueExt};

const CREATE_ANNOTATION: &Flag =
    &Flag::bool("create-annotation", "Add the annotation to an object that has none");

pub const VIEW: Verb = Verb {
    name: "view-last-applied",
    summary: "Show the configuration that was last applied",
    usage: "(TYPE [NAME | -l SELECTOR] | TYPE/NAME | -f FILENAME) [flags]",
    flags: &[flags::SELECTOR, flags::ALL, &flags::OUTPUT.help("yaml or json").default("yaml")],
    flag_groups: &[flags::FILES],
    run: Run::Now(view),
    ..Verb::LEAF
};

pub const SET: Verb = Verb {
    name: "set-last-applied",
    summary: "Record a file as last applied, and change nothing else",
    usage: "-f FILENAME [flags]",
    flags: &[CREATE_ANNOTATION, write::DRY_RUN],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(set),
    ..Verb::LEAF
};

pub fn text(object: &Value) -> Option<&str> {
    object.meta("annotations").get(LAST_APPLIED).map(ValueExt::text)
}

/// Makes `object` what is recorded for it: it has annotations, but not this one.
pub fn strip(object: &mut Value) {
    let mut annotations = json::object([]);
    for (key, value) in object.meta("annotations").entries().filter(|(key, _)| *key != LAST_APPLIED) {
        annotations.set(key, value.text());
    }
    object.set_meta("annotations", annotations);
}

/// Writes the object into its own annotation.
pub fn record(object: &mut Value) {
    strip(object);
    annotate(object, json::to_string(object) + "\n");
}

pub fn annotate(object: &mut Value, text: String) {
    object.slot("metadata").slot("annotations").set(LAST_APPLIED, text);
}

/// For other verbs than apply: with `--save-config`, or to keep an annotation that is there true.
pub fn refresh(k: &Kubectl, object: &mut Value) {
    if k.flags.is(write::SAVE_CONFIG) || text(object).is_some() {
        record(object);
    }
}

/// `--save-config` for an object that kubectl holds in a Go struct, whose fields keep the struct's order.
pub fn refresh_typed(k: &Kubectl, resource: &Resource, object: &mut Value) {
    if k.flags.is(write::SAVE_CONFIG) {
        let text = resource.model().unwrap_or(&Type::Any).encode(object) + "\n";
        annotate(object, text);
    }
}

/// Sets the annotation of the live object to the object in `info`.
pub fn store(writer: &Writer, info: &Info) -> Result<Value> {
    let mut patch = Value::Null;
    annotate(&mut patch, json::to_string(&info.object) + "\n");
    writer.patch(info, media::MERGE_PATCH, &patch)
}

fn view(k: &Kubectl) -> Result<()> {
    let bare_type = if k.has_explicit_namespace() { BareType::ListsAll } else { BareType::NeedsSelector };
    let mut output = String::new();
    for info in &Selection::named(k, bare_type)?.all(k, Load::Always)? {
        let Some(text) = text(&info.object) else { continue };
        let object = json::parse(text).map_err(|error| error.to_string())?;
        output += &match k.flags.string(flags::OUTPUT) {
            "yaml" => printers::to_yaml(&object)?,
            "json" => json::to_string_indented(&object, "  ") + "\n",
            other => {
                return Err(k.usage_error(&format!(
                    "Unexpected -o output mode: {other}, the flag 'output' must be one of yaml|json"
                )));
            }
        };
    }
    k.out(&output);
    Ok(())
}

fn set(k: &Kubectl) -> Result<()> {
    let writer = Writer::new(k, "")?;
    let printer = Printer::new(k)?;
    let infos = Selection::new(k, &[], BareType::NeedsAll)?.all(k, Load::Never)?;
    let mut changed = Vec::new();
    for info in &infos {
        let live = match client_side::live(&writer, info)? {
            Value::Null => info.get(k)?,
            live => live,
        };
        match text(&live) {
            None if !k.flags.is(CREATE_ANNOTATION) => {
                bail!(
                    "no last-applied-configuration annotation found on resource: {}, to create the annotation, run the \
                     command with --create-annotation",
                    info.name
                );
            }
            Some(text) if text.trim_end() == json::to_string(&info.object) => {
                k.out(&format!("set-last-applied {}: no changes required.\n", info.name));
            }
            _ => changed.push((info, live)),
        }
    }
    for (info, live) in changed {
        writer.report(
            &printer,
            &if writer.is_offline() { live } else { store(&writer, info)? },
            "configured",
        )?;
    }
    Ok(())
}
