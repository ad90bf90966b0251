//! Our sentences in the reader's language. web/ts/words formats them, which keeps Fluent out of the page's wasm.

use wasm_bindgen::prelude::*;

/// A message of `static/languages/en/page-*.ftl` as a `String`: `say!("file-deleted", path = file.name)`.
///
/// An argument is borrowed, and is a text, an integer or a `bool`. A bare name stands for the variable of that name.
macro_rules! say {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::words::Argument as _;
        $crate::words::format($id, &[$((stringify!($name), $crate::words::say!(@value $name $($value)?))),*])
    }};
    (@value $name:ident) => { $name.to_value() };
    (@value $name:ident $value:expr) => { $value.to_value() };
}
pub(crate) use say;

/// As [`say!`], but gives a [`Phrase`].
macro_rules! phrase {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::words::Argument as _;
        $crate::words::Phrase::new($id, &[$((stringify!($name), $crate::words::say!(@value $name $($value)?))),*])
    }};
}
pub(crate) use phrase;

/// Words that stay on the page for a while. A message is worded anew in whichever language is spoken then.
#[derive(Clone, PartialEq)]
pub enum Phrase {
    Message { id: &'static str, arguments: Vec<(&'static str, KeptValue)> },
    Text(String),
}

#[derive(Clone, PartialEq)]
pub enum KeptValue {
    Text(String),
    Number(f64),
}

impl Phrase {
    pub fn new(id: &'static str, arguments: &[(&'static str, Value)]) -> Self {
        let keep = |(name, value): &(&'static str, Value)| match *value {
            Value::Text(text) => (*name, KeptValue::Text(text.into())),
            Value::Number(number) => (*name, KeptValue::Number(number)),
        };
        Self::Message { id, arguments: arguments.iter().map(keep).collect() }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Message { id, arguments } => {
                let lent = arguments.iter().map(|(name, value)| match value {
                    KeptValue::Text(text) => (*name, Value::Text(text)),
                    KeptValue::Number(number) => (*name, Value::Number(*number)),
                });
                format(id, &Vec::from_iter(lent))
            }
        }
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

pub enum Value<'a> {
    Text(&'a str),
    /// Selects a plural form.
    Number(f64),
}

pub trait Argument {
    fn to_value(&self) -> Value<'_>;
}

impl Argument for str {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self)
    }
}

impl Argument for bool {
    fn to_value(&self) -> Value<'_> {
        Value::Text(if *self { "true" } else { "false" })
    }
}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Argument for $integer {
            fn to_value(&self) -> Value<'_> {
                Value::Number(*self as f64)
            }
        }
    )+};
}

integers!(u8, u16, u32, u64, usize, i32, i64);

/// What [`say!`] calls.
#[cfg(not(test))]
pub fn format(id: &str, arguments: &[(&str, Value)]) -> String {
    let values = js_sys::Object::new();
    for (name, value) in arguments {
        let value = match *value {
            Value::Text(text) => JsValue::from(text),
            Value::Number(number) => JsValue::from(number),
        };
        js_sys::Reflect::set(&values, &JsValue::from(*name), &value).ok();
    }
    format_message(id, &values)
}

/// This crate's tests run without the TypeScript, so they see `id name=value`.
#[cfg(test)]
pub fn format(id: &str, arguments: &[(&str, Value)]) -> String {
    let mut text = id.to_owned();
    for (name, value) in arguments {
        text += &match value {
            Value::Text(value) => format!(" {name}={value}"),
            Value::Number(value) => format!(" {name}={value}"),
        };
    }
    text
}

#[wasm_bindgen(raw_module = "./words.js")]
extern "C" {
    #[cfg(not(test))]
    #[wasm_bindgen(js_name = say)]
    fn format_message(id: &str, values: &js_sys::Object) -> String;

    /// Waits for the first language. Gives its tag if it could not be fetched.
    pub async fn ready() -> JsValue;

    /// Gives whether the language could be fetched.
    pub async fn speak(tag: &str) -> JsValue;

    /// The tag of the language that is spoken now, such as `ja`.
    pub fn language() -> String;

    pub fn locale() -> String;

    pub fn languages() -> Vec<String>;

    #[wasm_bindgen(js_name = languageName)]
    pub fn language_name(tag: &str) -> String;

    #[wasm_bindgen(js_name = rememberLanguage)]
    pub fn remember_language(tag: &str);

    #[wasm_bindgen(js_name = onAddressLanguage)]
    pub fn on_address_language(change: JsValue);

    #[wasm_bindgen(js_name = engineCatalogue)]
    pub fn engine_catalogue() -> String;

    #[wasm_bindgen(js_name = lessonTranslation)]
    pub fn lesson_translation(name: &str) -> Option<String>;

    /// Empty if there is none.
    #[wasm_bindgen(js_name = recipeTranslation)]
    pub fn recipe_translation(name: &str) -> String;
}
