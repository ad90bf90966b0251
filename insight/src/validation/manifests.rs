//! The objects of one file, and the way back from a field to its place in the text.

use std::ops::Range;

use messages::editor::{MarkKind, Position};
use messages::validation::{File, Finding, Severity, Status, Verdict};
use serde_json::Value;

use super::Place;
use crate::check::paste_marks;
use crate::paths::written_path;
use api::Meta;
use kubectl::{Checks, take_items};
use text::json::ValueExt;
use text::yaml::{self, Content, Node};

/// An item that starts further right than this is in flow style, where indentation means nothing.
const MAX_INDENT: usize = 100;

pub struct Manifests {
    pub file: File,
    pub objects: Vec<Object>,
    /// Parts of the file that are not objects, each with the byte that is to blame.
    unreadable: Vec<(usize, String)>,
    /// What is legal, but probably not meant.
    suspicious: Vec<(usize, String)>,
    line_starts: Vec<usize>,
}

pub struct Object {
    pub value: Value,
    /// Its document or, in a list, its item.
    span: Range<usize>,
}

/// A finding that has no place in the text yet.
#[derive(Clone)]
pub struct Problem {
    pub severity: Severity,
    pub field: String,
    pub message: String,
}

impl Problem {
    pub fn error(field: &str, message: String) -> Problem {
        Problem { severity: Severity::Error, field: field.into(), message }
    }

