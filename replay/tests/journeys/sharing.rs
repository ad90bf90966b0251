//! The link, the scenario file, the Markdown and the embed each end with the author's files and output.

use fastrand::Rng;
use formats::link::read_scenario;
use formats::scenario::Scenario;
use messages::protocol::Input;
use messages::terminal::EventKind;
use replay::blocks::{self, Part};
use replay::contents::{Contents, SecretPlace};
use replay::markdown;
use replay::package::{Basis, Package, drop_large_downloads};

use replay::snippet::{self, Standing};

use crate::author::{Author, CARRIED_NOTE, STATE_NOTE, Unread};
use crate::seeds;
use crate::visit::{Shown, Visit};

const CRD: &str = include_str!("../../../static/examples/crontab/crd.yaml");
const CRONTAB: &str = include_str!("../../../static/examples/crontab/crontab.yaml");
const URL: &str = "https://example.com/crd.yaml";
/// No command ever reads it.
const PASSWORD: &str = "hunter2";
const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: hunter2}\n";

const FILES: [&str; 6] =
    ["crontab.yaml", "crontab (1).yaml", "Corefile", "setup.sh", "out.yaml", "more/map.yaml"];
const COMMANDS: [&str; 26] = [
    "kubectl apply -f crd.yaml",
    "kubectl apply -f crontab.yaml",
    "k apply -f 'crontab (1).yaml'",
    "kubectl apply -f more",
    "kubectl apply -f out.yaml",
    "kubectl apply -f https://example.com/crd.yaml",
    "kubectl get ct",
    "kubectl get ct,cm -o name",
    "kubectl get ct nightly -o yaml > out.yaml",
    "kubectl get ct nightly -o jsonpath='{.metadata.uid}'",
    "kubectl get ct --watch",
    "kubectl edit ct nightly",
    "kubectl delete ct nightly",
    "kubectl get ns nowhere default -o name; echo after",
    "kubectl create cm dns --from-file=Corefile --from-file setup.sh",
    "kubectl create rolebinding dev --clusterrole edit --user dev",
    "kubectl create deployment web --image=web",
    "kubectl wait --for=condition=Available deployment/web --timeout=20s",
    "kubectl get pods",
    "kubectl create -f - <<EOF\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  generateName: made-\nEOF",
    "cat Corefile setup.sh",
    "echo '# more' >> setup.sh",
    "ls",
    "rm out.yaml",
    "cd more; pwd",
    "sleep 7",
];

fn text_for(name: &str, random: &mut Rng) -> String {
    let number = random.u8(1..12);
    match name {
        "Corefile" => {
            [".:53 {\n  cache\n}\n", "", "\n.:53 {}\r\n", "-- terminal --\n</pre>"][random.usize(..4)].into()
        }
        "setup.sh" => format!("kubectl delete namespace n{number}\n"),
        "more/map.yaml" => format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: m{number}}}\n"),
        _ => CRONTAB.replace("replicas: 3", &format!("replicas: {number}")),
    }
}

fn act(author: &mut Author, random: &mut Rng) {
    let terminal = if random.u8(..4) == 0 { 2 } else { 1 };
    let name = FILES[random.usize(..FILES.len())];
    match random.u8(..32) {
        0..=14 => author.run_in(terminal, COMMANDS[random.usize(..COMMANDS.len())]),
        15..=19 => author.write(name, &text_for(name, random)),
        20 => author.remove(name),
        21 | 22 => author.send(Input::Advance { ms: [250, 4000, 200_000][random.usize(..3)] }),
        23 => author.reload(),
        24 => author.send(Input::Undo),
        25 => author.send(Input::ActAs { user: (random.u8(..3) == 0).then(|| "dev".into()) }),
        26 => author.send(Input::CloseTerminal { terminal }),
        27 => author.write("private.txt", SECRET),
        28 => author.send(
            [Input::HoldReconciles, Input::StepReconcile, Input::ReleaseReconciles][random.usize(..3)]
                .clone(),
        ),
        _ => author.run_in(terminal, "kubectl edit ct nightly"),
    }
    let question = author.visit.questions.get(&terminal).cloned();
    if question.is_some() {
        author.send(Input::Advance { ms: 1250 });
    }
    match (question, random.u8(..5)) {
        (Some(EventKind::Fetch { .. }), 0) => {
            author.send(Input::AnswerFetch { terminal, body: Err("refused".into()) })
        }
        (Some(EventKind::Fetch { .. }), _) => {
            author.send(Input::AnswerFetch { terminal, body: Ok(CRD.into()) })
        }
        (Some(_), 0) => author.send(Input::AnswerEdit { terminal, text: None }),
        (Some(_), 1) => author.edit(terminal, "  replicas: ", "  replicas: 9"),
        (Some(_), 2 | 3) => author.edit(terminal, "  image: ", "  image: x"),
        _ => {}
    }
}

