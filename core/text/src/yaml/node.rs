//! A document as it is written: a tree of nodes that know their place in the source.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::Error;
use super::events::{Event, Kind, Layout, Parser, Problem};
use super::scalar::Scalar;
use crate::json::MAX_DEPTH;
use std::collections::BTreeMap;

/// How many bytes may be read again on account of [`Dialect`].
const REREAD_BUDGET: usize = 16 << 20;

pub struct Node {
    /// Bytes of the source, the anchor and tag included.
    pub span: Range<usize>,
    pub content: Content,
    /// Levels of nesting, through aliases too. Bounding it bounds every walk of the tree.
    height: usize,
}

pub enum Content {
    Scalar(Scalar),
    Sequence(Vec<Rc<Node>>),
    /// Keys and values in the order of the source, duplicates and merge keys included.
    Mapping(Vec<(Rc<Node>, Rc<Node>)>),
    Alias(Rc<Node>),
}

impl Node {
    /// Reads the first document of `source`, if it has one.
    pub fn parse(source: &str) -> Result<Option<Rc<Node>>, Error> {
        let mut dialect =
            Dialect { source: Cow::Borrowed(source.as_bytes()), colons: Vec::new(), apostrophe: None };
        // libyaml would count a byte order mark as a column.
        let start = if source.starts_with('\u{feff}') { 3 } else { 0 };
        if source.starts_with("%YAML 1.2") {
            return Err(Error::yaml("found incompatible YAML document", 0));
        }
        let mut budget = REREAD_BUDGET;
        loop {
            match compose(&dialect, start) {
                Ok(root) => return Ok(root),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::Problem(problem)) => {
                    budget = budget.saturating_sub(problem.offset);
                    if budget == 0 || !dialect.admit(&problem.text, start + problem.offset) {
                        return Err(describe(&problem, start));
                    }
                }
            }
        }
    }

    /// The node itself or, for an alias, the one that it names.
    pub fn target(&self) -> &Node {
        match &self.content {
            Content::Alias(target) => target,
            _ => self,
        }
    }

    /// The key and value that end up under `name` in this mapping's JSON form.
    pub fn entry(&self, name: &str) -> Option<(&Node, &Node)> {
        let Content::Mapping(entries) = &self.target().content else { return None };
        entries.iter().rev().find_map(|(key, value)| match &value.content {
            _ if !key.is_merge_key() => (key.as_key().as_deref() == Some(name)).then_some((&**key, &**value)),
            Content::Sequence(sources) => sources.iter().find_map(|source| source.entry(name)),
            _ => value.entry(name),
        })
    }

    pub fn item(&self, index: usize) -> Option<&Node> {
        match &self.target().content {
            Content::Sequence(items) => items.get(index).map(|item| &**item),
            _ => None,
        }
    }

    /// The deepest key and value on a server's path, such as `spec.ports[0].labels[a.b/c]`, and what is left of the path.
    pub fn locate<'a>(&self, path: &'a str) -> (Option<&Node>, &Node, &'a str) {
        let mut key = None;
        let mut node = self;
        let rest = crate::path::follow(path, &mut |name| {
            let item = name.parse().ok().and_then(|index| node.item(index)).map(|item| (None, item));
            let found = item.or_else(|| node.entry(name).map(|(key, value)| (Some(key), value)));
            found.map(|found| (key, node) = found).is_some()
        });
        (key, node, rest)
    }

    /// The JSON key that this node stands for: `on` is `true`, and `0x10` is `16`.
    pub fn as_key(&self) -> Option<String> {
        match &self.target().content {
            Content::Scalar(scalar) => scalar.resolve().ok()?.into_key(),
            _ => None,
        }
    }

    pub fn is_merge_key(&self) -> bool {
        matches!(&self.content, Content::Scalar(scalar) if scalar.is_merge_key())
    }
}

/// Two things are legal in Go's port of libyaml only: `\'` in double quotes, and a colon that ends a
/// plain scalar in a flow collection. When libyaml trips over one, it is replaced by a stand-in of the
/// same length, and restored in the scalar.
struct Dialect<'a> {
    source: Cow<'a, [u8]>,
    colons: Vec<usize>,
    apostrophe: Option<char>,
}

impl Dialect<'_> {
    fn admit(&mut self, problem: &str, offset: usize) -> bool {
        let stand_in = match (problem, self.source.get(offset..)) {
            ("found unexpected ':'", Some([b':', ..])) => {
                self.colons.push(offset + 1);
                '_'
            }
            ("found unknown escape character", Some([b'\\', b'\'', ..])) => {
                let text = String::from_utf8_lossy(&self.source);
                self.apostrophe =
                    self.apostrophe.or_else(|| ('\u{7b2}'..='\u{7bf}').find(|c| !text.contains(*c)));
                let Some(unused) = self.apostrophe else { return false };
                unused
            }
            _ => return false,
        };
        self.source.to_mut().splice(offset..offset + stand_in.len_utf8(), stand_in.to_string().into_bytes());
        true
    }

    fn restore(&self, scalar: &mut Scalar, end: usize) {
        if self.colons.binary_search(&end).is_ok() && scalar.text.pop().is_some() {
            scalar.text.push(':');
        }
        if let Some(stand_in) = self.apostrophe {
            scalar.text = scalar.text.replace(stand_in, "'");
        }
    }

    /// Where a scalar in double quotes has `\/`, which only libyaml accepts.
    fn escaped_slash(&self, scalar: &Scalar, span: &Range<usize>) -> Option<usize> {
        let written =
            self.source.get(span.clone()).filter(|written| !scalar.plain && written.ends_with(b"\""))?;
        let mut bytes = written.iter().enumerate();
        std::iter::from_fn(|| bytes.find(|(_, byte)| **byte == b'\\').and_then(|_| bytes.next()))
            .find(|(_, escaped)| **escaped == b'/')
            .map(|(at, _)| span.start + at - 1)
    }

    /// Go numbers lines from 1 in the errors of its scanner, from 0 in those of its parser, and never names the first.
    fn error(&self, problem: &str, offset: usize, first_line: u64) -> Stop {
        let above = self.source.iter().take(offset).filter(|byte| **byte == b'\n').count() as u64;
        let line = if above == 0 { 0 } else { above + first_line };
        Stop::Error(describe(&Problem { text: problem.into(), line, offset, context: None }, 0))
    }
}

