//! Verifies a webhook's certificate against its `caBundle`, with Go's rules and Go's complaints.
//!
//! Mirrors `crypto/x509`: `Certificate.Verify`, `HostnameError` and `UnknownAuthorityError`.

use std::sync::Arc;

use text::go::quote;
use text::time::Time;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use crate::serve::tls;
use crate::serve::x509::Certificate;

/// An empty bundle trusts nobody: no public authority signs for loopback.
pub fn connector(ca_bundle: &[u8]) -> Result<TlsConnector, String> {
    let bundle: Vec<_> = CertificateDer::pem_slice_iter(ca_bundle).flatten().collect();
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(bundle.clone());
    if roots.is_empty() && !ca_bundle.is_empty() {
        let why = match bundle.as_slice() {
            [] => "unable to parse bytes as PEM block",
            _ => "failed to parse certificate: x509: malformed certificate",
        };
        return Err(format!("unable to load root certificates: {why}"));
    }
    let provider = tls::provider();
    let trust = Trust { bundle, roots, algorithms: provider.signature_verification_algorithms };
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(trust))
        .with_no_client_auth();
    Ok(Arc::new(config).into())
}

#[derive(Debug)]
struct Trust {
    bundle: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Trust {
    /// Go looks at the dates, then at the name, and then at the authority.
    fn verify(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        now: UnixTime,
    ) -> Result<(), String> {
        let (Ok(parsed), Some(certificate)) = (ParsedCertificate::try_from(own), Certificate::parse(own))
        else {
            return Err("malformed certificate".into());
        };
        let chain = verify_server_cert_signed_by_trust_anchor(
            &parsed,
            &self.roots,
            intermediates,
            now,
            self.algorithms.all,
        );
        let problem = match chain {
            Ok(()) => None,
            Err(Error::InvalidCertificate(problem)) => Some(problem),
            Err(_) => Some(CertificateError::UnknownIssuer),
        };
        match problem {
            Some(CertificateError::ExpiredContext { not_after, .. }) => {
                return Err(out_of_date(now, "after", not_after));
            }
            Some(CertificateError::NotValidYetContext { not_before, .. }) => {
                return Err(out_of_date(now, "before", not_before));
            }
            _ => {}
        }
        verify_server_name(&parsed, name).map_err(|_| wrong_name(&certificate, name))?;

        let mut authorities = self.bundle.iter().filter_map(|authority| Certificate::parse(authority));
        let issuer = authorities.find(|authority| authority.subject == certificate.issuer);
        match (problem, issuer) {
            (None, _) => Ok(()),
            (Some(CertificateError::InvalidPurposeContext { .. }), _) => {
                Err("certificate specifies an incompatible key usage".into())
            }
            _ if self.bundle.iter().any(|trusted| trusted == own) => Ok(()),
            // webpki lets no authority's certificate serve. Go does, and those of kopf and of `openssl req -x509` are such.
            (Some(CertificateError::Other(_)), Some(issuer))
                if certificate.is_signed_by(&issuer, self.algorithms.all) =>
            {
                Ok(())
            }
            (_, issuer) => Err(unknown_authority(issuer)),
        }
    }
}

fn out_of_date(now: UnixTime, relation: &str, limit: UnixTime) -> String {
    let [now, limit] = [now, limit].map(|time| Time(time.as_secs().cast_signed().saturating_mul(1000)));
    format!("certificate has expired or is not yet valid: current time {now} is {relation} {limit}")
}

fn wrong_name(certificate: &Certificate, name: &ServerName) -> String {
    let host = name.to_str();
    let is_address = matches!(name, ServerName::IpAddress(_));
    let valid = if is_address {
        certificate.addresses.iter().map(ToString::to_string).collect()
    } else {
        certificate.dns_names.clone()
    };
    if !valid.is_empty() {
        format!("certificate is valid for {}, not {host}", valid.join(", "))
    } else if is_address {
        format!("cannot validate certificate for {host} because it doesn't contain any IP SANs")
    } else if certificate.addresses.is_empty() && certificate.subject.common_name == host {
        "certificate relies on legacy Common Name field, use SANs instead".into()
    } else {
        format!("certificate is not valid for any names, but wanted to match {host}")
    }
}

/// `namesake` is an authority with the issuer's name and another key.
fn unknown_authority(namesake: Option<Certificate>) -> String {
    let message = "certificate signed by unknown authority";
    let Some(authority) = namesake else { return message.into() };
    let why = if authority.has_rsa_key {
        "crypto/rsa: verification error"
    } else {
        "x509: ECDSA verification failure"
    };
    format!(
        "{message} (possibly because of {} while trying to verify candidate authority certificate {})",
        quote(why),
        quote(&authority.subject.common_name)
    )
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.verify(own, intermediates, name, now).map_err(Error::General)?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
