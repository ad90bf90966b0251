//! `kubectl patch`: change some fields of an object.

use serde_json::Value;

use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::selection::{BareType, Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, Writer};
use super::{Kubectl, flags};
use crate::api::media;
use crate::patch::{self, merge, strategic};
use crate::text::json::{self, ValueExt};
use crate::text::{go, yaml};

pub const VERB: Verb = Verb {
    name: "patch",
    summary: "Change some fields of an object",
    usage: "(-f FILENAME | TYPE NAME) (-p PATCH | --patch-file FILE) [flags]",
    flags: &[
        "patch,p string The patch, as JSON or YAML
patch-file string A file that holds the patch
type string=strategic json, merge or strategic; custom resources take only the first two",
        flags::FILES,
        flags::SUBRESOURCE,
        write::LOCAL,
        write::DRY_RUN,
        write::FIELD_MANAGER,
        printers::FLAGS,
    ],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    let (inline, file) = (k.flags.string("patch"), k.flags.string("patch-file"));
    Error::first_of(&[
        (!inline.is_empty() && !file.is_empty(), "cannot specify --patch and --patch-file together"),
        (
            inline.is_empty() && file.is_empty(),
            "must specify --patch or --patch-file containing the contents of the patch",
        ),
        (k.flags.is("local") && !k.flags.args.is_empty(), "cannot specify --local and server resources"),
    ])?;
    let writer = Writer::new(k, "kubectl-patch")?;
    let media_type = match k.flags.string("type").to_lowercase().as_str() {
        "json" => media::JSON_PATCH,
        "merge" => media::MERGE_PATCH,
        "strategic" | "" => media::STRATEGIC_MERGE_PATCH,
        _ => {
            return Err(format!(
                "--type must be one of [json merge strategic], not {}",
                go::quote(k.flags.string("type"))
            )
            .into());
        }
    };
    let text = match file {
        "" => inline.into(),
        _ => yaml::decode_text(
            &k.read_file(file).map_err(|error| format!("unable to read patch file: {error}"))?,
        )
        .into_owned(),
    };
    // What looks like a JSON object is sent as it is, and the server finds its faults.
    let body = match text.trim_start().starts_with('{') {
        true => text,
        false => json::to_string(
            &yaml::parse(&text).map_err(|error| format!("unable to parse {}: {error}", go::quote(inline)))?,
        ),
    };
    let mut count = 0;
    Selection::new(k, &k.flags.args, BareType::Refused)?.visit(k, Load::Named, &mut |mut info| {
        count += 1;
        info.subresource = k.flags.string("subresource").into();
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
    Error::first_of(&[(count == 0, "no objects passed to patch")])
}

fn send(writer: &Writer, info: &Info, media_type: &str, body: &str) -> Result<Value> {
    info.send(writer.k, writer.patch_request(info, media_type, body.into())?).map_err(|error| {
        match error.reason() {
            "UnsupportedMediaType" => {
                format!("{media_type} is not supported by {}: {error}", info.resource.gvk()).into()
            }
            _ => error,
        }
    })
}

fn locally(info: &Info, media_type: &str, body: &str) -> Result<Value> {
    let patch = json::parse(body).map_err(|_| "Invalid JSON Patch")?;
    let mut object = info.object.clone();
    match media_type {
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
