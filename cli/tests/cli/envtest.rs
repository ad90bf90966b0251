//! `envtest`'s folder and flags. tests/operator runs controller-runtime itself on them.

use std::net::TcpListener;

use crate::{Folder, Running};

const ADMIN: &str =
    "kubectl --certificate-authority apiserver.crt --client-certificate admin.crt --client-key admin.key";

/// Starts the stand-in that `envtest` writes with these options. Returns it with its administrator's kubectl.
fn start(folder: &Folder, options: &str, flags: &str) -> (Running, String) {
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    folder.write("apiserver.crt", own.cert.pem());
    folder.write("apiserver.key", own.signing_key.serialize_pem());
    let key = rcgen::KeyPair::generate().unwrap();
    let mut admin = rcgen::CertificateParams::default();
    admin.distinguished_name.push(rcgen::DnType::OrganizationName, "system:masters");
    folder.write("admin.crt", admin.self_signed(&key).unwrap().pem());
    folder.write("admin.key", key.serialize_pem());

    folder.expect(&format!("$P envtest bin {options}"), 0, &[]);
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    // The warning about the last flag comes once the port is open.
    let mut server = folder.start(&format!(
        "bin/kube-apiserver --cert-dir=. --client-ca-file admin.crt --secure-port={port} {flags} --profiling 2>&1"
    ));
    assert_eq!(server.lines.next().unwrap(), "warning: --profiling=true is not supported, and has no effect");
    (server, format!("{ADMIN} --server https://127.0.0.1:{port}"))
}

#[test]
fn writes_programs_that_answer_help_and_replaces_no_others() {
    let folder = Folder::new();
    for _ in 0..2 {
        let printed = folder.expect("$P envtest \"it's here\" --kubernetes 1.37", 0, &[]);
        assert_eq!(printed.trim_end(), folder.path("it's here").canonicalize().unwrap().to_str().unwrap());
    }
    folder.expect("it*/etcd --help", 0, &["--listen-client-urls"]);
    folder.expect("it*/kube-apiserver --help", 0, &["--secure-port"]);
    folder.expect("it*/kube-apiserver --version", 0, &["Kubernetes v1.37."]);
    folder.expect("it*/kubectl version --client", 0, &["Client Version"]);
    // No machine has this address, which is reserved for examples.
    folder.expect("it*/kube-apiserver --bind-address=192.0.2.1", 2, &["not a loopback address"]);
    folder.expect("it*/etcd --listen-client-urls=http://192.0.2.1:2379", 2, &["not on loopback"]);
    folder.expect(
        "it*/kube-apiserver --secure-port=0 --cert-dir=absent",
        2,
        &["cannot read absent/apiserver.crt"],
    );

    folder.write("real/kube-apiserver", "a real one");
    folder.expect("$P envtest real", 2, &["kube-apiserver exists"]);
    assert_eq!(folder.read("real/kube-apiserver"), "a real one");
    assert!(!folder.path("real/etcd").exists());
}

#[test]
fn controllers_run_on_request() {
    let folder = Folder::new();
    let (_server, kubectl) = start(&folder, "--controllers", "--etcd-servers=http://127.0.0.1:1");
    folder.expect(&format!("{kubectl} create namespace a"), 0, &[]);
    folder.expect(&format!("{kubectl} delete namespace a --timeout 1m"), 0, &["deleted"]);
    folder.expect(&format!("{kubectl} get nodes"), 0, &["No resources found"]);

    let (_server, kubectl) = start(&folder, "--node", "");
    folder.expect(&format!("{kubectl} create deployment web --image nginx"), 0, &[]);
    folder.expect(&format!("{kubectl} rollout status deployment/web --timeout 1m"), 0, &["successfully"]);
}

#[test]
fn admission_plugins_and_the_range_of_services_follow_the_flags() {
    let folder = Folder::new();
    let run = "run a --image nginx -n absent -o jsonpath={.spec.tolerations}{.spec.priority}";
    let (_server, kubectl) = start(&folder, "", "--disable-admission-plugins=NamespaceLifecycle");
    folder.expect(&format!("{kubectl} {run}"), 1, &["error looking up service account absent/default"]);

    let flags = "--disable-admission-plugins=NamespaceLifecycle,ServiceAccount \
        --disable-admission-plugins DefaultTolerationSeconds --service-cluster-ip-range=172.20.0.0/29";
    let (_server, kubectl) = start(&folder, "", flags);
    assert_eq!(folder.run(&format!("{kubectl} {run}")), (0, "0".into()));
    let create = "create service clusterip a --tcp 80 -o jsonpath={.spec.clusterIP}";
    folder.expect(&format!("{kubectl} {create}"), 0, &["172.20.0."]);
}
