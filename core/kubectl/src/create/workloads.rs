//! `kubectl create deployment`, `job`, `cronjob` and `service`.

use serde_json::Value;

use super::{draft, generator_flags, submit};
use crate::error::{Error, Result};
use crate::selection::{BareType, Load, Selection};
use crate::verb::{Run, Verb};
use crate::words::set_list;
use crate::{Kubectl, printers, write};
use api::{Meta, names};
use cluster::kinds::fields::push;
use cluster::kinds::parts::owner_reference;
use text::go;
use text::json::{self, ValueExt};

pub const DEPLOYMENT: Verb = Verb {
    name: "deployment deploy",
    summary: "Create a deployment",
    usage: "NAME --image=IMAGE [flags] [-- COMMAND...]",
    flags: generator_flags!(
        "image list The image of a container\nreplicas,r int=1 The number of pods\nport int=-1 The port that the first container exposes"
    ),
    run: Run::Now(deployment),
    ..Verb::LEAF
};

pub const JOB: Verb = Verb {
    name: "job",
    summary: "Create a job",
    usage: "NAME (--image=IMAGE | --from=cronjob/NAME) [flags] [-- COMMAND...]",
    flags: generator_flags!("image string The image to run\nfrom string The cron job to take the job from"),
    run: Run::Now(job),
    ..Verb::LEAF
};

pub const CRON_JOB: Verb = Verb {
    name: "cronjob cj",
    summary: "Create a cron job",
    usage: "NAME --image=IMAGE --schedule=SCHEDULE [flags] [-- COMMAND...]",
    flags: generator_flags!(
        "image string The image to run\nschedule string When to run, as in '*/5 * * * *'\nrestart string=OnFailure OnFailure or Never"
    ),
    run: Run::Now(cron_job),
    ..Verb::LEAF
};

const TCP: &str = "tcp list A port, as port[:targetPort]";

const CLUSTER_IP: Verb = Verb {
    name: "clusterip",
    summary: "Create a service of type ClusterIP",
    usage: "NAME --tcp=PORT[:TARGET] [flags]",
    flags: generator_flags!(TCP, "clusterip string The address, or None for a headless service"),
    run: Run::Now(|k| service(k, "ClusterIP")),
    ..Verb::LEAF
};

pub const SERVICE: Verb = Verb {
    name: "service svc",
    summary: "Create a service",
    usage: "COMMAND NAME [flags]",
    verbs: &[
        CLUSTER_IP,
        Verb {
            name: "externalname",
            summary: "Create a service of type ExternalName",
            usage: "NAME --external-name=HOST [flags]",
            flags: generator_flags!(TCP, "external-name string The host that the service stands for"),
            run: Run::Now(|k| k.flags.require(&["external-name"]).and_then(|()| service(k, "ExternalName"))),
            ..Verb::LEAF
        },
        Verb {
            name: "loadbalancer",
            summary: "Create a service of type LoadBalancer",
            flags: generator_flags!(TCP),
            run: Run::Now(|k| service(k, "LoadBalancer")),
            ..CLUSTER_IP
        },
        Verb {
            name: "nodeport",
            summary: "Create a service of type NodePort",
            flags: generator_flags!(TCP, "node-port int The port on each node"),
            run: Run::Now(|k| service(k, "NodePort")),
            ..CLUSTER_IP
        },
    ],
    ..Verb::LEAF
};

fn deployment(k: &Kubectl) -> Result<()> {
    k.flags.require(&["image"])?;
    let mut deployment =
        draft(k, r#"{"apiVersion":"apps/v1","kind":"Deployment","spec":{"strategy":{}},"status":{}}"#)?;
    let images = k.flags.list("image");
    if images.len() > 1 && !command(k).is_empty() {
        bail!("cannot specify multiple --image options and command");
    }
    let named_after_image = |image: &String| {
        let name =
            image.rsplit('/').next().and_then(|name| name.split([':', '@']).next()).unwrap_or_default();
        container(k, &name.replace(['_', '.'], "-"), image)
    };
    let mut containers: Vec<_> = images.iter().map(named_after_image).collect();
    if let Some(first) = containers.first_mut().filter(|_| k.flags.int("port") >= 0) {
        first.set("ports", vec![json::object([("containerPort", k.flags.int("port").into())])]);
    }
    let labels = label_as_app(&mut deployment);
    let spec = deployment.slot("spec");
    spec.set("replicas", k.flags.int("replicas"));
    spec.slot("selector").set("matchLabels", labels.clone());
    spec.slot("template").set_meta("labels", labels);
    spec.slot("template").slot("spec").set("containers", containers);
    submit(k, deployment, "deployment:")
}

fn job(k: &Kubectl) -> Result<()> {
    let mut job = draft(k, r#"{"apiVersion":"batch/v1","kind":"Job","status":{}}"#)?;
    let from = k.flags.string("from");
    Error::first_of(&[
        (from.is_empty() != k.flags.has("image"), "either --image or --from must be specified"),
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
    k.flags.require(&["image", "schedule"])?;
    let mut cron_job = draft(k, r#"{"apiVersion":"batch/v1","kind":"CronJob","status":{}}"#)?;
    let mut template = json::object([("spec", job_spec(k, cron_job.name(), k.flags.string("restart")))]);
    template.set_meta("name", cron_job.name());
    cron_job.set(
        "spec",
        json::object([("jobTemplate", template), ("schedule", k.flags.string("schedule").into())]),
    );
    submit(k, cron_job, "cronjob:")
}

fn service(k: &Kubectl, of_type: &str) -> Result<()> {
    let mut service = draft(k, r#"{"apiVersion":"v1","kind":"Service","status":{"loadBalancer":{}}}"#)?;
    let (address, host, ports) =
        (k.flags.string("clusterip"), k.flags.string("external-name"), k.flags.list("tcp"));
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
    if k.flags.int("node-port") != 0 {
        port.set("nodePort", k.flags.int("node-port"));
    }
    Ok(port)
}

fn job_spec(k: &Kubectl, name: &str, restart: &str) -> Value {
    let pod = json::object([
        ("containers", vec![container(k, name, k.flags.string("image"))].into()),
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
