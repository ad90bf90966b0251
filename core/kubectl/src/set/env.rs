//! `kubectl set env`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/set`, `EnvOptions.RunEnv`.

use serde_json::{Value, json};

use super::{ALL_AND_SELECTOR, FLAGS, MANAGER, NO_RESOURCES, containers, update_pods};
use crate::error::{Error, Result};
use crate::flags::{self, Flag, Kind};
use crate::selection::{BareType, Info};
use crate::verb::{Run, Verb};
use crate::words::check_variable_name;
use crate::write::Writer;
use crate::{Kubectl, printers, workload};
use text::json::ValueExt;
use text::{glob, go};

const CONTAINERS: &Flag =
    &Flag::string("containers", "The containers to change; * matches any text").short('c').default("*");
const ENV: &Flag =
    &Flag::array("env", "A variable, as NAME=value; - reads them from standard input").short('e');
const FROM: &Flag = &Flag::string("from", "A config map or secret whose keys become variables, as TYPE/NAME");
const KEYS: &Flag = &Flag::list("keys", "Only these keys of --from");
const PREFIX: &Flag = &Flag::string("prefix", "Put this before each name");
const LIST: &Flag = &Flag::bool("list", "Print the variables, and change nothing");
const OVERWRITE: &Flag = &Flag::bool("overwrite", "Allow a variable to change its value").default("true");

