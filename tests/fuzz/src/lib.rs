//! The fuzzer's entry points: one for each parser written here, the pipeline and the editors.
//! None may panic or hang, and some check a property on the way.

mod documents;
mod programs;
mod values;
mod webhooks;

use std::sync::LazyLock;

use formats::link;
use formats::scenario::Scenario;
use messages::editor::Position;
use messages::inspect::Question;
use serde_json::Value;

use api::selector::{FieldSelector, LabelSelector};
use api::{Detail, Request, media};
use cel::{Environment, Type};
use cluster::{Cluster, Nodes};
use shell::{Options, Shell};
use text::jsonpath::{JsonPath, MissingKeys};
use text::regex::Regex;
use text::time::Time;
use text::{json, yaml};

pub enum Target {
    Text(fn(&str)),
    Bytes(fn(&[u8])),
}

const TARGETS: [(&str, Target); 27] = [
    ("yaml", Target::Text(yaml_stream)),
    ("cel", Target::Text(cel)),
    ("jsonpath", Target::Text(jsonpath)),
    ("pattern", Target::Text(pattern)),
    ("selector", Target::Text(selector)),
    ("scenario", Target::Text(scenario)),
    ("link", Target::Text(link)),
    ("protobuf", Target::Bytes(protobuf)),
    ("shell", Target::Text(shell)),
    ("pipeline", Target::Text(pipeline)),
    ("editor", Target::Text(editor)),
    ("template", Target::Text(values::template)),
    ("json", Target::Text(values::json)),
    ("cron", Target::Text(values::cron)),
    ("quantity", Target::Text(values::quantity)),
    ("url", Target::Text(values::url)),
    ("time", Target::Text(values::time)),
    ("address", Target::Text(values::address)),
    ("format", Target::Text(values::format)),
    ("release", Target::Text(values::release)),
    ("markdown", Target::Text(documents::markdown)),
    ("tutorial", Target::Text(documents::tutorial)),
    ("lesson", Target::Text(documents::lesson)),
    ("certificate", Target::Bytes(webhooks::certificate)),
    ("webhook", Target::Text(webhooks::webhook)),
    ("sed", Target::Text(programs::sed)),
    ("jq", Target::Text(programs::jq)),
];

impl Target {
    /// The target that this names, up to any dash.
    pub fn named(name: &str) -> Option<Self> {
        TARGETS.into_iter().find(|(known, _)| name.split('-').next() == Some(known)).map(|(_, target)| target)
    }

    pub fn run(&self, input: &[u8]) {
        match self {
            Self::Text(target) => target(&String::from_utf8_lossy(input)),
            Self::Bytes(target) => target(input),
        }
    }
}

const CRD: &str = include_str!("../../../static/examples/crontab/crd.yaml");
const CRONTAB: &str = include_str!("../../../static/examples/crontab/crontab.yaml");

