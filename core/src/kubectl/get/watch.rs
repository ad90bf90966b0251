//! `kubectl get --watch`, and `--raw`, which may be a watch too.

use serde_json::Value;

use super::{in_form, prints_tables, sort, table_for};
use crate::api::{Meta, Query, Request, Status};
use crate::kubectl::error::{Error, Result};
use crate::kubectl::printers::{Printer, Table, objects_in};
use crate::kubectl::selection::{BareType, Selection, Target};
use crate::kubectl::{Events, Kubectl, watching};
use crate::text::json::{self, ValueExt, Writer, object};

enum Output {
    Table(Table),
    Objects(Printer),
}

pub async fn run(k: &Kubectl<'_>) -> Result<()> {
    let (mut output, mut events) = match start(k) {
        Err(error) if error.is_not_found() && k.flags.is("ignore-not-found") => return Ok(()),
        started => started?,
    };
    let deadline = watching::request_deadline(k);
    while let Some(event) = watching::next(k, &mut events, deadline).await {
        output.print(k, &event["object"], event["type"].text())?;
    }
    Ok(())
}

pub async fn raw(k: &Kubectl<'_>, request: Request) -> Result<()> {
    let query = Query::parse(request.path.split_once('?').unwrap_or_default().1);
    if query.flag("watch") != Some(true) {
        k.out(&k.send_raw(request)?.body);
        return Ok(());
    }
    let timeout = query.get("timeoutSeconds").parse::<u32>().ok().filter(|seconds| *seconds > 0);
    let server_deadline = timeout.map(|seconds| k.host.now().plus(1000 * i64::from(seconds)));
    let deadline = server_deadline.into_iter().chain(watching::request_deadline(k)).min();
    let mut events = k.watch(request)?;
    while let Some(event) = watching::next(k, &mut events, deadline).await {
        let mut line = Writer::default();
        line.object(&mut |fields| {
            ["type", "object"].iter().for_each(|key| fields.key(key).value(&event[key]))
        });
        k.out(&(line.finish() + "\n"));
    }
    Ok(())
}

/// Prints what there is now, and opens the watch for what follows.
fn start<'k>(k: &'k Kubectl) -> Result<(Output, Events<'k>)> {
    if k.flags.given("sort-by") {
        k.err(match k.flags.is("watch") {
            true => "warning: --watch requested, --sort-by will be ignored for watch events received\n",
            false => "warning: --watch-only requested, --sort-by will be ignored\n",
        });
    }
    let target = only_target(k)?;
    let (resource, mut present, request) = match &target {
        Target::One(info) => {
            (&info.resource, info.read(k, in_form(k, info.request("GET")?))?, watching::request_for(info)?)
        }
        Target::List(listing) => {
            let list = listing.send(k, in_form(k, listing.request(k)?))?;
            let request = listing.request(k)?.with_query("resourceVersion", list.resource_version());
            (&listing.resource, list, request.with_query("watch", "true"))
        }
    };
    let mut output = if prints_tables(k) {
        Output::Table(table_for(k, resource, &[], resource.namespaced))
    } else {
        Output::Objects(Printer::new(k)?)
    };
    if !k.flags.is("watch-only") {
        sort::rows(k, &mut present)?;
        match &output {
            Output::Table(_) => output.print(k, &present, "ADDED")?,
            Output::Objects(_) => {
                objects_in(&present).iter().try_for_each(|item| output.print(k, item, "ADDED"))?
            }
        }
    }
    let mut events = k.watch(in_form(k, request))?;
    // A watch on one object starts with that object, which is no news.
    if let Target::One(_) = target {
        events();
    }
    Ok((output, events))
}

fn only_target(k: &Kubectl) -> Result<Target> {
    let Selection { targets, unread, .. } = Selection::new(k, &k.flags.args, BareType::ListsAll)?;
    Error::collect(unread)?;
    let mut targets = targets.into_iter().collect::<Result<Vec<_>>>()?;
    let kind = |target: &Target| match target {
        Target::One(info) => info.resource.gvk(),
        Target::List(listing) => listing.resource.gvk(),
    };
    match targets.pop() {
        Some(only) if targets.is_empty() => Ok(only),
        Some(last) if targets.iter().any(|other| kind(other) != kind(&last)) => {
            Err("you may only specify a single resource type".into())
        }
        last => {
            let found = targets.len() + usize::from(last.is_some());
            let supported = "watch is only supported on individual resources and resource collections";
            Err(format!("{supported} - {found} resources were found").into())
        }
    }
}

impl Output {
    fn print(&mut self, k: &Kubectl, answer: &Value, event: &str) -> Result<()> {
        if let Some(status) = Status::from_json(answer).filter(|_| event == "ERROR") {
            return Err(Error::Refused(status));
        }
        let event = if k.flags.is("output-watch-events") { event } else { "" };
        match self {
            Output::Table(table) => {
                table.add(k, answer, event);
                k.out(&table.flush());
            }
            Output::Objects(printer) if event.is_empty() => printer.print(k, answer, "")?,
            Output::Objects(_) if k.flags.string("output") == "json" => {
                k.out(&format!("{{\"type\":\"{event}\",\"object\":{}}}\n", json::to_string(answer)));
            }
            Output::Objects(printer) if k.flags.string("output") == "name" => printer.print(k, answer, "")?,
            Output::Objects(printer) => {
                printer.print(k, &object([("type", event.into()), ("object", answer.clone())]), "")?
            }
        }
        Ok(())
    }
}
