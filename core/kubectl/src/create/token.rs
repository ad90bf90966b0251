//! `kubectl create token`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `TokenOptions.Run`.

use serde_json::{Value, json};

use super::only_name;
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::verb::{Run, Verb};
use crate::words::set_list;
use crate::{Kubectl, client};
use api::{Request, media};
use text::json::ValueExt;

const AUDIENCE: &Flag = &Flag::array("audience", "Whom the token is for, in place of the API server");
const DURATION: &Flag = &Flag::duration("duration", "How long the token lasts; an hour unless told");
const BOUND_KIND: &Flag =
    &Flag::string("bound-object-kind", "The kind of an object that the token ends with")
        .choices(&["Node", "Pod", "Secret"]);
const BOUND_NAME: &Flag = &Flag::string("bound-object-name", "That object's name");
const BOUND_UID: &Flag = &Flag::string("bound-object-uid", "That object's UID");

pub const VERB: Verb = Verb {
    name: "token",
    summary: "Ask for a token of a service account",
    usage: "SERVICE_ACCOUNT [flags]",
    flags: &[AUDIENCE, DURATION, BOUND_KIND, BOUND_NAME, BOUND_UID],
    flag_groups: &[printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    let name = only_name(k)?;
    let printer = Printer::typed(k)?;
    if name.is_empty() {
        bail!("service account name is required");
    }
    let body = json!({ "apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": spec(k)? });
    let path = format!(
        "/api/v1{}/serviceaccounts/{}/token",
        client::scope(k.namespace())?,
        client::segment("resource name", name)?
    );
    let answer = k
        .send(Request::new("POST", &path).with_json(media::JSON, &body))
        .map_err(|error| error!("failed to create token: {error}"))?;
    if !printer.prints_outcome() {
        return printer.print(k, &answer, "");
    }
    k.out(answer["status"]["token"].text());
    if k.host.prints_to_terminal() {
        k.out("\n");
    }
    Ok(())
}

fn spec(k: &Kubectl) -> Result<Value> {
    let milliseconds = k.flags.duration_ms(DURATION);
    let kind = k.flags.string(BOUND_KIND);
    Error::first_of(&[
        (milliseconds < 0, "--duration must be greater than or equal to 0"),
        (milliseconds % 1000 != 0, "--duration cannot be expressed in units less than seconds"),
        (k.flags.list(AUDIENCE).iter().any(String::is_empty), "--audience must not be an empty string"),
        (
            kind.is_empty() && k.flags.has(BOUND_NAME),
            "--bound-object-name can only be set if --bound-object-kind is provided",
        ),
        (
            kind.is_empty() && k.flags.has(BOUND_UID),
            "--bound-object-uid can only be set if --bound-object-kind is provided",
        ),
        (
            !kind.is_empty() && !BOUND_KIND.choices.contains(&kind),
            "supported --bound-object-kind values are Node, Pod, Secret",
        ),
        (
            !kind.is_empty() && !k.flags.has(BOUND_NAME),
            "--bound-object-name is required if --bound-object-kind is provided",
        ),
    ])?;
    let mut spec = json!({});
    set_list(&mut spec, "audiences", k.flags.list(AUDIENCE));
    if milliseconds > 0 {
        spec.set("expirationSeconds", milliseconds / 1000);
    }
    if !kind.is_empty() {
        let reference = json!({ "apiVersion": "v1", "kind": kind, "name": k.flags.string(BOUND_NAME), "uid": k.flags.string(BOUND_UID) });
        spec.set("boundObjectRef", reference);
    }
    Ok(spec)
}
