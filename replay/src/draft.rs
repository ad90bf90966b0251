//! A lesson while it is being written.

use formats::scenario::{Control, Item, Reading, Scenario};

use crate::package::{Basis, Package};

/// Cuts what the author has done into steps: a new one begins wherever a file changes after a command.
/// `introduction` gives the heading and the first prose of each, counted from 1.
///
/// Nobody can read or edit a copy of stored objects, so `set_up` takes the place of one.
pub fn from_work(package: &Package, set_up: Vec<Item>, introduction: impl Fn(usize) -> String) -> Scenario {
    let shown =
        if package.basis == Basis::State { package.seen.without_timing() } else { package.as_shown() };
    let Scenario { mut settings, items: done } = shown.without_output();
    settings.start_ms = None;
    let mut items = vec![Item::Prose(introduction(1))];
    let mut steps = 1;
    let mut has_command = false;
    for item in set_up.into_iter().chain(done) {
        match &item {
            Item::Control(Control::Note(_)) => continue,
            _ if item.is_copy_of_objects() => continue,
            // It only holds the place of a file that is left out.
            Item::File(file) if file.hidden && file.text.is_empty() => continue,
            Item::File(file) if !file.hidden && has_command => {
                steps += 1;
                has_command = false;
                items.push(Item::Prose(introduction(steps)));
            }
            _ => has_command |= item.typed().is_some(),
        }
        items.push(item);
    }
    Scenario { settings, items }
}

/// The line of each step's heading, counted from 1.
pub fn step_lines(reading: &Reading) -> Vec<usize> {
    let items = reading.scenario.items.iter().zip(&reading.item_lines);
    items
        .filter(|(item, _)| item.heading().is_some_and(|title| !title.is_empty()))
        .map(|(_, line)| *line)
        .collect()
}

/// Whether a line that is added to the text would be part of a file.
pub fn ends_in_file(text: &str, reading: &Reading) -> bool {
    let (Some(Item::File(file)), Some(header)) = (reading.scenario.items.last(), reading.item_lines.last())
    else {
        return false;
    };
    header + file.text.lines().count() == text.lines().count()
}

/// `stem`, with a number if the text has that word already.
pub fn unused_name(stem: &str, text: &str) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while text.contains(&name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_header_ends_a_file() {
        let ends = |text| ends_in_file(text, &Reading::of(text));
        assert!(ends("$ ls\n-- a --\nb\n\n") && ends("-- a --\r\nb") && ends("-- a --"));
        assert!(!ends("-- a --\nb\n-- terminal --\n") && !ends("$ ls\n") && !ends(""));
    }
}
