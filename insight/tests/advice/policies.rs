//! A slip in a policy gets a warning, and the policy acts as it was meant to once the slip is mended.

use crd_playground_insight::Project;
use serde_json::json;

use super::*;

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.acme.io}
spec:
  group: acme.io
  scope: Namespaced
  names: {kind: Backup, plural: backups, shortNames: [bk]}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {keep: {type: integer}}}
";

fn policy(resource: &str, expression: &str) -> String {
    format!(
        "apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {{name: p}}
spec:
  matchConstraints:
    resourceRules:
    - {{apiGroups: [acme.io], apiVersions: [v1], operations: [CREATE], resources: ['{resource}']}}
  validations:
  - expression: {expression}
"
    )
}

/// The CRD is in the file, and not applied.
fn marks(policy: &str) -> Vec<Mark> {
    problems(&format!("{policy}---{CRD}"))
}

fn refuses_a_long_backup(policy: &str) -> bool {
    let mut cluster = cluster_with_text(CRD);
    let binding = json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingAdmissionPolicyBinding",
        "metadata": {"name": "p"}, "spec": {"policyName": "p", "validationActions": ["Deny"]}});
    for (plural, object) in [("policies", text::yaml::parse(policy).unwrap()), ("policybindings", binding)] {
        let path = format!("/apis/admissionregistration.k8s.io/v1/validatingadmission{plural}");
        assert!(send(&mut cluster, "POST", &path, &object).is_success());
    }
    cluster.advance(5000);
    let backup = json!({"apiVersion": "acme.io/v1", "kind": "Backup", "metadata": {"name": "a"}, "spec": {"keep": 99}});
    create(&cluster, &backup).is_err()
}

#[test]
fn a_rule_that_names_no_plural_matches_nothing_until_it_is_fixed() {
    for name in ["backup", "Backup", "Backups", "bk", "bakcups"] {
        let text = policy(name, "object.spec.keep < 10");
        let found = marks(&text);
        assert_eq!(labels(&found), ["matches nothing"], "{name}");
        assert!(!refuses_a_long_backup(&text), "{name}");
        assert!(refuses_a_long_backup(&fixed(&text, &found[0].fixes[0])), "{name}");
    }
    let text = policy("backup/status", "object.spec.keep < 10");
    assert!(fixed(&text, &marks(&text)[0].fixes[0]).contains("[backups/status]"));
    for name in ["backups", "backups/status", "*", "*/*", "restores"] {
        assert!(marks(&policy(name, "object.spec.keep < 10")).is_empty(), "{name}");
    }
}

#[test]
fn an_expression_is_checked_against_the_kinds_of_its_rules() {
    let found = marks(&policy("backups", "object.spec.kep < 10"));
    assert_eq!(labels(&found), ["undefined field 'kep'"]);
    assert_eq!((found[0].kind, found[0].span.start.line), (MarkKind::Warning, 9));
}

#[test]
fn bindings_and_webhooks_name_plurals_too() {
    let rule = "{apiGroups: [acme.io], apiVersions: [v1], operations: [CREATE], resources: [Backup]}";
    for body in [
        format!(
            "ValidatingAdmissionPolicyBinding\nspec: {{policyName: p, validationActions: [Deny], matchResources: {{resourceRules: [{rule}]}}}}"
        ),
        format!(
            "ValidatingWebhookConfiguration\nwebhooks: [{{name: a.acme.io, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {{service: {{name: a, namespace: b}}}}, rules: [{rule}]}}]"
        ),
    ] {
        let text =
            format!("apiVersion: admissionregistration.k8s.io/v1\nmetadata: {{name: p}}\nkind: {body}\n");
        let found = marks(&text);
        assert_eq!(labels(&found), ["matches nothing"], "{text}");
        assert_eq!(fixed(&text, &found[0].fixes[0]), text.replace("[Backup]", "[backups]"));
    }
}

#[test]
fn a_role_that_names_no_plural_or_no_group_grants_nothing_until_it_is_fixed() {
    let role = |group: &str, resource: &str| {
        format!(
            "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {{name: r}}\n\
             rules: [{{apiGroups: [{group}], resources: [{resource}], verbs: [list]}}]\n"
        )
    };
    let grants = |text: &str| {
        let mut shell = Shell::new(Options::default());
        shell.write_file("all.yaml", &format!("{CRD}---\n{text}"));
        shell.run("kubectl apply -f all.yaml && kubectl create rolebinding b --role r --user ci");
        shell.run("kubectl get backups --as ci").code == 0
    };
    for text in [role("acme.io", "backup"), role("acme.io/v1", "backups")] {
        let found = marks(&text);
        assert_eq!(labels(&found), ["matches nothing"], "{text}");
        assert!(!grants(&text) && grants(&fixed(&text, &found[0].fixes[0])), "{text}");
    }
}

