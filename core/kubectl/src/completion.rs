//! What Tab can offer on a kubectl command line.

use super::flags::{Flag, Flags};
use super::host::Host;
use super::selection::Listing;
use super::words::sorted;
use super::{Kubectl, ROOT};

pub enum Candidates {
    /// Sorted, and each starts with what is typed.
    Words(Vec<String>),
    /// The shell knows the files.
    Files,
}

/// `before` holds the whole words after `kubectl`; `typed` is the start of the one under the cursor.
pub fn complete(host: &dyn Host, before: &[String], typed: &str) -> Candidates {
    let Ok(found) = ROOT.find(before) else { return Candidates::Words(Vec::new()) };
    let known = found.verb.all_flags();
    let (flag, words, prefix) = match (found.words.split_last(), typed.split_once('=')) {
        (_, Some((name, _))) if typed.starts_with("--") => {
            let flag = known.iter().find(|flag| name.strip_prefix("--") == Some(flag.name)).copied();
            (flag, found.words.as_slice(), format!("{name}="))
        }
        (Some((last, words)), _) if Flag::awaiting_value(&known, last).is_some() => {
            (Flag::awaiting_value(&known, last), words, String::new())
        }
        _ => (None, found.words.as_slice(), String::new()),
    };
    let Ok(flags) = Flags::parse(known.clone(), words) else { return Candidates::Words(Vec::new()) };
    let k = Kubectl::new(host, found.verb, found.path, flags);
    let listed = |words: &str| words.split_whitespace().map(String::from).collect();
    let words: Vec<String> = match flag.map(|flag| flag.name) {
        Some("filename" | "patch-file" | "from-file" | "from-env-file") => return Candidates::Files,
        Some("namespace") => names(&k, "namespaces"),
        Some("context") => host.home().borrow().config.contexts.keys().cloned().collect(),
        Some("output") => listed("custom-columns= go-template= json jsonpath= name wide yaml"),
        Some("dry-run") => listed("client none server"),
        Some("validate") => listed("ignore strict warn"),
        Some("cascade") => listed("background foreground orphan"),
        Some("subresource") => listed("scale status"),
        Some("type") if k.flags.exists("patch") => listed("json merge strategic"),
        Some(_) => Vec::new(),
        None if typed.starts_with('-') => {
            known.iter().filter(|flag| flag.is_supported()).map(|flag| format!("--{}", flag.name)).collect()
        }
        None if !found.verb.verbs.is_empty() => {
            found.verb.verbs.iter().map(|verb| verb.first_name().into()).collect()
        }
        None if !found.verb.usage.contains("TYPE") => Vec::new(),
        None => match (typed.split_once('/'), k.flags.args.first().filter(|first| !first.contains('/'))) {
            (Some((of, _)), _) => names(&k, of).iter().map(|name| format!("{of}/{name}")).collect(),
            (None, Some(of)) => names(&k, of),
            (None, None) => types(&k, typed),
        },
    };
    let mut offers = Vec::new();
    for word in &words {
        offers.extend(Some(format!("{prefix}{word}")).filter(|offer| offer.starts_with(typed)));
    }
    Candidates::Words(sorted(offers))
}

/// Plurals, with their group once a dot is typed.
fn types(k: &Kubectl, typed: &str) -> Vec<String> {
    let Ok(discovery) = k.fresh_discovery() else { return Vec::new() };
    let readable =
        discovery.resources.iter().filter(|resource| resource.verbs.iter().any(|verb| verb == "get"));
    readable
        .map(|resource| if typed.contains('.') { resource.qualified_name() } else { resource.plural.clone() })
        .collect()
}

fn names(k: &Kubectl, of: &str) -> Vec<String> {
    let infos = k
        .resource_for(of)
        .and_then(|resource| Listing { resource, namespace: k.namespace().into() }.infos(k));
    infos.unwrap_or_default().into_iter().map(|info| info.name).collect()
}
