//! The theme and the sizes of the panes, which the browser remembers apart from the work.

use gloo_events::EventListener;
use web_sys::MediaQueryList;

use super::Page;
use crate::browser::local_storage as storage;
use crate::js::{self, Fields};

const KEY: &str = "crd-playground.preferences.1";

#[derive(Default)]
pub struct Preferences {
    pub theme: Theme,
    /// The percentage that each split gives to its first pane.
    pub shares: Vec<(String, u8)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl Preferences {
    pub fn share(&self, split: &str) -> Option<u8> {
        self.shares.iter().find(|(name, _)| name == split).map(|&(_, share)| share)
    }

    pub fn set_share(&mut self, split: &str, share: u8) {
        self.shares.retain(|(name, _)| name != split);
        self.shares.push((split.into(), share));
    }

    fn to_json(&self) -> String {
        let theme = match self.theme {
            Theme::System => "system",
            Theme::Light => "light",
            Theme::Dark => "dark",
        };
        let shares = js::array(&self.shares, |(split, share)| {
            js::object(&[("split", split.into()), ("share", (*share).into())])
        });
        js::stringify(&js::object(&[("theme", theme.into()), ("shares", shares)]))
    }

    fn parse(json: &str) -> Self {
        let stored = js::parse(json);
        let theme = Theme::named(&stored.text("theme").unwrap_or_default());
        let shares = stored.list("shares").unwrap_or_default();
        let shares =
            shares.iter().filter_map(|entry| Some((entry.text("split")?, entry.number("share")? as u8)));
        Self { theme, shares: shares.collect() }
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
        if let Some(storage) = storage() {
            storage.set_item(KEY, &preferences.to_json()).ok();
        }
    }

    pub(super) fn load_preferences(&'static self) {
        let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
        let stored = Preferences::parse(&json.unwrap_or_default());
        stored.theme.show();
        self.preferences.update(|preferences| *preferences = stored);
        if let Some(query) = system_darkness() {
            EventListener::new(&query, "change", |_| self.preferences.read().theme.show()).forget();
        }
    }
}
