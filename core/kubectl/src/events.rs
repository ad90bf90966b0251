//! `kubectl events`, and the events that end a description.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/events`, `EventsOptions.Run`.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer, escape_terminal};
use crate::selection::SLASHES;
use crate::verb::{Run, Verb};
use crate::watching::Stream;
use crate::{Kubectl, client, flags};
use api::{Meta, Request};
use text::columns::Columns;
use text::json::ValueExt;
use text::time::Time;

const FOR: &Flag = &Flag::string("for", "Only the events of this object, as TYPE/NAME");
const TYPES: &Flag = &Flag::list("types", "Only events of these types: Normal, Warning");

pub const VERB: Verb = Verb {
    name: "events",
    summary: "List events, the latest last",
    usage: "[--for TYPE/NAME] [flags]",
    flags: &[
        FOR,
        TYPES,
        &flags::WATCH.help("Go on printing new events"),
        flags::NO_HEADERS,
        flags::ALL_NAMESPACES,
    ],
    flag_groups: &[printers::FLAGS],
    run: Run::Streams(run),
    ..Verb::LEAF
};

fn run<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    let namespace = k.scope();
    let request = request(namespace, &selector(k)?)?;
    let mut output = Output::new(k)?;
    if k.flags.is(flags::WATCH) {
        let print = move |event: &Value| match event["type"].text() {
            "ADDED" | "MODIFIED" if is_wanted(k, &event["object"]) => output.print(k, &event["object"]),
            _ => Ok(()),
        };
        let events = k.watch(request.with_query("watch", "true"))?;
        return Ok(k.stream_events(events, k.request_deadline()?, Box::new(print)));
    }
    let mut events = list(k, request)?;
    events.retain(|event| is_wanted(k, event));
    match (events.is_empty(), namespace) {
        (true, "") => k.err("No events found.\n"),
        (true, _) => k.err(&format!("No events found in {namespace} namespace.\n")),
        // kubectl's name printer refuses a typed list, and the refusal is dropped.
        _ if k.flags.string(flags::OUTPUT) == "name" => {}
        _ => {
            let mut list = printers::list_of(events);
            list.set("kind", "EventList");
            output.print(k, &list)?;
        }
    }
    Ok(None)
}

fn selector(k: &Kubectl) -> Result<String> {
    let is_type = |name: &String| name.eq_ignore_ascii_case("normal") || name.eq_ignore_ascii_case("warning");
    if !k.flags.list(TYPES).iter().all(is_type) {
        bail!("valid --types are Normal or Warning");
    }
    if !k.flags.given(FOR) {
        return Ok(String::new());
    }
    let (of, name) = k.flags.string(FOR).split_once('/').ok_or("--for must be in resource/name form")?;
    if name.contains('/') {
        bail!("{SLASHES}");
    }
    let resource = k.resource_for(of).map_err(|error| Error::exit(1, error.to_string()))?;
    let kind = &resource.kind;
    let api_version = resource.api_version();
    Ok(format!(
        "involvedObject.kind={kind},involvedObject.apiVersion={api_version},involvedObject.name={name}"
    ))
}

fn is_wanted(k: &Kubectl, event: &Value) -> bool {
    let types = k.flags.list(TYPES);
    types.is_empty() || types.iter().any(|name| name.eq_ignore_ascii_case(event["type"].text()))
}

/// An empty `namespace` stands for all.
pub fn request(namespace: &str, selector: &str) -> Result<Request> {
    let request = Request::new("GET", &format!("/api/v1{}/events", client::scope(namespace)?));
    Ok(if selector.is_empty() { request } else { request.with_query("fieldSelector", selector) })
}

/// The events, by when they last happened.
pub fn list(k: &Kubectl, request: Request) -> Result<Vec<Value>> {
    let last_seen = |event: &Value| {
        let times = [&event["series"]["lastObservedTime"], &event["lastTimestamp"], &event["eventTime"]];
        times.into_iter().find_map(|time| Time::parse(time.text()))
    };
    let mut events: Vec<Value> = Vec::new();
    for mut event in k.send(request)?["items"].items().iter().cloned() {
        event.set("apiVersion", "v1");
        event.set("kind", "Event");
        events.insert(events.partition_point(|earlier| last_seen(earlier) <= last_seen(&event)), event);
    }
    Ok(events)
}

/// `5m`, or `10s (x3 over 5m)`.
pub fn age(now: Time, event: &Value) -> String {
    let first = now.age_of(event["eventTime"].as_str().unwrap_or(event["firstTimestamp"].text()));
    let (last, count) = match &event["series"] {
        Value::Null if event["count"].as_i64() <= Some(1) => return first,
        Value::Null => (&event["lastTimestamp"], &event["count"]),
        series => (&series["lastObservedTime"], &series["count"]),
    };
    format!("{} (x{} over {first})", now.age_of(last.text()), count.as_i64().unwrap_or(0))
}

struct Output {
    printer: Printer,
    /// The line of headers, until it is printed.
    headers: String,
    columns: Columns,
}

impl Output {
    fn new(k: &Kubectl) -> Result<Output> {
        let first = if k.flags.is(flags::ALL_NAMESPACES) { "NAMESPACE\t" } else { "" };
        let headers = (!k.flags.is(flags::NO_HEADERS))
            .then(|| format!("{first}LAST SEEN\tTYPE\tREASON\tOBJECT\tMESSAGE\n"));
        Ok(Output {
            printer: Printer::new(k)?,
            headers: headers.unwrap_or_default(),
            columns: Columns::table(),
        })
    }

    fn print(&mut self, k: &Kubectl, events: &Value) -> Result<()> {
        if !self.printer.prints_outcome() {
            return self.printer.print(k, events, "");
        }
        let mut text = std::mem::take(&mut self.headers);
        for event in printers::objects_in(events) {
            if k.flags.is(flags::ALL_NAMESPACES) {
                text.extend([event.namespace(), "\t"]);
            }
            let subject = format!(
                "{}/{}",
                event["involvedObject"]["kind"].text(),
                event["involvedObject"]["name"].text()
            );
            let cells = [
                &age(k.host.now(), event),
                event["type"].text(),
                event["reason"].text(),
                &subject,
                event["message"].text().trim(),
            ];
            text += &escape_terminal(&(cells.join("\t") + "\n"));
        }
        k.out(&self.columns.align(&text));
        Ok(())
    }
}
