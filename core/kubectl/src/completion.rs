//! What Tab can offer on a kubectl command line.

use crate::flags::{self, Flags};
use crate::host::Host;
use crate::selection::Listing;
use crate::words::sorted;
use crate::{Kubectl, ROOT};

pub enum Candidates {
    /// Sorted, and each starts with what is typed.
    Words(Vec<String>),
    /// The shell knows the files.
    Files,
}

/// `before` holds the whole words after `kubectl`; `typed` is the start of the one under the cursor.
pub fn complete(host: &dyn Host, before: &[String], typed: &str) -> Candidates {
    let Ok(found) = ROOT.find(before, host.release()) else { return Candidates::Words(Vec::new()) };
    let known = found.verb.all_flags(host.release());
    let awaits_value =
        |word: &str| known.iter().copied().find(|flag| flag.is_spelled(word) && flag.bare.is_none());
    let (flag, words, prefix) = match (found.words.split_last(), typed.split_once('=')) {
        (_, Some((name, _))) if typed.starts_with("--") => {
            let flag = known.iter().find(|flag| flag.is_spelled(name)).copied();
            (flag, found.words.as_slice(), format!("{name}="))
        }
        (Some((last, words)), _) if awaits_value(last).is_some() => {
            (awaits_value(last), words, String::new())
        }
        _ => (None, found.words.as_slice(), String::new()),
    };
    let Ok(flags) = Flags::parse(known.clone(), words) else { return Candidates::Words(Vec::new()) };
    let k = Kubectl::new(host, found.verb, found.path, flags);
    let words: Vec<String> = match flag {
        Some(flag) if flag.names_files => return Candidates::Files,
        Some(flag) if flag.name == flags::NAMESPACE.name => names(&k, "namespaces"),
        Some(flag) if flag.name == flags::CONTEXT.name => {
            host.home().borrow().config.contexts.keys().cloned().collect()
        }
        Some(flag) if flag.choices == flags::OUTPUT.choices && host.release().prints_kyaml() => {
            flag.choices.iter().copied().chain(["kyaml"]).map(String::from).collect()
        }
        Some(flag) => flag.choices.iter().copied().map(String::from).collect(),
        None if typed.starts_with('-') => {
            known.iter().filter(|flag| flag.is_supported()).map(|flag| format!("--{}", flag.name)).collect()
        }
        None if !found.verb.verbs.is_empty() => {
            found.verb.verbs.iter().map(|verb| verb.name.into()).collect()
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