#[test]
fn the_default_roles_get_no_warning() {
    let roles = Shell::new(Options::default()).run("kubectl get clusterroles -o yaml").stdout;
    let found = problems(&roles);
    assert!(
        roles.contains("kind: ClusterRole") && !labels(&found).contains(&"matches nothing"),
        "{found:#?}"
    );
}

#[test]
fn a_binding_that_misspells_a_name_does_nothing_until_it_is_fixed() {
    let guard = policy("backups", "object.spec.keep < 10").replace("{name: p}", "{name: short-backups}")
        + "---\napiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n\
           metadata: {name: b}\nspec: {policyName: short-backup, validationActions: [Deny]}\n";
    let grant = "apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: b}\n\
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: clutser-admin}\n\
                 subjects: [{kind: User, name: ci}]\n";
    for (text, probe) in
        [(guard.as_str(), "kubectl create -f backup.yaml"), (grant, "kubectl get secrets --as ci")]
    {
        let succeeds = |text: &str| {
            let mut shell = Shell::new(Options::default());
            shell.write_file("all.yaml", &format!("{CRD}---\n{text}"));
            shell.write_file(
                "backup.yaml",
                "apiVersion: acme.io/v1\nkind: Backup\nmetadata: {name: a}\nspec: {keep: 99}",
            );
            assert_eq!(shell.run("kubectl apply -f all.yaml && sleep 5").code, 0);
            shell.run(probe).code == 0
        };
        let found = marks(text);
        assert_eq!(labels(&found), ["binds nothing"], "{text}");
        let mended = fixed(text, &found[0].fixes[0]);
        assert!(marks(&mended).is_empty());
        assert_ne!(succeeds(text), succeeds(&mended), "{text}");
    }
    assert!(marks(&grant.replace("clutser-admin", "defined-elsewhere")).is_empty());
}

#[test]
fn a_policy_that_reads_an_absent_field_is_told_from_one_that_says_no() {
    let advice = |expression: &str| {
        let mut shell = Shell::new(Options::default());
        let binding = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n\
                       metadata: {name: p}\nspec: {policyName: p, validationActions: [Deny]}";
        shell.write_file("all.yaml", &format!("{CRD}---\n{}---\n{binding}", policy("backups", expression)));
        assert_eq!(shell.run("kubectl apply -f all.yaml && sleep 5").code, 0);
        let files = [("a.yaml", "apiVersion: acme.io/v1\nkind: Backup\nmetadata: {name: a}\nspec: {}")];
        let cluster = shell.cluster();
        crd_playground_insight::check(&cluster, &files, &["a.yaml"]).remove(0).marks.remove(0).message
    };
    assert!(advice("object.spec.keep < 10").contains("The policy `p` reads `keep`, which is absent"));
    assert!(!advice("has(object.spec.keep) && object.spec.keep < 10").contains("absent"));
}

#[test]
fn a_policy_follows_the_crd_in_another_file() {
    let mut project = Project::new(&EMPTY, &[]);
    let mut check = |resource: &str, definition: &str| {
        let policy = policy(resource, "object.spec.days < 10");
        project.update(&EMPTY, &[("crd.yaml", definition), ("policy.yaml", &policy)]);
        project.check("policy.yaml").unwrap().marks.clone()
    };
    assert_eq!(labels(&check("backup", CRD)), ["matches nothing"]);
    assert_eq!(labels(&check("backups", CRD)), ["undefined field 'days'"]);
    assert!(check("backups", &CRD.replace("keep", "days")).is_empty());
}

#[test]
fn the_lessons_validating_policy_gets_no_warning() {
    let lesson = include_str!("../../../static/lessons/11-guard-rails.txt");
    let files = lesson.split("\n-- ").filter_map(|part| Some(part.split_once(" --\n")?.1));
    let (policies, others): (Vec<&str>, Vec<&str>) = files
        .filter(|text| text.starts_with("apiVersion"))
        .partition(|text| text.contains("kind: ValidatingAdmissionPolicy\n"));
    let definition = others.iter().find(|text| text.contains("kind: CustomResourceDefinition")).unwrap();
    assert!(!policies.is_empty());
    for policy in policies {
        assert_eq!(labels(&problems(&format!("{policy}\n---\n{definition}"))), [""; 0], "{policy}");
    }
}
