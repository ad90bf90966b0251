//! `kubectl get`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/get`, `GetOptions.Run`.

mod sort;
mod watch;

use serde_json::Value;

use crate::discovery::Resource;
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer, Table};
use crate::selection::{BareType, Info, Selection, Target};
use crate::verb::{Run, Verb};
use crate::watching::Stream;
use crate::{Kubectl, flags, raw};
use api::{Meta, Request, media};

pub const WATCH_ONLY: &Flag = &Flag::bool("watch-only", "Print only the changes");
pub const OUTPUT_WATCH_EVENTS: &Flag =
    &Flag::bool("output-watch-events", "Say whether each change is ADDED, MODIFIED or DELETED");
pub const LABEL_COLUMNS: &Flag =
    &Flag::list("label-columns", "Add a column for each of these labels").short('L');
pub const SHOW_LABELS: &Flag = &Flag::bool("show-labels", "Add a column with all labels");
const SHOW_KIND: &Flag = &Flag::bool("show-kind", "Put the kind before each name");
const IGNORE_NOT_FOUND: &Flag = &Flag::bool("ignore-not-found", "Say nothing of objects that don't exist");
const SERVER_PRINT: &Flag = &Flag::bool("server-print", "Let the server choose the columns").default("true");

pub const VERB: Verb = Verb {
    name: "get",
    summary: "List objects, or print them",
    usage: "TYPE[,TYPE] [NAME… | -l SELECTOR] [flags]\nTYPE/NAME… [flags]\n-f FILE [flags]\n--raw PATH",
    flags: &[
        &flags::OUTPUT.help("Print as wide, json, yaml, name, jsonpath=…, custom-columns=… or go-template=…"),
        flags::WATCH,
        WATCH_ONLY,
        OUTPUT_WATCH_EVENTS,
        flags::RAW,
        flags::SORT_BY,
        LABEL_COLUMNS,
        SHOW_LABELS,
        SHOW_KIND,
        flags::NO_HEADERS,
        IGNORE_NOT_FOUND,
        SERVER_PRINT,
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL_NAMESPACES,
        flags::SUBRESOURCE,
        flags::CHUNK_SIZE,
    ],
    flag_groups: &[printers::FLAGS, flags::FILES],
    run: Run::Streams(run),
    ..Verb::LEAF
};

pub const SEE_API_RESOURCES: &str =
    "Use \"kubectl api-resources\" for a complete list of supported resources.";

fn run<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    if k.flags.has(flags::RAW) {
        return raw::get(k);
    }
    check_flags(k)?;
    if !watches(k) {
        return list(k).map(|()| None);
    }
    match watch::run(k) {
        Err(error) if error.is_not_found() && k.flags.is(IGNORE_NOT_FOUND) => Ok(None),
        stream => stream,
    }
}

fn watches(k: &Kubectl) -> bool {
    k.flags.is(flags::WATCH) || k.flags.is(WATCH_ONLY)
}

fn prints_tables(k: &Kubectl) -> bool {
    matches!((k.flags.string(flags::OUTPUT), k.flags.string(printers::TEMPLATE)), ("", "") | ("wide", _))
}

fn check_flags(k: &Kubectl) -> Result<()> {
    let output = k.flags.string(flags::OUTPUT);
    if !watches(k) && k.flags.args.is_empty() && k.flags.list(flags::FILENAME).is_empty() {
        k.err(&format!("You must specify the type of resource to get. {SEE_API_RESOURCES}\n\n"));
        return Err(k.usage_error(
            "Required resource not specified.\n\
             Use \"kubectl explain <resource>\" for a detailed description of that resource (e.g. kubectl explain pods).",
        ));
    }
    if k.flags.is(SHOW_LABELS) && !matches!(output, "" | "wide") {
        bail!("--show-labels option cannot be used with {output} printer");
    }
    if k.release().refuses_label_columns_in_custom_columns()
        && !k.flags.list(LABEL_COLUMNS).is_empty()
        && output.starts_with("custom-columns")
    {
        bail!("--label-columns option cannot be used with {output} printer");
    }
    if k.flags.is(OUTPUT_WATCH_EVENTS) && !watches(k) {
        bail!("--output-watch-events option can only be used with --watch or --watch-only");
    }
    Ok(())
}

/// Asks for a `Table` if one is to be printed.
fn in_form(k: &Kubectl, request: Request) -> Request {
    if !prints_tables(k) || !k.flags.is(SERVER_PRINT) {
        return request;
    }
    let request = request.with_header("Accept", &format!("{},{}", media::TABLE, media::JSON));
    if k.flags.has(flags::SORT_BY) { request.with_query("includeObject", "Object") } else { request }
}

