//! `kubectl wait`.

use serde_json::Value;

use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::selection::{BareType, Info, Load, Selection};
use super::verb::{Run, Verb};
use super::{Kubectl, flags, watching};
use crate::api::Meta;
use crate::text::go;
use crate::text::json::ValueExt;
use crate::text::jsonpath::{self, JsonPath, MissingKeys};
use crate::text::time::Time;

pub const VERB: Verb = Verb {
    name: "wait",
    summary: "Wait until objects reach a condition",
    usage: "(TYPE/NAME… | TYPE (-l SELECTOR | --all) | -f FILE) --for=CONDITION [flags]",
    flags: &[
        "\
for string create, delete, condition=TYPE[=STATUS] or jsonpath='{.path}'[=VALUE]
timeout duration=30s How long to wait; 0 looks once, and less waits a week
local bool -",
        printers::FLAGS,
        flags::FILES,
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL,
        flags::ALL_NAMESPACES,
    ],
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
    let goal = Goal::parse(k.flags.string("for"))?;
    let timeout = k.flags.duration_ms("timeout");
    let deadline = k.host.now().plus(if timeout < 0 { WEEK_MS } else { timeout });
    let (infos, found) = loop {
        let (infos, found) = Selection::new(k, &k.flags.args, BareType::Refused)?.infos(k, Load::Always);
        let is_absent =
            found.clone().map_or_else(|error| error.ignore_not_found().is_ok(), |()| infos.is_empty());
        match goal {
            Goal::Created if is_absent && watching::is_past(k, Some(deadline)) => {
                return Err(TIMED_OUT.into());
            }
            Goal::Created if is_absent => k.host.pause(Some(deadline)).await,
            Goal::Deleted => break (infos, found.or_else(Error::ignore_not_found)),
            _ if infos.is_empty() && found.is_ok() => return Err("no matching resources found".into()),
            _ => break (infos, found),
        }
    };
    let mut errors: Vec<Error> = found.err().into_iter().collect();
    for info in &infos {
        let reached = goal.wait(k, info, deadline).await;
        errors.extend(reached.and_then(|object| printer.print(k, &object, "condition met")).err());
    }
    Error::collect(errors)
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
            _ => Err(format!("unrecognized condition: {}", go::quote(text)).into()),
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
            _ => return Err(format!("jsonpath wait format must be {EXAMPLE}=3 or {EXAMPLE}").into()),
        };
        match value {
            Some("") => {
                Err(format!("jsonpath wait has to have a value after equal sign, like {EXAMPLE}=3").into())
            }
            _ if path.is_empty() => Err("jsonpath expression cannot be empty".into()),
            _ => Ok(Goal::Field { path: JsonPath::parse(&path)?, value: value.unwrap_or_default().into() }),
        }
    }

    async fn wait(&self, k: &Kubectl<'_>, info: &Info, deadline: Time) -> Result<Value> {
        let subject = format!("{}/{}", info.resource.plural, info.name);
        let is_settled = match self {
            Goal::Created => true,
            Goal::Deleted => info.get(k).is_err_and(|error| error.is_not_found()),
            _ => k.flags.duration_ms("timeout") == 0 && self.is_met(&info.object)?,
        };
        if is_settled {
            return Ok(info.object.clone());
        }
        if k.flags.duration_ms("timeout") == 0 {
            return Err(format!("condition not met for {subject}").into());
        }
        let mut is_done = |event: &Value| match event["type"].text() {
            "DELETED" => Ok(matches!(self, Goal::Deleted)),
            _ => self.is_met(&event["object"]),
        };
        let object = watching::until(k, info, Some(deadline), &mut is_done).await?;
        object.ok_or_else(|| format!("{TIMED_OUT} on {subject}").into())
    }

    fn is_met(&self, object: &Value) -> Result<bool> {
        match self {
            Goal::Created | Goal::Deleted => Ok(false),
            Goal::Condition { name, status } => {
                let named = |condition: &&Value| {
                    condition["type"].text().to_lowercase() == *name && condition["status"].is_string()
                };
                let Some(condition) = object["status"]["conditions"].items().iter().find(named) else {
                    return Ok(false);
                };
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
