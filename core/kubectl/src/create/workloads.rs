//! `kubectl create deployment`, `job`, `cronjob` and `service`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `CreateDeploymentOptions.Run`.

use serde_json::{Value, json};

use super::{FLAGS, draft, submit};
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::selection::{BareType, Load, Selection};
use crate::verb::{Run, Verb};
use crate::words::set_list;
use crate::{Kubectl, printers};
use api::{Meta, names};
use cluster::kinds::fields::push;
use cluster::kinds::parts::owner_reference;
use text::go;
use text::json::{self, ValueExt};

const IMAGES: &Flag = &Flag::list("image", "The image of a container");
const REPLICAS: &Flag = &Flag::int("replicas", "The number of pods").short('r').default("1");
const PORT: &Flag = &Flag::int("port", "The port that the first container exposes").default("-1");
const FROM: &Flag = &Flag::string("from", "The cron job to take the job from");
const IMAGE: &Flag = &Flag::string("image", "The image to run");
const SCHEDULE: &Flag = &Flag::string("schedule", "When to run, as in '*/5 * * * *'");
const RESTART: &Flag = &Flag::string("restart", "OnFailure or Never").default("OnFailure");
const ADDRESS: &Flag = &Flag::string("clusterip", "The address, or None for a headless service");
const EXTERNAL_NAME: &Flag = &Flag::string("external-name", "The host that the service stands for");
const NODE_PORT: &Flag = &Flag::int("node-port", "The port on each node");

pub const DEPLOYMENT: Verb = Verb {
    name: "deployment",
    aliases: &["deploy"],
    summary: "Create a deployment",
    usage: "NAME --image=IMAGE [flags] [-- COMMAND...]",
    flags: &[IMAGES, REPLICAS, PORT],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(deployment),
    ..Verb::LEAF
};

pub const JOB: Verb = Verb {
    name: "job",
    summary: "Create a job",
    usage: "NAME (--image=IMAGE | --from=cronjob/NAME) [flags] [-- COMMAND...]",
    flags: &[IMAGE, FROM],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(job),
    ..Verb::LEAF
};

pub const CRON_JOB: Verb = Verb {
    name: "cronjob",
    aliases: &["cj"],
    summary: "Create a cron job",
    usage: "NAME --image=IMAGE --schedule=SCHEDULE [flags] [-- COMMAND...]",
    flags: &[IMAGE, SCHEDULE, RESTART],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(cron_job),
    ..Verb::LEAF
};

const TCP: &Flag = &Flag::list("tcp", "A port, as port[:targetPort]");

const CLUSTER_IP: Verb = Verb {
    name: "clusterip",
    summary: "Create a service of type ClusterIP",
    usage: "NAME --tcp=PORT[:TARGET] [flags]",
    flags: &[TCP, ADDRESS],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(|k| service(k, "ClusterIP")),
    ..Verb::LEAF
};

pub const SERVICE: Verb = Verb {
    name: "service",
    aliases: &["svc"],
    summary: "Create a service",
    usage: "COMMAND NAME [flags]",
    verbs: &[
        CLUSTER_IP,
        Verb {
            name: "externalname",
            summary: "Create a service of type ExternalName",
            usage: "NAME --external-name=HOST [flags]",
            flags: &[TCP, EXTERNAL_NAME],
            flag_groups: &[FLAGS, printers::FLAGS],
            run: Run::Now(|k| k.flags.require(&[EXTERNAL_NAME]).and_then(|()| service(k, "ExternalName"))),
            ..Verb::LEAF
        },
        Verb {
            name: "loadbalancer",
            summary: "Create a service of type LoadBalancer",
            flags: &[TCP],
            flag_groups: &[FLAGS, printers::FLAGS],
            run: Run::Now(|k| service(k, "LoadBalancer")),
            ..CLUSTER_IP
        },
        Verb {
            name: "nodeport",
            summary: "Create a service of type NodePort",
            flags: &[TCP, NODE_PORT],
            flag_groups: &[FLAGS, printers::FLAGS],
            run: Run::Now(|k| service(k, "NodePort")),
            ..CLUSTER_IP
        },
    ],
    ..Verb::LEAF
};

fn deployment(k: &Kubectl) -> Result<()> {
    k.flags.require(&[IMAGES])?;
    let mut deployment = draft(
        k,
        json!({ "apiVersion": "apps/v1", "kind": "Deployment", "spec": { "strategy": {} }, "status": {} }),
    )?;
    let images = k.flags.list(IMAGES);
    if images.len() > 1 && !command(k).is_empty() {
        bail!("cannot specify multiple --image options and command");
    }
    let named_after_image = |image: &String| {
        let name =
            image.rsplit('/').next().and_then(|name| name.split([':', '@']).next()).unwrap_or_default();
        container(k, &name.replace(['_', '.'], "-"), image)
    };
    let mut containers: Vec<_> = images.iter().map(named_after_image).collect();
    if let Some(first) = containers.first_mut().filter(|_| k.flags.int(PORT) >= 0) {
        first.set("ports", vec![json::object([("containerPort", k.flags.int(PORT).into())])]);
    }
    let labels = label_as_app(&mut deployment);
    let spec = deployment.slot("spec");
    spec.set("replicas", k.flags.int(REPLICAS));
    spec.slot("selector").set("matchLabels", labels.clone());
    spec.slot("template").set_meta("labels", labels);
    spec.slot("template").slot("spec").set("containers", containers);
    submit(k, deployment, "deployment:")
}