fn list(k: &Kubectl) -> Result<()> {
    let selection = Selection::named(k, BareType::ListsAll)?;
    let single = selection.single;
    let ignores_missing = k.flags.is(IGNORE_NOT_FOUND);
    // The object of each is a whole `Table`, if that is what was asked for.
    let mut answers = Vec::new();
    let latest = |info: &Info| fetch(k, info);
    let mut outcome = selection.visit_targets(k, Some(&latest), &mut |target| read(k, target, &mut answers));
    if ignores_missing {
        outcome = outcome.or_else(Error::ignore_not_found);
    }
    if prints_tables(k) {
        if !print_tables(k, &mut answers)? && outcome.is_ok() && !ignores_missing {
            let namespaced = answers.iter().all(|answer| answer.resource.namespaced);
            say_nothing_found(k, if namespaced { k.scope() } else { "" });
        }
        return outcome.map_err(|error| Error::several(vec![error]));
    }
    let mut errors = outcome.err().map_or_else(Vec::new, Error::flatten);
    if (!single || errors.is_empty()) && !(answers.is_empty() && ignores_missing) {
        let printer = Printer::new(k)?;
        errors.extend(
            match &answers[..] {
                [only] if single => printer.print(k, &only.object, ""),
                _ => as_list(k, &mut answers).and_then(|list| printer.print(k, &list, "")),
            }
            .err(),
        );
    }
    Error::collect(errors)
}

fn fetch(k: &Kubectl, info: &Info) -> Result<Value> {
    info.read(k, in_form(k, info.request("GET")?))
}

fn read(k: &Kubectl, target: Target, answers: &mut Vec<Info>) -> Result<()> {
    match target {
        Target::One(info) if info.object.is_null() => answers.push(Info { object: fetch(k, &info)?, ..info }),
        Target::One(info) => answers.push(info),
        Target::List(listing) if prints_tables(k) && k.flags.is(SERVER_PRINT) => {
            let table = listing.send(k, in_form(k, listing.request(k)?))?;
            answers.push(Info::of(listing.resource, table));
        }
        Target::List(listing) => answers.append(&mut listing.infos(k)?),
    }
    Ok(())
}

fn as_list(k: &Kubectl, answers: &mut [Info]) -> Result<Value> {
    let mut items = Vec::new();
    for index in sort::answers(k, answers)? {
        items.push(answers[index].object.take());
    }
    let mut list = printers::list_of(items);
    list.set_meta("resourceVersion", "");
    Ok(list)
}

/// `namespace` is empty if the search was not within one.
pub fn say_nothing_found(k: &Kubectl, namespace: &str) {
    if namespace.is_empty() {
        k.err("No resources found\n");
    } else {
        k.err(&format!("No resources found in {namespace} namespace.\n"));
    }
}

fn table_for(k: &Kubectl, resource: &Resource, among: &[Info], namespaced: bool) -> Table {
    let shows_kind = k.flags.is(SHOW_KIND) || among.iter().any(|other| !other.resource.is(resource));
    Table::new(k, &if shows_kind { resource.qualified_kind() } else { String::new() }, namespaced)
}

/// Says whether there was any row.
fn print_tables(k: &Kubectl, answers: &mut [Info]) -> Result<bool> {
    // Several tables are sorted as if they were the objects, which is why kubectl then finds no field.
    let order = if answers.len() == 1 { vec![0] } else { sort::answers(k, answers)? };
    // kubectl drops a table that it can't sort, and the error with it.
    for answer in answers.iter_mut() {
        if sort::rows(k, &mut answer.object).is_err() {
            answer.object["rows"] = Value::Null;
        }
    }
    let mut tables = Vec::new();
    // Once a table has had a column for the namespace, kubectl keeps it in all that follow.
    let mut namespaced = false;
    for run in order.chunk_by(|a, b| answers[*a].resource.is(&answers[*b].resource)) {
        let resource = &answers[run[0]].resource;
        namespaced |= resource.namespaced;
        let mut table = table_for(k, resource, answers, namespaced);
        for index in run {
            table.add(k, &answers[*index].object, "");
        }
        tables.extend(Some(table.flush()).filter(|text| !text.is_empty()));
    }
    k.out(&tables.join(if k.flags.is(flags::NO_HEADERS) { "" } else { "\n" }));
    Ok(!tables.is_empty())
}
