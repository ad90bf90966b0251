//! MutatingWebhookConfiguration and ValidatingWebhookConfiguration. `admission::webhook` calls what they name.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/admissionregistration/validation`: `validateMutatingWebhook`.

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{KINDS, Kind, Subresources};
use crate::kinds::Write;
use crate::kinds::crd::client_config::validate_client_config;
use crate::kinds::policy::{self, check};
use crate::kinds::read::read;
use api::names;
use text::json::ValueExt;

pub static MUTATING: Kind = Kind {
    kind: "MutatingWebhookConfiguration",
    plural: "mutatingwebhookconfigurations",
    subresources: Subresources::None,
    validate,
    columns: &[
        NAME,
        Column::computed("Webhooks", |configuration, _| configuration["webhooks"].items().len().into())
            .of_type("integer"),
        AGE,
    ],
    ..policy::POLICY
};

pub static VALIDATING: Kind =
    Kind { kind: "ValidatingWebhookConfiguration", plural: "validatingwebhookconfigurations", ..MUTATING };

fn validate(configuration: &At, write: &Write) {
    check::unreserved_name(configuration, write);
    let webhooks = configuration.at("webhooks");
    for webhook in webhooks.items() {
        check_webhook(&webhook);
    }
    webhooks.unique("name");
}

/// `warningsForExcludedRules`
fn warn_of_reviews(rule: &At) {
    let [groups, resources] =
        ["apiGroups", "resources"].map(|field| rule.value[field].texts().collect::<Vec<_>>());
    if groups.contains(&"*") || resources.contains(&"*") {
        return;
    }
    for kind in KINDS.iter().filter(|kind| kind.conventions.review && resources.contains(&kind.plural)) {
        let (group, _) = api::split_api_version(kind.api_version);
        if groups.contains(&group) {
            let resource = api::qualified(kind.plural, group);
            rule.warn_here(&format!(
                "{resource} is excluded from admission webhooks; this rule will have no effect"
            ));
        }
    }
}

fn check_webhook(webhook: &At) {
    let name = webhook.at("name");
    if name.required("")
        && name.passes(&|| name.is_named(names::dns1123_subdomain))
        && name.text().split('.').count() < 3
    {
        name.invalid("should be a domain with at least three segments separated by dots");
    }
    for rule in webhook.at("rules").items() {
        check::rule(&rule);
        if rule.release().keeps_reviews_from_webhooks() {
            warn_of_reviews(&rule);
        }
    }
    webhook.at("failurePolicy").one_of(&["Fail", "Ignore"]);
    webhook.at("matchPolicy").one_of(&["Equivalent", "Exact"]);
    if webhook.at("sideEffects").required("must specify one of None, NoneOnDryRun") {
        webhook.at("sideEffects").one_of(&["None", "NoneOnDryRun"]);
    }
    if !(1..=30).contains(&webhook.at("timeoutSeconds").number()) {
        webhook.at("timeoutSeconds").invalid("the timeout value must be between 1 and 30 seconds");
    }
    webhook.at("namespaceSelector").label_selector();
    webhook.at("objectSelector").label_selector();
    webhook.at("reinvocationPolicy").one_of_if_present(&["IfNeeded", "Never"]);
    let (client, mut errors) = (webhook.at("clientConfig"), Vec::new());
    validate_client_config(&read(client.value), &client.path, &mut errors);
    webhook.report(errors);
    check::match_conditions(webhook);

    let versions = webhook.at("admissionReviewVersions");
    for (index, version) in versions.items().enumerate() {
        if versions.value.items()[..index].contains(version.value) {
            version.invalid("duplicate version");
        } else {
            version.is_named(names::dns1035_label);
        }
    }
    if versions.required("must specify one of v1, v1beta1")
        && !versions.value.texts().any(|name| matches!(name, "v1" | "v1beta1"))
    {
        versions.invalid("must include at least one of v1, v1beta1");
    }
}
