use cluster::{Cluster, Nodes, Watch};
use text::time::Time;

use super::*;

fn watch(playground: &mut Playground, path: &str) -> Watch {
    let mut watch = playground.watch(&Request::new("GET", path).with_query("watch", "true")).unwrap();
    playground.poll_watch(&mut watch);
    watch
}

fn count(events: &[String], event_type: &str) -> usize {
    events.iter().filter(|event| event.starts_with(&format!(r#"{{"type":"{event_type}""#))).count()
}

#[test]
fn a_watch_that_keeps_up_outlives_the_deletion_of_a_large_namespace() {
    const OBJECTS: usize = 2100;
    let mut playground = playground();
    run(&mut playground, "kubectl create namespace large");
    for number in 0..OBJECTS {
        let object = json!({"metadata": {"name": format!("c{number}")}});
        create(&mut playground, "/api/v1/namespaces/large/configmaps", object);
    }
    let mut same_kind = watch(&mut playground, "/api/v1/configmaps");
    let mut other_kind = watch(&mut playground, "/api/v1/secrets");
    // A copy that reads ahead takes nothing from the original.
    let mut copy = same_kind.clone();
    run(&mut playground, "kubectl delete namespace large");
    assert_eq!(count(&playground.poll_watch(&mut copy), "DELETED"), OBJECTS);
    run(&mut playground, "kubectl create secret generic later");

    assert_eq!(count(&playground.poll_watch(&mut same_kind), "DELETED"), OBJECTS);
    assert_eq!(count(&playground.poll_watch(&mut other_kind), "ADDED"), 1);
    assert!(!same_kind.is_closed() && !other_kind.is_closed());
}

#[test]
fn a_watch_that_falls_far_behind_expires_and_one_of_another_kind_does_not() {
    let mut playground = playground();
    create_large(&mut playground);
    let mut stalled = watch(&mut playground, CONFIG_MAPS);
    let mut other_kind = watch(&mut playground, "/api/v1/secrets");
    for round in 0..140 {
        relabel_large(&mut playground, round);
    }
    let events = playground.poll_watch(&mut stalled);
    assert!(matches!(&events[..], [only] if only.contains(r#""code":410"#)) && stalled.is_closed());
    assert!(playground.poll_watch(&mut other_kind).is_empty() && !other_kind.is_closed());
}

#[test]
fn a_backlog_comes_in_batches_in_order_and_before_the_end() {
    let mut cluster = Cluster::new(Time(0), 0, Nodes::None);
    let create = |cluster: &mut Cluster, number: usize| {
        let object = json!({"metadata": {"name": format!("c{number}")}, "data": {"a": "x".repeat(400_000)}});
        assert!(
            cluster.request(&Request::new("POST", CONFIG_MAPS).with_json(media::JSON, &object)).is_success()
        );
    };
    for number in 0..4 {
        create(&mut cluster, number);
    }
    let mut watch =
        cluster.watch(&Request::new("GET", &format!("{CONFIG_MAPS}?watch=1&timeoutSeconds=1"))).unwrap();
    for number in 4..10 {
        create(&mut cluster, number);
    }
    cluster.advance(1000);
    let mut names = Vec::new();
    while !watch.is_closed() {
        let batch = cluster.poll(&mut watch);
        assert!(batch.concat().len() < 3 * MEGABYTE / 2);
        for event in batch {
            names.push(text::json::parse(&event).unwrap()["object"]["metadata"]["name"].clone());
        }
    }
    assert_eq!(names, (0..10).map(|number| format!("c{number}")).collect::<Vec<_>>());
}
