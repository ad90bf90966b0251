//! The string formats that the server knows.
//!
//! Mirrors `kube-openapi/pkg/validation/strfmt`: the `Default` registry.

mod email;

use std::net::IpAddr;
use std::sync::OnceLock;

use super::{Release, names};
use text::ip;
use text::regex::Regex;
use text::url::{Strictness, Url};
use text::{duration, time};

#[derive(Clone, Copy)]
pub struct Format(usize);

/// A string has a format if it matches the pattern and passes the test.
struct Definition {
    name: &'static str,
    example: &'static str,
    pattern: &'static str,
    test: fn(&str) -> bool,
}

const fn tested(name: &'static str, example: &'static str, test: fn(&str) -> bool) -> Definition {
    Definition { name, example, pattern: "", test }
}

const fn matched(name: &'static str, example: &'static str, pattern: &'static str) -> Definition {
    Definition { name, example, pattern, test: |_| true }
}

const FORMATS: [Definition; 26] = [
    tested("date-time", "2024-01-02T15:04:05Z", is_date_time),
    tested("date", "2024-01-02", is_date),
    tested("duration", "1h30m", |text| parse_duration(text).is_some()),
    matched("byte", "ZXhhbXBsZQ==", "^([[:alnum:]+/]{4})*[[:alnum:]+/]{2}(==|[[:alnum:]+/][[:alnum:]+/=])$"),
    tested("uri", "https://example.com/", |text| Url::parse_request_uri(text).is_ok()),
    tested("email", "user@example.com", email::is_address),
    Definition {
        name: "hostname",
        example: "example.com",
        pattern: r"^([\d\pS\pL]-?[\d\pS\pL]*|([\d\pS\pL]([-\d\pS\pL]*[\d\pS\pL])?\.)+\pL\pL+)$",
        test: fits_dns,
    },
    tested("ipv4", "192.0.2.1", |text| text.contains('.') && sloppy_ip(text).is_some()),
    tested("ipv6", "2001:db8::1", |text| ip::parse(text).is_some_and(|ip| ip.is_ipv6())),
    tested("cidr", "192.0.2.0/24", is_cidr),
    tested("mac", "00:00:5e:00:53:01", is_mac),
    tested("uuid", "00000000-0000-4000-8000-000000000001", |text| uuid_marks(text).is_some()),
    tested("uuid3", "00000000-0000-3000-8000-000000000001", |text| matches!(uuid_marks(text), Some((3, _)))),
    tested("uuid4", "00000000-0000-4000-8000-000000000001", |text| {
        matches!(uuid_marks(text), Some((4, 8..=11)))
    }),
    tested("uuid5", "00000000-0000-5000-8000-000000000001", |text| {
        matches!(uuid_marks(text), Some((5, 8..=11)))
    }),
    tested("password", "example", |_| true),
    tested("bsonobjectid", "507f1f77bcf86cd799439011", |text| text.len() == 24 && is_hex(text)),
    tested("isbn", "0321751043", |text| is_isbn10(text) || is_isbn13(text)),
    tested("isbn10", "0321751043", is_isbn10),
    tested("isbn13", "978-0321751041", is_isbn13),
    tested("creditcard", "4111111111111111", is_credit_card),
    matched("ssn", "000-00-0000", r"^\d{3}[- ]\d\d[- ]\d{4}$"),
    matched("hexcolor", "#326ce5", "^#?([[:xdigit:]]{3}){1,2}$"),
    tested("rgbcolor", "rgb(50, 108, 229)", is_rgb),
    tested("k8s-short-name", "example", |text| names::dns1123_label(text).is_empty()),
    tested("k8s-long-name", "example.com", |text| names::dns1123_subdomain(text).is_empty()),
];

/// Whether `format` names a width of the numbers of this `type`.
pub fn is_for_numbers(type_name: &str, format: &str) -> bool {
    matches!((type_name, format), ("integer", "int32" | "int64") | ("number", "float" | "double"))
}

