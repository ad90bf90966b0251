//! The process of `serve`: its signals, its kubeconfig, its connections and its log.

use std::io::Read;
use std::net::TcpStream;

use crate::{Folder, Running, jar};

fn signal(folder: &Folder, server: &Running, name: &str) {
    folder.expect(&format!("kill -{name} {}", server.child.id()), 0, &[]);
}

fn stop(folder: &Folder, mut server: Running, name: &str) {
    signal(folder, &server, name);
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_hangup_cleans_up_unless_it_is_ignored() {
    let folder = Folder::new();
    stop(&folder, folder.serve(""), "HUP");
    assert!(!folder.path("kubeconfig").exists());

    let mut server = folder.start("nohup $P serve --kubeconfig kubeconfig");
    server.lines.next();
    signal(&folder, &server, "HUP");
    folder.expect("kubectl get --raw /readyz", 0, &["ok"]);
}

#[test]
fn removes_only_its_own_kubeconfig() {
    let folder = Folder::new();
    let first = folder.serve("");
    let second = folder.serve("--context playground");
    stop(&folder, first, "TERM");
    folder.expect("kubectl --context playground get --raw /readyz", 0, &["ok"]);
    assert!(!folder.read("kubeconfig").contains("kind-kind"));

    folder.expect("kubectl config set-cluster mine --server https://127.0.0.1:1", 0, &[]);
    stop(&folder, second, "TERM");
    folder.expect("kubectl config get-clusters", 0, &["mine"]);
}

#[test]
fn closes_a_connection_that_never_shakes_hands() {
    let folder = Folder::new();
    let _server = folder.serve("");
    let url = folder.expect("kubectl config view -o jsonpath={..server}", 0, &[]);
    let mut idle = TcpStream::connect(url.trim_start_matches("https://")).unwrap();
    assert_eq!(idle.read(&mut [0]).unwrap(), 0);
}

#[test]
fn logs_refusals_and_on_demand_every_request() {
    let folder = Folder::new();
    folder.write("a.yaml", jar("a", "count: 7"));
    let mut server = folder.serve("-f crd.yaml 2>&1");
    folder.expect("kubectl get jars", 0, &[]);
    folder.expect("kubectl create -f a.yaml", 1, &[]);
    let line = server.lines.find(|line| line.contains("/jars")).unwrap();
    assert!(line.starts_with("422 POST /apis/shop.example.com/v1/namespaces/default/jars"), "{line}");
    assert!(line.contains("by kubernetes-admin (kubectl) refused at Validate: "), "{line}");
    assert!(line.ends_with("seven is unlucky"), "{line}");
    folder.expect("kubectl get --raw /api --token wrong", 1, &[]);
    assert_eq!(server.lines.next().unwrap(), "401 GET /api refused at Authenticate: Unauthorized");

    let mut server = folder.serve("--log-requests 2>&1");
    folder.expect("kubectl get --raw /version", 0, &[]);
    assert_eq!(server.lines.nth(1).unwrap(), "200 GET /version by kubernetes-admin (kubectl)");
}

#[test]
fn a_log_that_nobody_reads_holds_nobody_up() {
    let folder = Folder::new();
    let _server = folder.serve("2>&1");
    // Far more than a pipe holds.
    let names: Vec<_> = (0..100).map(|n| format!("{n}{}", "x".repeat(1000))).collect();
    folder.expect(&format!("kubectl get configmaps {}", names.join(" ")), 1, &["\"99x"]);
}

#[test]
fn a_watcher_gets_a_backlog_of_many_batches_whole_and_in_order() {
    const CHANGES: usize = 12;
    let folder = Folder::new();
    let _server = folder.serve("");
    folder.write("big", "x".repeat(500_000));
    let created =
        folder.expect("kubectl create configmap big --from-file big -o jsonpath={..resourceVersion}", 0, &[]);
    for change in 0..CHANGES {
        folder.expect(&format!("kubectl label configmap big --overwrite change={change}"), 0, &[]);
    }
    let mut watcher =
        folder.start(&format!("kubectl get --raw '/api/v1/configmaps?watch=true&resourceVersion={created}'"));
    for change in 0..CHANGES {
        let event: serde_json::Value = serde_json::from_str(&watcher.lines.next().unwrap()).unwrap();
        assert_eq!(event["object"]["metadata"]["labels"]["change"], change.to_string());
    }
}
