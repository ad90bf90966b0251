//! Our sentences in the reader's language.
//!
//! Each is a [Fluent](https://projectfluent.org) message in `static/languages/LANGUAGE/FEATURE.ftl`. A crate builds
//! in the English of its own features with [`english!`], and formats a message with [`say!`]. Everything is English
//! until [`translate`] is called, which only the page and its worker do.
//!
//! `scripts/languages` checks the calls against the catalogues, and the catalogues against each other.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod argument;

use std::cell::RefCell;
use std::thread::LocalKey;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

pub use argument::Argument;

thread_local! {
    static TRANSLATION: RefCell<Option<Catalogue>> = const { RefCell::new(None) };
}

/// Builds in the English of these features, for [`say!`]. It stands once, at the root of a crate.
#[macro_export]
macro_rules! english {
    ($($feature:literal),+ $(,)?) => {
        thread_local! {
            static ENGLISH: $crate::Catalogue = $crate::Catalogue::new("en", concat!($(
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../static/languages/en/", $feature, ".ftl")),
                "\n",
            )+));
        }
    };
}

/// A message as a `String`: `say!("files-applied", count = files.len(), folder)`.
///
/// An argument is borrowed, and is a text, an integer or a `bool`. A bare name stands for the variable of that name.
#[macro_export]
#[allow(clippy::crate_in_macro_def, reason = "the English is that of the calling crate")]
macro_rules! say {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::Argument as _;
        $crate::format(&crate::ENGLISH, $id, &[$((stringify!($name), $crate::say!(@value $name $($value)?))),*])
    }};
    (@value $name:ident) => { $name.to_fluent() };
    (@value $name:ident $value:expr) => { $value.to_fluent() };
}

/// From now on, this thread takes its messages from `catalogue`, which is the text of all the files of `language`.
/// What it lacks is said in English, so an empty text goes back to English.
pub fn translate(language: &str, catalogue: &str) {
    TRANSLATION.set(Some(Catalogue::new(language, catalogue)));
}

/// The translation of a text whose English is data of the engine, and in no catalogue.
pub fn translation(id: &str) -> Option<String> {
    TRANSLATION.with_borrow(|translation| translation.as_ref()?.format(id, &FluentArgs::new()))
}

/// The messages of one language.
pub struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    /// Leaves out any message that can't be parsed.
    pub fn new(language: &str, source: &str) -> Self {
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(readable, _)| readable);
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap_or_default()]);
        // Isolation marks would be copied into files and commands, and no language here runs right to left.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Self(bundle)
    }

    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.0.get_message(id)?.value()?;
        let mut errors = Vec::new();
        let text = self.0.format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}

/// What [`say!`] calls. A message that no catalogue can format shows as its `id`.
pub fn format(english: &'static LocalKey<Catalogue>, id: &str, arguments: &[(&str, FluentValue)]) -> String {
    let arguments: FluentArgs = arguments.iter().cloned().collect();
    TRANSLATION
        .with_borrow(|translation| translation.as_ref()?.format(id, &arguments))
        .or_else(|| english.with(|english| english.format(id, &arguments)))
        .unwrap_or_else(|| id.into())
}
