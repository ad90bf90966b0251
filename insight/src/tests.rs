//! Files in, marks out. A mark is shown as `line kind «text under it» label`.

use messages::editor::{FileReport, Fix, Mark, MarkKind, Position};
use messages::query::Fullness;

use super::source::Source;
use super::upgrade::{Fate, upgrades};
use super::{Project, check, check_edit, hover, new_object, suggest};
use cluster::Cluster;
use shell::{Options, Shell};

const HEAD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pets, kind: Pet}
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
";

/// The schema of `spec` begins on line 18.
pub(crate) fn crd(spec: &str) -> String {
    spec.lines().fold(HEAD.into(), |text, line| format!("{text}            {line}\n"))
}

/// The fields of `spec` begin on line 5.
pub(crate) fn pet(spec: &str) -> String {
    let head = "apiVersion: example.com/v1\nkind: Pet\nmetadata: {name: rex}\nspec:\n";
    spec.lines().fold(head.into(), |text, line| format!("{text}  {line}\n"))
}

pub(crate) fn cluster_with(files: &[&str]) -> Cluster {
    let mut shell = Shell::new(Options::default());
    for text in files {
        shell.write_file("f.yaml", text);
        assert_eq!(shell.run("kubectl apply -f f.yaml").stderr, "");
    }
    shell.cluster().clone()
}

fn report_on(cluster: &Cluster, definition: &str, text: &str) -> FileReport {
    check(cluster, &[("crd.yaml", definition), ("file.yaml", text)], &["crd.yaml", "file.yaml"]).remove(1)
}

fn report(definition: &str, text: &str) -> FileReport {
    report_on(&cluster_with(&[]), definition, text)
}

fn shown(text: &str, marks: &[Mark]) -> Vec<String> {
    let source = Source::new("", text);
    let show = |mark: &Mark| {
        let under =
            source.slice(source.offset(mark.span.start).unwrap()..source.offset(mark.span.end).unwrap());
        format!("{} {:?} «{under}» {}", mark.span.start.line, mark.kind, mark.label)
    };
    marks.iter().map(show).collect()
}

pub(crate) fn fixed(text: &str, fix: &Fix) -> String {
    let (source, mut result) = (Source::new("", text), text.to_owned());
    let mut edits: Vec<_> = fix.edits.iter().collect();
    edits.sort_by_key(|edit| edit.span.start);
    for edit in edits.into_iter().rev() {
        result.replace_range(
            source.offset(edit.span.start).unwrap()..source.offset(edit.span.end).unwrap(),
            &edit.text,
        );
    }
    result
}

/// The file has just this mark, and its first fix leaves nothing but notes.
fn assert_mends(definition: &str, text: &str, expected: &str) {
    let problems = |text: &str| {
        Vec::from_iter(report(definition, text).marks.into_iter().filter(|mark| mark.kind != MarkKind::Note))
    };
    let marks = problems(text);
    assert_eq!(shown(text, &marks), [expected]);
    let mended = fixed(text, marks[0].fixes.first().unwrap_or_else(|| panic!("no fix for {expected}")));
    assert_eq!(shown(&mended, &problems(&mended)), [""; 0], "{mended}");
}

pub(crate) const FIELDS: &str = "\
required: [name]
properties:
  name: {type: string, description: What it answers to., maxLength: 8}
  age: {type: integer, maximum: 30}
  size: {type: string, enum: [Small, Large]}
  tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
  notes: {type: object, additionalProperties: {type: string, minLength: 2}}";

#[test]
fn marks_an_object_and_links_to_the_crd() {
    let text = pet("name: 犬😀\nage: 31\ntags: [😀, 😀]\nnotes: {a.b: x}");
    let report = report(&crd(FIELDS), &text);
    assert_eq!(
        shown(&text, &report.marks),
        ["6 Error «31» at most 30", "7 Error «😀» duplicate", "8 Error «x» at least 2 characters"]
    );
    assert_eq!(report.marks[1].span.start, Position { line: 7, column: 13 });
    let age = &report.marks[0];
    assert_eq!(
        (&*age.message, &*age.links[0].file, age.links[0].line),
        ("`spec.age` may be at most 30.", "crd.yaml", 21)
    );
    assert_eq!(
        age.server,
        "spec.age: Invalid value: 31: spec.age in body should be less than or equal to 30"
    );
}

