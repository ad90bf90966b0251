//! `kubectl create configmap` and `kubectl create secret`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `ConfigMapOptions.Run`.

use serde_json::json;

use super::{FLAGS, draft, submit};
use crate::error::Result;
use crate::flags::{Flag, Kind};
use crate::selection::without_mark;
use crate::verb::{Run, Verb};
use crate::words::check_variable_name;
use crate::{Kubectl, printers};
use api::{Meta, names};
use text::json::{self, ValueExt};
use text::{base64, go};

const FROM_LITERAL: &Flag = &Flag::array("from-literal", "One entry, as key=value");
const FROM_FILE: &Flag =
    &Flag::list("from-file", "A file, as [key=]path, or a folder of files").naming_files();
const FROM_ENV_FILE: &Flag = &Flag::list("from-env-file", "A file of key=value lines").naming_files();
const DOCKER_USERNAME: &Flag = &Flag::string("docker-username", "The user");
const DOCKER_PASSWORD: &Flag = &Flag::string("docker-password", "The password");
const DOCKER_EMAIL: &Flag = &Flag::string("docker-email", "The user's email address");
const DOCKER_SERVER: &Flag =
    &Flag::string("docker-server", "The registry").default("https://index.docker.io/v1/");
const TYPE: &Flag = &Flag::string("type", "The secret's type");

const SOURCES: &[&Flag] =
    &[FROM_LITERAL, FROM_FILE, FROM_ENV_FILE, &Flag::unsupported("append-hash", Kind::Bool)];

pub const CONFIG_MAP: Verb = Verb {
    name: "configmap",
    aliases: &["cm"],
    summary: "Create a config map from values and files",
    usage: "NAME [--from-literal=KEY=VALUE] [--from-file=[KEY=]PATH] [flags]",

    flag_groups: &[SOURCES, FLAGS, printers::FLAGS],
    run: Run::Now(config_map),
    ..Verb::LEAF
};

pub const SECRET: Verb = Verb {
    name: "secret",
    summary: "Create a secret",
    usage: "COMMAND NAME [flags]",
    verbs: &[
        Verb {
            name: "docker-registry",
            summary: "Create a secret for pulling images",
            usage: "NAME --docker-username=USER --docker-password=PASSWORD [flags]",
            flags: &[
                DOCKER_USERNAME,
                DOCKER_PASSWORD,
                DOCKER_EMAIL,
                DOCKER_SERVER,
                &Flag::unsupported("from-file", Kind::List),
                &Flag::unsupported("append-hash", Kind::Bool),
            ],
            flag_groups: &[FLAGS, printers::FLAGS],
            run: Run::Now(registry_secret),
            ..Verb::LEAF
        },
        Verb {
            name: "generic",
            summary: "Create a secret from values and files",
            flags: &[TYPE],
            flag_groups: &[SOURCES, FLAGS, printers::FLAGS],
            run: Run::Now(secret),
            aliases: &[],
            ..CONFIG_MAP
        },
        super::tls::VERB,
    ],
    ..Verb::LEAF
};

fn config_map(k: &Kubectl) -> Result<()> {
    let mut map = draft(k, json!({ "apiVersion": "v1", "kind": "ConfigMap" }))?;
    for (key, text) in entries(k)? {
        let problems = names::config_key(&key);
        let quoted = go::quote(&key);
        if !problems.is_empty() {
            bail!("{quoted} is not a valid key name for a ConfigMap: {}", problems.join(","));
        }
        if map["data"].get(&key).is_some() {
            let name = go::quote(map.name());
            bail!(
                "cannot add key {quoted}, another key by that name already exists in Data for ConfigMap {name}"
            );
        }
        map.slot("data").set(&key, text);
    }
    submit(k, map, "configmap:")
}

