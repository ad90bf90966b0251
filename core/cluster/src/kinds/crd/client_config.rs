//! The `clientConfig` of a conversion webhook, and of an admission webhook.
//!
//! Mirrors `apiserver/pkg/util/webhook`: `ValidateWebhookURL` and `ValidateWebhookService`.

use api::{FieldError, Path, names};
use text::base64;
use text::url::Url;

use super::definition::ClientConfig;

/// Checks where a webhook is.
pub fn validate_client_config(config: &ClientConfig, path: &Path, errors: &mut Vec<FieldError>) {
    match (&config.url, &config.service) {
        (Some(url), None) => validate_url(url, &path.child("url"), errors),
        (None, Some(service)) => {
            let path = path.child("service");
            // Kubernetes mixes the two up.
            if service.namespace.is_empty() {
                errors.push(FieldError::required(path.child("name"), ""));
            }
            if service.name.is_empty() {
                errors.push(FieldError::required(path.child("namespace"), ""));
            }
            if !(1..=65535).contains(&service.port) {
                let why = "port is not valid: must be between 1 and 65535, inclusive";
                errors.push(FieldError::invalid(path.child("port"), service.port, why));
            }
            let route = service.path.as_deref().unwrap_or_default();
            for why in route_problems(route) {
                errors.push(FieldError::invalid(path.child("path"), route, &why));
            }
        }
        _ => errors.push(FieldError::required(path.clone(), "exactly one of url or service is required")),
    }
}

/// Why the webhook's `caBundle` holds no certificate. Only the frame of a certificate is looked at.
pub fn ca_bundle_problem(config: &ClientConfig) -> Option<String> {
    let bundle = base64::decode(config.ca_bundle.as_ref().filter(|bundle| !bundle.is_empty())?).ok()?;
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
