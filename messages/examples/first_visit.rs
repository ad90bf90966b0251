//! Prints what the page says to its worker in the first moments of a visit: one message a line, as bytes in JSON.
//!
//! `scripts/split-engine.js` puts the code that these messages run into the file that a visit waits for. Whatever else
//! a visitor does first works too, after one more download.

use crd_playground_messages::inspect::{Choices, List, Objects, Question};
use crd_playground_messages::protocol::{Input, Message, Start, encode};
use crd_playground_messages::query::{self, AnyQuery};
use formats::Release;

const CRD: &str = include_str!("../../static/examples/crontab/crd.yaml");
const OBJECT: &str = include_str!("../../static/examples/crontab/crontab.yaml");
const JAPANESE: &str = include_str!("../../static/languages/ja/findings.ftl");
const TERMINAL: u32 = 1;
/// No fewer than the commands send.
const REQUESTS: u64 = 40;

const COMMANDS: [&str; 7] = [
    "kubectl get namespaces",
    "kubectl apply -f crontab.yaml",
    "kubectl apply -f crd.yaml",
    "kubectl apply -f crontab.yaml",
    "kubectl get crd",
    "kubectl get crontabs",
    "kubectl get crontab nightly -o yaml",
];

fn main() {
    for (language, catalogue) in [("ja", JAPANESE), ("en", "")] {
        send(Input::Speak { language: language.into(), catalogue: catalogue.into() });
    }
    let now_ms = 1_700_000_000_000;
    let release = Release::LATEST;
    send(Input::Start(Start {
        release,
        now_ms,
        seed: 1,
        node: true,
        warm_cache: false,
        objects: None,
        revision: 0,
    }));
    write("crd.yaml", CRD);
    write("crontab.yaml", OBJECT);
    draw_panes();

    write("crontab.yaml", &OBJECT.replace("replicas: 3", "replicas: 15"));
    draw_panes();
    write("crontab.yaml", OBJECT);

    for line in COMMANDS {
        send(Input::Run { terminal: TERMINAL, line: line.into() });
        send(Input::Advance { ms: 1000 });
        draw_panes();
    }
    for id in 1..=REQUESTS {
        ask(query::Inspect { question: Question::Request { id, stage: None }, shown: shown() });
    }
}

fn shown() -> Vec<String> {
    vec!["crd.yaml".to_owned(), "crontab.yaml".to_owned()]
}

fn draw_panes() {
    ask(query::Check { files: shown(), edits: Vec::new() });
    ask(query::Survey { files: shown(), shown: shown() });
    // A question may start only one more cluster.
    for _ in 0..=Release::ALL.len() {
        ask(query::TryReleases { files: shown() });
    }
    let objects = Question::List { list: List::Objects(Objects::Added), search: String::new(), first: 0 };
    for question in [Question::Choices(Choices::Users), objects] {
        ask(query::Inspect { question, shown: shown() });
    }
}

fn write(name: &str, text: &str) {
    send(Input::WriteFile { name: name.into(), text: text.into() });
}

fn send(input: Input) {
    println!("{:?}", encode(&Message::Input(input)));
}

fn ask(query: impl Into<AnyQuery>) {
    println!("{:?}", encode(&Message::Query(query.into())));
}
