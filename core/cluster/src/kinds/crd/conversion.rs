//! `spec.conversion`. Errors name its fields as the server's internal type does, without `webhook`.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`: `validateCustomResourceConversion`.

use serde_json::Value;

use super::client_config::{self, validate_client_config};
use super::definition::Definition;
use api::{FieldError, Path, Release, names};
use text::json::ValueExt;

pub(super) fn default(conversion: &mut Value) {
    if conversion.is_null() {
        conversion.set("strategy", "None");
    } else if conversion["webhook"].entries().all(|(_, value)| value.is_null()) {
        conversion.remove("webhook");
    }
}

pub(super) fn validate(
    crd: &Definition,
    old: Option<&Definition>,
    release: Release,
    errors: &mut Vec<FieldError>,
) {
    let conversion = &crd.spec.conversion;
    let webhook = &conversion.webhook;
    let path = Path::new("spec.conversion");
    let config_path = path.child("webhookClientConfig");
    let reviews_path = path.child("conversionReviewVersions");
    if conversion.strategy != "None" && crd.spec.preserve_unknown_fields {
        let why = "must be None if spec.preserveUnknownFields is true";
        errors.push(FieldError::invalid(path.child("strategy"), conversion.strategy.as_str(), why));
    }
    errors.extend(super::validate::choice(
        &conversion.strategy,
        path.child("strategy"),
        &["None", "Webhook"],
    ));
    if !conversion.is_by_webhook() {
        let why = "should not be set when strategy is not set to Webhook";
        if webhook.client_config.is_some() {
            errors.push(FieldError::forbidden(config_path, why));
        }
        if !webhook.conversion_review_versions.is_empty() {
            errors.push(FieldError::forbidden(reviews_path, why));
        }
        return;
    }
    match &webhook.client_config {
        None => errors.push(FieldError::required(config_path, "required when strategy is set to Webhook")),
        Some(config) => {
            validate_client_config(config, &config_path, errors);
            // A bundle may be filled in later, by an injector, but a working one may not be broken.
            if release.validates_conversion_ca_bundles()
                && old.is_some_and(|old| old.is_established() && ca_bundle_problem(old).is_none())
                && let Some(why) = ca_bundle_problem(crd)
            {
                errors.push(FieldError::invalid(
                    config_path.child("caBundle"),
                    config.ca_bundle.clone(),
                    &why,
                ));
            }
        }
    }
    validate_review_versions(&webhook.conversion_review_versions, &reviews_path, errors);
}

pub fn ca_bundle_problem(crd: &Definition) -> Option<String> {
    client_config::ca_bundle_problem(crd.spec.conversion.webhook.client_config.as_ref()?)
}

fn validate_review_versions(versions: &[String], path: &Path, errors: &mut Vec<FieldError>) {
    if versions.is_empty() {
        return errors.push(FieldError::required(path.clone(), ""));
    }
    let mut seen = std::collections::BTreeSet::new();
    for (index, version) in versions.iter().map(String::as_str).enumerate() {
        let problems = if seen.insert(version) {
            names::dns1035_label(version)
        } else {
            vec!["duplicate version".into()]
        };
        errors.extend(problems.iter().map(|why| FieldError::invalid(path.index(index), version, why)));
    }
    if !seen.contains("v1") && !seen.contains("v1beta1") {
        errors.push(FieldError::invalid(path.clone(), versions, "must include at least one of v1, v1beta1"));
    }
}
