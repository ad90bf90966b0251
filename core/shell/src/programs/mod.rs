//! The programs that a command line can name.

mod filters;
mod folders;
mod kind;

use messages::terminal::EventKind;

use super::process::Process;
use kubectl::Host;

/// What `help` prints, and where Tab finds the programs' names.
const HELP: &str = "\
kubectl   Talks to the cluster; see kubectl --help
k         The same, shorter
kind      get clusters, create cluster, delete cluster (which starts afresh)
cat       Prints files or its input
grep      Keeps matching lines: -i -v -E -F -w -o -c -n -q -e -m -A -B -C
head      Keeps the first lines: -n
tail      Keeps the last lines: -n
wc        Counts lines, words or bytes: -l -w -c
base64    Encodes, or decodes with -d
echo      Prints its arguments: -n -e
ls        Lists files
cd        Changes the folder
pwd       Prints the folder
mkdir     Makes folders: -p
rm        Removes files: -r -f
export    Sets variables
sleep     Moves the cluster's clock ahead
true      Succeeds
false     Fails
clear     Empties the terminal
help      Prints this

The shell has quotes, \\ at a line's end, # comments, ; && || |, < > >> 2>&1, here-documents,
variables, $(…) and * in file names. Tab completes, and Ctrl+C ends a command.
";

/// An exit status, or what to print after the program's name before failing.
type Exit = Result<i32, String>;

pub fn names() -> impl Iterator<Item = &'static str> {
    HELP.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split(' ').next())
}

pub async fn run(process: &Process<'_>, words: &[String]) -> i32 {
    let Some((name, args)) = words.split_first() else { return 0 };
    let exit = match name.as_str() {
        "kubectl" | "k" => {
            process.input.closed().await;
            process.session.world.before_kubectl();
            Ok(process.kubectl(args).await)
        }
        "sleep" => sleep(process, args).await,
        "cat" | "grep" | "head" | "tail" | "wc" | "base64" => filters::run(process, name, args).await,
        _ => at_once(process, name, args),
    };
    exit.unwrap_or_else(|message| {
        process.stderr(&format!("{name}: {message}\n"));
        if name == "grep" { 2 } else { 1 }
    })
}

fn at_once(process: &Process<'_>, name: &str, args: &[String]) -> Exit {
    match name {
        "kind" => kind::run(process, args)?,
        "echo" => process.stdout(&echo(args)),
        "ls" => folders::ls(process, args)?,
        "cd" => folders::cd(process, args)?,
        "pwd" => process.stdout(&format!("{}\n", process.session.variable("PWD"))),
        "mkdir" => folders::mkdir(process, args)?,
        "rm" => folders::rm(process, args)?,
        "export" => process.session.assign(args)?,
        "clear" => process.session.emit(EventKind::Clear),
        "help" => process.stdout(HELP),
        "true" => {}
        "false" => return Ok(1),
        _ => {
            process.stderr(&format!("sh: {name}: command not found. {}\n", instead_of(name)));
            return Ok(127);
        }
    }
    Ok(0)
}

fn instead_of(name: &str) -> &'static str {
    match name {
        "jq" | "yq" => "Use kubectl's -o jsonpath or -o go-template.",
        "curl" | "wget" => "Use kubectl get --raw PATH for the API, and kubectl apply -f URL for a manifest.",
        "watch" => "Use kubectl get --watch.",
        "vi" | "vim" | "nano" | "code" => "Write files in the editor, or with cat > FILE <<EOF.",
        _ => "Type help to see what the playground has.",
    }
}

fn echo(args: &[String]) -> String {
    let is_option = |arg: &&String| ["-n", "-e", "-ne", "-en"].contains(&arg.as_str());
    let (options, words) = args.split_at(args.iter().take_while(is_option).count());
    let mut text = words.join(" ");
    if options.iter().any(|option| option.contains('e')) {
        let pieces = text.split(r"\\").map(|piece| piece.replace(r"\n", "\n").replace(r"\t", "\t"));
        text = pieces.collect::<Vec<_>>().join(r"\");
    }
    if options.iter().any(|option| option.contains('n')) { text } else { text + "\n" }
}

async fn sleep(process: &Process<'_>, args: &[String]) -> Exit {
    const CENTURY_MS: f64 = 3.2e12;
    let [interval] = args else { return Err("expected one interval, such as 30, 5m, 2h or 1d".into()) };
    let units = [('s', 1e3), ('m', 60e3), ('h', 3600e3), ('d', 86400e3)];
    let split = units.into_iter().find_map(|(unit, ms)| Some((interval.strip_suffix(unit)?, ms)));
    let (number, unit) = split.unwrap_or((interval, 1e3));
    let ms =
        text::go::parse_float(number).map(|number| number * unit).filter(|ms| (0.0..CENTURY_MS).contains(ms));
    let ms = ms.ok_or_else(|| format!("invalid time interval '{interval}'"))?;
    process.session.sleep(process.now().plus(ms as i64)).await;
    Ok(0)
}

/// A program's arguments, sorted into one-letter options and operands.
struct Arguments<'a> {
    options: Vec<(char, &'a str)>,
    operands: Vec<&'a str>,
}

const LONG_OPTIONS: [(&str, &str); 8] = [
    ("--decode", "-d"),
    ("--ignore-case", "-i"),
    ("--invert-match", "-v"),
    ("--count", "-c"),
    ("--quiet", "-q"),
    ("--parents", "-p"),
    ("--recursive", "-r"),
    ("--force", "-f"),
];

impl<'a> Arguments<'a> {
    /// `known` is as for getopt: a letter before a colon takes a value. `-5` stands for `-n 5`.
    fn parse(args: &'a [String], known: &str) -> Result<Self, String> {
        let mut parsed = Self { options: Vec::new(), operands: Vec::new() };
        let mut args = args.iter().map(String::as_str);
        while let Some(arg) = args.next() {
            let short = LONG_OPTIONS.iter().find(|(long, _)| *long == arg).map_or(arg, |(_, short)| short);
            match short.strip_prefix('-') {
                None | Some("") => parsed.operands.push(arg),
                Some("-") => parsed.operands.extend(args.by_ref()),
                Some(count) if known.contains("n:") && count.parse::<usize>().is_ok() => {
                    parsed.options.push(('n', count))
                }
                Some(letters) => {
                    let mut letters = letters.chars();
                    while let Some(letter) = letters.next() {
                        let after = known.split_once(letter).filter(|_| letter != ':');
                        let (_, after) =
                            after.ok_or_else(|| format!("the playground has no option {arg}; see help"))?;
                        if after.starts_with(':') {
                            let value = Some(letters.as_str())
                                .filter(|rest| !rest.is_empty())
                                .or_else(|| args.next());
                            let value =
                                value.ok_or_else(|| format!("option requires an argument -- '{letter}'"))?;
                            parsed.options.push((letter, value));
                            break;
                        }
                        parsed.options.push((letter, ""));
                    }
                }
            }
        }
        Ok(parsed)
    }

    fn value(&self, letter: char) -> Option<&'a str> {
        self.options.iter().rfind(|(option, _)| *option == letter).map(|(_, value)| *value)
    }

    fn has(&self, letter: char) -> bool {
        self.value(letter).is_some()
    }

    fn number(&self, letter: char) -> Result<Option<usize>, String> {
        self.value(letter)
            .map(|text| text.parse().map_err(|_| format!("invalid number: '{text}'")))
            .transpose()
    }
}
