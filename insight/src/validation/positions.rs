//! From a byte of a text to its line and column, in a time that doesn't depend on the length of the line.

const STRIDE: usize = 256;

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// Where every `STRIDE`th byte is.
pub struct Positions(Vec<LineColumn>);

impl Positions {
    pub fn of(text: &str) -> Self {
        let mut marks = Vec::with_capacity(1 + text.len() / STRIDE);
        let mut position = LineColumn { line: 1, column: 1 };
        marks.push(position);
        for end in (STRIDE..=text.len()).step_by(STRIDE) {
            position = advance(position, text.as_bytes(), end - STRIDE..end);
            marks.push(position);
        }
        Self(marks)
    }

    /// `text` is the one that this was made of.
    pub fn locate(&self, text: &str, offset: usize) -> LineColumn {
        let offset = offset.min(text.len());
        advance(self.0[offset / STRIDE], text.as_bytes(), offset - offset % STRIDE..offset)
    }
}

/// A line ends in LF, CRLF or a bare CR.
pub fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
}

fn advance(mut position: LineColumn, text: &[u8], over: std::ops::Range<usize>) -> LineColumn {
    for at in over {
        if ends_line(text, at) {
            position = LineColumn { line: position.line + 1, column: 1 };
        } else {
            let starts_character = !matches!(text[at], 0x80..0xc0);
            position.column += usize::from(starts_character);
        }
    }
    position
}

#[test]
fn agrees_with_counting_from_the_start() {
    let text = format!("{}{}\r{}", "é😀\r\n".repeat(100), "題x".repeat(300), "a\n".repeat(128));
    let positions = Positions::of(&text);
    for offset in text.char_indices().filter(|(_, c)| *c != '\n').map(|(at, _)| at).chain([text.len()]) {
        let before = text[..offset].replace("\r\n", "\n");
        let lines: Vec<_> = before.split(['\n', '\r']).collect();
        let expected = LineColumn { line: lines.len(), column: 1 + lines[lines.len() - 1].chars().count() };
        assert_eq!(positions.locate(&text, offset), expected, "{offset}");
    }
}
