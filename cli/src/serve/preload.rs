//! The cluster that `serve` starts with.

use std::sync::Arc;

use anyhow::{Result, bail};
use api::{Meta, Request, media, percent_encode};
use cluster::Cluster;
use serde_json::Value;
use shell::{Options, Shell};
use text::json::ValueExt;

use super::{Args, process, seed, shell_quoted};
use crate::now_ms;

/// Applies the files as `kubectl apply --server-side` does, CRDs and namespaces first.
pub fn preloaded(args: &Args) -> Result<Cluster> {
    let options = Options { now_ms: now_ms(), seed: seed()?, node: args.common.node, ..Options::default() };
    let mut shell = Shell::with_release(args.common.kubernetes.announced(), options);
    if args.skip_webhooks {
        shell.run("kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true");
    }
    let dialer = args.common.dialer();
    let runtime = process::runtime()?;
    shell.with_cluster(|cluster| {
        cluster.call_out(dialer.reach(), Some(Arc::new(move |_, call| runtime.block_on(dialer.call(call)))));
    });

    let manifests = args.search.read_all(&args.preload)?;
    let mut objects: Vec<_> = manifests
        .iter()
        .flat_map(|file| file.objects.iter().map(|object| (&file.file.name, object)))
        .collect();
    objects.sort_by_key(|(_, object)| !matches!(&*object.kind, "CustomResourceDefinition" | "Namespace"));
    for (name, object) in objects {
        let object = &object.to_value();
        // kubectl would run discovery for each object, so it is asked only to explain a failure.
        let request = apply_request(&shell.cluster(), object);
        if request.is_some_and(|request| shell.request(&request).is_success()) {
            continue;
        }
        let own_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        shell.write_file(own_name, &object.to_string());
        let output = shell.run(&format!("kubectl apply --server-side -f {}", shell_quoted(own_name)));
        if output.code != 0 {
            bail!("cannot apply {name}:\n{}", output.stderr.trim_end());
        }
    }
    Ok(shell.cluster().clone())
}

fn apply_request(cluster: &Cluster, object: &Value) -> Option<Request> {
    let resource = cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text())?;
    let namespace = if object.namespace().is_empty() { "default" } else { object.namespace() };
    let path = resource.path(&percent_encode(namespace), object.name());
    let request = Request::new("PATCH", &path).with_query("fieldManager", "kubectl");
    Some(request.with_query("fieldValidation", "Strict").with_json(media::APPLY_PATCH, object))
}
