//! kubectl's log: its lines, and the requests that `-v=6` to `-v=8` show.
//!
//! Mirrors `k8s.io/client-go/transport`, `debuggingRoundTripper.RoundTrip`, and `rest`, `logBody`.

use crate::kubeconfig::SERVER;
use crate::{Kubectl, flags};
use api::{Request, Response};
use text::go;

const URLS: i64 = 6;
const REQUEST_HEADERS: i64 = 7;
const BODIES: i64 = 8;

#[derive(Clone, Copy)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Kubectl<'_> {
    /// A line in klog's form. `place` is the file and line at which the real kubectl writes it.
    pub fn log(&self, severity: Severity, place: &str, message: &str) {
        let letter = match severity {
            Severity::Info => 'I',
            Severity::Warning => 'W',
            Severity::Error => 'E',
        };
        let stamp = self.host.now().micro().replace(['-', 'Z'], "").replace('T', " ");
        self.err(&format!("{letter}{}       1 {place}] {message}\n", stamp.get(4..).unwrap_or_default()));
    }

    pub fn log_warning(&self, warning: &str) {
        self.log(Severity::Warning, "helpers.go:731", warning);
    }

    /// Shows as much of a request and its answer as `-v` asks for.
    pub fn log_exchange(&self, request: &Request, response: &Response) {
        let level = self.flags.int(flags::VERBOSITY);
        if level < URLS {
            return;
        }
        let target = format!(
            "verb={} url={}",
            go::quote(&request.method),
            go::quote(&format!("{SERVER}{}", request.path))
        );
        let status = format!("status=\"{}\"", status_line(response.status));
        self.log_body("Request Body", &request.body);
        if level >= REQUEST_HEADERS {
            let mut headers = request.headers.clone();
            headers.retain(|(name, _)| name != "Authorization");
            headers.push(("Authorization".into(), "Bearer <masked>".into()));
            self.log(
                Severity::Info,
                "round_trippers.go:527",
                &format!("\"Request\" {target} headers={}", header_block(headers)),
            );
        }
        let answer = match level {
            URLS => format!("{target} {status}"),
            REQUEST_HEADERS => status,
            _ => format!("{status} headers={}", header_block(response.headers.clone())),
        };
        self.log(Severity::Info, "round_trippers.go:632", &format!("\"Response\" {answer} milliseconds=0"));
        self.log_body("Response Body", &response.body);
    }

    fn log_body(&self, title: &str, body: &str) {
        let limit = match self.flags.int(flags::VERBOSITY) {
            ..BODIES => return,
            BODIES => 1024,
            9 => 10_240,
            _ => usize::MAX,
        };
        let (kept, cut) = body.split_at(body.floor_char_boundary(limit));
        let body =
            if cut.is_empty() { kept.into() } else { format!("{kept} [truncated {} chars]", cut.len()) };
        self.log(Severity::Info, "helper.go:105", &format!("\"{title}\" body={}", value(&body)));
    }
}

fn header_block(mut headers: Vec<(String, String)>) -> String {
    headers.sort();
    value(&headers.iter().map(|(name, value)| format!("{name}: {value}\n")).collect::<String>())
}

/// klog quotes one line, and indents several.
fn value(text: &str) -> String {
    if !text.contains('\n') {
        return go::quote(text);
    }
    format!("<\n{} >", text.lines().map(|line| format!("\t{line}\n")).collect::<String>())
}

/// `404 Not Found`
pub fn status_line(status: u16) -> String {
    let phrase = match status {
        200 => "OK",
        201 => "Created",
        202 => "Accepted",
        400 => "Bad Request",
        401 => "Unauthorized",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        406 => "Not Acceptable",
        409 => "Conflict",
        410 => "Gone",
        413 => "Request Entity Too Large",
        415 => "Unsupported Media Type",
        422 => "Unprocessable Entity",
        429 => "Too Many Requests",
        500 => "Internal Server Error",
        503 => "Service Unavailable",
        504 => "Gateway Timeout",
        _ => return status.to_string(),
    };
    format!("{status} {phrase}")
}