impl Format {
    /// Hyphens in the name don't matter.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |name: &'_ str| name.replace('-', "");
        FORMATS.iter().position(|format| letters(format.name) == letters(name)).map(Self)
    }

    /// The names of the formats that objects are held to.
    pub fn enforced_names(release: Release) -> impl Iterator<Item = &'static str> {
        (0..FORMATS.len())
            .map(Self)
            .filter(move |format| format.is_enforced(release))
            .map(|format| format.definition().name)
    }

    /// Kubernetes 1.34 checks its own formats in defaults, but not yet in objects.
    pub fn is_enforced(self, release: Release) -> bool {
        release.enforces_name_formats() || !self.definition().name.starts_with("k8s")
    }

    pub fn accepts(self, text: &str) -> bool {
        static PATTERNS: [OnceLock<Option<Regex>>; FORMATS.len()] =
            [const { OnceLock::new() }; FORMATS.len()];
        let Definition { pattern, test, .. } = self.definition();
        (pattern.is_empty() || matches(&PATTERNS[self.0], pattern, text)) && test(text)
    }

    /// As [`Format::accepts`], where the parsers of a release's Go differ from those of 1.34's.
    pub fn accepts_in(self, release: Release, text: &str) -> bool {
        match self.definition().name {
            "mac" if release.has_go_26() => {
                is_mac(text) || (is_hex(text) && matches!(text.len(), 12 | 16 | 40))
            }
            "uri" => request_uri(release, text).is_ok(),
            _ => self.accepts(text),
        }
    }

    pub fn example(self) -> &'static str {
        self.definition().example
    }

    fn definition(self) -> &'static Definition {
        &FORMATS[self.0]
    }
}

/// The nanoseconds in a `duration`: Go's form, or any text with counts of units in it, such as `3 days`.
pub fn parse_duration(text: &str) -> Option<i64> {
    const SECOND: i64 = 1_000_000_000;
    /// Exact names, the beginning of longer ones, and the length.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3_600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    if let Ok(nanos) = duration::parse(text) {
        return Some(nanos);
    }
    let (mut rest, mut total) = (text, None);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let number = rest.get(start..)?;
        rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = number.strip_suffix(rest)?;
        let unit = rest.trim_ascii_start().split(|c: char| !c.is_ascii_alphabetic() && c != 'µ').next()?;
        let unit = unit.to_ascii_lowercase();
        let count: i64 = if unit.is_empty() { continue } else { count.parse().ok()? };
        for (names, stem, length) in UNITS {
            if unit.starts_with(stem) || names.contains(&unit.as_str()) {
                total = Some(count.wrapping_mul(length).wrapping_add(total.unwrap_or(0)));
            }
        }
    }
    total
}

fn matches(compiled: &OnceLock<Option<Regex>>, pattern: &str, text: &str) -> bool {
    compiled.get_or_init(|| Regex::new(pattern).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
}

fn is_date(text: &str) -> bool {
    let mut parts = text.split('-');
    let mut number = |width| parts.next().filter(|part| part.len() == width).and_then(decimal);
    match (number(4), number(2), number(2)) {
        (Some(year), Some(month @ 1..=12), Some(day @ 1..)) => {
            text.len() == 10 && day <= time::days_in_month(year, month)
        }
        _ => false,
    }
}

fn is_date_time(text: &str) -> bool {
    static CLOCK: OnceLock<Option<Regex>> = OnceLock::new();
    let mut parts = text.split(['T', 't']);
    let pattern = r"^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?([Zz]|[+-]\d\d:\d\d)$";
    parts.next().is_some_and(is_date) && parts.next().is_some_and(|clock| matches(&CLOCK, pattern, clock))
}

fn fits_dns(text: &str) -> bool {
    text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

/// An address in which numbers may have leading zeros.
fn sloppy_ip(text: &str) -> Option<IpAddr> {
    let mut plain = String::new();
    for piece in text.split_inclusive(['.', ':']) {
        let trimmed = piece.trim_start_matches('0');
        if trimmed.len() < piece.len() && !trimmed.starts_with(|c: char| c.is_ascii_hexdigit()) {
            plain.push('0');
        }
        plain += trimmed;
    }
    ip::parse(&plain)
}

fn is_cidr(text: &str) -> bool {
    let (address, length) = text.split_once('/').unwrap_or_default();
    sloppy_ip(address)
        .zip(decimal(length))
        .is_some_and(|(ip, length)| length <= if ip.is_ipv4() { 32 } else { 128 })
}

/// `url.ParseRequestURI`, as a release's server has it.
#[doc(hidden)]
pub fn request_uri(release: Release, text: &str) -> Result<Url, String> {
    let strict = Strictness { colons: release.refuses_colons_in_http_hosts(), brackets: release.has_go_26() };
    Url::parse_request_uri_with(text, strict)
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        text.split(separator).all(|group| group.len() == width && is_hex(group))
            && matches!(text.split(separator).count() * width, 12 | 16 | 40)
    })
}

