//! What the project remembers must never show: each answer is compared with one that is worked out anew.

use messages::editor::MarkKind;
use messages::inspect::{Answer, Block, Question, RuleRefusal};
use messages::project::FileStatus;
use messages::query::{AddRule, SuggestInExpression};
use shell::{Options, Shell};
use text::yaml;

use super::Project;
use crate::tests::{FIELDS, at_caret, cluster_with, crd, fixed, pet};
use crate::{check, suggest};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn project_of(files: &[(&str, &str)]) -> Project {
    Project::new(&cluster_with(&[]), files)
}

fn survey(project: &mut Project, names: &[String]) -> Vec<FileStatus> {
    loop {
        let overview = project.survey(names);
        if overview.is_complete {
            return overview.files;
        }
    }
}

#[test]
fn a_verdict_on_the_last_readable_text_says_so_first() {
    let (definition, cluster) = (crd(FIELDS), cluster_with(&[&crd(FIELDS)]));
    let mut project = Project::new(&cluster, &[("crd.yaml", &definition)]);
    let mut first_block = |text: &str| {
        project.update(&cluster, &[("crd.yaml", text)]);
        let Answer::Blocks(mut blocks) = project.inspect_on(&cluster, &[], &Question::Upgrade) else {
            panic!()
        };
        blocks.remove(0)
    };
    assert!(matches!(first_block(&definition), Block::Heading(_)));
    let Block::Finding(finding) = first_block(&format!("{definition}  broken: [")) else {
        panic!("no caution")
    };
    assert!(finding.text.contains("`crd.yaml` is not valid YAML") && finding.links[0].file == "crd.yaml");
}

