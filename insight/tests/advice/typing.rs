//! Slips of the keys that are not about schemas: colons, wildcards and names.

use super::*;
use crate::generate::Generator;
use crate::written::yaml;

const ROLE: &str = "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  name: a\nrules:\n";

/// The only problem of a text, and the text after its fix.
fn mend(text: &str) -> (Mark, String) {
    let mut marks = problems(text);
    assert_eq!(marks.len(), 1, "{:?}\n{text}", labels(&marks));
    let mark = marks.remove(0);
    let mended = fixed(text, mark.fixes.first().unwrap_or_else(|| panic!("no fix for {mark:?}\n{text}")));
    (mark, mended)
}

/// Whatever YAML makes of the slip, the mark stands on its line, and the fix gives the text back.
#[test]
fn a_lost_space_or_colon_is_found_on_its_own_line() {
    let mut planted = 0;
    for seed in seeds(20) {
        let mut generator = Generator::new(seed);
        let definition = generator.definition();
        let text = yaml(&mut generator, &definition);
        let is_plain_entry = |line: &str| {
            let (key, value) = line.trim().trim_start_matches("- ").split_once(": ").unwrap_or_default();
            [key, value].iter().all(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic()))
        };
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
        // A line with no neighbour in its mapping is valid YAML, and has the cases below.
        let has_successor = |index: &usize| {
            lines.get(index + 1).is_some_and(|next| {
                indent(next) == indent(lines[*index]) && next.trim().starts_with(char::is_alphabetic)
            })
        };
        let suitable: Vec<usize> =
            (0..lines.len()).filter(|&index| is_plain_entry(lines[index])).filter(has_successor).collect();
        for slip in [":", " "].into_iter().filter(|_| !suitable.is_empty()) {
            let index = generator.pick(&suitable);
            let slipped =
                [&lines[..index].concat(), &*lines[index].replace(": ", slip), &lines[index + 1..].concat()]
                    .concat();
            let (mark, mended) = mend(&slipped);
            assert_eq!(mark.span.start.line as usize, index + 1, "{slipped}");
            assert_eq!(mended, text);
            planted += 1;
        }
    }
    assert!(planted > 20);
}

#[test]
fn a_lost_space_that_leaves_valid_yaml_is_named() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";
    for right in ["  labels:\n    app: web\n", "  labels: {app: web}\n", "data: {a: b, app: web}\n"] {
        let text = [map, right].concat();
        let slipped = text.replace("app: web", "app:web");
        let mark = problems(&slipped).into_iter().find(|mark| mark.label == "needs a space after the colon");
        assert_eq!(fixed(&slipped, &mark.unwrap().fixes[0]), text);
    }
    for meant in ["data:\n  image:\n    nginx:1.27\n", "data: {image: nginx:1.27}\n"] {
        assert!(problems(&[map, meant].concat()).is_empty(), "{meant}");
    }
}

#[test]
fn a_lost_colon_that_leaves_valid_yaml_is_named_after_a_key_only() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata:";
    for (right, entry) in [
        ("\n  name: rex\n", "name: rex"),
        ("\n  name: rex\n  labels:\n    app: web\n", "app: web"),
        ("\n  name: rex\ndata: {a: b, app: web}\n", "app: web"),
    ] {
        let text = [map, right].concat();
        let slipped = text.replace(entry, &entry.replace(':', ""));
        let mark = problems(&slipped).into_iter().find(|mark| mark.label == "needs a colon");
        assert_eq!(fixed(&slipped, &mark.unwrap_or_else(|| panic!("{slipped}")).fixes[0]), text);
    }
    for other in ["\n  my dog\n", "\n  name\n", "\n  name: a\ndata:\n  note:\n    name rex\n"] {
        assert!(problems(&[map, other].concat()).iter().all(|mark| mark.label != "needs a colon"), "{other}");
    }
}

#[test]
fn a_sentence_that_runs_over_lines_is_not_taken_for_a_key() {
    let marks = problems("apiVersion: v1\nkind: ConfigMap\ndata:\n  a: one\n    two three\n    note: four\n");
    assert_eq!((marks[0].label.as_str(), marks[0].span.start.line), ("not valid YAML", 6));
}

#[test]
fn a_wildcard_gets_its_quotes() {
    for (written, meant) in [
        (" [*]", &["*"][..]),
        (" [pods, */status, *]", &["pods", "*/status", "*"]),
        ("\n  - *", &["*"]),
        ("\n  - */scale  # any", &["*/scale"]),
    ] {
        let (_, mended) = mend(&format!("{ROLE}- apiGroups: ['']\n  verbs: [get]\n  resources:{written}\n"));
        assert_eq!(text::yaml::parse(&mended).unwrap()["rules"][0]["resources"], Value::from(meant));
    }
}

#[test]
fn an_expression_with_a_colon_gets_its_quotes() {
    for (key, value) in [("expression", "a ? b : c"), ("size", "${ a ? 'b' : 'c' }")] {
        let (_, mended) = mend(&format!(
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata:\n  {key}: {value}\n"
        ));
        assert_eq!(text::yaml::parse(&mended).unwrap()["data"][key], value);
    }
}

#[test]
fn a_generated_name_is_marked_where_apply_refuses_it() {
    for names in ["{generateName: a-}", "{generateName: a-, name: a}"] {
        let text = format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {names}\n");
        let mut shell = Shell::new(Options::default());
        shell.write_file("a.yaml", &text);
        assert_eq!(problems(&text).is_empty(), shell.run("kubectl apply -f a.yaml").code == 0, "{names}");
    }
}

#[test]
fn a_command_line_becomes_its_words_or_is_left_alone() {
    let pod = |line: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec:\n  containers:\n  - name: a\n    image: a\n    command: {line}\n"
        )
    };
    let mended = fixed(&pod("echo a,b c"), &problems(&pod("echo a,b c"))[0].fixes[0]);
    let command = text::yaml::parse(&mended).unwrap()["spec"]["containers"][0]["command"].take();
    assert_eq!(command, Value::from(["echo", "a,b", "c"]));
    assert!(problems(&pod("echo 'a b' | wc"))[0].fixes.is_empty());
}

#[test]
fn a_name_is_mended_into_one_that_the_server_takes() {
    for (written, meant) in [("Nightly_DB", "nightly-db"), ("my backup.V2.", "my-backup.v2"), ("_1", "1")] {
        let (mark, mended) =
            mend(&format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {written}}}\n"));
        assert_eq!(mark.label, "not a valid name");
        assert!(problems(&mended).is_empty());
        assert_eq!(text::yaml::parse(&mended).unwrap()["metadata"]["name"], meant);
    }
    // A role's name follows other rules, so ours would be untrue.
    assert_ne!(problems(&ROLE.replace("name: a", "name: a/b"))[0].label, "not a valid name");
}

#[test]
fn a_kind_in_other_letters_and_another_version_gets_no_second_crd() {
    let right = "apiVersion: example.com/v1\nkind: MyPet\nmetadata: {name: a}\n";
    let definition = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
        metadata: {name: mypets.example.com}\nspec:\n  group: example.com\n  scope: Cluster\n  \
        names: {plural: mypets, kind: MyPet}\n  versions:\n  - {name: v1, served: true, storage: true, \
        schema: {openAPIV3Schema: {type: object}}}\n---\n";
    let slipped = [definition, &right.replace("/v1", "/v2").replace("MyPet", "Mypet")].concat();
    let (mark, half_mended) = mend(&slipped);
    assert!(mark.fixes.iter().all(|fix| fix.sequel.is_none()));
    assert_eq!(mend(&half_mended).1, [definition, right].concat());
}