enum Stop {
    Problem(Problem),
    Error(Error),
}

/// A collection whose end is still to come.
struct Open {
    start: Event,
    children: Vec<Rc<Node>>,
}

fn compose(dialect: &Dialect, start: usize) -> Result<Option<Rc<Node>>, Stop> {
    let mut parser = Parser::new(dialect.source.get(start..).unwrap_or_default());
    let mut open: Vec<Open> = Vec::new();
    // An anchor has no node until its collection ends.
    let mut anchors: BTreeMap<String, Option<Rc<Node>>> = BTreeMap::default();
    let mut root = None;
    loop {
        let mut event = parser.next().map_err(Stop::Problem)?;
        event.span = start + event.span.start..start + event.span.end;
        let at = event.span.start;
        let (node, anchor) = match event.kind {
            Kind::End => return Ok(root),
            Kind::SequenceStart(_) | Kind::MappingStart(_) => {
                if open.len() >= MAX_DEPTH {
                    return Err(too_deep(dialect, at));
                }
                if let Some(anchor) = &event.anchor {
                    anchors.insert(anchor.clone(), None);
                }
                open.push(Open { start: event, children: Vec::new() });
                continue;
            }
            Kind::CollectionEnd => match open.pop() {
                Some(collection) => collection.close(event.span.end),
                None => continue,
            },
            Kind::Scalar(mut scalar) => {
                if let Some(at) = dialect.escaped_slash(&scalar, &event.span) {
                    return Err(dialect.error("found unknown escape character", at, 1));
                }
                if scalar.plain && scalar.text.contains('?') {
                    refuse_in_flow(dialect, open.last(), at)?;
                }
                dialect.restore(&mut scalar, event.span.end);
                (Node { span: event.span, content: Content::Scalar(scalar), height: 0 }, event.anchor)
            }
            Kind::Alias => {
                let name = event.anchor.unwrap_or_default();
                let refuse = |problem: String| Err(Stop::Error(Error::yaml(&problem, at)));
                let target = match anchors.get(&name) {
                    Some(Some(target)) => target,
                    Some(None) => return refuse(format!("anchor '{name}' value contains itself")),
                    None => return refuse(format!("unknown anchor '{name}' referenced")),
                };
                (
                    Node { span: event.span, height: target.height, content: Content::Alias(target.clone()) },
                    None,
                )
            }
        };
        if node.height > MAX_DEPTH {
            return Err(too_deep(dialect, at));
        }
        let node = Rc::new(node);
        if let Some(anchor) = anchor {
            anchors.insert(anchor, Some(node.clone()));
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => root = Some(node),
        }
    }
}

impl Open {
    fn close(self, end: usize) -> (Node, Option<String>) {
        let height = 1 + self.children.iter().map(|child| child.height).max().unwrap_or(0);
        // libyaml ends a block collection at the next token, past comments and blank lines.
        let end = match (&self.start.kind, self.children.last()) {
            (Kind::SequenceStart(Layout::Block) | Kind::MappingStart(Layout::Block), Some(last)) => {
                last.span.end
            }
            _ => end,
        };
        let content = if matches!(self.start.kind, Kind::SequenceStart(_)) {
            Content::Sequence(self.children)
        } else {
            let mut children = self.children.into_iter();
            Content::Mapping(std::iter::from_fn(|| Some((children.next()?, children.next()?))).collect())
        };
        (Node { span: self.start.span.start..end, content, height }, self.start.anchor)
    }
}

/// In a flow collection, Go ends a plain scalar at a question mark, and then cannot go on.
fn refuse_in_flow(dialect: &Dialect, parent: Option<&Open>, scalar: usize) -> Result<(), Stop> {
    let problem = match parent.map(|parent| &parent.start.kind) {
        Some(Kind::SequenceStart(Layout::Flow)) => "did not find expected ',' or ']'",
        Some(Kind::MappingStart(Layout::Flow)) => "did not find expected ',' or '}'",
        _ => return Ok(()),
    };
    let before = dialect.source.iter().skip(scalar).take_while(|byte| **byte != b'?').count();
    Err(dialect.error(problem, scalar + before, 0))
}

fn too_deep(dialect: &Dialect, offset: usize) -> Stop {
    dialect.error(&format!("exceeded max depth of {MAX_DEPTH}"), offset, 1)
}

fn describe(problem: &Problem, start: usize) -> Error {
    let text = problem.text.replace("hexadecimal", "hexdecimal");
    let mut error = Error::yaml(&text, start + problem.offset);
    if problem.line != 0 {
        error.message = format!("yaml: line {}: {text}", problem.line);
    }
    Error { kind: problem.kind(), context: problem.context.map(|context| start + context), ..error }
}
