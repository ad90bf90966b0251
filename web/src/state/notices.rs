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
}

impl Page {
    pub fn notify(&self, text: impl Into<Phrase>) {
        self.post(Notice { text: text.into(), action: None, commands_left: Some(COMMANDS_OUTLASTED) });
    }

    /// A notice with a button.
    pub fn offer(&self, text: impl Into<Phrase>, label: Phrase, action: impl Fn() + 'static) {
        let action = Some((label, Callback::from(move |()| action())));
        self.post(Notice { text: text.into(), action, commands_left: Some(COMMANDS_OUTLASTED) });
    }

    /// A notice about a state that lasts, such as work that is not being saved.
    pub fn warn(&self, text: Phrase) {
        self.post(Notice { text, action: None, commands_left: None });
    }

    /// As [`Page::warn`], about a state that a reload ends.
    pub fn offer_reload(&self, text: Phrase) {
        let action = Some((phrase!("button-reload"), Callback::from(|()| browser::reload())));
        self.post(Notice { text, action, commands_left: None });
    }

    pub fn dismiss(&self, text: &Phrase) {
        self.notices.update(|notices| notices.retain(|notice| notice.text != *text));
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
        self.notices.update(|notices| {
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        });
    }
}
