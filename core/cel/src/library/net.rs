//! IP addresses and networks.
//!
//! Mirrors `IP` and `CIDR` in k8s.io/apiserver/pkg/cel/library.

use std::net::{IpAddr, Ipv4Addr};

use super::{Args, Function, function, global, method};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use text::go::quote;
use text::ip::{Cidr, parse_address};

const CIDR_PROBLEM: &str = "network address parse error during conversion from string";

pub static FUNCTIONS: [Function; 12] = [
    function(&["ip"], &[global(&[STRING], IP)], Scan, |args| Ok(Opaque::Ip(parse_ip(args.text(0)?)?).into())),
    function(&["isIP"], &[global(&[STRING], BOOL)], Scan, |args| Ok(parse_ip(args.text(0)?).is_ok().into())),
    function(&["ip.isCanonical"], &[global(&[STRING], BOOL)], TwoScans, |args| {
        Ok((parse_ip(args.text(0)?)?.to_string() == args.text(0)?).into())
    }),
    function(&["family"], &[method(IP, &[], INT)], Unit, |args| {
        Ok(Val::Int(if ip(args, 0)?.is_ipv4() { 4 } else { 6 }))
    }),
    function(
        &["isUnspecified", "isLoopback", "isLinkLocalMulticast", "isLinkLocalUnicast", "isGlobalUnicast"],
        &[method(IP, &[], BOOL)],
        Unit,
        classify,
    ),
    function(&["cidr"], &[global(&[STRING], CIDR)], Scan, |args| {
        Ok(Opaque::Cidr(parse_cidr(args.text(0)?)?).into())
    }),
    function(&["isCIDR"], &[global(&[STRING], BOOL)], Scan, |args| {
        Ok(parse_cidr(args.text(0)?).is_ok().into())
    }),
    function(&["containsIP"], &[method(CIDR, &[T], BOOL)], Network(4), |args| {
        let network = cidr(args, 0)?;
        let address =
            args.text(1).map_or_else(|_| ip(args, 1), |text| parse_ip(text).or(Err(Error::NoOverload)))?;
        Ok(network.contains(address).into())
    })
    .for_each_type(&[STRING, IP]),
    function(&["containsCIDR"], &[method(CIDR, &[T], BOOL)], Network(7), |args| {
        let network = cidr(args, 0)?;
        let other = args.text(1).map_or_else(|_| cidr(args, 1), |text| Ok(parse_cidr(text)?))?;
        Ok((network.bits <= other.bits && network.contains(other.address)).into())
    })
    .for_each_type(&[STRING, CIDR]),
    function(&["ip"], &[method(CIDR, &[], IP)], Unit, |args| Ok(Opaque::Ip(cidr(args, 0)?.address).into())),
    function(&["prefixLength"], &[method(CIDR, &[], INT)], Unit, |args| {
        Ok(Val::Int(cidr(args, 0)?.bits.into()))
    }),
    function(&["masked"], &[method(CIDR, &[], CIDR)], Unit, |args| {
        Ok(Opaque::Cidr(cidr(args, 0)?.masked()).into())
    }),
];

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
    let cidr = Cidr::parse(text).map_err(|problem| format!("{CIDR_PROBLEM}: {CIDR_PROBLEM}: {problem}"))?;
    unmapped(cidr.address, text).map(|_| cidr).map_err(|problem| format!("{CIDR_PROBLEM}: {problem}"))
}

fn unmapped(address: IpAddr, text: &str) -> Result<IpAddr, String> {
    if address.to_canonical() == address {
        Ok(address)
    } else {
        Err(format!("IPv4-mapped IPv6 address {} is not allowed", quote(text)))
    }
}
