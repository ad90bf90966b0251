//! What rules and policies leave in the trace and the audit log, which kubectl doesn't show.

use api::trace::RuleOutcome::{self, Errored, Failed, Passed, Skipped};
use api::trace::SkipReason::{BlockingErrors, FieldAbsent};
use api::{Detail, Release};
use shell::{Options, Shell};

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            color: {type: string}
            size: {type: integer, x-kubernetes-validations: RULES}
";

const POLICY: &str = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [UPDATE], resources: [kites]}]
  validations: [{expression: 'true'}, {expression: object.size < 9, message: too large}]
  auditAnnotations: [{key: size, valueExpression: string(object.size)}, {key: nothing, valueExpression: 'null'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: watch}
spec: {policyName: small, validationActions: [Audit]}
";

fn apply(shell: &mut Shell, text: &str) {
    shell.write_file("a.yaml", text);
    assert_eq!(shell.run("kubectl apply -f a.yaml").stderr, "");
}

fn with_a_kite() -> Shell {
    let mut shell = Shell::new(Options::default());
    shell.with_cluster(|cluster| cluster.set_detail(Detail::Notes));
    apply(&mut shell, &CRD.replace("RULES", "[]"));
    apply(&mut shell, "{apiVersion: example.com/v1, kind: Kite, metadata: {name: a}, size: 5}");
    shell
}

/// The outcome and cost of each rule, and how many errors were ratcheted.
fn outcomes(shell: &mut Shell, patch: &str) -> (Vec<(RuleOutcome, u64)>, usize) {
    shell.run(&format!("kubectl patch kite a --type=merge --dry-run=server -p '{patch}'"));
    let cluster = shell.cluster();
    let trace = cluster.traces_after(0).filter(|trace| trace.method == "PATCH").last().unwrap();
    (trace.rules().map(|run| (run.outcome.clone(), run.cost)).collect(), trace.ratcheted().count())
}

#[test]
fn each_rule_has_its_outcome_and_cost() {
    let mut shell = with_a_kite();
    apply(&mut shell, &CRD.replace("RULES", "[{rule: self < 3}, {rule: 10 / self >= oldSelf / 5}]"));
    let failed = Failed { message: "failed rule: self < 3".into() };
    let errored = Errored { message: "division by zero".into() };
    let cases = [
        (r#"{"color": "red"}"#, vec![(failed, 2), (Passed, 5)], 1),
        (r#"{"size": 0}"#, vec![(Passed, 2), (errored, 5)], 0),
        (r#"{"size": null}"#, vec![(Skipped(FieldAbsent), 0); 2], 0),
        (r#"{"color": 1}"#, vec![(Skipped(BlockingErrors), 0); 2], 0),
    ];
    for (patch, runs, ratcheted) in cases {
        assert_eq!(outcomes(&mut shell, patch), (runs, ratcheted), "{patch}");
    }
}

#[test]
fn an_audited_failure_is_let_through_and_recorded() {
    let mut shell = with_a_kite();
    apply(&mut shell, POLICY);
    assert_eq!(shell.run(r#"kubectl patch kite a --type=merge -p '{"size": 9}'"#).stderr, "");
    let audit = shell.cluster().audit();
    let annotations = &audit.iter().rfind(|event| event["verb"] == "patch").unwrap()["annotations"];
    assert_eq!(annotations["small/size"], "9");
    assert_eq!(annotations.get("small/nothing"), None);
    assert_eq!(
        annotations["validation.policy.admission.k8s.io/validation_failure"],
        r#"[{"message":"too large","policy":"small","binding":"watch","expressionIndex":1,"validationActions":["Audit"]}]"#
    );
}

#[test]
fn since_1_37_the_audit_log_has_every_failure() {
    for (release, expected) in [(Release::V1_36, vec![0]), (Release::V1_37, vec![0, 1])] {
        let mut shell = Shell::with_release(release, Options::default());
        apply(&mut shell, &CRD.replace("RULES", "[]"));
        apply(&mut shell, &POLICY.replace("'true'", "'false'").replace("UPDATE", "CREATE"));
        apply(&mut shell, "{apiVersion: example.com/v1, kind: Kite, metadata: {name: a}, size: 9}");
        let audit = shell.cluster().audit();
        let annotations = &audit.iter().rfind(|event| event["verb"] == "create").unwrap()["annotations"];
        let failures = annotations["validation.policy.admission.k8s.io/validation_failure"].as_str().unwrap();
        let failures: Vec<serde_json::Value> = serde_json::from_str(failures).unwrap();
        let indexes: Vec<_> = failures.iter().map(|failure| failure["expressionIndex"].clone()).collect();
        assert_eq!(indexes, expected, "{release}");
    }
}

#[test]
fn a_stored_rule_keeps_the_library_that_a_new_one_may_not_use() {
    let crd = |rules: &str| CRD.replace("RULES", rules);
    let stored = "{rule: '[self, 3].sort()[0] == self'}";
    let mut newer = Shell::with_release(Release::V1_35, Options::default());
    apply(&mut newer, &crd(&format!("[{stored}]")));
    let mut shell = Shell::with_release(Release::V1_34, Options::default());
    shell.with_cluster(|cluster| cluster.import(&newer.cluster().export())).unwrap();

    apply(&mut shell, &crd(&format!("[{{rule: self > 0}}, {stored}]")));
    apply(&mut shell, "{apiVersion: example.com/v1, kind: Kite, metadata: {name: a}, size: 2}");
    let refusal = shell.run(r#"kubectl patch kite a --type=merge -p '{"size": 4}'"#).stderr;
    assert!(refusal.contains("failed rule: [self, 3].sort()"), "{refusal}");

    shell.write_file("a.yaml", &crd(&format!("[{}]", stored.replace('3', "4"))));
    let refusal = shell.run("kubectl apply -f a.yaml").stderr;
    assert!(refusal.contains("undeclared reference to 'sort'"), "{refusal}");
}
