//! Commands that are easy to draw wrongly.

use api::Stage;
use messages::trace::{Ending, Outcome, RequestSummary, Sender};
use shell::{Options, Shell};

use super::{Page, Shown};

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: apps, kind: App}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: 9}, picture: {type: string}}}}
    - name: v2
      served: true
      storage: false
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}, image: {type: string}}}}
";

const BY_WEBHOOK: &str = "{strategy: Webhook, webhook: {conversionReviewVersions: [v1], \
    clientConfig: {service: {namespace: default, name: converter}}}}";

const CONVERTER: &str = "\
apiVersion: crd-playground.local/v1
kind: Webhook
metadata: {name: converter}
spec:
  handlers:
    - convert:
        - {from: v1, to: v2, patch: {image: '${ object.?picture }', picture: '${ remove }'}}
";

fn app(name: &str, field: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: App\nmetadata: {{name: {name}}}\n{field}\n")
}

impl Page {
    fn with_crd(crd: &str) -> Self {
        let mut page = Self::new(Shell::new(Options::default()));
        page.apply("crd.yaml", crd);
        page
    }

    fn run(&mut self, line: &str) -> Shown {
        self.shell.run(line);
        self.update()
    }

    fn apply(&mut self, name: &str, text: &str) -> Shown {
        self.shell.write_file(name, text);
        self.run(&format!("kubectl apply -f {name}"))
    }

    fn links(&self, shown: &Shown) -> Vec<String> {
        let links = self.findings(shown.selected().unwrap()).into_iter().flat_map(|finding| finding.links);
        links.map(|link| format!("{}:{}", link.file, link.line)).collect()
    }
}

fn outcome(request: &RequestSummary, stage: Stage) -> Option<Outcome> {
    request.step(stage).map(|step| step.outcome)
}

#[test]
fn an_unknown_kind_fails_in_kubectl() {
    let shown = Page::with_crd(CRD).apply("a.yaml", &app("a", "").replace("App", "Ape"));
    let ending = &shown.selected().unwrap().ending;
    assert!(
        matches!(ending, Ending::ClientError { message } if message.contains("no matches for kind")),
        "{ending:?}"
    );
}

#[test]
fn a_read_shows_its_pruning_and_its_conversion() {
    let mut page = Page::with_crd(CRD);
    page.apply("a.yaml", &app("a", "picture: x"));
    let shown = page.run("kubectl get apps.v2.example.com a");
    assert_eq!(outcome(shown.selected().unwrap(), Stage::Convert), Some(Outcome::Changed));

    page.apply("crd.yaml", &CRD.replace(", picture: {type: string}", ""));
    let shown = page.run("kubectl get apps.v1.example.com");
    assert_eq!(outcome(shown.selected().unwrap(), Stage::Decode), Some(Outcome::Changed));
}

#[test]
fn a_missing_conversion_webhook_is_not_the_fault_of_etcd() {
    let mut page = Page::with_crd(&CRD.replace("{strategy: None}", BY_WEBHOOK));
    page.apply("a.yaml", &app("a", ""));
    for line in ["kubectl get apps.v2.example.com a", "kubectl get apps.v2.example.com"] {
        let shown = page.run(line);
        assert_eq!(outcome(shown.selected().unwrap(), Stage::Store), Some(Outcome::Passed));
        assert_eq!(outcome(shown.selected().unwrap(), Stage::Convert), Some(Outcome::Refused));
    }
}

#[test]
fn a_removal_survives_apply_and_a_null_still_removes() {
    let with_null = CONVERTER.replace("'${ remove }'", "null");
    for (verb, converter) in [("apply", CONVERTER), ("create", &with_null)] {
        let mut page = Page::with_crd(&CRD.replace("{strategy: None}", BY_WEBHOOK));
        page.shell.write_file("converter.yaml", converter);
        page.run(&format!("kubectl {verb} -f converter.yaml"));
        page.apply("a.yaml", &app("a", "picture: x"));
        let shown = page.run("kubectl get apps.v2.example.com a");
        let findings = page.findings(shown.selected().unwrap());
        let texts: Vec<&str> = findings.iter().map(|finding| finding.text.as_str()).collect();
        assert_eq!(texts, ["Webhook `apps.example.com`: Converted."], "{verb}");
    }
}

#[test]
fn a_link_opens_the_file_that_was_sent_or_none() {
    let mut page = Page::with_crd(CRD);
    page.shell.write_file("a-copy.yaml", &app("a", "size: 10"));
    page.shell.write_file("another-crd.yaml", &CRD.replace("maximum: 9", "maximum: 99"));
    let shown = page.apply("b.yaml", &app("a", "size: 10"));
    assert_eq!(page.links(&shown), ["b.yaml:4", "crd.yaml:13"]);

    page.shell.write_file("b.yaml", &app("a", "size: 1"));
    assert_eq!(page.links(&shown), ["crd.yaml:13"]);

    let shown = page.run(&format!("kubectl apply -f - <<EOF\n{}EOF", app("a", "size: 10")));
    assert_eq!(page.links(&shown), ["crd.yaml:13"]);
}

