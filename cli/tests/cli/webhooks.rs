//! What `serve` does with real webhooks beyond a real server. tests/operator has what both do.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use serde_json::{Value, json};
use text::base64;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::Folder;

/// Labels every object with the user who sent it, but for a Pod of the image `banned`.
struct Webhook {
    port: u16,
    ca_bundle: String,
}

impl Webhook {
    fn start(name: &str) -> Webhook {
        let own = rcgen::generate_simple_self_signed([name.into()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        #[expect(deprecated, reason = "the tests have one provider, so the default is clear")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            for socket in listener.incoming() {
                drop(answer(StreamOwned::new(
                    ServerConnection::new(config.clone()).unwrap(),
                    socket.unwrap(),
                )));
            }
        });
        Webhook { port, ca_bundle: base64::encode(own.cert.pem().as_bytes()) }
    }

    fn configuration(&self, mut client: Value) -> String {
        client["caBundle"] = self.ca_bundle.as_str().into();
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]});
        let webhook = json!({
            "name": "pods.example.com", "clientConfig": client, "rules": [rule],
            "sideEffects": "None", "admissionReviewVersions": ["v1"],
        });
        json!({
            "apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": "pods"}, "webhooks": [webhook],
        })
        .to_string()
    }
}

/// As the simplest servers do, it gives no length, and closes the connection without TLS's farewell.
fn answer(stream: impl Read + Write) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    while !reader.by_ref().lines().next().transpose()?.unwrap_or_default().is_empty() {}
    let mut review: Value =
        serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_reader(&mut reader))?;
    let request = review["request"].take();
    let patch = json!([{"op": "add", "path": "/metadata/annotations", "value": {"by": request["userInfo"]["username"]}}]);
    review["response"] = json!({
        "uid": request["uid"],
        "allowed": request["object"]["spec"]["containers"][0]["image"] != "banned",
        "patchType": "JSONPatch",
        "patch": base64::encode(patch.to_string().as_bytes()),
    });
    reader.get_mut().write_all(format!("HTTP/1.0 200 OK\r\n\r\n{review}").as_bytes())?;
    reader.get_mut().flush()
}

const POD: &str =
    "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: nginx}]}}";

#[test]
fn a_service_is_called_at_its_port_under_its_own_name_from_the_first_file_on() {
    let folder = Folder::new();
    let service = json!({"service": {"namespace": "system", "name": "hook"}});
    let webhook = Webhook::start("hook.system.svc");
    folder.write("hook.json", webhook.configuration(service.clone()));
    folder.write("pod.yaml", format!("---\n{POD}"));
    let _server =
        folder.serve(&format!("--webhook-service system/hook={} -f hook.json -f pod.yaml", webhook.port));
    folder.expect("kubectl get pod a -o jsonpath={.metadata.annotations.by}", 0, &["kubernetes-admin"]);

    let misnamed = Webhook::start("localhost");
    folder.write("hook.json", misnamed.configuration(service));
    let _server = folder.serve(&format!("--webhook-service system/hook={} -f hook.json", misnamed.port));
    folder.expect(
        "kubectl create -f pod.yaml",
        1,
        &["certificate is valid for localhost, not hook.system.svc"],
    );
    folder.expect("$P serve --webhook-service hook:9443", 2, &["NAMESPACE/NAME=PORT"]);
}

#[test]
fn the_requests_of_controllers_pass_the_webhook_too() {
    let folder = Folder::new();
    let webhook = Webhook::start("localhost");
    folder.write(
        "hook.json",
        webhook.configuration(json!({"url": format!("https://localhost:{}", webhook.port)})),
    );
    let mut server = folder.serve("--node -f hook.json 2>&1");
    folder.expect("kubectl create deployment web --image nginx --replicas 3", 0, &[]);
    folder.expect("kubectl rollout status deployment/web --timeout 2m", 0, &["successfully"]);
    let senders = folder.expect("kubectl get pods -o jsonpath={.items[*].metadata.annotations.by}", 0, &[]);
    assert_eq!(senders.split(' ').count(), 3, "{senders}");

    folder.expect("kubectl create deployment bad --image banned", 0, &[]);
    let line = server.lines.find(|line| line.contains("refused at Mutate")).unwrap();
    assert!(
        line.ends_with(r#"admission webhook "pods.example.com" denied the request without explanation"#),
        "{line}"
    );
    folder.expect("kubectl get pods -l app=bad", 0, &["No resources found"]);
}
