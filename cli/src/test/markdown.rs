//! The scenarios in a Markdown file: its blocks fenced with `scenario`.

use std::ops::Range;

pub struct Block {
    /// Without the indentation of its fence.
    pub text: String,
    pub bytes: Range<usize>,
    pub lines_above: usize,
    indent: String,
}

impl Block {
    pub fn whole(text: &str) -> Block {
        Block { text: text.into(), bytes: 0..text.len(), lines_above: 0, indent: String::new() }
    }

    /// `text` as it would stand in this block's place.
    pub fn indented(&self, text: &str) -> String {
        text.split_inclusive('\n')
            .flat_map(|line| [if line.trim().is_empty() { "" } else { &self.indent }, line])
            .collect()
    }
}

pub fn scenarios(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut end = 0;
    let mut lines = markdown.split_inclusive('\n').enumerate().map(|(number, line)| {
        end += line.len();
        (number + 1, line, end)
    });
    while let Some((number, line, start)) = lines.next() {
        let Some((fence, info)) = fence_of(line) else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut block =
            Block { text: String::new(), bytes: start..start, lines_above: number, indent: indent.into() };
        let closes = |line: &str| {
            fence_of(line).is_some_and(|(closing, info)| closing.starts_with(fence) && info.is_empty())
        };
        for (_, line, end) in lines.by_ref().take_while(|(_, line, _)| !closes(line)) {
            block.text += line.strip_prefix(indent).unwrap_or(line);
            block.bytes.end = end;
        }
        if info.split_whitespace().any(|word| word == "scenario") {
            blocks.push(block);
        }
    }
    blocks
}

/// The run of backticks or tildes that a line starts with, and what follows it.
fn fence_of(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains('`')).then(|| (fence, info.trim()))
}

#[test]
fn finds_indented_blocks_and_not_those_quoted_in_others() {
    let text =
        "````md\n```scenario\nquoted\n```\n````\n- item\n  ~~~ scenario\n  $ ls\n\n  ~~~\n```sh\nls\n```\n";
    let [block] = &scenarios(text)[..] else { panic!("one block") };
    assert_eq!((block.text.as_str(), block.lines_above), ("$ ls\n\n", 7));
    assert_eq!(block.indented(&block.text), text[block.bytes.clone()]);
}
