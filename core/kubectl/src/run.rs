//! `kubectl run`: one pod from an image.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/run`, `RunOptions.Run`.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::flags::{Flag, Kind};
use crate::printers::{self, Printer};
use crate::verb::{Run, Verb};
use crate::words::set_list;
use crate::workload::{parse_labels, parse_port};
use crate::write::Writer;
use crate::{Kubectl, flags, generate};
use api::Meta;
use cluster::kinds::fields::push;
use text::go;
use text::json::ValueExt;
use text::regex::Regex;

const IMAGE: &Flag = &Flag::string("image", "The image to run");
const PULL_POLICY: &Flag = &Flag::string("image-pull-policy", "Always, IfNotPresent or Never").choices(&[
    "Always",
    "IfNotPresent",
    "Never",
]);
const RESTART: &Flag = &Flag::string("restart", "Always, OnFailure or Never").default("Always").choices(&[
    "Always",
    "Never",
    "OnFailure",
]);
const ENV: &Flag = &Flag::array("env", "A variable for the container, as NAME=value");
const PORT: &Flag = &Flag::string("port", "The port that the container exposes");
const LABELS: &Flag =
    &Flag::string("labels", "The pod's labels, as a=b,c=d, in place of run=NAME").short('l');
const ANNOTATIONS: &Flag = &Flag::array("annotations", "An annotation for the pod, as key=value");
const COMMAND: &Flag = &Flag::bool("command", "Take the words after -- as the command, not as its arguments");
const PRIVILEGED: &Flag = &Flag::bool("privileged", "Run the container privileged");
const EXPOSE: &Flag = &Flag::bool("expose", "Create a service for --port too");
const STDIN: &Flag =
    &Flag::bool("stdin", "Keep standard input open; needs --attach=false, as no container runs").short('i');
const TTY: &Flag = &Flag::bool("tty", "Give the container a terminal").short('t');
const ATTACH: &Flag = &Flag::bool("attach", "Only =false works, as no container runs");
const REMOVE: &Flag = &Flag::bool("rm", "Needs --attach");

pub const VERB: Verb = Verb {
    name: "run",
    summary: "Create a pod from an image",
    usage: "NAME --image=IMAGE [flags] [-- ARGUMENT...]",
    flags: &[
        IMAGE,
        PULL_POLICY,
        RESTART,
        ENV,
        PORT,
        LABELS,
        ANNOTATIONS,
        COMMAND,
        PRIVILEGED,
        EXPOSE,
        STDIN,
        TTY,
        ATTACH,
        REMOVE,
        &Flag::unsupported("leave-stdin-open", Kind::Bool),
        &Flag::unsupported("pod-running-timeout", Kind::Duration),
        &Flag::unsupported("quiet", Kind::Bool).short('q'),
    ],
    flag_groups: &[generate::FLAGS, generate::OVERRIDE_FLAGS, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

/// The grammar of an image's name: registry, path, tag and digest.
const IMAGE_REFERENCE: &str = concat!(
    r"^(([[:alnum:]]([[:alnum:]-]*[[:alnum:]])?(\.[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?)*|\[[[:xdigit:]:]+\])(:\d+)?/)?",
    r"[a-z0-9]+(([._/]|__|-+)[a-z0-9]+)*",
    r"(:\w[\w.-]{0,127})?",
    r"(@[[:alpha:]][[:alnum:]]*([-_+.][[:alpha:]][[:alnum:]]*)*:[[:xdigit:]]{32,})?$",
);

fn run(k: &Kubectl) -> Result<()> {
    k.flags.require(&[IMAGE])?;
    if k.release().validates_run_without_generators() {
        check_values(k)?;
    }
    let writer = Writer::new(k, "kubectl-run")?;
    let printer = Printer::typed(k)?;
    let Some((name, words)) = k.flags.args.split_first() else {
        return Err(misuse(k, "NAME is required for run"));
    };
    check_flags(k)?;
    let draft = pod(k, name, words)?;
    let selector = draft.labels().clone();
    let pod = generate::create(&writer, generate::overridden(k, draft)?)?;
    let service = k.flags.is(EXPOSE).then(|| expose(&writer, name, selector)).transpose();
    let mut created = vec![&pod];
    match &service {
        Ok(Some(service)) if k.release().validates_run_without_generators() => created.push(service),
        Ok(Some(service)) => {
            writer.report(&printer, service, "created")?;
            // kubectl prints a separator of its own, and its printer another.
            if k.flags.string(flags::OUTPUT) == "yaml" {
                k.out("---\n");
            }
        }
        _ => {}
    }
    for object in created {
        writer.report(&printer, object, "created")?;
    }
    Error::collect(service.err().into_iter().collect())
}

fn misuse(k: &Kubectl, problem: &str) -> Error {
    if k.release().validates_run_without_generators() { problem.into() } else { k.usage_error(problem) }
}

/// `RunOptions.Complete`, which reads the values of flags before anything is validated.
fn check_values(k: &Kubectl) -> Result<()> {
    annotations(k)?;
    if k.flags.has(LABELS) {
        parse_labels(k.flags.string(LABELS))?;
    }
    variables(k)?;
    for (flag, what, valid) in [
        (RESTART, "restart policy", "Always, OnFailure, Never"),
        (PULL_POLICY, "image pull policy", "Always, IfNotPresent, Never"),
    ] {
        if k.flags.has(flag) && !flag.choices.contains(&k.flags.string(flag)) {
            bail!("invalid {what}: {}, valid values are: {valid}", k.flags.string(flag));
        }
    }
    Ok(())
}

fn check_flags(k: &Kubectl) -> Result<()> {
    let image = k.flags.string(IMAGE);
    if image.is_empty() {
        bail!("--image is required");
    }
    if !Regex::new(IMAGE_REFERENCE).is_ok_and(|grammar| grammar.is_match(image)) {
        let invalid = if k.release().validates_run_without_generators() { "invalid" } else { "Invalid" };
        bail!("{invalid} image name {}: invalid reference format", go::quote(image));
    }
    if k.flags.is(TTY) && !k.flags.is(STDIN) {
        return Err(misuse(k, "-i/--stdin is required for containers with -t/--tty=true"));
    }
    if k.flags.is(EXPOSE) && !k.flags.has(PORT) {
        return Err(misuse(k, "--port must be set when exposing a service"));
    }
    if k.release().validates_run_without_generators()
        && k.flags.has(PORT)
        && parse_port(k.flags.string(PORT)).is_err()
    {
        bail!("--port must be a number");
    }
    for (flag, what) in [(RESTART, "restart policy"), (PULL_POLICY, "image pull policy")] {
        if k.flags.has(flag) && !flag.choices.contains(&k.flags.string(flag)) {
            return Err(k.usage_error(&format!("invalid {what}: {}", k.flags.string(flag))));
        }
    }
    if k.flags.is(if k.flags.given(ATTACH) { ATTACH } else { STDIN }) {
        bail!(
            "no container runs in the playground, so there is nothing to attach to: leave out -i, -t and --rm"
        );
    }
    if k.flags.is(REMOVE) {
        return Err(misuse(k, "--rm should only be used for attached containers"));
    }
    Ok(())
}

fn pod(k: &Kubectl, name: &str, words: &[String]) -> Result<Value> {
    let restart = if k.flags.has(RESTART) { k.flags.string(RESTART) } else { RESTART.default };
    let mut pod = json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": { "name": name, "labels": { "run": name } },
        "spec": { "containers": [container(k, name, words)?], "dnsPolicy": "ClusterFirst", "restartPolicy": restart },
        "status": {},
    });
    if k.flags.has(LABELS) {
        pod.set_meta("labels", parse_labels(k.flags.string(LABELS))?);
    }
    for (key, value) in annotations(k)? {
        pod.slot("metadata").slot("annotations").set(key, value);
    }
    Ok(pod)
}

