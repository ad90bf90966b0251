//! The parts of the handle that a scenario can't reach.

use api::Request;
use crd_playground_shell::{Options, Shell};
use messages::terminal::EventKind;

fn with_settings() -> Shell {
    let mut shell = Shell::new(Options::default());
    shell.write_file("shop/settings.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}");
    assert_eq!(shell.run("kubectl apply -f shop").code, 0);
    shell
}

fn events(shell: &mut Shell) -> Vec<EventKind> {
    shell.take_events().into_iter().map(|event| event.kind).collect()
}

#[test]
fn tab_completes_programs_verbs_flags_kinds_names_and_files() {
    let shell = with_settings();
    let cases: [(&str, usize, &[&str]); 7] = [
        ("ki", 0, &["kind", "kill"]),
        ("echo 😀 | k desc", 12, &["describe"]),
        ("kubectl get --show-l", 12, &["--show-labels"]),
        ("kubectl get configm", 12, &["configmaps"]),
        ("kubectl get cm s", 15, &["settings"]),
        ("kubectl apply -f sh", 17, &["shop/"]),
        ("cat <shop/s", 5, &["shop/settings.yaml"]),
    ];
    for (line, start, candidates) in cases {
        let completion = shell.complete(1, line);
        assert_eq!(completion.candidates, candidates, "{line}");
        assert_eq!(completion.start, start, "{line}");
    }
}

#[test]
fn a_completed_path_is_one_word_whatever_is_in_it() {
    let mut shell = with_settings();
    shell.write_file("my shop/it's $5 (1).yaml", "found\n");
    for start in ["my", r"my\ s", "'my s", "\"my shop\"/it", r"my\ shop/it\'s\ \$5\ \("] {
        let mut line = format!("cat {start}");
        while !line.ends_with(".yaml") {
            let completion = shell.complete(1, &line);
            assert_eq!(completion.candidates.len(), 1, "{line}");
            line.replace_range(completion.start.., &completion.candidates[0]);
        }
        assert_eq!(shell.run(&line).stdout, "found\n", "{line}");
    }
}

#[test]
fn an_edit_waits_for_its_answer_and_can_be_undone() {
    let mut shell = with_settings();
    shell.start(1, "kubectl edit cm settings");
    let Some(EventKind::Edit { text, .. }) = events(&mut shell).pop() else { panic!("no editor opened") };
    shell.answer_edit(1, Some(text + "data: {size: large}\n"));
    assert_eq!(events(&mut shell)[0], EventKind::Stdout("configmap/settings edited\n".into()));
    let size = "kubectl get cm settings -o jsonpath={.data.size}";
    assert_eq!(shell.run(size).stdout, "large");
    assert!(shell.undo());
    assert_eq!(shell.run(size), Default::default());
}

#[test]
fn a_started_command_times_out_when_the_clock_gets_there() {
    let mut shell = with_settings();
    shell.start(1, "kubectl wait cm/settings --for=delete --timeout=10s");
    shell.advance(9_999);
    assert_eq!(events(&mut shell), []);
    shell.advance(1);
    assert!(matches!(events(&mut shell).last(), Some(EventKind::Exit { code: 1, .. })));
}

#[test]
fn the_clock_stops_at_its_last_instant() {
    let mut shell = with_settings();
    shell.advance(u64::MAX);
    assert_eq!(shell.run("sleep 1").code, 130);
}

#[test]
fn a_watch_sees_what_commands_write() {
    let mut shell = with_settings();
    let request = Request::new("GET", "/api/v1/namespaces/default/configmaps?watch=true");
    let mut watch = shell.watch(&request).unwrap();
    assert_eq!(shell.poll_watch(&mut watch).len(), 1);
    shell.run("kubectl delete cm settings");
    assert!(shell.poll_watch(&mut watch)[0].starts_with(r#"{"type":"DELETED""#));
}

#[test]
fn a_short_line_cannot_fill_the_memory() {
    // 20 MiB.
    let grow = format!("A=12345; {}", r#"A="$A$A$A$A";"#.repeat(11));
    let cases = [
        (r#"echo "$A" "$A""#, "sh: Argument list too long\n"),
        (r#"B="$A""#, "sh: B: Cannot allocate memory\n"),
        (r#"echo "$A" >a; cat a a >b"#, "write error: No space left on device\n"),
        ("cat a a a a a a a", "write error: No space left on device\n"),
        ("cat a >c; cat a >d; cat a >e; cat a >f; cat a >g", "write error: No space left on device\n"),
    ];
    let mut shell = with_settings();
    assert_eq!(shell.run(&grow), Default::default());
    for (line, complaint) in cases {
        assert_eq!(shell.run(line).stderr, complaint, "{line}");
    }
}

#[test]
fn a_file_pattern_cannot_multiply_without_end() {
    let mut shell = with_settings();
    (0..50).for_each(|number| shell.write_file(&format!("{number}"), ""));
    let output = shell.run("kubectl apply -f '*/../*/../*'");
    assert_eq!(output.stderr, "error: the pattern \"*/../*/../*\" matches more than 100000 paths\n");
}

#[test]
fn a_role_is_not_broken_down_without_end() {
    let mut shell = with_settings();
    let words = (0..1000).map(|number| format!("w{number}")).collect::<Vec<_>>().join(",");
    let rule = format!("{{apiGroups: [{words}], resources: [{words}], verbs: [{words}]}}");
    let head = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: wide}";
    shell.write_file("role.yaml", &format!("{{{head}, rules: [{rule}]}}"));
    shell.run("kubectl create rolebinding ada --clusterrole=admin --user=ada");
    let limit = "the rules allow more than 100000 single actions";
    assert!(shell.run("kubectl create -f role.yaml --as ada").stderr.contains(limit));
    assert!(shell.run("kubectl create -f role.yaml; kubectl describe role wide").stdout.contains(limit));
}

#[test]
fn a_long_list_is_sorted_and_keeps_the_order_of_equals() {
    let mut shell = with_settings();
    for number in 10..40 {
        shell.run(&format!("kubectl create cm n{number} -n kube-public --from-literal=rest={}", number % 7));
    }
    let mut numbers: Vec<_> = (10..40).collect();
    numbers.sort_by_key(|number| number % 7);
    let expected: String = numbers.iter().map(|number| format!("configmap/n{number}\n")).collect();
    assert_eq!(shell.run("kubectl get cm -n kube-public --sort-by=.data.rest -o name").stdout, expected);
}