#[test]
fn an_edit_is_judged_as_the_whole_object_against_the_applied_crd() {
    let mut shell = Shell::new(Options::default());
    shell.write_file("f.yaml", &[crd(FIELDS), pet("name: Rex\nage: 3")].join("---\n"));
    shell.run("kubectl create -f f.yaml; kubectl create -f f.yaml");
    let object = shell.run("kubectl get pet rex -o yaml");
    let definition = shell.run("kubectl get crd pets.example.com -o yaml");
    assert_eq!(shell.run("kubectl label pet rex a=b && kubectl label crd --all a=b").code, 0);
    let unapplied = crd(FIELDS).replace("maximum: 30", "maximum: 1");
    let labels = |text: &str| {
        let files = [("crd.yaml", unapplied.as_str()), ("edit.yaml", text)];
        let report = check_edit(&shell.cluster(), &files, "edit.yaml").unwrap();
        assert!(!report.applied);
        Vec::from_iter(report.marks.into_iter().map(|mark| mark.label))
    };
    assert_eq!(labels(&object.stdout), [""; 0]);
    assert_eq!(labels(&object.stdout.replace("age: 3", "age: 31")), ["at most 30"]);
    assert_eq!(labels(&object.stdout.replace("  name: Rex\n", "")), ["needs name"]);
    assert_eq!(labels(&definition.stdout), [""; 0]);
    assert_eq!(labels(&definition.stdout.replace("Namespaced", "Cluster")), ["field is immutable"]);
}

#[test]
fn mends_objects() {
    let (good, definition) = (pet("name: Rex"), crd(FIELDS));
    for (text, expected) in [
        (pet("name: no"), "5 Error «no» must be a string"),
        (pet("name: Rex\nage: \"3\""), "6 Error «\"3\"» must be an integer"),
        (pet("name: Rex\nsize: small"), "6 Error «small» one of Small, Large"),
        (pet("age: 3"), "4 Error «spec» needs name"),
        (pet("name: Rex\nsixe: Small"), "6 Pruned «sixe: Small» did you mean size?"),
        (
            pet("name: Rex\ncolour:\n  - red").replace('\n', "\r\n"),
            "6 Pruned «colour:\r\n    - red» unknown field",
        ),
        (pet("name: Rex\nage: 017"), "6 Warning «017» read as 15"),
        (pet("name: “Rex”"), "5 Warning «“» curly quotes"),
        (good.replace("kind: Pet", "kind: pet"), "2 Error «pet» no such kind"),
        (good.replace("kind:", "Kind:"), "2 Error «Kind» needs kind"),
        (good.replace("/v1", "/v2"), "1 Error «example.com/v2» no such version"),
        (good.replace("rex", "123"), "3 Error «123» must be a string"),
        (
            good.replace("{name: rex}", "\n  name: rex\n  resourceVersion: '7'"),
            "3 Warning «metadata» copied from a cluster",
        ),
    ] {
        assert_mends(&definition, &text, expected);
    }
}

