//! Any kind that has no layout of its own, custom resources above all. Mirrors `k8s.io/kubectl/pkg/describe`,
//! `genericDescriber.Describe`.

use serde_json::Value;

use super::Description;
use api::{Meta, Release};
use text::go;
use text::json::ValueExt;

pub fn describe(out: &mut Description, object: &Value) {
    out.namespace(object);
    out.labels_and_annotations(object);
    let mut rest = object.clone();
    for shown in ["name", "namespace", "labels", "annotations", "managedFields"] {
        rest.remove_meta(shown);
    }
    fields(out, &rest, "");
    out.events();
}

fn fields(out: &mut Description, map: &Value, indent: &str) {
    let deeper = format!("{indent}  ");
    for (name, value) in map.entries() {
        let title = format!("{indent}{}", title(name, out.release()));
        if value.is_object() || value.is_array() {
            out.line(format!("{title}:"));
        } else {
            out.field(&title, go::value(value));
        }
        fields(out, value, &deeper);
        for item in value.items() {
            if item.is_object() {
                fields(out, item, &deeper);
            } else {
                out.line(format!("{deeper}{}", go::value(item)));
            }
        }
    }
}

/// `ocspURL` becomes `Ocsp URL`. A name with more than letters and dashes stays as it is. Mirrors `smartLabelFor`.
fn title(name: &str, release: Release) -> String {
    if name.contains(|c: char| !c.is_alphabetic() && c != '-') {
        return name.into();
    }
    let keeps_acronyms = release.describes_with_acronyms();
    let lowers = release.describes_with_title_case() && !keeps_acronyms;
    let mut words = split_camel_case(name).into_iter().peekable();
    let mut titles = Vec::new();
    while let Some(mut word) = words.next() {
        if keeps_acronyms
            && word.len() >= 2
            && !word.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
        {
            word.extend(words.next_if(|next| next.starts_with(char::is_uppercase)));
        }
        let capitals = word.to_uppercase();
        let is_acronym =
            matches!(&*capitals, "API" | "URL" | "UID" | "GUID") || (capitals == "OSB" && !keeps_acronyms);
        let mut letters = word.chars();
        let initial: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        titles.push(match letters.as_str() {
            _ if is_acronym => capitals,
            rest if lowers => initial + &rest.to_lowercase(),
            rest => initial + rest,
        });
    }
    titles.join(" ")
}

/// `HTTPServer` is `HTTP` and `Server`. Mirrors `Split` of `github.com/fatih/camelcase`.
fn split_camel_case(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let class = |c: char| (c.is_lowercase(), c.is_uppercase());
    let mut words: Vec<String> = Vec::new();
    for (at, letter) in letters.iter().copied().enumerate() {
        let opens_word = letter.is_uppercase() && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let continues = |last: char| {
            !opens_word && (class(last) == class(letter) || last.is_uppercase() && letter.is_lowercase())
        };
        match words.last_mut() {
            Some(word) if continues(letters[at - 1]) => word.push(letter),
            _ => words.push(letter.into()),
        }
    }
    words
}
