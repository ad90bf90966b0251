//! An author writes a lesson, has it proofread, and shares it.

use std::fs;
use std::path::Path;

use formats::link::read_scenario;
use formats::scenario::{Command, Item, Reading, Scenario};
use messages::lesson::{Finding, FindingKind, Proof, Proofread};
use replay::contents::{Contents, SecretPlace};
use replay::package::Package;

use replay::{blocks, draft, markdown};

use crate::author::Unread;
use crate::lessons::lessons;
use crate::sharing::{embed, link, with_crontab};
use crate::visit::{START_MS, Visit};

fn proofread(text: &str) -> Proof {
    scenario::proofread(&Proofread { text: text.into(), now_ms: START_MS }).unwrap()
}

#[test]
fn findings_stand_on_their_lines_and_filling_in_the_output_settles_them() {
    let proof = proofread("# # One\n$ echo a\n$ echo b\n| c\n$ cat none\n$ true\n");
    let found: Vec<_> = proof.findings.into_iter().map(|finding| (finding.line, finding.kind)).collect();
    assert_eq!(
        found,
        [
            (2, FindingKind::NoOutput),
            (3, FindingKind::OtherOutput { printed: "b".into() }),
            (5, FindingKind::Fails { printed: "cat: none: No such file or directory".into() }),
        ]
    );
    assert_eq!(proofread(&proof.filled).findings, []);
    assert!(scenario::run_scenario(&proof.filled, START_MS).unwrap().passed());
}

#[test]
fn a_check_must_tell_the_solution_from_what_was_before() {
    let findings = |check: &str| {
        let text = format!("#! task\n# Goal\n#! solution\n$ kubectl create ns a\n#! check\n$ {check}\n");
        proofread(&proofread(&text).filled).findings
    };
    assert_eq!(findings("kubectl get ns a -o name"), []);
    assert_eq!(
        findings("kubectl get ns default -o name"),
        [Finding { line: 7, kind: FindingKind::CheckProvesNothing }]
    );
}

#[test]
fn no_output_is_made_up_for_what_follows_a_download() {
    let url = "https://example.com/a.yaml";
    let commands = format!("$ kubectl apply -f {url}\n$ kubectl get ns a -o name\n");
    let proof = proofread(&commands);
    assert_eq!(proof.findings, [Finding { line: 1, kind: FindingKind::Fetches { url: url.into() } }]);
    assert_eq!(proof.filled, commands);

    let given = format!(
        "-- {url} --\n{{apiVersion: v1, kind: Namespace, metadata: {{name: a}}}}\n-- terminal --\n{commands}"
    );
    assert!(proofread(&given).filled.ends_with("| namespace/a\n"));
}

#[test]
fn what_was_done_becomes_steps_that_do_the_same() {
    let mut author = with_crontab(1);
    let too_many = author.visit.files()["crontab.yaml"].replace("replicas: 3", "replicas: 99");
    author.write("crontab.yaml", &too_many);
    author.run("kubectl apply -f crontab.yaml");
    let lesson =
        draft::from_work(&author.share(Unread::LeftOut), Vec::new(), |number| format!("## Step {number}"));
    let reading = Reading::of(&proofread(&format!("{lesson:#}")).filled);
    assert_eq!(draft::step_lines(&reading).len(), 2);
    assert!(matches!(reading.scenario.items.last(), Some(Item::Command(last)) if last.is_expected_to_fail()));
    assert_eq!(Visit::of(&reading.scenario).screen, author.visit.screen);
}

#[test]
fn every_form_carries_a_whole_lesson() {
    for (_, text) in lessons() {
        let lesson = Scenario::parse(&text).unwrap();
        let package = Package::of_lesson(lesson.clone());
        assert_eq!(read_scenario(&link(&package)).unwrap().to_string(), lesson.to_string());
        assert_eq!(blocks::scenario(&embed(&package)).unwrap().to_string(), lesson.to_string());
        let report = markdown::report(&package.seen);
        assert!(lesson.steps().all(|step| report.contains(step.title)));
    }
}

#[test]
fn a_secret_in_a_solution_is_named() {
    let text = "#! task\n# Goal\n#! solution\n-- a.yaml --\nkind: Secret\n-- terminal --\n#! check\n$ true\n";
    let package = Package::of_lesson(Scenario::parse(text).unwrap());
    assert_eq!(Contents::of(&package).secrets, [SecretPlace::File("a.yaml".into())]);
}

#[test]
fn the_manuals_example_needs_no_correction() {
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/lessons.md")).unwrap();
    let (_, rest) = manual.split_once("```scenario\n").unwrap();
    let (example, _) = rest.split_once("\n```\n").unwrap();
    assert_eq!(Reading::of(example).strays, []);
    assert_eq!(proofread(example).findings, []);
}

#[test]
fn a_lesson_from_work_holds_no_copy_of_objects() {
    let mut author = with_crontab(1);
    author.reload_with(None);
    author.run("kubectl create namespace later");
    let set_up = vec![Item::Command(Command::new("kubectl create namespace earlier"))];
    let lesson = draft::from_work(&author.share(Unread::LeftOut), set_up, |_| "# One".into());
    assert!(!lesson.items.iter().any(|item| matches!(item, Item::Control(_))), "{lesson}");
    let typed = Vec::from_iter(lesson.items.iter().filter_map(Item::typed));
    assert_eq!(typed, ["kubectl create namespace earlier", "kubectl create namespace later"]);
}
