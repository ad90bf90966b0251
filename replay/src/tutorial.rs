//! Makes a lesson of a Markdown tutorial, whose blocks are read as [an embed's](crate::blocks) are.

use formats::command_line;
use formats::link::{Error, check_size};
use formats::scenario::{File, Item, Scenario};

use crate::blocks::{self, Kind, Part};
use crate::markdown;

/// The parts are the tutorial's fenced blocks and the prose between them, cut before each heading of a step.
/// `title` heads what stands before the first. Without any command, a text is no tutorial.
pub fn lesson(parts: &[Part], title: &str) -> Result<Option<Scenario>, Error> {
    let commands = blocks::commands_in(parts);
    if commands.is_empty() {
        return Ok(None);
    }
    let wanted: Vec<String> = commands.iter().flat_map(|line| command_line::manifests_read(line)).collect();
    let mut read = Vec::new();
    let mut nameless = Vec::new();
    let mut introduction = "";
    for part in parts {
        let is_nameless = part.is_nameless_manifest(&commands);
        if part.is_illustration(&commands) || (is_nameless && is_from_a_server(&part.text)) {
            // The prose refers to it.
            let text = markdown::fenced(&part.language, &part.text);
            read.push(Part { kind: Kind::Prose, text, hidden: part.hidden, ..Part::default() });
        } else {
            // A file opens with its own step, not with the first.
            let mut part = Part { exact: true, ..part.clone() };
            if is_nameless {
                match last_named(introduction, &wanted) {
                    Some(name) => part.name = name.into(),
                    None => nameless.push(part.text.clone()),
                }
            }
            read.push(part);
        }
        introduction = if part.kind == Kind::Prose { &part.text } else { "" };
    }
    let mut scenario = blocks::scenario(&read)?;
    scenario.settings.kubernetes = parts.iter().rev().find_map(|part| markdown::release_named_in(&part.text));
    let is_wanted =
        |name: &str| wanted.iter().any(|wanted| wanted == name || matches!(wanted.as_str(), "." | ""));
    for item in &mut scenario.items {
        if let Item::File(File { name, text, hidden: false }) = item
            && nameless.contains(text)
            && !is_wanted(name)
        {
            *item = Item::Prose(markdown::fenced("yaml", text).trim_end().into());
        }
    }
    if scenario.items.first().and_then(Item::heading).is_none() {
        scenario.items.insert(0, Item::Prose(format!("# {title}")));
    }
    check_size(&scenario)?;
    Ok(Some(scenario))
}

/// Whether the manifest is the output of `-o yaml`.
fn is_from_a_server(manifest: &str) -> bool {
    let has_key = |key: &str| manifest.lines().any(|line| line.trim_start().starts_with(key));
    has_key("uid: ") && has_key("resourceVersion: ")
}

/// The last of the names in the last paragraph, which may say "Save this as `crd.yaml`".
fn last_named<'a>(prose: &'a str, names: &[String]) -> Option<&'a str> {
    let paragraph = prose.rsplit("\n\n").next()?;
    let words = paragraph.rsplit(|sign: char| !sign.is_ascii_alphanumeric() && !"._-/".contains(sign));
    words
        .map(|word| word.trim_end_matches('.'))
        .find(|word| word.contains('.') && names.iter().any(|name| name == word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(kind: Kind, language: &str, text: &str) -> Part {
        Part { kind, language: language.into(), text: text.into(), ..Part::default() }
    }

    #[test]
    fn files_stay_in_their_step_and_sample_output_in_the_prose() {
        let parts = [
            part(Kind::Prose, "", "Before."),
            part(Kind::Prose, "", "## Apply"),
            part(Kind::Code, "yaml", "apiVersion: v1\nkind: A\n"),
            part(Kind::Code, "sh", "kubectl apply -f a.yaml\n"),
            part(Kind::Code, "none", "created\n"),
        ];
        assert_eq!(
            lesson(&parts, "Title").unwrap().unwrap().to_string(),
            "#! scenario 1 node warm-cache\n# # Title\n\n# Before.\n\n# ## Apply\n-- a.yaml --\napiVersion: v1\nkind: A\n\
             -- terminal --\n$ kubectl apply -f a.yaml\n# ```none\n# created\n# ```\n"
        );
        assert_eq!(lesson(&parts[..3], "Title"), Ok(None));
    }

    #[test]
    fn a_command_reads_the_manifest_that_was_meant_and_the_others_stay_in_the_prose() {
        let manifest = |kind: &str| part(Kind::Code, "yaml", &format!("apiVersion: v1\nkind: {kind}\n"));
        let parts = [
            part(Kind::Code, "sh", "kubectl get ns default -o yaml\n"),
            manifest("Output\nmetadata:\n  uid: a\n  resourceVersion: b"),
            manifest("Second"),
            part(Kind::Prose, "", "Not b.yaml.\n\n把它保存为a.yaml。"),
            manifest("First"),
            part(Kind::Code, "sh", "kubectl apply -f a.yaml -f b.yaml\n"),
            manifest("Sketch"),
        ];
        let (mut files, mut prose) = (Vec::new(), String::new());
        for item in lesson(&parts, "Title").unwrap().unwrap().items {
            match item {
                Item::File(file) => {
                    files.push(format!("{} {}", file.name, file.text.lines().last().unwrap()))
                }
                Item::Prose(text) => prose += &text,
                _ => {}
            }
        }
        assert_eq!(files, ["b.yaml kind: Second", "a.yaml kind: First"]);
        assert!(prose.contains("kind: Output") && prose.contains("kind: Sketch"));
    }
}
