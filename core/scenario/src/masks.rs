//! Hides what differs from run to run on a real cluster, exactly as the recorder does.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use shell::Output;
use text::regex::Regex;
use text::time::Time;

const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Copy)]
enum Mask {
    Uid,
    Time,
    Age,
    /// Replaces the whole match.
    With(&'static str),
    /// Replaces the digits that end the match.
    Number(&'static str),
    Log,
    DiffCommand,
    DiffFile,
}

const MASKS: [(&str, Mask); 11] = [
    (r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b", Mask::Uid),
    (r"\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z", Mask::Time),
    (r"(?m)\d{1,3}s( +|$)", Mask::Age),
    (r#"(resourceVersion\\*"?: ?\\*"|Resource Version: +)\d+"#, Mask::Number("<rv>")),
    (r"\bgen-[bcdfghjklmnpqrstvwxz2456789]{5}\b", Mask::With("gen-?????")),
    (r"0xc[0-9a-f]{9}\b", Mask::With("<pointer>")),
    (r#"\[\{"Name":.*?"OpenAPIV3Schema":\{"ID":.*\}\]: "#, Mask::With("<versions>: ")),
    (r"\bselfType\d+", Mask::Number("<n>")),
    (r"(?m)^[IWE]\d{4} [\d:.]+ +\d+ \S+\] ", Mask::Log),
    (r"(?m)^diff -u -N \S*/LIVE-\d+/\S+ .*", Mask::DiffCommand),
    (r"(?m)^(---|\+\+\+) \S*/(LIVE|MERGED)-\d+/\S+.*", Mask::DiffFile),
];

static PATTERNS: LazyLock<Vec<(Regex, Mask)>> = LazyLock::new(|| {
    MASKS.iter().filter_map(|(pattern, mask)| Some((Regex::new(pattern).ok()?, *mask))).collect()
});

/// An output as a scenario's lines. Times are masked from the day before `lifetime` to its last day.
pub fn render(output: &Output, lifetime: RangeInclusive<i64>) -> Vec<String> {
    let days = lifetime.start().div_euclid(DAY_MS) - 1..=lifetime.end().div_euclid(DAY_MS);
    let mut lines = Vec::new();
    for (prefix, text) in [('|', &output.stdout), ('!', &output.stderr)] {
        let masked =
            PATTERNS.iter().fold(text.clone(), |text, (pattern, mask)| mask.apply(pattern, &text, &days));
        lines.extend(
            masked
                .split_terminator('\n')
                .map(|line| format!("{prefix} {line}").trim_end_matches(' ').to_owned()),
        );
    }
    lines.extend((output.code != 0).then(|| format!("? {}", output.code)));
    lines
}

impl Mask {
    fn apply(self, pattern: &Regex, text: &str, days: &RangeInclusive<i64>) -> String {
        let mut masked = String::new();
        let mut copied = 0;
        for found in pattern.find_all(text) {
            let start = found.as_ptr().addr() - text.as_ptr().addr();
            let replacement = match self {
                Mask::Uid => (!found.starts_with("00000000")).then(|| "<uid>".into()),
                Mask::Time => Time::parse(found)
                    .filter(|time| days.contains(&time.0.div_euclid(DAY_MS)))
                    .map(|_| "<time>".into()),
                Mask::Age => opens_cell(&text[..start], copied)
                    .then(|| format!("{:1$}", "Ns", if found.ends_with(' ') { found.len() } else { 0 })),
                Mask::With(replacement) => Some(replacement.into()),
                Mask::Number(replacement) => {
                    Some(found.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned() + replacement)
                }
                Mask::Log => Some(format!("{}<log> ", &found[..1])),
                Mask::DiffCommand => temporary(found).map(|(_, name)| format!("diff -u -N {name}")),
                Mask::DiffFile => {
                    temporary(found).map(|(side, name)| format!("{} {side}/{name}", &found[..3]))
                }
            };
            if let Some(replacement) = replacement {
                masked.extend([&text[copied..start], &replacement]);
                copied = start + found.len();
            }
        }
        masked + &text[copied..]
    }
}

/// Whether a table's cell starts here: two spaces or more after another cell, which was not itself just masked.
fn opens_cell(before: &str, masked_up_to: usize) -> bool {
    let cell = before.trim_end_matches(' ');
    (masked_up_to..=before.len()).contains(&(cell.len() + 2))
        && cell.ends_with(|c: char| c != ':' && !c.is_whitespace())
}

/// `LIVE` and `name`, for a line whose first path is `/tmp/LIVE-123/name`.
fn temporary(line: &str) -> Option<(&str, &str)> {
    let mut parts = line.split_whitespace().find(|word| word.contains('/'))?.rsplit('/');
    let name = parts.next()?;
    Some((parts.next()?.split('-').next()?, name))
}

/// Sorts lists of errors and of warnings, which the real server gives in Go's random map order.
pub fn unordered(lines: &[String]) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in lines {
        match (entries.last_mut(), line.split_once(" is invalid: [")) {
            // A CEL snippet stays with its error.
            (Some(last), _) if line.starts_with("!  | ") || line.starts_with("! ERROR: ") => {
                last.extend(["\n", line])
            }
            (_, Some((head, causes))) => {
                let mut causes: Vec<String> =
                    causes.strip_suffix(']').unwrap_or(causes).split(", ").map(String::from).collect();
                causes.sort_unstable();
                entries.push(format!("{head} is invalid: [{}", causes.join(", ")));
            }
            _ => entries.push(line.clone()),
        }
    }
    let is_listed = |entry: &String| entry.starts_with("! * ") || entry.starts_with("! Warning: ");
    entries.chunk_by_mut(|a, b| is_listed(a) && is_listed(b)).for_each(<[String]>::sort_unstable);
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_only_what_varies() {
        let cases = [
            ("a   12s   b   7s", "a   Ns    b   Ns"),
            ("timeout:  30s, a 5s, b   1234s", "timeout:  30s, a 5s, b   1234s"),
            ("1970-01-02T10:00:00Z 1970-01-05T10:00:00Z", "<time> 1970-01-05T10:00:00Z"),
            (
                r#"resourceVersion: "41" gen-x7b2k gen-alpha"#,
                r#"resourceVersion: "<rv>" gen-????? gen-alpha"#,
            ),
            ("--- /tmp/LIVE-12/v1.a\t2026", "--- LIVE/v1.a"),
            ("diff -u -N /tmp/LIVE-12/v1.a /tmp/MERGED-3/v1.a", "diff -u -N v1.a"),
        ];
        assert_eq!(PATTERNS.len(), MASKS.len());
        for (text, masked) in cases {
            let output = Output { stdout: text.into(), ..Output::default() };
            assert_eq!(render(&output, DAY_MS..=DAY_MS), [format!("| {masked}")]);
        }
    }
}
