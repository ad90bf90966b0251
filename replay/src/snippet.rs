//! Writes the code blocks that go inside `<crd-playground>`. [`crate::blocks`] reads them.

use std::collections::{BTreeMap, BTreeSet};

use formats::scenario::{Command, Control, Item, Scenario, is_url, start_of};
use messages::sharing::{Access, FileUse};

use crate::blocks::{self, Kind, Part};
use crate::markdown;

/// How an example stands on its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Alone,
    /// It goes on where the example before it ends.
    Continuing,
}

/// Plain blocks, if reading them gives the scenario back. If not, the scenario itself.
pub fn parts(scenario: &Scenario, standing: Standing) -> Vec<Part> {
    let plain = plain_parts(scenario, standing);
    if blocks::scenario(&plain).is_ok_and(|read| actions(&read) == actions(scenario)) {
        return plain;
    }
    vec![Part { text: scenario.for_playing().to_string(), exact: true, ..Part::default() }]
}

pub fn html(parts: &[Part]) -> String {
    let mut html = String::new();
    for part in parts {
        html += "<pre";
        if part.kind == Kind::File {
            html += &format!(" data-file=\"{}\"", escape(&part.name).replace('"', "&quot;"));
        }
        if part.exact {
            html += " data-exact";
        }
        if part.hidden {
            html += " hidden";
        }
        html += "><code";
        if !part.language.is_empty() {
            html += &format!(" class=\"language-{}\"", part.language);
        }
        html += &format!(">{}</code></pre>\n", escape(&part.text));
    }
    html
}

/// The part of a scenario that follows its first `skipped` commands, for an example that continues one with those.
///
/// It repeats the files that later commands read, or that none reads: the reader must see them, and the earlier
/// example may have been written before they last changed.
pub fn continuation(scenario: &Scenario, uses: &[FileUse], skipped: usize) -> Scenario {
    let items = &scenario.items;
    let typed = items.iter().enumerate().filter(|(_, item)| item.typed().is_some());
    let cut = typed.take(skipped).last().map_or(0, |(index, _)| index + 1);

    let mut latest = BTreeMap::new();
    for (index, item) in items[..cut].iter().enumerate() {
        match item {
            Item::File(file) => {
                latest.insert(&file.name, index);
            }
            Item::Control(Control::Remove { name }) => {
                latest.remove(name);
            }
            _ => {}
        }
    }
    let mut repeated = BTreeSet::new();
    for (name, index) in latest {
        let commands_before = items[..index].iter().filter_map(Item::typed).count();
        let since: Vec<&FileUse> =
            uses.iter().filter(|used| used.name == *name && used.commands > commands_before).collect();
        let is_outdated = since.iter().any(|used| used.commands <= skipped && used.access == Access::Written);
        let is_done_with = !since.is_empty() && since.iter().all(|used| used.commands <= skipped);
        if !is_outdated && !is_done_with && !is_url(name) {
            repeated.insert(index);
        }
    }

    let mut rest: Vec<Item> = repeated.into_iter().map(|index| items[index].clone()).collect();
    for (index, item) in items.iter().enumerate().skip(cut) {
        // The earlier example leaves nothing running.
        if start_of(items, index).is_none_or(|(start, _)| start >= cut) {
            rest.push(item.clone());
        }
    }
    Scenario { settings: scenario.settings.clone(), items: rest }
}

fn plain_parts(scenario: &Scenario, standing: Standing) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    // The seed decides generated names, which later commands may use.
    if standing == Standing::Alone && scenario.settings != blocks::SETTINGS {
        let settings = Scenario { settings: scenario.settings.clone(), items: Vec::new() };
        parts.push(Part { text: settings.to_string(), hidden: true, ..Part::default() });
    }
    let mut opened = BTreeSet::new();
    let mut has_run = false;
    for item in &scenario.items {
        match item {
            Item::File(file) => {
                let is_new = opened.insert(&file.name);
                let looks_different =
                    blocks::trimmed(&file.text) != file.text || file.text.starts_with("#! scenario");
                parts.push(Part {
                    kind: Kind::File,
                    name: file.name.clone(),
                    language: markdown::language(&file.name).into(),
                    text: file.text.clone(),
                    hidden: file.hidden,
                    exact: looks_different || (is_new && has_run),
                    earlier: false,
                });
            }
            Item::Command(command @ Command { input: Some(line), hidden, .. }) => {
                has_run = true;
                let text = format!("$ {line}\n{}", markdown::printed(command));
                match parts.last_mut() {
                    Some(last) if last.language == "console" && last.hidden == *hidden => last.text += &text,
                    _ => parts.push(Part {
                        language: "console".into(),
                        text,
                        hidden: *hidden,
                        ..Part::default()
                    }),
                }
            }
            _ => {}
        }
    }
    parts
}

/// The order of neighbouring files makes no difference.
fn actions(scenario: &Scenario) -> String {
    let mut items = scenario.without_output().items;
    let name = |item: &Item| if let Item::File(file) = item { Some(file.name.clone()) } else { None };
    for files in items.chunk_by_mut(|item, next| name(item).is_some() && name(next).is_some()) {
        files.sort_by_key(name);
    }
    Scenario { items, ..Scenario::default() }.to_string()
}

/// An HTML parser would turn a carriage return into a line feed.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('\r', "&#13;")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str) -> String {
        let scenario = Scenario { settings: blocks::SETTINGS, ..Scenario::parse(text).unwrap() };
        html(&parts(&scenario, Standing::Alone))
    }

    #[test]
    fn a_snippet_holds_text_as_text() {
        assert_eq!(
            written("-- a\"<.yaml hidden --\n</code>&\n-- terminal --\n$ ls\n| a\n"),
            "<pre data-file=\"a&quot;&lt;.yaml\" hidden><code class=\"language-yaml\">&lt;/code>&amp;\n</code></pre>\n\
             <pre><code class=\"language-console\">$ ls\na\n</code></pre>\n"
        );
    }

    #[test]
    fn what_blocks_cannot_say_is_written_as_a_scenario() {
        for text in ["#! undo", "$ cat notes\n| $ rm -r a", "-- terminal 2 --\n$ ls"] {
            assert!(written(text).starts_with("<pre data-exact><code>#! scenario 1 "), "{text}");
        }
    }
}