pub fn with_crontab(seed: u32) -> Author {
    let mut author = Author::new(seed);
    author.write("crd.yaml", CRD);
    author.write("crontab.yaml", CRONTAB);
    author.run("kubectl apply -f crd.yaml");
    author.run("kubectl apply -f crontab.yaml");
    author
}

#[test]
fn every_form_ends_as_the_author_did() {
    let mut states = Vec::new();
    for seed in seeds(30) {
        println!("SEED={seed}");
        let mut random = Rng::with_seed(seed);
        let mut author = with_crontab(random.u32(..1000));
        for _ in 0..random.usize(3..30) {
            act(&mut author, &mut random);
        }
        author.remove("private.txt");
        let package = assert_shared_whole(&author);
        for form in forms(&package) {
            assert!(!form.contains(PASSWORD), "{form}");
        }
        states.extend((package.basis == Basis::State).then_some(seed));
    }
    assert_eq!(states, [0; 0], "these seeds could not be replayed");
}

#[test]
fn just_the_files_that_are_said_to_be_left_out_are_missing() {
    for seed in seeds(30) {
        println!("SEED={seed}");
        let mut random = Rng::with_seed(seed);
        let mut author = with_crontab(1);
        for _ in 0..random.usize(3..30) {
            act(&mut author, &mut random);
        }
        let mut left_out = author.recording.unread_files();
        left_out.retain(|_| random.bool());
        let package = author.share_without(left_out.clone());
        assert_ne!(package.basis, Basis::State);
        let received = Visit::of(&read_scenario(&link(&package)).unwrap()).files();
        // An empty file looks like the place that is held for one.
        for (name, text) in author.visit.files().iter().filter(|(_, text)| !text.is_empty()) {
            assert_eq!(received.get(name) != Some(text), left_out.contains(name), "{name}");
        }
    }
}

#[test]
fn a_file_that_is_again_as_it_was_applied_counts_as_used_after_a_reload() {
    let mine = format!("{CRD}# mine");
    for reloads_between in [false, true] {
        let mut author = with_crontab(1);
        author.write("crd.yaml", &mine);
        author.run("kubectl apply -f crd.yaml");
        author.write("crd.yaml", CRD);
        if reloads_between {
            author.reload();
        }
        assert_eq!(author.recording.unread_files(), ["crd.yaml"]);
        assert_eq!(author.share(Unread::LeftOut).last_text("crd.yaml").unwrap().text, mine);
        author.write("crd.yaml", &mine);
        author.reload();
        assert_eq!(author.recording.unread_files(), [""; 0]);
        assert_replayed(&author);
    }
}

#[test]
fn a_text_that_is_saved_before_it_is_recorded_stays_unused_after_a_reload() {
    for seed in seeds(30) {
        println!("SEED={seed}");
        let mut random = Rng::with_seed(seed);
        let mut author = with_crontab(1);
        for _ in 0..random.usize(..10) {
            act(&mut author, &mut random);
        }
        let late = [("crd.yaml", PASSWORD), ("late/notes.txt", PASSWORD)];
        let saved = author.recording.to_saved(late);
        for (name, text) in late {
            author.write(name, text);
        }
        author.reload_with(saved.as_deref());
        let package = author.share(Unread::LeftOut);
        assert_ne!(package.basis, Basis::State);
        for form in forms(&package) {
            assert!(!form.contains(PASSWORD), "{form}");
        }
    }
}

