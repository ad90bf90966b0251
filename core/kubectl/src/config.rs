//! `kubectl config`.

use std::cell::RefMut;

use serde_json::Value;

use super::Kubectl;
use super::error::{Error, Result};
use super::kubeconfig::{Context, KIND, Kubeconfig, SERVER};
use super::printers::{self, Printer};
use super::verb::{Run, Verb};
use text::columns::Columns;
use text::go;
use text::json::{ValueExt, object};

const fn leaf(
    name: &'static str,
    summary: &'static str,
    usage: &'static str,
    run: fn(&Kubectl) -> Result<()>,
) -> Verb {
    Verb { name, summary, usage, run: Run::Now(run), ..Verb::LEAF }
}

pub const VERB: Verb = Verb {
    name: "config",
    summary: "Show and change the kubeconfig's contexts",
    usage: "COMMAND",
    verbs: &[
        leaf("current-context", "Show the context in use", "", current_context),
        Verb {
            flags: &[
                "output,o string Print only each name, with name\nno-headers bool Leave out the line of headers",
            ],
            ..leaf("get-contexts", "List the contexts", "[NAME…]", get_contexts)
        },
        leaf("use-context use", "Switch to a context", "NAME", use_context),
        Verb {
            flags: &["\
current bool Change the context in use
namespace string The context's default namespace
cluster string The context's cluster
user string The context's user"],
            ..leaf("set-context", "Make or change a context", "(NAME | --current) [flags]", set_context)
        },
        leaf("rename-context", "Rename a context", "NAME NEW_NAME", rename_context),
        leaf("delete-context", "Remove a context", "NAME", delete_context),
        leaf("get-clusters", "List the clusters", "", only_kind),
        leaf("get-users", "List the users", "", only_kind),
        Verb {
            flags: &[
                "minify bool Only the context in use\nraw bool -\nflatten bool -\nmerge bool -",
                printers::FLAGS,
            ],
            ..leaf("view", "Print the kubeconfig", "[flags]", view)
        },
    ],
    real_verbs: "delete-cluster delete-user set set-cluster set-credentials unset",
    ..Verb::LEAF
};

const PATH: &str = "~/.kube/config";

fn config<'a>(k: &'a Kubectl) -> RefMut<'a, Kubeconfig> {
    RefMut::map(k.host.home().borrow_mut(), |home| &mut home.config)
}

fn unexpected_args(k: &Kubectl) -> Error {
    k.out(&k.help());
    error!("Unexpected args: [{}]", k.flags.args.join(" "))
}

fn current_context(k: &Kubectl) -> Result<()> {
    k.out(&format!("{}\n", config(k).current_context));
    Ok(())
}

fn only_kind(k: &Kubectl) -> Result<()> {
    k.out(&format!("NAME\n{KIND}\n"));
    Ok(())
}

fn get_contexts(k: &Kubectl) -> Result<()> {
    let (config, wanted) = (config(k), &k.flags.args);
    let only_names = match k.flags.string("output") {
        output @ ("" | "name") => output == "name",
        other => {
            bail!("--output {other} is not available in {}; resetting to default output format", k.path);
        }
    };
    let headers = if only_names || k.flags.is("no-headers") {
        ""
    } else {
        "CURRENT\tNAME\tCLUSTER\tAUTHINFO\tNAMESPACE\n"
    };
    let mut text = headers.to_owned();
    for (name, Context { cluster, user, namespace }) in config.contexts.iter() {
        let mark = if *name == config.current_context { "*" } else { " " };
        if wanted.is_empty() || wanted.contains(name) {
            text += &if only_names {
                format!("{name}\n")
            } else {
                format!("{mark}\t{name}\t{cluster}\t{user}\t{namespace}\n")
            };
        }
    }
    k.out(&Columns::table().align(&text));
    let mut errors = Vec::new();
    for name in wanted.iter().filter(|name| !config.contexts.contains_key(*name)) {
        errors.push(error!("context {name} not found"));
    }
    Error::collect(errors)
}