#[test]
fn mends_files_as_people_bring_them() {
    let good = pet("name: Rex\ntags:\n- a\n- b\n- c\n- d\n- e");
    let numbered = |number: fn(usize) -> String| {
        (1..).zip(good.lines()).map(|(n, line)| number(n) + line + "\n").collect::<String>()
    };
    for (text, expected) in [
        (numbered(|n| format!("{n}  ")), "1 Error «1  » line numbers"),
        (numbered(|n| format!("{n}")), "1 Error «1» line numbers"),
        (numbered(|n| format!("{n:>3} ")), "1 Error «  1 » line numbers"),
        (numbered(|n| format!("{n:<4}")), "1 Error «1   » line numbers"),
        (format!("```yaml\n{good}```\n"), "1 Error «```yaml» not part of the YAML"),
        (good.replace("  ", "\t"), "5 Error «\t» a tab"),
    ] {
        assert_mends(&crd(FIELDS), &text, expected);
    }
    for space in ["\u{a0}\u{a0}", "\u{3000}"] {
        let text = good.replace("  ", space);
        let marks = report(&crd(FIELDS), &text).marks;
        let mark = marks.iter().find(|mark| mark.label == "not a plain space").unwrap();
        assert_eq!(fixed(&text, &mark.fixes[0]), good);
    }
    for (text, expected) in [
        (format!("\u{feff}{}", pet("name: Rex\nage: 31")), "6 Error «31» at most 30"),
        (pet("name: {{ .Values.name }}"), "5 Error «{{ .Values.name }}» a Helm template"),
        (pet("name: Rex\n  age: 3"), "6 Error «: 3» not valid YAML"),
        (pet("name: Rex\nname: Max"), "5 Warning «name» overwritten below"),
        (pet("name: Rex\nage:"), "6 Pruned «age:» null is dropped"),
    ] {
        assert_eq!(shown(&text, &report(&crd(FIELDS), &text).marks), [expected]);
    }
}

#[test]
fn shows_defaults_and_why_one_is_missing() {
    let definition = crd(
        "properties:\n  legs: {type: integer, default: 4}\n  name: {type: string}\n  collar:\n    type: object\n    properties: {colour: {type: string, default: red}}",
    );
    let text = pet("name: Rex");
    let first = report(&definition, &text);
    let ghosts = |report: &FileReport| {
        report.ghosts.iter().map(|ghost| (ghost.after_line, ghost.text.clone())).collect::<Vec<_>>()
    };
    assert_eq!(ghosts(&first), [(5, "  legs: 4".into())]);
    assert_eq!(shown(&text, &first.marks), ["4 Note «spec» no default for collar.colour"]);
    let second = report(&fixed(&definition, &first.marks[0].fixes[1]), &text);
    assert_eq!(ghosts(&second), [(5, "  collar:\n    colour: red".into()), (5, "  legs: 4".into())]);
}

#[test]
fn explains_each_branch_of_a_failed_one_of() {
    let definition = crd(
        "properties: {a: {type: string}, b: {type: string}, c: {type: string}}\noneOf:\n- required: [a]\n- required: [b]",
    );
    let marks = report(&definition, &pet("c: x")).marks;
    let mark = marks.iter().find(|mark| mark.label == "fails oneOf").unwrap();
    assert!(
        mark.message
            .ends_with("\nAlternative 1: spec.a: Required value\nAlternative 2: spec.b: Required value"),
        "{}",
        mark.message
    );
    assert_eq!(
        (mark.span.start.line, mark.links.iter().map(|link| link.line).collect()),
        (4, vec![19, 20, 21])
    );
}

#[test]
fn judges_an_update_against_the_edited_crd() {
    let (applied, stored) = (crd(FIELDS), pet("name: Rex\nage: 20"));
    let cluster = cluster_with(&[&applied, &stored]);
    assert!(report_on(&cluster, &applied, &stored).applied);
    let edited = applied
        .replace("30", "10")
        .replace("maxLength: 8", "x-kubernetes-validations: [{rule: self == oldSelf, message: is fixed}]");
    let text = pet("name: Max\nage: 20");
    let report = report_on(&cluster, &edited, &text);
    assert_eq!(
        shown(&text, &report.marks),
        [
            "5 Error «Max» is fixed",
            "6 Warning «20» forgiven: at most 10",
            "2 Note «kind» the applied CRD differs"
        ]
    );
    assert!(!report.applied);
}

