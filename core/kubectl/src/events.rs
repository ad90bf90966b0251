//! `kubectl events`, and the events that end a description.

use serde_json::Value;

use super::error::{Error, Result};
use super::printers::{self, Printer, escape_terminal};
use super::selection::SLASHES;
use super::verb::{Run, Verb};
use super::watching::Stream;
use super::{Kubectl, client, flags};
use api::{Meta, Request};
use text::columns::Columns;
use text::json::ValueExt;
use text::time::Time;

pub const VERB: Verb = Verb {
    name: "events",
    summary: "List events, the latest last",
    usage: "[--for TYPE/NAME] [flags]",
    flags: &[
        "\
for string Only the events of this object, as TYPE/NAME
types list Only events of these types: Normal, Warning
watch,w bool Go on printing new events
no-headers bool Leave out the line of headers",
        printers::FLAGS,
        flags::ALL_NAMESPACES,
    ],
    run: Run::Streams(run),
    ..Verb::LEAF
};

fn run<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    let namespace = k.scope();
    let request = request(namespace, &selector(k)?)?;
    let mut output = Output::new(k)?;
    if k.flags.is("watch") {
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
        _ if k.flags.string("output") == "name" => {}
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
    if !k.flags.list("types").iter().all(is_type) {
        bail!("valid --types are Normal or Warning");
    }
    if !k.flags.given("for") {
        return Ok(String::new());
    }
    let (of, name) = k.flags.string("for").split_once('/').ok_or("--for must be in resource/name form")?;
    if name.contains('/') {
        bail!("{SLASHES}");
    }
    let resource = k.resource_for(of).map_err(|error| Error::exit(1, error.to_string()))?;
    let (kind, api_version) = (&resource.kind, resource.api_version());
    Ok(format!(
        "involvedObject.kind={kind},involvedObject.apiVersion={api_version},involvedObject.name={name}"
    ))
}

fn is_wanted(k: &Kubectl, event: &Value) -> bool {
    let types = k.flags.list("types");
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
        let first = if k.flags.is("all-namespaces") { "NAMESPACE\t" } else { "" };
        let headers =
            (!k.flags.is("no-headers")).then(|| format!("{first}LAST SEEN\tTYPE\tREASON\tOBJECT\tMESSAGE\n"));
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
            if k.flags.is("all-namespaces") {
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
