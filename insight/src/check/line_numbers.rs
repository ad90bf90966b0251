//! Finds the line numbers that were copied with a text, in the forms that web pages give them.

use std::ops::Range;

use crate::source::{Source, Splice};

/// The edits that remove the numbers. There are none if the text has no such thing.
pub fn removals(source: &Source) -> Vec<Splice> {
    let mut lines: Vec<Line> = source.lines().into_iter().map(Line::new).collect();
    lines.retain(|line| !line.text.trim().is_empty());
    let forms = [before_each_line, above_each_line, above_the_text];
    let ranges = forms.iter().find_map(|form| form(&lines)).unwrap_or_default();
    ranges.into_iter().map(|range| (range, String::new())).collect()
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

/// A line without its number.
struct Numbered<'a> {
    number: Range<usize>,
    rest: &'a str,
}

impl<'a> Line<'a> {
    fn new((start, whole): (usize, &'a str)) -> Self {
        let text = whole.trim_start_matches('\u{feff}');
        Self { start: start + whole.len() - text.len(), text }
    }

    fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// The number that the line begins with.
    fn number(self) -> Option<u64> {
        self.text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok().map(u64::from)
    }

    fn is_only(self, number: u64) -> bool {
        self.text.trim().parse() == Ok(number)
    }

    /// The text may itself begin with a digit, so only the expected number is taken.
    fn without(self, number: u64) -> Option<Numbered<'a>> {
        let digits = self.text.trim_start();
        let unpadded = if number == 0 { digits } else { digits.trim_start_matches('0') };
        let rest = unpadded.strip_prefix(&number.to_string())?;
        Some(Numbered { number: self.start..self.end() - rest.len(), rest })
    }
}

/// `1`, `2`, `3` and then the text, as the two cells of a table are copied.
fn above_the_text(lines: &[Line]) -> Option<Vec<Range<usize>>> {
    let first = lines.first()?.number()?;
    let mut next = first;
    for line in lines {
        let mut words = line.text.split_whitespace().zip(next..);
        if !words.all(|(word, number)| word.parse() == Ok(number)) {
            return (next - first > 1).then(|| Vec::from_iter(Some(lines[0].start..line.start)));
        }
        next += line.text.split_whitespace().count() as u64;
    }
    None
}

/// Each number on a line of its own, over the line that it counts.
fn above_each_line(lines: &[Line]) -> Option<Vec<Range<usize>>> {
    let mut next = lines.first()?.number()?;
    let mut ranges = Vec::new();
    let mut follows_number = false;
    for (index, line) in lines.iter().enumerate() {
        if line.is_only(next) {
            ranges.push(line.start..lines.get(index + 1).map_or(line.end(), |after| after.start));
            next += 1;
        } else if !follows_number {
            return None;
        }
        follows_number = line.is_only(next - 1);
    }
    (lines.len() - ranges.len() > 1).then_some(ranges)
}

/// `01apiVersion: …`, `12  kind: …` and `12 | kind: …`.
fn before_each_line(lines: &[Line]) -> Option<Vec<Range<usize>>> {
    let mut next = lines.first()?.number()?;
    let mut numbered = Vec::new();
    for line in lines {
        // An empty line may have been counted and yet show no number.
        let (number, line) = (next..next + 3).find_map(|number| Some((number, line.without(number)?)))?;
        numbered.push(line);
        next = number + 1;
    }
    let texts: Vec<&Numbered> = numbered.iter().filter(|line| line.rest.len() > gap(line.rest)).collect();
    if texts.len() < 2 {
        return None;
    }
    // Where numbers are set flush left, a longer one eats into the gap, and leaves an odd indentation.
    let narrowest = numbered.iter().map(|line| line.number.len()).min()?;
    let extra = |line: &Numbered| line.number.len() - narrowest;
    let is_flush_left = gap(texts[0].rest) > 1
        && texts.iter().any(|line| extra(line) == 1 && (gap(line.rest) + gap(texts[0].rest)) % 2 == 1);
    let eaten = |line: &Numbered| if is_flush_left { extra(line) } else { 0 };
    // The least indented line shows how wide the gap is.
    let width = texts.iter().map(|line| gap(line.rest) + eaten(line)).min()?;
    let range = |line: &Numbered| {
        line.number.start..line.number.end + width.saturating_sub(eaten(line)).min(gap(line.rest))
    };
    Some(numbered.iter().map(range).collect())
}

/// How many bytes of a line's rest are blanks, with at most one separator among them.
fn gap(rest: &str) -> usize {
    const BLANKS: [char; 2] = [' ', '\t'];
    let after_blanks = rest.trim_start_matches(BLANKS);
    let after_separator = after_blanks.strip_prefix(['|', ':', '.']).unwrap_or(after_blanks);
    rest.len() - after_separator.trim_start_matches(BLANKS).len()
}
