//! Says what a wrong attempt in a lesson left missing.

use messages::lesson::{Hint, Missing, ObjectName};
use web_sys::Element;
use yew::prelude::*;

use super::prose::Prose;
use crate::browser;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct NoteProps {
    /// Markdown.
    pub text: AttrValue,
}

/// It scrolls into view, as it often appears at the pane's lower edge.
#[component]
pub fn Note(NoteProps { text }: &NoteProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), text.clone()), |(node, _)| {
        if let Some(element) = node.cast::<Element>() {
            browser::reveal_in_lesson(&element);
        }
    });
    html! { <div class="hint" role="alert" ref={node}><Prose {text} /></div> }
}

/// Whole sentences, in Markdown.
pub fn sentences(hint: &Hint) -> String {
    let lead = if hint.failed { say!("lesson-hint-failed") } else { say!("lesson-hint-not-yet") };
    format!("**{lead}** {}", missing(&hint.missing))
}

/// A backtick would end the code that the value stands in, so it is written as JSON's escape.
fn as_code(json: &str) -> String {
    json.replace('`', r"\u0060")
}

fn missing(missing: &Missing) -> String {
    match missing {
        Missing::Object(ObjectName { kind, namespace, name }) if namespace.is_empty() => {
            say!("lesson-missing-object", kind, name)
        }
        Missing::Object(ObjectName { kind, namespace, name }) => {
            say!("lesson-missing-object-in-namespace", kind, name, namespace)
        }
        Missing::Deletion(ObjectName { kind, name, .. }) => say!("lesson-missing-deletion", kind, name),
        Missing::Field { object: ObjectName { kind, name, .. }, path, wanted, found } => {
            match (wanted.as_deref().map(as_code), found.as_deref().map(as_code)) {
                (Some(wanted), Some(found)) => say!("lesson-missing-value", kind, name, path, found, wanted),
                (Some(wanted), None) => say!("lesson-missing-field", kind, name, path, wanted),
                (None, Some(found)) => say!("lesson-missing-removal", kind, name, path, found),
                (None, None) => say!("lesson-missing-any-value", kind, name, path),
            }
        }
        Missing::Manager { object: ObjectName { kind, name, .. }, manager, server_side: true } => {
            say!("lesson-missing-apply", kind, name, manager)
        }
        Missing::Manager { object: ObjectName { kind, name, .. }, manager, server_side: false } => {
            say!("lesson-missing-manager", kind, name, manager)
        }
        Missing::Write { resource } => say!("lesson-missing-write", resource),
        Missing::File { name, exists: false } => say!("lesson-missing-file", name),
        Missing::File { name, exists: true } => say!("lesson-missing-file-change", name),
        Missing::Precondition => say!("lesson-missing-precondition"),
        Missing::EarlierAction => say!("lesson-missing-earlier-action"),
        Missing::Failure => say!("lesson-missing-failure"),
        Missing::SameFailure => say!("lesson-missing-same-failure"),
        Missing::Output => say!("lesson-missing-output"),
        Missing::Watch { resource } => say!("lesson-missing-watch", resource),
        Missing::Time { seconds } => say!("lesson-missing-time", seconds = *seconds),
        Missing::Said(sentence) => sentence.clone(),
        Missing::CheckOutput { line, wanted, printed } => {
            let sentence = say!("lesson-missing-check-output");
            format!("{sentence}\n```\n$ {line}\n```\n```\n{wanted}\n```\n```\n{printed}\n```")
        }
    }
}
