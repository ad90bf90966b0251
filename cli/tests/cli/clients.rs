//! `serve`, under the real kubectl and Helm.

use std::os::unix::fs::PermissionsExt;

use crate::{Folder, jar};

#[test]
fn only_the_holder_of_the_kubeconfig_gets_in() {
    let folder = Folder::new();
    let mut server = folder.serve("");
    assert_eq!(folder.path("kubeconfig").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let kubeconfig = folder.read("kubeconfig");
    assert!(kubeconfig.contains("server: https://127.0.0.1:"));
    folder.expect("kubectl get --raw /readyz", 0, &["ok"]);
    folder.expect("kubectl get --raw /api --token wrong", 1, &["You must be logged in"]);
    folder.expect("kubectl get namespaces --as ann", 1, &["Forbidden"]);

    folder.run(&format!("kill {}", server.child.id()));
    assert!(server.child.wait().unwrap().success() && !folder.path("kubeconfig").exists());
    folder.write("kubeconfig", &kubeconfig);
    let _next = folder.serve("");
    assert_ne!(
        folder.read("kubeconfig").split_once("token:").unwrap().1,
        kubeconfig.split_once("token:").unwrap().1
    );
}

#[test]
fn refuses_to_start_over_another_kubeconfig_or_with_a_bad_object() {
    let folder = Folder::new();
    folder.write("mine", "apiVersion: v1\nkind: Config\n");
    folder.expect("$P serve --kubeconfig mine", 2, &["exists"]);
    assert_eq!(folder.read("mine"), "apiVersion: v1\nkind: Config\n");
    folder.write("a.yaml", jar("a", "count: 7"));
    folder.expect("$P serve -f a.yaml -f crd.yaml", 2, &["cannot apply a.yaml", "seven is unlucky"]);
}

#[test]
fn kubectl_applies_a_kustomization_and_watches() {
    let folder = Folder::new();
    let _server = folder.serve("-f crd.yaml");
    folder.expect(
        "kubectl apply -k $FIXTURES/overlay",
        0,
        &["configmap/winter-recipe created", "jar.shop.example.com/winter-jam created"],
    );
    let mut watch = folder.start("kubectl get jars --watch --output-watch-events --no-headers");
    let mut next = || watch.lines.next().unwrap().split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    assert_eq!(next(), "ADDED winter-jam 2");
    folder.expect(
        r#"kubectl patch jar winter-jam --type merge -p '{"spec":{"count":3,"odd":1}}'"#,
        0,
        &["Warning: unknown field"],
    );
    assert_eq!(next(), "MODIFIED winter-jam 3");
    folder.expect("kubectl delete -k $FIXTURES/overlay", 0, &[]);
    assert_eq!(next(), "DELETED winter-jam 3");
    folder.expect("kubectl explain jars.spec", 0, &["count\t<integer> -required-"]);
}

#[test]
fn kubectl_sends_protobuf_and_reads_pages() {
    let folder = Folder::new();
    let _server = folder.serve("--node");
    folder.expect("kubectl create configmap a --from-literal k=v -o jsonpath={.data}", 0, &[r#"{"k":"v"}"#]);
    folder.expect("kubectl create role reader --verb get --resource configmaps", 0, &[]);
    folder.expect("kubectl create rolebinding reader --role reader --user ann", 0, &[]);
    folder.expect("kubectl auth can-i get configmaps --as ann", 0, &["yes"]);
    folder.expect(
        "kubectl create service clusterip web --tcp 80:http -o jsonpath={..targetPort}",
        0,
        &["http"],
    );
    folder.expect(
        "kubectl create deployment web --image nginx --replicas 2 && kubectl rollout status deployment/web",
        0,
        &["successfully"],
    );
    assert_eq!(
        folder.run("kubectl get namespaces -o name --chunk-size 1"),
        folder.run("kubectl get namespaces -o name")
    );
}

#[test]
fn a_watcher_that_stops_reading_holds_nobody_up() {
    let folder = Folder::new();
    let _server = folder.serve("");
    folder.expect("kubectl create configmap first", 0, &[]);
    let mut stalled = folder.start("kubectl get --raw '/api/v1/configmaps?watch=true'");
    assert!(stalled.lines.next().unwrap().contains("ADDED"));
    // Far more than a pipe and a socket hold.
    let map = |n| {
        format!(
            r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"m{n}"}},"data":{{"a":"{}"}}}}"#,
            "x".repeat(500_000)
        )
    };
    folder.write("maps.json", (0..40).map(map).collect::<String>());
    folder.expect("kubectl create -f maps.json", 0, &["configmap/m39 created"]);
    drop(stalled);
    folder.expect("kubectl delete configmap m39", 0, &["deleted"]);
}

#[test]
fn helm_installs_upgrades_and_uninstalls_a_chart_with_crds() {
    let folder = Folder::new();
    let _server = folder.serve("");
    let count = "kubectl get jar plum -n shop -o jsonpath={.spec.count}";
    folder.expect(
        "helm install plum $FIXTURES/chart -n shop --create-namespace --wait --timeout 1m",
        0,
        &["STATUS: deployed"],
    );
    assert_eq!(folder.run(count), (0, "1".into()));
    folder.expect("helm upgrade plum $FIXTURES/chart -n shop --set count=7", 1, &["seven is unlucky"]);
    folder.expect("helm upgrade plum $FIXTURES/chart -n shop --set count=2", 0, &["REVISION: 3"]);
    assert_eq!(folder.run(count), (0, "2".into()));
    folder.expect("helm uninstall plum -n shop --wait --timeout 1m", 0, &["uninstalled"]);
    folder.expect("kubectl get jars,secrets -n shop", 0, &["No resources found"]);
}
