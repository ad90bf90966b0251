//! The page's address. All that it says is in the fragment, which no server sees.

use std::fmt;

use formats::Release;
use formats::scenario::{Scenario, is_url};
use wasm_bindgen::JsValue;
use web_sys::{Url, UrlSearchParams};

use crate::words::say;

const RELEASE: &str = "kubernetes";

#[derive(Clone, PartialEq)]
pub enum Destination {
    /// The visitor's saved work.
    Own,
    /// Without a step, where the visitor left off. Counted from 0 here, and from 1 in the address.
    Lesson { name: String, step: Option<usize> },
    /// A packed scenario.
    Link(String),
    /// The URL of a scenario, or of manifests.
    Source(String),
    /// The name of an entry in the menu of examples.
    Example(String),
    /// A scenario from the visitor's disk, which only this browser has saved.
    Imported { id: String, name: String },
    /// A lesson that is written in this browser, in its editor or as a reader would take it.
    Draft { id: String, is_tried: bool },
}

pub fn destination() -> Destination {
    destination_in(&fragment())
}

pub fn parameter(name: &str) -> Option<String> {
    parameter_in(&fragment(), name)
}

/// The scenario on the release that the address names, if it does. The error is for a notice.
pub fn on_named_release(mut scenario: Scenario) -> Result<Scenario, String> {
    if let Some(name) = parameter(RELEASE) {
        let known = Release::ALL.iter().map(Release::to_string).collect::<Vec<_>>().join(", ");
        scenario.settings.kubernetes = Some(name.parse().map_err(|_| say!("release-unknown", name, known))?);
    }
    Ok(scenario)
}

/// Where a URL leads, if it is this site's, or a share link of any copy of the site.
pub fn destination_of(url: &str) -> Option<Destination> {
    let url = Url::new(url).ok()?;
    let destination = destination_in(&url.hash());
    let path = url.pathname();
    let site = url.origin() + path.strip_suffix("index.html").unwrap_or(&path);
    let is_this_site = site.trim_end_matches('/') == crate::browser::site().trim_end_matches('/');
    (is_this_site || matches!(destination, Destination::Link(_))).then_some(destination)
}

fn fragment() -> String {
    gloo_utils::window().location().hash().unwrap_or_default()
}

pub fn destination_in(fragment: &str) -> Destination {
    let parameter = |name| parameter_in(fragment, name);
    if let Some(packed) = parameter("share") {
        Destination::Link(packed)
    } else if let Some(name) = parameter("lesson") {
        Destination::Lesson { name, step: step_in(fragment) }
    } else if let Some(id) = parameter("draft") {
        Destination::Draft { id, is_tried: parameter("try").is_some() }
    } else if let Some(url) = parameter("src") {
        Destination::Source(url)
    } else if let Some(name) = parameter("example") {
        Destination::Example(name)
    } else if let (Some(id), Some(name)) = (parameter("imported"), parameter("name")) {
        Destination::Imported { id, name }
    } else {
        Destination::Own
    }
}

/// The step of a lesson, wherever that came from. It is counted from 0 here, and from 1 in the address.
pub fn step() -> Option<usize> {
    step_in(&fragment())
}

fn step_in(fragment: &str) -> Option<usize> {
    parameter_in(fragment, "step")?.parse::<usize>().ok()?.checked_sub(1)
}

/// So that a reload comes back to it.
pub fn show_step(shown: usize) {
    let destination = destination();
    if shown != step().unwrap_or(0) && destination != Destination::Own {
        let url = format!("{}&step={}", destination.url(), shown + 1);
        gloo_utils::history().replace_state_with_url(&JsValue::NULL, "", Some(&url)).ok();
    }
}

/// For what has no address but in this browser.
pub fn new_id() -> String {
    (js_sys::Date::now() as u64).to_string()
}

fn parameter_in(fragment: &str, name: &str) -> Option<String> {
    let mut parameters = fragment.strip_prefix('#')?.to_owned();
    // Some mail and chat programs escape the whole fragment, so that `=` arrives as `%3D`.
    if !parameters.contains('=') {
        parameters = js_sys::decode_uri_component(&parameters).ok()?.into();
    }
    UrlSearchParams::new_with_str(&parameters).ok()?.get(name)
}

/// Adds an entry to the browser's history.
pub fn push(destination: &Destination) {
    gloo_utils::history().push_state_with_url(&JsValue::NULL, "", Some(&destination.url())).ok();
}

pub fn push_on_release(destination: &Destination, release: Release) {
    let url = format!("{}&{RELEASE}={release}", destination.url());
    gloo_utils::history().push_state_with_url(&JsValue::NULL, "", Some(&url)).ok();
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
            Self::Example(name) => write!(f, "#example={name}"),
            Self::Draft { id, is_tried: false } => write!(f, "#draft={id}"),
            Self::Draft { id, is_tried: true } => write!(f, "#draft={id}&try"),
            Self::Imported { id, name } => {
                write!(f, "#imported={id}&name={}", js_sys::encode_uri_component(name))
            }
        }
    }
}