fn annotations<'k>(k: &'k Kubectl) -> Result<Vec<(&'k str, &'k str)>> {
    let pairs = k.flags.list(ANNOTATIONS).iter().map(|annotation| match annotation.split_once('=') {
        Some((key, value)) if !key.is_empty() => Ok((key, value)),
        _ => bail!("invalid annotations format: {annotation}"),
    });
    pairs.collect()
}

fn variables(k: &Kubectl) -> Result<Vec<Value>> {
    let variables = k.flags.list(ENV).iter().map(|variable| match variable.split_once('=') {
        Some((name, value)) if crate::words::check_variable_name(name).is_ok() => {
            Ok(crate::set::variable(name, value))
        }
        _ => bail!("invalid env: {variable}"),
    });
    variables.collect()
}

fn container(k: &Kubectl, name: &str, words: &[String]) -> Result<Value> {
    let mut container = json!({ "name": name, "image": k.flags.string(IMAGE), "resources": {} });
    set_list(&mut container, if k.flags.is(COMMAND) { "command" } else { "args" }, words);
    for variable in variables(k)? {
        push(&mut container, "env", variable);
    }
    if k.flags.has(PULL_POLICY) {
        container.set("imagePullPolicy", k.flags.string(PULL_POLICY));
    }
    if k.flags.has(PORT) {
        container.set("ports", json!([{ "containerPort": parse_port(k.flags.string(PORT))? }]));
    }
    if k.flags.is(PRIVILEGED) {
        container.slot("securityContext").set("privileged", true);
    }
    for (flag, field) in [(STDIN, "stdin"), (STDIN, "stdinOnce"), (TTY, "tty")] {
        if k.flags.is(flag) {
            container.set(field, true);
        }
    }
    Ok(container)
}

fn expose(writer: &Writer, name: &str, selector: Value) -> Result<Value> {
    let k = writer.k;
    let port = parse_port(k.flags.string(PORT))?;
    let mut service = json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": { "name": name },
        "spec": { "selector": selector, "ports": [{ "port": port, "targetPort": port, "protocol": "TCP" }] },
        "status": { "loadBalancer": {} },
    });
    if k.flags.has(LABELS) {
        service.set_meta("labels", selector);
    }
    generate::create(writer, service)
}
