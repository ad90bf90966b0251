//! The values that cross to the editor's TypeScript and back. Their declarations there are generated from here.

use messages::editor::{Fix, Ghost, Mark, MarkKind, Position};
use messages::query::Query;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use super::Analysis;
use crate::state::Page;

/// What an editor tells the page.
#[derive(Deserialize, TS)]
#[serde(tag = "type")]
pub(super) enum EditorEvent {
    Changed {
        file: String,
        text: String,
    },
    Moved {
        file: String,
        line: u32,
    },
    /// The browser tab is being left, and the last keys were only now reported.
    Leaving,
    Apply {
        file: String,
    },
    Reveal {
        file: String,
        line: u32,
    },
    Fix {
        fix: Fix,
    },
}

/// A place that an editor asks about.
#[derive(Deserialize, TS)]
pub(super) struct FileCursor {
    pub file: String,
    pub at: Position,
}

/// A place in the scratchpad's expression.
#[derive(Deserialize, TS)]
pub struct ExpressionCursor {
    pub expression: String,
    pub at: Position,
}

/// What an editor draws over its file.
#[derive(Default, Serialize, TS)]
pub(super) struct Annotations {
    marks: Vec<Mark>,
    ghosts: Vec<Ghost>,
    /// The lines that an error in either editor links to.
    linked: Vec<u32>,
}

impl Annotations {
    pub fn of(file: &str, analysis: &Analysis, advice: &[Mark]) -> Self {
        let mut annotations = Self::default();
        if let Some(report) = analysis.of(file) {
            annotations.marks.clone_from(&report.marks);
            annotations.ghosts.clone_from(&report.ghosts);
        }
        annotations.marks.extend_from_slice(advice);
        let marks = analysis.reports().flat_map(|report| &report.marks);
        for error in marks.filter(|mark| mark.kind == MarkKind::Error) {
            annotations
                .linked
                .extend(error.links.iter().filter(|link| link.file == file).map(|link| link.line));
        }
        annotations
    }
}

pub(super) fn to_editor(value: &impl Serialize) -> JsValue {
    // Only a map with other keys than strings can fail, and these values have none.
    value.serialize(&Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// A function for the editor to call. It throws if it is given anything but a `T`.
pub fn listener<T: DeserializeOwned>(receive: impl Fn(T) + 'static) -> JsValue {
    function(move |value| {
        receive(value);
        JsValue::UNDEFINED
    })
}

/// As [`listener`], for a function that promises the engine's answer, or `null`.
pub fn asker<T: DeserializeOwned, Q: Query>(
    page: &'static Page,
    query: impl Fn(T) -> Q + 'static,
) -> JsValue {
    function(move |value| {
        let query = query(value);
        future_to_promise(async move { Ok(to_editor(&page.engine.ask(query).await)) }).into()
    })
}

fn function<T: DeserializeOwned>(call: impl Fn(T) -> JsValue + 'static) -> JsValue {
    let typed = move |value| Ok(call(serde_wasm_bindgen::from_value(value)?));
    Closure::<dyn Fn(JsValue) -> Result<JsValue, JsValue>>::new(typed).into_js_value()
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use messages::editor::{Edit, Hover, Location, NewFile, Sequel, Span, Suggestion, Suggestions};
    use messages::typescript::Declarations;

    use super::*;

    #[test]
    fn the_typescript_types_are_current() {
        Declarations::default()
            .with::<EditorEvent>()
            .with::<FileCursor>()
            .with::<ExpressionCursor>()
            .with::<Annotations>()
            .with::<Mark>()
            .with::<MarkKind>()
            .with::<Ghost>()
            .with::<Fix>()
            .with::<Edit>()
            .with::<Sequel>()
            .with::<NewFile>()
            .with::<Suggestions>()
            .with::<Suggestion>()
            .with::<Hover>()
            .with::<Location>()
            .with::<Span>()
            .with::<Position>()
            .assert_current("ts/editor/values.generated.ts");
    }
}
