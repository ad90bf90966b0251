//! What must hold for any input, tried on seeded random ones.

mod generate;

use std::collections::BTreeMap;

use crd_playground_core::{Options, Playground, Request};
use generate::{CRD, Generator, THINGS};
use serde_json::{Value, json};

const SEEDS: std::ops::Range<u64> = 0..8;

fn with_things(seed: u64) -> (Playground, Generator) {
    let mut playground = Playground::new(Options { seed, ..Options::default() });
    playground.write_file("crd.yaml", CRD);
    assert_eq!(playground.run("kubectl apply -f crd.yaml").stderr, "");
    (playground, Generator::new(seed))
}

fn list(playground: &mut Playground) -> Value {
    serde_json::from_str(&playground.request(&Request::new("GET", THINGS)).body).unwrap()
}

#[test]
fn a_refused_or_dry_run_request_changes_nothing() {
    let (mut refused, mut written) = (0, 0);
    for seed in SEEDS {
        let (mut playground, mut generator) = with_things(seed);
        for _ in 0..100 {
            let request = generator.write(&list(&mut playground));
            let before = list(&mut playground);
            let rehearsal = playground.request(&request.clone().with_query("dryRun", "All"));
            assert_eq!(list(&mut playground), before, "seed {seed}, as a dry run: {request:?}");

            let response = playground.request(&request);
            assert_eq!(response.status, rehearsal.status, "seed {seed}: {request:?}");
            if response.is_success() {
                written += 1;
            } else {
                refused += 1;
                assert_eq!(list(&mut playground), before, "seed {seed}: {request:?}");
            }
        }
    }
    assert!(refused > 150 && written > 150, "{refused} refused and {written} written");
}

#[test]
fn applying_twice_equals_applying_once() {
    let mut applied = 0;
    for (seed, flags) in SEEDS.zip(["", "--server-side"].into_iter().cycle()) {
        let (mut playground, mut generator) = with_things(seed);
        for _ in 0..30 {
            let thing = generator.thing().to_string();
            playground.write_file("thing.json", &thing);
            let command = format!("kubectl apply -f thing.json {flags}");
            applied += usize::from(playground.run(&command).code == 0);
            let once = list(&mut playground);
            playground.advance(2000);
            playground.run(&command);
            assert_eq!(list(&mut playground), once, "seed {seed}: {command} of {thing}");
        }
    }
    assert!(applied > 100, "only {applied} were accepted");
}

#[test]
fn a_watch_replays_to_the_list() {
    for (seed, selector) in SEEDS.zip(["", "tier=a"].into_iter().cycle()) {
        let (mut playground, mut generator) = with_things(seed);
        let request = Request::new("GET", THINGS).with_query("labelSelector", selector);
        let mut watch = playground.watch(&request.clone().with_query("watch", "true")).unwrap();
        let mut replayed = BTreeMap::new();
        for _ in 0..100 {
            let write = generator.write(&list(&mut playground));
            playground.request(&write);
            for line in playground.poll_watch(&mut watch) {
                let event: Value = serde_json::from_str(&line).unwrap();
                let name = event["object"]["metadata"]["name"].as_str().unwrap().to_owned();
                let known = match event["type"].as_str().unwrap() {
                    "DELETED" => replayed.remove(&name),
                    _ => replayed.insert(name, event["object"].clone()),
                };
                assert_eq!(known.is_none(), event["type"] == "ADDED", "seed {seed}: {line}");
            }
            let listed: Value = serde_json::from_str(&playground.request(&request).body).unwrap();
            assert_eq!(listed["items"], json!(replayed.values().collect::<Vec<_>>()), "seed {seed}");
        }
    }
}

#[test]
fn pages_add_up_to_the_list_as_it_was_at_the_first() {
    for seed in SEEDS {
        let (mut playground, mut generator) = with_things(seed);
        let mut churn = |playground: &mut Playground, writes| {
            for _ in 0..writes {
                let write = generator.write(&list(playground));
                playground.request(&write);
            }
        };
        churn(&mut playground, 60);
        let whole = list(&mut playground);
        let mut paged = Vec::new();
        let mut token = String::new();
        loop {
            let request = Request::new("GET", THINGS).with_query("limit", "1").with_query("continue", &token);
            let page: Value = serde_json::from_str(&playground.request(&request).body).unwrap();
            paged.extend(page["items"].as_array().unwrap().clone());
            token = page["metadata"]["continue"].as_str().unwrap().into();
            if token.is_empty() {
                break;
            }
            churn(&mut playground, 5);
        }
        assert_eq!(json!(paged), whole["items"], "seed {seed}");
    }
}

#[test]
fn yaml_output_reads_back_as_the_same_object() {
    for seed in SEEDS {
        let (mut playground, mut generator) = with_things(seed);
        for _ in 0..30 {
            let mut thing = generator.thing();
            thing["spec"] = json!({"free": {"value": generator.any(4)}});
            playground.write_file("thing.json", &thing.to_string());
            let as_json = |playground: &mut Playground, file| {
                let output = playground.run(&format!("kubectl create -f {file} --dry-run=client -o json"));
                assert_eq!(output.stderr, "", "seed {seed}: {thing}");
                output.stdout
            };
            playground.run("kubectl create -f thing.json --dry-run=client -o yaml > thing.yaml");
            assert_eq!(
                as_json(&mut playground, "thing.yaml"),
                as_json(&mut playground, "thing.json"),
                "seed {seed}"
            );
        }
    }
}
