//! Says what a wrong attempt in a lesson left missing.

use messages::lesson::{Hint, Missing};

const LONGEST_VALUE_BYTES: usize = 120;

/// Whole sentences, in Markdown.
pub fn sentences(hint: &Hint) -> String {
    let lead = if hint.failed { "**That command failed.**" } else { "**Not yet.**" };
    format!("{lead} {}", missing(&hint.missing))
}

fn shortened(value: &str) -> String {
    let end = value.floor_char_boundary(LONGEST_VALUE_BYTES);
    format!("{}{}", value[..end].replace('`', "'"), if end < value.len() { "…" } else { "" })
}

fn missing(missing: &Missing) -> String {
    match missing {
        Missing::Object(object) if object.namespace.is_empty() => {
            format!("There is no {} `{}`.", object.kind, object.name)
        }
        Missing::Object(object) => {
            format!("There is no {} `{}` in the namespace `{}`.", object.kind, object.name, object.namespace)
        }
        Missing::Deletion(object) => format!("The {} `{}` is still there.", object.kind, object.name),
        Missing::Field { object, path, wanted, found } => {
            let (kind, name) = (&object.kind, &object.name);
            match (wanted.as_deref().map(shortened), found.as_deref().map(shortened)) {
                (Some(wanted), Some(found)) => {
                    format!("In the {kind} `{name}`, `{path}` is `{found}`, and should be `{wanted}`.")
                }
                (Some(wanted), None) => {
                    format!("In the {kind} `{name}`, `{path}` is missing, and should be `{wanted}`.")
                }
                (None, Some(found)) => format!("In the {kind} `{name}`, `{path}` still has `{found}`."),
                (None, None) => format!("In the {kind} `{name}`, `{path}` is not set."),
            }
        }
        Missing::Manager { object, manager, server_side: true } => format!(
            "The {} `{}` has not been applied with `--server-side --field-manager={manager}`.",
            object.kind, object.name
        ),
        Missing::Manager { object, manager, server_side: false } => {
            format!(
                "The {} `{}` has not been changed with `--field-manager={manager}`.",
                object.kind, object.name
            )
        }
        Missing::Write { resource } => format!("No such change has reached the server's `{resource}`."),
        Missing::Precondition => {
            "The cluster is no longer as this step needs it. ↻ puts the files and the cluster \
                                  back as they were when the step began."
                .into()
        }
        Missing::EarlierAction => "This builds on something above that is still to do.".into(),
        Missing::Failure => {
            "This step shows a failure, but the command succeeded. ↻ puts the files and the cluster \
                             back as they were when the step began."
                .into()
        }
        Missing::SameFailure => {
            "This step shows a failure too, but another one. Compare the command and its file with \
                                 the step's, or press ↻ to get them back."
                .into()
        }
        Missing::Output => "The terminal does not yet show what this command prints.".into(),
        Missing::Watch { resource } => format!("Nothing is watching `{resource}`."),
        Missing::Time { seconds } => format!("The cluster's clock has {seconds} more seconds to go."),
        Missing::Said(sentence) => sentence.clone(),
        Missing::CheckOutput { line, wanted, printed } => {
            format!(
                "The check below should print the first output, and prints the second.\n```\n$ {line}\n```\n```\n{wanted}\n```\n```\n{printed}\n```"
            )
        }
    }
}
