//! `kubectl describe`. Mirrors `k8s.io/kubectl/pkg/cmd/describe`, `DescribeOptions.Run`.

mod cells;
mod configuration;
mod description;
mod generic;
mod network;
mod pod;
mod scheduling;
mod storage;
mod workloads;

use description::Description;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::get::{SEE_API_RESOURCES, say_nothing_found};
use crate::selection::{BareType, Info, Load, ONE_TYPE, Selection};
use crate::verb::{Run, Verb};
use crate::{Kubectl, flags};
use api::Request;

const SHOW_EVENTS: &Flag = &Flag::bool("show-events", "End with the object's events").default("true");

pub const VERB: Verb = Verb {
    name: "describe",
    summary: "Show objects in detail, with their events",
    usage: "TYPE [NAME_PREFIX | -l SELECTOR] [flags]\nTYPE/NAME… [flags]\n-f FILE [flags]",
    flags: &[SHOW_EVENTS, flags::SELECTOR, flags::ALL_NAMESPACES, flags::CHUNK_SIZE],
    flag_groups: &[flags::FILES],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    if k.flags.args.is_empty() && k.flags.list(flags::FILENAME).is_empty() {
        bail!("You must specify the type of resource to describe. {SEE_API_RESOURCES}");
    }
    let (infos, found) = Selection::named(k, BareType::ListsAll)?.infos(k, Load::Named);
    let is_single = found.is_ok() && infos.len() == 1;
    let shows_events = k.flags.is(SHOW_EVENTS)
        && (is_single
            || k.flags.given(SHOW_EVENTS)
            || !k.release().describes_events_of_single_objects_only());
    match (&found, &k.flags.args[..]) {
        (Err(error), [of, prefix]) if error.is_not_found() && !of.contains('/') => {
            if of.contains(',') {
                bail!("{ONE_TYPE}");
            }
            let mut found = found;
            for info in
                &Selection::new(k, std::slice::from_ref(of), BareType::ListsAll)?.all(k, Load::Always)?
            {
                if info.name.starts_with(prefix) {
                    k.out(&(describe(k, info, shows_events)? + "\n"));
                    found = Ok(());
                }
            }
            return found;
        }
        (Ok(()), _) if infos.is_empty() => say_nothing_found(k, k.scope()),
        _ => {}
    }
    let mut texts = Vec::new();
    let mut errors = Vec::from_iter(found.err());
    for info in infos {
        match refreshed(k, info).and_then(|info| describe(k, &info, shows_events)) {
            Ok(text) => texts.push(text),
            Err(error) if errors.iter().any(|earlier| earlier.to_string() == error.to_string()) => {}
            Err(error) => errors.push(error),
        }
    }
    k.out(&texts.join("\n\n"));
    Error::collect(errors)
}

/// A describer reads a file's object from the server itself, and doesn't mind an empty namespace.
fn refreshed(k: &Kubectl, info: Info) -> Result<Info> {
    if info.source.is_empty() || info.name.is_empty() {
        return Ok(info);
    }
    Ok(Info { object: k.send(Request::new("GET", &info.path()?))?, ..info })
}

/// The layout of a kind: `describe.DescriberFor`.
fn describer(group: &str, kind: &str) -> fn(&mut Description, &Value) {
    match (group, kind) {
        ("", "ConfigMap") => configuration::config_map,
        ("", "LimitRange") => configuration::limit_range,
        ("", "Namespace") => configuration::namespace,
        ("", "PersistentVolumeClaim") => storage::claim,
        ("", "Pod") => pod::describe,
        ("", "ResourceQuota") => configuration::quota,
        ("", "Secret") => configuration::secret,
        ("", "Service") => network::service,
        ("", "ServiceAccount") => configuration::service_account,
        ("apps", "DaemonSet") => workloads::daemon_set,
        ("apps", "Deployment") => workloads::deployment,
        ("apps", "ReplicaSet") => workloads::replica_set,
        ("apps", "StatefulSet") => workloads::stateful_set,
        ("autoscaling", "HorizontalPodAutoscaler") => scheduling::autoscaler,
        ("batch", "CronJob") => workloads::cron_job,
        ("batch", "Job") => workloads::job,
        ("networking.k8s.io", "Ingress") => network::ingress,
        ("networking.k8s.io", "IngressClass") => network::ingress_class,
        ("networking.k8s.io", "NetworkPolicy") => network::policy,
        ("policy", "PodDisruptionBudget") => scheduling::disruption_budget,
        ("rbac.authorization.k8s.io", "Role" | "ClusterRole") => configuration::role,
        ("rbac.authorization.k8s.io", "RoleBinding" | "ClusterRoleBinding") => configuration::binding,
        ("scheduling.k8s.io", "PriorityClass") => scheduling::priority_class,
        ("storage.k8s.io", "StorageClass") => storage::class,
        _ => generic::describe,
    }
}

/// A pod template with its tabs left in, as `rollout history` shows it.
pub fn pod_template(k: &Kubectl, info: &Info, template: &Value) -> String {
    let mut description = Description::new(k, info, false);
    pod::template(&mut description, template);
    description.unaligned()
}

fn describe(k: &Kubectl, info: &Info, shows_events: bool) -> Result<String> {
    if info.name.is_empty() {
        bail!("name is required");
    }
    let mut description = Description::new(k, info, shows_events);
    description.field("Name", &info.name);
    describer(&info.resource.group, &info.resource.kind)(&mut description, &info.object);
    Ok(description.finish())
}
