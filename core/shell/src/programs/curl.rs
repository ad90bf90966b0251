//! curl, which reaches the ports of `kubectl proxy` and nothing else.

use serde_json::Value;

use super::{Arguments, Exit, Flag, Program, Run};
use crate::process::Process;
use api::{Query, Request, Response, media};
use kubectl::{Events, Host, Proxy};
use text::url::Url;

const METHOD: Flag = Flag::new('X', "request").with_value();
const HEADER: Flag = Flag::new('H', "header").with_value();
const DATA: Flag = Flag::new('d', "data").with_value();
const BINARY_DATA: Flag = Flag::long("data-binary").with_value();
const RAW_DATA: Flag = Flag::long("data-raw").with_value();
const JSON_DATA: Flag = Flag::long("json").with_value();
const OUTPUT: Flag = Flag::new('o', "output").with_value();
const WRITE_OUT: Flag = Flag::new('w', "write-out").with_value();
const INCLUDE: Flag = Flag::new('i', "include");
const FAIL: Flag = Flag::new('f', "fail");
const SILENT: Flag = Flag::new('s', "silent");
const SHOW_ERROR: Flag = Flag::new('S', "show-error");

pub const CURL: Program = Program {
    name: "curl",
    summary: "Sends a request to kubectl proxy",
    flags: &[
        METHOD,
        HEADER,
        DATA,
        BINARY_DATA,
        RAW_DATA,
        JSON_DATA,
        OUTPUT,
        WRITE_OUT,
        INCLUDE,
        FAIL,
        SILENT,
        SHOW_ERROR,
        // These have nothing to change here.
        Flag::new('k', "insecure"),
        Flag::new('L', "location"),
        Flag::new('N', "no-buffer"),
        Flag::new('g', "globoff"),
    ],
    failure: 2,
    run: Run::Later(|process, args| Box::pin(run(process, args))),
    ..Program::PLAIN
};

const USER_AGENT: &str = "curl/8.5.0";
const ONLY_PROXY: &str = "Here curl reaches only kubectl proxy: run `kubectl proxy &`, then `curl localhost:8001/apis`. For a manifest, use `kubectl apply -f URL`.";

/// One of curl's numbered errors.
struct Failure {
    status: i32,
    message: String,
}

async fn run(process: &Process<'_>, args: &Arguments<'_>) -> Exit {
    if args.operands.is_empty() {
        return Err("(2) no URL specified".into());
    }
    process.input.closed().await;
    let mut exit = 0;
    for url in &args.operands {
        let Err(Failure { status, message }) = transfer(process, args, url).await else { continue };
        if !args.has(SILENT) || args.has(SHOW_ERROR) {
            process.stderr(&format!("curl: ({status}) {message}\n"));
        }
        if status == UNREACHABLE {
            process.stderr(&format!("{ONLY_PROXY}\n"));
        }
        exit = status;
    }
    Ok(exit)
}

const MALFORMED: i32 = 3;
const UNREACHABLE: i32 = 7;
const REFUSED: i32 = 22;
const UNWRITABLE: i32 = 23;
const UNREADABLE: i32 = 26;

async fn transfer(process: &Process<'_>, args: &Arguments<'_>, url: &str) -> Result<(), Failure> {
    let (proxy, path) = connect(process, url)?;
    let request = request(process, args, proxy, &path)?;
    let mut printer = process.clone();
    if let Some(path) = args.value(OUTPUT).filter(|path| *path != "-") {
        printer.output =
            process.open(path, false).map_err(|message| Failure { status: UNWRITABLE, message })?;
    }
    let query = Query::parse(path.split_once('?').unwrap_or_default().1);
    let response = if request.method == "GET" && query.flag("watch") == Some(true) {
        match process.watch(request) {
            Ok(events) => {
                follow(&printer, events, &query).await;
                Response::new(200, media::JSON, String::new())
            }
            Err(refusal) => refusal,
        }
    } else {
        process.request(request)
    };
    let is_refused = args.has(FAIL) && response.status >= 400;
    if !is_refused {
        printer.stdout(&printed(&response, args));
    }
    if let Some(format) = args.value(WRITE_OUT) {
        process.stdout(&format.replace("%{http_code}", &response.status.to_string()).replace(r"\n", "\n"));
    }
    if is_refused {
        return Err(Failure {
            status: REFUSED,
            message: format!("The requested URL returned error: {}", response.status),
        });
    }
    Ok(())
}

