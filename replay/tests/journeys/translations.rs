//! Every passage of every lesson and recipe is translated into every language, from its present English.

use std::fs;
use std::path::{Path, PathBuf};

use formats::scenario::{Item, Scenario};
use replay::translation::{self, key, passages, translate};

use crate::lessons::lessons;

/// What a translation must keep: the levels of the headings, the code, and where the links lead.
fn fixed_parts(passage: &str) -> Vec<String> {
    let joined = passage.replace('\n', " ");
    let headings =
        passage.lines().filter(|line| line.starts_with('#')).filter_map(|line| line.split(' ').next());
    let code = joined.split('`').skip(1).step_by(2);
    let targets = joined.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    let mut parts: Vec<String> = headings.chain(code).chain(targets).map(String::from).collect();
    parts.sort();
    parts
}

fn problems(lesson: &str, translation: &str) -> Vec<String> {
    let mut lesson = Scenario::parse(lesson).unwrap();
    let mut translated = translation::read(translation);
    let mut problems = Vec::new();
    for english in passages(&mut lesson) {
        let key = key(english);
        match translated.remove(key.as_str()) {
            None => problems
                .push(format!("this has no translation, or has changed since:\n<!-- {key} -->\n{english}")),
            Some(text) if fixed_parts(&text) != fixed_parts(english) => {
                problems.push(format!(
                    "{key} must have these headings, code and links: {:?}",
                    fixed_parts(english)
                ));
            }
            Some(_) => {}
        }
    }
    problems.extend(translated.keys().map(|key| format!("{key} translates English that is no longer there")));
    problems
}

/// Each with the place of its translation in a language's folder.
fn originals() -> Vec<(PathBuf, String)> {
    let mut originals = Vec::new();
    for (file, lesson) in lessons() {
        originals.push((Path::new("lessons").join(file.split_once('-').unwrap().1), lesson));
    }
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/recipes")).unwrap() {
        let entry = entry.unwrap();
        originals
            .push((Path::new("recipes").join(entry.file_name()), fs::read_to_string(entry.path()).unwrap()));
    }
    originals
}

#[test]
fn every_lesson_is_translated_from_its_present_english() {
    let languages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/languages");
    let mut folders: Vec<_> = fs::read_dir(languages).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.is_dir() && !folder.ends_with("en"));
    assert!(!folders.is_empty());
    let mut report = String::new();
    for folder in folders {
        for (name, lesson) in originals() {
            let path = folder.join(name).with_extension("md");
            for problem in problems(&lesson, &fs::read_to_string(&path).unwrap_or_default()) {
                report += &format!("{}: {problem}\n\n", path.display());
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_passage_that_is_missing_older_or_other_is_found_and_the_first_two_stay_english() {
    let lesson = "# # One\n$ ls\n# Run `ls`.\n$ ls\n# Three.\n$ ls\n# Four.\n";
    let (one, two, three) = (key("# One"), key("Run\n`ls`."), key("Three, as it was."));
    let french = format!(
        "\u{feff}<!-- {one} One -->\r\n# Un\r\n\r\n<!-- {two} -->\nLancez `sl`.\n<!-- {three} -->\nTrois."
    );
    let problems = problems(lesson, &french);
    for (problem, words) in problems.iter().zip(["must have", "Three.", "Four.", "no longer there"]) {
        assert!(problem.contains(words), "{problem}");
    }
    assert_eq!(problems.len(), 4);

    let mut lesson = Scenario::parse(lesson).unwrap();
    translate(&mut lesson, &french);
    lesson.items.retain(|item| matches!(item, Item::Prose(_)));
    assert_eq!(
        lesson.items,
        ["# Un", "Lancez `sl`.", "Three.", "Four."].map(|text| Item::Prose(text.into()))
    );
}
