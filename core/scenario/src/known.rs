//! The known differences of a transcript: each command that prints something else here, with what it prints.
//!
//! An entry is a comment that gives the reason, the command, and its output and exit status as in a scenario. A blank
//! line separates entries.

use crate::Report;

/// When the transcripts were recorded. The ages of their fixed dates count from here.
pub const RECORDED_MS: i64 = 1_798_192_800_000;

/// The entries for the commands that did not match, with the reasons that the `previous` text gives for them.
pub fn known_differences(report: &Report, previous: &str) -> String {
    let mut entries = Vec::new();
    for turn in report.turns.iter().filter(|turn| !turn.matches()) {
        let command = format!("$ {}\n", turn.input.replace('\n', "\n> "));
        let mut entry = format!("{}{command}", reason_for(&command, previous));
        for line in &turn.actual {
            entry += line;
            entry.push('\n');
        }
        entries.push(entry);
    }
    entries.join("\n")
}

/// The first line of each command that has no reason above it.
pub fn unexplained(known_differences: &str) -> Vec<&str> {
    let first_lines = known_differences.split("\n\n").filter_map(|entry| entry.lines().next());
    first_lines.filter(|line| !line.starts_with("# ")).collect()
}

fn reason_for<'a>(command: &str, known_differences: &'a str) -> &'a str {
    for entry in known_differences.split("\n\n") {
        let comments = entry.split_inclusive('\n').take_while(|line| line.starts_with('#'));
        let (reason, rest) = entry.split_at(comments.map(str::len).sum());
        if format!("{rest}\n").starts_with(command) {
            return reason;
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::{known_differences, unexplained};
    use crate::run_scenario;

    #[test]
    fn pins_output_and_status_and_keeps_reasons() {
        let report = run_scenario("$ echo a\n| b\n$ echo same\n| same\n$ false\n", 0).unwrap();
        let previous = "# Gone.\n$ echo same\n| other\n\n# Why.\n$ echo a\n| older\n";
        let known = known_differences(&report, previous);
        assert_eq!(known, "# Why.\n$ echo a\n| a\n\n$ false\n? 1\n");
        assert_eq!(unexplained(&known), ["$ false"]);
    }
}
