//! What things are called, and what their names give away.

use text::json::ValueExt;
use words::say;

use super::{Check, Findings};
use crate::schema_tree::{Field, Version};

/// The last words of a field that holds a secret.
const SECRETS: [&[&str]; 13] = [
    &["password"],
    &["passwd"],
    &["passphrase"],
    &["access", "token"],
    &["api", "token"],
    &["auth", "token"],
    &["bearer", "token"],
    &["bot", "token"],
    &["api", "key"],
    &["apikey"],
    &["private", "key"],
    &["secret", "access", "key"],
    &["client", "secret"],
];

/// Choices that are spelt as the protocol, format or program that they name.
const PROPER_NAMES: &str = "amd64 arm64 aws azure containerd darwin docker gcp git grpc gzip helm http https iptables \
    ipvs json linux logfmt mariadb mongodb mysql nftables nginx oci postgres postgresql redis sctp ssh systemd tcp tls \
    udp windows xml yaml zstd true false";

/// Fields whose choices are named by someone else: Kubernetes' resources, or syslog's facilities.
const FOREIGN_CHOICES: [&str; 5] = ["apiGroup", "facility", "group", "resource", "verb"];

/// All their letters have the same case.
const ACRONYMS: [&str; 12] =
    ["api", "ca", "cidr", "dns", "http", "id", "ip", "tcp", "tls", "udp", "uri", "url"];

pub fn check_kind(found: &mut Findings, version: Version) {
    let Some(written) = version.spec.get("names").and_then(|names| names.get("kind")) else { return };
    let kind = version.kind();
    let message = if !kind.starts_with(char::is_uppercase) || kind.contains('-') {
        say!("advice-kind-case", kind)
    } else if kind.ends_with("Controller") && kind != "Controller" {
        say!("advice-kind-controller", kind)
    } else {
        return;
    };
    found.add(Check::Names, "", written, message);
}

pub fn check(found: &mut Findings, field: &Field) {
    check_choices(found, field);
    let (Some(name), path) = (field.name(), &field.path) else { return };
    let words = words_of(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if let Some(message) = naming_fault(field, name, &words) {
        found.add(Check::Names, path, field.schema, message);
    }
    let is_free_text = field.is_of_type("string") && !field.has("enum");
    let is_named_so = words == ["token"] || SECRETS.iter().any(|ending| words.ends_with(ending));
    if is_free_text && is_named_so && !is_described_as_pointer(field) {
        let message = say!("advice-secret", path);
        found.add(Check::Secrets, path, field.schema, message);
    }
}

/// Whether the first sentence of its description says that it tells where a value is.
fn is_described_as_pointer(field: &Field) -> bool {
    let description = field.keyword("description").text().to_lowercase().replace('\n', " ");
    let sentence = description.split(". ").find(|sentence| sentence.contains(' ')).unwrap_or_default();
    ["path to", "path of", "name of", "reference to"].iter().any(|phrase| sentence.contains(phrase))
}

fn naming_fault(field: &Field, name: &str, words: &[&str]) -> Option<String> {
    let path = &field.path;
    Some(match words {
        _ if name.contains(['_', '-']) || name.starts_with(char::is_uppercase) => {
            say!("advice-camel-case", path, right = camel_case(words))
        }
        ["is", rest @ ..] if field.is_of_type("boolean") && !rest.is_empty() => {
            say!("advice-boolean-name", path, right = camel_case(rest))
        }
        [rest @ .., "timestamp"] if field.keyword("format") == "date-time" && !rest.is_empty() => {
            say!("advice-time-name", path, stem = camel_case(rest))
        }
        [.., "timeout" | "interval" | "period" | "duration" | "delay" | "ttl"]
            if field.is_of_type("integer") =>
        {
            say!("advice-units", path, name)
        }
        _ => return None,
    })
}

fn check_choices(found: &mut Findings, field: &Field) {
    let Some(written) = field.schema.get("enum") else { return };
    if field.name().is_some_and(|name| FOREIGN_CHOICES.contains(&name)) {
        return;
    }
    // With digits, dots or slashes, it is an identifier from elsewhere, such as `v1` or `text/plain`.
    let is_misspelt = |choice: &&str| {
        choice.starts_with(char::is_lowercase)
            // As in `vSphere` and `eBPF`.
            && !choice.chars().nth(1).is_some_and(char::is_uppercase)
            && choice.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_')
            && !PROPER_NAMES.split(' ').any(|name| name == *choice)
    };
    // Where both spellings are accepted, the author has done what can be done.
    let has_twin = |choice: &str| {
        written.value.texts().any(|other| other != choice && other.eq_ignore_ascii_case(choice))
    };
    if let Some(choice) = written.value.texts().filter(is_misspelt).find(|choice| !has_twin(choice)) {
        let (path, right) =
            (&field.path, words_of(choice).iter().map(|word| capitalised(word)).collect::<String>());
        let message = say!("advice-choice", path, choice, right);
        found.add(Check::Constants, path, written, message);
    }
}

/// In lower case: `tlsCAFile` and `tls_ca_file` are both `tls`, `ca` and `file`.
fn words_of(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, character) in characters.iter().enumerate() {
        let follows_lower = index > 0 && !characters[index - 1].is_uppercase();
        let precedes_lower = characters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if character.is_uppercase() && (follows_lower || precedes_lower) {
            spaced.push('_');
        }
        spaced.extend(character.to_lowercase());
    }
    spaced.split(['_', '-']).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn camel_case(words: &[&str]) -> String {
    let spell = |(index, word): (usize, &&str)| if index == 0 { word.to_string() } else { capitalised(word) };
    words.iter().enumerate().map(spell).collect()
}

fn capitalised(word: &str) -> String {
    if ACRONYMS.contains(&word) {
        return word.to_uppercase();
    }
    let mut characters = word.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
