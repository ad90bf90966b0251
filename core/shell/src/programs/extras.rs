//! The command lines and files of jq and sed. The `extras` crate does their work.

use super::{Arguments, Exit, Flag, Program, Run};
use crate::process::Process;
use extras::{Job, Jq, Sed};
use kubectl::Host;

const RAW_OUTPUT: Flag = Flag::new('r', "raw-output");
const JOIN_OUTPUT: Flag = Flag::new('j', "join-output");
const COMPACT: Flag = Flag::new('c', "compact-output");
const SORT_KEYS: Flag = Flag::new('S', "sort-keys");
const NULL_INPUT: Flag = Flag::new('n', "null-input");
const RAW_INPUT: Flag = Flag::new('R', "raw-input");
const SLURP: Flag = Flag::new('s', "slurp");
const EXIT_STATUS: Flag = Flag::new('e', "exit-status");
const STRING_VARIABLE: Flag = Flag::long("arg").with_two_values();
const JSON_VARIABLE: Flag = Flag::long("argjson").with_two_values();

pub const JQ: Program = Program {
    name: "jq",
    summary: "Filters JSON",
    flags: &[
        RAW_OUTPUT,
        JOIN_OUTPUT,
        COMPACT,
        SORT_KEYS,
        NULL_INPUT,
        RAW_INPUT,
        SLURP,
        EXIT_STATUS,
        STRING_VARIABLE,
        JSON_VARIABLE,
        Flag::new('M', "monochrome-output"),
    ],
    failure: 2,
    run: Run::Later(|process, args| Box::pin(jq(process, args))),
    ..Program::PLAIN
};

const SCRIPT: Flag = Flag::new('e', "expression").with_value();
const EXTENDED: Flag = Flag::new('E', "regexp-extended");
const EXTENDED_TOO: Flag = Flag::short('r');
const QUIET: Flag = Flag::new('n', "quiet");
const IN_PLACE: Flag = Flag::new('i', "in-place");

pub const SED: Program = Program {
    name: "sed",
    summary: "Replaces text, with s; also d and p",
    flags: &[SCRIPT, EXTENDED, EXTENDED_TOO, QUIET, IN_PLACE],
    run: Run::Later(|process, args| Box::pin(sed(process, args))),
    ..Program::PLAIN
};

async fn jq(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    let (filter, paths) = args.operands.split_first().unwrap_or((&".", &[]));
    let pairs = |flag| args.values(flag).step_by(2).zip(args.values(flag).skip(1).step_by(2));
    let strings =
        pairs(STRING_VARIABLE).map(|(name, text)| (name.into(), text::json::to_string(&text.into())));
    let job = Job::Jq(Jq {
        filter: String::from(*filter),
        variables: pairs(JSON_VARIABLE)
            .map(|(name, json)| (name.into(), json.into()))
            .chain(strings)
            .collect(),
        raw_output: args.has(RAW_OUTPUT) || args.has(JOIN_OUTPUT),
        join_output: args.has(JOIN_OUTPUT),
        compact: args.has(COMPACT),
        sort_keys: args.has(SORT_KEYS),
        null_input: args.has(NULL_INPUT),
        raw_input: args.has(RAW_INPUT),
        slurp: args.has(SLURP),
        exit_status: args.has(EXIT_STATUS),
    });
    if !paths.is_empty() || args.has(SLURP) || args.has(NULL_INPUT) {
        return print(process, &job, &process.read_all(paths).await?);
    }
    // A watch gives whole objects, a few at a time.
    let mut status = print(process, &job, &process.input.lines().await.unwrap_or_default())?;
    while let Some(text) = process.input.lines().await {
        status = print(process, &job, &text)?;
    }
    Ok(status)
}

async fn sed(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    // On macOS, -i is followed by an empty word.
    let mut paths: Vec<&str> =
        args.operands.iter().copied().skip_while(|word| word.is_empty() && args.has(IN_PLACE)).collect();
    let mut scripts: Vec<&str> = args.values(SCRIPT).collect();
    if scripts.is_empty() && !paths.is_empty() {
        scripts.push(paths.remove(0));
    }
    if scripts.is_empty() {
        return Err("expected a script, such as s/old/new/".into());
    }
    let job = Job::Sed(Sed {
        script: scripts.join("\n"),
        extended: args.has(EXTENDED) || args.has(EXTENDED_TOO),
        quiet: args.has(QUIET),
    });
    if !args.has(IN_PLACE) {
        return print(process, &job, &process.read_all(&paths).await?);
    }
    if paths.is_empty() {
        return Err("no input files".into());
    }
    for path in paths {
        let output = extras::run(&job, &process.read(path)?)?;
        if output.status != 0 {
            process.stderr(&output.stderr);
            return Ok(output.status);
        }
        process.replace_file(path, &output.stdout)?;
    }
    Ok(0)
}

fn print(process: &Process, job: &Job, input: &str) -> Exit {
    let output = extras::run(job, input)?;
    process.stdout(&output.stdout);
    process.stderr(&output.stderr);
    Ok(output.status)
}