#[test]
fn an_example_continues_the_one_before() {
    for seed in seeds(10) {
        println!("SEED={seed}");
        let mut random = Rng::with_seed(seed);
        let mut author = with_crontab(1);
        let mut work = |author: &mut Author| {
            for _ in 0..5 {
                let name = FILES[random.usize(..FILES.len())];
                author.write(name, &text_for(name, &mut random));
                author.run(COMMANDS[random.usize(..COMMANDS.len())]);
                author.send(Input::Interrupt { terminal: 1 });
            }
        };
        work(&mut author);
        let first = snippet::parts(&author.share(Unread::Included).as_shown(), Standing::Alone);
        let skipped = author.visit.screen.len();
        work(&mut author);
        let package = author.share(Unread::Included);
        let rest = snippet::continuation(&package.as_shown(), &package.uses, skipped);

        let mut parts: Vec<Part> =
            first.into_iter().map(|part| Part { hidden: true, earlier: true, ..part }).collect();
        parts.extend(snippet::parts(&rest, Standing::Continuing));
        let mut reader = Visit::of(&blocks::scenario(&parts).unwrap());
        reader.screen.retain(|shown| !shown.hidden);
        assert_eq!(reader.screen, author.visit.screen[skipped..]);
        assert_eq!(reader.files(), author.visit.files());
    }
}

pub fn link(package: &Package) -> String {
    package.scenario.for_playing().to_string()
}

pub fn embed(package: &Package) -> Vec<Part> {
    snippet::parts(&package.as_shown(), Standing::Alone)
}

fn forms(package: &Package) -> [String; 4] {
    [
        link(package),
        package.scenario.to_string(),
        markdown::report(&package.seen),
        snippet::html(&embed(package)),
    ]
}

fn assert_shared_whole(author: &Author) -> Package {
    let package = author.share(Unread::Included);
    let is_replayed = package.basis != Basis::State;
    let seen = &author.visit;

    let file = package.scenario.to_string();
    println!("{file}");
    assert!(scenario::run_scenario(&file, 0).unwrap().passed());
    for text in [link(&package), file] {
        let recipient = Visit::of(&read_scenario(&text).unwrap());
        assert_eq!(recipient.files(), seen.files());
        assert!(recipient.objects() == seen.objects(), "the objects differ");
        if is_replayed {
            assert_eq!(recipient.screen, seen.screen[seen.screen.len() - recipient.screen.len()..]);
            assert_eq!(recipient.screen.len(), author.recording.typed().count());
        }
    }

    let reader = Visit::of(&blocks::scenario(&embed(&package)).unwrap());
    let timeless_files = |visit: &Visit| -> Vec<String> {
        visit.files().iter().map(|(name, text)| format!("{name}: {}", timeless(text))).collect()
    };
    assert_eq!(timeless_files(&reader), timeless_files(seen));
    let recorded = &seen.screen[seen.screen.len() - author.recording.typed().count()..];
    if is_replayed {
        let timeless_screen = |screen: &[Shown]| -> Vec<String> {
            screen.iter().map(|shown| format!("$ {}\n{}", shown.line, timeless(&shown.output))).collect()
        };
        assert_eq!(timeless_screen(&reader.screen), timeless_screen(recorded));
    }
    assert_reported(&markdown::report(&package.seen), recorded, seen);
    package
}

