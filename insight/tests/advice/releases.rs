//! What is said of other releases, against what happens on them.

use std::collections::BTreeSet;

use api::{Detail, Release, Releases, Stage};
use crd_playground_insight::{self as insight, Project, validation};
use messages::editor::{Mark, MarkKind};
use messages::inspect::{Answer, Block, Objects, Question, Tone};
use messages::validation::{File, Settings, Status};
use serde_json::Value;
use shell::{Options, Shell};

const NAME: &str = "file.yaml";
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
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer, format: int32}
              zone: {type: string}
              address:
                type: string
                maxLength: 50
                x-kubernetes-validations:
                - rule: isIP(self)
              version:
                type: string
                maxLength: 50
                x-kubernetes-validations:
                - rule: self != ''
";
const POOL: &str = "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: a}\nspec: {size: 1}\n";
const POLICIES: &str = r#"apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: zones}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
    - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [pools]}
  mutations:
  - patchType: JSONPatch
    jsonPatch: {expression: '[JSONPatch{op: "add", path: "/spec/zone", value: "north"}]'}
  - patchType: ApplyConfiguration
    applyConfiguration: {expression: 'Object{spec: Object.spec{zone: "north"}}'}
  - patchType: JSONPatch
    jsonPatch: {expression: '[JSONPatch{op: "test", path: "/spec/zone", value: "south"}]'}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: everywhere}
spec: {policyName: zones}
"#;

fn shell_on(release: Release, files: &[(&str, &str)]) -> Shell {
    let mut shell = Shell::with_release(release, Options::default());
    for (name, text) in files {
        shell.write_file(name, text);
    }
    shell
}

/// Asks as the page does, and says whether that brought new marks.
fn finish_trials(project: &mut Project) -> bool {
    let mut has_new_marks = false;
    loop {
        let progress = project.try_releases(&[NAME.into()]);
        has_new_marks |= progress.has_new_marks;
        if progress.is_complete {
            return has_new_marks;
        }
    }
}

fn release_marks(project: &mut Project) -> Vec<Mark> {
    let marks = &project.check(NAME).unwrap().marks;
    marks.iter().filter(|mark| mark.help.contains("choosing-a-release")).cloned().collect()
}

fn outline(marks: &[Mark]) -> Vec<(MarkKind, u32, &str)> {
    marks.iter().map(|mark| (mark.kind, mark.span.start.line, mark.label.as_str())).collect()
}

/// Reads a list such as "1.30, 1.32 to 1.37" as a user would.
fn releases_in(words: &str) -> BTreeSet<Release> {
    let ranges = words.split(", ").map(|range| range.replace(" to ", "-").parse::<Releases>().unwrap());
    ranges.flat_map(Releases::iter).collect()
}

#[test]
fn a_crd_or_a_policy_installs_where_its_mark_says() {
    let recorded = include_str!("../../../tests/acceptance/recorded.jsonl");
    let shells: Vec<Shell> = Release::ALL.iter().map(|release| shell_on(*release, &[])).collect();
    let mut verdicts = BTreeSet::new();
    for line in recorded.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = text::yaml::to_string(&case["body"]).unwrap();
        let mut project = Project::new(&shells[Release::LATEST.index()].cluster(), &[(NAME, &text)]);
        finish_trials(&mut project);
        let marks = release_marks(&mut project);
        let foretold = match marks.iter().find_map(|mark| mark.label.strip_prefix("Installs on ")) {
            Some("no release") => BTreeSet::new(),
            Some(words) => releases_in(words),
            None => {
                assert_eq!(case["body"]["kind"], "ValidatingAdmissionPolicy");
                Releases::ALL.iter().collect()
            }
        };
        for shell in &shells {
            let mut shell = shell.fork();
            shell.write_file(NAME, &text);
            let output = shell.run("kubectl create -f file.yaml");
            let release = shell.release();
            assert_eq!(output.code == 0, foretold.contains(&release), "{release}\n{text}{}", output.stderr);
            for mark in &marks {
                if mark
                    .label
                    .strip_prefix("refused on ")
                    .map(releases_in)
                    .is_some_and(|all| all.first() == Some(&release))
                {
                    assert!(
                        output.stderr.contains(&mark.server),
                        "{release}\n{}\n{}",
                        mark.server,
                        output.stderr
                    );
                }
            }
        }
        verdicts.insert(foretold);
    }
    assert!(verdicts.len() > 5, "{verdicts:?}");
}

