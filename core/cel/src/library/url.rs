//! URLs.
//!
//! Mirrors `URLs` in k8s.io/apiserver/pkg/cel/library.

use super::{Args, Function, function, global, method, string_list};
use crate::cost::Cost::*;
use crate::cost::Yields;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use crate::view::Entries;
use api::format::request_uri;
use std::collections::BTreeMap;
use text::url::{self, Url};

pub static FUNCTIONS: [Function; 4] = [
    function(&["url"], &[global(&[STRING], URL)], Transform(Yields::Same), |args| {
        let text = args.text(0)?;
        let url = request_uri(args.release, text).and_then(|_| Url::parse(text));
        let url = url.map_err(|error| format!("URL parse error during conversion from string: {error}"))?;
        Ok(Opaque::Url(url).into())
    }),
    function(&["isURL"], &[global(&[STRING], BOOL)], Unit, |args| {
        Ok(request_uri(args.release, args.text(0)?).is_ok().into())
    }),
    function(
        &["getScheme", "getHost", "getHostname", "getPort", "getEscapedPath"],
        &[method(URL, &[], STRING)],
        Unit,
        |args| {
            let url = receiver(args)?;
            Ok(Val::from(match args.name {
                "getScheme" => url.scheme.clone(),
                "getHost" => url.host.clone(),
                "getHostname" => url.hostname().to_owned(),
                "getPort" => url.port().to_owned(),
                _ => url.escaped_path(),
            }))
        },
    ),
    function(&["getQuery"], &[method(URL, &[], map_of(&STRING, &list_of(&STRING)))], Unit, query),
];

fn receiver<'r>(args: &Args<'r, '_>) -> Result<&'r Url, Error> {
    if let Opaque::Url(url) = args.opaque(0)? { Ok(url) } else { Err(Error::WrongArguments) }
}

/// Pairs that are malformed are left out.
fn query<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let decode = |text: &str| {
        Some(String::from_utf8_lossy(&url::unescape(&text.replace('+', " ")).ok()?).into_owned())
    };
    let mut values = BTreeMap::<String, Vec<String>>::default();
    for pair in receiver(args)?.raw_query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        if let Some((key, value)) = decode(key).zip(decode(value)) {
            values.entry(key).or_default().push(value);
        }
    }
    let mut entries = Entries::default();
    for (key, values) in values {
        entries.insert(key.into(), string_list(&mut values.iter().map(String::as_str)));
    }
    Ok(entries.finish())
}