#[test]
fn marks_are_those_of_a_fresh_check_after_any_edits_and_commands() {
    let as_cat = |text: String| text.replace("Pet", "Cat").replace("pets", "cats");
    let definitions = [crd(FIELDS), crd(&FIELDS.replace("30", "5")), crd("type: [broken"), String::new()];
    let objects =
        [pet("name: Rex\nage: 9"), pet("nmae: Rex"), as_cat(pet("name: Tom\nage: 9")), "a: [".into()];
    let all = ["cats.yaml", "crd.yaml", "one.yaml", "two.yaml"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut shell = Shell::new(Options::default());
    let mut project = Project::new(&shell.cluster(), &[]);
    let mut errors = 0;
    for _ in 0..150 {
        let name = all[random.usize(..all.len())];
        match (random.u8(..6), name) {
            (0, _) => _ = shell.run(&format!("kubectl apply -f {name}")),
            (1, _) => _ = shell.run(&format!("kubectl delete -f {name}")),
            (_, "cats.yaml") => shell.write_file(name, &as_cat(random.choice(&definitions).unwrap().clone())),
            (_, "crd.yaml") => shell.write_file(name, random.choice(&definitions).unwrap()),
            _ => shell.write_file(name, random.choice(&objects).unwrap()),
        }
        let shown = [all[random.usize(..2)], all[random.usize(2..4)]];
        let stored = shell.files();
        let files: Vec<_> = stored.iter().collect();
        project.update(&shell.cluster(), &files);
        project.show(&names(&shown));
        for fresh in check(&shell.cluster(), &files, &shown) {
            errors += FileStatus::from(&fresh).errors;
            let kept = project.check(&fresh.name).unwrap();
            let places = |marks: &[messages::editor::Mark]| {
                Vec::from_iter(marks.iter().map(|mark| (mark.kind, mark.span)))
            };
            assert_eq!(places(&kept.marks), places(&fresh.marks), "{files:?}");
            assert_eq!(kept.applied, fresh.applied, "{files:?}");
        }
    }
    assert!(errors > 50, "only {errors} errors were compared");
}

#[test]
fn a_survey_finds_the_file_with_the_typo_and_skips_what_is_not_for_applying() {
    let definition = crd(FIELDS);
    let good = pet("name: Rex");
    let bad = pet("name: Rex\nagee: 3");
    let namespaced = good.replace("{name: rex}", "{name: rex, namespace: zoo}");
    let case = format!("# should fail\n{bad}");
    let mut files = vec![
        ("crd.yaml", definition.as_str()),
        ("bad.yaml", &bad),
        ("zoo.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: zoo}"),
        ("in-zoo.yaml", &namespaced),
        ("cases.yaml", &case),
        ("workflow.yaml", "jobs: {}"),
    ];
    let many: Vec<String> = (0..60).map(|number| format!("pets/{number}.yaml")).collect();
    files.extend(many.iter().map(|name| (name.as_str(), good.as_str())));
    let all: Vec<String> = files.iter().map(|(name, _)| name.to_string()).collect();
    let mut project = project_of(&files);

    assert!(!project.survey(&all).is_complete);
    let statuses = survey(&mut project, &all);
    assert_eq!(statuses.len(), files.len() - 2);
    let failing: Vec<_> = statuses.iter().filter(|status| status.errors > 0).collect();
    assert_eq!(
        Vec::from_iter(failing.iter().map(|status| (&*status.name, status.problem_line))),
        [("bad.yaml", Some(6))]
    );

    let order = project.apply_order(&all[..6]);
    assert_eq!(order.definitions, ["crd.yaml"]);
    assert_eq!(order.namespaces, ["zoo.yaml"]);
    assert_eq!(order.others, ["bad.yaml", "in-zoo.yaml"]);
    assert_eq!(project.files_of_cases(&all), ["cases.yaml"]);
}

#[test]
fn a_file_of_cases_has_problems_only_where_it_is_not_yaml() {
    let cases = format!("# should fail\n{}\n---\n# should pass\nkind: a: b\n", pet("nmae: Rex").trim_end());
    let mut project = project_of(&[("crd.yaml", &crd(FIELDS)), ("cases.yaml", &cases)]);
    let statuses = survey(&mut project, &names(&["cases.yaml"]));
    let problems = Vec::from_iter(statuses.iter().map(|status| (status.errors, status.problem_line)));
    assert_eq!(problems, [(1, Some(cases.lines().count() as u32))]);
}

#[test]
fn the_objects_to_apply_have_the_names_that_kubectl_prints() {
    let others = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: kube-system}}\n---\n\
        {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: 'a b', namespace: x}}";
    let files = [
        ("crd.yaml", crd(FIELDS)),
        ("pet.yaml", pet("name: Rex")),
        ("others.yaml", format!("---\n{others}")),
    ];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    let order = project_of(&files).apply_order(&names(&files.map(|(name, _)| name)));

    let mut shell = Shell::new(Options::default());
    let mut printed = String::new();
    for (name, text) in files {
        shell.write_file(name, text);
        printed += &shell.run(&format!("kubectl apply -f {name}")).stdout;
    }
    let expected: String = order.objects.iter().map(|object| format!("{} created\n", object.name)).collect();
    assert_eq!(printed, expected);
    let namespaces = Vec::from_iter(order.objects.iter().map(|object| object.namespace.as_str()));
    assert_eq!(namespaces, ["", "default", "kube-system", ""]);
}

#[test]
fn of_two_crds_for_one_kind_the_shown_counts_and_else_the_nearest() {
    let loose = crd(FIELDS);
    let strict = crd(&FIELDS.replace("30", "5"));
    let object = pet("name: Rex\nage: 9");
    let mut project = project_of(&[("a/crd.yaml", &loose), ("b/crd.yaml", &strict), ("b/pet.yaml", &object)]);
    let is_refused =
        |project: &mut Project| FileStatus::from(project.check("b/pet.yaml").unwrap()).errors > 0;
    assert!(is_refused(&mut project));
    project.show(&names(&["a/crd.yaml"]));
    assert!(!is_refused(&mut project));
}

#[test]
fn files_and_fields_are_found_by_name_and_by_the_path_of_an_error() {
    let definition = crd(
        "properties:\n  page: {type: string}\n  age: {type: integer}\n  toys:\n    type: array\n    items: {type: object, properties: {age: {type: integer}}}",
    );
    let project = project_of(&[("crd.yaml", &definition), ("docs/Agenda.md", "")]);
    let found = |text| {
        let matches = project.find(&names(&["crd.yaml", "docs/Agenda.md"]), text);
        Vec::from_iter(matches.into_iter().map(|found| format!("{} {:?}", found.title, found.line)))
    };
    assert_eq!(found("AGE"), ["age Some(20)", "age Some(23)", "Agenda.md None", "page Some(19)"]);
    assert_eq!(found("spec.toys[3].age"), ["age Some(23)"]);
    assert_eq!(found("pet toys age"), ["age Some(23)"]);
    assert_eq!(found(" "), [""; 0]);
}

