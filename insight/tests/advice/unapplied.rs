//! What the marks say of the difference between the files and the cluster is what Apply then meets.

use messages::editor::FileReport;

use super::*;
use crate::generate::Generator;

#[test]
fn the_note_stands_just_where_applying_the_crd_changes_an_objects_verdict() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in seeds(12) {
        let mut generator = Generator::new(seed);
        let definitions = [generator.definition(), generator.definition()];
        let [applied, written] = [0, 1].map(|index| cluster_with(&definitions[index]).unwrap());
        let definition = text::yaml::to_string(&definitions[1]).unwrap();
        for index in 0..8 {
            let object = generator.object(&definitions[index % 2]["spec"]["versions"][0], "a");
            let text = text::yaml::to_string(&object).unwrap();
            let files = [("crd.yaml", definition.as_str()), ("a.yaml", &text)];
            let marks =
                crd_playground_insight::check(&applied, &files, &["crd.yaml", "a.yaml"]).remove(1).marks;
            let note = marks.iter().find(|mark| mark.label == "the applied CRD differs");
            let says_accepted = note.map(|note| note.message.contains("the cluster accepts"));

            let [now, later] = [&applied, &written].map(|cluster| create(cluster, &object).is_ok());
            assert_eq!(says_accepted, (now != later).then_some(now), "seed {seed}\n{text}");
            seen.insert(says_accepted);
        }
    }
    assert_eq!(seen.len(), 3);
}

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {size: large}\n";

fn report(shell: &Shell, text: &str) -> FileReport {
    crd_playground_insight::check(&shell.cluster(), &[("a.yaml", text)], &["a.yaml"]).remove(0)
}

#[test]
fn a_file_counts_as_applied_just_while_kubectl_diff_finds_nothing() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {size: large}\n";
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec: {hard: {cpu: 2000m}}\n";
    for (text, patch) in [
        (SETTINGS, r#"{"data": {"size": "small"}}"#),
        (secret, r#"{"stringData": {"size": "small"}}"#),
        (quota, r#"{"spec": {"hard": {"cpu": "3"}}}"#),
    ] {
        let mut shell = Shell::new(Options::default());
        shell.write_file("a.yaml", text);
        for (line, expected) in [
            ("kubectl apply -f a.yaml", true),
            ("kubectl label -f a.yaml by=others", true),
            (&format!("kubectl patch -f a.yaml --type merge -p '{patch}'"), false),
            ("kubectl apply -f a.yaml", true),
        ] {
            assert_eq!(shell.run(line).code, 0, "{line}");
            let has_no_diff = shell.run("kubectl diff -f a.yaml").code == 0;
            assert_eq!((report(&shell, text).applied, has_no_diff), (expected, expected), "{line}\n{text}");
        }
    }
}

#[test]
fn a_file_that_was_saved_from_the_cluster_can_count_as_applied() {
    let mut shell = Shell::new(Options::default());
    shell.write_file("a.yaml", SETTINGS);
    let saved = shell.run("kubectl apply -f a.yaml -o yaml").stdout;
    let text = fixed(&saved, &report(&shell, &saved).marks[0].fixes[0]).replace("size: large", "size: small");
    assert!(text.contains("last-applied-configuration") && !report(&shell, &text).applied);
    shell.write_file("a.yaml", &text);
    shell.run("kubectl apply -f a.yaml");
    assert!(report(&shell, &text).applied);
}

#[test]
fn a_refusal_is_an_error_only_if_apply_has_something_to_send() {
    let unreachable = "apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: away}
webhooks:
- name: away.example.com
  sideEffects: None
  admissionReviewVersions: [v1]
  clientConfig: {service: {name: away, namespace: default}}
  rules: [{apiGroups: [''], apiVersions: [v1], operations: [UPDATE], resources: [configmaps]}]
";
    let mut shell = Shell::new(Options::default());
    shell.write_file("a.yaml", &[SETTINGS, unreachable].join("---\n"));
    assert_eq!(shell.run("kubectl apply -f a.yaml && sleep 5").code, 0);
    for (text, kind, code) in
        [(SETTINGS, MarkKind::Warning, 0), (&SETTINGS.replace("large", "small"), MarkKind::Error, 1)]
    {
        assert_eq!(report(&shell, text).marks[0].kind, kind);
        shell.write_file("a.yaml", text);
        assert_eq!(shell.run("kubectl apply -f a.yaml").code, code);
    }
}