#[test]
fn marks_never_wait_for_the_trials_and_follow_their_lines_meanwhile() {
    let shell = shell_on(Release::LATEST, &[]);
    let mut project = Project::new(&shell.cluster(), &[(NAME, CRD)]);
    assert_eq!(release_marks(&mut project), []);
    assert!(finish_trials(&mut project));
    let note = MarkKind::Note;
    let marks = release_marks(&mut project);
    assert_eq!(outline(&marks), [(note, 2, "Installs on 1.31 to 1.37"), (note, 25, "refused on 1.30")]);
    assert!(marks[0].message.contains("Refused on 1.30, at line 25: undeclared reference to 'isIP'"));

    let edited = format!("# One more line.\n{}", CRD.replace("self != ''", "isSemver(self)"));
    project.update(&shell.cluster(), &[(NAME, &edited)]);
    assert_eq!(
        outline(&release_marks(&mut project)),
        [(note, 3, "Installs on 1.31 to 1.37"), (note, 26, "refused on 1.30")]
    );
    assert!(finish_trials(&mut project));
    assert_eq!(
        outline(&release_marks(&mut project)),
        [
            (note, 3, "Installs on 1.34 to 1.37"),
            (note, 26, "refused on 1.30"),
            (note, 31, "refused on 1.30 to 1.33")
        ]
    );
    assert!(!finish_trials(&mut project));
}

#[test]
fn a_large_crd_is_tried_on_one_release_at_a_time() {
    let large = CRD.replace(
        "zone: {type: string}",
        &format!("zone: {{type: string, description: {}}}", "a".repeat(200_000)),
    );
    let mut project = Project::new(&shell_on(Release::LATEST, &[]).cluster(), &[(NAME, &large)]);
    for _ in Release::ALL {
        assert!(!project.try_releases(&[NAME.into()]).is_complete);
    }
    assert!(project.try_releases(&[NAME.into()]).is_complete);
}

#[test]
fn a_project_is_warned_of_what_a_supported_release_refuses_in_any_file() {
    let files = [("crd.yaml", CRD), ("policies.yaml", POLICIES), ("pool.yaml", POOL)];
    let names = files.map(|(name, _)| name.to_owned());
    let mut project = Project::new(&shell_on(Release::LATEST, &[]).cluster(), &files);
    let mut warnings = |oldest| {
        project.support_since(oldest);
        let overview = std::iter::repeat_with(|| project.survey(&names)).find(|it| it.is_complete).unwrap();
        overview.files.iter().map(|file| file.warnings).collect::<Vec<_>>()
    };
    assert_eq!(warnings(None), [0, 0, 0]);
    assert_eq!(warnings(Some(Release::V1_30)), [1, 2, 0]);
    assert_eq!(warnings(Some(Release::V1_31)), [0, 2, 0]);
    assert_eq!(warnings(Some(Release::V1_36)), [0, 0, 0]);
}

#[test]
fn a_newer_kind_or_command_works_on_the_release_that_is_named_and_no_earlier() {
    let all = format!("{CRD}---\n{POOL}");
    let files = [("policies/zones.yaml", POLICIES), ("all.yaml", &all)];
    let marks =
        insight::check(&shell_on(Release::V1_34, &[]).cluster(), &files, &[files[0].0]).remove(0).marks;
    assert_eq!(super::labels(&marks), ["needs Kubernetes 1.36"; 2]);

    let needed = |directory: &str, line: &str| {
        let mut shell = shell_on(Release::V1_34, &files);
        assert_ne!(shell.run(&format!("cd ./{directory} && {line}")).code, 0, "{line}");
        insight::first_release_for(&shell, line, directory, None)
    };
    for line in [
        "kubectl apply -f zones.yaml",
        "kubectl get mutatingadmissionpolicies",
        "kubectl get devicetaintrules",
    ] {
        let works_on =
            |release: &&Release| shell_on(**release, &files).run(&format!("cd policies && {line}")).code == 0;
        let first = Release::ALL.iter().find(works_on).copied();
        assert!(first.is_some());
        assert_eq!(needed("policies", line), first, "{line}");
    }
    // The last would work on a second try, on any release.
    for line in
        ["kubectl get podz", "kubectl get pods --colour", "kubectl get pod none", "kubectl apply -f all.yaml"]
    {
        assert_eq!(needed("", line), None, "{line}");
    }
}

#[test]
fn cases_end_on_each_release_as_the_table_says() {
    let huge = POOL.replace("size: 1", "size: 3000000000");
    let cases = format!("# should pass\n{POOL}---\n# should fail\n{huge}");
    let files = [("crd.yaml", CRD), ("cases.yaml", &cases), ("0.yaml", POOL), ("1.yaml", &huge)];
    let question = Question::CasesOnReleases { oldest: Release::OLDEST };
    let Answer::Blocks(blocks) =
        insight::inspect(&shell_on(Release::LATEST, &[]).cluster(), &files, &question)
    else {
        panic!("cases are answered with blocks")
    };
    let [Block::Heading(heading), Block::Table(table), ..] = &blocks[..] else { panic!("{blocks:?}") };
    assert_eq!(heading, "Pool v1: not as expected on 1.30 to 1.35");
    assert_eq!(table.columns[2..], ["1.30", "1.31 to 1.35", "1.36 to 1.37"]);
    for (column, words) in table.columns.iter().enumerate().skip(2) {
        for release in releases_in(words) {
            let mut shell = shell_on(release, &files);
            let is_installed = shell.run("kubectl create -f crd.yaml").code == 0;
            for (index, row) in table.rows.iter().enumerate() {
                let passes = shell.run(&format!("kubectl create --dry-run=server -f {index}.yaml")).code == 0;
                let outcome = if !is_installed {
                    "CRD refused"
                } else if passes {
                    "passes"
                } else {
                    "fails"
                };
                assert!(row[column].text.ends_with(outcome), "{release}: {row:?}");
            }
        }
    }
}

