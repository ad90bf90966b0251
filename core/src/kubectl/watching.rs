//! Waiting on watches.

use serde_json::Value;

use super::error::Result;
use super::selection::Info;
use super::{Events, Kubectl};
use crate::api::Request;
use crate::text::duration;
use crate::text::time::Time;

/// How long after a watch has closed the next one opens.
const RETRY_MS: i64 = 1000;

/// The next event, or `None` once the watch has closed or the deadline has come.
pub async fn next(k: &Kubectl<'_>, events: &mut Events<'_>, deadline: Option<Time>) -> Option<Value> {
    loop {
        match events() {
            Some(Value::Null) => return None,
            Some(event) => return Some(event),
            None if is_past(k, deadline) => return None,
            None => k.host.pause(deadline).await,
        }
    }
}

/// Follows one object until `is_done` accepts an event, and gives that event's object; `None` at the deadline.
pub async fn until(
    k: &Kubectl<'_>,
    info: &Info,
    deadline: Option<Time>,
    is_done: &mut dyn FnMut(&Value) -> Result<bool>,
) -> Result<Option<Value>> {
    while !is_past(k, deadline) {
        let mut events = k.watch(request_for(info)?)?;
        while let Some(mut event) = next(k, &mut events, deadline).await {
            if event["type"] != "ERROR" && is_done(&event)? {
                return Ok(event.get_mut("object").map(Value::take));
            }
        }
        if !is_past(k, deadline) {
            k.host.pause(Some(k.host.now().plus(RETRY_MS))).await;
        }
    }
    Ok(None)
}

/// A watch on one object, which starts with the object as it is.
pub fn request_for(info: &Info) -> Result<Request> {
    Ok(list_of_one(info)?.with_query("watch", "true"))
}

/// A list that can hold only this object.
pub fn list_of_one(info: &Info) -> Result<Request> {
    let name = info.name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
    let request = Request::new("GET", &info.resource.path(&info.namespace)?);
    Ok(request.with_query("fieldSelector", &format!("metadata.name={name}")))
}

/// When `--request-timeout` ends a watch.
pub fn request_deadline(k: &Kubectl) -> Option<Time> {
    let timeout = k.flags.string("request-timeout");
    let nanoseconds = duration::parse(timeout).or_else(|_| duration::parse(&format!("{timeout}s"))).ok()?;
    (nanoseconds > 0).then(|| k.host.now().plus(nanoseconds / 1_000_000))
}

pub fn is_past(k: &Kubectl, deadline: Option<Time>) -> bool {
    deadline.is_some_and(|deadline| k.host.now() >= deadline)
}
