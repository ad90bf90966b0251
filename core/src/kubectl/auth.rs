//! `kubectl auth can-i` and `kubectl auth whoami`.

use serde_json::Value;

use super::Kubectl;
use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::verb::{Run, Verb};
use crate::api::{Request, media, qualified};
use crate::sorted::SortedMap;
use crate::text::columns::Columns;
use crate::text::go;
use crate::text::json::{ValueExt, object};

pub const VERB: Verb = Verb {
    name: "auth",
    summary: "Ask what you may do, and who you are",
    usage: "COMMAND",
    verbs: &[
        Verb {
            name: "can-i",
            summary: "Ask whether an action is allowed",
            usage: "VERB (TYPE[/NAME] | /URL) [flags]\n--list",
            flags: &[
                "\
list bool List all that is allowed
quiet,q bool Answer with the exit status alone
no-headers bool Leave out the line of headers, with --list",
                super::flags::ALL_NAMESPACES,
                super::flags::SUBRESOURCE,
            ],
            run: Run::Now(|k| if k.flags.is("list") { list(k) } else { can_i(k) }),
            ..Verb::LEAF
        },
        Verb {
            name: "whoami",
            summary: "Show the user and groups that the server sees",
            flags: &[printers::FLAGS],
            run: Run::Now(whoami),
            ..Verb::LEAF
        },
    ],
    missing: "reconcile",
    ..Verb::LEAF
};

const RESOURCE_VERBS: &str = "get list watch create update patch delete deletecollection use bind impersonate * approve sign escalate attest";
const URL_VERBS: &str = "get put post head options delete patch *";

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
        return Err("you must specify two arguments: verb resource or verb resource/resourceName.\n\
                    See 'kubectl auth can-i -h' for help and examples."
            .into());
    };
    let (field, mut attributes, known) = match subject.starts_with('/') {
        true if k.flags.given("subresource") => {
            return Err("--subresource can not be used with NonResourceURL".into());
        }
        true => ("nonResourceAttributes", object([("path", subject.as_str().into())]), URL_VERBS),
        false => ("resourceAttributes", resource_attributes(k, subject)?, RESOURCE_VERBS),
    };
    if !known.split(' ').any(|known| known == verb) {
        warn(k, &format!("verb '{verb}' is not a known verb"));
    }
    if k.flags.is("no-headers") {
        return Err("--no-headers cannot be set without --list specified".into());
    }
    attributes.set("verb", verb.as_str());
    let answer = review(k, "authorization", "SelfSubjectAccessReview", Some(object([(field, attributes)])))?;
    let status = &answer["status"];
    let allowed = status["allowed"] == true;
    let mut refusal = vec!["no", status["reason"].text(), status["evaluationError"].text()];
    refusal.retain(|part| !part.is_empty());
    if !k.flags.is("quiet") {
        k.out(&if allowed { "yes\n".into() } else { refusal.join(" - ") + "\n" });
    }
    if allowed { Ok(()) } else { Err(Error::Exit(1, String::new())) }
}

fn resource_attributes(k: &Kubectl, subject: &str) -> Result<Value> {
    let (argument, name) = subject.split_once('/').unwrap_or((subject, ""));
    let lowercase = argument.to_lowercase();
    k.discovery()?;
    let in_group =
        |group: &str| if group.is_empty() { String::new() } else { format!(" in group '{group}'") };
    let resource = if argument == "*" { None } else { k.resource_for(&lowercase).ok() };
    match &resource {
        Some(found) if !found.namespaced && !k.flags.is("all-namespaces") => {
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
        ("namespace", if k.flags.is("all-namespaces") { "".into() } else { k.namespace()?.into() }),
        ("group", group.into()),
        ("resource", plural.into()),
        ("subresource", k.flags.string("subresource").into()),
        ("name", name.into()),
    ]))
}

fn list(k: &Kubectl) -> Result<()> {
    if !k.flags.args.is_empty() {
        return Err("list option must be specified with no arguments".into());
    }
    if k.flags.is("quiet") || k.flags.is("all-namespaces") || k.flags.given("subresource") {
        return Err(
            "list option can't be specified with neither quiet, all-namespaces nor subresource options"
                .into(),
        );
    }
    let spec = object([("namespace", k.namespace()?.into())]);
    let answer = review(k, "authorization", "SelfSubjectRulesReview", Some(spec))?;
    let status = &answer["status"];
    let rows = rule_rows(&[status["resourceRules"].items(), status["nonResourceRules"].items()].concat());
    let headers =
        if k.flags.is("no-headers") { "" } else { "Resources\tNon-Resource URLs\tResource Names\tVerbs\n" };
    k.out(&Columns::table().align(&rows.iter().fold(headers.to_owned(), |text, row| text + row + "\n")));
    Ok(())
}

/// RBAC rules as tab-separated rows: one for each resource and name with all its verbs, and for each URL and verb.
pub fn rule_rows(rules: &[Value]) -> Vec<String> {
    let mut verbs_for: SortedMap<String, Vec<String>> = SortedMap::default();
    // Each row follows its sort key: the fields in the order of Go's struct.
    let mut rows: Vec<String> = Vec::new();
    for rule in rules {
        let names: Vec<&str> = rule["resourceNames"].texts().collect();
        for (group, resource) in
            rule["apiGroups"].texts().flat_map(|group| rule["resources"].texts().map(move |r| (group, r)))
        {
            let (plural, subresource) = resource.split_at(resource.find('/').unwrap_or(resource.len()));
            for name in if names.is_empty() { &[""][..] } else { &names } {
                let key = format!(
                    "[{group}][{resource}][{name}][]\0{}{subresource}\t[]\t[{name}]",
                    qualified(plural, group)
                );
                verbs_for.slot(key).extend(rule["verbs"].texts().map(String::from));
            }
        }
        for url in rule["nonResourceURLs"].texts() {
            rows.extend(
                rule["verbs"].texts().map(|verb| format!("[{verb}][][][][{url}]\0\t[{url}]\t[]\t[{verb}]")),
            );
        }
    }
    for (key, verbs) in verbs_for {
        let verbs = super::selection::distinct(verbs).join(" ");
        rows.push(format!("[{verbs}]{key}\t[{verbs}]"));
    }
    rows.sort_unstable();
    rows.iter().filter_map(|row| Some(row.split_once('\0')?.1.to_owned())).collect()
}

fn whoami(k: &Kubectl) -> Result<()> {
    let order = &["kind", "apiVersion", "metadata", "status", "username", "uid", "groups"];
    let printer = Printer::new(k)?.in_order(order);
    let answer = review(k, "authentication", "SelfSubjectReview", None).map_err(|error| match error {
        Error::Refused(status) if status.code == 403 => {
            "the selfsubjectreviews API is not enabled in the cluster or you do not have permission to call it".into()
        }
        other => other,
    })?;
    if !printer.prints_outcome() {
        return printer.print(k, &answer, "");
    }
    let user = &answer["status"]["userInfo"];
    let mut text = "ATTRIBUTE\tVALUE\n".to_owned();
    for (title, field) in [("Username", "username"), ("UID", "uid"), ("Groups", "groups")] {
        text.extend(user.get(field).map(|value| format!("{title}\t{}\n", go::value(value))));
    }
    text.extend(
        user["extra"].entries().map(|(key, values)| format!("Extra: {key}\t{}\n", go::value(values))),
    );
    k.out(&Columns::table().align(&text));
    Ok(())
}