static FRESH: LazyLock<Cluster> = LazyLock::new(|| Cluster::new(Time(0), 0, Nodes::Simulated));
static SAMPLE: LazyLock<Value> = LazyLock::new(|| {
    json::parse(r#"{"a":1,"b":[1.5,"é",null,{"c":true}],"s":"text","m":{"k":[2,3]}}"#).unwrap_or_default()
});

fn yaml_stream(text: &str) {
    for value in yaml::documents(text).filter_map(|document| document.value.ok()) {
        assert!(json::parse(&json::to_string(&value)).is_ok(), "YAML gave what JSON can't carry");
        drop(yaml::to_string(&value));
    }
}

fn cel(text: &str) {
    static ENVIRONMENT: LazyLock<Environment> =
        LazyLock::new(|| Environment::extended().variable("self", Type::Dyn));
    match ENVIRONMENT.compile(text) {
        Ok(program) => {
            let variables = [("self", Ok(cel::Val::from(&*SAMPLE)))];
            drop(program.evaluate(&cel::Variables(&variables)).result.map(|value| value.to_json()));
        }
        Err(error) => drop(error.to_string()),
    }
}

fn jsonpath(text: &str) {
    drop(JsonPath::parse(text).and_then(|path| path.render(&SAMPLE, MissingKeys::Refuse)));
}

/// The first line is the pattern, and the rest its subject.
fn pattern(text: &str) {
    let (pattern, subject) = text.split_once('\n').unwrap_or((text, ""));
    if let Ok(regex) = Regex::new(pattern) {
        assert_eq!(regex.is_match(subject), regex.find(subject).is_some(), "the two engines disagree");
    }
}

fn selector(text: &str) {
    drop(LabelSelector::parse(text, Default::default()).map(|selector| selector.matches(&SAMPLE)));
    drop(FieldSelector::parse(text));
}

fn scenario(text: &str) {
    if let Ok(scenario) = Scenario::parse(text) {
        assert!(Scenario::parse(&scenario.to_string()).is_ok(), "a written scenario can't be read");
    }
}

/// The payload stands inflated, because zlib is the browser's and its checksum would stop every mutation.
fn link(text: &str) {
    let Ok(Ok(scenario)) = link::payload(text).map(link::read_scenario) else { return };
    assert!(link::read_scenario(&scenario.to_string()).is_ok(), "an opened link can't be shared again");
}

fn protobuf(body: &[u8]) {
    match cluster::server::protobuf::decode(body, Default::default()) {
        Ok(object) => assert!(object.is_object(), "a message became something else than an object"),
        Err(refusal) => assert!(matches!(refusal.code, 400 | 415)),
    }
}

fn shell(text: &str) {
    thread_local! {
        static PREPARED: Shell = {
            let mut shell = Shell::new(Options::default());
            shell.write_file("crd.yaml", CRD);
            shell.write_file("crontab.yaml", CRONTAB);
            shell.run("kubectl apply -f crd.yaml; kubectl apply -f crontab.yaml");
            shell
        };
    }
    let mut shell = PREPARED.with(Shell::fork);
    shell.complete(0, text);
    shell.run(text);
}

/// Requests, set apart by `~`. Each is `METHOD PATH [MEDIA]` on a line, and then its body.
fn pipeline(text: &str) {
    let mut cluster = FRESH.clone();
    cluster.set_detail(Detail::Notes);
    for call in text.split('~').take(6) {
        let (head, body) = call.split_once('\n').unwrap_or((call, ""));
        let mut words = head.split(' ');
        let request = Request::new(words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let before = cluster.revision();
        let response = cluster.request(&request.with_body(words.next().unwrap_or(media::JSON), body));
        // A collection's deletion goes on past an object that is refused.
        let unchanged = cluster.revision() == before || head.starts_with("DELETE");
        assert!(response.is_success() || unchanged, "a refused request changed the store");
    }
}

/// The cursor is at the first `^`, or else in the middle.
fn editor(text: &str) {
    let (before, after) =
        text.split_once('^').unwrap_or(text.split_at(text.floor_char_boundary(text.len() / 2)));
    let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
    let cursor = Position { line: before.split('\n').count() as u32, column: column as u32 };
    let files = [("a.yaml", &*[before, after].concat())];
    insight::check(&FRESH, &files, &["a.yaml"]);
    let mut project = insight::Project::new(&FRESH, &files);
    insight::suggest(&mut project, "a.yaml", cursor);
    insight::hover(&mut project, "a.yaml", cursor);
    insight::inspect(&FRESH, &files, &Question::Cases);
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// Each file is named after its target, as in `cel-huge-index.txt`.
    #[test]
    fn the_kept_cases_pass() {
        let cases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")).unwrap();
        for case in cases.map(Result::unwrap) {
            let name = case.file_name().into_string().unwrap();
            println!("{name}");
            super::Target::named(&name).unwrap().run(&fs::read(case.path()).unwrap());
        }
    }
}
