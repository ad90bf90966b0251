//! A file's text, with the way between its bytes and an editor's lines and columns.

use std::ops::Range;
use std::rc::Rc;

use messages::editor::{Edit, Fix, Location, Position, Span};

/// A file's name and text.
pub type File<'a> = (&'a str, &'a str);

/// Some bytes of a file, and what is to replace them.
pub type Splice = (Range<usize>, String);

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Rc<Self> {
        let (bytes, mut line_starts) = (text.as_bytes(), vec![0]);
        for (at, byte) in bytes.iter().enumerate() {
            if *byte == b'\n' || (*byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                line_starts.push(at + 1);
            }
        }
        Rc::new(Self { name, text, line_starts })
    }

    pub fn among(files: &[File<'a>], name: &str) -> Option<Rc<Self>> {
        files.iter().find(|file| file.0 == name).map(|(name, text)| Self::new(name, text))
    }

    pub fn slice(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    /// Each line without its ending, and where it starts.
    pub fn lines(&self) -> Vec<(usize, &'a str)> {
        self.line_starts.iter().map(|&start| (start, self.slice(self.line_at(start)))).collect()
    }

    /// The line that holds `offset`, without its ending.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let line = self.line_number(offset) as usize;
        let start = self.line_starts[line - 1];
        let whole = self.slice(start..self.line_starts.get(line).copied().unwrap_or(self.text.len()));
        start..start + whole.trim_end_matches(['\n', '\r']).len()
    }

    /// Where the line after the one that holds `offset` starts, or the text ends.
    pub fn next_line(&self, offset: usize) -> usize {
        self.line_starts.get(self.line_number(offset) as usize).copied().unwrap_or(self.text.len())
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

    pub fn fix(&self, title: &str, splices: &[Splice]) -> Fix {
        let edits = splices
            .iter()
            .map(|(range, text)| Edit { span: self.span(range.clone()), text: text.clone() })
            .collect();
        Fix { title: title.into(), file: self.name.into(), edits, sequel: None }
    }

    /// A line break of the kind that the file uses.
    pub fn line_break(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// A line break, and the indentation of what starts at `offset`.
    pub fn break_to(&self, offset: usize) -> String {
        [self.line_break(), &" ".repeat(self.position(offset).column as usize)].concat()
    }
}

/// `splices` are in the order of the text.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut text = text.to_owned();
    for (range, new) in splices.iter().rev() {
        text.replace_range(range.clone(), new);
    }
    text
}
