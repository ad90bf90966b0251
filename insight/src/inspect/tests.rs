//! The answers as text, on a cluster that kubectl has filled.

use std::fmt::Write as _;

use messages::inspect::*;

use super::inspect;
use api::{Detail, Stage};
use scenario::run_scenario;
use shell::{DiscoveryCache, Options, Shell};

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Size, type: integer, jsonPath: .spec.size}
    - {name: Zone, type: integer, jsonPath: .spec.zone, priority: 1}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [size]
            x-kubernetes-validations:
            - rule: self.size >= oldSelf.size
              message: may not shrink
            - rule: self.size != 7
            properties:
              size: {type: integer, maximum: 10}
              zone: {type: string, default: north, description: Where it stands.}
          status:
            type: object
            properties:
              ready: {type: integer, minimum: 0}
  - name: v2
    served: true
    storage: false
    deprecated: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
";
const KEY: &str = "/registry/example.com/pools/default/a";
const SPEC: &str = "openAPIV3Schema.properties[spec]";

fn pool(size: i32) -> String {
    format!("apiVersion: example.com/v1\nkind: Pool\nmetadata: {{name: a}}\nspec:\n  size: {size}\n")
}

struct Desk(Shell);

impl Desk {
    /// The CRD and the pool `a`, of size 3, are applied.
    fn new() -> Self {
        let mut desk = Self(Shell::new(Options::default()));
        desk.0.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
        desk.apply("crd.yaml", CRD);
        desk.apply("pool.yaml", &pool(3));
        desk
    }

    fn apply(&mut self, name: &str, text: &str) {
        self.0.write_file(name, text);
        self.0.run(&format!("kubectl apply -f {name}"));
    }

    fn run(&mut self, line: &str) {
        let output = self.0.run(line);
        assert_eq!(output.code, 0, "{line}: {}", output.stderr);
    }

    fn ask(&self, question: Question) -> String {
        let names = self.0.file_names();
        let texts: Vec<_> = names.iter().filter_map(|name| self.0.read_file(name)).collect();
        let files: Vec<_> = names.iter().map(String::as_str).zip(texts.iter().map(String::as_str)).collect();
        let mut out = String::new();
        match inspect(&self.0.cluster(), &files, &question) {
            Answer::Names(names) => out = names.join("\n"),
            Answer::Listing(listing) => {
                writeln!(out, "{} in all", listing.total).unwrap();
                draw(&[Block::Tree(listing.entries)], &mut out);
            }
            Answer::Blocks(blocks) => draw(&blocks, &mut out),
            Answer::Text(Ok(text) | Err(text)) => out = text,
        }
        out
    }

    fn list(&self, list: List, search: &str) -> String {
        self.ask(Question::List { list, search: search.into(), first: 0 })
    }

    fn last_write(&self) -> u64 {
        let cluster = self.0.cluster();
        cluster
            .traces_after(0)
            .filter(|trace| trace.client == "kubectl" && trace.method != "GET")
            .last()
            .unwrap()
            .id
    }

    fn request(&self, stage: Option<Stage>) -> String {
        self.ask(Question::Request { id: self.last_write(), stage })
    }

    fn evaluate(&self, expression: &str, new: &str) -> String {
        let (schema, id, old) = (String::new(), SPEC.into(), String::new());
        self.ask(Question::Evaluate { schema, id, expression: expression.into(), new: new.into(), old })
    }
}