/// Without what an embed doesn't promise: ages, times, UIDs and resource versions.
fn timeless(text: &str) -> String {
    let is_age = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(['s', 'm']);
    let varies = |word: &str| is_age(word) || word.matches('-').count() == 4 || word.contains("2026-");
    let lines = text.split('\n').filter(|line| !line.contains("resourceVersion"));
    let lines = lines.map(|line| {
        line.split(' ').filter(|word| !word.is_empty() && !varies(word)).collect::<Vec<_>>().join(" ")
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn assert_reported(report: &str, screen: &[Shown], seen: &Visit) {
    let prompts: Vec<&str> = report.lines().filter_map(|line| line.strip_prefix("$ ")).collect();
    let typed: Vec<&str> = screen.iter().filter_map(|shown| shown.line.lines().next()).collect();
    assert_eq!(prompts, typed);
    let mut from_command = report;
    for Shown { line, output, .. } in screen {
        from_command = from_command.split_once(&format!("$ {line}\n")).unwrap().1;
        let mut rest = from_command;
        for printed in output.lines() {
            rest = rest
                .split_once(printed.trim_end())
                .unwrap_or_else(|| panic!("no {printed:?} in:\n{report}"))
                .1;
        }
    }
    for (name, text) in seen.files() {
        let is_commands_work = name.starts_with("tmp/kubectl-edit")
            || typed.iter().any(|line| line.ends_with(&format!("> {name}")));
        assert!(is_commands_work || report.contains(&text), "no {name} in:\n{report}");
    }
}

fn assert_replayed(author: &Author) -> Package {
    let package = assert_shared_whole(author);
    assert!(matches!(package.basis, Basis::Replay { .. }));
    package
}

#[test]
fn an_edit_and_a_generated_name_after_a_reload_are_replayed() {
    let mut author = with_crontab(1);
    author.reload();
    author.run("kubectl delete -f crontab.yaml; kubectl apply -f crontab.yaml; kubectl edit ct nightly");
    author.send(Input::Advance { ms: 3000 });
    author.edit(1, "replicas: 3", "replicas: 5");
    author.run("echo '{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}' > a.yaml; kubectl create -f a.yaml -o name");
    let name = author.visit.screen.last().unwrap().output.clone();
    author.run(&format!("kubectl delete {name}"));
    author.run("rm a.yaml");
    let file = assert_replayed(&author).scenario.to_string();
    assert!(
        file.contains("nightly edited") && file.contains("\" deleted") && !file.contains("? 1"),
        "{file}"
    );
}

#[test]
fn a_large_download_goes_along_and_outlasts_a_reload() {
    let large = |bytes: usize| format!("{CRD}{}", "# padding\n".repeat(bytes / 10));
    for bytes in [100 << 10, 3 << 20] {
        let mut author = Author::new(1);
        author.run(&format!("kubectl apply -f {URL}"));
        author.send(Input::AnswerFetch { terminal: 1, body: Ok(large(bytes)) });
        let mut scenario = author.share(Unread::Included).scenario;
        assert_eq!(drop_large_downloads(&mut scenario, |url| format!("Left out: {url}")), [URL]);
        assert!(scenario.to_string().contains(&format!("> Left out: {URL}")));

        author.reload();
        author.write("crontab.yaml", CRONTAB);
        author.run("kubectl apply -f crontab.yaml");
        let package = assert_replayed(&author);
        assert!(package.scenario.to_string().contains("nightly created"));
        assert_eq!(link(&package).contains(CARRIED_NOTE), bytes > 2 << 20);
    }
}

#[test]
fn what_cannot_be_replayed_is_carried_and_the_recipient_is_told() {
    let mut author = with_crontab(1);
    // As another tab would.
    author.visit.shell.run("kubectl create secret generic unrecorded --from-literal=a=b");
    author.run("kubectl get ct -o name");
    let package = assert_shared_whole(&author);
    assert_eq!(package.basis, Basis::State);
    assert!(link(&package).contains(STATE_NOTE) && link(&package).contains("> $ kubectl get ct -o name"));
    assert_eq!(Contents::of(&package).secrets, [SecretPlace::Cluster]);
}

#[test]
fn a_recording_of_format_1_goes_on() {
    let mut author = with_crontab(1);
    let released = author.recording.scenario(&[]).without_output().to_string();
    assert!(released.starts_with("#! scenario 1 "));
    author.reload_with(Some(&released));
    assert_eq!(author.recording.typed().count(), 2);
    let recipient = Visit::of(&Scenario::parse(&link(&author.share(Unread::Included))).unwrap());
    assert_eq!(recipient.files(), author.visit.files());
    assert!(recipient.objects() == author.visit.objects());
}

#[test]
fn a_snippet_keeps_each_file_as_a_plain_block() {
    let mut author = with_crontab(1);
    author.write("Corefile", ".:53 {}\n");
    author.write("setup.sh", "kubectl delete ct nightly\n");
    author.write("crontab (1).yaml", &CRONTAB.replace("nightly", "weekly"));
    author.send(Input::Advance { ms: 200_000 });
    author.run("kubectl apply -f 'crontab (1).yaml'; kubectl get ct");
    author.run("kubectl create cm a --dry-run=client -o yaml > a.yaml");
    author.write("a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: edited}\n");
    author.run("kubectl apply -f a.yaml");
    let names: Vec<String> = embed(&assert_replayed(&author)).into_iter().map(|part| part.name).collect();
    for name in ["Corefile", "setup.sh", "crontab (1).yaml", "a.yaml"] {
        assert!(names.iter().any(|other| other == name), "{names:?}");
    }
}

#[test]
fn only_what_a_command_used_stays_after_it_is_deleted_and_secrets_are_named() {
    let mut author = with_crontab(1);
    author.write("secret.yaml", SECRET);
    author.run("kubectl get ct");
    assert_eq!(
        Contents::of(&author.share(Unread::Included)).secrets,
        [SecretPlace::File("secret.yaml".into())]
    );
    let used_only = author.share(Unread::LeftOut);
    author.remove("secret.yaml");
    for package in [used_only, assert_replayed(&author)] {
        assert!(forms(&package).iter().all(|form| !form.contains("secret.yaml") && !form.contains(PASSWORD)));
        let contents = Contents::of(&package);
        assert_eq!((contents.files.len(), contents.commands, contents.secrets.len()), (2, 3, 0));
    }

    author.write("secret.yaml", SECRET);
    author.run("kubectl apply -f secret.yaml");
    author.remove("secret.yaml");
    author.run("kubectl create secret generic b --from-literal=a=b");
    assert_eq!(Contents::of(&assert_replayed(&author)).secrets.len(), 2);
}

#[test]
fn markdown_shows_only_commands_that_were_typed() {
    let mut author = with_crontab(1);
    author.send(Input::Advance { ms: 5000 });
    author.send(Input::ActAs { user: Some("jane".into()) });
    author.run("kubectl get ct");
    author.send(Input::ActAs { user: None });
    author.write("notes.txt", "a");
    author.run("cat notes.txt");
    author.remove("notes.txt");
    author.send(Input::Undo);
    author.reload();
    author.run("kubectl get ct");
    let report = markdown::report(&assert_replayed(&author).seen);
    let shown = Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("$ ")));
    assert_eq!(shown, Vec::from_iter(author.recording.typed()), "{report}");
    assert_eq!(shown.len(), 5);
}

#[test]
fn markdown_has_a_running_watch_and_the_streams_in_their_order() {
    let mut author = with_crontab(1);
    author.run_in(2, "kubectl get ct --watch -o name");
    author.write("crontab.yaml", &CRONTAB.replace("nightly", "weekly"));
    author.send(Input::Advance { ms: 5000 });
    author.run("cat none; echo second; kubectl apply -f crontab.yaml");
    let report = markdown::report(&assert_replayed(&author).seen);
    assert!(report.contains("cat: none: No such file or directory\nsecond\n"), "{report}");
    assert!(report.contains("# In terminal 2\ncrontab.stable.example.com/weekly\n"), "{report}");
}
