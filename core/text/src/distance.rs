//! How far a typed word is from a known one.

/// The Levenshtein distance, in characters.
pub fn edits(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (1..=b.chars().count()).collect();
    let mut last = row.len();
    for (done, x) in a.chars().enumerate() {
        let mut diagonal = done;
        last = done + 1;
        for (above, y) in row.iter_mut().zip(b.chars()) {
            last = (diagonal + usize::from(x != y)).min(*above + 1).min(last + 1);
            diagonal = std::mem::replace(above, last);
        }
    }
    last
}

#[test]
fn counts_insertions_deletions_and_changes() {
    for (a, b, distance) in
        [("", "ab", 2), ("ab", "", 2), ("aply", "apply", 1), ("kitten", "sitting", 3), ("é", "e", 1)]
    {
        assert_eq!(edits(a, b), distance, "{a} {b}");
    }
}