#[test]
fn each_of_several_failures_is_shown_and_the_first_is_selected() {
    let objects =
        [app("a", "size: 10"), app("b", ""), app("c", "colour: red"), app("d", "").replace("App", "Ape")];
    let shown = Page::with_crd(CRD).apply("all.yaml", &objects.join("---\n"));
    let red: Vec<_> =
        shown.failures().iter().map(|failure| failure.refusal().map(|step| step.stage)).collect();
    assert_eq!(red, [Some(Stage::Validate), Some(Stage::Decode), None]);
    assert_eq!(shown.selected(), shown.failures().first().copied());
}

#[test]
fn an_unknown_field_is_an_error_where_apply_fails_by_it() {
    let mut page = Page::with_crd(CRD);
    let shown = page.apply("a.yaml", &app("a", "colour: red"));
    let selected = shown.selected().unwrap();
    assert_eq!(selected.refusal().unwrap().label, "1 error");
    let tones: Vec<_> = page.findings(selected).iter().map(|finding| finding.tone).collect();
    assert_eq!(tones, [messages::inspect::Tone::Bad]);
}

#[test]
fn a_reconcile_names_the_request_that_set_it_off() {
    let mut page = Page::with_crd(CRD);
    let shown = page.run("kubectl create namespace a; kubectl create namespace b");
    let mut checked = 0;
    for request in shown
        .requests
        .iter()
        .filter(|request| request.verb == "create" && request.resource == "serviceaccounts")
    {
        let Sender::Reconcile { prompted_by, .. } = request.sender else { panic!("a controller makes it") };
        let prompt = shown.traces().find(|trace| Some(trace.id) == prompted_by).unwrap();
        let namespace = request.path.split('/').nth(4).unwrap();
        assert!(prompt.response_body.as_ref().unwrap().contains(&format!(r#""name":"{namespace}""#)));
        checked += 1;
    }
    assert_eq!(checked, 2);
}

#[test]
fn a_token_is_not_drawn_as_the_administrator() {
    let mut page = Page::with_crd(CRD);
    let token = page.shell.run("kubectl create token default").stdout;
    page.update();
    let shown = page.run(&format!("kubectl get apps --token {}", token.trim()));
    assert_eq!(shown.selected().unwrap().step(Stage::Authenticate).unwrap().label, "default");
}

#[test]
fn a_command_that_allows_for_a_missing_object_is_a_success() {
    let mut page = Page::with_crd(CRD);
    page.shell.write_file("a.yaml", &app("a", ""));
    for line in [
        "kubectl apply --dry-run=client -f a.yaml",
        "kubectl get app a --ignore-not-found",
        "kubectl delete app a --ignore-not-found",
    ] {
        assert_eq!(page.run(line).selected().unwrap().ending, Ending::ClientSuccess, "{line}");
    }
}

#[test]
fn a_missing_namespace_is_one_failure() {
    let mut page = Page::with_crd(CRD);
    let shown =
        page.apply("a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: none}}");
    assert_eq!(Vec::from_iter(shown.failures().iter().map(|failure| &failure.verb)), ["create"]);
    let shown = page.run("kubectl get configmap a -n none");
    assert_eq!(Vec::from_iter(shown.failures().iter().map(|failure| &failure.resource)), ["namespaces"]);
}

#[test]
fn a_part_that_the_path_cannot_write_is_named() {
    let with_status = CRD
        .replace("storage: true", "storage: true\n      subresources: {status: {}}")
        .replace("picture: {type: string}", "status: {type: object, properties: {size: {type: integer}}}");
    let mut page = Page::with_crd(&with_status);
    page.shell.write_file("a.yaml", &app("a", "status: {size: 1}"));
    let patch = |flags: &str, body: &str| {
        format!("kubectl patch app.v1.example.com a --type merge {flags} -p '{body}'")
    };
    for (line, ignored) in [
        ("kubectl create -f a.yaml".into(), Some("`status`")),
        (patch("", r#"{"status":{"size":2}}"#), Some("`status`")),
        (patch("--subresource status", r#"{"status":{"size":3}}"#), None),
        (patch("", r#"{"size":4}"#), None),
        (patch("--subresource status", r#"{"size":5}"#), Some("`size`")),
    ] {
        let shown = page.run(&line);
        let findings = page.findings(shown.selected().unwrap());
        let named: Vec<_> = findings.iter().filter_map(|finding| finding.text.split(' ').next()).collect();
        assert_eq!(named, Vec::from_iter(ignored), "{line}");
    }
    let stored = page.shell.run("kubectl get app.v1.example.com a -o jsonpath={.size},{.status.size}");
    assert_eq!(stored.stdout, "4,3");
}

#[test]
fn a_refused_patch_names_the_flag_that_helps() {
    let mut page = Page::with_crd(CRD);
    page.apply("a.yaml", &app("a", "size: 1"));
    for (line, flag) in [
        (r#"kubectl patch app.v1.example.com a -p '{"size":2}'"#, "--type=merge"),
        ("kubectl apply --server-side -f a.yaml", "--force-conflicts"),
    ] {
        let shown = page.run(line);
        assert!(page.findings(shown.selected().unwrap())[0].text.contains(flag), "{line}");
        assert_eq!(page.run(&format!("{line} {flag}")).failures().len(), 0, "{line}");
    }
}

#[test]
fn a_run_of_kubectl_without_requests_stands_for_itself() {
    let mut page = Page::with_crd(CRD);
    let shown = page.run("kubectl create namespace a --dry-run=client");
    assert_eq!(shown.selected().unwrap().ending, Ending::ClientOnly);
    assert_eq!(page.run("echo a").selected(), None);
}
