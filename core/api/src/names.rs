//! The forms that names must have. Each check returns Kubernetes' complaints, and none for a good name.
//!
//! Mirrors `apimachinery/pkg/util/validation`: `IsDNS1123Subdomain`, `IsQualifiedName` and their like.

use release::Release;

/// One of the checks below that are the same in every release.
pub type NameCheck = fn(&str) -> Vec<String>;

const LABEL_REGEX: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const QUALIFIED_REGEX: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const CHARACTERS: &str = "characters";
const ALPHANUMERIC_ENDS: &str = "must start and end with an alphanumeric character";

pub fn dns1123_label(name: &str) -> Vec<String> {
    let mut problems = too_long(name, 63);
    if is_label(name) {
    } else if name.split('.').all(is_label) {
        problems.push("must not contain dots".into());
    } else {
        let rule = format!(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and {ALPHANUMERIC_ENDS}"
        );
        problems.push(regex_error(&rule, LABEL_REGEX, &["my-name", "123-abc"]));
    }
    problems
}

pub fn dns1123_subdomain(name: &str) -> Vec<String> {
    subdomain(name, CHARACTERS)
}

fn subdomain(name: &str, unit: &str) -> Vec<String> {
    let mut problems = longer_than(name, 253, unit);
    if !name.split('.').all(is_label) {
        let rule = format!(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and {ALPHANUMERIC_ENDS}"
        );
        problems.push(regex_error(&rule, &format!("{LABEL_REGEX}(\\.{LABEL_REGEX})*"), &["example.com"]));
    }
    problems
}

pub fn dns1035_label(name: &str) -> Vec<String> {
    let mut problems = too_long(name, 63);
    if !is_label(name) || name.starts_with(|c: char| c.is_ascii_digit()) {
        let rule = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character";
        problems.push(regex_error(rule, "[a-z]([-a-z0-9]*[a-z0-9])?", &["my-name", "abc-123"]));
    }
    problems
}

/// A label's key, a finalizer: a name with an optional DNS prefix.
pub fn qualified_name(text: &str, release: Release) -> Vec<String> {
    let shape = || {
        let rule =
            format!("must consist of alphanumeric characters, '-', '_' or '.', and {ALPHANUMERIC_ENDS}");
        regex_error(&rule, QUALIFIED_REGEX, &["MyName", "my.name", "123-abc"])
    };
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if name.contains('/') {
        let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
        let what = if release.has_reworded_label_errors() { "a valid label key" } else { "a qualified name" };
        return vec![format!("{what} {} {prefix}", shape())];
    }
    let empty = || vec![String::from("must be non-empty")];
    let of_prefix = match prefix {
        Some("") => empty(),
        Some(prefix) => subdomain(prefix, label_unit(release)),
        None => Vec::new(),
    };
    let mut of_name = if name.is_empty() { empty() } else { longer_than(name, 63, label_unit(release)) };
    if !is_word(name) {
        of_name.push(shape());
    }
    let of_prefix = of_prefix.iter().map(|problem| format!("prefix part {problem}"));
    of_prefix.chain(of_name.iter().map(|problem| format!("name part {problem}"))).collect()
}

pub fn label_value(value: &str, release: Release) -> Vec<String> {
    let mut problems = longer_than(value, 63, label_unit(release));
    if !value.is_empty() && !is_word(value) {
        let rule = format!(
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and {ALPHANUMERIC_ENDS}"
        );
        problems.push(regex_error(
            &rule,
            &format!("({QUALIFIED_REGEX})?"),
            &["MyValue", "my_value", "12345"],
        ));
    }
    problems
}

/// A key of a ConfigMap or a Secret.
pub fn config_key(key: &str) -> Vec<String> {
    let mut problems = too_long(key, 253);
    if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) {
        let rule = "a valid config key must consist of alphanumeric characters, '-', '_' or '.'";
        problems.push(regex_error(rule, "[-._a-zA-Z0-9]+", &["key.name", "KEY_NAME", "key-name"]));
    }
    if matches!(key, "." | "..") {
        problems.push(format!("must not be '{key}'"));
    } else if key.starts_with("..") {
        problems.push("must not start with '..'".into());
    }
    problems
}

/// The least that is asked of any name: that it can stand in a URL.
pub fn path_segment(name: &str) -> Vec<String> {
    if name == "." || name == ".." {
        return vec![format!("may not be '{name}'")];
    }
    ['/', '%'].iter().filter(|&&c| name.contains(c)).map(|c| format!("may not contain '{c}'")).collect()
}

/// Checks a `generateName`, which may end in a dash.
pub fn prefix(check: NameCheck, prefix: &str) -> Vec<String> {
    let Some(stem) = prefix.strip_suffix('-').filter(|stem| !stem.is_empty()) else { return check(prefix) };
    // Kubernetes replaces the character before the dash too, and so lets it be anything.
    let mut kept = stem.chars();
    kept.next_back();
    check(&format!("{}a", kept.as_str()))
}

pub fn regex_error(rule: &str, regex: &str, examples: &[&str]) -> String {
    let examples: Vec<_> = examples.iter().map(|example| format!("'{example}', ")).collect();
    let lead = if examples.is_empty() { "" } else { "e.g. " };
    format!("{rule} ({lead}{}regex used for validation is '{regex}')", examples.join(" or "))
}

pub fn too_long(text: &str, limit: usize) -> Vec<String> {
    longer_than(text, limit, CHARACTERS)
}

/// Bytes are counted, whatever `unit` calls them.
fn longer_than(text: &str, limit: usize, unit: &str) -> Vec<String> {
    if text.len() > limit { vec![format!("must be no more than {limit} {unit}")] } else { Vec::new() }
}

fn label_unit(release: Release) -> &'static str {
    if release.has_reworded_label_errors() { "bytes" } else { CHARACTERS }
}

fn is_label(text: &str) -> bool {
    has_form(text, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(), b"-")
}

fn is_word(text: &str) -> bool {
    has_form(text, u8::is_ascii_alphanumeric, b"-_.")
}

fn has_form(text: &str, anywhere: fn(&u8) -> bool, inside: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(anywhere)
        && bytes.last().is_some_and(anywhere)
        && bytes.iter().all(|byte| anywhere(byte) || inside.contains(byte))
}
