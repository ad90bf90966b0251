//! Without its limit, each of these would take several times the memory that it is allowed.

use api::Detail;
use shell::Shell;

use super::heap::measure;
use super::*;

#[track_caller]
fn assert_under(bytes: usize, megabytes: usize) {
    assert!(bytes < megabytes * MEGABYTE, "{} MB", bytes / MEGABYTE);
}

/// Its tree takes about 2 MB, and its JSON a thirtieth of that.
fn large_definition(kind: &str) -> Value {
    let fields = (0..3000).map(|number| (format!("f{number}"), json!({"type": "string"})));
    definition(kind, json!({"type": "object", "properties": fields.collect::<Value>()}))
}

#[test]
fn history_is_bounded_with_and_without_a_watch_that_never_reads() {
    let mut playground = playground();
    create_large(&mut playground);
    let _stalled = playground.watch(&Request::new("GET", CONFIG_MAPS).with_query("watch", "true")).unwrap();
    let usage = measure(|| {
        for round in 0..200 {
            relabel_large(&mut playground, round);
        }
    });
    assert_under(usage.peak, 75);
    assert_under(usage.retained, 36);
}

#[test]
fn undo_forgets_the_oldest_steps_when_they_are_large() {
    let mut playground = playground();
    // Its tree takes 6 MB.
    let spec = json!({"list": vec![json!({"a": 1}); 9000]});
    let thing =
        json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": spec});
    create(&mut playground, CRDS, definition("Thing", open_schema()));
    let usage = measure(|| {
        for _ in 0..14 {
            create(&mut playground, "/apis/example.com/v1/namespaces/default/things", thing.clone());
            run(&mut playground, "kubectl delete thing a");
        }
    });
    assert_under(usage.retained, 56);
    let steps = std::iter::repeat_with(|| playground.undo()).take_while(|undone| *undone).count();
    assert!((5..10).contains(&steps), "{steps}");
    assert_eq!(run(&mut playground, "kubectl get things -o name"), "thing.example.com/a\n");
}

#[test]
fn one_long_command_is_one_small_step_of_undo() {
    let mut playground = playground();
    create_large(&mut playground);
    run(&mut playground, "kubectl create configmap small");
    run(&mut playground, "for n in 1 2 3; do kubectl label --overwrite configmap large n=$n; done");
    assert!(playground.undo() && playground.undo());
    assert_eq!(run(&mut playground, "kubectl get configmaps -o name"), "configmap/large\n");
}

#[test]
fn traces_with_snapshots_are_bounded() {
    let mut shell = Shell::new(Options::default());
    shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
    shell.take_invocations();
    let body = json!({"metadata": {"name": "large"}, "data": {"text": "x".repeat(MEGABYTE - 100)}});
    shell.request(&Request::new("POST", CONFIG_MAPS).with_json(media::JSON, &body));
    let usage = measure(|| drop(shell.run("for n in $(seq 90); do kubectl get configmap large; done")));
    assert_under(usage.retained, 100);
    let requests = shell.take_invocations().into_iter().flat_map(|invocation| invocation.requests);
    assert_eq!(requests.filter(|trace| trace.resource == "configmaps").count(), 90);
    let traces = shell.cluster().traces_after(0).filter(|trace| trace.resource == "configmaps").count();
    assert!((20..40).contains(&traces), "{traces}");
}

#[test]
fn long_headers_do_not_fill_the_audit_log_or_the_traces() {
    let mut playground = playground();
    let request =
        Request::new("GET", CONFIG_MAPS).with_header("User-Agent", &format!("a/{}", "x".repeat(MEGABYTE)));
    let usage = measure(|| {
        for _ in 0..100 {
            playground.request(&request);
        }
    });
    assert_under(usage.retained, 10);
}

#[test]
fn files_that_are_written_in_turn_keep_no_old_texts() {
    let mut playground = playground();
    playground.write_file("a", &"x".repeat(MEGABYTE));
    let usage = measure(|| {
        run(&mut playground, "for n in $(seq 30); do cat a > b0; cat a > b1; done");
        for _ in 0..30 {
            run(&mut playground, "cat a > b0; cat a > b1");
        }
    });
    assert_under(usage.peak, 8);
}

#[test]
fn output_that_multiplies_is_refused_before_it_is_made() {
    let mut playground = playground();
    create(&mut playground, CRDS, definition("Thing", open_schema()));
    let text = "x".repeat(10_000);
    let spec = json!({"list": vec![1; 40_000], "text": text});
    let thing =
        json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": spec});
    create(&mut playground, "/apis/example.com/v1/namespaces/default/things", thing);
    for format in [
        format!("jsonpath='{{range .spec.list[*]}}{text}{{end}}'"),
        format!("jsonpath-as-json='{{range .spec.list[*]}}{text}{{end}}'"),
        "go-template='{{printf \"%1000d%1000d%1000d\" .spec.list .spec.list .spec.list}}'".into(),
    ] {
        let usage = measure(|| {
            let output = playground.run(&format!("kubectl get thing a -o {format}"));
            assert!(output.stderr.contains("the output is longer than 32 MiB"), "{:.200}", output.stderr);
        });
        // A text that doubles its room holds the old and the new for a moment.
        assert_under(usage.peak, 110);
    }
}

#[test]
fn one_wide_cell_does_not_widen_a_table_without_end() {
    let rows = format!("{}\tb\n{}", "x".repeat(MEGABYTE), "a\tb\n".repeat(1000));
    let table = text::columns::Columns::table().align(&rows);
    assert_under(table.len(), 33);
    assert_eq!(table.lines().count(), 1001);
    assert!(table.ends_with("\na   b\n"));
}

#[test]
fn definitions_that_come_and_go_leave_little_behind() {
    let mut playground = playground();
    let usage = measure(|| {
        for _ in 0..30 {
            create(&mut playground, CRDS, large_definition("Thing"));
            run(&mut playground, "kubectl get things; kubectl delete crd things.example.com");
        }
    });
    assert_under(usage.retained, 90);
}

#[test]
fn idle_definitions_are_packed_and_still_work() {
    let mut playground = playground();
    create(&mut playground, CRDS, large_definition("First"));
    let read_first = Request::new("GET", &format!("{CRDS}/firsts.example.com"));
    let as_tree = playground.request(&read_first).body;
    let usage = measure(|| {
        for number in 0..60 {
            create(&mut playground, CRDS, large_definition(&format!("Kind{number}")));
        }
    });
    assert_under(usage.retained, 105);
    let publishing =
        measure(|| drop(playground.request(&Request::new("GET", "/openapi/v3/apis/example.com/v1"))));
    assert_under(publishing.retained, 5);
    assert_eq!(playground.request(&read_first).body, as_tree);
    playground.write_file(
        "a.yaml",
        "{apiVersion: example.com/v1, kind: First, metadata: {name: a}, spec: {f7: 1}}",
    );
    assert!(
        playground.run("kubectl create -f a.yaml").stderr.contains("spec.f7 in body must be of type string")
    );
    run(&mut playground, "kubectl delete crd firsts.example.com kind0s.example.com");
}
