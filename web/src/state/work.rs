//! The format of saved work. Every version that was released must stay readable.

use wasm_bindgen::JsValue;

use super::{File, Files, Side};
use crate::js::{self, Fields};

const VERSION: u32 = 1;

pub struct Work {
    pub files: Files,
    /// The stored objects, as JSON lines.
    pub objects: Option<String>,
    pub now_ms: i64,
    pub history: Vec<String>,
    /// The scenario that led here. It is for sharing, and never played to restore the work.
    pub recorded: Option<String>,
}

pub enum Unreadable {
    Newer,
    Damaged,
}

impl Work {
    pub fn parse(json: &str) -> Result<Self, Unreadable> {
        let work = js::parse(json);
        if work.number("version").ok_or(Unreadable::Damaged)? > f64::from(VERSION) {
            return Err(Unreadable::Newer);
        }
        Self::read(&work).ok_or(Unreadable::Damaged)
    }

    pub fn to_json(&self) -> String {
        let files = js::array(&self.files.iter().collect::<Vec<_>>(), |file| {
            js::object(&[
                ("name", (&file.name).into()),
                ("text", (*file.text).into()),
                ("side", if file.side == Side::Left { "left" } else { "right" }.into()),
                ("shown", (self.files.shown(file.side) == Some(file)).into()),
            ])
        });
        js::stringify(&js::object(&[
            ("version", VERSION.into()),
            ("files", files),
            ("objects", self.objects.as_deref().into()),
            ("now_ms", (self.now_ms as f64).into()),
            ("history", js::array(&self.history, |line| line.into())),
            ("recorded", self.recorded.as_deref().into()),
        ]))
    }

    fn read(work: &JsValue) -> Option<Self> {
        let saved = work.list("files")?;
        let restore = |file: &JsValue| {
            let side = if file.text("side")? == "left" { Side::Left } else { Side::Right };
            Some(File { side, ..File::new(&file.text("name")?, &file.text("text")?) })
        };
        let mut files: Files = saved.iter().map(restore).collect::<Option<_>>()?;
        for shown in saved.iter().filter(|file| file.field("shown").is_truthy()) {
            files.show(&shown.text("name")?);
        }
        Some(Self {
            files,
            objects: work.text("objects"),
            now_ms: work.number("now_ms")? as i64,
            history: work.list("history")?.iter().filter_map(JsValue::as_string).collect(),
            recorded: work.text("recorded"),
        })
    }
}
