//! The objects of one file, and the way back from a field to its place in the text.

use std::ops::Range;

use messages::editor::{MarkKind, Position};
use messages::validation::{File, Finding, Severity, Status, Verdict};
use serde_json::Value;

use super::positions::{LineColumn, Positions, ends_line};
use super::{Object, Place};
use crate::check::paste_marks;
use crate::paths::written_path;
use kubectl::{Checks, take_items};
use text::yaml::{self, Content, Node};

/// An item that starts further right than this is in flow style, where indentation means nothing.
const MAX_INDENT: usize = 100;

pub struct Manifests {
    pub file: File,
    pub objects: Vec<Object>,
    /// Parts of the file that are not objects, each with the byte that is to blame.
    unreadable: Vec<(usize, String)>,
    /// What is legal, but probably not meant, in the order of the text.
    suspicious: Vec<(usize, String)>,
    positions: Positions,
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
                    None => objects.push(Object::at(&value, span)),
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
        if !unreadable.is_empty() || !file.text.is_ascii() {
            let ends = (0..file.text.len()).filter(|at| ends_line(file.text.as_bytes(), *at));
            let line_starts: Vec<_> = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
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
        suspicious.sort_by_key(|(at, _)| *at);
        objects.shrink_to_fit();
        Manifests { positions: Positions::of(&file.text), file, objects, unreadable, suspicious }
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
        let own = &object.span;
        let status = if problems.iter().any(Problem::is_error) { Status::Invalid } else { Status::Valid };
        let start = first_content(&self.file.text, own);
        // The tree is built again only for the few objects that need it. An item keeps its indentation.
        let text = self.file.text.get(own.clone()).filter(|_| !problems.is_empty());
        let indent = text.map_or(0, |_| self.locate(own.start).column - 1);
        let indent = if indent > MAX_INDENT { 0 } else { indent };
        let root = text.and_then(|text| Node::parse(&(" ".repeat(indent) + text)).ok()?);
        let in_file = |offset: usize| own.start + offset - indent;
        let place = |problem: Problem| {
            let is_definition = object.is("CustomResourceDefinition");
            let field = if is_definition { written_path(&problem.field) } else { problem.field.clone() };
            let span = root.as_ref().map(|root| span_of(root, &field));
            self.finding(problem, span.map_or(start..start, |span| in_file(span.start)..in_file(span.end)))
        };
        let mut findings: Vec<_> = problems.into_iter().map(place).collect();
        let first = self.suspicious.partition_point(|(at, _)| *at < own.start);
        for (at, message) in self.suspicious[first..].iter().take_while(|(at, _)| own.contains(at)) {
            findings.push(self.finding(
                Problem { severity: Severity::Warning, ..Problem::error("", message.clone()) },
                *at..*at,
            ));
        }
        findings.sort_unstable_by_key(|finding| finding.span.start);
        Verdict {
            file: self.file.name.clone(),
            line: self.locate(start).line,
            api_version: object.api_version.as_ref().into(),
            kind: object.kind.as_ref().into(),
            namespace: object.namespace.as_ref().into(),
            name: object.name.as_ref().into(),
            status,
            findings,
        }
    }

    fn finding(&self, Problem { severity, field, message }: Problem, span: Range<usize>) -> Finding {
        let LineColumn { line, column } = self.locate(span.start);
        Finding { severity, field, message, line, column, span }
    }

    fn locate(&self, offset: usize) -> LineColumn {
        self.positions.locate(&self.file.text, offset)
    }
}

fn listed(items: Vec<Value>, text: &str, document: &Range<usize>) -> Vec<Object> {
    let root = text.get(document.clone()).and_then(|text| Node::parse(text).ok()?);
    let list = root.as_ref().and_then(|root| root.entry("items"));
    let object = |(index, value)| {
        let span = list.and_then(|(_, list)| list.item(index)).map_or(0..0, |item| item.span.clone());
        Object::at(&value, document.start + span.start..document.start + span.end)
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
