//! IP addresses and networks, read strictly, with the errors of Go's `netip`.
//!
//! Mirrors `ParseAddr` and `ParsePrefix` in net/netip.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::go::quote;
use super::scan::{split_digits, split_while};

#[derive(Clone, Copy, PartialEq)]
pub struct Cidr {
    pub address: IpAddr,
    pub bits: u32,
}

impl Cidr {
    pub fn parse(text: &str) -> Result<Self, String> {
        let refuse = |problem: &str| format!("netip.ParsePrefix({}): {problem}", quote(text));
        let (written, length) = text.rsplit_once('/').ok_or_else(|| refuse("no '/'"))?;
        let address = parse_address(written).map_err(|problem| refuse(&problem))?;
        if written.contains('%') {
            return Err(refuse("IPv6 zones cannot be present in a prefix"));
        }
        let bits =
            length.parse::<i64>().ok().filter(|_| length.len() == 1 || !length.starts_with(['+', '-', '0']));
        let bits = bits.ok_or_else(|| refuse(&format!("bad bits after slash: {}", quote(length))))?;
        if bits > if address.is_ipv4() { 32 } else { 128 } {
            return Err(refuse("prefix length out of range"));
        }
        Ok(Self { address, bits: bits as u32 })
    }

    pub fn masked(self) -> Self {
        let host = u128::MAX.checked_shr(self.bits).unwrap_or(0);
        let address = match self.address {
            IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & !(host >> 96) as u32).into(),
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & !host).into(),
        };
        Self { address, ..self }
    }

    pub fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.bits)
    }
}

/// What is wrong, and the text from there on if the message shows it.
type Problem<'t> = (&'static str, &'t str);

/// An address that has no zone.
pub fn parse(text: &str) -> Option<IpAddr> {
    parse_address(text).ok().filter(|_| !text.contains('%'))
}

/// A zone, as in `fe80::1%eth0`, is dropped.
pub fn parse_address(text: &str) -> Result<IpAddr, String> {
    let address = match text.bytes().find(|c| b".:%".contains(c)) {
        Some(b'.') => parse_v4(text).map(IpAddr::from),
        Some(b':') => match text.split_once('%') {
            Some((_, "")) => Err(("zone must be a non-empty string", "")),
            zoned => parse_v6(zoned.map_or(text, |(address, _)| address)).map(IpAddr::from),
        },
        Some(_) => Err(("missing IPv6 address", "")),
        None => Err(("unable to parse IP", "")),
    };
    address.map_err(|(problem, rest)| {
        let place = if rest.is_empty() { String::new() } else { format!(" (at {})", quote(rest)) };
        format!("ParseAddr({}): {problem}{place}", quote(text))
    })
}

fn parse_v4(text: &str) -> Result<[u8; 4], Problem<'_>> {
    let mut octets = Vec::new();
    let mut rest = text;
    loop {
        let (digits, after) = split_digits(rest);
        if digits.len() > 1 && digits.starts_with('0') {
            return Err(("IPv4 field has octet with leading zero", ""));
        }
        if !digits.is_empty() {
            octets.push(digits.parse().or(Err(("IPv4 field has value >255", "")))?);
        }
        rest = match after.strip_prefix('.') {
            None if after.is_empty() => return octets.try_into().or(Err(("IPv4 address too short", ""))),
            None => return Err(("unexpected character", after)),
            Some(next) if digits.is_empty() || next.is_empty() => {
                return Err(("IPv4 field must have at least one digit", after));
            }
            Some(_) if octets.len() == 4 => return Err(("IPv4 address too long", "")),
            Some(next) => next,
        };
    }
}

fn parse_v6(text: &str) -> Result<[u8; 16], Problem<'_>> {
    let mut bytes: Vec<u8> = Vec::new();
    let (mut gap, mut rest) = text.strip_prefix("::").map_or((None, text), |rest| (Some(0), rest));
    while !rest.is_empty() && bytes.len() < 16 {
        let (digits, after) = split_while(rest, |c| c.is_ascii_hexdigit());
        match digits.len() {
            0 => return Err(("each colon-separated field must have at least one digit", rest)),
            5.. => return Err(("each group must have 4 or less digits", rest)),
            _ if !after.starts_with('.') => {
                bytes.extend(u16::from_str_radix(digits, 16).unwrap_or(0).to_be_bytes())
            }
            _ if gap.is_none() && bytes.len() != 12 => {
                return Err(("embedded IPv4 address must replace the final 2 fields of the address", rest));
            }
            _ if bytes.len() > 12 => {
                return Err(("too many hex fields to fit an embedded IPv4 at the end of the address", rest));
            }
            _ => {
                bytes.extend(parse_v4(std::mem::take(&mut rest))?);
                break;
            }
        }
        rest = match after.strip_prefix(':') {
            None if after.is_empty() => after,
            None => return Err(("unexpected character, want colon", after)),
            Some("") => return Err(("colon must be followed by more characters", after)),
            Some(next) => match next.strip_prefix(':') {
                Some(_) if gap.replace(bytes.len()).is_some() => {
                    return Err(("multiple :: in address", next));
                }
                after_gap => after_gap.unwrap_or(next),
            },
        };
    }
    match (gap, 16 - bytes.len()) {
        _ if !rest.is_empty() => return Err(("trailing garbage after address", rest)),
        (Some(_), 0) => return Err(("the :: must expand to at least one field of zeros", "")),
        (Some(gap), missing) => {
            for _ in 0..missing {
                bytes.insert(gap, 0);
            }
        }
        (None, _) => {}
    }
    bytes.try_into().or(Err(("address string too short", "")))
}