#[test]
fn the_fields_of_a_crd_outlast_a_text_that_is_broken() {
    let cluster = cluster_with(&[]);
    let definition = crd(FIELDS);
    let mut project = Project::new(&cluster, &[("crd.yaml", &definition)]);
    let outlines = project.outlines("crd.yaml").to_vec();
    let places = project.places("");
    assert_eq!(outlines[0].fields.len(), 6);
    for tail in ["  a: [", "  a: [b"] {
        project.update(&cluster, &[("crd.yaml", &format!("{definition}{tail}"))]);
        assert_eq!(project.outlines("crd.yaml"), outlines);
        assert_eq!(project.places(""), places);
        assert_eq!(add_to_spec(&project, "true"), Err(RuleRefusal::NoFile));
    }
}

#[test]
fn a_rule_completes_while_the_document_is_broken() {
    for rule in ["\"self.‸", "'has(self.‸", "self.age > 1 ? true : self.‸", "|\n    self.‸\n- rule: ["]
    {
        let (text, at) = at_caret(&crd(&format!("x-kubernetes-validations:\n- rule: {rule}\n{FIELDS}")));
        assert!(yaml::parse(&text).is_err(), "{text}");
        let found = suggest(&mut project_of(&[("crd.yaml", &text)]), "crd.yaml", at);
        let labels: Vec<_> = found.iter().flat_map(|found| &found.items).map(|item| &item.label).collect();
        assert!(
            labels.starts_with(&names(&["age", "name"]).iter().collect::<Vec<_>>()),
            "{labels:?} in {text}"
        );
    }
}

fn spec_id(project: &Project) -> String {
    project.places("").into_iter().find(|place| place.field == "spec").unwrap().id
}

fn add_to_spec(project: &Project, expression: &str) -> Result<messages::editor::Fix, RuleRefusal> {
    project.add_rule(&AddRule { schema: String::new(), id: spec_id(project), expression: expression.into() })
}

#[test]
fn the_scratchpad_completes_and_refuses_what_is_no_rule() {
    let project = project_of(&[("crd.yaml", &crd(FIELDS))]);
    let (expression, at) = at_caret("1 < self.‸");
    let query = SuggestInExpression { schema: String::new(), id: spec_id(&project), expression, at };
    assert_eq!(project.suggest_in_expression(&query).unwrap().items[0].label, "age");
    assert_eq!(add_to_spec(&project, "self.age"), Err(RuleRefusal::NotBoolean));
    assert_eq!(add_to_spec(&project, "self.weight > 1"), Err(RuleRefusal::Invalid));
}

#[test]
fn an_added_rule_is_accepted_and_refuses_the_object_in_any_style_of_yaml() {
    let with_rules = |rules: &str| crd(&format!("x-kubernetes-validations:{rules}\n{FIELDS}"));
    let styles = [
        crd(FIELDS),
        crd(FIELDS).replace('\n', "\r\n"),
        format!("\u{feff}{}", crd(FIELDS).trim_end()),
        with_rules("\n- rule: 'true' # why\n  message: >-\n    two\n    lines\n# next"),
        with_rules("\n    - {rule: 'true'}"),
        with_rules(" [{rule: 'true'}]"),
        with_rules(" []"),
        serde_json::to_string_pretty(&yaml::parse(&crd(FIELDS)).unwrap()).unwrap(),
    ];
    let expressions = [
        "self.age < 5",
        "!has(self.age)",
        "self.age < 5 ? true : self.name == \"#\"",
        "self.age < 5 &&\ntrue",
        "oldSelf.hasValue()",
    ];
    let cluster = cluster_with(&[]);
    let object = pet("name: Rex\nage: 9");
    for definition in &styles {
        for expression in expressions {
            let fix = add_to_spec(&Project::new(&cluster, &[("crd.yaml", definition)]), expression);
            let changed = fixed(
                definition,
                &fix.unwrap_or_else(|refusal| panic!("{refusal:?} for {expression} in {definition}")),
            );
            let reports =
                check(&cluster, &[("crd.yaml", &changed), ("pet.yaml", &object)], &["crd.yaml", "pet.yaml"]);
            let errors = reports
                .iter()
                .map(|report| report.marks.iter().filter(|mark| mark.kind == MarkKind::Error).count());
            assert_eq!(Vec::from_iter(errors), [0, 1], "{changed}");
        }
    }
}
