//! `kubectl patch`: change some fields of an object.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/patch`, `PatchOptions.RunPatch`.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection, without_mark};
use crate::verb::{Run, Verb};
use crate::write::{self, Writer};
use crate::{Kubectl, flags};
use api::media;
use cluster::patch::{self, merge, strategic};
use text::json::{self, ValueExt};
use text::{go, yaml};

pub const PATCH: &Flag = &Flag::string("patch", "The patch, as JSON or YAML").short('p');
const PATCH_FILE: &Flag = &Flag::string("patch-file", "A file that holds the patch").naming_files();
const TYPE: &Flag =
    &Flag::string("type", "json, merge or strategic; custom resources take only the first two")
        .default("strategic")
        .choices(&["json", "merge", "strategic"]);

pub const VERB: Verb = Verb {
    name: "patch",
    summary: "Change some fields of an object",
    usage: "(-f FILENAME | TYPE NAME) (-p PATCH | --patch-file FILE) [flags]",
    flags: &[
        PATCH,
        PATCH_FILE,
        TYPE,
        flags::SUBRESOURCE,
        flags::LOCAL,
        write::DRY_RUN,
        write::FIELD_MANAGER,
        write::RECORD,
    ],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    let inline = k.flags.string(PATCH);
    let file = k.flags.string(PATCH_FILE);
    Error::first_of(&[
        (!inline.is_empty() && !file.is_empty(), "cannot specify --patch and --patch-file together"),
        (
            inline.is_empty() && file.is_empty(),
            "must specify --patch or --patch-file containing the contents of the patch",
        ),
        (k.flags.is(flags::LOCAL) && !k.flags.args.is_empty(), "cannot specify --local and server resources"),
    ])?;
    let writer = Writer::new(k, "kubectl-patch")?;
    let media_type = match k.flags.string(TYPE).to_lowercase().as_str() {
        "json" => media::JSON_PATCH,
        "merge" => media::MERGE_PATCH,
        "strategic" | "" => media::STRATEGIC_MERGE_PATCH,
        _ => {
            bail!("--type must be one of [json merge strategic], not {}", go::quote(k.flags.string(TYPE)));
        }
    };
    let text = match file {
        "" => inline.into(),
        _ => k.read_file(file).map_err(|error| error!("unable to read patch file: {error}"))?,
    };
    // What looks like a JSON object is sent as it is, and the server finds its faults.
    let body = match without_mark(&text) {
        text if text.trim_start().starts_with('{') => text.into(),
        text => json::to_string(
            &yaml::parse(text).map_err(|error| error!("unable to parse {}: {error}", go::quote(inline)))?,
        ),
    };
    let mut count = 0;
    Selection::named(k, BareType::NeedsAll)?.visit(k, Load::Named, &mut |mut info| {
        count += 1;
        info.subresource = k.flags.string(flags::SUBRESOURCE).into();
        let patched = if writer.is_offline() {
            locally(&info, media_type, &body)?
        } else {
            send(&writer, &info, media_type, &body)?
        };
        Printer::new(k)?.print(
            k,
            &patched,
            if patched == info.object { "patched (no change)" } else { "patched" },
        )
    })?;
    if count == 0 { Err("no objects passed to patch".into()) } else { Ok(()) }
}

fn send(writer: &Writer, info: &Info, media_type: &str, body: &str) -> Result<Value> {
    info.send(writer.k, writer.patch_request(info, media_type, body.into())?).map_err(|error| {
        match error.reason() {
            "UnsupportedMediaType" => {
                error!("{media_type} is not supported by {}: {error}", info.resource.gvk())
            }
            _ => error,
        }
    })
}

pub fn locally(info: &Info, media_type: &str, body: &str) -> Result<Value> {
    let patch = json::parse(body).map_err(|_| "Invalid JSON Patch")?;
    let mut object = info.object.clone();
    let mismatch =
        |target| error!("json: cannot unmarshal {} into Go value of type {target}", json::kind_name(&patch));
    match media_type {
        media::MERGE_PATCH if !patch.is_object() => return Err(mismatch("unstructured.detector")),
        media::JSON_PATCH if !patch.is_array() => return Err(mismatch("jsonpatch.Patch")),
        media::MERGE_PATCH => merge::apply(&mut object, &patch),
        media::JSON_PATCH => {
            patch::json::check(&patch)?;
            object = patch::json::apply(&object, patch.items()).map_err(|step| step.reason)?;
        }
        _ => {
            let unknown = || {
                format!(
                    "strategic merge patch is not supported for {} locally, try --type merge",
                    info.resource.gvk()
                )
            };
            let model = info.resource.model().ok_or_else(unknown)?;
            strategic::apply(&mut object, &patch, model)?;
        }
    }
    Ok(object)
}
