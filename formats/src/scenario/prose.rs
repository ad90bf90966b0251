//! Reads the Markdown in the comments of a lesson.

use super::is_url;

#[derive(Debug, PartialEq)]
pub enum Block {
    Paragraph(String),
    Code(String),
    Bullets(Vec<String>),
    Numbers(Vec<String>),
}

#[derive(Debug, PartialEq)]
pub enum Span<'a> {
    Text(&'a str),
    Code(&'a str),
    Strong(&'a str),
    Emphasis(&'a str),
    Link { text: &'a str, target: &'a str },
}

/// How far an opening mark looks for its closing one, which keeps drawing linear.
const LONGEST_SPAN: usize = 2000;

pub fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = text.lines();
    let mut open = false;
    while let Some(line) = lines.next().map(str::trim) {
        let bullet = line.strip_prefix("- ").or_else(|| line.strip_prefix("* "));
        let number =
            line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok()).map(|(_, rest)| rest);
        match (blocks.last_mut(), bullet, number) {
            _ if line.is_empty() => {}
            _ if line.starts_with("```") => {
                let code: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
                blocks.push(Block::Code(code.join("\n")));
            }
            (Some(Block::Bullets(items)), Some(item), _) | (Some(Block::Numbers(items)), _, Some(item)) => {
                items.push(item.into())
            }
            (_, Some(item), _) => blocks.push(Block::Bullets(vec![item.into()])),
            (_, _, Some(item)) if line.starts_with("1.") => blocks.push(Block::Numbers(vec![item.into()])),
            (Some(Block::Paragraph(text)), ..) if open => text.extend([" ", line]),
            (Some(Block::Bullets(items) | Block::Numbers(items)), ..) if open => {
                if let Some(item) = items.last_mut() {
                    item.extend([" ", line]);
                }
            }
            _ => blocks.push(Block::Paragraph(line.into())),
        }
        open = !line.is_empty();
    }
    blocks
}

pub fn spans(text: &str) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    let mut plain = 0;
    for (at, _) in text.match_indices(['`', '*', '[']) {
        if at >= plain
            && let Some((span, length)) = marked(&text[at..text.floor_char_boundary(at + LONGEST_SPAN)])
        {
            spans.extend([Span::Text(&text[plain..at]), span]);
            plain = at + length;
        }
    }
    spans.push(Span::Text(&text[plain..]));
    spans.retain(|span| *span != Span::Text(""));
    spans
}

/// The span with which the text starts, and its length with its marks.
fn marked(text: &str) -> Option<(Span<'_>, usize)> {
    let between =
        |mark: &str| Some(text.strip_prefix(mark)?.split_once(mark)?.0).filter(|inside| !inside.is_empty());
    let tight = |inside: &&str| inside.trim() == *inside;
    if let Some(code) = between("`") {
        Some((Span::Code(code), code.len() + 2))
    } else if let Some(inside) = between("**").filter(tight) {
        Some((Span::Strong(inside), inside.len() + 4))
    } else if let Some(inside) = between("*").filter(tight) {
        Some((Span::Emphasis(inside), inside.len() + 2))
    } else {
        let (label, rest) = text.strip_prefix('[')?.split_once(']')?;
        let (target, _) = rest.strip_prefix('(')?.split_once(')')?;
        (is_url(target) || target.starts_with("#lesson="))
            .then_some((Span::Link { text: label, target }, label.len() + target.len() + 4))
    }
}

#[cfg(test)]
mod tests {
    use super::Span::*;
    use super::*;

    #[test]
    fn lines_join_into_blocks() {
        assert_eq!(
            blocks("One\n42. two.\n\n- a\n  b\n- c\n\n1. x\n2. y\n```yaml\n a: 1\n\n```\nEnd"),
            [
                Block::Paragraph("One 42. two.".into()),
                Block::Bullets(vec!["a b".into(), "c".into()]),
                Block::Numbers(vec!["x".into(), "y".into()]),
                Block::Code(" a: 1\n".into()),
                Block::Paragraph("End".into()),
            ]
        );
    }

    #[test]
    fn marks_need_their_ends() {
        assert_eq!(spans("`a*` **b** *한*"), [Code("a*"), Text(" "), Strong("b"), Text(" "), Emphasis("한")]);
        assert_eq!(spans("[a](https://b)."), [Link { text: "a", target: "https://b" }, Text(".")]);
        for text in ["* * * *", "a ` b", "[0] (x)", "[a](javascript:alert(1))", "[a](#share=1.x)", "<b>a</b>"]
        {
            assert_eq!(spans(text), [Text(text)]);
        }
    }
}