#[test]
fn the_inspector_follows_the_clusters_release() {
    let cases = format!("# should fail\n{}", POOL.replace("size: 1", "size: 3000000000"));
    let files = [("crd.yaml", CRD), ("cases.yaml", &cases)];
    for (release, tone) in [(Release::V1_34, Tone::Bad), (Release::V1_37, Tone::Good)] {
        let shell = shell_on(release, &[]);
        let ask = |question| insight::inspect(&shell.cluster(), &files, &question);
        let Answer::Blocks(blocks) = ask(Question::Cases) else { panic!("cases are answered with blocks") };
        assert!(matches!(&blocks[1], Block::Table(table) if table.rows[0][2].tone == tone), "{blocks:?}");

        let Answer::Text(Ok(exported)) = ask(Question::ExportCases) else { panic!("nothing was exported") };
        let report = scenario::run_scenario(&exported, 0).unwrap();
        assert_eq!(report.turns.iter().all(|turn| turn.matches()), tone == Tone::Good);

        let list = messages::inspect::List::Objects(Objects::Added);
        let added = ask(Question::List { list, search: String::new(), first: 0 });
        assert!(matches!(&added, Answer::Listing(listing) if listing.total == 0), "{added:?}");
    }
}

#[test]
fn each_mutation_of_a_policy_is_explained() {
    let mut shell =
        shell_on(Release::V1_36, &[("crd.yaml", CRD), ("policies.yaml", POLICIES), ("pool.yaml", POOL)]);
    shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
    let output =
        shell.run("kubectl create -f crd.yaml -f policies.yaml && kubectl create -f pool.yaml -o yaml");
    assert!(output.stdout.contains("zone: north"), "{}", output.stderr);

    let cluster = shell.cluster();
    let trace =
        cluster.traces_after(0).find(|trace| trace.method == "POST" && trace.resource == "pools").unwrap();
    let answer =
        insight::inspect(&cluster, &[], &Question::Request { id: trace.id, stage: Some(Stage::Mutate) });
    for sentence in [
        "A mutating admission policy changed the object.",
        "Policy `zones`, binding `everywhere`: Mutation 1 changed the object.",
        "Mutation 2 left the object as it was.",
        "Mutation 3 was dropped",
    ] {
        assert!(format!("{answer:?}").contains(sentence), "{sentence}\n{answer:?}");
    }
}

#[test]
fn validate_lets_mutating_policies_change_objects_where_they_exist() {
    let crd = CRD.replace(
        "            properties:\n              size",
        "            required: [zone]\n            properties:\n              size",
    );
    let statuses = |release, texts: &[&str]| {
        let files = [File { name: NAME.into(), text: texts.join("---\n") }];
        let settings = Settings { all_versions: false, ignore_missing: true };
        let verdicts = validation::validate_with_release(release, &files, &[], settings, 0);
        verdicts.iter().map(|verdict| verdict.status).collect::<Vec<_>>()
    };
    use Status::{Invalid, Skipped, Valid};
    assert_eq!(statuses(Release::V1_36, &[POOL, &crd]), [Invalid, Valid]);
    assert_eq!(statuses(Release::V1_36, &[POOL, &crd, POLICIES]), [Valid; 4]);
    assert_eq!(statuses(Release::V1_35, &[POOL, &crd, POLICIES]), [Invalid, Valid, Skipped, Skipped]);
}

#[test]
fn a_rule_that_is_too_new_names_what_it_needs_and_the_first_release_that_takes_it() {
    for (rule, need) in [
        ("'[1].all(index, item, index < item)'", "`all` with two variables needs Kubernetes "),
        ("isSemver(self)", "`isSemver`, as it is called here, needs Kubernetes "),
    ] {
        let text = CRD.replace("self != ''", rule);
        let marks_on = |release| {
            let mut project = Project::new(&shell_on(release, &[]).cluster(), &[(NAME, &text)]);
            finish_trials(&mut project);
            let mut marks = release_marks(&mut project);
            marks.retain(|mark| mark.span.start.line == 30);
            marks
        };
        let installs = |release: &&Release| {
            shell_on(**release, &[(NAME, &text)]).run("kubectl create -f file.yaml").code == 0
        };
        let first = Release::ALL.iter().find(installs).unwrap();
        let [old, new] = [Release::ALL[0], Release::LATEST].map(marks_on);
        assert_eq!(outline(&old), [(MarkKind::Error, 30, &*format!("needs Kubernetes {first}"))]);
        assert_eq!(new.len(), 1);
        for mark in [&old[0], &new[0]] {
            assert!(mark.message.starts_with(&format!("{need}{first} or later")), "{}", mark.message);
        }
    }
}
