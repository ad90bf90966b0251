//! Client-side apply: a patch from three versions, the last applied, the file's and the server's.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/apply`, `Patcher.Patch`.

use serde_json::Value;

use super::{last_applied, warn_if_terminating};
use crate::delete::{self, Deletion};
use crate::error::{Error, Result};
use crate::flags;
use crate::selection::Info;
use crate::write::{DryRun, Writer};
use api::media;
use api::meta::LAST_APPLIED;
use cluster::patch::{merge, strategic};
use text::json::{self, ValueExt};

pub const MANAGER: &str = "kubectl-client-side-apply";

/// Leaves the result in `info`, and says what happened.
pub fn apply(writer: &Writer, info: &mut Info) -> Result<&'static str> {
    last_applied::record(&mut info.object);
    let live = live(writer, info)?;
    if live.is_null() {
        drop_nulls(&mut info.object);
        if writer.dry_run != DryRun::Client {
            info.object =
                writer.create(info, &info.object).map_err(|error| error.when("creating", &info.source))?;
        }
        return Ok("created");
    }
    if writer.dry_run == DryRun::Client && !writer.k.release().merges_in_client_dry_runs() {
        info.object = live;
        return Ok("configured");
    }
    if last_applied::text(&live).is_none() {
        writer.k.err(&format!(
            "Warning: resource {}/{} is missing the {LAST_APPLIED} annotation which is required by kubectl apply. kubectl \
             apply should only be used on resources created declaratively by either kubectl create --save-config or kubectl \
             apply. The missing annotation will be patched automatically.\n",
            info.resource.plural, info.name
        ));
    }
    let patch = Patch::new(writer, info, &live)
        .map_err(|error| failed(error.when("patching", &info.source), "", info))?;
    let operation = if patch.is_empty() { "unchanged" } else { "configured" };
    info.object =
        patch.send(writer, info, live).map_err(|error| failed(error, &json::to_string(&patch.body), info))?;
    warn_if_terminating(writer.k, &info.object);
    Ok(operation)
}

fn failed(error: Error, patch: &str, info: &Info) -> Error {
    error.when(&format!("applying patch:\n{patch}\nto:\n{info}\nfor:"), &info.source)
}

/// The object as the server has it, or null.
pub fn live(writer: &Writer, info: &Info) -> Result<Value> {
    info.find(writer.k).map_err(|error| {
        error.when(&format!("retrieving current configuration of:\n{info}\nfrom server for:"), &info.source)
    })
}

pub struct Patch {
    media_type: &'static str,
    body: Value,
}

impl Patch {
    /// From `live` to the object in `info`. Built-in kinds merge their lists; custom resources replace them.
    pub fn new(writer: &Writer, info: &Info, live: &Value) -> Result<Patch> {
        let original =
            last_applied::text(live).filter(|text| !text.is_empty()).map_or(Ok(Value::Null), json::parse);
        let original =
            original.map_err(|error| error!("the annotation {LAST_APPLIED} is not JSON: {error}"))?;
        let Some(model) = info.resource.model() else {
            let body = merge::three_way(&original, &info.object, live);
            require_same_identity(&body)?;
            return Ok(Patch { media_type: media::MERGE_PATCH, body });
        };
        if writer.k.flags.given(super::OVERWRITE) && !writer.k.flags.is(super::OVERWRITE) {
            return Err(Error::unsupported("--overwrite=false on a built-in kind"));
        }
        Ok(Patch {
            media_type: media::STRATEGIC_MERGE_PATCH,
            body: strategic::three_way(&original, &info.object, live, model)?,
        })
    }

    fn is_empty(&self) -> bool {
        self.body.entries().next().is_none()
    }

    pub fn send(&self, writer: &Writer, info: &Info, live: Value) -> Result<Value> {
        if self.is_empty() {
            return Ok(live);
        }
        if writer.dry_run == DryRun::Client {
            let live = Info::of(info.resource.clone(), live);
            return crate::patch::locally(&live, self.media_type, &json::to_string(&self.body))
                .map_err(|error| error!("applying patch locally: {error}"));
        }
        writer.patch(info, self.media_type, &self.body).map_err(|error| error.when("patching", &info.source))
    }
}

pub fn require_same_identity(patch: &Value) -> Result<()> {
    if patch.get("apiVersion").or(patch.get("kind")).or(patch["metadata"].get("name")).is_some() {
        bail!("At least one of apiVersion, kind and name was changed");
    }
    Ok(())
}

/// `--force`: replaces an object whose update met `refusal`.
pub async fn recreate(
    writer: &Writer<'_>,
    deletion: &Deletion,
    info: &mut Info,
    refusal: Error,
) -> Result<()> {
    let k = writer.k;
    let old = live(writer, info)?;
    if old.is_null() {
        return Err(refusal);
    }
    deletion.send(k, info, DryRun::None)?;
    let gone = delete::poll_until_gone(k, info, k.flags.duration_ms(flags::TIMEOUT)).await;
    let created = gone.and_then(|()| create_or_restore(writer, info, &old));
    info.object = created.map_err(|error| failed(error, &(json::to_string(&info.object) + "\n"), info))?;
    Ok(())
}

fn create_or_restore(writer: &Writer, info: &Info, old: &Value) -> Result<Value> {
    writer.create(info, &info.object).map_err(|error| match writer.create(info, old) {
        Ok(_) => error,
        Err(second) => error!(
            "An error occurred force-replacing the existing object with the newly provided one:\n\n{error}.\n\n\
             Additionally, an error occurred attempting to restore the original object:\n\n{second}"
        ),
    })
}

/// In a file for apply, `null` means "not there".
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(map) => {
            for (key, mut value) in std::mem::take(map) {
                drop_nulls(&mut value);
                if !value.is_null() {
                    map.insert(key, value);
                }
            }
        }
        Value::Array(items) => {
            for item in items {
                drop_nulls(item);
            }
        }
        _ => {}
    }
}