fn job(k: &Kubectl) -> Result<()> {
    let mut job = draft(k, json!({ "apiVersion": "batch/v1", "kind": "Job", "status": {} }))?;
    let from = k.flags.string(FROM);
    Error::first_of(&[
        (from.is_empty() != k.flags.has(IMAGE), "either --image or --from must be specified"),
        (!from.is_empty() && !command(k).is_empty(), "cannot specify --from and command"),
    ])?;
    if from.is_empty() {
        job.set("spec", job_spec(k, job.name(), "Never"));
        return submit(k, job, "job:");
    }
    let infos = Selection::new(k, &[from.into()], BareType::NeedsAll)?.all(k, Load::Named)?;
    let owner = &infos
        .first()
        .filter(|info| info.resource.kind == "CronJob")
        .ok_or("from must be an existing cronjob")?
        .object;
    let template = &owner["spec"]["jobTemplate"];
    job.copy_field("spec", template);
    for field in ["labels", "annotations"] {
        job.slot("metadata").copy_field(field, &template["metadata"]);
    }
    job.slot("metadata").slot("annotations").set("cronjob.kubernetes.io/instantiate", "manual");
    let mut reference = owner_reference(owner);
    reference.remove("blockOwnerDeletion");
    push(job.slot("metadata"), "ownerReferences", reference);
    submit(k, job, "job:")
}

fn cron_job(k: &Kubectl) -> Result<()> {
    k.flags.require(&[IMAGE, SCHEDULE])?;
    let mut cron_job = draft(k, json!({ "apiVersion": "batch/v1", "kind": "CronJob", "status": {} }))?;
    let mut template = json::object([("spec", job_spec(k, cron_job.name(), k.flags.string(RESTART)))]);
    template.set_meta("name", cron_job.name());
    cron_job.set(
        "spec",
        json::object([("jobTemplate", template), ("schedule", k.flags.string(SCHEDULE).into())]),
    );
    submit(k, cron_job, "cronjob:")
}

fn service(k: &Kubectl, of_type: &str) -> Result<()> {
    let mut service =
        draft(k, json!({ "apiVersion": "v1", "kind": "Service", "status": { "loadBalancer": {} } }))?;
    let address = k.flags.string(ADDRESS);
    let host = k.flags.string(EXTERNAL_NAME);
    let ports = k.flags.list(TCP);
    Error::first_of(&[
        (
            ports.is_empty() && address != "None" && host.is_empty(),
            "at least one tcp port specifier must be provided",
        ),
        (
            !host.is_empty() && !names::dns1123_subdomain(host).is_empty(),
            &format!("invalid service external name {host}"),
        ),
    ])?;
    let mut spec = json::object([("selector", label_as_app(&mut service)), ("type", of_type.into())]);
    for (field, value) in [("clusterIP", address), ("externalName", host)] {
        if !value.is_empty() {
            spec.set(field, value);
        }
    }
    for port in ports {
        push(&mut spec, "ports", service_port(k, port)?);
    }
    service.set("spec", spec);
    submit(k, service, &format!("{of_type} service:"))
}

fn service_port(k: &Kubectl, text: &str) -> Result<Value> {
    let (port, target) = text.split_once(':').unwrap_or((text, text));
    let number = |text: &str| match text.parse::<u16>() {
        Ok(0) => Err("must be between 1 and 65535, inclusive".into()),
        Ok(number) => Ok(Value::from(number)),
        Err(_) => {
            let problem = if text.parse::<u64>().is_ok() { "value out of range" } else { "invalid syntax" };
            Err(format!("strconv.ParseUint: parsing {}: {problem}", go::quote(text)))
        }
    };
    let mut port = json::object([
        ("name", text.replace(':', "-").into()),
        ("port", number(port)?),
        ("protocol", "TCP".into()),
    ]);
    port.set("targetPort", if target.parse::<u64>().is_ok() { number(target)? } else { target.into() });
    if k.flags.int(NODE_PORT) != 0 {
        port.set("nodePort", k.flags.int(NODE_PORT));
    }
    Ok(port)
}

fn job_spec(k: &Kubectl, name: &str, restart: &str) -> Value {
    let pod = json::object([
        ("containers", vec![container(k, name, k.flags.string(IMAGE))].into()),
        ("restartPolicy", restart.into()),
    ]);
    json::object([("template", json::object([("metadata", json::object([])), ("spec", pod)]))])
}

fn container(k: &Kubectl, name: &str, image: &str) -> Value {
    let mut container =
        json::object([("name", name.into()), ("image", image.into()), ("resources", json::object([]))]);
    set_list(&mut container, "command", command(k));
    container
}

/// What follows the name.
fn command<'a>(k: &'a Kubectl) -> &'a [String] {
    k.flags.args.get(1..).unwrap_or_default()
}

/// Labels the object `app=NAME`, and gives those labels.
fn label_as_app(object: &mut Value) -> Value {
    let labels = json::object([("app", object.name().into())]);
    object.set_meta("labels", labels.clone());
    labels
}
