//! Server-side apply, and the move to it of an object that was applied on the client.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/apply`, `ApplyOptions.migrateToSSAIfNecessary`.

use serde_json::Value;

use super::{last_applied, warn_if_terminating};
use crate::error::Result;
use crate::flags;
use crate::selection::Info;
use crate::write::Writer;
use api::meta::LAST_APPLIED;
use api::{Meta, media};
use cluster::patch::upgrade_to_apply;
use text::json::{self, ValueExt};

pub const MANAGER: &str = "kubectl";

const CONFLICT_ADVICE: &str = "\
Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the `--force-conflicts` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts";

/// Leaves the result in `info`.
pub fn apply(writer: &Writer, info: &mut Info) -> Result<()> {
    info.subresource = writer.k.flags.string(flags::SUBRESOURCE).into();
    let mut live = send(writer, info).map_err(|error| match error.reason() {
        "Conflict" => error!("{error}\n{CONFLICT_ADVICE}"),
        _ => error,
    })?;
    if let Err(error) = migrate(writer, info, &mut live) {
        writer.k.err(&format!("Warning: {error}\n"));
    }
    warn_if_terminating(writer.k, &live);
    info.object = live;
    Ok(())
}

pub fn send(writer: &Writer, info: &Info) -> Result<Value> {
    let request = writer.patch_request(info, media::APPLY_PATCH, json::to_string(&info.object))?;
    info.send(
        writer.k,
        request.with_query("force", if writer.k.flags.is(super::FORCE_CONFLICTS) { "true" } else { "false" }),
    )
}

/// Hands the fields of client-side apply to this manager and applies again, so that those that have left
/// the file are removed. The annotation gets a manager of its own first, or it would go with them.
fn migrate(writer: &Writer, info: &Info, live: &mut Value) -> Result<()> {
    let step = |what: &str, outcome: Result<Value>| {
        outcome.map_err(|error| {
            error!("{what}. This is non-fatal and will be retried next time you apply. Error: {error}")
        })
    };
    if let Some(text) =
        last_applied::text(live).filter(|_| writer.manager == MANAGER && !annotation_is_applied(live))
    {
        let mut annotation =
            json::object([("apiVersion", live["apiVersion"].clone()), ("kind", live["kind"].clone())]);
        annotation.set_meta("name", live.name());
        last_applied::annotate(&mut annotation, text.into());
        let keeper = Writer { manager: "kubectl-last-applied", ..*writer };
        let what = format!("failed to migrate {LAST_APPLIED} for Server-Side Apply");
        *live = step(&what, keeper.patch(info, media::APPLY_PATCH, &annotation))?;
    }
    let Some(managed_fields) = upgrade_to_apply(live, writer.manager) else { return Ok(()) };
    let replace = |field: &str, value| {
        json::object([
            ("op", "replace".into()),
            ("path", format!("/metadata/{field}").into()),
            ("value", value),
        ])
    };
    let steps = vec![
        replace("managedFields", managed_fields),
        replace("resourceVersion", live.resource_version().into()),
    ];
    let upgraded = writer.patch(info, media::JSON_PATCH, &steps.into());
    *live = step("server rejected managed fields migration to Server-Side Apply", upgraded)?;
    *live = step(
        "failed to re-apply configuration after performing Server-Side Apply migration",
        send(writer, info),
    )?;
    Ok(())
}

fn annotation_is_applied(live: &Value) -> bool {
    let field = format!("f:{LAST_APPLIED}");
    let owns = |entry: &Value| entry["fieldsV1"]["f:metadata"]["f:annotations"].get(&field).is_some();
    live.meta("managedFields").items().iter().any(|entry| entry["operation"] == "Apply" && owns(entry))
}
