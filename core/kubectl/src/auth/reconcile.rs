//! `kubectl auth reconcile`: roles and bindings get at least what their files say.
//!
//! Mirrors `k8s.io/component-helpers/auth/rbac/reconciliation`, `ReconcileRoleOptions.Run` and
//! `ReconcileRoleBindingOptions.Run`.

use serde_json::{Value, json};

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::selection::{Info, Load, NO_FILES, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun, Writer};
use api::{Meta, Request, media};
use cluster::kinds::fields::push;
use cluster::rbac;
use text::json::ValueExt;

const REMOVE_RULES: &Flag =
    &Flag::bool("remove-extra-permissions", "Take from roles what the files don't give them");
const REMOVE_SUBJECTS: &Flag =
    &Flag::bool("remove-extra-subjects", "Take from bindings the subjects that the files lack");

pub const VERB: Verb = Verb {
    name: "reconcile",
    summary: "Add to roles and bindings what their files have",
    usage: "-f FILENAME [flags]",
    flags: &[REMOVE_RULES, REMOVE_SUBJECTS, write::DRY_RUN],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

const AUTO_UPDATE: &str = "rbac.authorization.kubernetes.io/autoupdate";

/// The list that is reconciled: the rules of a role, or the subjects of a binding.
struct List {
    field: &'static str,
    removal: &'static Flag,
    /// What the second list has, and the first lacks.
    lacking: fn(&[Value], &[Value]) -> Result<Vec<Value>>,
    as_go_struct: fn(&Value) -> String,
}

const RULES: List = List {
    field: "rules",
    removal: REMOVE_RULES,
    lacking: |held, wanted| Ok(rbac::uncovered(held, wanted)?),
    as_go_struct: rule_text,
};
const SUBJECTS: List = List {
    field: "subjects",
    removal: REMOVE_SUBJECTS,
    lacking: |held, wanted| Ok(lacking(held, wanted)),
    as_go_struct: subject_text,
};

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Create,
    Update,
    /// A binding's role can't be changed.
    Recreate,
}

struct Plan {
    operation: Option<Operation>,
    object: Value,
    missing: Vec<Value>,
    extra: Vec<Value>,
}

fn run(k: &Kubectl) -> Result<()> {
    if !k.flags.given(flags::FILENAME) {
        bail!("{NO_FILES}");
    }
    if !k.flags.args.is_empty() {
        bail!("no arguments are allowed");
    }
    let writer = Writer::new(k, "")?;
    if writer.dry_run == DryRun::Server {
        bail!("--dry-run=server for command reconcile is not supported yet");
    }
    let printer = Printer::typed(k)?;
    let mut has_crashed = false;
    let outcome =
        Selection::from_files(k)?.visit(k, Load::Never, &mut |info| match info.resource.kind.as_str() {
            _ if has_crashed || info.resource.group != rbac::GROUP => Ok(()),
            "Role" | "ClusterRole" => reconcile(&writer, &printer, &info, &RULES),
            _ => reconcile(&writer, &printer, &info, &SUBJECTS)
                .inspect_err(|_| has_crashed = k.release().crashes_on_unreconciled_bindings()),
        });
    if has_crashed {
        return Err(Error::exit(
            2,
            "panic: runtime error: invalid memory address or nil pointer dereference".into(),
        ));
    }
    outcome
}

fn reconcile(writer: &Writer, printer: &Printer, info: &Info, list: &List) -> Result<()> {
    let k = writer.k;
    let live = info.find(k)?;
    let is_protected = live.meta("annotations")[AUTO_UPDATE] == "false";
    let Plan { operation, mut object, missing, extra } = plan(k, &live, &info.object, list)?;
    if let Some(operation) = operation.filter(|_| !is_protected && !writer.is_offline()) {
        object = carry_out(writer, info, operation, &object)?;
    }
    writer.report(printer, &object, "reconciled")?;
    let operation = match operation {
        None => return Ok(()),
        Some(Operation::Create) => "create",
        Some(Operation::Update) => "update",
        Some(Operation::Recreate) => "recreate",
    };
    let caveat =
        if is_protected { format!(", but object opted out ({AUTO_UPDATE}: false)") } else { String::new() };
    k.err(&format!("\treconciliation required {operation}{caveat}\n"));
    for (title, items) in
        [(format!("missing {} added", list.field), missing), (format!("extra {} removed", list.field), extra)]
    {
        if !items.is_empty() {
            k.err(&format!("\t{title}:\n"));
        }
        for item in &items {
            k.err(&format!("\t\t{}\n", (list.as_go_struct)(item)));
        }
    }
    Ok(())
}

