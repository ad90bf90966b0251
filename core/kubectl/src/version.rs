//! `kubectl version` and `kubectl cluster-info`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/version`, `Options.Run`.

use crate::error::Result;
use crate::flags::{self, Flag};
use crate::kubeconfig::SERVER;
use crate::verb::{Run, Verb};
use crate::{Kubectl, printers};
use api::Request;
use text::json::{ValueExt, object};

pub const CLIENT_ONLY: &Flag = &Flag::bool("client", "Leave the server out");

pub const VERSION: Verb = Verb {
    name: "version",
    summary: "Show the versions of kubectl and of the server",
    flags: &[CLIENT_ONLY, &flags::OUTPUT.help("Print as json or yaml")],
    run: Run::Now(version),
    ..Verb::LEAF
};

pub const CLUSTER_INFO: Verb = Verb {
    name: "cluster-info",
    summary: "Show where the cluster is",
    run: Run::Now(|k| {
        let services = k.send(Request::new("GET", "/api/v1/namespaces/kube-system/services"));
        let outcome = services.map(|_| k.out(&format!("Kubernetes control plane is running at {SERVER}\n")));
        k.out("\nTo further debug and diagnose cluster problems, use 'kubectl cluster-info dump'.\n");
        outcome
    }),
    upstream_verbs: &["dump"],
    ..Verb::LEAF
};

fn version(k: &Kubectl) -> Result<()> {
    if !k.flags.args.is_empty() {
        bail!("extra arguments: [{}]", k.flags.args.join(" "));
    }
    let minor = k.release().minor().to_string();
    let git_version = k.release().git_version();
    let kustomize = k.release().kustomize_version();
    let client =
        object([("major", "1".into()), ("minor", minor.into()), ("gitVersion", git_version.as_str().into())]);
    let mut versions = object([("clientVersion", client), ("kustomizeVersion", kustomize.into())]);
    let mut text = format!("Client Version: {git_version}\nKustomize Version: {kustomize}\n");
    if !k.flags.is(CLIENT_ONLY) {
        let server = k.send(Request::new("GET", "/version"))?;
        text += &format!("Server Version: {}\n", server["gitVersion"].text());
        versions.set("serverVersion", server);
    }
    k.out(&match k.flags.string(flags::OUTPUT) {
        "" => text,
        "json" => printers::to_json(&versions, "  ", &["major", "minor", "gitVersion"]),
        "yaml" => printers::to_yaml(&versions)? + "\n",
        _ => bail!("--output must be 'yaml' or 'json'"),
    });
    Ok(())
}
