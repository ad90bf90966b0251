//! `kubectl patch`: change some fields of an object.

use serde_json::Value;

use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::selection::{BareType, Info, Load, Selection, without_mark};
use super::verb::{Run, Verb};
use super::write::{self, Writer};
use super::{Kubectl, flags};
use api::media;
use cluster::patch::{self, merge, strategic};
use text::json::{self, ValueExt};
use text::{go, yaml};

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
            bail!("--type must be one of [json merge strategic], not {}", go::quote(k.flags.string("type")));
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

fn locally(info: &Info, media_type: &str, body: &str) -> Result<Value> {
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