#[test]
fn a_generated_crd_counts_as_applied_after_a_server_side_apply() {
    let generated = crd(FIELDS) + "\nstatus: {acceptedNames: {kind: '', plural: ''}, conditions: null}\n";
    let mut shell = Shell::new(Options::default());
    shell.write_file("crd.yaml", &generated);
    assert_eq!(shell.run("kubectl apply --server-side -f crd.yaml").code, 0);
    assert!(report_on(&shell.cluster(), &generated, &generated).applied);
    let edited = generated.replace("maximum: 30", "maximum: 1");
    assert!(!report_on(&shell.cluster(), &edited, &edited).applied);
}

#[test]
fn mends_crds() {
    let good = crd(FIELDS);
    let old = "apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nmetadata: {name: pets.example.com}\nspec:\n  \
        group: example.com\n  version: v1\n  names: {plural: pets, kind: Pet}\n  validation: {openAPIV3Schema: {properties: {a: {type: string}}}}\n  \
        additionalPrinterColumns: [{name: A, type: string, JSONPath: .a}]\n";
    for (text, expected) in [
        (
            good.replace("name: pets.", "name: pet."),
            "3 Error «pet.example.com» must be spec.names.plural+\".\"+spec.group",
        ),
        (
            good.replace("type: integer, maximum: 30", "type: int"),
            "21 Error «int» supported values: \"array\", \"boolean\", \"integer\",…",
        ),
        (
            good.replace("type: array, ", "").replace(", x-kubernetes-list-type: set", ""),
            "23 Error «tags» needs type",
        ),
        (good.replace("[name]", "name"), "18 Error «name» must be a list"),
        (good.replace("maximum", "maximun"), "21 Pruned «maximun: 30» did you mean maximum?"),
        (good.replace("minLength", "minlength"), "24 Pruned «minlength: 2» silently dropped"),
        (good.replace("maxLength: 8", "format: emial"), "20 Warning «emial» ignored format"),
        (old.into(), "1 Error «apiextensions.k8s.io/v1beta1» removed in 1.22"),
    ] {
        assert_mends("", &text, expected);
    }
}

#[test]
fn warns_of_traps_in_crds() {
    let good = crd(FIELDS);
    let rule =
        |rule: &str| good.replace("maximum: 30", &format!("x-kubernetes-validations: [{{rule: {rule}}}]"));
    let column = |column: &str| format!("{good}    additionalPrinterColumns: [{{name: A, {column}}}]\n");
    let second = HEAD
        .split_once("versions:\n")
        .unwrap()
        .1
        .replace("v1", "v2")
        .replace("storage: true", "storage: false");
    for (text, expected) in [
        (good.replace("maximum", "maxLength"), "21 Warning «30» has no effect"),
        (good.replace("[name]", "[nome]"), "18 Warning «nome» required, but pruned"),
        (good.replace("served: true", "served: false"), "8 Warning «versions» created, but not served"),
        (rule("self == oldSelf"), "21 Warning «self == oldSelf» can be removed and set again"),
        (column("type: string, jsonPath: .spec.nome"), "25 Warning «.spec.nome» matches nothing"),
        (column("type: integer, jsonPath: '.spec.tags[0]'"), "25 Warning «integer» wrong type"),
        (
            rule("self > 0") + &second + "            properties: {age: {type: integer}}\n",
            "34 Warning «{type: integer}» lacks a rule of v1",
        ),
        (
            rule("'''é'' == self.size(1)'"),
            "21 Error «size» found no matching overload for 'size' applied to…",
        ),
        (
            crd(
                "properties: {a: {type: string}}\nx-kubernetes-validations:\n- message: m\n  rule: |\n    self.a == 'x' ||\n      self.b",
            ),
            "23 Error «.b» undefined field 'b'",
        ),
    ] {
        let marks: Vec<Mark> =
            report("", &text).marks.into_iter().filter(|mark| mark.kind != MarkKind::Note).collect();
        assert_eq!(shown(&text, &marks), [expected]);
    }
    let rival = good.replace("pets", "cats");
    let marks = report_on(&cluster_with(&[&good]), "", &rival).marks;
    assert_eq!(shown(&rival, &marks), ["7 Warning «names» created, but not served"]);
}

