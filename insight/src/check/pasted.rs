//! Names what happened to a file on its way from a blog, a chat or a chart.

use messages::editor::MarkKind;
use words::say;

use super::{Report, line_numbers};
use crate::source::{Source, Splice};

type Edits = Vec<Splice>;

/// A way in which a whole file goes wrong.
struct Accident {
    find: fn(&Source) -> Edits,
    label: String,
    message: String,
    /// `None` if the edits only show where, and would not mend it.
    fix: Option<String>,
}

fn accidents() -> [Accident; 5] {
    [
        Accident {
            find: nul_bytes,
            label: say!("pasted-utf16-label"),
            message: say!("pasted-utf16"),
            fix: Some(say!("fix-remove-nul")),
        },
        Accident {
            find: line_numbers::removals,
            label: say!("pasted-numbers-label"),
            message: say!("pasted-numbers"),
            fix: Some(say!("fix-remove-numbers")),
        },
        Accident {
            find: |source| by_line(source, wrapping),
            label: say!("pasted-wrapping-label"),
            message: say!("pasted-wrapping"),
            fix: Some(say!("fix-remove-wrapping")),
        },
        Accident {
            find: |source| by_line(source, template),
            label: say!("pasted-template-label"),
            message: say!("pasted-template"),
            fix: None,
        },
        Accident {
            find: |source| by_line(source, tabs),
            label: say!("pasted-tab-label"),
            message: say!("pasted-tab"),
            fix: Some(say!("fix-replace-tabs")),
        },
    ]
}

/// Marks the cause of a file that can't be read, and says whether there is one. `error` is the parser's.
pub fn explain_unreadable(report: &mut Report, error: &str) -> bool {
    let source = report.source.clone();
    for Accident { find, label, message, fix } in accidents() {
        let edits = find(&source);
        if let Some((first, _)) = edits.first() {
            let mark = report.mark(MarkKind::Error, first.clone(), &label, &message);
            mark.server = error.into();
            mark.fixes.extend(fix.map(|title| source.fix(&title, &edits)));
            return true;
        }
    }
    false
}

/// Marks the characters that look like YAML's own, where they stand in the place of those.
pub fn find_lookalikes(report: &mut Report) {
    let source = report.source.clone();
    if source.text.is_ascii() {
        return;
    }
    let (mut spaces, mut quotes) = (Edits::new(), Edits::new());
    for &(start, line) in &source.lines() {
        let mut open_quote = false;
        for (at, c) in line.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let before = line.split_at(at).0.trim_end();
            let range = start + at..start + at + c.len_utf8();
            let starts_value = before.is_empty()
                || before.ends_with([':', '-', '[']) && !before.trim_start().starts_with('#');
            match c {
                '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' if starts_value => {
                    spaces.push((range, " ".into()))
                }
                '\u{3000}' if starts_value => {
                    spaces.push((range, if before.is_empty() { "  " } else { " " }.into()))
                }
                '\u{200b}' if starts_value => spaces.push((range, String::new())),
                '：' if before.trim_start().chars().all(|c| c.is_ascii_alphanumeric()) => {
                    spaces.push((range, ": ".into()))
                }
                '“' | '”' | '‘' | '’' if (starts_value && !before.is_empty()) || open_quote => {
                    open_quote = starts_value;
                    quotes.push((range, if matches!(c, '“' | '”') { "\"" } else { "'" }.into()));
                }
                _ => {}
            }
        }
    }
    for (edits, label, message, fix) in [
        (spaces, &say!("pasted-space-label"), &say!("pasted-space"), &say!("fix-plain-characters")),
        (quotes, &say!("pasted-quotes-label"), &say!("pasted-quotes"), &say!("fix-straighten-quotes")),
    ] {
        if let Some((first, _)) = edits.first() {
            report.mark(MarkKind::Warning, first.clone(), label, message).fixes.push(source.fix(fix, &edits));
        }
    }
}

fn nul_bytes(source: &Source) -> Edits {
    let is_wide = source.text.matches('\0').count() > source.text.len() / 4;
    Vec::from_iter(is_wide.then(|| (0..source.text.len(), source.text.replace(['\0', '\u{fffd}'], ""))))
}

/// The edits that `edit` finds in each line, where they count from the line's start.
fn by_line(source: &Source, edit: fn(&str) -> Option<Splice>) -> Edits {
    let mut edits = Edits::new();
    for &(start, line) in &source.lines() {
        if let Some((range, text)) = edit(line) {
            edits.push((start + range.start..start + range.end, text));
        }
    }
    edits
}

fn wrapping(line: &str) -> Option<Splice> {
    let wraps =
        line.starts_with("```") || line.trim_end() == "EOF" || (line.contains("<<") && line.contains("EOF"));
    wraps.then(|| (0..line.len(), String::new()))
}

fn template(line: &str) -> Option<Splice> {
    let (before, inside) = line.split_once("{{").filter(|(before, _)| !before.contains(['"', '\'', '#']))?;
    Some((before.len()..line.len() - inside.split_once("}}")?.1.len(), String::new()))
}

fn tabs(line: &str) -> Option<Splice> {
    let indent = line.strip_suffix(line.trim_start_matches([' ', '\t']))?;
    indent.contains('\t').then(|| (0..indent.len(), indent.replace('\t', "  ")))
}