fn draw(blocks: &[Block], out: &mut String) {
    for block in blocks {
        match block {
            Block::Heading(text) | Block::Text(text) | Block::Diff(text) => writeln!(out, "{text}").unwrap(),
            Block::Finding(Finding { text, links, more, .. }) => {
                let links: String =
                    links.iter().map(|link| format!(" {}:{}", link.file, link.line)).collect();
                writeln!(out, "{text}{links}").unwrap();
                draw(more, out);
            }
            Block::Code(texts) => {
                texts.iter().for_each(|(title, text)| writeln!(out, "[{title}] {text}").unwrap())
            }
            Block::Table(Table { columns, rows, .. }) => {
                writeln!(out, "{}", columns.join("|")).unwrap();
                for row in rows {
                    writeln!(out, "{}", Vec::from_iter(row.iter().map(|cell| &*cell.text)).join("|"))
                        .unwrap();
                    for cell in row.iter() {
                        draw(&cell.why, out);
                    }
                }
            }
            Block::Tree(entries) => {
                for Entry { depth, title, detail, badge, .. } in entries {
                    writeln!(out, "{}{title}|{detail}|{badge}", ">".repeat(*depth)).unwrap();
                }
            }
            Block::Fold(title, blocks) => {
                writeln!(out, "{title}").unwrap();
                draw(blocks, out);
            }
        }
    }
}

/// The parts must occur in this order.
#[track_caller]
fn says(answer: &str, parts: &[&str]) {
    let mut rest = answer;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing from:\n{answer}")).1;
    }
}

#[test]
fn a_create_shows_defaults_and_the_outcome_of_each_rule() {
    let desk = Desk::new();
    says(
        &desk.request(None),
        &[
            "accepted the request: created",
            KEY,
            "`self.size >= oldSelf.size` at `spec` did not run",
            "crd.yaml:24",
            "`spec.zone` gets its default, `\"north\"`. crd.yaml:29",
            "`self.size != 7` at `spec` passed. crd.yaml:26\n[self] size: 3",
            "POST /apis/example.com/v1/namespaces/default/pools",
            "[Response] 201",
        ],
    );
    says(&desk.request(Some(Stage::Decode)), &["Decoding made a change", "   size: 3\n+  zone: north"]);
    says(&desk.request(Some(Stage::Admit)), &["as it was before this stage"]);
    assert_eq!(desk.ask(Question::Request { id: u64::MAX, stage: None }), "");
}

#[test]
fn a_field_that_the_storage_version_lacks_is_not_called_unknown() {
    let mut desk = Desk::new();
    let stored_as_v2 = CRD.replace("storage: true", "storage: no").replace("storage: false", "storage: true");
    desk.apply("crd.yaml", &stored_as_v2);
    desk.run("kubectl label pools.v1.example.com a b=c");
    let answer = desk.request(None);
    says(&answer, &["`spec.zone` is lost in the conversion to v2"]);
    assert!(!answer.contains("not a known field"), "{answer}");
}

#[test]
fn a_case_that_fails_before_its_schema_is_tried_is_no_plain_success() {
    let mut desk = Desk::new();
    for (object, cell) in [
        (pool(11), "✓ fails"),
        (pool(11).replace("size", "sise"), "! fails: unknown field"),
        (pool(3).replace("name: a", "name: A"), "! fails: metadata"),
        (pool(3).replace("name: a", "name: y"), "! fails: metadata"),
        (pool(11).replace("name: a", "name: A"), "✓ fails"),
    ] {
        desk.0.write_file("cases.yaml", &format!("# should fail in v1: too large\n{object}"));
        says(&desk.ask(Question::Cases), &[&format!("|{cell}|")]);
    }
}

#[test]
fn a_version_from_kubectls_cache_is_explained_until_the_advice_is_followed() {
    let mut desk = Desk(Shell::new(Options { discovery_cache: DiscoveryCache::Warm, ..Options::default() }));
    desk.0.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
    let (only_v1, _) = CRD.split_once("  - name: v2").unwrap();
    let read = |desk: &mut Desk| {
        desk.0.run("kubectl get pools");
        let id =
            desk.0.cluster().traces_after(0).filter(|trace| trace.resource == "pools").last().unwrap().id;
        desk.ask(Question::Request { id, stage: None })
    };
    desk.apply("crd.yaml", only_v1);
    assert!(!read(&mut desk).contains("cache"));
    for (definition, advice) in [(CRD, "in v1, though the server prefers v2"), (only_v1, "not served in v2")]
    {
        desk.apply("crd.yaml", definition);
        says(&read(&mut desk), &[advice, "`kubectl api-resources`"]);
        desk.run("kubectl api-resources");
        assert!(!read(&mut desk).contains("cache"));
    }
}

