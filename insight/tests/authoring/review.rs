//! What the review finds, and that its fixes do what they say.

use crd_playground_insight::review::{Check, Finding, repaired, review};
use serde_json::{Value, json};
use text::{json, yaml};

use super::{ACCEPTED, definition, refusals, verdicts};

/// Each line that a check should find names it in a comment.
const FAULTY: &str = include_str!("faulty.yaml");

fn findings(text: &str, disabled: &[Check]) -> Vec<Finding> {
    review(("crd.yaml", text), disabled).into_iter().flat_map(|review| review.findings).collect()
}

fn messages(text: &str) -> Vec<String> {
    findings(text, &[]).into_iter().map(|finding| finding.message).collect()
}

#[test]
fn each_finding_is_on_its_line_and_there_is_no_other() {
    assert_eq!(refusals(FAULTY), [""; 0]);
    let mut expected = Vec::new();
    for (line, number) in FAULTY.lines().zip(1..) {
        let ids = line.split_once("# finds: ").map_or("", |(_, ids)| ids);
        expected.extend(ids.split_whitespace().map(|id| (number, id)));
    }
    let mut found: Vec<_> =
        findings(FAULTY, &[]).iter().map(|finding| (finding.line, finding.check.id())).collect();
    found.sort();
    assert_eq!(found, expected);
    for check in Check::ALL {
        assert!(found.iter().any(|(_, id)| *id == check.id()), "nothing shows {}", check.id());
    }
}

#[test]
fn a_check_is_turned_off_by_the_caller_or_by_the_crd() {
    let annotation = "metadata:\n  annotations: {crd-playground.local/review-disable: 'floats, names'}\n";
    let annotated = FAULTY.replacen("metadata:\n", annotation, 1);
    let checks = |findings: Vec<Finding>| findings.iter().map(|finding| finding.check).collect::<Vec<_>>();
    let mut expected = checks(findings(FAULTY, &[]));
    expected.retain(|check| !matches!(check, Check::Floats | Check::Names));
    assert_eq!(checks(findings(FAULTY, &[Check::Floats, Check::Names])), expected);
    assert_eq!(checks(findings(&annotated, &[])), expected);
}

/// Makes some of the fixes, and checks that exactly their findings are gone.
fn fix(name: &str, text: &str, all: &[Finding], is_chosen: impl Fn(&Finding) -> bool) -> String {
    let is_fixed = |finding: &&Finding| finding.repair.is_some() && is_chosen(finding);
    let fixed = repaired(text, all.iter().filter(is_fixed));
    let mut left: Vec<_> =
        all.iter().filter(|finding| !is_fixed(finding)).map(|finding| &*finding.message).collect();
    let mut found = messages(&fixed);
    left.sort();
    found.sort();
    assert_eq!(found, left, "{name}:\n{fixed}");
    assert_eq!(refusals(&fixed), [""; 0], "{name}:\n{fixed}");
    fixed
}

#[test]
fn each_fix_settles_its_finding_however_the_file_is_written() {
    let value = yaml::parse(FAULTY).unwrap();
    let flow = |text: &str| format!("# Not JSON.\n{text}");
    let styles = [
        FAULTY.to_owned(),
        format!("\u{feff}{}", FAULTY.replace('\n', "\r\n")),
        yaml::to_string(&value).unwrap(),
        json::to_string(&value),
        format!("{value:#}"),
        flow(&format!("{value:#}")),
    ];
    let mut results = Vec::new();
    for text in &styles {
        let all = findings(text, &[]);
        assert_eq!(all.iter().filter(|finding| finding.repair.is_some()).count(), 8, "{text}");
        for one in all.iter().filter(|finding| finding.repair.is_some()) {
            fix(&one.message, text, &all, |finding| finding.message == one.message);
        }
        let fixed = fix("all", text, &all, |_| true);
        assert!(!text.starts_with('{') || json::parse(&fixed).is_ok(), "no longer JSON:\n{fixed}");
        assert_eq!(fixed.contains('\r'), fixed.split_inclusive('\n').all(|line| line.ends_with("\r\n")));
        results.push(yaml::parse(&fixed).unwrap());
    }
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn the_fixes_of_every_accepted_crd_leave_it_accepted() {
    let mut fixes = 0;
    for file in ACCEPTED.iter() {
        let all = findings(&file.text, &[]);
        let count = all.iter().filter(|finding| finding.repair.is_some()).count();
        if count > 0 {
            fix(&file.name, &file.text, &all, |_| true);
        }
        fixes += count;
    }
    println!("{fixes} fixes in {} CRDs", ACCEPTED.len());
    assert!(fixes > 200);
}

#[test]
fn only_the_fixes_of_the_status_change_which_objects_are_accepted() {
    let mut objects = 0;
    for file in ACCEPTED.iter().filter(|file| !file.objects.is_empty()) {
        let fixed =
            repaired(&file.text, &findings(&file.text, &[Check::StatusSubresource, Check::Conditions]));
        if fixed == file.text {
            continue;
        }
        let statuses = |definition: &str| {
            let texts: Vec<&str> =
                [definition].into_iter().chain(file.objects.iter().map(String::as_str)).collect();
            verdicts(&texts).into_iter().map(|verdict| verdict.status).collect::<Vec<_>>()
        };
        assert_eq!(statuses(&fixed), statuses(&file.text), "{}", file.name);
        objects += file.objects.len();
    }
    println!("{objects} objects");
    assert!(objects > 100);
}

#[test]
fn what_versions_share_is_said_once_and_fixed_in_all() {
    let mut crd = definition(json!({ "type": "object", "properties": { "count": { "type": "integer" } } }));
    let mut second = crd["spec"]["versions"][0].clone();
    (second["name"], second["storage"]) = ("v2".into(), false.into());
    let alone = messages(&crd.to_string());
    crd["spec"]["versions"].as_array_mut().unwrap().push(second);
    let text = yaml::to_string(&crd).unwrap();
    assert_eq!(messages(&text), alone);
    assert_eq!(
        fix("two versions", &text, &findings(&text, &[]), |_| true).matches("format: int64").count(),
        2
    );
}

#[test]
fn the_subresource_is_not_offered_where_it_would_break_the_crd_or_every_create() {
    for (keyword, value) in [("required", json!(["status"])), ("minProperties", Value::from(1))] {
        let schema =
            json!({ "type": "object", keyword: value, "properties": { "status": { "type": "object" } } });
        let all = findings(&definition(schema).to_string(), &[]);
        assert!(
            all.iter().find(|finding| finding.check == Check::StatusSubresource).unwrap().repair.is_none()
        );
    }
}
