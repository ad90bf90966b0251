//! The page's address. All that it says is in the fragment, which no server sees.

use std::fmt;

use formats::scenario::is_url;
use wasm_bindgen::JsValue;
use web_sys::{Url, UrlSearchParams};

#[derive(Clone, PartialEq)]
pub enum Destination {
    /// The visitor's saved work.
    Own,
    /// Without a step, where the visitor left off. Counted from 0 here, and from 1 in the address.
    Lesson { name: String, step: Option<usize> },
    /// A packed scenario.
    Link(String),
    /// The URL of a scenario.
    Source(String),
    /// A scenario from the visitor's disk, which only this browser has saved.
    Imported { id: String, name: String },
}

pub fn destination() -> Destination {
    let step = || parameter("step")?.parse::<usize>().ok()?.checked_sub(1);
    let lesson = || parameter("lesson").map(|name| Destination::Lesson { name, step: step() });
    let source = || parameter("src").map(Destination::Source);
    let imported = || Some(Destination::Imported { id: parameter("imported")?, name: parameter("name")? });
    parameter("share").map(Destination::Link).or_else(lesson).or_else(source).or_else(imported).unwrap_or(Destination::Own)
}

pub fn parameter(name: &str) -> Option<String> {
    let fragment = gloo_utils::window().location().hash().ok()?;
    UrlSearchParams::new_with_str(fragment.strip_prefix('#')?).ok()?.get(name)
}

/// Adds an entry to the browser's history.
pub fn push(destination: &Destination) {
    gloo_utils::history().push_state_with_url(&JsValue::NULL, "", Some(&destination.url())).ok();
}

pub fn replace(destination: &Destination) {
    gloo_utils::history().replace_state_with_url(&JsValue::NULL, "", Some(&destination.url())).ok();
}

/// `None` unless it is an http or https URL, or relative to the site.
pub fn absolute(url: &str) -> Option<String> {
    Some(Url::new_with_base(url, &crate::browser::site()).ok()?.href()).filter(|url| is_url(url))
}

impl Destination {
    /// Keeps the path and the query, so that going there never loads the page again.
    fn url(&self) -> String {
        let here = gloo_utils::window().location().href().unwrap_or_default();
        format!("{}{self}", here.split('#').next().unwrap_or_default())
    }
}

/// The fragment, with its `#`.
impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own => Ok(()),
            Self::Lesson { name, step: None } => write!(f, "#lesson={name}"),
            Self::Lesson { name, step: Some(step) } => write!(f, "#lesson={name}&step={}", step + 1),
            Self::Link(packed) => write!(f, "#share={packed}"),
            Self::Source(url) => write!(f, "#src={}", js_sys::encode_uri_component(url)),
            Self::Imported { id, name } => write!(f, "#imported={id}&name={}", js_sys::encode_uri_component(name)),
        }
    }
}
