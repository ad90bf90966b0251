//! jq, through jaq.

use jaq_core::data::JustLut;
use jaq_core::load::parse::Def;
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::{Compiler, Ctx, Filter, Vars};
use jaq_json::write::Pp;
use jaq_json::{Val, read, write};

use crate::{Jq, MAX_OUTPUT, Output, assignments, budget};

const MAIN: &str = "_main";

/// These would read the real machine's environment, clock or time zone.
const IMPURE: [&str; 4] = ["env", "now", "localtime", "strflocaltime"];

// jq's exit statuses.
const FALSE_RESULT: i32 = 1;
const BAD_INPUT: i32 = 2;
const BAD_FILTER: i32 = 3;
const NO_RESULT: i32 = 4;
pub const FAILED: i32 = 5;

/// An exit status that ends the run, with what to say.
struct Stop {
    status: i32,
    message: String,
}

/// In wasm, a value that is too deep traps, and the caller replaces the instance.
#[cfg(target_family = "wasm")]
pub fn run(options: &Jq, input: &str) -> Result<Output, String> {
    Ok(run_here(options, input))
}

/// Each step of a filter can nest a value once more, and jaq frees values by recursion. Unused stack costs no memory.
#[cfg(not(target_family = "wasm"))]
pub fn run(options: &Jq, input: &str) -> Result<Output, String> {
    const STACK_BYTES: usize = 1 << 30;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || run_here(options, input));
        thread.map_err(|error| format!("could not start: {error}"))?.join().map_err(|_| "crashed".into())
    })
}

fn run_here(options: &Jq, input: &str) -> Output {
    budget::start();
    let mut output = Output::default();
    if let Err(Stop { status, message }) = filter_all(options, input, &mut output) {
        output.status = status;
        if !message.is_empty() {
            output.stderr += &format!("jq: error: {message}\n");
        }
    }
    output
}

fn filter_all(options: &Jq, input: &str, output: &mut Output) -> Result<(), Stop> {
    let filter = compile(options).map_err(|message| Stop { status: BAD_FILTER, message })?;
    let mut variables = Vec::new();
    for (_, json) in &options.variables {
        let invalid = |_| Stop { status: BAD_INPUT, message: "invalid JSON text passed to --argjson".into() };
        variables.push(read::parse_single(json.as_bytes()).map_err(invalid)?);
    }
    let context = Ctx::<JustLut<Val>>::new(&filter.lut, Vars::new(variables));
    let mut result_status = NO_RESULT;
    for value in values(options, input.strip_prefix('\u{feff}').unwrap_or(input)) {
        output.status = 0;
        for result in filter.id.run((context.clone(), value?)) {
            match result.map_err(|exception| exception.get_err()) {
                Ok(value) => {
                    result_status =
                        if matches!(value, Val::Null | Val::Bool(false)) { FALSE_RESULT } else { 0 };
                    print(options, &value, output)?;
                }
                Err(Ok(error)) => {
                    output.stderr += &format!("jq: error: {}\n", raw_text(&error.into_val()));
                    output.status = FAILED;
                    break;
                }
                Err(Err(halt)) => {
                    let message = budget::excess().map(budget::Excess::message).unwrap_or_default();
                    return Err(Stop { status: halt.get_halt().unwrap_or(FAILED), message });
                }
            }
        }
    }
    if options.exit_status && output.status == 0 {
        output.status = result_status;
    }
    Ok(())
}

fn compile(options: &Jq) -> Result<Filter<JustLut<Val>>, String> {
    let mut ours = load::parse(include_str!("definitions.jq"), |parser| parser.defs()).unwrap_or_default();
    // The loader takes only text, so the rewritten filter goes in as a definition. Of a wrong one, it tells the fault.
    let mut code = options.filter.as_str();
    if let Some(mut body) = load::parse(code, |parser| parser.term()) {
        assignments::make_parents(&mut body);
        ours.push(Def { name: MAIN, args: Vec::new(), body });
        code = MAIN;
    }
    let mut definitions = load::parse(budget::RANGE, |parser| parser.defs()).unwrap_or_default();
    definitions.extend(jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs()));
    let mut definitions: Vec<Def<&str>> = definitions;
    definitions.extend(ours);
    for definition in &mut definitions {
        budget::guard(definition);
    }
    let functions = budget::functions(jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs()));
    let names: Vec<String> = options.variables.iter().map(|(name, _)| format!("${name}")).collect();
    let arena = Arena::default();
    let modules = Loader::new(definitions)
        .load(&arena, File { code, path: () })
        .map_err(|errors| errors.iter().find_map(|(_, error)| syntax_error(error)).unwrap_or_default())?;
    let compiler = Compiler::default()
        .with_funs(functions.filter(|(name, ..)| !IMPURE.contains(name)))
        .with_global_vars(names.iter().map(String::as_str));
    compiler.compile(modules).map_err(|errors| {
        let undefined =
            errors.iter().flat_map(|(_, names)| names).map(|(name, _)| format!("{name} is not defined"));
        undefined.collect::<Vec<_>>().join(", ")
    })
}

fn syntax_error(error: &load::Error<&str>) -> Option<String> {
    let (expected, found) = match error {
        load::Error::Io(_) => return Some("modules can't be loaded here".into()),
        load::Error::Lex(errors) => errors.first().map(|(expected, found)| (expected.as_str(), found))?,
        load::Error::Parse(errors) => errors.first().map(|(expected, found)| (expected.as_str(), found))?,
    };
    Some(match *found {
        "" => format!("syntax error: expected {expected} at the end"),
        found => format!("syntax error: expected {expected} at `{found}`"),
    })
}

fn values(options: &Jq, input: &str) -> Vec<Result<Val, Stop>> {
    if options.null_input {
        return vec![Ok(Val::Null)];
    }
    if options.raw_input {
        let texts = if options.slurp { vec![input] } else { input.split_terminator('\n').collect() };
        return texts.into_iter().map(|text| Ok(text.to_owned().into())).collect();
    }
    let mut values = Vec::new();
    for value in read::parse_many(input.as_bytes()) {
        values.push(
            value.map_err(|error| Stop {
                status: BAD_INPUT,
                message: format!("the input is not JSON: {error}"),
            }),
        );
        if values.last().is_some_and(Result::is_err) {
            break;
        }
    }
    if options.slurp { vec![values.into_iter().collect()] } else { values }
}

fn raw_text(value: &Val) -> String {
    match value {
        Val::TStr(bytes) | Val::BStr(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        other => other.to_string(),
    }
}

fn print(options: &Jq, value: &Val, output: &mut Output) -> Result<(), Stop> {
    if options.raw_output && matches!(value, Val::TStr(_) | Val::BStr(_)) {
        output.stdout += &raw_text(value);
    } else {
        let indent = (!options.compact).then(|| "  ".to_owned());
        let layout =
            Pp { indent, sort_keys: options.sort_keys, sep_space: !options.compact, ..Pp::default() };
        let mut json = Vec::new();
        write::write(&mut json, &layout, 0, value)
            .map_err(|error| Stop { status: FAILED, message: error.to_string() })?;
        output.stdout += &String::from_utf8_lossy(&json);
    }
    if !options.join_output {
        output.stdout.push('\n');
    }
    if output.stdout.len() > MAX_OUTPUT {
        output.stdout.clear();
        return Err(Stop { status: FAILED, message: "the output is too long".into() });
    }
    Ok(())
}
