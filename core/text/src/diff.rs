//! The differences between two texts, in the form of `diff -u`.

use std::fmt::Write;

const CONTEXT: usize = 3;
/// Past this many edits, the rest counts as replaced: the search takes their square in memory.
const MAX_EDITS: usize = 2000;

/// The hunks, without a header for the files. Empty if the lines are the same.
pub fn unified(before: &str, after: &str) -> String {
    let lines = compare(&before.lines().collect::<Vec<_>>(), &after.lines().collect::<Vec<_>>());
    let mut hunks: Vec<(usize, usize)> = Vec::new();
    for at in lines.iter().enumerate().filter(|(_, line)| line.0 != ' ').map(|(at, _)| at) {
        let (start, end) = (at.saturating_sub(CONTEXT), lines.len().min(at + 1 + CONTEXT));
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
    let (left, right) = (shared(before, after), shared(after, before));
    let (mut removed, mut added) = (vec![true; before.len()], vec![true; after.len()]);
    for (x, y) in common_subsequence(&left, &right) {
        (removed[x], added[y]) = (false, false);
    }
    slide(before, &mut removed, &added);
    slide(after, &mut added, &removed);
    let (mut before, mut after) = (before.iter().zip(removed).peekable(), after.iter().zip(added).peekable());
    let next = || match (before.next_if(|line| line.1), &mut after) {
        (Some((line, _)), _) => Some(('-', *line)),
        (None, after) => match after.next()? {
            (line, true) => Some(('+', *line)),
            (line, false) => before.next().map(|_| (' ', *line)),
        },
    };
    std::iter::from_fn(next).collect()
}

/// The lines that the other text has too, with their places. No others can be common.
fn shared<'a>(lines: &[&'a str], other: &[&str]) -> Vec<(usize, &'a str)> {
    let mut other = other.to_vec();
    other.sort_unstable();
    lines.iter().copied().enumerate().filter(|(_, line)| other.binary_search(line).is_ok()).collect()
}

/// Myers' search. `rounds[d][i]` is how far into `left` one gets with `i` removals and `d - i` additions.
fn common_subsequence(left: &[(usize, &str)], right: &[(usize, &str)]) -> Vec<(usize, usize)> {
    // The entry of the round before that leads furthest, and where the step from it lands.
    let step = |previous: &[usize], i: usize| match (
        i.checked_sub(1).and_then(|i| previous.get(i)),
        previous.get(i),
    ) {
        (Some(x), Some(other)) if x < other => (i, *other),
        (Some(x), _) => (i - 1, x + 1),
        (None, other) => (i, other.copied().unwrap_or(0)),
    };
    let y_of = |x: usize, d: usize, i: usize| (x + d).saturating_sub(2 * i);
    let mut rounds: Vec<Vec<usize>> = Vec::new();
    let mut i = loop {
        let d = rounds.len();
        let advance = |i| {
            let (_, x) = step(rounds.last().map_or(&[], Vec::as_slice), i);
            let ahead =
                left.get(x..).unwrap_or_default().iter().zip(right.get(y_of(x, d, i)..).unwrap_or_default());
            x + ahead.take_while(|(a, b)| a.1 == b.1).count()
        };
        let round: Vec<usize> = (0..=d).map(advance).collect();
        let done =
            round.iter().enumerate().position(|(i, x)| *x >= left.len() && y_of(*x, d, i) >= right.len());
        rounds.push(round);
        if done.is_some() || d == MAX_EDITS {
            break done.unwrap_or(d / 2);
        }
    };
    let mut pairs = Vec::new();
    while let Some(round) = rounds.pop() {
        let (from, start) = step(rounds.last().map_or(&[], Vec::as_slice), i);
        pairs.extend((start..round[i]).map(|x| (left[x].0, right[y_of(x, rounds.len(), i)].0)));
        i = from;
    }
    pairs
}

/// A run of changes between equal lines could stand in several places. As GNU diff does, join it to its
/// neighbours, then put it opposite a change in the other text if there is one, and else as low as it goes.
fn slide(lines: &[&str], changed: &mut [bool], other: &[bool]) {
    // For each gap between common lines, whether the other text changes there.
    let opposite: Vec<bool> = other.split(|changed| !changed).map(|run| !run.is_empty()).collect();
    let mut run = Run { lines, changed, start: 0, end: 0, gap: 0 };
    while run.end < lines.len() {
        if !run.changed[run.end] {
            (run.end, run.gap) = (run.end + 1, run.gap + 1);
            continue;
        }
        run.start = run.end;
        run.absorb();
        let faces_change = |run: &Run| opposite.get(run.gap) == Some(&true);
        let best_end = loop {
            let length = run.end - run.start;
            while run.up() {}
            let mut best_end = faces_change(&run).then_some(run.end);
            while run.down() {
                best_end = faces_change(&run).then_some(run.end).or(best_end);
            }
            if length == run.end - run.start {
                break best_end;
            }
        };
        while best_end.is_some_and(|end| run.end > end) && run.up() {}
    }
}

struct Run<'a> {
    lines: &'a [&'a str],
    changed: &'a mut [bool],
    start: usize,
    end: usize,
    /// How many common lines are above.
    gap: usize,
}

impl Run<'_> {
    fn up(&mut self) -> bool {
        let can = self.start > 0 && self.lines[self.start - 1] == self.lines[self.end - 1];
        if can {
            (self.start, self.end, self.gap) = (self.start - 1, self.end - 1, self.gap - 1);
            self.changed.swap(self.start, self.end);
            self.absorb();
        }
        can
    }

    fn down(&mut self) -> bool {
        let can = self.lines.get(self.end) == self.lines.get(self.start);
        if can {
            self.changed.swap(self.start, self.end);
            (self.start, self.end, self.gap) = (self.start + 1, self.end + 1, self.gap + 1);
            self.absorb();
        }
        can
    }

    fn absorb(&mut self) {
        self.start -= self.changed[..self.start].iter().rev().take_while(|changed| **changed).count();
        self.end += self.changed[self.end..].iter().take_while(|changed| **changed).count();
    }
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
