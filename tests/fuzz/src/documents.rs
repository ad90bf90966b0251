//! Targets for what authors write: Markdown with scenarios, tutorials, lessons and their translations.

use std::rc::Rc;

use formats::scenario::{Reading, Scenario};
use replay::blocks::{self, Kind, Part};
use replay::lesson::Lesson;
use replay::{draft, translation, tutorial};

/// The command line is a program without a library.
#[path = "../../../cli/src/test/markdown.rs"]
#[allow(dead_code)]
mod fences;

pub fn markdown(text: &str) {
    let mut end = 0;
    for block in fences::scenarios(text) {
        assert!(
            block.bytes.start >= end && text.get(block.bytes.clone()).is_some(),
            "`--update` would cut wrongly"
        );
        end = block.bytes.end;
        drop(block.indented(&block.text));
    }
}

/// Prose and code in turn, set apart by fences. The browser's own Markdown reader makes such parts.
pub fn tutorial(text: &str) {
    let part = |(index, piece): (usize, &str)| {
        if index % 2 == 0 {
            return Part { kind: Kind::Prose, text: piece.into(), ..Part::default() };
        }
        let (info, text) = piece.split_once('\n').unwrap_or((piece, ""));
        let (language, name) = info.split_once(' ').unwrap_or((info, ""));
        Part { text: text.into(), language: language.into(), name: name.into(), ..Part::default() }
    };
    let parts: Vec<Part> = text.split("```").enumerate().map(part).collect();
    drop(blocks::scenario(&parts).map(|scenario| scenario.to_string()));
    if let Ok(Some(lesson)) = tutorial::lesson(&parts, "Title") {
        drop(Scenario::parse(&lesson.to_string()));
    }
}

/// A lesson, its translation and a reader's saved progress, set apart by `~~`.
pub fn lesson(text: &str) {
    let mut parts = text.split("~~");
    let [source, translated, saved] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let reading = Reading::of(source);
    drop(draft::step_lines(&reading));
    let mut scenario = reading.scenario;
    translation::translate(&mut scenario, translated);
    let mut lesson = Lesson::resume(Rc::new(scenario), saved);
    for step in 0..lesson.step_count() {
        lesson.show_step(step);
        std::hint::black_box((lesson.title(step), lesson.question(), lesson.rest()));
        lesson.take_all();
    }
    drop(lesson.to_saved());
}