#[test]
fn a_deletion_that_waits_names_the_finalizers() {
    let mut desk = Desk::new();
    desk.run(r#"kubectl patch pool a --type merge -p '{"metadata": {"finalizers": ["example.com/drain"]}}'"#);
    desk.run("kubectl delete pool a --dry-run=server");
    assert!(!desk.request(None).contains("only marked"));
    desk.run("kubectl delete pool a --wait=false");
    says(&desk.request(None), &["only marked for deletion", "`example.com/drain`"]);
    desk.run("kubectl get pool a");

    desk.run("kubectl delete crd pools.example.com --wait=false");
    says(&desk.request(None), &["only marked for deletion", "customresourcecleanup"]);

    desk.run("kubectl create configmap plain && kubectl delete configmap plain");
    assert!(!desk.request(None).contains("only marked"));
}

#[test]
fn a_refusal_names_the_keyword_that_would_lift_it() {
    for (line, keyword, entry) in [
        (
            "kubectl scale pools.v1.example.com a --replicas 4",
            "`subresources.scale`",
            "subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.ready}}",
        ),
        (
            "kubectl get pools.v1.example.com --field-selector spec.zone=north",
            "`selectableFields`",
            "selectableFields: [{jsonPath: .spec.zone}]",
        ),
    ] {
        let mut desk = Desk::new();
        assert_ne!(desk.0.run(line).code, 0);
        let refused =
            desk.0.cluster().traces_after(0).filter(|trace| trace.refusal().is_some()).last().unwrap().id;
        says(&desk.ask(Question::Request { id: refused, stage: None }), &[keyword]);
        desk.apply("crd.yaml", &CRD.replace("subresources: {status: {}}", entry));
        desk.run(line);
    }
}

#[test]
fn a_refusal_links_both_lines_and_keeps_the_words_of_its_time() {
    let mut desk = Desk::new();
    desk.apply("big.yaml", &pool(11));
    let id = desk.last_write();
    desk.apply("wider.yaml", &CRD.replace("maximum: 10", "maximum: 20"));
    says(
        &desk.ask(Question::Request { id, stage: None }),
        &[
            "Validation refused",
            "`spec.size` may be at most 10. big.yaml:5 crd.yaml:28",
            "should be less than or equal to 10",
        ],
    );
    desk.apply("pool.yaml", &pool(2));
    says(
        &desk.request(None),
        &["may not shrink", "[self] size: 2", "[oldSelf] size: 3", "-  size: 3\n+  size: 2"],
    );
}

#[test]
fn an_unknown_field_is_named_before_the_servers_wall_of_text() {
    let mut desk = Desk::new();
    desk.apply("pool.yaml", &(pool(3) + "  zome: south\n"));
    says(
        &desk.request(None),
        &[
            "Decoding refused the request\n`spec.zome` is not a known field, and the client asked for strict field validation. pool.yaml:6",
        ],
    );
}

#[test]
fn a_webhook_shows_its_review_and_its_change() {
    let mut desk = Desk::new();
    for (name, text) in [
        ("a.yaml", include_str!("../../../static/examples/webhooks/crd.yaml")),
        ("b.yaml", include_str!("../../../static/examples/webhooks/webhook.yaml")),
        ("c.yaml", include_str!("../../../static/examples/webhooks/configurations.yaml")),
        ("d.yaml", include_str!("../../../static/examples/webhooks/app.yaml")),
    ] {
        desk.apply(name, text);
    }
    says(
        &desk.request(Some(Stage::Mutate)),
        &["Mutating admission made a change", "Webhook `", "[Sent]", "[Answered]", "\n+"],
    );
}

#[test]
fn the_failed_step_of_a_json_patch_is_named() {
    let mut desk = Desk::new();
    desk.0.run(r#"kubectl patch pool a --type=json -p '[{"op":"test","path":"/spec/size","value":3},{"op":"remove","path":"/spec/no"}]'"#);
    says(&desk.request(None), &["Step 2 of the patch at `/spec/no` failed"]);
}

#[test]
fn a_policy_says_why_it_did_not_match_and_why_it_would_block_a_deletion() {
    let mut desk = Desk::new();
    desk.apply(
        "policy.yaml",
        "\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: keep}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [pools], operations: [DELETE]}]
  validations: [{expression: 'false', message: pools stay}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: keep}
spec: {policyName: keep, validationActions: [Deny]}
",
    );
    desk.apply("pool.yaml", &pool(4));
    says(&desk.request(Some(Stage::Admit)), &["Policy `keep`", "no rule names this operation"]);
    says(&desk.ask(Question::Object { id: KEY.into() }), &["What would block a deletion", "pools stay"]);
}

#[test]
fn an_object_is_shown_as_stored_and_as_each_version_serves_it() {
    let mut desk = Desk::new();
    desk.run(r#"kubectl patch pool.v1.example.com a --subresource=status --type=merge -p '{"status":{"ready":1}}'"#);
    says(
        &desk.list(List::Objects(Objects::Added), ""),
        &["2 in all", &format!("Pool default/a|{KEY}|v1"), "CustomResourceDefinition"],
    );
    says(&desk.list(List::Objects(Objects::All), "NAMESPACE kube-system"), &["Namespace kube-system"]);
    let revision = desk.0.cluster().revision();
    says(
        &desk.ask(Question::Object { id: KEY.into() }),
        &[
            "Read as `v2`, it has no `spec.zone`, `status`.",
            "[In etcd, and served as v1] apiVersion: example.com/v1",
            "[Served as v2] apiVersion: example.com/v2",
            "spec.size|kubectl-client-side-apply (Update)",
            "status.ready|kubectl-patch (Update/status)",
        ],
    );
    assert_eq!(desk.0.cluster().revision(), revision);
}

#[test]
fn owners_and_what_blocks_a_deletion_are_shown() {
    let mut desk = Desk::new();
    let uid = desk.0.run("kubectl get pool a -o jsonpath={.metadata.uid}").stdout;
    let owner =
        format!("{{apiVersion: example.com/v1, kind: Pool, name: a, uid: {uid}, blockOwnerDeletion: true}}");
    desk.apply("map.yaml", &format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: m, finalizers: [a.io/b], ownerReferences: [{owner}]}}"));
    desk.run("kubectl delete pool a --cascade=foreground --wait=false");
    says(
        &desk.ask(Question::Object { id: KEY.into() }),
        &["What blocks its deletion", "`foregroundDeletion`", "1 object.\nConfigMap default/m"],
    );
    says(
        &desk.ask(Question::Object { id: "/registry/configmaps/default/m".into() }),
        &[
            "`a.io/b` stays until a controller or a user removes it",
            "Pool default/a|blockOwnerDeletion|terminating · v1\n>ConfigMap default/m|this object",
        ],
    );
}

#[test]
fn a_long_list_comes_a_window_at_a_time() {
    let mut desk = Desk::new();
    desk.apply(
        "many.yaml",
        &Vec::from_iter((100..400).map(|n| pool(1).replace("name: a", &format!("name: p{n}")))).join("---\n"),
    );
    let window = desk.ask(Question::List {
        list: List::Objects(Objects::Added),
        search: "default/p".into(),
        first: 100,
    });
    says(&window, &["300 in all\nPool default/p200|"]);
    assert_eq!(window.lines().count(), 1 + Listing::WINDOW);
}

#[test]
fn the_fields_of_the_edited_crd_are_listed_searched_and_folded() {
    let mut desk = Desk::new();
    desk.0.write_file("crd.yaml", &CRD.replace("maximum: 10", "maximum: 9"));
    assert_eq!(desk.ask(Question::Choices(Choices::Schemas)), "Pool example.com/v1\nPool example.com/v2");
    let fields = |toggled: &[&str]| List::Fields {
        schema: String::new(),
        toggled: toggled.iter().map(|id| id.to_string()).collect(),
    };
    says(
        &desk.list(fields(&[]), ""),
        &["6 in all", ">spec|object|2 rules\n>>size|integer · required · maximum: 9|"],
    );
    says(&desk.list(fields(&[SPEC]), ""), &["4 in all", "2 rules\n>status"]);
    says(&desk.list(fields(&[SPEC]), "stands"), &["3 in all\nPool", ">spec", ">>zone"]);
    says(
        &desk.ask(Question::Field { schema: String::new(), id: SPEC.into() }),
        &["`spec`", "may not shrink”. Estimated cost: 5. crd.yaml:24"],
    );
}

#[test]
fn the_scratchpad_gives_result_type_and_cost() {
    let mut desk = Desk::new();
    desk.0.write_file("pool.yaml", &pool(5));
    for (expression, new, expected) in [
        (
            "self.size - oldSelf.size",
            "",
            &[
                "[Result] 2",
                "Type `int`. Estimated cost 5, actual cost 5.",
                "from pool.yaml",
                "from the stored a",
            ][..],
        ),
        ("self.zone + '!'", "size: 1", &["[Result] \"north!\"", "Type `string`", "from what you typed"]),
        ("oldSelf.hasValue()", "", &["[Result] true", "optionalOldSelf"]),
        ("self.sise", "", &["does not compile", "undefined field 'sise'"]),
        ("1 / self.size", "size: 0", &["ends in an error: division by zero"]),
        ("self", "[", &["`self` is not YAML"]),
    ] {
        says(&desk.evaluate(expression, new), expected);
    }
    desk.run("kubectl delete pool a");
    says(&desk.evaluate("self == oldSelf", ""), &["would not run"]);
}

#[test]
fn the_columns_follow_the_edited_crd() {
    let mut desk = Desk::new();
    desk.0.write_file("crd.yaml", &CRD.replace("name: Size", "name: Seats"));
    desk.0.write_file("pool.yaml", &pool(5));
    says(
        &desk.ask(Question::Columns { schema: String::new() }),
        &["NAME|SEATS|ZONE (-o wide)|from\na|5||pool.yaml\na|3||etcd", "`Zone` is empty", "crd.yaml:15"],
    );
}

#[test]
fn each_cell_of_access_gives_the_rule_or_what_is_missing() {
    let mut desk = Desk::new();
    desk.run("kubectl create role reader --verb=get,list --resource=pools");
    desk.run("kubectl create role one --verb=patch --resource=pools/status --resource-name=a");
    desk.run("kubectl create rolebinding reader --role=reader --user=ada --group=devs");
    desk.run("kubectl create rolebinding one --role=one --serviceaccount=default:robot");
    let access = |namespace: &str| {
        desk.ask(Question::Access {
            resource: String::new(),
            namespace: namespace.into(),
            search: String::new(),
            user: Some("ada".into()),
        })
    };
    says(
        &access(""),
        &[
            "pools|get|list|watch|create|update|patch|delete|deletecollection\nada (acting)|yes|yes|no|no|no|no|no|no",
            "Allowed by RoleBinding \"reader/default\"",
            "It lacks the verb \"watch\"",
            "the group devs|yes|yes|no",
            "pools/status|get|update|patch",
            "system:serviceaccount:default:robot|no|no|some",
        ],
    );
    assert_eq!(desk.ask(Question::Choices(Choices::Users)), "ada\nsystem:serviceaccount:default:robot");
    says(&access("all namespaces"), &["ada (acting)|no|no", "in its own namespace only"]);
}

#[test]
fn an_upgrade_names_changes_and_the_objects_that_suffer() {
    let mut desk = Desk::new();
    says(
        &desk.ask(Question::Upgrade),
        &[
            "No breaking change in crd.yaml",
            "no new harm to 1 stored object",
            "(through v2, as before) loses `spec.zone`",
        ],
    );
    desk.0
        .write_file("crd.yaml", &CRD.replace("maximum: 10", "maximum: 2").replace("  zone: {", "  area: {"));
    says(
        &desk.ask(Question::Upgrade),
        &[
            "2 breaking changes",
            "`v1 spec.size`",
            "crd.yaml:28",
            "1 forgiven, 1 losing data",
            "`default/a` (through v1) loses `spec.zone`",
        ],
    );
}

#[test]
fn a_conversion_webhook_that_is_away_is_named_in_the_upgrade_and_in_the_marks() {
    let mut desk = Desk::new();
    let service = "{service: {namespace: default, name: away}}";
    let webhook = format!("{{conversionReviewVersions: [v1], clientConfig: {service}}}");
    let edited = format!("{CRD}  conversion: {{strategy: Webhook, webhook: {webhook}}}\n");
    desk.0.write_file("crd.yaml", &edited);
    says(&desk.ask(Question::Upgrade), &["crd.yaml would harm stored objects", "1 invalid"]);

    let pool = pool(3).replace("/v1", "/v2").replace("name: a", "name: b");
    let files = [("crd.yaml", &*edited), ("pool.yaml", &*pool)];
    let reports = crate::check(&desk.0.cluster(), &files, &["crd.yaml", "pool.yaml"]);
    assert!(reports[1].marks.iter().any(|mark| mark.label == "conversion fails"), "{:?}", reports[1].marks);
}

#[test]
fn the_audit_log_is_filtered() {
    let mut desk = Desk::new();
    desk.0.run("kubectl get pools --as=eve");
    let log = |events, search| desk.list(List::Audit { events, last_request: 0 }, search);
    says(&log(Events::Refusals, "forbidden"), &["1 in all\nlist pools default|", " eve|403"]);
    says(
        &log(Events::Writes, "kubectl"),
        &["2 in all\ncreate pools default", "create customresourcedefinitions"],
    );
    let id = desk.0.cluster().audit().last().unwrap()["auditID"].as_str().unwrap().into();
    says(&desk.ask(Question::AuditEvent { id }), &["impersonatedUser:", "username: eve"]);
}

fn cases() -> String {
    let elsewhere = pool(1).replace("{name: a}", "{name: a, namespace: far, finalizers: [a.io/b]}");
    [
        format!("# should pass: small\n{elsewhere}"),
        format!("# should fail in v1: large\n{}", pool(11)),
        format!("# before\n{}", pool(5)),
        format!("# should fail in v1: shrinks\n{}", pool(4)),
        format!("# should fail in v1: negative status\n{}status: {{ready: -1}}\n", pool(1)),
    ]
    .join("---\n")
}

#[test]
fn cases_run_against_every_version_of_the_edited_crd() {
    let mut desk = Desk::new();
    desk.0.write_file("cases.yaml", &cases());
    says(
        &desk.ask(Question::Cases),
        &[
            "4 cases, as expected\nPool|should|v1|v2\nsmall|pass|✓ passes|✓ passes",
            "large|fail|✓ fails|–",
            "may be at most 10. cases.yaml:13 crd.yaml:28",
            "shrinks|fail as an update|✓ fails",
            "negative status|fail|✓ fails",
            "1 rule that no case makes fail\n`self.size != 7` at `v1 spec` always passes. crd.yaml:26",
        ],
    );
    desk.0.write_file("crd.yaml", &CRD.replace("maximum: 10", "maximum: 4"));
    says(&desk.ask(Question::Cases), &["1 not as expected", "shrinks|fail as an update|✕ can't start"]);
    desk.0.write_file("crd.yaml", &CRD.replace("!= 7", "!="));
    says(&desk.ask(Question::Cases), &["would refuse the CRD", "Syntax error"]);
}

#[test]
fn a_mark_that_makes_no_case_is_reported() {
    let mut desk = Desk::new();
    for (text, problem) in [
        (
            format!("# should fail\na: [\n---\n{}", pool(1)),
            "No readable object stands under this mark. cases.yaml:1",
        ),
        (format!("# should fial: a\n{}", pool(1)), "Did you mean `# should fail: title`?"),
        (format!("# should pass\n{}", pool(1).replace("/v1", "/v9")), "no served version `v9`"),
        (format!("# should pass\n{0}---\n# before\n{0}", pool(1)), "No case follows this mark."),
        (format!("# should fail in v3\n{}", pool(1)), "no served version `v3`"),
        (format!("# should fail\n{}", pool(1).replace("Pool", "Pol")), "No CRD defines `Pol`"),
        (
            format!("# before\n{}---\n# should fail\n{}", pool(1).replace(": a}", ": b}"), pool(1)),
            "An update needs",
        ),
    ] {
        desk.0.write_file("cases.yaml", &text);
        says(&desk.ask(Question::Cases), &[problem]);
        says(&desk.ask(Question::ExportCases), &["First mend"]);
    }
}

#[test]
fn a_mark_counts_however_it_is_typed() {
    let mut desk = Desk::new();
    for mark in [
        "# Should fail in v1: big",
        "#should fail in v1:big",
        "  ## SHOULD  FAIL IN v1 : big",
        "--- # should-fail in v1: big",
    ] {
        desk.0.write_file("cases.yaml", &format!("\u{feff}{mark}\r\n{}  # should fail at 11\n", pool(11)));
        says(&desk.ask(Question::Cases), &["1 case, as expected", "big|fail|✓ fails|–"]);
    }
}

#[test]
fn an_exported_scenario_opens_as_the_same_matrix() {
    let mut desk = Desk::new();
    desk.0.write_file("cases.yaml", &cases());
    let scenario = formats::scenario::Scenario::parse(&desk.ask(Question::ExportCases)).unwrap();
    let mut opened = Desk(Shell::new(Options::default()));
    let mut shown = Vec::new();
    for item in &scenario.items {
        if let formats::scenario::Item::File(file) = item {
            opened.0.write_file(&file.name, &file.text);
            shown.extend((!file.hidden).then_some(file.name.as_str()));
        }
    }
    assert_eq!(shown, ["cases.yaml", "pools.example.com.yaml"]);
    let rows = |desk: &Desk| {
        let matrix = desk.ask(Question::Cases);
        Vec::from_iter(matrix.lines().filter(|line| line.contains("|✓")).map(String::from))
    };
    assert_eq!(rows(&opened).len(), 4);
    assert_eq!(rows(&opened), rows(&desk));
}

#[test]
fn a_new_update_case_starts_from_the_stored_object() {
    let mut desk = Desk::new();
    desk.0.write_file("pool.yaml", &pool(2));
    let case = desk.ask(Question::NewCase {
        file: "pool.yaml".into(),
        title: "less".into(),
        verdict: Verdict::Fail,
        write: Write::Update,
    });
    says(
        &case,
        &["# before\n", "metadata:\n  name: a\nspec:\n  size: 3", "---\n# should fail: less\n", "size: 2"],
    );
    desk.0.write_file("cases.yaml", &case);
    says(&desk.ask(Question::Cases), &["less|fail as an update|✓ fails|✕ can't start"]);
}

#[test]
fn the_exported_scenario_passes_exactly_when_the_cases_hold() {
    let mut desk = Desk::new();
    desk.0.write_file("cases.yaml", &cases());
    for (crd, holds) in [
        (CRD.into(), true),
        (CRD.replace("maximum: 10", "maximum: 11"), false),
        (CRD.replace("!= 7", "!= 1"), false),
    ] {
        desk.0.write_file("crd.yaml", &crd);
        let scenario = desk.ask(Question::ExportCases);
        let report = run_scenario(&scenario, 0).unwrap();
        assert_eq!(report.passed(), holds, "{}", report.update(&scenario));
    }
}
