//! What can be told of a command line without running it.

use crate::shell::{self, Redirect, Source, Word};

/// kubectl's flags that may stand before the verb and take the next word as their value.
const FLAGS_WITH_VALUES: [&str; 8] =
    ["-n", "--namespace", "--context", "--as", "--as-group", "--as-uid", "--kubeconfig", "-v"];

const WRITING_VERBS: [&str; 12] = [
    "annotate",
    "apply",
    "autoscale",
    "create",
    "delete",
    "edit",
    "expose",
    "label",
    "patch",
    "replace",
    "scale",
    "set",
];
const PROGRAMS_ON_NAMES: [&str; 7] = ["cd", "cp", "find", "ls", "mkdir", "mv", "rm"];

/// Why a command keeps its terminal until the user acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Watching,
    Editing,
}

pub fn activity(line: &str) -> Option<Activity> {
    programs(line).iter().find_map(|words| kubectl_activity(words))
}

/// Whether kubectl is told to change the cluster, and not only as a dry run.
pub fn changes_cluster(line: &str) -> bool {
    let changes = |Arguments { operands, flags }: Arguments<'_>| {
        let is_dry_run = flags.iter().any(|flag| flag.starts_with("--dry-run") && *flag != "--dry-run=none");
        operands.first().is_some_and(|verb| WRITING_VERBS.contains(verb)) && !is_dry_run
    };
    programs(line).iter().filter_map(|words| kubectl_arguments(words)).any(changes)
}

/// How many commands follow one another in the line. A pipeline is one.
pub fn command_count(line: &str) -> usize {
    shell::parse(line).map_or(1, |program| program.script.len())
}

/// How long a line that is only a `sleep` lasts.
pub fn sleep_ms(line: &str) -> Option<u32> {
    line.strip_prefix("sleep ")?.parse::<u32>().ok().map(|seconds| seconds.saturating_mul(1000))
}

/// Whether the outcome may depend on which files exist, even if it reads none.
pub fn looks_at_names(line: &str) -> bool {
    programs(line).iter().any(|words| {
        let lists = words.first().is_some_and(|program| PROGRAMS_ON_NAMES.contains(&program.as_str()));
        lists || words.iter().any(|word| word.contains('*') && !word.contains(char::is_whitespace))
    })
}

/// Whether the line has this file among its arguments, alone or after a `=`.
pub fn names_file(line: &str, name: &str) -> bool {
    let arguments = programs(line).into_iter().flatten();
    arguments.chain(redirected(line, Direction::In)).any(|word| {
        let value = word.rsplit('=').next().unwrap_or(&word);
        value.trim_start_matches("./") == name
    })
}

/// The values of `-f`.
pub fn manifests_read(line: &str) -> Vec<String> {
    let mut names = Vec::new();
    for words in programs(line) {
        let mut parts = words.iter().flat_map(|word| word.splitn(2, '='));
        while let Some(part) = parts.next() {
            if matches!(part, "-f" | "--filename") {
                names.extend(parts.next().map(|name| name.trim_start_matches("./").to_owned()));
            }
        }
    }
    names
}

/// Whether `typed` has a `--flag=value` of `line`, but without that value.
pub fn has_other_flag_value(typed: &str, line: &str) -> bool {
    let (typed, words) = (programs(typed).concat(), programs(line).concat());
    let has = |part: &str| typed.iter().flat_map(|word| word.splitn(2, '=')).any(|other| other == part);
    let mut flags = words.iter().filter_map(|word| word.split_once('='));
    flags.any(|(flag, value)| flag.starts_with("--") && has(flag) && !has(value))
}

/// The files into which output is redirected.
pub fn files_written(line: &str) -> Vec<String> {
    redirected(line, Direction::Out)
}

/// Whether kubectl is told to make, read or change a Secret.
pub fn names_secrets(line: &str) -> bool {
    let is_secret = |word: &str| {
        let kinds = word.split('/').next().unwrap_or(word);
        kinds.split(',').any(|kind| matches!(kind.to_ascii_lowercase().as_str(), "secret" | "secrets"))
    };
    programs(line).iter().any(|words| is_kubectl(words) && words.iter().any(|word| is_secret(word)))
}