fn use_context(k: &Kubectl) -> Result<()> {
    let [name] = &k.flags.args[..] else { return Err(unexpected_args(k)) };
    if !config(k).contexts.contains_key(name) {
        bail!("no context exists with the name: {}", go::quote(name));
    }
    config(k).current_context = name.clone();
    k.out(&format!("Switched to context {}.\n", go::quote(name)));
    Ok(())
}

fn set_context(k: &Kubectl) -> Result<()> {
    let mut config = config(k);
    let name = match (&k.flags.args[..], k.flags.is("current")) {
        ([], true) => config.current_context.clone(),
        ([name], false) => name.clone(),
        ([], false) => bail!("you must specify a non-empty context name or --current"),
        ([_], true) => bail!("you cannot specify both a context name and --current"),
        _ => return Err(unexpected_args(k)),
    };
    let outcome = if config.contexts.contains_key(&name) { "modified" } else { "created" };
    k.out(&format!("Context {} {outcome}.\n", go::quote(&name)));
    let Context { cluster, user, namespace } = config.contexts.entry(name).or_default();
    for (flag, field) in [("cluster", cluster), ("user", user), ("namespace", namespace)] {
        if k.flags.given(flag) {
            *field = k.flags.string(flag).into();
        }
    }
    Ok(())
}

fn rename_context(k: &Kubectl) -> Result<()> {
    let [old, new] = &k.flags.args[..] else { return Err(unexpected_args(k)) };
    let (mut config, from, to) = (config(k), go::quote(old), go::quote(new));
    if config.contexts.contains_key(old) && config.contexts.contains_key(new) {
        bail!("cannot rename the context {from}, the context {to} already exists in {PATH}");
    }
    let context = config
        .contexts
        .remove(old)
        .ok_or_else(|| error!("cannot rename the context {from}, it's not in {PATH}"))?;
    config.contexts.insert(new.clone(), context);
    if config.current_context == *old {
        config.current_context = new.clone();
    }
    k.out(&format!("Context {from} renamed to {to}.\n"));
    Ok(())
}

fn delete_context(k: &Kubectl) -> Result<()> {
    let [name] = &k.flags.args[..] else { return Err(unexpected_args(k)) };
    config(k).contexts.remove(name).ok_or_else(|| error!("cannot delete context {name}, not in {PATH}"))?;
    if config(k).current_context == *name {
        k.err("warning: this removed your active context, use \"kubectl config use-context\" to select a different one\n");
    }
    k.out(&format!("deleted context {name} from {PATH}\n"));
    Ok(())
}

fn view(k: &Kubectl) -> Result<()> {
    k.refuse_arguments("unexpected arguments")?;
    let (config, minifies) = (config(k), k.flags.is("minify"));
    let current_context = config.chosen(if minifies { k.flags.string("context") } else { "" });
    let named = |name: &str, field: &str, value: Value| object([("name", name.into()), (field, value)]);
    let mut contexts = Vec::new();
    for (name, Context { cluster, user, namespace }) in config.contexts.iter() {
        let mut context = object([("cluster", cluster.as_str().into()), ("user", user.as_str().into())]);
        if !namespace.is_empty() {
            context.set("namespace", namespace.as_str());
        }
        if !minifies || name == current_context {
            contexts.push(named(name, "context", context));
        }
    }
    let document = object([
        ("apiVersion", "v1".into()),
        ("kind", "Config".into()),
        ("clusters", vec![named(KIND, "cluster", object([("server", SERVER.into())]))].into()),
        ("users", vec![named(KIND, "user", object([("token", "REDACTED".into())]))].into()),
        ("contexts", contexts.into()),
        ("current-context", current_context.into()),
    ]);
    Printer::or_yaml(k)?
        .in_order(&["kind", "apiVersion", "name", "clusters", "users", "cluster", "user"])
        .print(k, &document, "")
}
