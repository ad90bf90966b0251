//! What rules and policies leave in the trace and the audit log, which kubectl doesn't show.

use api::Detail;
use messages::trace::NoteKind::{self, *};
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

/// The kind and cost of each note about a rule.
fn outcomes(shell: &mut Shell, patch: &str) -> Vec<(NoteKind, Option<u64>)> {
    let before = shell.cluster().last_trace_id();
    shell.run(&format!("kubectl patch kite a --type=merge --dry-run=server -p '{patch}'"));
    let cluster = shell.cluster();
    let notes = cluster.traces_after(before).flat_map(|trace| trace.notes());
    let about_rules = notes.filter(|note| note.kind != Error && note.schema_path.contains("validations"));
    about_rules.map(|note| (note.kind, note.data["cost"].as_u64())).collect()
}

#[test]
fn each_rule_has_its_outcome_and_cost() {
    let mut shell = with_a_kite();
    apply(&mut shell, &CRD.replace("RULES", "[{rule: self < 3}, {rule: 10 / self >= oldSelf / 5}]"));
    let cases: [(&str, &[_]); 4] = [
        (r#"{"color": "red"}"#, &[(RuleFailed, Some(2)), (Ratcheted, None), (RulePassed, Some(5))]),
        (r#"{"size": 0}"#, &[(RulePassed, Some(2)), (RuleErrored, Some(5))]),
        (r#"{"size": null}"#, &[(RuleSkipped, Some(0)); 2]),
        (r#"{"color": 1}"#, &[(RuleSkipped, Some(0)); 2]),
    ];
    for (patch, expected) in cases {
        assert_eq!(outcomes(&mut shell, patch), expected, "{patch}");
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