/// The version and variant digits of a UUID, whose hyphens are optional.
fn uuid_marks(text: &str) -> Option<(u32, u32)> {
    let (mut rest, mut first_digits) = (text, [0; 5]);
    for (first_digit, width) in first_digits.iter_mut().zip([8, 4, 4, 4, 12]) {
        let group;
        (group, rest) = rest.split_at_checked(width).filter(|(group, _)| is_hex(group))?;
        *first_digit = group.chars().next()?.to_digit(16)?;
        rest = rest.strip_prefix('-').filter(|_| width != 12).unwrap_or(rest);
    }
    rest.is_empty().then_some((first_digits[2], first_digits[3]))
}

fn is_isbn10(text: &str) -> bool {
    let digit = |place, c: char| if (place, c) == (10, 'X') { Some(10) } else { c.to_digit(10) };
    isbn_sum(text, 10, |place, c| Some(place * digit(place, c)?)).is_some_and(|sum| sum % 11 == 0)
}

fn is_isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |place, c| Some((3 - place % 2 * 2) * c.to_digit(10)?))
        .is_some_and(|sum| sum % 10 == 0)
}

fn isbn_sum(text: &str, length: usize, term: impl Fn(u32, char) -> Option<u32>) -> Option<u32> {
    let symbols = text.chars().filter(|&c| !c.is_ascii_whitespace() && c != '-');
    if symbols.clone().count() == length {
        (1..).zip(symbols).map(|(place, c)| term(place, c)).sum()
    } else {
        None
    }
}

fn is_credit_card(text: &str) -> bool {
    static ISSUERS: OnceLock<Option<Regex>> = OnceLock::new();
    let pattern =
        r"^((4...|5[1-5]..|6011|65..|35..).{12}|4.{12}|(3[47]..|2131|1800).{11}|3(0[0-5]|[68].).{11})$";
    let digits = text.replace(|c: char| !c.is_ascii_digit(), "");
    let weighted =
        digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| (digit - b'0') * weight);
    matches(&ISSUERS, pattern, &digits) && weighted.map(|term| term / 10 + term % 10).sum::<u8>() % 10 == 0
}

fn is_rgb(text: &str) -> bool {
    let channels =
        text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default().split(',');
    let is_channel = |text: &str| {
        decimal(text).is_some_and(|level| level <= 255) && (text == "0" || !text.starts_with('0'))
    };
    channels.clone().count() == 3 && channels.map(str::trim_ascii).all(is_channel)
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn decimal(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| !text.starts_with(['+', '-']))
}

#[cfg(test)]
mod tests {
    use super::{FORMATS, Format};

    #[test]
    fn each_example_has_its_format() {
        for format in FORMATS {
            assert!(Format::named(format.name).unwrap().accepts(format.example), "{}", format.name);
        }
    }
}
