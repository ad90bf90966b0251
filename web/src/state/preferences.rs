//! The theme and the sizes of the panes, which the browser remembers apart from the work.

use std::collections::BTreeMap;

use gloo_events::EventListener;
use serde::{Deserialize, Serialize};
use web_sys::MediaQueryList;

use super::Page;
use super::saved::storage;

const KEY: &str = "crd-playground.preferences.1";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The percentage that each split gives to its first pane.
    pub shares: BTreeMap<String, u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Theme {
    pub fn show(self) {
        let dark = self == Self::Dark || (self == Self::System && system_darkness().is_some_and(|query| query.matches()));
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
        if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(&*preferences)) {
            storage.set_item(KEY, &json).ok();
        }
    }

    pub(super) fn load_preferences(&'static self) {
        let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
        let stored: Preferences = json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        stored.theme.show();
        self.preferences.update(|preferences| *preferences = stored);
        if let Some(query) = system_darkness() {
            EventListener::new(&query, "change", |_| self.preferences.read().theme.show()).forget();
        }
    }
}
