//! The differences between two texts, in the form of `diff -u`.

use std::fmt::Write;

use imara_diff::{Algorithm, Diff, InternedInput};

const CONTEXT: usize = 3;

/// The hunks, without a header for the files. Empty if the lines are the same.
pub fn unified(before: &str, after: &str) -> String {
    let lines = compare(&before.lines().collect::<Vec<_>>(), &after.lines().collect::<Vec<_>>());
    let mut hunks: Vec<(usize, usize)> = Vec::new();
    for at in lines.iter().enumerate().filter(|(_, line)| line.0 != ' ').map(|(at, _)| at) {
        let start = at.saturating_sub(CONTEXT);
        let end = lines.len().min(at + 1 + CONTEXT);
        match hunks.last_mut() {
            Some(last) if start <= last.1 => last.1 = end,
            _ => hunks.push((start, end)),
        }
    }
    let mut out = String::new();
    for (start, end) in hunks {
        let range = |other_side: char| {
            let count = |lines: &[(char, &str)]| lines.iter().filter(|line| line.0 != other_side).count();
            match (count(&lines[..start]), count(&lines[start..end])) {
                (above, 0) => format!("{above},0"),
                (above, 1) => (above + 1).to_string(),
                (above, length) => format!("{},{length}", above + 1),
            }
        };
        let _ = writeln!(out, "@@ -{} +{} @@", range('+'), range('-'));
        for (sign, line) in &lines[start..end] {
            let _ = writeln!(out, "{sign}{line}");
        }
    }
    out
}

/// Every line of both texts, marked `-`, `+` or with a space.
fn compare<'a>(before: &[&'a str], after: &[&'a str]) -> Vec<(char, &'a str)> {
    let mut input = InternedInput::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    // Git's heuristic of indentation would move changes to where GNU diff doesn't put them.
    diff.postprocess_no_heuristic(&input);

    let mut lines = Vec::new();
    let mut mark = |sign, marked: &[&'a str]| lines.extend(marked.iter().map(|line| (sign, *line)));
    let mut done = 0;
    for hunk in diff.hunks() {
        let removed = hunk.before.start as usize..hunk.before.end as usize;
        mark(' ', &before[done..removed.start]);
        done = removed.end;
        mark('-', &before[removed]);
        mark('+', &after[hunk.after.start as usize..hunk.after.end as usize]);
    }
    mark(' ', &before[done..]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hunks_are_numbered_and_split_as_diff_does() {
        let text = |letters: &str| letters.chars().map(|c| format!("{c}\n")).collect::<String>();
        for (before, after, expected) in [
            ("abc", "abc", ""),
            ("", "a", "@@ -0,0 +1 @@|+a|"),
            ("ab", "abab", "@@ -1,2 +1,4 @@| a| b|+a|+b|"),
            ("x1234567y", "1234567", "@@ -1,4 +1,3 @@|-x| 1| 2| 3|@@ -6,4 +5,3 @@| 5| 6| 7|-y|"),
        ] {
            assert_eq!(unified(&text(before), &text(after)).replace('\n', "|"), expected);
        }
    }

    #[test]
    fn the_marked_lines_spell_both_texts() {
        let word = |n: u32| {
            (0..n % 7)
                .map(|place| ["a", "b", "c"][(n / 7 / 3_u32.pow(place) % 3) as usize])
                .collect::<Vec<_>>()
        };
        for (before, after) in (0..400).flat_map(|a| (0..60).map(move |b| (word(a * 13), word(b * 83)))) {
            let lines = compare(&before, &after);
            let without =
                |sign| lines.iter().filter(|line| line.0 != sign).map(|line| line.1).collect::<Vec<_>>();
            assert_eq!((without('+'), without('-')), (before, after));
        }
    }
}
