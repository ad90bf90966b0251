//! `kubectl create`: objects from files, or from a few flags.

mod data;
mod rbac;
mod workloads;

use serde_json::Value;

use super::apply::last_applied;
use super::discovery::Resource;
use super::error::Result;
use super::printers::{self, Printer};
use super::selection::{Info, Load, Selection};
use super::verb::{Run, Verb};
use super::words::set_list;
use super::write::{self, Writer};
use super::{Kubectl, edit, flags, raw};
use api::Meta;
use schema::typed::Type;
use text::json::{self, ValueExt};
use text::quantity::Quantity;

pub const MANAGER: &str = "kubectl-create";

pub const VERB: Verb = Verb {
    name: "create",
    summary: "Create objects from files, or from flags",
    usage: "-f FILENAME [flags]\nCOMMAND NAME [flags]",
    flags: generator_flags!(
        flags::FILES,
        flags::SELECTOR,
        "edit bool Open the objects in an editor first\nraw string Send the file with POST to this path",
        edit::LINE_ENDINGS
    ),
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
    ],
    real_verbs: "ingress ing poddisruptionbudget pdb priorityclass pc token",
};

/// The given tables, and those that every form of `create` has.
macro_rules! generator_flags {
    ($($table:expr),*) => {
        &[$($table,)* write::DRY_RUN, write::VALIDATE, write::SAVE_CONFIG, write::FIELD_MANAGER, printers::FLAGS]
    };
}
use generator_flags;

const NAMESPACE: Verb = Verb {
    name: "namespace ns",
    summary: "Create a namespace",
    usage: "NAME [flags]",
    flags: generator_flags!(),
    run: Run::Now(|k| {
        submit(k, draft(k, r#"{"apiVersion":"v1","kind":"Namespace","spec":{},"status":{}}"#)?, "")
    }),
    ..Verb::LEAF
};

const SERVICE_ACCOUNT: Verb = Verb {
    name: "serviceaccount sa",
    summary: "Create a service account",
    run: Run::Now(|k| {
        submit(k, draft(k, r#"{"apiVersion":"v1","kind":"ServiceAccount"}"#)?, "serviceaccount:")
    }),
    ..NAMESPACE
};

const QUOTA: Verb = Verb {
    name: "quota resourcequota",
    summary: "Create a resource quota",
    usage: "NAME [--hard=RESOURCE=LIMIT,...] [flags]",
    flags: generator_flags!(
        "hard list Limits, as in count/crontabs.stable.example.com=5\nscopes list The scopes that an object must match to count"
    ),
    run: Run::Now(quota),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    Selection::require_files(k)?;
    if k.flags.has("raw") {
        raw::write(k, "POST")
    } else if k.flags.is("edit") {
        edit::run(k, edit::Subject::NewObjects).await
    } else {
        from_files(k)
    }
}

fn from_files(k: &Kubectl) -> Result<()> {
    let (writer, printer) = (Writer::new(k, MANAGER)?, Printer::new(k)?);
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
    let mut quota = draft(k, r#"{"apiVersion":"v1","kind":"ResourceQuota","spec":{},"status":{}}"#)?;
    for limit in k.flags.list("hard") {
        let Some((resource, amount)) = limit.split_once('=').filter(|(_, amount)| !amount.contains('='))
        else {
            bail!("Invalid argument syntax {limit}, expected <resource>=<value>");
        };
        let amount = Quantity::parse(amount).map_err(|error| error.to_string())?;
        quota.slot("spec").slot("hard").set(resource, amount.to_string());
    }
    set_list(quota.slot("spec"), "scopes", k.flags.list("scopes"));
    submit(k, quota, "quota:")
}

/// The object of a JSON `template`, under the name that the command line gives.
fn draft(k: &Kubectl, template: &str) -> Result<Value> {
    let count = k.flags.before_dashes.unwrap_or(k.flags.args.len());
    let Some(name) = k.flags.args.first().filter(|_| count == 1) else {
        return Err(k.usage_error(&format!("exactly one NAME is required, got {count}")));
    };
    if name.is_empty() {
        bail!("name must be specified");
    }
    let mut object = json::parse(template).unwrap_or_default();
    object.set_meta("name", name.as_str());
    Ok(object)
}

/// Creates a draft. A refusal is worded `failed to create {what} …`, unless `what` is empty.
fn submit(k: &Kubectl, mut object: Value, what: &str) -> Result<()> {
    let (writer, printer) = (Writer::new(k, MANAGER)?, Printer::new(k)?);
    // The generators know their kinds, and need no discovery.
    let kind = object["kind"].text();
    let resource = Resource::guess(&object, kind != "Namespace" && !kind.starts_with("Cluster"));
    let info = Info::new(resource, k.namespace(), object.name());
    if k.has_explicit_namespace() && info.resource.namespaced {
        object.set_meta("namespace", info.namespace.as_str());
    }
    // These objects are Go structs to kubectl, so their JSON has its fields in the struct's order.
    let model = info.resource.model().unwrap_or(&Type::Any);
    if k.flags.is("save-config") {
        let text = model.encode(&object) + "\n";
        last_applied::annotate(&mut object, text);
    }
    if !writer.is_offline() {
        let failed = |error| if what.is_empty() { error } else { error!("failed to create {what} {error}") };
        object = writer.create(&info, &object).map_err(failed)?;
    }
    if k.flags.string("output") == "json" {
        let mut text = json::Writer::indented("    ");
        model.write(&printers::shown(k, &object), &mut text);
        k.out(&(text.finish() + "\n"));
        return Ok(());
    }
    writer.report(&printer, &object, "created")
}
