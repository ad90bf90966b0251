//! A file's text and the objects in it, with the way from a field's path to its place in the text.

use std::ops::Range;
use std::rc::Rc;

use crd_playground_messages::editor::{Edit, Fix, Location, Position, Span};
use serde_json::Value;

use crate::api::{Path, Segment};
use crate::kinds::crd;
use crate::text::json::ValueExt;
use crate::text::path;
use crate::text::yaml::{self, Content, Node};

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    line_starts: Vec<usize>,
}

/// One object of a file. The items of a `List` count one by one.
pub struct Manifest<'a> {
    pub source: Rc<Source<'a>>,
    pub value: Value,
    root: Rc<Node>,
    /// Where the document begins, from which its nodes count.
    base: usize,
}

/// The deepest node on the way along a path.
pub struct Spot<'m> {
    pub key: Option<&'m Node>,
    pub node: &'m Node,
    pub value: &'m Value,
    pub path: Path,
    /// The end of the path, which the object doesn't have.
    pub missing: String,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Rc<Self> {
        let bytes = text.as_bytes();
        let ends_line =
            |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts =
            [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        Rc::new(Self { name, text, line_starts })
    }

    /// The objects in the file, and the errors of the documents that can't be read.
    pub fn manifests(self: &Rc<Self>) -> (Vec<Manifest<'a>>, Vec<yaml::Error>) {
        let (mut manifests, mut errors) = (Vec::new(), Vec::new());
        for document in yaml::documents(self.text) {
            // JSON is read without a tree, but is YAML too.
            let base = document.span.start;
            let root = document.root.or_else(|| Node::parse(self.slice(document.span)).ok()?);
            match (document.value, root) {
                (Err(error), _) => errors.push(error),
                (Ok(value), Some(root)) if !value.is_null() => {
                    Manifest { source: self.clone(), value, root, base }.unpack(&mut manifests);
                }
                _ => {}
            }
        }
        (manifests, errors)
    }

    pub fn slice(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    /// Each line without its ending, and where it starts.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.line_starts.iter().map(|&start| (start, self.slice(self.line_at(start))))
    }

    /// The line that holds `offset`, without its ending.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let line = self.line_number(offset) as usize;
        let start = self.line_starts[line - 1];
        let whole = self.slice(start..self.line_starts.get(line).copied().unwrap_or(self.text.len()));
        start..start + whole.trim_end_matches(['\n', '\r']).len()
    }

    pub fn line_number(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn position(&self, offset: usize) -> Position {
        let before = self.slice(self.line_at(offset).start..self.text.floor_char_boundary(offset));
        Position { line: self.line_number(offset), column: before.encode_utf16().count() as u32 }
    }

    pub fn offset(&self, position: Position) -> Option<usize> {
        let line = self.line_at(*self.line_starts.get((position.line as usize).checked_sub(1)?)?);
        let mut column = 0;
        let reaches = |c: char| {
            column += c.len_utf16();
            column > position.column as usize
        };
        Some(self.slice(line.clone()).find(reaches).map_or(line.end, |at| line.start + at))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn location(&self, offset: usize) -> Location {
        Location { file: self.name.into(), line: self.line_number(offset) }
    }

    pub fn fix(&self, title: &str, edits: Vec<(Range<usize>, String)>) -> Fix {
        let edits = edits.into_iter().map(|(range, text)| Edit { span: self.span(range), text }).collect();
        Fix { title: title.into(), file: self.name.into(), edits }
    }

    /// A line break of the kind that the file uses, and the indentation of what starts at `offset`.
    pub fn break_to(&self, offset: usize) -> String {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        [ending, &" ".repeat(self.position(offset).column as usize)].concat()
    }
}

impl<'a> Manifest<'a> {
    fn unpack(mut self, manifests: &mut Vec<Self>) {
        let items = self.root.entry("items").filter(|_| self.value["kind"].text().ends_with("List"));
        match (items.map(|(_, items)| &items.content), self.value.get_mut("items")) {
            (Some(Content::Sequence(nodes)), Some(Value::Array(values))) => {
                for (root, value) in nodes.iter().cloned().zip(values.drain(..)) {
                    Self { source: self.source.clone(), value, root, base: self.base }.unpack(manifests);
                }
            }
            _ => manifests.push(self),
        }
    }

    pub fn is_definition(&self) -> bool {
        self.value["kind"] == crd::KIND && self.value["apiVersion"].text().starts_with(crd::GROUP)
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Follows a path as errors write it: `spec.ports[0].name`, `properties[spec].type`.
    pub fn find(&self, path: &str) -> Spot<'_> {
        let (steps, value, missing) = follow(&self.value, path);
        let (key, node, _) = self.root.locate(path);
        Spot { key, node, value, path: steps, missing: missing.into() }
    }

    /// The deepest field or item at `offset`.
    pub fn spot_at(&self, offset: usize) -> Option<Spot<'_>> {
        let holds = |node: &Node| (self.range(node).start..=self.range(node).end).contains(&offset);
        let mut spot = Some(self.find("")).filter(|spot| holds(spot.node))?;
        loop {
            let inner = match &spot.node.content {
                Content::Mapping(entries) => {
                    entries.iter().rfind(|(key, node)| holds(key) || holds(node)).and_then(|(key, node)| {
                        let name = key.as_key()?;
                        Some((Some(&**key), node, &spot.value[&name], Segment::Field(name)))
                    })
                }
                Content::Sequence(items) => items
                    .iter()
                    .position(|item| holds(item))
                    .map(|index| (None, &items[index], &spot.value[index], Segment::Index(index))),
                _ => None,
            };
            let Some((key, node, value, step)) = inner else { return Some(spot) };
            spot.path.0.push(step);
            spot = Spot { key, node, value, ..spot };
            if key.is_some_and(holds) {
                return Some(spot);
            }
        }
    }

    pub fn range(&self, node: &Node) -> Range<usize> {
        let in_file = |offset| self.source.text.len().min(self.base + offset);
        in_file(node.span.start)..in_file(node.span.end)
    }

    pub fn text(&self, node: &Node) -> &'a str {
        self.source.slice(self.range(node))
    }

    /// What names a spot: its key or, without one, its first line.
    pub fn head(&self, spot: &Spot) -> Range<usize> {
        let range = self.range(spot.key.unwrap_or(spot.node));
        range.start..range.end.min(self.source.line_at(range.start).end)
    }

    /// What to underline for a wrong value: the value itself if it is a short one.
    pub fn target(&self, spot: &Spot) -> Range<usize> {
        let text = self.text(spot.node);
        let is_short =
            spot.missing.is_empty() && !text.is_empty() && !text.contains('\n') && !self.is_block(spot.node);
        if is_short { self.range(spot.node) } else { self.head(spot) }
    }

    /// The key and the value together.
    pub fn whole(&self, spot: &Spot) -> Range<usize> {
        let start = self.head(spot).start;
        start..start + self.source.slice(start..self.range(spot.node).end).trim_end().len()
    }

    pub fn location(&self, path: &str) -> Location {
        self.source.location(self.head(&self.find(path)).start)
    }

    fn is_block(&self, node: &Node) -> bool {
        match &node.content {
            Content::Mapping(entries) => {
                entries.first().is_some_and(|(key, _)| key.span.start == node.span.start)
                    || !self.text(node).ends_with('}')
            }
            Content::Sequence(_) => self.text(node).starts_with('-'),
            _ => false,
        }
    }

    pub fn replace(&self, title: &str, node: &Node, text: &str) -> Fix {
        self.source.fix(title, vec![(self.range(node), text.into())])
    }

    /// The edit that makes `entry`, which is one line, the first of a mapping.
    pub fn insertion(&self, mapping: &Node, entry: &str) -> Option<(Range<usize>, String)> {
        let Content::Mapping(entries) = &mapping.content else { return None };
        let Some((first, _)) = entries.first() else {
            return Some((self.range(mapping), ["{", entry, "}"].concat()));
        };
        let at = self.range(first).start;
        let separator = if self.is_block(mapping) { self.source.break_to(at) } else { ", ".into() };
        Some((at..at, [entry, &separator].concat()))
    }

    /// The edit that takes a field out, if it has its lines to itself.
    pub fn removal(&self, spot: &Spot) -> Option<(Range<usize>, String)> {
        let (source, whole) = (&self.source, self.whole(spot));
        let (start, end) = (source.line_at(whole.start).start, source.line_at(whole.end).end);
        let after = source.slice(whole.end..end).trim_start();
        let is_alone = source.slice(start..whole.start).trim().is_empty()
            && (after.is_empty() || after.starts_with('#'));
        let before = source.slice(0..start);
        let ending = if before.ends_with("\r\n") { 2 } else { usize::from(start > 0) };
        (is_alone && spot.key.is_some() && spot.missing.is_empty())
            .then(|| (start - ending..end, String::new()))
    }
}