#[test]
fn finds_the_largest_limit_that_fits_a_rule() {
    let text = crd(
        "properties:\n  note: {type: string}\n  ages:\n    type: array\n    items: {type: integer}\n    x-kubernetes-validations:\n    - rule: self.all(a, self.all(b, a + b >= 0))",
    );
    let marks = report("", &text).marks;
    let mark = marks.iter().find(|mark| !mark.fixes.is_empty()).unwrap();
    assert!(mark.message.contains("`spec.ages` has no `maxItems`"), "{}", mark.message);
    let bound: u32 = mark.fixes[0].title.strip_prefix("Set maxItems: ").unwrap().parse().unwrap();
    let mended = fixed(&text, &mark.fixes[0]);
    let kinds = |text: &str| report("", text).marks.iter().map(|mark| mark.kind).collect::<Vec<_>>();
    assert_eq!(kinds(&mended), [MarkKind::Note]);
    assert_eq!(kinds(&mended.replace(&bound.to_string(), &(bound + 1).to_string())), [MarkKind::Error]);
}

/// The text without `‸`, and where that stood.
pub(crate) fn at_caret(text: &str) -> (String, Position) {
    (text.replace('‸', ""), Source::new("", text).position(text.find('‸').unwrap()))
}

#[test]
fn suggests_fields_values_and_selections() {
    let definition = crd(FIELDS);
    let rule = |rule: &str| {
        format!("{definition}            x-kubernetes-validations:\n            - rule: {rule}\n")
    };
    for (text, expected) in [
        (pet("name: Rex\na‸"), "age notes size tags"),
        (pet("{name: Rex, ‸}"), "age notes size tags"),
        (pet("size: ‸"), "Small Large"),
        (pet("").replace("Pet", "‸"), "Pet"),
        (definition.replace("scope: Namespaced", "scope: C‸"), "Namespaced Cluster"),
        (definition.replace("[name]", "[‸]"), "age name notes size tags"),
        (definition.replace("    served: true\n", "    ‸\n"), "served deprecated"),
        (rule("has(self.‸"), "age name notes size tags"),
        (rule("self.tags.all(t, t.‸"), "charAt"),
    ] {
        let (text, at) = at_caret(&text);
        let files = [("crd.yaml", &*definition), ("file.yaml", &text)];
        let items = suggest(&mut Project::new(&cluster_with(&[]), &files), "file.yaml", at)
            .map(|found| found.items)
            .unwrap_or_default();
        let labels = items.iter().map(|item| &*item.label).collect::<Vec<_>>().join(" ");
        assert!(labels.starts_with(expected), "{labels} in {text}");
    }
}

#[test]
fn hovers_over_fields() {
    let definition = crd(FIELDS);
    for (text, title, body) in [
        (pet("na‸me: Rex"), "name: string", "What it answers to.\n`maxLength: 8`"),
        (definition.replace("maximum", "maxi‸mum"), "maximum: number", "The largest number allowed."),
    ] {
        let (text, at) = at_caret(&text);
        let mut project =
            Project::new(&cluster_with(&[]), &[("crd.yaml", &definition), ("file.yaml", &text)]);
        let found = hover(&mut project, "file.yaml", at).unwrap();
        assert_eq!((&*found.title, &*found.text), (title, body));
    }
}

