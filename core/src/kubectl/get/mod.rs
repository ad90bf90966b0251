//! `kubectl get`.

mod sort;
mod watch;

use std::rc::Rc;

use serde_json::Value;

use super::discovery::Resource;
use super::error::{Error, Result};
use super::printers::{self, Printer, Table};
use super::selection::{BareType, Selection, Target};
use super::verb::{Run, Verb};
use super::{Kubectl, flags, write};
use crate::api::{Meta, Request, media};
use crate::text::url;

pub const VERB: Verb = Verb {
    name: "get",
    summary: "List objects, or print them",
    usage: "TYPE[,TYPE] [NAME… | -l SELECTOR] [flags]\nTYPE/NAME… [flags]\n-f FILE [flags]\n--raw PATH",
    flags: &[
        "\
output,o string Print as wide, json, yaml, name, jsonpath=…, custom-columns=… or go-template=…
watch,w bool Go on printing as the objects change
watch-only bool Print only the changes
output-watch-events bool Say whether each change is ADDED, MODIFIED or DELETED
raw string Print the server's answer for this path
sort-by string Sort by this JSONPath, such as .metadata.name
label-columns,L list Add a column for each of these labels
show-labels bool Add a column with all labels
show-kind bool Put the kind before each name
no-headers bool Leave out the line of headers
ignore-not-found bool Say nothing of objects that don't exist
server-print bool=true Let the server choose the columns",
        printers::FLAGS,
        flags::FILES,
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL_NAMESPACES,
        flags::SUBRESOURCE,
        flags::CHUNK_SIZE,
    ],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

pub const SEE_API_RESOURCES: &str =
    "Use \"kubectl api-resources\" for a complete list of supported resources.";

/// One object, or one `Table`, with the resource that it came from.
type Answer = (Rc<Resource>, Value);

async fn run(k: &Kubectl<'_>) -> Result<()> {
    check_flags(k)?;
    match k.flags.string("raw") {
        "" if watches(k) => watch::run(k).await,
        "" => list(k),
        path => watch::raw(k, Request::new("GET", path)).await,
    }
}

fn watches(k: &Kubectl) -> bool {
    k.flags.is("watch") || k.flags.is("watch-only")
}

fn prints_tables(k: &Kubectl) -> bool {
    matches!((k.flags.string("output"), k.flags.string("template")), ("", "") | ("wide", _))
}

fn check_flags(k: &Kubectl) -> Result<()> {
    let (raw, output) = (k.flags.string("raw"), k.flags.string("output"));
    if !raw.is_empty() {
        return Err(match url::Url::parse_request_uri(raw) {
            _ if !k.flags.args.is_empty() => "arguments may not be passed when --raw is specified".into(),
            _ if watches(k) || k.flags.given("selector") => {
                "--raw may not be specified with other flags that filter the server request or alter the output".into()
            }
            _ if !output.is_empty() => "--raw and --output are mutually exclusive".into(),
            Err(why) => format!("--raw must be a valid URL path: {why}").into(),
            Ok(_) => return Ok(()),
        });
    }
    if !watches(k) && k.flags.args.is_empty() && k.flags.list("filename").is_empty() {
        k.err(&format!("You must specify the type of resource to get. {SEE_API_RESOURCES}\n\n"));
        return Err(k.usage_error(
            "Required resource not specified.\n\
             Use \"kubectl explain <resource>\" for a detailed description of that resource (e.g. kubectl explain pods).",
        ));
    }
    if k.flags.is("show-labels") && !matches!(output, "" | "wide") {
        return Err(format!("--show-labels option cannot be used with {output} printer").into());
    }
    if k.flags.is("output-watch-events") && !watches(k) {
        return Err("--output-watch-events option can only be used with --watch or --watch-only".into());
    }
    Ok(())
}

/// Asks for a `Table` if one is to be printed.
fn in_form(k: &Kubectl, request: Request) -> Request {
    if !prints_tables(k) || !k.flags.is("server-print") {
        return request;
    }
    let request = request.with_header("Accept", &format!("{},{}", media::TABLE, media::JSON));
    if k.flags.given("sort-by") { request.with_query("includeObject", "Object") } else { request }
}

fn list(k: &Kubectl) -> Result<()> {
    let Selection { targets, unread, single } = Selection::new(k, &k.flags.args, BareType::ListsAll)?;
    let (mut answers, mut errors) = (Vec::new(), Vec::new());
    for target in targets {
        errors.extend(target.and_then(|target| read(k, &target, &mut answers)).err());
    }
    errors.extend(unread);
    errors.retain(|error| !(error.is_not_found() && k.flags.is("ignore-not-found")));
    if prints_tables(k) {
        if !print_tables(k, &mut answers)? && errors.is_empty() && !k.flags.is("ignore-not-found") {
            let namespaced = answers.iter().all(|(resource, _)| resource.namespaced);
            say_nothing_found(k, &if namespaced { k.namespace()? } else { String::new() });
        }
    } else if (!single || errors.is_empty()) && !(answers.is_empty() && k.flags.is("ignore-not-found")) {
        let printer = Printer::new(k)?;
        let mut objects: Vec<Value> = answers.into_iter().map(|(_, object)| object).collect();
        let printed = match &objects[..] {
            [only] if single => printer.print(k, only, ""),
            _ => sort::sort(k, &mut objects, &|object| object)
                .and_then(|()| printer.print(k, &as_list(objects), "")),
        };
        errors.extend(printed.err());
    }
    Error::collect(errors)
}

fn read(k: &Kubectl, target: &Target, answers: &mut Vec<Answer>) -> Result<()> {
    match target {
        Target::One(info) => {
            answers.push((info.resource.clone(), info.read(k, in_form(k, info.request("GET")?))?))
        }
        Target::List(listing) if prints_tables(k) && k.flags.is("server-print") => {
            answers.push((listing.resource.clone(), listing.send(k, in_form(k, listing.request(k)?))?));
        }
        Target::List(listing) => {
            answers.extend(listing.infos(k)?.into_iter().map(|info| (info.resource, info.object)))
        }
    }
    Ok(())
}

fn as_list(items: Vec<Value>) -> Value {
    let mut list = write::list_of(items);
    list.set_meta("resourceVersion", "");
    list
}

/// `namespace` is empty if what was looked for has none.
pub fn say_nothing_found(k: &Kubectl, namespace: &str) {
    if namespace.is_empty() || k.flags.is("all-namespaces") {
        k.err("No resources found\n");
    } else {
        k.err(&format!("No resources found in {namespace} namespace.\n"));
    }
}

fn table_for(k: &Kubectl, resource: &Resource, among: &[Answer], namespaced: bool) -> Table {
    let shows_kind = k.flags.is("show-kind") || among.iter().any(|(other, _)| other.gvk() != resource.gvk());
    Table::new(k, &if shows_kind { resource.qualified_kind() } else { String::new() }, namespaced)
}

/// Says whether there was any row.
fn print_tables(k: &Kubectl, answers: &mut Vec<Answer>) -> Result<bool> {
    // Several tables are sorted as if they were the objects, which is why kubectl then finds no field.
    if answers.len() > 1 {
        sort::sort(k, answers, &|(_, answer)| answer)?;
    }
    // kubectl drops a table that it can't sort, and the error with it.
    for (_, answer) in answers.iter_mut() {
        if sort::rows(k, answer).is_err() {
            answer["rows"] = Value::Null;
        }
    }
    let mut tables = Vec::new();
    // Once a table has had a column for the namespace, kubectl keeps it in all that follow.
    let mut namespaced = false;
    for run in answers.chunk_by(|(a, _), (b, _)| a.gvr() == b.gvr()) {
        let resource = &run[0].0;
        namespaced |= resource.namespaced;
        let mut table = table_for(k, resource, answers, namespaced);
        run.iter().for_each(|(_, answer)| table.add(k, answer, ""));
        tables.extend(Some(table.flush()).filter(|text| !text.is_empty()));
    }
    k.out(&tables.join(if k.flags.is("no-headers") { "" } else { "\n" }));
    Ok(!tables.is_empty())
}
