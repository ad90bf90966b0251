//! MutatingWebhookConfiguration and ValidatingWebhookConfiguration. `admission::webhook` calls what they name.

use super::Kind;
use super::check::At;
use crate::kinds::Write;
use crate::kinds::crd::client_config::validate_client_config;
use crate::kinds::policy::{self, check};
use api::names;
use schema::typed::Package;
use text::json::ValueExt;

static TYPES: Package = Package::new(include_str!("webhooks.types"), &[&policy::TYPES]);

pub static MUTATING: Kind = Kind {
    kind: "MutatingWebhookConfiguration",
    plural: "mutatingwebhookconfigurations",
    types: &TYPES,
    validate,
    columns: "Name, Webhooks:integer, Age",
    cells: |configuration, _| vec![configuration["webhooks"].items().len().into()],
    ..policy::POLICY
};

pub static VALIDATING: Kind =
    Kind { kind: "ValidatingWebhookConfiguration", plural: "validatingwebhookconfigurations", ..MUTATING };

fn validate(configuration: &At, _: &Write) {
    let webhooks = configuration.at("webhooks");
    webhooks.items().for_each(|webhook| check_webhook(&webhook));
    webhooks.unique("name");
}

fn check_webhook(webhook: &At) {
    let name = webhook.at("name");
    if name.required("")
        && name.passes(&|| name.is_named(names::dns1123_subdomain))
        && name.text().split('.').count() < 3
    {
        name.invalid("should be a domain with at least three segments separated by dots");
    }
    webhook.at("rules").items().for_each(|rule| check::rule(&rule));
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
    webhook.at("reinvocationPolicy").one_of_if_set(&["IfNeeded", "Never"]);
    let (client, mut errors) = (webhook.at("clientConfig"), Vec::new());
    validate_client_config(client.value, &client.path, ["namespace", "name"], &mut errors);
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
