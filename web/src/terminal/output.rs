//! One entry of a terminal's output, in which the paths of files are links.

use std::ops::Range;

use yew::prelude::*;

use crate::state::{EditorRequest, Entry, EntryKind, Page, use_page};
use crate::words::phrase;

/// A longer entry is a file or a listing of objects, in which nobody looks for links.
const MOST_LINKED_BYTES: usize = 50_000;

#[derive(PartialEq, Properties)]
pub struct OutputProps {
    pub entry: Entry,
    /// Whether its lines are those of a log, which wrap whatever is in them.
    pub is_log: bool,
    /// Only the links of the last command are stops for the keyboard, or the prompt would be far away.
    pub is_latest: bool,
}

#[component]
pub fn Output(OutputProps { entry, is_log, is_latest }: &OutputProps) -> Html {
    let page = use_page();
    let class = match entry.kind {
        EntryKind::Command => "command",
        // Columns and indentation lose their meaning when lines wrap.
        EntryKind::Stdout if !is_log && entry.text.contains("  ") => "stdout aligned",
        EntryKind::Stdout => "stdout",
        EntryKind::Stderr if entry.text.lines().all(is_harmless) => "stderr warning",
        EntryKind::Stderr => "stderr",
        EntryKind::Note => "note",
    };
    let text = &*entry.text;
    let mut parts = Vec::new();
    let mut drawn = 0;
    if text.len() <= MOST_LINKED_BYTES {
        let files = page.files.read();
        let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
        for link in links(text, &names) {
            parts.push(Html::from(&text[drawn..link.range.start]));
            drawn = link.range.end;
            parts.push(anchor(page, &text[link.range.clone()], &link, *is_latest));
        }
    }
    html! { <pre {class}>{ for parts }{ &text[drawn..] }</pre> }
}

fn is_harmless(line: &str) -> bool {
    line.starts_with("Warning:") || line.starts_with("No resources found")
}

fn anchor(page: &'static Page, text: &str, link: &Link, is_latest: bool) -> Html {
    let (file, line) = (link.file.to_owned(), link.line);
    let follow = Callback::from(move |event: Event| {
        // A click on the screen would give the focus to the prompt.
        event.stop_propagation();
        event.prevent_default();
        if page.files.read().get(&file).is_none() {
            return page.notify(phrase!("terminal-file-gone", file));
        }
        page.ask_editor(&file, line.map_or(EditorRequest::Focus, |line| EditorRequest::Reveal { line }));
    });
    let onclick = follow.reform(Event::from);
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            follow.emit(event.into());
        }
    };
    html! { <span role="link" tabindex={if is_latest { "0" } else { "-1" }} {onclick} {onkeydown}>{ text }</span> }
}

#[derive(Debug, PartialEq)]
struct Link<'f> {
    range: Range<usize>,
    file: &'f str,
    line: Option<u32>,
}

/// The words that name a file, perhaps with `:line` after them.
fn links<'f>(text: &str, files: &[&'f str]) -> Vec<Link<'f>> {
    let is_boundary = |c: char| c.is_whitespace() || "\"'`()[],;=".contains(c);
    let mut links = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(is_boundary) {
        let mut parts = piece.trim_end_matches(is_boundary).trim_end_matches('.').split(':');
        let path = parts.next().unwrap_or_default();
        if let Some(file) = file_named(path, files) {
            let digits = parts.next().unwrap_or_default();
            let line = digits.parse().ok();
            let length = path.len() + if line.is_some() { ":".len() + digits.len() } else { 0 };
            links.push(Link { range: start..start + length, file, line });
        }
        start += piece.len();
    }
    links
}

/// A path is relative to a folder that the output doesn't name, so the end of just one file's path will do.
fn file_named<'f>(mut path: &str, files: &[&'f str]) -> Option<&'f str> {
    while let Some(rest) = path.strip_prefix("./").or_else(|| path.strip_prefix("../")) {
        path = rest;
    }
    if !path.contains('.') {
        return None;
    }
    let ends_so = |file: &&&str| file.strip_suffix(path).is_some_and(|folder| folder.ends_with('/'));
    let mut candidates = files.iter().filter(ends_so);
    let only = candidates.next().filter(|_| candidates.next().is_none());
    files.iter().find(|file| **file == path).or(only).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_name_one_file_are_links() {
        let files = ["crd.yaml", "a/pod.yaml", "b/pod.yaml", "b/日本.yaml", "created"];
        let text =
            "error parsing ./crd.yaml: in \"a/pod.yaml\", pod.yaml, 日本.yaml:12:3 my-crd.yaml created";
        let found: Vec<_> =
            links(text, &files).into_iter().map(|link| (&text[link.range], link.file, link.line)).collect();
        assert_eq!(
            found,
            [
                ("./crd.yaml", "crd.yaml", None),
                ("a/pod.yaml", "a/pod.yaml", None),
                ("日本.yaml:12", "b/日本.yaml", Some(12))
            ]
        );
    }
}
