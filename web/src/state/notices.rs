//! Messages about the page itself. One about an event goes when the work has moved on; one about a state stays.

use yew::Callback;

use super::Page;
use crate::browser;
use crate::words::{Phrase, phrase};

const MOST_NOTICES: usize = 3;
/// How many commands a notice about an event outlasts. What it offers to bring back stays in the History.
const COMMANDS_OUTLASTED: u8 = 5;

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: Phrase,
    pub action: Option<(Phrase, Callback<()>)>,
    /// `None` if it stays until it is dismissed.
    commands_left: Option<u8>,
    subject: Option<Subject>,
}

/// What a notice is about. It goes when a newer one is about the same, or when that has changed.
#[derive(Clone, PartialEq)]
pub enum Subject {
    /// What Apply all made of the cluster.
    Applying,
    /// The files that define one object.
    Duplicates,
    /// Where the files and the cluster have come from: a reset, a restore, an earlier visit.
    Workspace,
    /// The last renaming.
    Naming,
    /// A file or a folder that has gone.
    Missing(String),
    /// A file that is there.
    Present(String),
}

impl Notice {
    fn of_event(subject: Option<Subject>, text: Phrase) -> Self {
        Self { text, action: None, commands_left: Some(COMMANDS_OUTLASTED), subject }
    }

    fn of_state(text: Phrase) -> Self {
        Self { text, action: None, commands_left: None, subject: None }
    }

    fn with_button(self, label: Phrase, action: impl Fn() + 'static) -> Self {
        Self { action: Some((label, Callback::from(move |()| action()))), ..self }
    }
}

impl Page {
    pub fn notify(&self, text: impl Into<Phrase>) {
        self.post(Notice::of_event(None, text.into()));
    }

    pub fn notify_about(&self, subject: Subject, text: impl Into<Phrase>) {
        self.post(Notice::of_event(Some(subject), text.into()));
    }

    /// A notice with a button.
    pub fn offer(&self, text: impl Into<Phrase>, label: Phrase, action: impl Fn() + 'static) {
        self.post(Notice::of_event(None, text.into()).with_button(label, action));
    }

    pub fn offer_about(&self, subject: Subject, text: Phrase, label: Phrase, action: impl Fn() + 'static) {
        self.post(Notice::of_event(Some(subject), text).with_button(label, action));
    }

    /// A notice about a state that lasts, such as work that is not being saved.
    pub fn warn(&self, text: Phrase) {
        self.post(Notice::of_state(text));
    }

    /// As [`Page::warn`], about a state that a reload ends.
    pub fn offer_reload(&self, text: Phrase) {
        self.post(Notice::of_state(text).with_button(phrase!("button-reload"), browser::reload));
    }

    pub fn dismiss(&self, text: &Phrase) {
        self.notices.update(|notices| notices.retain(|notice| notice.text != *text));
    }

    pub fn withdraw(&self, subject: &Subject) {
        self.withdraw_where(|other| other == subject);
    }

    pub(super) fn withdraw_where(&self, is_outdated: impl Fn(&Subject) -> bool) {
        self.notices
            .update(|notices| notices.retain(|notice| !notice.subject.as_ref().is_some_and(&is_outdated)));
    }

    /// The visitor has run a command.
    pub(super) fn age_notices(&self) {
        self.notices.update(|notices| {
            notices.retain(|notice| notice.commands_left != Some(0));
            for left in notices.iter_mut().filter_map(|notice| notice.commands_left.as_mut()) {
                *left -= 1;
            }
        });
    }

    fn post(&self, notice: Notice) {
        self.dismiss(&notice.text);
        if let Some(subject) = &notice.subject {
            self.withdraw(subject);
        }
        self.notices.update(|notices| {
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        });
    }
}