fn secret(k: &Kubectl) -> Result<()> {
    let mut secret = draft(k, json!({ "apiVersion": "v1", "kind": "Secret" }))?;
    for (key, text) in entries(k)? {
        let problems = names::config_key(&key);
        if !problems.is_empty() {
            bail!("{} is not valid key name for a Secret {}", go::quote(&key), problems.join(";"));
        }
        if secret["data"].get(&key).is_some() {
            bail!("cannot add key {key}, another key by that name already exists");
        }
        secret.slot("data").set(&key, base64::encode(text.as_bytes()));
    }
    if k.flags.given(TYPE) {
        secret.set("type", k.flags.string(TYPE));
    }
    submit(k, secret, "secret")
}

fn registry_secret(k: &Kubectl) -> Result<()> {
    let mut secret = draft(k, json!({ "apiVersion": "v1", "kind": "Secret" }))?;
    let flag = |name| k.flags.string(name);
    let user = flag(DOCKER_USERNAME);
    let password = flag(DOCKER_PASSWORD);
    let server = flag(DOCKER_SERVER);
    if [user, password, server].contains(&"") {
        bail!(
            "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required"
        );
    }
    let auth = base64::encode(format!("{user}:{password}").as_bytes());
    let mut account =
        json::object([("username", user.into()), ("password", password.into()), ("auth", auth.into())]);
    if !flag(DOCKER_EMAIL).is_empty() {
        account.set("email", flag(DOCKER_EMAIL));
    }
    let mut config = json::Writer::default();
    let auths = json::object([("auths", json::object([(server, account)]))]);
    config.ordered(&auths, &["username", "password", "email"]);
    let config = config.finish();
    secret.slot("data").set(".dockerconfigjson", base64::encode(config.as_bytes()));
    secret.set("type", "kubernetes.io/dockerconfigjson");
    submit(k, secret, "secret")
}

/// A key and its value.
type Entry = (String, String);

fn entries(k: &Kubectl) -> Result<Vec<Entry>> {
    let list = |flag| k.flags.list(flag);
    let files = list(FROM_FILE);
    let literals = list(FROM_LITERAL);
    let env_files = list(FROM_ENV_FILE);
    let is_mixed = !env_files.is_empty() && files.len() + literals.len() > 0;
    if is_mixed {
        bail!("from-env-file cannot be combined with from-file or from-literal");
    }
    let mut entries = Vec::new();
    for source in files {
        add_files(k, source, &mut entries)?;
    }
    for literal in literals {
        let Some((key, value)) = literal.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            bail!("invalid literal source {literal}, expected key=value");
        };
        entries.push((key.into(), value.into()));
    }
    for path in env_files {
        if k.host.list_folder(path).is_some() {
            bail!(
                "env {} file cannot be a directory",
                if k.flags.exists(TYPE) { "secret" } else { "config" }
            );
        }
        for line in without_mark(&read(k, path)?)
            .lines()
            .map(str::trim_start)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let (key, value) = line.split_once('=').unwrap_or((line, ""));
            check_variable_name(key)?;
            entries.push((key.into(), value.into()));
        }
    }
    Ok(entries)
}

fn add_files(k: &Kubectl, source: &str, entries: &mut Vec<Entry>) -> Result<()> {
    let (key, path) = match source.split_once('=') {
        None => (source.rsplit('/').next().unwrap_or(source), source),
        Some((_, path)) if path.contains('=') => {
            bail!("key names or file paths cannot contain '='");
        }
        Some(("", path)) => bail!("key name for file path {path} missing"),
        Some((key, "")) => bail!("file path for key name {key} missing"),
        Some(named) => named,
    };
    match k.host.list_folder(path) {
        None => entries.push((key.into(), read(k, path)?)),
        Some(_) if source != path => bail!("cannot give a key name for a directory path"),
        Some(names) => {
            for name in names {
                if let Some(text) = k.host.read_file(&format!("{path}/{name}")) {
                    entries.push((name, text));
                }
            }
        }
    }
    Ok(())
}

fn read(k: &Kubectl, path: &str) -> Result<String> {
    k.host.read_file(path).ok_or_else(|| error!("error reading {path}: no such file or directory"))
}