/// Follows a path as far as `root` has it: the steps taken, the value reached, and the rest of the path.
pub fn follow<'v, 'p>(root: &'v Value, path: &'p str) -> (Path, &'v Value, &'p str) {
    let (mut steps, mut value) = (Path::ROOT, root);
    let rest = path::follow(path, &mut |name| {
        let found = match name.parse().ok().filter(|_| value.is_array()) {
            Some(index) => value.items().get(index).map(|item| (Segment::Index(index), item)),
            None => value.get(name).map(|field| (Segment::Field(name.into()), field)),
        };
        found.inspect(|(_, inner)| value = inner).map(|(step, _)| steps.0.push(step)).is_some()
    });
    (steps, value, rest)
}

/// The server's names for the parts of a CRD, and where they stand in the file.
const INTERNAL_PATHS: [(&str, &str); 9] = [
    ("spec.validation.", "spec.versions[0].schema."),
    ("spec.subresources", "spec.versions[0].subresources"),
    ("spec.additionalPrinterColumns", "spec.versions[0].additionalPrinterColumns"),
    ("spec.selectableFields", "spec.versions[0].selectableFields"),
    ("spec.conversion.webhookClientConfig", "spec.conversion.webhook.clientConfig"),
    ("spec.conversion.conversionReviewVersions", "spec.conversion.webhook.conversionReviewVersions"),
    ("status.storedVersions", "spec.versions."),
    ("].JSONPath", "].jsonPath"),
    ("spec.version.", "spec.versions[0].name"),
];

/// Where a file has the part of a CRD that an error names.
pub fn written_path(path: &str) -> String {
    let path = INTERNAL_PATHS
        .iter()
        .fold([path, "."].concat(), |path, (internal, written)| path.replacen(internal, written, 1));
    path.trim_end_matches('.').into()
}

/// The value at a path, or null.
pub fn lookup<'v>(root: &'v Value, path: &str) -> &'v Value {
    match follow(root, path) {
        (_, value, "") => value,
        _ => &Value::Null,
    }
}
