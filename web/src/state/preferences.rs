//! The theme and the layout, which the browser remembers apart from the work.

use gloo_events::EventListener;
use serde::{Deserialize, Serialize};
use web_sys::MediaQueryList;

use super::Page;
use crate::browser::local_storage;
use crate::js;

/// The number is the format's version. A field that is added needs no new one, as all have defaults.
const KEY: &str = "crd-playground.preferences.1";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    pub shares: Vec<Share>,
    /// Whether the diagram is a strip. Until the user chooses, the window's height decides.
    pub folds_diagram: Option<bool>,
    /// Whether the line for a first visit has done its job.
    pub welcomed: bool,
}

/// The percentage that a split gives to its first pane.
#[derive(Serialize, Deserialize)]
pub struct Share {
    split: String,
    share: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Preferences {
    pub fn share(&self, split: &str) -> Option<u8> {
        self.shares.iter().find(|entry| entry.split == split).map(|entry| entry.share)
    }

    pub fn set_share(&mut self, split: &str, share: u8) {
        self.shares.retain(|entry| entry.split != split);
        self.shares.push(Share { split: split.into(), share });
    }

    fn load() -> Option<Self> {
        js::from_json(&local_storage()?.get_item(KEY).ok()??)
    }

    fn store(&self) -> Option<()> {
        local_storage()?.set_item(KEY, &js::to_json(self)).ok()
    }
}

impl Theme {
    pub fn named(name: &str) -> Self {
        match name {
            "light" => Self::Light,
            "dark" => Self::Dark,
            _ => Self::System,
        }
    }

    pub fn show(self) {
        let dark = self == Self::Dark
            || (self == Self::System && system_darkness().is_some_and(|query| query.matches()));
        gloo_utils::document_element().set_attribute("data-theme", if dark { "dark" } else { "light" }).ok();
    }
}

fn system_darkness() -> Option<MediaQueryList> {
    gloo_utils::window().match_media("(prefers-color-scheme: dark)").ok()?
}

impl Page {
    pub fn prefer(&self, change: impl FnOnce(&mut Preferences)) {
        self.preferences.update(change);
        let preferences = self.preferences.read();
        preferences.theme.show();
        // Losing a preference is no reason to disturb anybody.
        preferences.store();
    }

    pub(super) fn load_preferences(&'static self) {
        let stored = Preferences::load().unwrap_or_default();
        stored.theme.show();
        self.preferences.update(|preferences| *preferences = stored);
        if let Some(query) = system_darkness() {
            EventListener::new(&query, "change", |_| self.preferences.read().theme.show()).forget();
        }
    }
}
