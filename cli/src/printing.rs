//! Printing, and making text from files safe to print: it must not drive a terminal or a CI service, nor break XML.

use std::io::{self, Write};

use serde_json::Value;

/// Keeps colours only where they are wanted. A reader that has gone away changes nothing, the exit status included.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Keeps line breaks and tabs.
pub fn printable(text: &str) -> String {
    without_commands(&without_controls(text))
}

pub fn without_controls(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// For names and paths.
pub fn one_line(text: &str) -> String {
    printable(&text.replace('\n', "\\n"))
}

/// GitHub Actions obeys a line that starts with `::`, however indented, and `##[` anywhere. Azure Pipelines obeys `##vso[`.
pub fn without_commands(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            inert += &line.replacen("::", ": :", 1);
        } else {
            inert += line;
        }
    }
    inert.replace("##[", "## [").replace("##vso[", "## vso[")
}

/// Indented, with a last line break. What [`printable`] would change is escaped instead, so nothing is lost.
pub fn json_text(value: &Value) -> String {
    let mut text = String::new();
    for c in format!("{value:#}\n").chars() {
        if is_unprintable(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[")
}

fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
}
