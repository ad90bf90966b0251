//! From a webhook's HTTP response to its review, and the checks of an AdmissionReview.
//!
//! Mirrors `Result.Into` of `client-go/rest`, `NewGenericServerResponse` of `apimachinery/pkg/api/errors`,
//! `VerifyAdmissionResponse` of `apiserver/pkg/admission/plugin/webhook/request` and `ToStatusErr` of `…/webhook/errors`.

use serde_json::Value;

use api::{Response, Status, split_api_version};
use schema::typed::Package;
use text::go::quote;
use text::json::{self, ValueExt};
use text::{base64, yaml};

pub const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];

/// What the server reads of a review.
static REVIEWS: Package = Package::new(include_str!("reviews.types"), &[]);

/// Reads the response to the review that was `sent`.
pub fn decode(response: &Response, sent: &Value) -> Result<Value, String> {
    let content_type = response.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("Content-Type"));
    let content_type = content_type.map_or("", |(_, value)| value);
    if !(200..=206).contains(&response.status) {
        let body = response.json();
        if body["kind"] == "Status" && body["status"] == "Failure" {
            return Err(body["message"].text().into());
        }
        let is_text = content_type.is_empty() || content_type.starts_with("text/");
        let body = &response.body[..response.body.floor_char_boundary(2048)];
        return Err(http_error(response.status, if is_text { body.trim() } else { "unknown" }));
    }
    if response.body.is_empty() {
        return Err(format!(
            "0-length response with status code: {} and content type: {content_type}",
            response.status
        ));
    }
    let unidentified = |why: &str| format!("couldn't get version/kind; json parse error: {why}");
    // Whatever the content type, what does not look like JSON is read as YAML.
    let mut review = if response.body.trim_start().starts_with('{') {
        json::parse(&response.body).map_err(|error| unidentified(&error.to_string()))?
    } else {
        yaml::parse(&response.body).map_err(|error| error.to_string())?
    };
    if !review.is_object() && !review.is_null() {
        return Err(unidentified(&format!(
            r#"json: cannot unmarshal {} into Go value of type struct {{ APIVersion string "json:\"apiVersion,omitempty\""; Kind string "json:\"kind,omitempty\"" }}"#,
            json::kind_name(&review)
        )));
    }
    check_type(&review, sent)?;
    REVIEWS.get(sent["kind"].text()).decode(&mut review).map_err(|error| error.message)?;
    Ok(review)
}

/// The decoder takes a missing `apiVersion` or `kind` to be the one that it expects.
fn check_type(review: &Value, sent: &Value) -> Result<(), String> {
    let [api_version, kind] = ["apiVersion", "kind"]
        .map(|field| review[field].as_str().filter(|text| !text.is_empty()).unwrap_or(sent[field].text()));
    let (group, version) = split_api_version(api_version);
    let (sent_group, sent_version) = split_api_version(sent["apiVersion"].text());
    if sent["kind"] != kind || group != sent_group || !REVIEW_VERSIONS.contains(&version) {
        return Err(format!(
            r#"no kind {} is registered for version {} in scheme "pkg/util/webhook/client.go:71""#,
            quote(kind),
            quote(api_version)
        ));
    }
    if version != sent_version {
        return Err(format!("converting ({version}.{kind}) to ({sent_version}.{kind}): unknown conversion"));
    }
    Ok(())
}

/// `said` is the body of the response.
pub fn http_error(code: u16, said: &str) -> String {
    let message = match code {
        400 => "the server rejected our request for an unknown reason",
        401 => "the server has asked for the client to provide credentials",
        403 | 415 => said,
        404 => "the server could not find the requested resource",
        405 => "the server does not allow this method on the requested resource",
        406 if said.is_empty() || said == "unknown" => {
            "the server was unable to respond with a content type that the client supports"
        }
        406 => said,
        409 => "the server reported a conflict",
        422 => "the server rejected our request due to an error in our request",
        429 => "the server has received too many requests and has asked us to try again later",
        503 => "the server is currently unable to handle the request",
        504 => {
            "the server was unable to return a response in the time allotted, but may still be processing the request"
        }
        500.. => {
            return format!(
                "an error on the server ({}) has prevented the request from succeeding",
                quote(said)
            );
        }
        _ => {
            return format!(
                "the server responded with the status code {code} but did not return more information"
            );
        }
    };
    message.into()
}

