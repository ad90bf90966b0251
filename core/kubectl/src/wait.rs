//! `kubectl wait`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/wait`, `WaitOptions.RunWait`.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::{Flag, Kind};
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::{Kubectl, flags};
use api::Meta;
use text::go;
use text::json::ValueExt;
use text::jsonpath::{self, JsonPath, MissingKeys};
use text::time::Time;

const FOR: &Flag =
    &Flag::string("for", "create, delete, condition=TYPE[=STATUS] or jsonpath='{.path}'[=VALUE]");

pub const VERB: Verb = Verb {
    name: "wait",
    summary: "Wait until objects reach a condition",
    usage: "(TYPE/NAME… | TYPE (-l SELECTOR | --all) | -f FILE) --for=CONDITION [flags]",
    flags: &[
        FOR,
        &flags::TIMEOUT.help("How long to wait; 0 looks once, and less waits a week").default("30s"),
        &Flag::unsupported("local", Kind::Bool),
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL,
        flags::ALL_NAMESPACES,
    ],
    flag_groups: &[printers::FLAGS, flags::FILES],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

pub const TIMED_OUT: &str = "timed out waiting for the condition";
const WEEK_MS: i64 = 168 * 3_600_000;

enum Goal {
    Created,
    Deleted,
    Condition {
        name: String,
        status: String,
    },
    /// An empty `value` stands for any.
    Field {
        path: JsonPath,
        value: String,
    },
}

async fn run(k: &Kubectl<'_>) -> Result<()> {
    let printer = Printer::new(k)?;
    let goals = goals(k)?;
    let timeout = k.flags.duration_ms(flags::TIMEOUT);
    let deadline = k.host.now().plus(if timeout < 0 { WEEK_MS } else { timeout });
    if goals.iter().any(|goal| matches!(goal, Goal::Created))
        && !k.wait_until(Some(deadline), &mut || exists(k)).await?
    {
        bail!("{TIMED_OUT}");
    }
    let mut selected = Vec::new();
    Selection::named(k, BareType::NeedsAll)?.each(k, Load::Always, &mut |found| selected.push(found));
    let may_be_missing = goals.iter().any(|goal| matches!(goal, Goal::Deleted));
    if selected.is_empty() && !may_be_missing {
        bail!("no matching resources found");
    }
    let mut errors = Vec::new();
    for found in selected {
        let outcome = match found {
            Ok(info) => reach_all(k, &printer, &info, &goals, deadline).await,
            Err(error) if may_be_missing => error.ignore_not_found(),
            Err(error) => Err(error),
        };
        errors.extend(outcome.err());
    }
    Error::collect(errors)
}

/// What each object must reach, in turn.
fn goals(k: &Kubectl) -> Result<Vec<Goal>> {
    match k.flags.list(FOR) {
        _ if !k.release().waits_for_several_conditions() => Ok(vec![Goal::parse(k.flags.string(FOR))?]),
        [] => bail!("unrecognized condition: []"),
        texts => texts.iter().map(|text| Goal::parse(text)).collect(),
    }
}

async fn reach_all(
    k: &Kubectl<'_>,
    printer: &Printer,
    info: &Info,
    goals: &[Goal],
    deadline: Time,
) -> Result<()> {
    for goal in goals {
        reach(k, printer, info, goal, deadline).await?;
    }
    Ok(())
}

async fn reach(k: &Kubectl<'_>, printer: &Printer, info: &Info, goal: &Goal, deadline: Time) -> Result<()> {
    let looks_once = k.flags.duration_ms(flags::TIMEOUT) == 0;
    let mut report = |object: &Value| {
        let is_met = goal.is_met(object)?;
        if is_met {
            printer.print(k, if object.is_null() { &info.object } else { object }, "condition met")?;
        }
        Ok(is_met)
    };
    let is_reached = if looks_once || matches!(goal, Goal::Created) {
        report(&info.object)?
    } else {
        k.host.now() < deadline && k.follow(info, Some(deadline), &mut report).await?
    };
    match is_reached {
        true => Ok(()),
        false if looks_once => bail!("condition not met for {}/{}", info.resource.plural, info.name),
        false => Err(timed_out(info)),
    }
}

pub fn timed_out(info: &Info) -> Error {
    error!("{TIMED_OUT} on {}/{}", info.resource.plural, info.name)
}

fn exists(k: &Kubectl) -> Result<bool> {
    match Selection::named(k, BareType::NeedsAll)?.all(k, Load::Always) {
        Ok(infos) => Ok(!infos.is_empty()),
        Err(error) if error.is_not_found() => Ok(false),
        Err(error) => Err(error),
    }
}

impl Goal {
    fn parse(text: &str) -> Result<Goal> {
        if let Some(condition) = text.strip_prefix("condition=") {
            let (name, status) = condition.split_once('=').unwrap_or((condition, "true"));
            return Ok(Goal::Condition { name: name.to_lowercase(), status: status.to_lowercase() });
        }
        match (text.strip_prefix("jsonpath="), text.to_lowercase().as_str()) {
            (Some(field), _) => Self::parse_field(field),
            (_, "create") => Ok(Goal::Created),
            (_, "delete") => Ok(Goal::Deleted),
            _ => Err(error!("unrecognized condition: {}", go::quote(text))),
        }
    }

    fn parse_field(text: &str) -> Result<Goal> {
        const EXAMPLE: &str = "--for=jsonpath='{.status.readyReplicas}'";
        // A doubled equals sign belongs to a filter.
        let parts: Vec<String> =
            text.replace("==", "\0").split('=').map(|part| part.replace('\0', "==")).collect();
        let (path, value) = match &parts[..] {
            [path] => (jsonpath::relax(path)?, None),
            [path, value] => (jsonpath::relax(path)?, Some(value.trim_matches(['\'', '"']))),
            _ => bail!("jsonpath wait format must be {EXAMPLE}=3 or {EXAMPLE}"),
        };
        match value {
            Some("") => Err(error!("jsonpath wait has to have a value after equal sign, like {EXAMPLE}=3")),
            _ if path.is_empty() => Err("jsonpath expression cannot be empty".into()),
            _ => Ok(Goal::Field { path: JsonPath::parse(&path)?, value: value.unwrap_or_default().into() }),
        }
    }

    /// `object` is null while there is none.
    fn is_met(&self, object: &Value) -> Result<bool> {
        match self {
            Goal::Deleted => Ok(object.is_null()),
            _ if object.is_null() => Ok(false),
            Goal::Created => Ok(true),
            Goal::Condition { name, status } => {
                let named = |condition: &&Value| {
                    condition["type"].text().to_lowercase() == *name && condition["status"].is_string()
                };
                let Some(condition) = conditions(object)?.iter().find(named) else { return Ok(false) };
                let observed = condition["observedGeneration"]
                    .as_i64()
                    .or(object["status"]["observedGeneration"].as_i64());
                let is_stale = observed.is_some() && observed < object.meta("generation").as_i64();
                Ok(!is_stale && condition["status"].text().to_lowercase() == *status)
            }
            Goal::Field { path, value } => match path.find(object, MissingKeys::Allow)?.concat()[..] {
                [] => Ok(false),
                [_] if value.is_empty() => Ok(true),
                [Value::Object(_) | Value::Array(_)] => {
                    Err("jsonpath leads to a nested object or list which is not supported".into())
                }
                [found] => Ok(go::value(found).trim() == value.trim()),
                _ => Err("given jsonpath expression matches more than one value".into()),
            },
        }
    }
}

fn conditions(object: &Value) -> Result<&[Value]> {
    let (found, expected) = match (&object["status"], &object["status"]["conditions"]) {
        (Value::Object(_) | Value::Null, conditions @ (Value::Array(_) | Value::Null)) => {
            return Ok(conditions.items());
        }
        (Value::Object(_), conditions) => (conditions, "[]interface{}"),
        (status, _) => (status, "map[string]interface{}"),
    };
    let value = go::value(found);
    let of = go::type_name(found);
    bail!(".status.conditions accessor error: {value} is of the type {of}, expected {expected}")
}
