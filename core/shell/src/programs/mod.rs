//! The programs that a command line can name.

mod arguments;
mod builtins;
mod curl;
mod extras;
mod filters;
mod folders;
mod grep;
mod kind;
mod sort;
mod xargs;

use super::process::Process;
use arguments::{Arguments, Flag, Order};
use kubectl::{Host, Later};

/// An exit status, or what to print after the program's name before failing.
type Exit = Result<i32, String>;

struct Program {
    name: &'static str,
    summary: &'static str,
    flags: &'static [Flag],
    order: Order,
    /// The exit status that goes with a message.
    failure: i32,
    run: Run,
}

enum Run {
    Now(fn(&Process, &Arguments) -> Result<(), String>),
    /// For a program that may have to wait, or that chooses its status.
    Later(for<'a> fn(&'a Process<'a>, &'a Arguments<'a>) -> Later<'a, Exit>),
}

impl Program {
    /// Defaults for `..Program::PLAIN`.
    const PLAIN: Program = Program {
        name: "",
        summary: "",
        flags: &[],
        order: Order::Anywhere,
        failure: 1,
        run: Run::Now(|_, _| Ok(())),
    };
}

const KUBECTL: Program = Program {
    name: "kubectl",
    summary: "Talks to the cluster; see kubectl --help",
    order: Order::Nowhere,
    run: Run::Later(|process, args| Box::pin(run_kubectl(process, args))),
    ..Program::PLAIN
};

/// In the order in which `help` lists them.
static PROGRAMS: &[Program] = &[
    KUBECTL,
    Program { name: "k", summary: "The same, shorter", ..KUBECTL },
    kind::KIND,
    curl::CURL,
    extras::JQ,
    filters::CAT,
    grep::GREP,
    extras::SED,
    filters::HEAD,
    filters::TAIL,
    sort::SORT,
    sort::CUT,
    filters::WC,
    filters::BASE64,
    filters::TEE,
    xargs::XARGS,
    builtins::ECHO,
    builtins::SEQ,
    folders::LS,
    folders::CD,
    folders::PWD,
    folders::MKDIR,
    folders::TOUCH,
    folders::CP,
    folders::MV,
    folders::RM,
    builtins::EXPORT,
    builtins::SLEEP,
    builtins::KILL,
    builtins::TRUE,
    builtins::FALSE,
    builtins::CLEAR,
    Program { name: "help", summary: "Prints this", run: Run::Now(help), ..Program::PLAIN },
];

const SYNTAX: &str = "\
The shell has quotes, \\ at a line's end, # comments, ; && || |, < > >> 2>&1, here-documents, for loops,
variables, $(…), {1..5} and * in file names. Tab completes, and Ctrl+C ends a command.
";

pub fn names() -> impl Iterator<Item = &'static str> {
    PROGRAMS.iter().map(|program| program.name)
}

pub async fn run(process: &Process<'_>, words: &[String]) -> i32 {
    let Some((name, words)) = words.split_first() else { return 0 };
    let Some(program) = PROGRAMS.iter().find(|program| program.name == name) else {
        process.stderr(&format!("sh: {name}: command not found. {}\n", instead_of(name)));
        return 127;
    };
    let exit = match (Arguments::parse(words, program.flags, program.order), &program.run) {
        (Err(message), _) => Err(message),
        (Ok(args), Run::Now(run)) => run(process, &args).map(|()| 0),
        (Ok(args), Run::Later(run)) => run(process, &args).await,
    };
    exit.unwrap_or_else(|message| {
        process.stderr(&format!("{name}: {message}\n"));
        program.failure
    })
}

async fn run_kubectl(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    process.input.closed().await;
    process.session.world.before_kubectl();
    let words: Vec<String> = args.operands.iter().copied().map(String::from).collect();
    Ok(process.kubectl(&words).await)
}

fn help(process: &Process, _: &Arguments) -> Result<(), String> {
    for Program { name, summary, flags, .. } in PROGRAMS {
        let labels: Vec<String> = flags.iter().map(Flag::label).collect();
        let colon = if labels.is_empty() { "" } else { ": " };
        process.stdout(&format!("{name:10}{summary}{colon}{}\n", labels.join(" ")));
    }
    process.stdout(&format!("\n{SYNTAX}"));
    Ok(())
}

fn instead_of(name: &str) -> &'static str {
    match name {
        "helm" => {
            "On your machine, run `helm template NAME CHART --include-crds > all.yaml`, open that file here, and run `kubectl apply -f all.yaml`."
        }
        "kustomize" => {
            "On your machine, run `kustomize build FOLDER > all.yaml`, open that file here, and run `kubectl apply -f all.yaml`."
        }
        "make" => {
            "On your machine, run `make manifests`, and open the project's folder here. `kubectl apply -f config/crd/bases` then does what `make install` does."
        }
        "kubebuilder" | "operator-sdk" | "controller-gen" => {
            "Generate the project and its CRDs on your machine, open its folder here, and run `kubectl apply -f config/crd/bases`."
        }
        "yq" => "Use kubectl's -o json with jq.",
        "awk" => "Use cut, jq, or kubectl's -o custom-columns.",
        "wget" => "Use kubectl get --raw PATH for the API, and kubectl apply -f URL for a manifest.",
        "watch" => "Use kubectl get --watch.",
        "vi" | "vim" | "nano" | "code" => "Write files in the editor, or with cat > FILE <<EOF.",
        _ => "Type help to see what the playground has.",
    }
}
