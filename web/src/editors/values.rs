//! The engine's answers as the values that web/ts/editor/types.ts describes.

use messages::editor::{Fix, Hover, Mark, MarkKind, Position, Span, Suggestions};
use wasm_bindgen::JsValue;

use super::Analysis;
use crate::js::{array, object};

pub(super) fn annotations(file: &str, analysis: &Analysis) -> JsValue {
    let (marks, ghosts) =
        analysis.of(file).map(|report| (&*report.marks, &*report.ghosts)).unwrap_or_default();
    let errors =
        analysis.reports().flat_map(|report| &report.marks).filter(|mark| mark.kind == MarkKind::Error);
    let linked: Vec<_> = errors.flat_map(|mark| &mark.links).filter(|link| link.file == file).collect();
    let ghosts = array(ghosts, |ghost| {
        object(&[
            ("after_line", ghost.after_line.into()),
            ("text", text(&ghost.text)),
            ("label", text(&ghost.label)),
        ])
    });
    object(&[
        ("marks", array(marks, mark)),
        ("ghosts", ghosts),
        ("linked", array(&linked, |link| link.line.into())),
    ])
}

pub fn suggestions(found: &Suggestions) -> JsValue {
    let items = array(&found.items, |item| {
        object(&[
            ("label", text(&item.label)),
            ("insert", text(&item.insert)),
            ("detail", text(&item.detail)),
            ("description", text(&item.description)),
        ])
    });
    object(&[("start", position(found.start)), ("items", items)])
}

pub fn hover(hover: &Hover) -> JsValue {
    object(&[("span", span(hover.span)), ("title", text(&hover.title)), ("text", text(&hover.text))])
}

fn mark(mark: &Mark) -> JsValue {
    let kind = match mark.kind {
        MarkKind::Error => "Error",
        MarkKind::Warning => "Warning",
        MarkKind::Pruned => "Pruned",
        MarkKind::Note => "Note",
    };
    object(&[
        ("span", span(mark.span)),
        ("kind", text(kind)),
        ("label", text(&mark.label)),
        ("message", text(&mark.message)),
        ("server", text(&mark.server)),
        (
            "links",
            array(&mark.links, |link| object(&[("file", text(&link.file)), ("line", link.line.into())])),
        ),
        ("fixes", array(&mark.fixes, fix)),
    ])
}

fn fix(fix: &Fix) -> JsValue {
    let edits = array(&fix.edits, |edit| object(&[("span", span(edit.span)), ("text", text(&edit.text))]));
    object(&[("title", text(&fix.title)), ("file", text(&fix.file)), ("edits", edits)])
}

fn span(span: Span) -> JsValue {
    object(&[("start", position(span.start)), ("end", position(span.end))])
}

fn position(at: Position) -> JsValue {
    object(&[("line", at.line.into()), ("column", at.column.into())])
}

fn text(text: &str) -> JsValue {
    text.into()
}
