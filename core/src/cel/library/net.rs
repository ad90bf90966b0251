//! IP addresses and networks, read strictly, with the errors of Go's `netip`.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::{Args, Function, function};
use crate::cel::cost::Cost::*;
use crate::cel::cost::Yields;
use crate::cel::value::{Error, Opaque, Outcome, Val};
use crate::text::go::quote;

const CIDR_PROBLEM: &str = "network address parse error during conversion from string";

pub static FUNCTIONS: [Function; 12] = [
    function("ip", "(string) net.IP", Scan(Yields::Unknown), |args| {
        Ok(Opaque::Ip(parse_ip(args.text(0)?)?).into())
    }),
    function("isIP", "(string) bool", Scan(Yields::Unknown), |args| {
        Ok(parse_ip(args.text(0)?).is_ok().into())
    }),
    function("ip.isCanonical", "(string) bool", TwoScans, |args| {
        Ok((parse_ip(args.text(0)?)?.to_string() == args.text(0)?).into())
    }),
    function("family", "net.IP.() int", Unit, |args| {
        Ok(Val::Int(if ip(args, 0)?.is_ipv4() { 4 } else { 6 }))
    }),
    function(
        "isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast",
        "net.IP.() bool",
        Unit,
        classify,
    ),
    function("cidr", "(string) net.CIDR", Scan(Yields::Unknown), |args| {
        Ok(Opaque::Cidr(parse_cidr(args.text(0)?)?).into())
    }),
    function("isCIDR", "(string) bool", Scan(Yields::Unknown), |args| {
        Ok(parse_cidr(args.text(0)?).is_ok().into())
    }),
    function("containsIP", "net.CIDR.(T) bool for string net.IP", Network(4), |args| {
        let network = cidr(args, 0)?;
        let address =
            args.text(1).map_or_else(|_| ip(args, 1), |text| parse_ip(text).or(Err(Error::NoOverload)))?;
        Ok(network.contains(address).into())
    }),
    function("containsCIDR", "net.CIDR.(T) bool for string net.CIDR", Network(7), |args| {
        let network = cidr(args, 0)?;
        let other = args.text(1).map_or_else(|_| cidr(args, 1), |text| Ok(parse_cidr(text)?))?;
        Ok((network.bits <= other.bits && network.contains(other.address)).into())
    }),
    function("ip", "net.CIDR.() net.IP", Unit, |args| Ok(Opaque::Ip(cidr(args, 0)?.address).into())),
    function("prefixLength", "net.CIDR.() int", Unit, |args| Ok(Val::Int(cidr(args, 0)?.bits.into()))),
    function("masked", "net.CIDR.() net.CIDR", Unit, |args| Ok(Opaque::Cidr(cidr(args, 0)?.masked()).into())),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Cidr {
    address: IpAddr,
    pub bits: u32,
}

impl Cidr {
    fn masked(self) -> Self {
        let host = u128::MAX.checked_shr(self.bits).unwrap_or(0);
        let address = match self.address {
            IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & !(host >> 96) as u32).into(),
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & !host).into(),
        };
        Self { address, ..self }
    }

    fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.bits)
    }
}

fn ip(args: &Args, index: usize) -> Result<IpAddr, Error> {
    if let Opaque::Ip(address) = args.opaque(index)? { Ok(*address) } else { Err(Error::WrongArguments) }
}

fn cidr(args: &Args, index: usize) -> Result<Cidr, Error> {
    if let Opaque::Cidr(cidr) = args.opaque(index)? { Ok(*cidr) } else { Err(Error::WrongArguments) }
}

fn classify<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let address = ip(args, 0)?;
    let (is_local_unicast, is_local_multicast) = match address {
        IpAddr::V4(address) => (address.is_link_local(), matches!(address.octets(), [224, 0, 0, _])),
        IpAddr::V6(address) => (address.is_unicast_link_local(), address.segments()[0] & 0xff0f == 0xff02),
    };
    let is_special = address.is_unspecified() || address.is_loopback() || address == Ipv4Addr::BROADCAST;
    Ok(Val::Bool(match args.name {
        "isUnspecified" => address.is_unspecified(),
        "isLoopback" => address.is_loopback(),
        "isLinkLocalMulticast" => is_local_multicast,
        "isLinkLocalUnicast" => is_local_unicast,
        _ => !is_special && !is_local_unicast && !address.is_multicast(),
    }))
}

fn parse_ip(text: &str) -> Result<IpAddr, String> {
    let address = parse_address(text).map_err(|problem| {
        format!("IP Address {} parse error during conversion from string: {problem}", quote(text))
    })?;
    if text.contains('%') {
        return Err(format!("IP address {} with zone value is not allowed", quote(text)));
    }
    unmapped(address, text)
}

fn parse_cidr(text: &str) -> Result<Cidr, String> {
    let refuse = |problem: &str| {
        format!("{CIDR_PROBLEM}: {CIDR_PROBLEM}: netip.ParsePrefix({}): {problem}", quote(text))
    };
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
    Ok(Cidr {
        address: unmapped(address, text).map_err(|problem| format!("{CIDR_PROBLEM}: {problem}"))?,
        bits: bits as u32,
    })
}

fn unmapped(address: IpAddr, text: &str) -> Result<IpAddr, String> {
    if address.to_canonical() == address {
        Ok(address)
    } else {
        Err(format!("IPv4-mapped IPv6 address {} is not allowed", quote(text)))
    }
}

/// What is wrong, and the text from there on if the message shows it.
type Problem<'t> = (&'static str, &'t str);

fn parse_address(text: &str) -> Result<IpAddr, String> {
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

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len()))
}

fn parse_v4(text: &str) -> Result<[u8; 4], Problem<'_>> {
    let (mut octets, mut rest) = (Vec::new(), text);
    loop {
        let (digits, after) = split_digits(rest, 10);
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
        let (digits, after) = split_digits(rest, 16);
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
        (Some(gap), missing) => (0..missing).for_each(|_| bytes.insert(gap, 0)),
        (None, _) => {}
    }
    bytes.try_into().or(Err(("address string too short", "")))
}
