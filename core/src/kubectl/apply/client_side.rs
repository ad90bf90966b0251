//! Client-side apply: a patch from three versions, the last applied, the file's and the server's.

use serde_json::Value;

use super::{last_applied, warn_if_terminating};
use crate::api::meta::LAST_APPLIED;
use crate::api::{Meta, media};
use crate::kubectl::delete::{Deletion, wait_until_gone};
use crate::kubectl::error::{Error, Result};
use crate::kubectl::selection::Info;
use crate::kubectl::write::{DryRun, Writer};
use crate::patch::{merge, strategic};
use crate::text::json::{self, ValueExt};

pub const MANAGER: &str = "kubectl-client-side-apply";

/// Leaves the result in `info`, and says what happened.
pub fn apply(writer: &Writer, info: &mut Info) -> Result<&'static str> {
    last_applied::record(&mut info.object);
    let Some(live) = live(writer, info)? else {
        drop_nulls(&mut info.object);
        if writer.dry_run != DryRun::Client {
            info.object =
                writer.create(info, &info.object).map_err(|error| error.when("creating", &info.source))?;
        }
        return Ok("created");
    };
    if writer.dry_run == DryRun::Client {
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
    let failed = |error: Error, patch: &str| {
        error.when(&format!("applying patch:\n{patch}\nto:\n{info}\nfor:"), &info.source)
    };
    let patch =
        Patch::new(writer, info, &live).map_err(|error| failed(error.when("patching", &info.source), ""))?;
    let operation = if patch.is_empty() { "unchanged" } else { "configured" };
    info.object =
        patch.send(writer, info, live).map_err(|error| failed(error, &json::to_string(&patch.body)))?;
    warn_if_terminating(writer.k, &info.object);
    Ok(operation)
}

/// The object as the server has it, if it does.
pub fn live(writer: &Writer, info: &Info) -> Result<Option<Value>> {
    match info.get(writer.k) {
        Err(error) if error.is_not_found() => Ok(None),
        Err(error) => Err(error
            .when(&format!("retrieving current configuration of:\n{info}\nfrom server for:"), &info.source)),
        Ok(live) => Ok(Some(live)),
    }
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
            original.map_err(|error| format!("the annotation {LAST_APPLIED} is not JSON: {error}"))?;
        let Some(model) = info.resource.model() else {
            let body = merge::three_way(&original, &info.object, live);
            return require_same_identity(&body).map(|()| Patch { media_type: media::MERGE_PATCH, body });
        };
        if writer.k.flags.given("overwrite") && !writer.k.flags.is("overwrite") {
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
        writer.patch(info, self.media_type, &self.body).map_err(|error| error.when("patching", &info.source))
    }
}

pub fn require_same_identity(patch: &Value) -> Result<()> {
    let changed = [patch.get("apiVersion"), patch.get("kind"), patch["metadata"].get("name")];
    Error::first_of(&[(
        changed.iter().any(Option::is_some),
        "At least one of apiVersion, kind and name was changed",
    )])
}

/// `--force`: replaces an object whose update met `refusal`, and puts the old one back if that fails too.
pub async fn recreate(
    writer: &Writer<'_>,
    deletion: &Deletion,
    info: &mut Info,
    refusal: Error,
) -> Result<()> {
    let Some(old) = live(writer, info)? else { return Err(refusal) };
    deletion.send(writer.k, info, DryRun::None)?;
    wait_until_gone(writer.k, info, old.uid(), deletion.deadline).await?;
    let patch = json::to_string(&info.object);
    info.object = writer.create(info, &info.object).map_err(|error| {
        let error = match writer.create(info, &old) {
            Ok(_) => error,
            Err(second) => Error::Message(format!(
                "An error occurred force-replacing the existing object with the newly provided one:\n\n{error}.\n\n\
                 Additionally, an error occurred attempting to restore the original object:\n\n{second}"
            )),
        };
        error.when(&format!("applying patch:\n{patch}\n\nto:\n{info}\nfor:"), &info.source)
    })?;
    Ok(())
}

/// In a file for apply, `null` means "not there".
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(map) => map.retain(|_, value| {
            drop_nulls(value);
            !value.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
