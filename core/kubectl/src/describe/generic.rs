//! Any kind that has no layout of its own, custom resources above all. Mirrors `k8s.io/kubectl/pkg/describe`,
//! `genericDescriber.Describe`.

use serde_json::Value;

use super::Description;
use api::Meta;
use text::go;
use text::json::ValueExt;

const ACRONYMS: [&str; 5] = ["API", "URL", "UID", "OSB", "GUID"];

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
        let title = format!("{indent}{}", title(name));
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

/// `ocspURL` becomes `Ocsp URL`. A name with more than letters and dashes stays as it is.
fn title(name: &str) -> String {
    if name.contains(|c: char| !c.is_alphabetic() && c != '-') {
        return name.into();
    }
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
            _ => words.push(letter.to_uppercase().collect()),
        }
    }
    for word in words.iter_mut().filter(|word| ACRONYMS.contains(&word.to_uppercase().as_str())) {
        *word = word.to_uppercase();
    }
    words.join(" ")
}
