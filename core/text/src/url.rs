//! URLs, read as Go's `net/url` reads them.
//!
//! Mirrors `Parse` and `ParseRequestURI` in net/url.

use std::fmt::Write;
use std::net::IpAddr;

use super::go::quote;
use super::ip;
use super::scan::is_digits;

/// The parts of a URL. Only the host has its escapes decoded.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Url {
    pub scheme: String,
    pub user: Option<String>,
    /// With the port, and with the brackets of an IPv6 address.
    pub host: String,
    pub path: String,
    pub raw_query: String,
    pub fragment: String,
}

/// The parts put together again, with the path in its escaped form.
impl std::fmt::Display for Url {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let marked = |before, part: &str, after| {
            if part.is_empty() { String::new() } else { [before, part, after].concat() }
        };
        let authority = marked("", self.user.as_deref().unwrap_or_default(), "@") + &self.host;
        let query = marked("?", &self.raw_query, "");
        let fragment = marked("#", &self.fragment, "");
        write!(
            f,
            "{}{}{}{query}{fragment}",
            marked("", &self.scheme, ":"),
            marked("//", &authority, ""),
            self.escaped_path()
        )
    }
}

impl Url {
    /// Any URL, relative ones too. The error is Go's text.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (head, fragment) = text.split_once('#').unwrap_or((text, ""));
        let url = Self::split(head, Form::Reference, Strictness::default())
            .map_err(|problem| failure(head, &problem))?;
        unescape(fragment).map_err(|problem| failure(text, &problem))?;
        Ok(Self { fragment: fragment.into(), ..url })
    }

    /// An absolute URL or an absolute path, in which `#` is an ordinary character.
    pub fn parse_request_uri(text: &str) -> Result<Self, String> {
        Self::parse_request_uri_with(text, Strictness::default())
    }

    pub fn parse_request_uri_with(text: &str, strict: Strictness) -> Result<Self, String> {
        Self::split(text, Form::Request, strict).map_err(|problem| failure(text, &problem))
    }

    pub fn hostname(&self) -> &str {
        let host = self.host_and_port().0;
        host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host)
    }

    pub fn port(&self) -> &str {
        self.host_and_port().1
    }

    /// The path as written if that is a valid encoding, or else encoded afresh.
    pub fn escaped_path(&self) -> String {
        if escape(self.path.as_bytes(), "$&+,/:;=@!'()*[]%") == self.path {
            return self.path.clone();
        }
        escape(&unescape(&self.path).unwrap_or_default(), "$&+,/:;=@")
    }

    fn host_and_port(&self) -> (&str, &str) {
        self.host.rsplit_once(':').filter(|(_, port)| is_digits(port)).unwrap_or((&self.host, ""))
    }

    fn split(text: &str, form: Form, strict: Strictness) -> Result<Self, String> {
        match text {
            _ if text.bytes().any(|byte| byte.is_ascii_control()) => {
                return Err("net/url: invalid control character in URL".into());
            }
            "" if form == Form::Request => return Err("empty url".into()),
            "*" => return Ok(Self { path: text.into(), ..Self::default() }),
            _ if text.starts_with(':') => return Err("missing protocol scheme".into()),
            _ => {}
        }
        let (scheme, rest) =
            text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url =
            Self { scheme: scheme.to_ascii_lowercase(), raw_query: query.into(), ..Self::default() };
        if !path.starts_with('/') {
            if !scheme.is_empty() {
                return Ok(url);
            } else if form == Form::Request {
                return Err("invalid URI for request".into());
            } else if path.split('/').next().is_some_and(|segment| segment.contains(':')) {
                return Err("first path segment in URL cannot contain colon".into());
            }
        }
        if let Some(rest) = path.strip_prefix("//")
            && (!scheme.is_empty() || (form == Form::Reference && !rest.starts_with('/')))
        {
            let authority;
            (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            let (user, host) =
                authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
            if strict.brackets && host.rfind('[').is_some_and(|at| at > 0) {
                return Err("invalid IP-literal".into());
            }
            let is_http = matches!(&*url.scheme, "http" | "https");
            let port_start = if strict.colons && is_http { host.find(':') } else { host.rfind(':') };
            url.host = parse_host(host, port_start)?;
            url.user = user.map(parse_user).transpose()?;
        }
        unescape(path)?;
        Ok(Self { path: path.into(), ..url })
    }
}

