//! A lesson while it is being written.

use formats::scenario::{Item, Reading, Scenario};

use crate::package::{Basis, Package};

/// Cuts what the author has done into steps: a new one begins wherever a file changes after a command.
/// `introduction` gives the heading and the first prose of each, counted from 1.
pub fn from_work(package: &Package, introduction: impl Fn(usize) -> String) -> Scenario {
    let Scenario { mut settings, items: done } = package.as_shown().without_output();
    if matches!(package.basis, Basis::Replay { .. }) {
        settings.start_ms = None;
    }
    let mut items = vec![Item::Prose(introduction(1))];
    let mut steps = 1;
    let mut has_command = false;
    for item in done {
        match &item {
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
