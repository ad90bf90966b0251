//! `kubectl create configmap` and `kubectl create secret`.

use serde_json::Value;

use super::{draft, generator_flags, submit};
use crate::api::{Meta, names};
use crate::kubectl::error::{Error, Result};
use crate::kubectl::verb::{Run, Verb};
use crate::kubectl::{Kubectl, printers, write};
use crate::text::json::{self, ValueExt};
use crate::text::{base64, go, yaml};

const SOURCES: &str = "\
from-literal array One entry, as key=value
from-file list A file, as [key=]path, or a folder of files
from-env-file list A file of key=value lines
append-hash bool -";

pub const CONFIG_MAP: Verb = Verb {
    name: "configmap cm",
    summary: "Create a config map from values and files",
    usage: "NAME [--from-literal=KEY=VALUE] [--from-file=[KEY=]PATH] [flags]",
    flags: generator_flags!(SOURCES),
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
            flags: generator_flags!(
                "docker-username string The user
docker-password string The password
docker-email string The user's email address
docker-server string=https://index.docker.io/v1/ The registry
from-file list -
append-hash bool -"
            ),
            run: Run::Now(registry_secret),
            ..Verb::LEAF
        },
        Verb {
            name: "generic",
            summary: "Create a secret from values and files",
            flags: generator_flags!(SOURCES, "type string The secret's type"),
            run: Run::Now(secret),
            ..CONFIG_MAP
        },
    ],
    missing: "tls",
    ..Verb::LEAF
};

const SECRET_TEMPLATE: &str = r#"{"apiVersion":"v1","kind":"Secret"}"#;

fn config_map(k: &Kubectl) -> Result<()> {
    let mut map = draft(k, r#"{"apiVersion":"v1","kind":"ConfigMap"}"#)?;
    for (key, bytes) in entries(k)? {
        let (problems, quoted) = (names::config_key(&key), go::quote(&key));
        if !problems.is_empty() {
            return Err(
                format!("{quoted} is not a valid key name for a ConfigMap: {}", problems.join(",")).into()
            );
        }
        if let Some((_, part)) = [("data", "Data"), ("binaryData", "BinaryData")]
            .iter()
            .find(|(field, _)| map[field].get(&key).is_some())
        {
            let name = go::quote(map.name());
            return Err(format!("cannot add key {quoted}, another key by that name already exists in {part} for ConfigMap {name}").into());
        }
        match String::from_utf8(bytes) {
            Ok(text) => map.slot("data").set(&key, text),
            Err(binary) => map.slot("binaryData").set(&key, base64::encode(binary.as_bytes())),
        }
    }
    submit(k, map, "configmap:")
}

fn secret(k: &Kubectl) -> Result<()> {
    let mut secret = draft(k, SECRET_TEMPLATE)?;
    for (key, bytes) in entries(k)? {
        let problems = names::config_key(&key);
        if !problems.is_empty() {
            return Err(format!(
                "{} is not valid key name for a Secret {}",
                go::quote(&key),
                problems.join(";")
            )
            .into());
        }
        if secret["data"].get(&key).is_some() {
            return Err(format!("cannot add key {key}, another key by that name already exists").into());
        }
        secret.slot("data").set(&key, base64::encode(&bytes));
    }
    if k.flags.given("type") {
        secret.set("type", k.flags.string("type"));
    }
    submit(k, secret, "secret")
}

fn registry_secret(k: &Kubectl) -> Result<()> {
    let mut secret = draft(k, SECRET_TEMPLATE)?;
    let [user, password, email, server] =
        ["username", "password", "email", "server"].map(|part| k.flags.string(&format!("docker-{part}")));
    Error::first_of(&[(
        [user, password, server].contains(&""),
        "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required",
    )])?;
    let auth = base64::encode(format!("{user}:{password}").as_bytes());
    let quoted = |text: &str| json::to_string(&Value::from(text));
    let fields = [("username", user), ("password", password), ("email", email), ("auth", &auth)];
    let fields: Vec<_> = fields
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(key, value)| format!("\"{key}\":{}", quoted(value)))
        .collect();
    let config = format!(r#"{{"auths":{{{}:{{{}}}}}}}"#, quoted(server), fields.join(","));
    secret.slot("data").set(".dockerconfigjson", base64::encode(config.as_bytes()));
    secret.set("type", "kubernetes.io/dockerconfigjson");
    submit(k, secret, "secret")
}

type Entry = (String, Vec<u8>);

fn entries(k: &Kubectl) -> Result<Vec<Entry>> {
    let [files, literals, env_files] =
        ["from-file", "from-literal", "from-env-file"].map(|flag| k.flags.list(flag));
    let is_mixed = !env_files.is_empty() && files.len() + literals.len() > 0;
    Error::first_of(&[(is_mixed, "from-env-file cannot be combined with from-file or from-literal")])?;
    let mut entries = Vec::new();
    for source in files {
        entries.extend(file_entries(k, source)?);
    }
    for literal in literals {
        let malformed = || format!("invalid literal source {literal}, expected key=value");
        let (key, value) =
            literal.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(malformed)?;
        entries.push((key.into(), value.into()));
    }
    for path in env_files {
        if k.host.list_folder(path).is_some() {
            return Err(format!(
                "env {} file cannot be a directory",
                if k.flags.exists("type") { "secret" } else { "config" }
            )
            .into());
        }
        let bytes = read(k, path)?;
        let text = yaml::decode_text(&bytes);
        for line in
            text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let (key, value) = line.split_once('=').unwrap_or((line, ""));
            if key.starts_with(|c: char| c.is_ascii_digit()) || !names::config_key(key).is_empty() {
                let rule = "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', \
                            and must not start with a digit";
                let problem = names::regex_error(
                    rule,
                    "[-._a-zA-Z][-._a-zA-Z0-9]*",
                    &["my.env-name", "MY_ENV.NAME", "MyEnvName1"],
                );
                return Err(format!("{} is not a valid key name: {problem}", go::quote(key)).into());
            }
            entries.push((key.into(), value.into()));
        }
    }
    Ok(entries)
}

fn file_entries(k: &Kubectl, source: &str) -> Result<Vec<Entry>> {
    let (key, path) = match source.split_once('=') {
        None => (source.rsplit('/').next().unwrap_or(source), source),
        Some((_, path)) if path.contains('=') => {
            return Err("key names or file paths cannot contain '='".into());
        }
        Some(("", path)) => return Err(format!("key name for file path {path} missing").into()),
        Some((key, "")) => return Err(format!("file path for key name {key} missing").into()),
        Some(named) => named,
    };
    match k.host.list_folder(path) {
        None => Ok(vec![(key.into(), read(k, path)?)]),
        Some(_) if source != path => Err("cannot give a key name for a directory path".into()),
        Some(names) => Ok(names
            .into_iter()
            .filter_map(|name| k.host.read_file(&format!("{path}/{name}")).map(|bytes| (name, bytes)))
            .collect()),
    }
}

fn read(k: &Kubectl, path: &str) -> Result<Vec<u8>> {
    k.host.read_file(path).ok_or_else(|| format!("error reading {path}: no such file or directory").into())
}
