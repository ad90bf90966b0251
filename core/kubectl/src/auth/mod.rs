//! `kubectl auth can-i` and `kubectl auth whoami`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/auth`, `CanIOptions.RunAccessCheck`.

mod reconcile;

use serde_json::Value;

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::verb::{Run, Verb};
use crate::words::distinct;
use api::{Request, media, qualified};
use cluster::rbac;
use text::columns::Columns;
use text::go;
use text::json::{ValueExt, object};

const LIST: &Flag = &Flag::bool("list", "List all that is allowed");
const QUIET: &Flag = &Flag::bool("quiet", "Answer with the exit status alone").short('q');

pub const VERB: Verb = Verb {
    name: "auth",
    summary: "Ask what you may do and who you are, and reconcile roles",
    usage: "COMMAND",
    verbs: &[
        Verb {
            name: "can-i",
            summary: "Ask whether an action is allowed",
            usage: "VERB (TYPE[/NAME] | /URL) [flags]\n--list",
            flags: &[
                LIST,
                QUIET,
                &flags::NO_HEADERS.help("Leave out the line of headers, with --list"),
                flags::ALL_NAMESPACES,
                flags::SUBRESOURCE,
            ],
            run: Run::Now(|k| if k.flags.is(LIST) { list(k) } else { can_i(k) }),
            ..Verb::LEAF
        },
        Verb {
            name: "whoami",
            summary: "Show the user and groups that the server sees",

            flag_groups: &[printers::FLAGS],
            run: Run::Now(whoami),
            ..Verb::LEAF
        },
        reconcile::VERB,
    ],
    ..Verb::LEAF
};

const RESOURCE_VERBS: &[&str] = &[
    "get",
    "list",
    "watch",
    "create",
    "update",
    "patch",
    "delete",
    "deletecollection",
    "use",
    "bind",
    "impersonate",
    "*",
    "approve",
    "sign",
    "escalate",
    "attest",
];
const URL_VERBS: &[&str] = &["get", "put", "post", "head", "options", "delete", "patch", "*"];

fn review(k: &Kubectl, group: &str, kind: &str, spec: Option<Value>) -> Result<Value> {
    let mut body = object([("apiVersion", format!("{group}.k8s.io/v1").into()), ("kind", kind.into())]);
    if let Some(spec) = spec {
        body.set("spec", spec);
    }
    let path = format!("/apis/{group}.k8s.io/v1/{}s", kind.to_lowercase());
    k.send(Request::new("POST", &path).with_json(media::JSON, &body))
}

fn warn(k: &Kubectl, warning: &str) {
    k.err(&format!("Warning: {warning}\n\n"));
}

fn can_i(k: &Kubectl) -> Result<()> {
    let [verb, subject] = &k.flags.args[..] else {
        bail!(
            "you must specify two arguments: verb resource or verb resource/resourceName.\n\
                    See 'kubectl auth can-i -h' for help and examples."
        );
    };
    let (field, mut attributes, known) = match subject.starts_with('/') {
        true if k.flags.has(flags::SUBRESOURCE) => {
            bail!("--subresource can not be used with NonResourceURL");
        }
        true => ("nonResourceAttributes", object([("path", subject.as_str().into())]), URL_VERBS),
        false => ("resourceAttributes", resource_attributes(k, subject)?, RESOURCE_VERBS),
    };
    if !known.contains(&verb.as_str()) {
        warn(k, &format!("verb '{verb}' is not a known verb"));
    }
    if k.flags.is(flags::NO_HEADERS) {
        bail!("--no-headers cannot be set without --list specified");
    }
    attributes.set("verb", verb.as_str());
    let answer = review(k, "authorization", "SelfSubjectAccessReview", Some(object([(field, attributes)])))?;
    let status = &answer["status"];
    let allowed = status["allowed"] == true;
    let mut text = String::from(if allowed { "yes" } else { "no" });
    for part in [status["reason"].text(), status["evaluationError"].text()] {
        if !allowed && !part.is_empty() {
            text.extend([" - ", part]);
        }
    }
    if !k.flags.is(QUIET) {
        k.out(&(text + "\n"));
    }
    if allowed { Ok(()) } else { Err(Error::exit(1, String::new())) }
}

