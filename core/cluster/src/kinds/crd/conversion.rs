//! `spec.conversion`. Errors name its fields as the server's internal type does, without `webhook`.

use serde_json::Value;

use super::client_config::validate_client_config;
use api::{FieldError, Path, names};
use text::base64;
use text::json::ValueExt;

pub(super) fn default(conversion: &mut Value) {
    if conversion.is_null() {
        conversion.set("strategy", "None");
    } else if conversion["webhook"].entries().all(|(_, value)| value.is_null()) {
        conversion.remove("webhook");
    }
}

pub(super) fn validate(crd: &Value, old: Option<&Value>, errors: &mut Vec<FieldError>) {
    let (conversion, path) = (&crd["spec"]["conversion"], Path::new("spec.conversion"));
    let (strategy, webhook) = (&conversion["strategy"], &conversion["webhook"]);
    let (config, config_path) = (&webhook["clientConfig"], path.child("webhookClientConfig"));
    let (reviews, reviews_path) =
        (&webhook["conversionReviewVersions"], path.child("conversionReviewVersions"));
    if strategy != "None" && crd["spec"]["preserveUnknownFields"] == true {
        let why = "must be None if spec.preserveUnknownFields is true";
        errors.push(FieldError::invalid(path.child("strategy"), strategy.clone(), why));
    }
    errors.extend(super::validate::choice(strategy, path.child("strategy"), &["None", "Webhook"]));
    if strategy != "Webhook" {
        let present = [(!config.is_null(), config_path), (!reviews.items().is_empty(), reviews_path)];
        for (_, path) in present.into_iter().filter(|(is_present, _)| *is_present) {
            errors.push(FieldError::forbidden(path, "should not be set when strategy is not set to Webhook"));
        }
        return;
    }
    if config.is_null() {
        errors.push(FieldError::required(config_path.clone(), "required when strategy is set to Webhook"));
    } else {
        validate_client_config(config, &config_path, errors);
    }
    // A bundle may be filled in later, by an injector, but a working one may not be broken.
    if old.is_some_and(|old| super::is_established(old) && ca_bundle_problem(old).is_none())
        && let Some(why) = ca_bundle_problem(crd)
    {
        errors.push(FieldError::invalid(config_path.child("caBundle"), config["caBundle"].clone(), &why));
    }
    validate_review_versions(reviews, &reviews_path, errors);
}

/// Why the webhook's `caBundle` holds no certificate. Only the frame of a certificate is looked at.
pub fn ca_bundle_problem(crd: &Value) -> Option<String> {
    let bundle =
        base64::decode(crd["spec"]["conversion"]["webhook"]["clientConfig"]["caBundle"].as_str()?).ok()?;
    let mut problem = "unable to parse bytes as PEM block";
    for block in String::from_utf8_lossy(&bundle).split("-----BEGIN ").skip(1) {
        let (label, rest) = block.split_once("-----").unwrap_or_default();
        let body =
            rest.split_once("-----END ").map(|(body, _)| base64::decode(&body.replace([' ', '\t'], "")));
        problem = match body {
            Some(Ok(der)) if label == "CERTIFICATE" => match der.as_slice() {
                [0x30, 0x81, length, content @ ..] if usize::from(*length) == content.len() => return None,
                [0x30, 0x82, high, low, content @ ..]
                    if usize::from(u16::from_be_bytes([*high, *low])) == content.len() =>
                {
                    return None;
                }
                _ => "failed to parse certificate: x509: malformed certificate",
            },
            Some(Ok(_)) => "no valid certificate authority data seen",
            _ => problem,
        };
    }
    Some(format!("unable to load root certificates: {problem}"))
}

fn validate_review_versions(versions: &Value, path: &Path, errors: &mut Vec<FieldError>) {
    if versions.items().is_empty() {
        return errors.push(FieldError::required(path.clone(), ""));
    }
    let mut seen = std::collections::BTreeSet::new();
    for (index, version) in versions.texts().enumerate() {
        let problems = if seen.insert(version) {
            names::dns1035_label(version)
        } else {
            vec!["duplicate version".into()]
        };
        errors.extend(problems.iter().map(|why| FieldError::invalid(path.index(index), version, why)));
    }
    if !seen.contains("v1") && !seen.contains("v1beta1") {
        errors.push(FieldError::invalid(
            path.clone(),
            versions.clone(),
            "must include at least one of v1, v1beta1",
        ));
    }
}
