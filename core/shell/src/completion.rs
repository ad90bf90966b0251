//! What Tab offers: programs, files, and whatever kubectl knows.

use messages::terminal::Completion;

use super::files::split_last;
use super::process::Process;
use super::programs;
use kubectl::{Candidates, Host};

/// Completes the last word of `line`. A folder's name ends with a slash.
pub fn complete(process: &Process<'_>, line: &str) -> Completion {
    let line_so_far = line.replace("\\\n", "  ");
    let command = line_so_far.rsplit(['\n', ';', '|', '&', '(']).next().unwrap_or_default();
    let typed = command.rsplit([' ', '<', '>']).next().unwrap_or_default();
    let earlier = command[..command.len() - typed.len()].trim_end();
    let before: Vec<String> = earlier
        .split_whitespace()
        .skip_while(|word| matches!(*word, "$" | "do" | "xargs"))
        .map(String::from)
        .collect();
    let candidates = match before.split_first() {
        _ if earlier.ends_with(['<', '>']) => files(process, typed),
        None => programs::names().filter(|name| name.starts_with(typed)).map(String::from).collect(),
        Some((program, words)) if program == "kubectl" || program == "k" => {
            match kubectl::complete(process, words, typed) {
                Candidates::Words(words) => words,
                Candidates::Files => files(process, typed),
            }
        }
        Some(_) => files(process, typed),
    };
    Completion { start: line.encode_utf16().count() - typed.encode_utf16().count(), candidates }
}

fn files(process: &Process<'_>, typed: &str) -> Vec<String> {
    let (flag, path) = typed.split_at(typed.rfind('=').map_or(0, |at| at + 1));
    let (folder, start) = split_last(path);
    let names = process.list_folder(folder).unwrap_or_default();
    let offer = |name: &String| {
        let slash = if process.list_folder(&format!("{folder}{name}")).is_some() { "/" } else { "" };
        format!("{flag}{folder}{name}{slash}")
    };
    names.iter().filter(|name| name.starts_with(start)).map(offer).collect()
}
