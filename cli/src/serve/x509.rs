//! The parts of a certificate that rustls does not show: who it names, and who signed it.

use std::net::IpAddr;

use rustls_pki_types::SignatureVerificationAlgorithm;
use yasna::{ASN1Error, ASN1ErrorKind, ASN1Result, BERReader, Tag};

const COMMON_NAME: [u64; 4] = [2, 5, 4, 3];
const ORGANIZATION: [u64; 4] = [2, 5, 4, 10];
const SUBJECT_ALTERNATIVE_NAME: [u64; 4] = [2, 5, 29, 17];
const RSA: [u64; 7] = [1, 2, 840, 113_549, 1, 1, 1];

#[derive(Default)]
pub struct Certificate {
    pub issuer: Name,
    pub subject: Name,
    pub dns_names: Vec<String>,
    pub addresses: Vec<IpAddr>,
    pub has_rsa_key: bool,
    public_key: Vec<u8>,
    signed: Vec<u8>,
    signature_algorithm: Vec<u8>,
    signature: Vec<u8>,
}

#[derive(Default, PartialEq)]
pub struct Name {
    pub common_name: String,
    pub organizations: Vec<String>,
}

impl Certificate {
    pub fn parse(der: &[u8]) -> Option<Certificate> {
        let mut certificate = Certificate::default();
        parse(der, |reader| {
            reader.read_sequence(|parts| {
                certificate.signed = parts.next().read_der()?;
                certificate.signature_algorithm = parts.next().read_tagged_der()?.value().to_vec();
                certificate.signature = parts.next().read_bitvec_bytes()?.0;
                Ok(())
            })
        })
        .ok()?;
        parse(&certificate.signed.clone(), |reader| certificate.read_signed_part(reader)).ok()?;
        Some(certificate)
    }

    pub fn is_signed_by(
        &self,
        issuer: &Certificate,
        algorithms: &[&dyn SignatureVerificationAlgorithm],
    ) -> bool {
        algorithms.iter().any(|algorithm| {
            *algorithm.signature_alg_id() == *self.signature_algorithm
                && algorithm.verify_signature(&issuer.public_key, &self.signed, &self.signature).is_ok()
        })
    }

    /// `TBSCertificate` of RFC 5280.
    fn read_signed_part(&mut self, reader: BERReader) -> ASN1Result<()> {
        reader.read_sequence(|fields| {
            let _version = fields
                .read_optional(|field| field.read_tagged(Tag::context(0), |tagged| tagged.read_u8()))?;
            let _serial_number = fields.next().read_der()?;
            let _signature_algorithm = fields.next().read_der()?;
            self.issuer = Name::read(fields.next())?;
            let _validity = fields.next().read_der()?;
            self.subject = Name::read(fields.next())?;
            self.read_public_key(fields.next())?;
            fields.read_optional(|field| {
                field.read_tagged(Tag::context(3), |list| {
                    list.read_sequence_of(|item| self.read_extension(item))
                })
            })?;
            Ok(())
        })
    }

    fn read_public_key(&mut self, reader: BERReader) -> ASN1Result<()> {
        reader.read_sequence(|fields| {
            fields.next().read_sequence(|algorithm| {
                self.has_rsa_key = *algorithm.next().read_oid()?.components() == RSA;
                algorithm.read_optional(|parameters| parameters.read_der())
            })?;
            self.public_key = fields.next().read_bitvec_bytes()?.0;
            Ok(())
        })
    }

    fn read_extension(&mut self, reader: BERReader) -> ASN1Result<()> {
        reader.read_sequence(|fields| {
            let kind = fields.next().read_oid()?;
            let _is_critical = fields.read_optional(|field| field.read_bool())?;
            let value = fields.next().read_bytes()?;
            if *kind.components() != SUBJECT_ALTERNATIVE_NAME {
                return Ok(());
            }
            let names = parse(&value, |list| list.collect_sequence_of(|name| name.read_tagged_der()))?;
            for name in names {
                if name.tag() == Tag::context(2) {
                    self.dns_names.push(String::from_utf8_lossy(name.value()).into());
                } else if name.tag() == Tag::context(7) {
                    self.addresses.extend(<[u8; 4]>::try_from(name.value()).map(IpAddr::from));
                    self.addresses.extend(<[u8; 16]>::try_from(name.value()).map(IpAddr::from));
                }
            }
            Ok(())
        })
    }
}

impl Name {
    fn read(reader: BERReader) -> ASN1Result<Name> {
        let mut name = Name::default();
        reader.read_sequence_of(|set| set.read_set_of(|attribute| name.read_attribute(attribute)))?;
        Ok(name)
    }

    fn read_attribute(&mut self, reader: BERReader) -> ASN1Result<()> {
        reader.read_sequence(|fields| {
            let kind = fields.next().read_oid()?;
            let text = String::from_utf8_lossy(fields.next().read_tagged_der()?.value()).into_owned();
            if *kind.components() == COMMON_NAME {
                self.common_name = text;
            } else if *kind.components() == ORGANIZATION {
                self.organizations.push(text);
            }
            Ok(())
        })
    }
}

/// yasna adds the length of what it skips to its position unchecked, so a huge one could send it round for ever.
fn parse<T>(der: &[u8], read: impl FnOnce(BERReader) -> ASN1Result<T>) -> ASN1Result<T> {
    check_lengths(der, 0).ok_or(ASN1Error::new(ASN1ErrorKind::Invalid))?;
    yasna::parse_ber(der, read)
}

/// Each value must have a tag of one byte and a definite length, and end within its parent.
fn check_lengths(mut der: &[u8], depth: usize) -> Option<()> {
    const MAX_DEPTH: usize = 32;
    const CONSTRUCTED: u8 = 0x20;
    const LONG_TAG: u8 = 0x1f;
    while !der.is_empty() {
        let (tag, length, rest) = match *der {
            [tag, length @ 0..=0x7f, ref rest @ ..] => (tag, u32::from(length), rest),
            [tag, form @ 0x81..=0x84, ref rest @ ..] => {
                let (digits, rest) = rest.split_at_checked(usize::from(form - 0x80))?;
                (tag, digits.iter().fold(0, |length, digit| length << 8 | u32::from(*digit)), rest)
            }
            _ => return None,
        };
        let (contents, rest) = rest.split_at_checked(length as usize)?;
        if tag & LONG_TAG == LONG_TAG || depth > MAX_DEPTH {
            return None;
        }
        if tag & CONSTRUCTED != 0 {
            check_lengths(contents, depth + 1)?;
        }
        der = rest;
    }
    Some(())
}