#[test]
fn writes_objects_that_pass_or_say_why_not() {
    let definition = crd(
        "required: [id, ports, ratio]\noneOf: [{required: [a]}, {required: [b]}]\nproperties:\n  a: {type: string, format: date-time}\n  \
        b: {type: boolean}\n  c: {type: object, additionalProperties: {type: integer, minimum: 5, multipleOf: 4}}\n  id: {type: string, pattern: '^[A-Z]{2}-\\d+$', minLength: 6}\n  \
        ports: {type: array, minItems: 2, x-kubernetes-list-type: set, items: {x-kubernetes-int-or-string: true}}\n  \
        ratio: {type: number, minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true}",
    );
    let sample = |definition: &str, fullness| {
        new_object(&cluster_with(&[]), &[("crd.yaml", definition)], "crd.yaml", "Pet", fullness).unwrap()
    };
    for fullness in [Fullness::Minimal, Fullness::Full] {
        let text = sample(&definition, fullness);
        assert_eq!(shown(&text, &report(&definition, &text).marks), [""; 0], "{text}");
        assert_eq!(text.contains("key1: 8"), fullness == Fullness::Full, "{text}");
    }
    let ruled =
        definition + "            x-kubernetes-validations: [{rule: self.ratio > 1.0, message: too low}]\n";
    assert!(sample(&ruled, Fullness::Minimal).contains("# Not valid yet: too low\nspec:\n"));
}

#[test]
fn tells_what_an_upgrade_breaks() {
    let applied = crd(FIELDS);
    let named = |name: &str, spec: &str| pet(spec).replace("rex", name);
    let stored =
        [named("a", "name: A\nsize: Small"), named("b", "name: B\nage: 20"), named("c", "name: Cleo")];
    let cluster = cluster_with(&[&applied, &stored[0], &stored[1], &stored[2]]);
    let edited = applied
        .replace("30", "10")
        .replace("size: {", "height: {")
        .replace("minLength: 2", "minLength: 1")
        .replace("maxLength: 8", "x-kubernetes-validations: [{rule: oldSelf != 'Cleo'}]");
    let upgrade = upgrades(&cluster, ("crd.yaml", &edited)).remove(0);
    let changes: Vec<_> = upgrade
        .changes
        .iter()
        .map(|change| format!("{} {}: {}", change.location.line, change.field, change.text))
        .collect();
    assert_eq!(
        changes,
        [
            "21 spec.age: `maximum` changes from `30` to `10`, which may refuse values that passed.",
            "20 spec.name: The rule `oldSelf != 'Cleo'` is new.",
            "16 spec: `size` is removed, so its values are pruned.",
        ]
    );
    let fates: Vec<_> = upgrade
        .objects
        .iter()
        .flat_map(|object| &object.outcomes)
        .map(|outcome| (outcome.fate, outcome.lost.join(" ")))
        .collect();
    assert_eq!(
        fates,
        [(Fate::Valid, "spec.size".into()), (Fate::Forgiven, String::new()), (Fate::Invalid, String::new())]
    );
    let refusals =
        upgrades(&cluster, ("crd.yaml", &applied.replace("Namespaced", "Cluster"))).remove(0).refusals;
    assert_eq!(
        Vec::from_iter(refusals.iter().map(|refusal| (refusal.reason.as_str(), refusal.location.line))),
        [(r#"spec.scope: Invalid value: "Cluster": field is immutable"#, 6)]
    );
}

#[test]
fn marks_stay_inside_a_file_that_is_half_typed() {
    let definition = crd(
        "properties: {名: {type: string, default: “é”}}\nx-kubernetes-validations:\n- rule: |\n    self.😀.all(x, x.",
    );
    let whole = format!("{definition}---\r\n{}", pet("名: [no, {a.b: \u{3000}}]"));
    let cluster = cluster_with(&[]);
    for (end, _) in whole.char_indices().skip(HEAD.len()) {
        let (text, files) = (&whole[..end], [("f", &whole[..end])]);
        let last = Source::new("", text).position(end);
        for mark in &check(&cluster, &files, &["f"])[0].marks {
            assert!(mark.span.start <= mark.span.end && mark.span.end <= last, "{mark:?} in {text}");
        }
        let suggested = suggest(&mut Project::new(&cluster, &files), "f", last);
        assert!(suggested.is_none_or(|found| found.start <= last), "{text}");
    }
}
