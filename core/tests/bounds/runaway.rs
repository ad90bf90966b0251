//! Work that would not end by itself.

use cluster::Unrest;
use shell::Shell;

use super::*;

const ADMINISTRATOR: &str =
    "kubectl create clusterrolebinding all --clusterrole=cluster-admin --serviceaccount=default:default";

/// For every other Operator, each makes five copies of itself.
const BREEDER: &str = "
apiVersion: crd-playground.local/v1
kind: Operator
metadata: {name: breeder}
spec:
  for: {apiVersion: crd-playground.local/v1, kind: Operator}
  children:
  - name: copies
    forEach: ${ lists.range(5) }
    template:
      apiVersion: crd-playground.local/v1
      kind: Operator
      metadata:
        name: ${ self.metadata.name }-${ item }
        annotations: {ballast: BALLAST}
      spec: ${ self.spec }
";

#[test]
fn an_operator_that_makes_operators_is_stopped_with_an_alert() {
    let mut shell = Shell::new(Options::default());
    shell.write_file("breeder.yaml", &BREEDER.replace("BALLAST", &"x".repeat(100_000)));
    assert_eq!(shell.run(ADMINISTRATOR).code, 0);
    assert_eq!(shell.run("sed s/breeder/seed/ breeder.yaml | kubectl create -f -").stderr, "");
    let before = shell.cluster().last_trace_id();
    assert_eq!(shell.run("kubectl create -f breeder.yaml").stderr, "");
    let requests = shell.cluster().last_trace_id() - before;
    assert!(requests < 2000, "{requests}");
    let alerts = shell.with_cluster(|cluster| cluster.take_alerts());
    assert!(
        alerts.iter().any(|alert| matches!(alert.unrest, Unrest::ControllersStayBusy { .. })),
        "{alerts:?}"
    );
}

#[test]
fn an_operator_beyond_the_hundredth_says_why_it_does_not_run() {
    let mut playground = playground();
    run(&mut playground, ADMINISTRATOR);
    for number in 0..=100 {
        let operator = json!({"metadata": {"name": format!("o{number}")}, "spec": {"for": {"apiVersion": "v1", "kind": "Secret"}}});
        create(&mut playground, "/apis/crd-playground.local/v1/namespaces/default/operators", operator);
    }
    assert!(run(&mut playground, "kubectl logs operator/o99").contains("watching Secret"));
    assert!(run(&mut playground, "kubectl logs operator/o100").contains("100 operators are running"));
}

#[test]
fn a_long_wait_beside_a_cron_job_skips_ahead_and_says_so() {
    let mut shell = Shell::new(Options { node: true, ..Options::default() });
    assert_eq!(shell.run("kubectl create cronjob tick --image=busybox --schedule='* * * * *'").code, 0);
    let start = shell.now_ms();
    let output = shell.run("kubectl wait --for=delete cronjob/tick --timeout=100h");
    assert!(output.stderr.contains("the rest of the wait is skipped"), "{}", output.stderr);
    assert!(output.stderr.contains("timed out waiting for the condition"), "{}", output.stderr);
    assert_eq!(shell.now_ms() - start, 100 * 3_600_000);
    assert!(shell.cluster().last_trace_id() < 6000, "{}", shell.cluster().last_trace_id());
}

#[test]
fn a_jq_filter_that_loops_is_stopped_however_deep_its_value_gets() {
    let output = playground().run("jq -n 'def f: [.] | f; f'");
    assert_eq!(
        (&*output.stderr, output.code),
        ("jq: error: the filter is still looping after 1000000 steps\n", 5)
    );
}
