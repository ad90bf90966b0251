//! Namespaces, their limits, and what configures workloads and access. Mirrors `k8s.io/kubectl/pkg/describe`,
//! `describeNamespace` and its siblings.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Description;
use super::cells::{NONE, date, list_or_none, number, show_or};
use crate::auth;
use api::Meta;
use text::base64;
use text::json::ValueExt;

pub fn namespace(out: &mut Description, namespace: &Value) {
    out.labels_and_annotations(namespace);
    out.value("Status", &namespace["status"]["phase"]);
    let conditions = namespace["status"]["conditions"].items();
    if !conditions.is_empty() {
        out.line("Conditions:\n  Type\tStatus\tLastTransitionTime\tReason\tMessage");
        out.line("  ----\t------\t------------------\t------\t-------");
    }
    for condition in conditions {
        let since = date(&condition["lastTransitionTime"]);
        out.row(
            "  ",
            &[&condition["type"], &condition["status"], &since, &condition["reason"], &condition["message"]],
        );
    }
    let quotas = out.list("api/v1", "resourcequotas");
    out.line(if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
    for quota in &quotas {
        out.field("  Name", quota.name());
        out.line("  Resource\tUsed\tHard\n  --------\t---\t---");
        usage(out, quota, "  ");
    }
    let ranges = out.list("api/v1", "limitranges");
    if ranges.is_empty() {
        out.line("\nNo LimitRange resource.");
    } else {
        out.line("\nResource Limits");
        limits(out, &ranges, " ");
    }
}

pub fn quota(out: &mut Description, quota: &Value) {
    out.namespace(quota);
    out.line("Resource\tUsed\tHard\n--------\t----\t----");
    usage(out, quota, "");
}

fn usage(out: &mut Description, quota: &Value, indent: &str) {
    for (name, hard) in quota["status"]["hard"].entries() {
        out.line(format!("{indent}{name}\t{}\t{}", number(&quota["status"]["used"][name]), hard.text()));
    }
}

pub fn limit_range(out: &mut Description, range: &Value) {
    out.namespace(range);
    limits(out, std::slice::from_ref(range), "");
}

fn limits(out: &mut Description, ranges: &[Value], indent: &str) {
    const COLUMNS: [&str; 5] = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"];
    out.line(format!(
        "{indent}Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio"
    ));
    out.line(format!(
        "{indent}----\t--------\t---\t---\t---------------\t-------------\t-----------------------"
    ));
    for limit in ranges.iter().flat_map(|range| range["spec"]["limits"].items()) {
        let resources: BTreeSet<&String> =
            COLUMNS.iter().flat_map(|column| limit[column].entries()).map(|(name, _)| name).collect();
        for resource in resources {
            let amounts = COLUMNS.map(|column| show_or(&limit[column][resource], "-")).join("\t");
            out.line(format!("{indent}{}\t{resource}\t{amounts}", limit["type"].text()));
        }
    }
}

pub fn config_map(out: &mut Description, map: &Value) {
    out.namespace(map);
    out.labels_and_annotations(map);
    out.line("\nData\n====");
    for (key, value) in map["data"].entries() {
        out.line(format!("{key}:\n----\n{}\n", value.text()));
    }
    out.line("\nBinaryData\n====");
    for (key, value) in map["binaryData"].entries() {
        out.line(format!("{key}: {}", size(value)));
    }
    out.line("");
    out.events();
}

pub fn secret(out: &mut Description, secret: &Value) {
    out.namespace(secret);
    out.labels_and_annotations(secret);
    out.value("\nType", &secret["type"]);
    out.line("\nData\n====");
    for (key, value) in secret["data"].entries() {
        out.field(key, size(value));
    }
}

fn size(encoded: &Value) -> String {
    format!("{} bytes", base64::decode(encoded.text()).map_or(0, |bytes| bytes.len()))
}

pub fn service_account(out: &mut Description, account: &Value) {
    out.namespace(account);
    out.labels_and_annotations(account);
    if out.release().hides_secrets_of_service_accounts() {
        let name = |reference: &Value| reference["name"].text().into();
        let names = list_or_none(account["imagePullSecrets"].items(), &format!("\n{:19}\t", ""), name);
        out.field("Image pull secrets", names);
        return out.events();
    }
    let secrets = out.list("api/v1", "secrets");
    let named = |reference: &Value| {
        let name = reference["name"].text();
        if secrets.iter().any(|secret| secret.name() == name) {
            name.into()
        } else {
            format!("{name} (not found)")
        }
    };
    for (title, field) in [("Image pull secrets:", "imagePullSecrets"), ("Mountable secrets:", "secrets")] {
        let names = list_or_none(account[field].items(), &format!("\n{:19}\t", ""), named);
        out.line(format!("{title:19}\t{names}"));
    }
    out.line(format!("{:19}\t{NONE}", "Tokens:"));
    out.events();
}

pub fn role(out: &mut Description, role: &Value) {
    out.labels_and_annotations(role);
    out.line("PolicyRule:\n  Resources\tNon-Resource URLs\tResource Names\tVerbs");
    out.line("  ---------\t-----------------\t--------------\t-----");
    for row in auth::rule_rows(role["rules"].items()).unwrap_or_else(|error| error.to_string()).lines() {
        out.line(format!("  {row}"));
    }
}

pub fn binding(out: &mut Description, binding: &Value) {
    out.labels_and_annotations(binding);
    out.line("Role:");
    out.value("  Kind", &binding["roleRef"]["kind"]);
    out.value("  Name", &binding["roleRef"]["name"]);
    out.line("Subjects:\n  Kind\tName\tNamespace\n  ----\t----\t---------");
    for subject in binding["subjects"].items() {
        out.row("  ", &[&subject["kind"], &subject["name"], &subject["namespace"]]);
    }
}