/// The proxy behind a URL, and the path with its query.
fn connect(process: &Process, url: &str) -> Result<(Proxy, String), Failure> {
    let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
    let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let address = Url::parse(&format!("{scheme}://{authority}")).map_err(|_| Failure {
        status: MALFORMED,
        message: "URL using bad/illegal format or missing URL".into(),
    })?;
    let host = address.hostname();
    let port = address.port().parse().unwrap_or(if scheme == "https" { 443 } else { 80 });
    let is_local = scheme == "http" && matches!(host, "localhost" | "127.0.0.1");
    let proxies = process.session.world.proxies.borrow();
    let Some(listener) = proxies.iter().find(|listener| is_local && listener.proxy.port == port) else {
        let message =
            format!("Failed to connect to {host} port {port} after 0 ms: Couldn't connect to server");
        return Err(Failure { status: UNREACHABLE, message });
    };
    let path = path.split('#').next().unwrap_or_default();
    Ok((listener.proxy.clone(), format!("/{}", path.strip_prefix('/').unwrap_or(path))))
}

fn request(process: &Process, args: &Arguments, proxy: Proxy, path: &str) -> Result<Request, Failure> {
    let mut parts = Vec::new();
    for (flag, data) in
        args.options.iter().filter(|(flag, _)| [DATA, BINARY_DATA, RAW_DATA, JSON_DATA].contains(flag))
    {
        let Some(file) = data.strip_prefix('@').filter(|_| *flag != RAW_DATA) else {
            parts.push(String::from(*data));
            continue;
        };
        let text = if file == "-" { Ok(process.stdin()) } else { process.read(file) };
        let text = text.map_err(|message| Failure { status: UNREADABLE, message })?;
        // This is why YAML needs --data-binary.
        parts.push(if *flag == DATA { text.replace(['\r', '\n'], "") } else { text });
    }
    let mut request =
        Request::new(args.value(METHOD).unwrap_or(if parts.is_empty() { "GET" } else { "POST" }), path);
    for (name, value) in args.values(HEADER).filter_map(|header| header.split_once(':')) {
        request.headers.push((name.trim().into(), value.trim().into()));
    }
    let mut defaults = proxy.credentials;
    defaults.push(("User-Agent".into(), USER_AGENT.into()));
    if !parts.is_empty() {
        let content_type =
            if args.has(JSON_DATA) { media::JSON } else { "application/x-www-form-urlencoded" };
        defaults.push(("Content-Type".into(), content_type.into()));
    }
    defaults.retain(|(name, _)| request.header(name).is_empty());
    request.headers.append(&mut defaults);
    request.body = parts.join("&");
    Ok(request)
}

async fn follow(process: &Process<'_>, mut events: Events<'_>, query: &Query) {
    let seconds = query.get("timeoutSeconds").parse::<u32>().ok().filter(|seconds| *seconds > 0);
    let deadline = seconds.map(|seconds| process.now().plus(1000 * i64::from(seconds)));
    loop {
        match events() {
            Some(Value::Null) => return,
            Some(event) => process.stdout(&kubectl::event_line(&event)),
            None if deadline.is_some_and(|deadline| process.now() >= deadline) => return,
            None => process.pause(deadline).await,
        }
    }
}

fn printed(response: &Response, args: &Arguments) -> String {
    let mut text = String::new();
    if args.has(INCLUDE) {
        text += &format!("HTTP/1.1 {}\n", kubectl::status_line(response.status));
        for (name, value) in &response.headers {
            text += &format!("{name}: {value}\n");
        }
        text.push('\n');
    }
    let is_json = response
        .headers
        .iter()
        .any(|(name, value)| name.eq_ignore_ascii_case("Content-Type") && value.starts_with(media::JSON));
    text + &if is_json { indented(&response.body) } else { response.body.clone() }
}

/// The API server indents its JSON for curl. Working on the text keeps the order of the fields.
fn indented(json: &str) -> String {
    let mut text = String::new();
    let mut depth = 0_usize;
    let mut in_string = false;
    let mut chars = json.chars().peekable();
    let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
    while let Some(c) = chars.next() {
        match c {
            '\\' => text.extend([c].into_iter().chain(chars.next())),
            '"' => {
                in_string = !in_string;
                text.push(c);
            }
            _ if in_string => text.push(c),
            '{' | '[' => {
                text.push(c);
                if let Some(end) = chars.next_if(|next| matches!(next, '}' | ']')) {
                    text.push(end);
                } else {
                    depth += 1;
                    text += &new_line(depth);
                }
            }
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                text += &format!("{}{c}", new_line(depth));
            }
            ',' => text += &format!(",{}", new_line(depth)),
            ':' => text += ": ",
            _ if c.is_whitespace() => {}
            _ => text.push(c),
        }
    }
    text
}
