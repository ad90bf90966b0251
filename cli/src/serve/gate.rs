//! Who gets in, and as whom.
//!
//! Mirrors `apiserver/pkg/authentication/request`: `x509.CommonNameUserConversion` and `anonymous`.

use std::sync::Arc;

use anyhow::Result;
use api::UserInfo;
use ring::digest::{SHA256, digest};
use tokio_rustls::rustls::RootCertStore;
use tokio_rustls::rustls::pki_types::{CertificateDer, UnixTime};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::server::danger::ClientCertVerifier;

use super::tls;
use super::x509::Certificate;

const ANONYMOUS: &str = "system:anonymous";

/// Service accounts' tokens are not its business: the cluster checks those.
#[derive(Default)]
pub struct Gate {
    administrator_token: Option<String>,
    authorities: Option<Arc<dyn ClientCertVerifier>>,
    admits_anonymous: bool,
}

/// What a connection's client certificate says.
pub enum Peer {
    Unnamed,
    Named(UserInfo),
    Untrusted,
}

impl Gate {
    pub fn for_token(token: String) -> Gate {
        Gate { administrator_token: Some(token), ..Gate::default() }
    }

    pub fn for_certificates(
        authorities: Vec<CertificateDer<'static>>,
        admits_anonymous: bool,
    ) -> Result<Gate> {
        let mut gate = Gate { admits_anonymous, ..Gate::default() };
        if !authorities.is_empty() {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(authorities);
            gate.authorities =
                Some(WebPkiClientVerifier::builder_with_provider(roots.into(), tls::provider()).build()?);
        }
        Ok(gate)
    }

    pub fn takes_certificates(&self) -> bool {
        self.authorities.is_some()
    }

    pub fn peer(&self, chain: &[CertificateDer]) -> Peer {
        let (Some(authorities), [own, intermediates @ ..]) = (&self.authorities, chain) else {
            return Peer::Unnamed;
        };
        let verified = authorities.verify_client_cert(own, intermediates, UnixTime::now());
        match verified.ok().and_then(|_| Certificate::parse(own)) {
            None => Peer::Untrusted,
            Some(Certificate { subject, .. }) if subject.common_name.is_empty() => Peer::Unnamed,
            Some(Certificate { subject, .. }) => {
                let mut user = UserInfo {
                    name: subject.common_name,
                    groups: subject.organizations,
                    ..UserInfo::default()
                };
                if !user.is_in(UserInfo::AUTHENTICATED) {
                    user.groups.push(UserInfo::AUTHENTICATED.into());
                }
                Peer::Named(user)
            }
        }
    }

    /// The user of a request with that `Authorization` header.
    pub fn user(&self, peer: &Peer, authorization: &str) -> Option<UserInfo> {
        match peer {
            Peer::Named(user) => Some(user.clone()),
            _ if self.is_administrator(authorization) => Some(UserInfo::admin()),
            Peer::Unnamed if self.admits_anonymous && authorization.is_empty() => {
                let mut user = UserInfo { name: ANONYMOUS.into(), ..UserInfo::default() };
                user.add_implied_groups();
                Some(user)
            }
            _ => None,
        }
    }

    /// Compares digests, so that the time taken says nothing about the token.
    fn is_administrator(&self, authorization: &str) -> bool {
        let (Some(token), Some((scheme, offered))) =
            (&self.administrator_token, authorization.split_once(' '))
        else {
            return false;
        };
        scheme.eq_ignore_ascii_case("bearer")
            && digest(&SHA256, offered.as_bytes()).as_ref() == digest(&SHA256, token.as_bytes()).as_ref()
    }
}
