//! Messages about the page itself, which stay until they are dismissed.

use yew::Callback;

use super::Page;

const MOST_NOTICES: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    pub action: Option<(String, Callback<()>)>,
}

impl Page {
    pub fn notify(&self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), action: None });
    }

    /// A notice with a button.
    pub fn offer(&self, text: impl Into<String>, label: impl Into<String>, action: impl Fn() + 'static) {
        self.post(Notice {
            text: text.into(),
            action: Some((label.into(), Callback::from(move |()| action()))),
        });
    }

    pub fn dismiss(&self, text: &str) {
        self.notices.update(|notices| notices.retain(|notice| notice.text != text));
    }

    fn post(&self, notice: Notice) {
        self.dismiss(&notice.text);
        self.notices.update(|notices| {
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        });
    }
}
