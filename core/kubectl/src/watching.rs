//! Waiting: for a condition, for one object to change, and for the events of a watch.
//!
//! Mirrors `k8s.io/client-go/tools/watch`, `UntilWithSync`.

use serde_json::Value;

use crate::error::Result;
use crate::flags;
use crate::selection::Info;
use crate::{Events, Kubectl, Later};
use api::{Meta, Request};
use text::duration;
use text::json::ValueExt;
use text::time::Time;

/// The printing that a verb goes on with after it has returned, if any.
pub type Stream<'a> = Option<Later<'a, Result<()>>>;

type PrintEvent<'a> = Box<dyn FnMut(&Value) -> Result<()> + 'a>;

impl<'a> Kubectl<'a> {
    /// Asks `is_done` now, and again whenever the cluster changes. False if the deadline comes first.
    pub async fn wait_until(
        &self,
        deadline: Option<Time>,
        is_done: &mut dyn FnMut() -> Result<bool>,
    ) -> Result<bool> {
        while !is_done()? {
            if deadline.is_some_and(|deadline| self.host.now() >= deadline) {
                return Ok(false);
            }
            self.host.pause(deadline).await;
        }
        Ok(true)
    }

    /// As [`Self::wait_until`], about each state of one object. That is null while there is none.
    pub async fn follow(
        &self,
        info: &Info,
        deadline: Option<Time>,
        is_done: &mut dyn FnMut(&Value) -> Result<bool>,
    ) -> Result<bool> {
        let mut events = None;
        self.wait_until(deadline, &mut || catch_up(self, info, &mut events, is_done)).await
    }

    /// Calls `print_news` whenever the cluster changes, until it says that there will be no more.
    pub fn stream(
        &'a self,
        deadline: Option<Time>,
        mut print_news: Box<dyn FnMut() -> Result<bool> + 'a>,
    ) -> Stream<'a> {
        Some(Box::pin(async move { self.wait_until(deadline, &mut *print_news).await.map(drop) }))
    }

    /// Prints each event, until the watch closes.
    pub fn stream_events(
        &'a self,
        mut events: Events<'a>,
        deadline: Option<Time>,
        mut print: PrintEvent<'a>,
    ) -> Stream<'a> {
        let print_news = move || loop {
            match events() {
                Some(Value::Null) => return Ok(true),
                Some(event) => print(&event)?,
                None => return Ok(false),
            }
        };
        self.stream(deadline, Box::new(print_news))
    }

    /// When `--timeout` runs out, unless it is 0.
    pub fn deadline(&self) -> Option<Time> {
        Some(self.flags.duration_ms(flags::TIMEOUT)).filter(|ms| *ms != 0).map(|ms| self.host.now().plus(ms))
    }

    /// When `--request-timeout` ends a watch.
    pub fn request_deadline(&self) -> Result<Option<Time>> {
        let timeout = self.flags.string(flags::REQUEST_TIMEOUT);
        let unit = if timeout.bytes().all(|byte| byte.is_ascii_digit()) { "s" } else { "" };
        match duration::parse(&format!("{timeout}{unit}")) {
            Ok(nanoseconds @ 1..) => Ok(Some(self.host.now().plus(nanoseconds / 1_000_000))),
            Err(_) if !timeout.is_empty() => bail!(
                "Invalid timeout value. Timeout must be a single integer in seconds, or an integer followed by a \
                 corresponding time unit (e.g. 1s | 2m | 3h)"
            ),
            _ => Ok(None),
        }
    }
}

/// Shows `is_done` what is new. Without an open watch it lists first, as an informer does.
fn catch_up<'k>(
    k: &'k Kubectl,
    info: &Info,
    watch: &mut Option<Events<'k>>,
    is_done: &mut dyn FnMut(&Value) -> Result<bool>,
) -> Result<bool> {
    while let Some(events) = watch {
        let Some(event) = events() else { return Ok(false) };
        match event["type"].text() {
            "ADDED" | "MODIFIED" if is_done(&event["object"])? => return Ok(true),
            "DELETED" if is_done(&Value::Null)? => return Ok(true),
            "ERROR" | "" => *watch = None,
            _ => {}
        }
    }
    let mut list = match k.send(list_of_one(info)?) {
        Err(error) if error.is_not_found() => Value::Null,
        list => list?,
    };
    if is_done(info.resource.take_items(&mut list).first().unwrap_or(&Value::Null))? {
        return Ok(true);
    }
    *watch = Some(k.watch(watch_after(list_of_one(info)?, &list))?);
    Ok(false)
}

/// Turns the request that gave `list` into one for the changes since.
pub fn watch_after(request: Request, list: &Value) -> Request {
    request.with_query("resourceVersion", list.resource_version()).with_query("watch", "true")
}

/// A list that can hold only this object.
pub fn list_of_one(info: &Info) -> Result<Request> {
    let name = info.name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
    let request = Request::new("GET", &info.resource.path(&info.namespace)?);
    Ok(request.with_query("fieldSelector", &format!("metadata.name={name}")))
}