fn plan(k: &Kubectl, live: &Value, wanted: &Value, list: &List) -> Result<Plan> {
    let mut plan = Plan { operation: None, object: wanted.clone(), missing: Vec::new(), extra: Vec::new() };
    let field = list.field;
    if live.is_null() {
        return Ok(Plan {
            operation: Some(Operation::Create),
            missing: wanted[field].items().to_vec(),
            ..plan
        });
    }
    if live["roleRef"] != wanted["roleRef"] {
        return Ok(Plan { operation: Some(Operation::Recreate), ..plan });
    }
    plan.object = live.clone();
    for map in ["labels", "annotations"] {
        for (key, value) in wanted.meta(map).entries().filter(|(key, _)| live.meta(map).get(key).is_none()) {
            plan.object.slot("metadata").slot(map).set(key, value.clone());
        }
    }
    let removes = k.flags.is(list.removal);
    let is_aggregated = live["aggregationRule"].is_object() && wanted["aggregationRule"].is_object();
    plan.missing = (list.lacking)(live[field].items(), wanted[field].items())?;
    if removes && !is_aggregated {
        plan.extra = (list.lacking)(wanted[field].items(), live[field].items())?;
    }
    if removes && plan.missing.len() + plan.extra.len() > 0 {
        plan.object.copy_field(field, wanted);
    } else {
        for item in &plan.missing {
            push(&mut plan.object, field, item.clone());
        }
    }
    if removes || !is_aggregated {
        plan.object.copy_field("aggregationRule", wanted);
    } else {
        let [held, wanted] =
            [live, wanted].map(|role| role["aggregationRule"]["clusterRoleSelectors"].items());
        for selector in lacking(held, wanted) {
            push(plan.object.slot("aggregationRule"), "clusterRoleSelectors", selector);
        }
    }
    plan.operation = (plan.object != *live).then_some(Operation::Update);
    Ok(plan)
}

fn carry_out(writer: &Writer, info: &Info, operation: Operation, object: &Value) -> Result<Value> {
    match operation {
        Operation::Update => return writer.update(info, object),
        Operation::Recreate => drop(info.send(writer.k, info.request("DELETE")?)?),
        Operation::Create if info.resource.namespaced => ensure_namespace(writer.k, &info.namespace)?,
        Operation::Create => {}
    }
    writer.create(info, object)
}

fn ensure_namespace(k: &Kubectl, name: &str) -> Result<()> {
    if k.send(Request::new("GET", &format!("/api/v1{}", crate::client::scope(name)?))).is_ok() {
        return Ok(());
    }
    let namespace = json!({ "apiVersion": "v1", "kind": "Namespace", "metadata": { "name": name } });
    match k.send(Request::new("POST", "/api/v1/namespaces").with_json(media::JSON, &namespace)) {
        Err(error) if !matches!(error.reason(), "AlreadyExists" | "Forbidden") => Err(error),
        _ => Ok(()),
    }
}

fn lacking(held: &[Value], wanted: &[Value]) -> Vec<Value> {
    // To Go, an empty text is the same as none.
    let is_same = |a: &Value, b: &Value| {
        a.entries().chain(b.entries()).all(|(field, value)| a[field] == b[field] || value == "")
    };
    let mut lacking = Vec::new();
    for item in wanted {
        if !held.iter().chain(&lacking).any(|own| is_same(own, item)) {
            lacking.push(item.clone());
        }
    }
    lacking
}

fn rule_text(rule: &Value) -> String {
    let [verbs, groups, resources, names, urls] =
        ["verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs"]
            .map(|field| rule[field].texts().collect::<Vec<_>>().join(" "));
    format!(
        "{{Verbs:[{verbs}] APIGroups:[{groups}] Resources:[{resources}] ResourceNames:[{names}] NonResourceURLs:[{urls}]}}"
    )
}

fn subject_text(subject: &Value) -> String {
    let [kind, group, name, namespace] =
        ["kind", "apiGroup", "name", "namespace"].map(|field| subject[field].text());
    format!("{{Kind:{kind} APIGroup:{group} Name:{name} Namespace:{namespace}}}")
}
