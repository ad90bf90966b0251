//! Targets for what a real webhook sends: its certificate and its responses.

use std::sync::{Arc, LazyLock};

use api::{Request, Response, media};
use cluster::outbound::Reach;
use cluster::{Cluster, Nodes};
use text::json::ValueExt;
use text::time::Time;

/// The command line is a program without a library.
#[path = "../../../cli/src/serve/x509.rs"]
#[allow(dead_code)]
mod x509;

const CONFIGURATION: &str = "
metadata: {name: a}
webhooks:
- name: a.example.com
  clientConfig: {url: 'https://example.com/'}
  rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  sideEffects: None
  admissionReviewVersions: [v1]";

const CRD: &str = "
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: things, kind: Thing}
  conversion:
    strategy: Webhook
    webhook: {clientConfig: {url: 'https://example.com/'}, conversionReviewVersions: [v1]}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}";

static PREPARED: LazyLock<Cluster> = LazyLock::new(|| {
    let mut cluster = Cluster::new(Time(0), 0, Nodes::None);
    for (path, body) in [
        ("/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", CONFIGURATION),
        ("/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations", CONFIGURATION),
        ("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", CRD),
        ("/apis/example.com/v1/things", "{apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}"),
    ] {
        let response = cluster.request(&Request::new("POST", path).with_body(media::YAML, body));
        assert!(response.is_success(), "{}", response.body);
    }
    cluster
});

pub fn certificate(der: &[u8]) {
    drop(x509::Certificate::parse(der));
}

/// `STATUS CONTENT-TYPE` on a line, and then the body, in which `UID` stands for the review's. No call leaves the process.
pub fn webhook(text: &str) {
    let (head, body) = text.split_once('\n').unwrap_or((text, ""));
    let (status, content_type) = head.split_once(' ').unwrap_or((head, ""));
    let (status, content_type, body) =
        (status.parse().unwrap_or(200), content_type.to_owned(), body.to_owned());
    let mut cluster = PREPARED.clone();
    cluster.call_out(
        Reach { every_url: true, ..Reach::default() },
        Some(Arc::new(move |_, call| {
            let review = text::json::parse(&call.body).expect("a review is JSON");
            Ok(Response::new(status, &content_type, body.replace("UID", review["request"]["uid"].text())))
        })),
    );
    let before = cluster.revision();
    let create = Request::new("POST", "/api/v1/namespaces/default/configmaps");
    let response = cluster.request(&create.with_body(media::YAML, "{metadata: {name: a}, data: {a: b}}"));
    assert!(response.is_success() || cluster.revision() == before, "a refused request changed the store");
    cluster.request(&Request::new("GET", "/apis/example.com/v2/things"));
}
