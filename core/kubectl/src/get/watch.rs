//! `kubectl get --watch`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/get`, `GetOptions.watch`.

use serde_json::Value;

use super::{fetch, in_form, prints_tables, sort, table_for};
use crate::Kubectl;
use crate::error::Result;
use crate::flags;
use crate::printers::{Printer, Table, objects_in};
use crate::selection::{BareType, ONE_TYPE, Selection, Target};
use crate::watching::{self, Stream};
use api::Status;
use text::json::{self, ValueExt, object};

enum Output {
    Table(Table),
    Objects(Printer),
}

/// Prints what there is now, and opens the watch for what follows.
pub fn run<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    if k.flags.has(flags::SORT_BY) {
        k.err(match k.flags.is(flags::WATCH) {
            true => "warning: --watch requested, --sort-by will be ignored for watch events received\n",
            false => "warning: --watch-only requested, --sort-by will be ignored\n",
        });
    }
    let selection = Selection::named(k, BareType::ListsAll)?;
    let is_single = selection.single;
    let targets = targets(k, selection)?;
    let resource = targets.first().ok_or("no objects passed to watch")?.resource();
    if targets.iter().any(|other| !other.resource().is(resource)) {
        if k.flags.list(flags::FILENAME).is_empty() {
            bail!("{ONE_TYPE}");
        }
        if !k.release().leaves_mixed_watches_to_the_builder() {
            bail!(
                "watch is only supported on individual resources and resource collections - more than 1 resource was found"
            );
        }
    }
    let mut present = Vec::new();
    let mut request = None;
    for target in &targets {
        let (answer, watch) = match target {
            Target::One(info) => {
                let answer = fetch(k, info)?;
                (answer, watching::list_of_one(info)?.with_query("watch", "true"))
            }
            Target::List(listing) => {
                let list = listing.send(k, in_form(k, listing.request(k)?))?;
                let watch = watching::watch_after(listing.request(k)?, &list);
                (list, watch)
            }
        };
        present.push(answer);
        request = Some(watch).filter(|_| targets.len() == 1);
    }
    let mut output = if prints_tables(k) {
        Output::Table(table_for(k, resource, &[], resource.namespaced))
    } else {
        // An event's type comes before its object.
        let order: &[&str] = if k.flags.is(super::OUTPUT_WATCH_EVENTS) { &["type", "object"] } else { &[] };
        Output::Objects(Printer::new(k)?.in_outer_order(order))
    };
    if !k.flags.is(super::WATCH_ONLY) {
        for answer in &mut present {
            sort::rows(k, answer)?;
            objects_in(answer).iter().try_for_each(|item| output.add(k, item, "ADDED"))?;
        }
        output.flush(k);
    }
    let request = request.ok_or_else(|| match is_single {
        true => error!(
            "watch is only supported on individual resources and resource collections - {} resources were found",
            targets.len()
        ),
        false => "you may only watch a single resource or type of resource at a time".into(),
    })?;
    let mut events = k.watch(in_form(k, request))?;
    // A watch on one object starts with that object, which is no news.
    if let Target::One(_) = targets[0] {
        events();
    }
    let print = move |event: &Value| {
        output.add(k, &event["object"], event["type"].text())?;
        output.flush(k);
        Ok(())
    };
    Ok(k.stream_events(events, k.request_deadline()?, Box::new(print)))
}

fn targets(k: &Kubectl, selection: Selection) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    selection.visit_targets(k, None, &mut |target| {
        targets.push(target);
        Ok(())
    })?;
    Ok(targets)
}

impl Output {
    fn flush(&mut self, k: &Kubectl) {
        if let Output::Table(table) = self {
            k.out(&table.flush());
        }
    }

    /// A row waits for `flush`, which aligns it with the others.
    fn add(&mut self, k: &Kubectl, answer: &Value, event: &str) -> Result<()> {
        if let Some(status) = Status::from_json(answer).filter(|_| event == "ERROR") {
            return Err(status.into());
        }
        let event = if k.flags.is(super::OUTPUT_WATCH_EVENTS) { event } else { "" };
        match self {
            Output::Table(table) => table.add(k, answer, event),
            Output::Objects(printer) if event.is_empty() || k.flags.string(flags::OUTPUT) == "name" => {
                printer.print(k, answer, "")?
            }
            Output::Objects(_) if k.flags.string(flags::OUTPUT) == "json" => {
                k.out(&format!("{{\"type\":\"{event}\",\"object\":{}}}\n", json::to_string(answer)));
            }
            Output::Objects(printer) => {
                printer.print(k, &object([("type", event.into()), ("object", answer.clone())]), "")?
            }
        }
        Ok(())
    }
}
