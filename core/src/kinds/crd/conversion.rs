//! `spec.conversion`. Errors name its fields as the server's internal type does, without `webhook`.

use serde_json::Value;

use crate::api::{FieldError, Path, names};
use crate::text::base64;
use crate::text::json::ValueExt;
use crate::text::url::Url;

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
        validate_client_config(config, &config_path, ["name", "namespace"], errors);
    }
    // A bundle may be filled in later, by an injector, but a working one may not be broken.
    if old.is_some_and(|old| super::is_established(old) && ca_bundle_problem(old).is_none())
        && let Some(why) = ca_bundle_problem(crd)
    {
        errors.push(FieldError::invalid(config_path.child("caBundle"), config["caBundle"].clone(), &why));
    }
    validate_review_versions(reviews, &reviews_path, errors);
}

/// Checks where a webhook is. `service_fields` are the fields whose absence is reported as that of
/// `namespace` and of `name`: for a CRD, the server mixes them up.
pub fn validate_client_config(
    config: &Value,
    path: &Path,
    service_fields: [&str; 2],
    errors: &mut Vec<FieldError>,
) {
    match (config["url"].as_str(), config.get("service")) {
        (Some(url), None) => validate_url(url, &path.child("url"), errors),
        (None, Some(service)) => {
            let path = path.child("service");
            for (field, reported) in service_fields.into_iter().zip(["namespace", "name"]).rev() {
                if service[field].text().is_empty() {
                    errors.push(FieldError::required(path.child(reported), ""));
                }
            }
            if !matches!(service["port"].as_i64(), Some(1..=65535)) {
                let why = "port is not valid: must be between 1 and 65535, inclusive";
                errors.push(FieldError::invalid(path.child("port"), service["port"].clone(), why));
            }
            let route = service["path"].text();
            errors.extend(
                route_problems(route).iter().map(|why| FieldError::invalid(path.child("path"), route, why)),
            );
        }
        _ => errors.push(FieldError::required(path.clone(), "exactly one of url or service is required")),
    }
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

fn validate_url(text: &str, path: &Path, errors: &mut Vec<FieldError>) {
    const FORM: &str = "; desired format: https://host[/path]";
    let url = match Url::parse(text) {
        Ok(url) => url,
        Err(why) => {
            return errors
                .push(FieldError::required(path.clone(), &format!("url must be a valid URL: {why}{FORM}")));
        }
    };
    for (is_wrong, part, why, form) in [
        (url.scheme != "https", url.scheme, "'https' is the only allowed URL scheme", FORM),
        (url.host.is_empty(), url.host, "host must be specified", FORM),
        (
            url.user.is_some(),
            url.user.unwrap_or_default(),
            "user information is not permitted in the URL",
            "",
        ),
        (!url.fragment.is_empty(), url.fragment, "fragments are not permitted in the URL", ""),
        (!url.raw_query.is_empty(), url.raw_query, "query parameters are not permitted in the URL", ""),
    ] {
        if is_wrong {
            errors.push(FieldError::invalid(path.clone(), part, &[why, form].concat()));
        }
    }
}

fn route_problems(route: &str) -> Vec<String> {
    let mut problems = Vec::new();
    let mut chars = route.chars();
    match chars.next() {
        None | Some('/') if chars.as_str().is_empty() => return problems,
        Some('/') => {}
        _ => problems.push("must start with a '/'".into()),
    }
    let segments = chars.as_str();
    for (index, segment) in segments.strip_suffix('/').unwrap_or(segments).split('/').enumerate() {
        match segment {
            "" => problems.push(format!("segment[{index}] may not be empty")),
            _ => problems.extend(
                names::dns1123_subdomain(segment).iter().map(|why| format!("segment[{index}]: {why}")),
            ),
        }
    }
    problems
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
