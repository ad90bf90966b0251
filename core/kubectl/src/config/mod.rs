//! `kubectl config`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/config`, `NewCmdConfig`.

mod users;

use std::cell::RefMut;

use serde_json::Value;

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags::{self, Flag, Kind};
use crate::kubeconfig::{Context, KIND, Kubeconfig, SERVER};
use crate::printers::{self, Printer};
use crate::verb::{Run, Verb};
use api::Release;
use text::columns::Columns;
use text::go;
use text::json::{ValueExt, object};

const CURRENT: &Flag = &Flag::bool("current", "Change the context in use");
const SHOW_TOKENS: &Flag = &Flag::bool("raw", "Show the tokens").namesake();
const MINIFY: &Flag = &Flag::bool("minify", "Only the context in use");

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
    summary: "Show and change the kubeconfig's contexts and users",
    usage: "COMMAND",
    verbs: &[
        leaf("current-context", "Show the context in use", "", current_context),
        Verb {
            flags: &[&flags::OUTPUT.help("Print only each name, with name"), flags::NO_HEADERS],
            ..leaf("get-contexts", "List the contexts", "[NAME…]", get_contexts)
        },
        Verb { aliases: &["use"], ..leaf("use-context", "Switch to a context", "NAME", use_context) },
        Verb {
            flags: &[
                CURRENT,
                &CONTEXT_NAMESPACE.only_if(Release::has_namespace_shorthand_in_contexts),
                &Flag { shorthand: None, ..CONTEXT_NAMESPACE }
                    .only_if(|release| !release.has_namespace_shorthand_in_contexts()),
                &flags::CLUSTER.help("The context's cluster"),
                &flags::USER.help("The context's user"),
            ],
            ..leaf("set-context", "Make or change a context", "(NAME | --current) [flags]", set_context)
        },
        leaf("rename-context", "Rename a context", "NAME NEW_NAME", rename_context),
        leaf("delete-context", "Remove a context", "NAME", delete_context),
        leaf("get-clusters", "List the clusters", "", get_clusters),
        users::GET,
        users::SET_CREDENTIALS,
        users::DELETE,
        users::UNSET,
        Verb {
            flags: &[
                MINIFY,
                SHOW_TOKENS,
                &Flag::unsupported("flatten", Kind::Bool),
                &Flag::unsupported("merge", Kind::Bool),
            ],
            flag_groups: &[printers::FLAGS],
            ..leaf("view", "Print the kubeconfig", "[flags]", view)
        },
    ],
    upstream_verbs: &["delete-cluster", "set", "set-cluster"],
    ..Verb::LEAF
};

const CONTEXT_NAMESPACE: Flag = flags::NAMESPACE.help("The context's default namespace");
const PATH: &str = "~/.kube/config";

fn config<'a>(k: &'a Kubectl) -> RefMut<'a, Kubeconfig> {
    RefMut::map(k.host.home().borrow_mut(), |home| &mut home.config)
}

fn unexpected_args(k: &Kubectl) -> Error {
    k.out(&k.help());
    error!("Unexpected args: [{}]", k.flags.args.join(" "))
}

fn current_context(k: &Kubectl) -> Result<()> {
    if config(k).current_context.is_empty() {
        bail!("current-context is not set");
    }
    k.out(&format!("{}\n", config(k).current_context));
    Ok(())
}

fn get_clusters(k: &Kubectl) -> Result<()> {
    k.out(&format!("NAME\n{KIND}\n"));
    Ok(())
}

fn get_contexts(k: &Kubectl) -> Result<()> {
    let config = config(k);
    let wanted = &k.flags.args;
    let only_names = match k.flags.string(flags::OUTPUT) {
        output @ ("" | "name") => output == "name",
        other => {
            bail!("--output {other} is not available in {}; resetting to default output format", k.path);
        }
    };
    let headers = if only_names || k.flags.is(flags::NO_HEADERS) {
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
    let name = match (&k.flags.args[..], k.flags.is(CURRENT)) {
        ([], true) => config.current_context.clone(),
        ([name], false) => name.clone(),
        ([], false) => bail!("you must specify a non-empty context name or --current"),
        ([_], true) => bail!("you cannot specify both a context name and --current"),
        _ => return Err(unexpected_args(k)),
    };
    let outcome = if config.contexts.contains_key(&name) { "modified" } else { "created" };
    k.out(&format!("Context {} {outcome}.\n", go::quote(&name)));
    let Context { cluster, user, namespace } = config.contexts.entry(name).or_default();
    for (flag, field) in [(flags::CLUSTER, cluster), (flags::USER, user), (flags::NAMESPACE, namespace)] {
        if k.flags.given(flag) {
            *field = k.flags.string(flag).into();
        }
    }
    Ok(())
}

fn rename_context(k: &Kubectl) -> Result<()> {
    let [old, new] = &k.flags.args[..] else { return Err(unexpected_args(k)) };
    let mut config = config(k);
    let from = go::quote(old);
    let to = go::quote(new);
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
    let config = config(k);
    let minifies = k.flags.is(MINIFY);
    let current_context = config.chosen(if minifies { k.flags.string(flags::CONTEXT) } else { "" });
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
    let mut users = Vec::new();
    for (name, user) in &config.users {
        let mut shown = object([]);
        if !user.token.is_empty() {
            shown.set("token", if k.flags.is(SHOW_TOKENS) { &user.token } else { "REDACTED" });
        }
        if !minifies || config.contexts.get(current_context).is_some_and(|context| context.user == *name) {
            users.push(named(name, "user", shown));
        }
    }
    let document = object([
        ("apiVersion", "v1".into()),
        ("kind", "Config".into()),
        ("clusters", vec![named(KIND, "cluster", object([("server", SERVER.into())]))].into()),
        ("users", users.into()),
        ("contexts", contexts.into()),
        ("current-context", current_context.into()),
    ]);
    Printer::or_yaml(k)?
        .in_order(&["kind", "apiVersion", "name", "clusters", "users", "cluster", "user"])
        .print(k, &document, "")
}
