//! Makes a lesson of a Markdown tutorial, whose blocks are read as [an embed's](crate::blocks) are.

use formats::link::{Error, check_size};
use formats::scenario::{Item, Scenario};

use crate::blocks::{self, Kind, Part};
use crate::markdown;

/// The parts are the tutorial's fenced blocks and the prose between them, cut before each heading of a step.
/// `title` heads what stands before the first. Without any command, a text is no tutorial.
pub fn lesson(parts: &[Part], title: &str) -> Result<Option<Scenario>, Error> {
    let commands = blocks::commands_in(parts);
    if commands.is_empty() {
        return Ok(None);
    }
    let mut read = Vec::new();
    for part in parts {
        if part.is_illustration(&commands) {
            // The prose refers to it.
            let text = markdown::fenced(&part.language, &part.text);
            read.push(Part { kind: Kind::Prose, text, hidden: part.hidden, ..Part::default() });
        } else {
            // A file opens with its own step, not with the first.
            read.push(Part { exact: true, ..part.clone() });
        }
    }
    let mut scenario = blocks::scenario(&read)?;
    if scenario.items.first().and_then(Item::heading).is_none() {
        scenario.items.insert(0, Item::Prose(format!("# {title}")));
    }
    check_size(&scenario)?;
    Ok(Some(scenario))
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
}