pub const VERB: Verb = Verb {
    name: "env",
    summary: "Set, remove or list the variables of containers",
    usage: "(-f FILENAME | TYPE NAME) NAME=VALUE... NAME-... [flags]",
    flags: &[CONTAINERS, ENV, FROM, KEYS, PREFIX, LIST, OVERWRITE, &Flag::unsupported("resolve", Kind::Bool)],
    flag_groups: &[FLAGS, flags::FILES, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

#[derive(Default)]
struct Changes<'a> {
    /// Each is an `EnvVar`.
    set: Vec<Value>,
    remove: Vec<&'a str>,
}

/// An `EnvVar` with a literal value.
pub fn variable(name: &str, value: &str) -> Value {
    if value.is_empty() { json!({ "name": name }) } else { json!({ "name": name, "value": value }) }
}

fn run(k: &Kubectl) -> Result<()> {
    let args = &k.flags.args;
    let is_change = |word: &String| word.contains('=') && !word.starts_with('=') || word.ends_with('-');
    let (resources, words) = args.split_at(args.iter().position(is_change).unwrap_or(args.len()));
    Error::first_of(&[
        (k.flags.is(flags::ALL) && k.flags.has(flags::SELECTOR), ALL_AND_SELECTOR),
        (
            !words.iter().all(is_change),
            &format!("all resources must be specified before environment changes: {}", args.join(" ")),
        ),
        (resources.is_empty() && !k.flags.given(flags::FILENAME), NO_RESOURCES),
        (k.flags.is(LIST) && k.flags.has(flags::OUTPUT), "--list and --output may not be specified together"),
        (
            k.flags.given(KEYS) && !k.flags.has(FROM),
            "when specifying --keys, a configmap or secret must be provided with --from",
        ),
    ])?;
    let writer = Writer::new(k, MANAGER)?;
    let changes = Changes::read(k, words)?;
    let mut infos = workload::select_all(k, resources, BareType::NeedsAll)?;
    if !k.flags.is(LIST) {
        return Error::collect(update_pods(&writer, &infos, "env", &mut |info, spec| {
            changes.apply(k, info, spec)
        })?);
    }
    for info in &mut infos {
        // kubectl lists what it can, and drops the errors.
        let mut object = info.object.take();
        let _ = workload::pod_spec(&mut object).and_then(|spec| changes.apply(k, info, spec));
    }
    Ok(())
}

impl<'a> Changes<'a> {
    fn read(k: &'a Kubectl, words: &'a [String]) -> Result<Self> {
        let mut changes = Changes::default();
        for word in k.flags.list(ENV).iter().chain(words) {
            if word == "-" {
                let input = k.host.stdin();
                let pairs = input.lines().filter_map(|line| line.split('#').next()?.split_once('='));
                changes.set.extend(pairs.map(|(name, value)| variable(name, value)));
            } else if let Some((name, value)) = word.split_once('=') {
                check_variable_name(name)?;
                changes.set.push(variable(name, value));
            } else {
                changes.remove.push(
                    word.strip_suffix('-').ok_or_else(|| error!("unknown environment variable: {word}"))?,
                );
            }
        }
        if changes.set.iter().any(|variable| changes.remove.contains(&variable["name"].text())) {
            bail!("can not both modify and remove the same environment variable in the same command");
        }
        if k.flags.has(FROM) {
            for source in &workload::select_all(k, &[k.flags.string(FROM).into()], BareType::NeedsAll)? {
                changes.set.append(&mut references_to(k, source)?);
            }
        }
        for variable in &mut changes.set {
            variable.set("name", [k.flags.string(PREFIX), variable["name"].text()].concat());
        }
        Ok(changes)
    }

    fn apply(&self, k: &Kubectl, info: &Info, spec: &mut Value) -> Result<()> {
        let pattern = k.flags.string(CONTAINERS);
        let mut chosen =
            containers(spec).filter(|container| glob::matches(pattern, container["name"].text())).peekable();
        let kind = &info.resource.kind;
        if chosen.peek().is_none() {
            k.err(&format!(
                "Warning: {kind}/{} does not have any containers matching {}\n",
                info.name,
                go::quote(pattern)
            ));
        }
        for container in chosen {
            let variables = self.applied(k, container["env"].items())?;
            if k.flags.is(LIST) {
                k.out(&format!("# {kind} {}, container {}\n", info.name, container["name"].text()));
                k.out(&variables.iter().map(listed).collect::<String>());
            }
            if variables.is_empty() {
                container.remove("env");
            } else {
                container.set("env", variables);
            }
        }
        Ok(())
    }

    fn applied(&self, k: &Kubectl, existing: &[Value]) -> Result<Vec<Value>> {
        let mut variables = existing.to_vec();
        variables.retain(|variable| !self.remove.contains(&variable["name"].text()));
        for (index, new) in self.set.iter().enumerate() {
            // Of two values for one name, the first counts.
            if self.set[..index].iter().any(|earlier| earlier["name"] == new["name"]) {
                continue;
            }
            match variables.iter_mut().find(|old| old["name"] == new["name"]) {
                Some(old) if old["value"] != new["value"] && !k.flags.is(OVERWRITE) => {
                    bail!(
                        "'{}' already has a value ({}), and --overwrite is false",
                        old["name"].text(),
                        old["value"].text()
                    );
                }
                Some(old) => *old = new.clone(),
                None => variables.push(new.clone()),
            }
        }
        Ok(variables)
    }
}

/// A variable for each wanted key of a config map or secret.
fn references_to(k: &Kubectl, source: &Info) -> Result<Vec<Value>> {
    let field = match source.resource.kind.as_str() {
        "ConfigMap" => "configMapKeyRef",
        "Secret" => "secretKeyRef",
        _ => bail!("unsupported resource specified in --from"),
    };
    let wanted = k.flags.list(KEYS);
    let mut variables = Vec::new();
    for (key, _) in
        source.object["data"].entries().filter(|(key, _)| wanted.is_empty() || wanted.contains(key))
    {
        let name = key.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_uppercase();
        if name != *key {
            k.err(&format!("Warning: key {key} transferred to {name}\n"));
        }
        variables.push(json!({ "name": name, "valueFrom": { field: { "name": source.name, "key": key } } }));
    }
    Ok(variables)
}

fn listed(variable: &Value) -> String {
    let name = variable["name"].text();
    let Some((field, from)) = variable["valueFrom"].entries().next() else {
        return format!("{name}={}\n", variable["value"].text());
    };
    let source = match field.as_str() {
        "configMapKeyRef" => format!("configmap {}, key {}", from["name"].text(), from["key"].text()),
        "secretKeyRef" => format!("secret {}, key {}", from["name"].text(), from["key"].text()),
        "fieldRef" => format!("field path {}", from["fieldPath"].text()),
        "resourceFieldRef" => match from["containerName"].as_str() {
            Some(container) => format!("resource field {container}/{}", from["resource"].text()),
            None => format!("resource field {}", from["resource"].text()),
        },
        _ => "invalid valueFrom".into(),
    };
    format!("# {name} from {source}\n")
}