    pub(super) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Manifests {
    pub fn read(file: File) -> Manifests {
        let (mut objects, mut unreadable, mut suspicious) = (Vec::new(), Vec::new(), Vec::new());
        for yaml::Document { span, value, repeated_keys, .. } in yaml::documents(&file.text) {
            suspicious.extend(
                repeated_keys
                    .into_iter()
                    .map(|at| (at, "this key is repeated, and its last value wins".into())),
            );
            match value.map(|value| (Checks::Kinds.apply(&value), value)) {
                Ok((_, Value::Null)) => {}
                Ok((Ok(()), mut value)) => match take_items(&mut value) {
                    Some(items) => objects.extend(listed(items, &file.text, &span)),
                    None => objects.push(Object { value, span }),
                },
                Ok((Err(problem), _)) => unreadable
                    .push((first_content(&file.text, &span), format!("not a Kubernetes object: {problem}"))),
                // Go's line number counts from the document's start, and would contradict the finding's own.
                Err(error) => unreadable.push((error.offset, error.problem)),
            }
        }
        if let Some(at) = file.text.find("\r---") {
            unreadable.push((
                at + 1,
                "lines end in a bare CR, so kubectl ignores all from here on; save the file with LF or CRLF"
                    .into(),
            ));
        }
        let ends = file
            .text
            .match_indices(['\n', '\r'])
            .filter(|(at, _)| file.text.get(*at..at + 2) != Some("\r\n"));
        let line_starts: Vec<_> = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        if !unreadable.is_empty() || !file.text.is_ascii() {
            for mark in paste_marks(&file.text) {
                let note = (offset_of(&file.text, &line_starts, mark.span.start), mark.message);
                match (mark.kind, unreadable.first_mut()) {
                    (MarkKind::Error, Some(first)) => *first = note,
                    (MarkKind::Error, None) => {}
                    (_, Some(_)) => unreadable.insert(0, note),
                    (_, None) => suspicious.push(note),
                }
            }
        }
        Manifests { file, objects, unreadable, suspicious, line_starts }
    }

    pub fn places(files: &[Manifests]) -> Vec<Place> {
        files
            .iter()
            .enumerate()
            .flat_map(|(index, file)| (0..file.objects.len()).map(move |at| (index, at)))
            .collect()
    }

    /// A file that has no text to read.
    pub fn failed(name: String, why: String) -> Manifests {
        Manifests { unreadable: vec![(0, why)], ..Manifests::read(File { name, text: String::new() }) }
    }

    pub fn unreadable(&self) -> Vec<Verdict> {
        let verdict = |(at, message): &(usize, String)| {
            let finding = self.finding(Problem::error("", message.clone()), *at..*at);
            Verdict {
                file: self.file.name.clone(),
                line: finding.line,
                status: Status::Invalid,
                findings: vec![finding],
                ..Verdict::default()
            }
        };
        self.unreadable.iter().map(verdict).collect()
    }

    pub fn verdict(&self, object: &Object, problems: Vec<Problem>) -> Verdict {
        let Object { value, span: own } = object;
        let status = if problems.iter().any(Problem::is_error) { Status::Invalid } else { Status::Valid };
        let start = first_content(&self.file.text, own);
        // The tree is built again only for the few objects that need it. An item keeps its indentation.
        let indent = own.start - self.line_starts.get(self.line_of(own.start) - 1).unwrap_or(&own.start);
        let indent = if indent > MAX_INDENT { 0 } else { indent };
        let text = self.file.text.get(own.clone()).filter(|_| !problems.is_empty());
        let root = text.and_then(|text| Node::parse(&(" ".repeat(indent) + text)).ok()?);
        let in_file = |offset: usize| own.start + offset - indent;
        let place = |problem: Problem| {
            let is_definition = value["kind"] == "CustomResourceDefinition";
            let field = if is_definition { written_path(&problem.field) } else { problem.field.clone() };
            let span = root.as_ref().map(|root| span_of(root, &field));
            self.finding(problem, span.map_or(start..start, |span| in_file(span.start)..in_file(span.end)))
        };
        let mut findings: Vec<_> = problems.into_iter().map(place).collect();
        for (at, message) in self.suspicious.iter().filter(|(at, _)| own.contains(at)) {
            findings.push(self.finding(
                Problem { severity: Severity::Warning, ..Problem::error("", message.clone()) },
                *at..*at,
            ));
        }
        findings.sort_unstable_by_key(|finding| finding.span.start);
        Verdict {
            file: self.file.name.clone(),
            line: self.line_of(start),
            api_version: value["apiVersion"].text().into(),
            kind: value["kind"].text().into(),
            namespace: value.namespace().into(),
            name: value.name().into(),
            status,
            findings,
        }
    }

    fn finding(&self, Problem { severity, field, message }: Problem, span: Range<usize>) -> Finding {
        let line = self.line_of(span.start);
        let before = self.line_starts.get(line - 1).and_then(|start| self.file.text.get(*start..span.start));
        Finding {
            severity,
            field,
            message,
            line,
            column: 1 + before.unwrap_or_default().chars().count(),
            span,
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }
}

fn listed(items: Vec<Value>, text: &str, document: &Range<usize>) -> Vec<Object> {
    let root = text.get(document.clone()).and_then(|text| Node::parse(text).ok()?);
    let list = root.as_ref().and_then(|root| root.entry("items"));
    let object = |(index, value)| {
        let span = list.and_then(|(_, list)| list.item(index)).map_or(0..0, |item| item.span.clone());
        Object { value, span: document.start + span.start..document.start + span.end }
    };
    items.into_iter().enumerate().map(object).collect()
}

/// A scalar with its key, or the key of a collection. What is about the whole object goes on its name.
fn span_of(object: &Node, field: &str) -> Range<usize> {
    let (key, node, _) = match object.locate(field) {
        (_, node, _) if std::ptr::eq(node, object) => object.locate("metadata.name"),
        found => found,
    };
    match (key, &node.content) {
        (Some(key), Content::Scalar(_)) => key.span.start..node.span.end.max(key.span.end),
        (Some(key), _) => key.span.clone(),
        (None, Content::Scalar(_)) => node.span.clone(),
        (None, _) => node.span.start..node.span.start,
    }
}

fn offset_of(text: &str, line_starts: &[usize], position: Position) -> usize {
    let start = line_starts.get((position.line as usize).saturating_sub(1)).copied().unwrap_or_default();
    let mut units = 0;
    let before = text.get(start..).unwrap_or_default().chars().take_while(|c| {
        units += c.len_utf16();
        units <= position.column as usize
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

/// Where a document's first line is that is neither blank, a comment nor a separator.
fn first_content(text: &str, document: &Range<usize>) -> usize {
    let lines = text.get(document.clone()).unwrap_or_default().split_inclusive('\n');
    let preamble = lines.take_while(|line| {
        line.trim().is_empty() || line.trim_start().starts_with('#') || line.starts_with("---")
    });
    document.start + preamble.map(str::len).sum::<usize>()
}