fn resource_attributes(k: &Kubectl, subject: &str) -> Result<Value> {
    let (argument, name) = subject.split_once('/').unwrap_or((subject, ""));
    let lowercase = argument.to_lowercase();
    k.credentials()?;
    // Expanding a short name and finding the resource each try once. The review is sent whatever comes of them.
    let is_cached = k.host.home().borrow().discovery.is_some();
    let is_discovered = argument != "*" && (is_cached || k.discover(2).is_ok());
    let in_group =
        |group: &str| if group.is_empty() { String::new() } else { format!(" in group '{group}'") };
    let resource = if is_discovered { k.resource_for(&lowercase).ok() } else { None };
    match &resource {
        Some(found) if !found.namespaced && !k.flags.is(flags::ALL_NAMESPACES) => {
            warn(
                k,
                &format!("resource '{}' is not namespace scoped{}", found.plural, in_group(&found.group)),
            );
        }
        None if !matches!(lowercase.as_str(), "*" | "users" | "groups") => {
            let (plural, group) = lowercase.split_once('.').unwrap_or((&lowercase, ""));
            warn(k, &format!("the server doesn't have a resource type '{plural}'{}", in_group(group)));
        }
        _ => {}
    }
    let (group, plural) = resource.as_ref().map_or(("", argument), |found| (&found.group, &found.plural));
    Ok(object([
        ("namespace", k.scope().into()),
        ("group", group.into()),
        ("resource", plural.into()),
        ("subresource", k.flags.string(flags::SUBRESOURCE).into()),
        ("name", name.into()),
    ]))
}

fn list(k: &Kubectl) -> Result<()> {
    if !k.flags.args.is_empty() {
        bail!("list option must be specified with no arguments");
    }
    if k.flags.is(QUIET) || k.flags.is(flags::ALL_NAMESPACES) || k.flags.has(flags::SUBRESOURCE) {
        bail!("list option can't be specified with neither quiet, all-namespaces nor subresource options");
    }
    let spec = object([("namespace", k.namespace().into())]);
    let answer = review(k, "authorization", "SelfSubjectRulesReview", Some(spec))?;
    let status = &answer["status"];
    let rows = rule_rows(&[status["resourceRules"].items(), status["nonResourceRules"].items()].concat())?;
    let headers = if k.flags.is(flags::NO_HEADERS) {
        ""
    } else {
        "Resources\tNon-Resource URLs\tResource Names\tVerbs\n"
    };
    k.out(&Columns::table().align(&(headers.to_owned() + &rows)));
    Ok(())
}

/// RBAC rules as lines of cells: one for each resource and name with all its verbs, and for each URL and verb.
pub fn rule_rows(rules: &[Value]) -> Result<String> {
    // Each row follows its sort key: the fields in the order of Go's struct.
    let mut rows = Vec::new();
    for rule in rbac::regroup(rules, &|_| true)? {
        let first = |field: &str| rule[field][0].text();
        let group = first("apiGroups");
        let resource = first("resources");
        let name = first("resourceNames");
        let url = first("nonResourceURLs");
        let verbs = distinct(rule["verbs"].texts().map(String::from).collect()).join(" ");
        let (plural, subresource) = resource.split_at(resource.find('/').unwrap_or(resource.len()));
        let shown = qualified(plural, group);
        rows.push(format!(
            "[{verbs}][{group}][{resource}][{name}][{url}]\0{shown}{subresource}\t[{url}]\t[{name}]\t[{verbs}]\n"
        ));
    }
    rows.sort_unstable();
    let mut text = String::new();
    for row in &rows {
        text += row.split_once('\0').unwrap_or_default().1;
    }
    Ok(text)
}

fn whoami(k: &Kubectl) -> Result<()> {
    let order = &["kind", "apiVersion", "metadata", "status", "username", "uid", "groups"];
    let printer = Printer::new(k)?.in_order(order);
    let answer = review(k, "authentication", "SelfSubjectReview", None).map_err(|error| match error.reason() {
        "Forbidden" => {
            "the selfsubjectreviews API is not enabled in the cluster or you do not have permission to call it".into()
        }
        _ => error,
    })?;
    if !printer.prints_outcome() {
        return printer.print(k, &answer, "");
    }
    let user = &answer["status"]["userInfo"];
    let mut text = "ATTRIBUTE\tVALUE\n".to_owned();
    for (title, field) in [("Username", "username"), ("UID", "uid"), ("Groups", "groups")] {
        if let Some(value) = user.get(field) {
            text += &format!("{title}\t{}\n", go::value(value));
        }
    }
    for (key, values) in user["extra"].entries() {
        text += &format!("Extra: {key}\t{}\n", go::value(values));
    }
    k.out(&Columns::table().align(&text));
    Ok(())
}
