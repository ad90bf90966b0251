//! A scenario written for other places: a bug report, a cluster, a web page.

use formats::scenario::{Command, Ending, File, Item, Scenario};

use crate::state::{Files, Side};

/// Files and commands as fenced blocks, with what each command printed.
pub fn markdown(scenario: &Scenario) -> String {
    let mut blocks = Vec::new();
    for run in runs(&scenario.items) {
        if let [Item::File(File { name, text, .. })] = run {
            blocks.push(format!("`{name}`:\n\n{}", fenced(language(name), text)));
        } else {
            blocks.push(fenced("console", &run.iter().map(session).collect::<String>()));
        }
    }
    blocks.push("Output of CRD Playground, which emulates Kubernetes 1.34.3.\n".into());
    blocks.join("\n")
}

/// All manifests as one stream of documents, the definitions first.
pub fn yaml(files: &Files) -> String {
    let all = files.on(Side::Left).chain(files.on(Side::Right));
    let documents = all.filter(|file| file.edit_for.is_none() && !language(&file.name).is_empty());
    let documents = documents
        .map(|file| format!("---\n# {}\n{}", file.name, ended(file.text.trim_start_matches("---\n"))));
    documents.collect()
}

/// What goes inside `<crd-playground>`: plain code blocks, if they can say it all.
pub fn html(scenario: &Scenario) -> String {
    let plain = |item: &Item| match item {
        Item::File(_) => true,
        Item::Command(command) => {
            command.terminal == 1 && command.edits.is_empty() && command.ending == Ending::Finish
        }
        _ => false,
    };
    if !scenario.items.iter().all(plain) {
        return format!("<pre><code>{}</code></pre>\n", escape(&scenario.to_string()));
    }
    let block = |run: &[Item]| {
        let (attributes, language, text) = match run {
            [Item::File(file)] => (
                format!(" data-file=\"{}\"", escape(&file.name).replace('"', "&quot;")),
                language(&file.name),
                file.text.clone(),
            ),
            _ => (String::new(), "console", run.iter().map(session).collect()),
        };
        let hidden = if run.iter().all(is_hidden) { " hidden" } else { "" };
        format!(
            "<pre{attributes}{hidden}><code class=\"language-{language}\">{}</code></pre>\n",
            escape(&text)
        )
    };
    runs(&scenario.items).map(block).collect()
}

/// Each file alone, and the items between them together.
fn runs(items: &[Item]) -> impl Iterator<Item = &[Item]> {
    let is_file = |item: &Item| matches!(item, Item::File(_));
    items.chunk_by(move |item, next| !is_file(item) && !is_file(next) && is_hidden(item) == is_hidden(next))
}

fn is_hidden(item: &Item) -> bool {
    matches!(item, Item::File(File { hidden: true, .. }) | Item::Command(Command { hidden: true, .. }))
}

/// The item as a terminal would show it.
fn session(item: &Item) -> String {
    let command = match item {
        Item::Command(command) => command,
        Item::ActAs(user) => {
            return format!("# From here on as {}\n", user.as_deref().unwrap_or("the administrator"));
        }
        Item::Undo => return "# The last change is undone\n".into(),
        Item::Prose(text) => return format!("# {text}\n"),
        _ => return String::new(),
    };
    let mut text = String::new();
    if command.terminal != 1 || command.input.is_none() {
        text += &format!("# In terminal {}\n", command.terminal);
    }
    text.extend(command.input.iter().map(|line| format!("$ {line}\n")));
    text.extend(command.edits.iter().map(|edit| format!("# Saved in the editor:\n{}", ended(edit))));
    let printed = command.expected.iter().filter_map(|line| line.strip_prefix(['|', '!']));
    text.extend(printed.flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]));
    text + if command.ending == Ending::Interrupt { "^C\n" } else { "" }
}

fn language(name: &str) -> &'static str {
    match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("yaml" | "yml") => "yaml",
        Some("json") => "json",
        _ => "",
    }
}

/// The fence is longer than any run of backticks inside.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}{fence}\n", ended(text))
}

fn ended(text: &str) -> String {
    if text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_keeps_backticks_inside_its_fences() {
        let scenario =
            Scenario::parse("-- a.yaml --\nx: ```\n-- terminal --\n$ ls\n| a.yaml\n$ ls b\n! no b\n? 2")
                .unwrap();
        let report = "`a.yaml`:\n\n````yaml\nx: ```\n````\n\n```console\n$ ls\na.yaml\n$ ls b\nno b\n```\n";
        assert!(markdown(&scenario).starts_with(report));
    }

    #[test]
    fn a_snippet_holds_text_as_text() {
        let scenario = Scenario::parse("-- a\"<.yaml hidden --\n</code>&\n-- terminal --\n$ ls\n").unwrap();
        assert_eq!(
            html(&scenario),
            "<pre data-file=\"a&quot;&lt;.yaml\" hidden><code class=\"language-yaml\">&lt;/code>&amp;\n</code></pre>\n\
             <pre><code class=\"language-console\">$ ls\n</code></pre>\n"
        );
        assert!(html(&Scenario::parse("#! undo").unwrap()).starts_with("<pre><code>#! scenario 1\n"));
    }
}