/// What newer versions of Go refuse in a host.
#[derive(Clone, Copy, Default)]
pub struct Strictness {
    /// A second colon outside brackets, with HTTP: the setting `urlstrictcolons`.
    pub colons: bool,
    /// Anything before a bracket.
    pub brackets: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Reference,
    Request,
}

/// Writes as `%XX` all but letters, digits, `-_.~` and the signs in `kept`.
pub fn escape(bytes: &[u8], kept: &str) -> String {
    let mut escaped = String::with_capacity(bytes.len());
    for byte in bytes {
        if byte.is_ascii_alphanumeric() || b"-_.~".contains(byte) || kept.as_bytes().contains(byte) {
            escaped.push(char::from(*byte));
        } else {
            let _ = write!(escaped, "%{byte:02X}");
        }
    }
    escaped
}

/// Decodes `%XX` escapes. The error is Go's text.
pub fn unescape(text: &str) -> Result<Vec<u8>, String> {
    let mut pieces = text.split('%');
    let mut bytes: Vec<u8> = pieces.next().unwrap_or_default().into();
    let mut offset = bytes.len();
    for piece in pieces {
        let digit = |index| piece.as_bytes().get(index).and_then(|&byte| char::from(byte).to_digit(16));
        let (Some(high), Some(low)) = (digit(0), digit(1)) else { return Err(bad_escape(text, offset)) };
        bytes.push((high * 16 + low) as u8);
        bytes.extend(piece.bytes().skip(2));
        offset += 1 + piece.len();
    }
    Ok(bytes)
}

fn parse_host(host: &str, port_start: Option<usize>) -> Result<String, String> {
    let literal = match host.rsplit_once('[') {
        Some((_, rest)) => Some(rest.rsplit_once(']').ok_or("missing ']' in host")?),
        None => None,
    };
    let port = literal.map(|(_, port)| port).or_else(|| host.get(port_start?..)).unwrap_or_default();
    if !port.is_empty() && !port.strip_prefix(':').is_some_and(is_digits) {
        return Err(format!("invalid port {} after host", quote(port)));
    }
    for (offset, c) in host.char_indices() {
        // Only `%` itself and bytes beyond ASCII may be escaped.
        let escapes_ascii =
            |rest: &str| !rest.starts_with("25") && rest.starts_with(|c| matches!(c, '0'..='7'));
        if c == '%' && host.get(offset + 1..).is_some_and(escapes_ascii) {
            return Err(bad_escape(host, offset));
        } else if c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_.~!$&'()*+,;=:[]<>\"%".contains(c) {
            return Err(format!("invalid character {} in host name", quote(&c.to_string())));
        }
    }
    let decode = |text| unescape(text).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let Some((address, _)) = literal else { return decode(host) };
    let address = decode(address)?;
    match ip::parse_address(&address).map_err(|problem| format!("invalid host: {problem}"))? {
        IpAddr::V4(_) => Err("invalid IP-literal".into()),
        IpAddr::V6(_) => Ok(format!("[{address}]{port}")),
    }
}

fn parse_user(user: &str) -> Result<String, String> {
    if !user.chars().all(|c| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%@".contains(c)) {
        return Err("net/url: invalid userinfo".into());
    }
    unescape(user).map(|_| user.into())
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn bad_escape(text: &str, offset: usize) -> String {
    let escape: String = text.get(offset..).unwrap_or_default().chars().take(3).collect();
    format!("invalid URL escape {}", quote(&escape))
}

fn failure(text: &str, problem: &str) -> String {
    format!("parse {}: {problem}", quote(text))
}

#[cfg(test)]
mod tests {
    use super::Url;

    #[test]
    fn splits_a_url() {
        let url = Url::parse("HTTPS://me@[::1]:8443/a b?x=1#top").unwrap();
        assert_eq!([&*url.scheme, url.hostname(), url.port()], ["https", "::1", "8443"]);
        assert_eq!([url.escaped_path(), url.raw_query, url.fragment], ["/a%20b", "x=1", "top"]);
    }

    #[test]
    fn refuses_as_go_does() {
        for (text, problem) in [
            ("", "empty url"),
            ("example.com/a", "invalid URI for request"),
            ("://a", "missing protocol scheme"),
            ("https://a:b/", r#"invalid port ":b" after host"#),
            ("https://a b/", r#"invalid character " " in host name"#),
            ("/a%zz", r#"invalid URL escape "%zz""#),
        ] {
            assert_eq!(Url::parse_request_uri(text).err(), Some(format!("parse {text:?}: {problem}")));
        }
    }
}
