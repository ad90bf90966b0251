//! The small programs that read no file: echo, seq, export, sleep, kill, true, false and clear.

use messages::terminal::EventKind;

use super::{Arguments, Exit, Order, Program, Run};
use crate::process::Process;
use crate::session::{FIRST_PROCESS_ID, MAX_REPEATS};
use kubectl::Host;

const RAW: Program = Program { order: Order::Nowhere, ..Program::PLAIN };

pub const ECHO: Program =
    Program { name: "echo", summary: "Prints its arguments: -n -e", run: Run::Now(echo), ..RAW };
pub const SEQ: Program =
    Program { name: "seq", summary: "Counts: [FIRST [STEP]] LAST", run: Run::Now(seq), ..RAW };
pub const KILL: Program =
    Program { name: "kill", summary: "Ends a kubectl proxy: %1 or $!", run: Run::Now(kill), ..RAW };
pub const TRUE: Program = Program { name: "true", summary: "Succeeds", ..RAW };
pub const FALSE: Program =
    Program { name: "false", summary: "Fails", run: Run::Later(|_, _| Box::pin(async { Ok(1) })), ..RAW };
pub const CLEAR: Program =
    Program { name: "clear", summary: "Empties the terminal", run: Run::Now(clear), ..RAW };
pub const EXPORT: Program = Program {
    name: "export",
    summary: "Sets variables",
    run: Run::Now(|process, args| process.session.assign(&args.operands)),
    ..RAW
};
pub const SLEEP: Program = Program {
    name: "sleep",
    summary: "Moves the cluster's clock ahead",
    run: Run::Later(|process, args| Box::pin(sleep(process, args))),
    ..RAW
};

fn echo(process: &Process, args: &Arguments) -> Result<(), String> {
    let is_option = |word: &&&str| ["-n", "-e", "-ne", "-en"].contains(word);
    let (options, words) = args.operands.split_at(args.operands.iter().take_while(is_option).count());
    let mut text = words.join(" ");
    if options.iter().any(|option| option.contains('e')) {
        let pieces = text.split(r"\\").map(|piece| piece.replace(r"\n", "\n").replace(r"\t", "\t"));
        text = pieces.collect::<Vec<_>>().join(r"\");
    }
    if !options.iter().any(|option| option.contains('n')) {
        text.push('\n');
    }
    process.stdout(&text);
    Ok(())
}

fn seq(process: &Process, args: &Arguments) -> Result<(), String> {
    let whole = |word: &&str| {
        word.parse::<i32>().map(i64::from).map_err(|_| format!("invalid whole number: '{word}'"))
    };
    let (first, step, last) = match args.operands.iter().map(whole).collect::<Result<Vec<_>, _>>()?[..] {
        [last] => (1, 1, last),
        [first, last] => (first, 1, last),
        [first, step, last] if step != 0 => (first, step, last),
        _ => return Err("expected [FIRST [STEP]] LAST, with a step other than 0".into()),
    };
    if (last - first) / step >= MAX_REPEATS as i64 {
        return Err(format!("the playground counts at most {MAX_REPEATS} numbers"));
    }
    let numbers =
        (0..).map(|index| first + index * step).take_while(|number| (last - number) * step.signum() >= 0);
    process.stdout(&numbers.map(|number| format!("{number}\n")).collect::<String>());
    Ok(())
}

fn kill(process: &Process, args: &Arguments) -> Result<(), String> {
    let targets: Vec<&str> = args.operands.iter().copied().filter(|word| !word.starts_with('-')).collect();
    if targets.is_empty() {
        return Err("expected a job, such as %1".into());
    }
    let mut proxies = process.session.world.proxies.borrow_mut();
    for target in targets {
        let is_named =
            |job: usize| target == format!("%{job}") || target.parse() == Ok(FIRST_PROCESS_ID + job);
        let found = proxies.iter().position(|listener| listener.job.is_some_and(is_named));
        proxies.remove(found.ok_or_else(|| format!("{target}: no such job"))?);
    }
    Ok(())
}

fn clear(process: &Process, _: &Arguments) -> Result<(), String> {
    process.session.emit(EventKind::Clear);
    Ok(())
}

async fn sleep(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    const CENTURY_MS: f64 = 3.2e12;
    const UNITS: [(char, f64); 4] = [('s', 1e3), ('m', 60e3), ('h', 3600e3), ('d', 86400e3)];
    let [interval] = args.operands[..] else {
        return Err("expected one interval, such as 30, 5m, 2h or 1d".into());
    };
    let split = UNITS.into_iter().find_map(|(unit, ms)| Some((interval.strip_suffix(unit)?, ms)));
    let (number, unit) = split.unwrap_or((interval, 1e3));
    let ms =
        text::go::parse_float(number).map(|number| number * unit).filter(|ms| (0.0..CENTURY_MS).contains(ms));
    let ms = ms.ok_or_else(|| format!("invalid time interval '{interval}'"))?;
    process.session.sleep(process.now().plus(ms as i64)).await;
    Ok(0)
}
