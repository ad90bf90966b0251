//! The forms of the strings that only built-in kinds have: ports, hosts, addresses, paths and percentages.
//!
//! Mirrors `k8s.io/apimachinery/pkg/util/validation`: `IsValidPortName`, `IsValidIPForLegacyField` and their like.

use std::net::IpAddr;

use super::check::{At, NEGATIVE};
use api::Release;
use api::names::{self, NameCheck};
use text::ip::{self, Cidr};

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];

fn broken(rules: &[(bool, &str)]) -> Vec<String> {
    rules.iter().filter(|(is_broken, _)| *is_broken).map(|(_, rule)| (*rule).into()).collect()
}

/// Whether the text is not empty, and has only lower-case letters, digits and those other characters.
pub fn is_made_of(text: &str, others: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || others.contains(c))
}

/// As [`is_made_of`], with the other characters only inside.
pub fn is_word_with(text: &str, inside: &str) -> bool {
    is_made_of(text, inside) && text.trim_matches(|c| inside.contains(c)) == text
}

pub fn port_name(name: &str) -> Vec<String> {
    broken(&[
        (name.len() > 15, "must be no more than 15 characters"),
        (!is_made_of(name, "-"), "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
        (!name.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (name.contains("--"), "must not contain consecutive hyphens"),
        (name.starts_with('-') || name.ends_with('-'), "must not begin or end with a hyphen"),
    ])
}

pub fn service_name(release: Release) -> NameCheck {
    if release.allows_digit_first_in_service_names() { names::dns1123_label } else { names::dns1035_label }
}

pub fn variable_name(name: &str) -> Vec<String> {
    let is_valid = name.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'=');
    broken(&[(
        !is_valid,
        "a valid environment variable name must consist only of printable ASCII characters other than '='",
    )])
}

pub fn header_name(name: &str) -> Vec<String> {
    if is_made_of(&name.to_ascii_lowercase(), "-") {
        return Vec::new();
    }
    let rule = "a valid HTTP header must consist of alphanumeric characters or '-'";
    vec![names::regex_error(rule, "[-A-Za-z0-9]+", &["X-Header-Name"])]
}

/// A subdomain, whose first label may be `*`.
pub fn host(name: &str) -> Vec<String> {
    if !name.contains('*') {
        return names::dns1123_subdomain(name);
    }
    let mut problems = names::too_long(name, 253);
    if !name.strip_prefix("*.").is_some_and(|rest| rest.split('.').all(|label| is_word_with(label, "-"))) {
        problems.push(names::regex_error(
            "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of \
             lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
            r"\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*",
            &["*.example.com"],
        ));
    }
    problems
}

pub fn search_domain(name: &str) -> Vec<String> {
    let mut problems = names::too_long(name, 253);
    if !name.split('.').all(|label| is_word_with(label.strip_prefix('_').unwrap_or(label), "-_")) {
        problems.push(names::regex_error(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.', and \
             must start and end with an alphanumeric character",
            r"_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\._?[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*",
            &["example.com"],
        ));
    }
    problems
}

/// As in `acme.io/foo`.
pub fn check_domain_prefixed_path(field: &At) {
    if !field.required("") {
        return;
    }
    let Some((domain, path)) = field.text().split_once('/').filter(|(a, b)| !a.is_empty() && !b.is_empty())
    else {
        return field.invalid(r#"must be a domain-prefixed path (such as "acme.io/foo")"#);
    };
    field.showing(&domain.into()).is_named(names::dns1123_subdomain);
    if !is_made_of(&path.to_ascii_lowercase(), "/-._~%!$&'()*+,;=:") {
        field.invalid_as(path, &names::regex_error("Invalid path", r"[A-Za-z0-9/\-._~%!$&'()*+,;=:]+", &[]));
    }
}

pub fn no_backsteps(path: &str) -> Vec<String> {
    broken(&[(path.split('/').any(|part| part == ".."), "must not contain '..'")])
}

/// A path that stays below where it starts.
pub fn descending_path(path: &str) -> Vec<String> {
    [broken(&[(path.starts_with('/'), "must be a relative path")]), no_backsteps(path)].concat()
}

/// A file in a volume. The kubelet keeps names that start with `..` for itself.
pub fn file_path(path: &str) -> Vec<String> {
    let is_reserved = path.starts_with("..") && !path.starts_with("../");
    [descending_path(path), broken(&[(is_reserved, "must not start with '..'")])].concat()
}

/// The older fields allow leading zeros, and read IPv4 inside IPv6 as IPv4.
pub fn lenient_address(text: &str) -> Option<IpAddr> {
    if text.contains(':') {
        return ip::parse(text).map(|address| address.to_canonical());
    }
    let octets: Option<Vec<u8>> = text.split('.').map(digits).collect();
    <[u8; 4]>::try_from(octets?).ok().map(IpAddr::from)
}

pub fn lenient_network(text: &str) -> Option<Cidr> {
    let (address, bits) = text.split_once('/')?;
    let network = Cidr { address: lenient_address(address)?, bits: digits(bits)? };
    (network.bits <= if network.address.is_ipv4() { 32 } else { 128 }).then_some(network)
}

fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn address(text: &str) -> Vec<String> {
    broken(&[(
        lenient_address(text).is_none(),
        "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)",
    )])
}

/// `IsValidIPForLegacyField`. Newer releases refuse what programs read in different ways.
pub fn check_address(field: &At) {
    if !field.passes(&|| field.is_named(address)) || !field.release().refuses_ambiguous_addresses() {
        return;
    }
    match field.text().parse::<IpAddr>() {
        Err(_) => field.invalid("must not have leading 0s"),
        Ok(address) if address != address.to_canonical() => {
            field.invalid("must not be an IPv4-mapped IPv6 address")
        }
        Ok(_) => {}
    }
}

/// `IsValidCIDRForLegacyField`, which is strict where [`check_address`] is.
pub fn check_network(field: &At) {
    let Some(Cidr { bits, .. }) = lenient_network(field.text()) else {
        return field.invalid_text("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
    };
    if !field.release().refuses_ambiguous_addresses() {
        return;
    }
    let address =
        field.text().strip_suffix(&format!("/{bits}")).and_then(|address| address.parse::<IpAddr>().ok());
    let host_bits = match address {
        None => return field.invalid("must not have leading 0s in IP or prefix length"),
        Some(address) if address != address.to_canonical() => {
            return field.invalid("must not have an IPv4-mapped IPv6 address");
        }
        Some(IpAddr::V4(address)) => address.to_bits().unbounded_shl(bits).into(),
        Some(IpAddr::V6(address)) => address.to_bits().unbounded_shl(bits),
    };
    if host_bits != 0 {
        field.invalid("must not have bits set beyond the prefix length");
    }
}

/// An address that other hosts could reach. `ValidateEndpointIP` of `pkg/apis/core/validation`.
pub fn endpoint_address(text: &str) -> Vec<String> {
    let Some(address) = lenient_address(text) else { return vec!["must be a valid IP address".into()] };
    let (is_link_local, is_link_local_multicast) = match address {
        IpAddr::V4(address) => (address.is_link_local(), address.octets().starts_with(&[224, 0, 0])),
        IpAddr::V6(address) => (address.is_unicast_link_local(), address.segments()[0] & 0xff0f == 0xff02),
    };
    broken(&[
        (address.is_unspecified(), &format!("may not be unspecified ({text})")),
        (address.is_loopback(), "may not be in the loopback range (127.0.0.0/8, ::1/128)"),
        (is_link_local, "may not be in the link-local range (169.254.0.0/16, fe80::/10)"),
        (is_link_local_multicast, "may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)"),
    ])
}

/// A number of pods, or a percentage of them.
pub fn check_count_or_percentage(amount: &At) {
    if amount.number() < 0 {
        amount.invalid(NEGATIVE);
    } else if amount.value.is_string() && percentage(amount).is_none() {
        let rule = "a valid percent string must be a numeric string followed by an ending '%'";
        amount.invalid(&names::regex_error(rule, "[0-9]+%", &["1%", "93%"]));
    }
}

/// As [`check_count_or_percentage`], of at most all pods.
pub fn check_share(amount: &At) {
    check_count_or_percentage(amount);
    if percentage(amount).is_some_and(|percent| percent > 100.0) {
        amount.invalid("must not be greater than 100%");
    }
}

/// Go reads a string that is neither a percentage nor a number as zero.
pub fn is_zero_share(amount: &At) -> bool {
    amount.number() == 0
        && percentage(amount).unwrap_or(0.0) == 0.0
        && amount.text().parse::<i64>().unwrap_or(0) == 0
}

fn percentage(amount: &At) -> Option<f64> {
    digits(amount.text().strip_suffix('%')?)
}
