//! `kubectl create`: objects from files, or from a few flags.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `CreateOptions.RunCreate`.

mod data;
mod rbac;
mod tls;
mod token;
mod workloads;

use serde_json::{Value, json};

use crate::apply::last_applied;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::words::set_list;
use crate::write::{self, Writer};
use crate::{Kubectl, edit, flags, raw};
use api::Meta;
use text::json::ValueExt;
use text::quantity::Quantity;

pub const EDIT: &Flag = &Flag::bool("edit", "Open the objects in an editor first");
const HARD: &Flag = &Flag::list("hard", "Limits, as in count/crontabs.stable.example.com=5");
const SCOPES: &Flag = &Flag::list("scopes", "The scopes that an object must match to count");

pub const MANAGER: &str = "kubectl-create";

pub const VERB: Verb = Verb {
    name: "create",
    summary: "Create objects from files, or from flags",
    usage: "-f FILENAME [flags]\nCOMMAND NAME [flags]",
    flags: &[
        flags::SELECTOR,
        EDIT,
        &flags::RAW.help("Send the file with POST to this path"),
        edit::LINE_ENDINGS,
    ],
    flag_groups: &[flags::FILES, FLAGS, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k))),
    verbs: &[
        rbac::CLUSTER_ROLE,
        rbac::CLUSTER_ROLE_BINDING,
        data::CONFIG_MAP,
        workloads::CRON_JOB,
        workloads::DEPLOYMENT,
        workloads::JOB,
        NAMESPACE,
        QUOTA,
        rbac::ROLE,
        rbac::ROLE_BINDING,
        data::SECRET,
        workloads::SERVICE,
        SERVICE_ACCOUNT,
        token::VERB,
    ],
    upstream_verbs: &["ingress", "ing", "poddisruptionbudget", "pdb", "priorityclass", "pc"],
    ..Verb::LEAF
};

/// The flags that every form of `create` has, beside those of the printers.
const FLAGS: &[&Flag] =
    &[write::DRY_RUN, write::VALIDATE, write::SAVE_CONFIG, write::FIELD_MANAGER, write::RECORD];

const NAMESPACE: Verb = Verb {
    name: "namespace",
    aliases: &["ns"],
    summary: "Create a namespace",
    usage: "NAME [flags]",

    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(|k| {
        submit(k, draft(k, json!({ "apiVersion": "v1", "kind": "Namespace", "spec": {}, "status": {} }))?, "")
    }),
    ..Verb::LEAF
};

const SERVICE_ACCOUNT: Verb = Verb {
    name: "serviceaccount",
    aliases: &["sa"],
    summary: "Create a service account",
    run: Run::Now(|k| {
        submit(k, draft(k, json!({ "apiVersion": "v1", "kind": "ServiceAccount" }))?, "serviceaccount:")
    }),
    ..NAMESPACE
};

const QUOTA: Verb = Verb {
    name: "quota",
    aliases: &["resourcequota"],
    summary: "Create a resource quota",
    usage: "NAME [--hard=RESOURCE=LIMIT,...] [flags]",
    flags: &[HARD, SCOPES],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(quota),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    Selection::require_files(k)?;
    if k.flags.has(flags::RAW) {
        raw::write(k, "POST")
    } else if k.flags.is(EDIT) {
        edit::run(k, edit::Subject::NewObjects).await
    } else {
        from_files(k)
    }
}

fn from_files(k: &Kubectl) -> Result<()> {
    let writer = Writer::new(k, MANAGER)?;
    let printer = Printer::new(k)?;
    let mut count = 0;
    Selection::from_files(k)?.visit(k, Load::Never, &mut |mut info| {
        count += 1;
        last_applied::refresh(k, &mut info.object);
        if !writer.is_offline() {
            info.object =
                writer.create(&info, &info.object).map_err(|error| error.when("creating", &info.source))?;
        }
        writer.report(&printer, &info.object, "created")
    })?;
    if count == 0 { Err("no objects passed to create".into()) } else { Ok(()) }
}

fn quota(k: &Kubectl) -> Result<()> {
    let mut quota =
        draft(k, json!({ "apiVersion": "v1", "kind": "ResourceQuota", "spec": {}, "status": {} }))?;
    for limit in k.flags.list(HARD) {
        let Some((resource, amount)) = limit.split_once('=').filter(|(_, amount)| !amount.contains('='))
        else {
            bail!("Invalid argument syntax {limit}, expected <resource>=<value>");
        };
        let amount = Quantity::parse(amount).map_err(|error| error.to_string())?;
        quota.slot("spec").slot("hard").set(resource, amount.to_string());
    }
    set_list(quota.slot("spec"), "scopes", k.flags.list(SCOPES));
    submit(k, quota, "quota:")
}

fn only_name<'a>(k: &'a Kubectl) -> Result<&'a str> {
    let count = k.flags.before_dashes.unwrap_or(k.flags.args.len());
    match k.flags.args.first() {
        Some(name) if count == 1 => Ok(name),
        _ => Err(k.usage_error(&format!("exactly one NAME is required, got {count}"))),
    }
}

/// Gives `object` the name on the command line.
fn draft(k: &Kubectl, mut object: Value) -> Result<Value> {
    let name = only_name(k)?;
    if name.is_empty() {
        bail!("name must be specified");
    }
    object.set_meta("name", name);
    Ok(object)
}

/// Creates a draft. A refusal is worded `failed to create {what} …`, unless `what` is empty.
fn submit(k: &Kubectl, mut object: Value, what: &str) -> Result<()> {
    let writer = Writer::new(k, MANAGER)?;
    let printer = Printer::typed(k)?;
    // The generators know their kinds, and need no discovery.
    let kind = object["kind"].text();
    let resource = Resource::guess(&object, kind != "Namespace" && !kind.starts_with("Cluster"), k.release());
    let info = Info::new(resource, k.namespace(), object.name());
    if k.has_explicit_namespace() && info.resource.namespaced {
        object.set_meta("namespace", info.namespace.as_str());
    }
    last_applied::refresh_typed(k, &info.resource, &mut object);
    if !writer.is_offline() {
        let failed = |error| if what.is_empty() { error } else { error!("failed to create {what} {error}") };
        object = writer.create(&info, &object).map_err(failed)?;
    }
    writer.report(&printer, &object, "created")
}
