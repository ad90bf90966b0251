//! What Tab offers: programs, files, and whatever kubectl knows.

use messages::terminal::Completion;

use super::files::split_last;
use super::process::Process;
use super::programs;
use kubectl::{Candidates, Host};

/// Completes the last word of `line`. A folder's name ends with a slash.
pub fn complete(process: &Process<'_>, line: &str) -> Completion {
    let line_so_far = line.replace("\\\n", "  ");
    let mut separators = line_so_far.rmatch_indices(['\n', ';', '|', '&', '(']);
    let separator = separators.find(|&(at, _)| !line_so_far[..at].ends_with('\\'));
    let command = &line_so_far[separator.map_or(0, |(at, _)| at + 1)..];
    let (start, typed) = last_word(command);
    let (earlier, written, typed) = (command[..start].trim_end(), &command[start..], typed.as_str());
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
    Completion { start: line.encode_utf16().count() - written.encode_utf16().count(), candidates }
}

/// Where the last word begins, and its text without quotes and backslashes. A quote may still be open.
fn last_word(command: &str) -> (usize, String) {
    let (mut start, mut word, mut quote) = (0, String::new(), None);
    let mut characters = command.char_indices();
    while let Some((at, c)) = characters.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '\\') => word.extend(characters.next().map(|(_, escaped)| escaped)),
            (None, ' ' | '<' | '>') => (start, word) = (at + 1, String::new()),
            _ => word.push(c),
        }
    }
    (start, word)
}

/// A path as one word of the shell.
fn escaped(path: &str) -> String {
    let backslash = |c: char| " \t'\"\\$`&|;<>()*?[]{}#".contains(c).then_some('\\');
    path.chars().flat_map(|c| backslash(c).into_iter().chain([c])).collect()
}

fn files(process: &Process<'_>, typed: &str) -> Vec<String> {
    let (flag, path) = typed.split_at(typed.rfind('=').map_or(0, |at| at + 1));
    let (folder, start) = split_last(path);
    let names = process.list_folder(folder).unwrap_or_default();
    let offer = |name: &String| {
        let slash = if process.list_folder(&format!("{folder}{name}")).is_some() { "/" } else { "" };
        escaped(&format!("{flag}{folder}{name}{slash}"))
    };
    names.iter().filter(|name| name.starts_with(start)).map(offer).collect()
}
