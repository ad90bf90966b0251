//! `--raw`: a request to a path, and its answer as it came.
//!
//! Mirrors `k8s.io/kubectl/pkg/rawhttp`, `RawGet`.

use formats::scenario::is_url;
use serde_json::Value;

use crate::Kubectl;
use crate::error::Result;
use crate::flags::{self, Flag};
use crate::selection::NO_FILES;
use crate::watching::Stream;
use api::{Query, Request};
use text::json::Writer;
use text::url::Url;

/// `get --raw`, which may be a watch.
pub fn get<'k>(k: &'k Kubectl) -> Result<Stream<'k>> {
    if !k.flags.args.is_empty() {
        bail!("arguments may not be passed when --raw is specified");
    }
    if k.flags.is(flags::WATCH) || k.flags.is(crate::get::WATCH_ONLY) || k.flags.has(flags::SELECTOR) {
        bail!(
            "--raw may not be specified with other flags that filter the server request or alter the output"
        );
    }
    let request = request(k, "GET", &[flags::OUTPUT])?;
    let query = Query::parse(request.path.split_once('?').unwrap_or_default().1);
    if query.flag("watch") != Some(true) {
        return print_answer(k, request).map(|()| None);
    }
    let mut deadline = k.request_deadline()?;
    if let Ok(seconds @ 1..) = query.get("timeoutSeconds").parse::<u32>() {
        let end = k.host.now().plus(1000 * i64::from(seconds));
        deadline = Some(end.min(deadline.unwrap_or(end)));
    }
    let print = |event: &Value| {
        k.out(&event_line(event));
        Ok(())
    };
    Ok(k.stream_events(k.watch(request)?, deadline, Box::new(print)))
}

/// An event of a watch as the server sends it, with its type first.
pub fn event_line(event: &Value) -> String {
    let mut line = Writer::default();
    line.object(&mut |fields| {
        for key in ["type", "object"] {
            fields.key(key).value(&event[key]);
        }
    });
    line.finish() + "\n"
}

/// Sends the one file of `-f`, if there is one.
pub fn write(k: &Kubectl, method: &str) -> Result<()> {
    let body = match k.flags.list(flags::FILENAME) {
        [] if method == "DELETE" => String::new(),
        [] => bail!("{NO_FILES}"),
        [name] if is_url(name) => bail!("--raw cannot read from a url"),
        [name] if name == "-" => k.host.stdin(),
        [name] => k.read_file(name)?,
        _ => bail!("--raw can only use a single local file or stdin"),
    };
    let mut request =
        request(k, method, &[crate::create::EDIT, flags::RECURSIVE, flags::SELECTOR, flags::OUTPUT])?;
    request.body = body;
    print_answer(k, request)
}

fn request(k: &Kubectl, method: &str, refused_flags: &[&Flag]) -> Result<Request> {
    if let Some(flag) = refused_flags.iter().find(|flag| k.flags.has(flag)) {
        let shorthand = if flag.name == flags::SELECTOR.name { " (-l)" } else { "" };
        bail!("--raw and --{}{shorthand} are mutually exclusive", flag.name);
    }
    let path = k.flags.string(flags::RAW);
    Url::parse_request_uri(path).map_err(|why| error!("--raw must be a valid URL path: {why}"))?;
    Ok(Request::new(method, path))
}

fn print_answer(k: &Kubectl, request: Request) -> Result<()> {
    k.out(&k.send_raw(request)?.body);
    Ok(())
}