fn is_kubectl(words: &[String]) -> bool {
    words.first().is_some_and(|program| program == "kubectl" || program == "k")
}

/// The arguments of one run of kubectl.
struct Arguments<'a> {
    /// The verb comes first.
    operands: Vec<&'a str>,
    flags: Vec<&'a str>,
}

fn kubectl_arguments(words: &[String]) -> Option<Arguments<'_>> {
    if !is_kubectl(words) {
        return None;
    }
    let mut operands = Vec::new();
    let mut flags = Vec::new();
    let mut arguments = words[1..].iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        if FLAGS_WITH_VALUES.contains(&argument) {
            arguments.next();
        } else if argument.starts_with('-') {
            flags.push(argument.trim_end_matches("=true"));
        } else {
            operands.push(argument);
        }
    }
    Some(Arguments { operands, flags })
}

fn kubectl_activity(words: &[String]) -> Option<Activity> {
    let Arguments { operands, flags } = kubectl_arguments(words)?;
    let has_flag = |names: &[&str]| flags.iter().any(|flag| names.contains(flag));
    match operands[..] {
        ["edit", ..] | ["apply", "edit-last-applied", ..] => Some(Activity::Editing),
        ["create", ..] if has_flag(&["--edit"]) => Some(Activity::Editing),
        ["get" | "events", ..] if has_flag(&["-w", "-Aw", "-wA", "--watch", "--watch-only"]) => {
            Some(Activity::Watching)
        }
        ["logs", ..] if has_flag(&["-f", "--follow"]) => Some(Activity::Watching),
        _ => None,
    }
}

fn commands(line: &str) -> Vec<shell::Command> {
    let script = shell::parse(line).map(|program| program.script).unwrap_or_default();
    script.into_iter().flat_map(|pipeline| pipeline.commands).collect()
}

/// The words of each program in the line.
fn programs(line: &str) -> Vec<Vec<String>> {
    commands(line).iter().map(|command| command.words.iter().map(literal).collect()).collect()
}

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
}

fn redirected(line: &str, direction: Direction) -> Vec<String> {
    let mut names = Vec::new();
    for redirect in commands(line).iter().flat_map(|command| &command.redirects) {
        if let (Direction::In, Redirect::Read(word))
        | (Direction::Out, Redirect::Write(_, word) | Redirect::Append(_, word)) = (direction, redirect)
        {
            names.push(literal(word).trim_start_matches("./").to_owned());
        }
    }
    names
}

/// The word without what variables and substitutions would add.
fn literal(word: &Word) -> String {
    let mut text = String::new();
    for part in word {
        if let Source::Text(piece) = &part.source {
            text += piece;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_verb_and_its_flags_say_that_a_command_waits() {
        let cases = [
            ("kubectl edit cm a", Some(Activity::Editing)),
            ("k -n edit edit cm a", Some(Activity::Editing)),
            ("kubectl create --edit -f a.yaml", Some(Activity::Editing)),
            ("kubectl get cm --watch=true | grep a", Some(Activity::Watching)),
            ("kubectl logs -f operator/a", Some(Activity::Watching)),
            ("kubectl create rolebinding a --clusterrole edit --user b", None),
            ("kubectl -n edit get clusterrole edit", None),
            ("kubectl get cm | grep -w edit", None),
            ("cat <<EOF\nkubectl edit -w\nEOF", None),
        ];
        for (line, expected) in cases {
            assert_eq!(activity(line), expected, "{line}");
        }
    }

    #[test]
    fn a_dry_run_changes_nothing() {
        assert!(changes_cluster("kubectl get cm -o json | k -n a replace -f -"));
        assert!(!changes_cluster("kubectl apply -f a.yaml --dry-run=server; kubectl auth can-i create cm"));
    }

    #[test]
    fn files_are_found_however_they_are_quoted() {
        let line = "kubectl apply -f 'a (1).yaml' --filename=./b.yaml > out.txt; k create cm c --from-file=k=Corefile";
        assert_eq!(manifests_read(line), ["a (1).yaml", "b.yaml"]);
        assert_eq!(files_written(line), ["out.txt"]);
        assert!(names_file(line, "Corefile") && !names_file(line, "file"));
    }
}
