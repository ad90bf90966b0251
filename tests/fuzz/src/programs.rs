//! The shell's `sed`, whose scripts we parse, and `jq`, whose filters we rewrite.

use extras::{Job, Jq, Sed};

const LINES: &str = "kind: CronTab\n  réplicas: 15\n\nname: a-b\n";
const JSON: &str = r#"{"a":1,"b":[1.5,"é",null,{"c":true}],"m":{"k":[2,3]}}"#;

pub fn sed(script: &str) {
    for extended in [false, true] {
        let job = Job::Sed(Sed { script: script.into(), extended, quiet: false });
        assert!(extras::run(&job, LINES).is_ok(), "sed could not run");
    }
}

pub fn jq(filter: &str) {
    let job = Job::Jq(Jq { filter: filter.into(), ..Jq::default() });
    assert!(extras::run(&job, JSON).is_ok(), "jq crashed");
}