/// A review that was sent, and the one that came back.
pub struct Answered {
    pub sent: Value,
    pub received: Value,
}

impl Answered {
    /// Reviews of `v1beta1` are taken on trust.
    pub fn is_checked(&self) -> bool {
        self.sent["apiVersion"].text().ends_with("/v1")
    }

    pub fn check_uid(&self) -> Result<(), String> {
        let expected = self.sent["request"]["uid"].text();
        let found = self.received["response"]["uid"].text();
        if self.is_checked() && expected != found {
            return Err(format!("expected response.uid={}, got {}", quote(expected), quote(found)));
        }
        Ok(())
    }

    pub fn check_kind(&self) -> Result<(), String> {
        let [expected, found] = [&self.sent, &self.received].map(|review| {
            let (group, version) = split_api_version(review["apiVersion"].text());
            format!("{group}/{version}, Kind={}", review["kind"].text())
        });
        if self.is_checked() && expected != found {
            return Err(format!("expected webhook response of {expected}, got {found}"));
        }
        Ok(())
    }

    /// The `response` of an AdmissionReview, if the server accepts it.
    pub fn into_admission_response(mut self, may_patch: bool) -> Result<Value, String> {
        if self.received["response"].is_null() {
            return Err("webhook response was absent".into());
        }
        self.check_uid()?;
        self.check_kind()?;
        let mut response = self.received.slot("response").take();
        if !self.is_checked() {
            response.set("patchType", "JSONPatch");
            if !may_patch {
                response.remove("patch");
            }
            return Ok(response);
        }
        let has_patch = !response["patch"].text().is_empty();
        let problem = match (may_patch, has_patch, response["patchType"].as_str()) {
            (true, true, None) => "webhook returned response.patch but not response.patchType",
            (true, false, Some(_)) => "webhook returned response.patchType but not response.patch",
            (true, true, Some("")) => r#"webhook returned invalid response.patchType of """#,
            (false, true, _) => "validating webhook may not return response.patch",
            (false, false, Some(_)) => "validating webhook may not return response.patchType",
            _ => return Ok(response),
        };
        Err(problem.into())
    }
}

/// The steps of a response's JSON patch.
pub fn patch(response: &Value) -> Result<Vec<Value>, String> {
    let bytes = base64::decode(response["patch"].text()).unwrap_or_default();
    if bytes.is_empty() {
        return Ok(Vec::new());
    }
    let undecodable = |why: &str| format!("received undecodable patch in webhook response: {why}");
    let mistyped = |value: &Value, go_type: &str| {
        undecodable(&format!(
            "json: cannot unmarshal {} into Go value of type jsonpatch.{go_type}",
            json::kind_name(value)
        ))
    };
    let steps = match json::parse(&String::from_utf8_lossy(&bytes)) {
        Ok(Value::Array(steps)) => steps,
        Ok(Value::Null) => Vec::new(),
        Ok(other) => return Err(mistyped(&other, "Patch")),
        Err(error) => return Err(undecodable(&error.to_string())),
    };
    if let Some(other) = steps.iter().find(|step| !step.is_object() && !step.is_null()) {
        return Err(mistyped(other, "Operation"));
    }
    match response["patchType"].text() {
        other if other != "JSONPatch" && !steps.is_empty() => {
            Err(format!("unsupported patch type {}", quote(other)))
        }
        _ => Ok(steps),
    }
}

/// The refusal for a response that is not `allowed`, from its `status`.
pub fn denial(webhook: &str, status: &Value) -> Status {
    let mut status = status.clone();
    status.set("kind", "Status");
    let mut refusal = Status::from_json(&status).unwrap_or_default();
    refusal.code = refusal.code.max(400);
    let denied = format!("admission webhook {} denied the request", quote(webhook));
    let why = if refusal.message.is_empty() { &refusal.reason } else { &refusal.message };
    let ending = if why.is_empty() { " without explanation".into() } else { format!(": {why}") };
    refusal.message = denied + &ending;
    refusal
}
