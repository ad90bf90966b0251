//! The verbs of `kubectl config` about users, and `unset`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/config`, `NewCmdConfigSetCredentials` and `NewCmdConfigUnset`.

use super::{PATH, config, leaf, unexpected_args};
use crate::Kubectl;
use crate::error::Result;
use crate::flags::{self, Flag, Kind};
use crate::kubeconfig::Kubeconfig;
use crate::verb::Verb;
use text::go;

pub const GET: Verb = leaf("get-users", "List the users", "", get);
pub const DELETE: Verb = leaf("delete-user", "Remove a user", "NAME", delete);
pub const UNSET: Verb = leaf("unset", "Remove a context, a user, or one of their fields", "PROPERTY", unset);

pub const SET_CREDENTIALS: Verb = Verb {
    flags: &[
        &flags::TOKEN.help("The user's token, as kubectl create token gives it"),
        &Flag::unsupported("auth-provider", Kind::String),
        &Flag::unsupported("embed-certs", Kind::Bool),
        &Flag::unsupported("exec-api-version", Kind::String),
        &Flag::unsupported("exec-arg", Kind::List),
        &Flag::unsupported("exec-command", Kind::String),
    ],
    ..leaf("set-credentials", "Make or change a user", "NAME --token=TOKEN", set_credentials)
};

fn get(k: &Kubectl) -> Result<()> {
    k.out("NAME\n");
    for name in config(k).users.keys() {
        k.out(&format!("{name}\n"));
    }
    Ok(())
}

fn set_credentials(k: &Kubectl) -> Result<()> {
    let [name] = &k.flags.args[..] else {
        k.out(&k.help());
        bail!("unexpected args: [{}]", k.flags.args.join(" "));
    };
    if name.is_empty() {
        bail!("you must specify a non-empty user name");
    }
    let mut config = config(k);
    let user = config.users.entry(name.clone()).or_default();
    if k.flags.given(flags::TOKEN) {
        user.token = k.flags.string(flags::TOKEN).into();
    }
    k.out(&format!("User {} set.\n", go::quote(name)));
    Ok(())
}

fn delete(k: &Kubectl) -> Result<()> {
    let [name] = &k.flags.args[..] else { return Err(k.usage_error("user to delete is required")) };
    config(k).users.remove(name).ok_or_else(|| error!("cannot delete user {name}, not in {PATH}"))?;
    k.out(&format!("deleted user {name} from {PATH}\n"));
    Ok(())
}

fn unset(k: &Kubectl) -> Result<()> {
    let [property] = &k.flags.args[..] else { return Err(unexpected_args(k)) };
    clear(&mut config(k), property)?;
    k.out(&format!("Property {} unset.\n", go::quote(property)));
    Ok(())
}

/// A name may hold dots, so what ends in no known field is all name.
fn clear(config: &mut Kubeconfig, property: &str) -> Result<()> {
    let (section, rest) = property.split_once('.').unwrap_or((property, ""));
    let (name, field) = rest.rsplit_once('.').unwrap_or((rest, ""));
    let absent = || error!("current map key `{name}` is invalid");
    match (section, field) {
        ("", _) => bail!("you must specify a property"),
        ("current-context", _) => config.current_context.clear(),
        ("contexts", _) if rest.is_empty() => config.contexts.clear(),
        ("contexts", "cluster") => config.contexts.get_mut(name).ok_or_else(absent)?.cluster.clear(),
        ("contexts", "namespace") => config.contexts.get_mut(name).ok_or_else(absent)?.namespace.clear(),
        ("contexts", "user") => config.contexts.get_mut(name).ok_or_else(absent)?.user.clear(),
        ("contexts", _) => drop(config.contexts.remove(rest)),
        ("users", _) if rest.is_empty() => config.users.clear(),
        ("users", "token") => config.users.get_mut(name).ok_or_else(absent)?.token.clear(),
        ("users", _) => drop(config.users.remove(rest)),
        ("clusters", _) => bail!("the playground's kubeconfig always has its one cluster"),
        ("preferences" | "extensions", _) => {}
        _ => bail!("unable to parse {property} after [] at api.Config"),
    }
    Ok(())
}
