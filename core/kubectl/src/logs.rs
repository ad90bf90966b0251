//! `kubectl logs`, for the only things here that have a log: operators.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/logs`, `LogsOptions.RunLogs`.

use crate::error::Result;
use crate::flags::Flag;
use crate::selection::{BareType, Load, Selection};
use crate::verb::{Run, Verb};
use crate::watching::Stream;
use crate::{Kubectl, flags};
use api::Request;
use cluster::kinds::playground::GROUP;
use text::go::quote;

const FOLLOW: &Flag = &Flag::bool("follow", "Go on printing new lines").short('f');
const TAIL: &Flag = &Flag::int("tail", "How many of the last lines to print; -1 is all").default("-1");

const KINDS_WITH_PODS: [&str; 8] = [
    "DaemonSet",
    "Deployment",
    "Job",
    "Pod",
    "ReplicaSet",
    "ReplicationController",
    "Service",
    "StatefulSet",
];

pub const VERB: Verb = Verb {
    name: "logs",
    summary: "Print the log of an operator",
    usage: "operator/NAME [flags]",
    flags: &[FOLLOW, TAIL, flags::SELECTOR],
    run: Run::Streams(run),
    ..Verb::LEAF
};

fn run<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    let paths = log_paths(k)?;
    let mut printed = vec![String::new(); paths.len()];
    let print = move || {
        for (path, printed) in paths.iter().zip(&mut printed) {
            print_news(k, path, printed)?;
        }
        Ok(!k.flags.is(FOLLOW))
    };
    Ok(k.stream(None, Box::new(print)))
}

fn log_paths(k: &Kubectl) -> Result<Vec<String>> {
    let args = match &k.flags.args[..] {
        [] if !k.flags.has(flags::SELECTOR) => {
            return Err(k.usage_error(
                "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\n\
                 POD or TYPE/NAME is a required argument for the logs command",
            ));
        }
        [] => vec!["pods".into()],
        [name, ..] if name.contains('/') => vec![name.clone()],
        [name, ..] => vec!["pods".into(), name.clone()],
    };
    let infos = Selection::new(k, &args, BareType::ListsAll)?.all(k, Load::Always).map_err(|error| {
        match error.is_not_found() {
            true => error!("error from server (NotFound): {error} in namespace {}", quote(k.namespace())),
            false => error,
        }
    })?;
    let mut paths = Vec::new();
    for info in &infos {
        info.resource.require_built_in("")?;
        if info.resource.group != GROUP && !KINDS_WITH_PODS.contains(&info.resource.kind.as_str()) {
            let go_type = format!("*{}.{}", info.resource.version, info.resource.kind);
            bail!("cannot get the logs from {go_type}: selector for {go_type} not implemented");
        }
        if info.resource.group != GROUP || info.resource.kind != "Operator" {
            bail!(
                "no container runs in the playground, so only an operator has a log: kubectl logs operator/NAME"
            );
        }
        paths.push(format!("/apis/{GROUP}/v1/namespaces/{}/operators/{}/log", info.namespace, info.name));
    }
    Ok(paths)
}

/// Prints what the log has beyond `printed`, which it then becomes. Old lines fall off the log's start.
fn print_news(k: &Kubectl, path: &str, printed: &mut String) -> Result<()> {
    let log = k.send_raw(Request::new("GET", path))?.body;
    let mut starts = std::iter::once(0).chain(printed.match_indices('\n').map(|(at, _)| at + 1));
    let news = starts.find_map(|start| log.strip_prefix(&printed[start..])).unwrap_or(&log);
    let lines: Vec<_> = news.split_inclusive('\n').collect();
    let wanted =
        usize::try_from(k.flags.int(TAIL)).ok().filter(|_| printed.is_empty()).unwrap_or(lines.len());
    k.out(&lines[lines.len().saturating_sub(wanted)..].concat());
    *printed = log;
    Ok(())
}
