//! The objects of a file, with the way from a field's path to its place in the text.

use std::ops::Range;
use std::rc::Rc;

use messages::editor::{Fix, Location};
use serde_json::Value;

use super::paths::follow;
use super::source::{File, Source, Splice};
use api::{Path, Segment};
use cluster::kinds::crd;
use text::json::ValueExt;
use text::yaml::{self, Content, Node};
use words::say;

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

/// The objects in a file, and the errors of the documents that can't be read.
pub fn read<'a>(source: &Rc<Source<'a>>) -> (Vec<Manifest<'a>>, Vec<yaml::Error>) {
    let (mut manifests, mut errors) = (Vec::new(), Vec::new());
    for document in yaml::documents(source.text) {
        // JSON is read without a tree, but is YAML too.
        let base = document.span.start;
        let root = document.root.or_else(|| Node::parse(source.slice(document.span)).ok()?);
        match (document.value, root) {
            (Err(error), _) => errors.push(error),
            (Ok(value), Some(root)) if !value.is_null() => {
                Manifest { source: source.clone(), value, root, base }.unpack(&mut manifests);
            }
            _ => {}
        }
    }
    (manifests, errors)
}

pub fn all_in<'a>(source: &Rc<Source<'a>>) -> Vec<Manifest<'a>> {
    read(source).0
}

/// The objects that are wanted. Files that don't mention `word` are not even parsed.
pub fn search<'a>(
    files: &[File<'a>],
    word: &str,
    is_wanted: &dyn Fn(&Manifest) -> bool,
) -> Vec<Manifest<'a>> {
    let mut found = Vec::new();
    for (name, text) in files {
        if text.contains(word) {
            found.append(&mut all_in(&Source::new(name, text)));
        }
    }
    found.retain(is_wanted);
    found
}

/// The object that has a field or an item at `offset`, and the deepest of those.
pub fn at<'m>(manifests: &'m [Manifest<'m>], offset: usize) -> Option<(&'m Manifest<'m>, Spot<'m>)> {
    manifests.iter().find_map(|manifest| Some((manifest, manifest.spot_at(offset)?)))
}

impl<'a> Manifest<'a> {
    fn unpack(mut self, manifests: &mut Vec<Self>) {
        let items = self.root.entry("items").filter(|_| self.value["kind"].text().ends_with("List"));
        match (items.map(|(_, items)| &items.content), self.value.get_mut("items")) {
            (Some(Content::Sequence(nodes)), Some(Value::Array(values))) => {
                for (root, value) in nodes.iter().zip(values) {
                    let (root, value) = (root.clone(), value.take());
                    Self { source: self.source.clone(), value, root, base: self.base }.unpack(manifests);
                }
            }
            _ => manifests.push(self),
        }
    }

    pub fn is_definition(&self) -> bool {
        self.value["kind"] == crd::KIND && self.value["apiVersion"].text().starts_with(crd::GROUP)
    }

    pub fn is_tried_on_releases(&self) -> bool {
        crate::releases::acceptance::is_subject(self.value["apiVersion"].text(), self.value["kind"].text())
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

    /// The mapping or list that holds a spot. The root is its own parent.
    pub fn parent(&self, spot: &Spot) -> Spot<'_> {
        let steps = spot.path.0.split_last().map_or(&[][..], |(_, steps)| steps);
        self.find(&Path(steps.to_vec()).to_field())
    }

    fn spot_at(&self, offset: usize) -> Option<Spot<'_>> {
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

    /// The [head](Self::head) of what a path leads to.
    pub fn head_of(&self, path: &str) -> Range<usize> {
        self.head(&self.find(path))
    }

    /// The [target](Self::target) of what a path leads to.
    pub fn target_of(&self, path: &str) -> Range<usize> {
        self.target(&self.find(path))
    }

    pub fn location(&self, path: &str) -> Location {
        self.source.location(self.head_of(path).start)
    }

    pub fn is_block(&self, node: &Node) -> bool {
        match &node.content {
            Content::Mapping(entries) => {
                entries.first().is_some_and(|(key, _)| key.span.start == node.span.start)
                    || !self.text(node).ends_with('}')
            }
            Content::Sequence(_) => self.text(node).starts_with('-'),
            _ => false,
        }
    }

    pub fn is_followed_by_colon(&self, key: &Node) -> bool {
        self.source.slice(self.range(key).end..self.source.text.len()).trim_start().starts_with(':')
    }

    pub fn replace(&self, title: &str, node: &Node, text: &str) -> Fix {
        self.source.fix(title, &[(self.range(node), text.into())])
    }

    pub fn change(&self, spot: &Spot, right: &str) -> Fix {
        self.replace(&say!("fix-change", right), spot.node, right)
    }

    pub fn rename(&self, spot: &Spot, right: &str) -> Option<Fix> {
        Some(self.replace(&say!("fix-rename", right), spot.key?, right))
    }

    pub fn insert(&self, title: &str, mapping: &Node, entry: &str) -> Option<Fix> {
        Some(self.source.fix(title, &[self.insertion(mapping, entry)?]))
    }

    pub fn remove(&self, title: &str, spot: &Spot) -> Option<Fix> {
        Some(self.source.fix(title, &[self.removal(spot)?]))
    }

    /// The edit that makes `entry`, which is one line, the first of a mapping.
    pub fn insertion(&self, mapping: &Node, entry: &str) -> Option<Splice> {
        let Content::Mapping(entries) = &mapping.content else { return None };
        let Some((first, _)) = entries.first() else {
            return Some((self.range(mapping), ["{", entry, "}"].concat()));
        };
        let at = self.range(first).start;
        let separator = if self.is_block(mapping) { self.source.break_to(at) } else { ", ".into() };
        Some((at..at, [entry, &separator].concat()))
    }

    /// The edit that takes a field out, if it has its lines to itself or stands between braces.
    pub fn removal(&self, spot: &Spot) -> Option<Splice> {
        if spot.key.is_none() || !spot.missing.is_empty() {
            return None;
        }
        let source = &self.source;
        let whole = self.whole(spot);
        let start = source.line_at(whole.start).start;
        let end = source.line_at(whole.end).end;
        let before = source.slice(0..whole.start).trim_end();
        let after = source.slice(whole.end..end).trim_start();
        let range = if self.is_block(self.parent(spot).node) {
            let is_alone = source.slice(start..whole.start).trim().is_empty();
            let ending = if source.slice(0..start).ends_with("\r\n") { 2 } else { usize::from(start > 0) };
            (is_alone && (after.is_empty() || after.starts_with('#'))).then_some(start - ending..end)?
        } else if let Some(next) = after.strip_prefix(',') {
            whole.start..end - next.trim_start().len()
        } else {
            before.strip_suffix(',').map_or(whole.start, str::len)..whole.end
        };
        Some((range, String::new()))
    }
}
