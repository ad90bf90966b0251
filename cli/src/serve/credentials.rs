//! A certificate and a token that live as long as the process, and the kubeconfig that holds them.

use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail};
use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};
use serde_json::{Value, json};
use tempfile::TempPath;
use text::base64;
use text::json::ValueExt;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

/// Marks a kubeconfig as ours, and so as safe to replace. It survives kubectl's rewriting, as no comment would.
const EXTENSION: &str = "crd-playground";

/// The name of the cluster, user and context, as kind has them.
const NAME: &str = "kind-kind";

pub struct Credentials {
    pub tls: TlsAcceptor,
    certificate: String,
    token: String,
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).map_err(|_| anyhow!("the system has no source of randomness"))?;
    Ok(bytes)
}

impl Credentials {
    pub fn generate() -> Result<Credentials> {
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".into(), "localhost".into()])?;
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        #[expect(
            deprecated,
            reason = "loopback traffic needs no post-quantum key exchange, and ring builds anywhere"
        )]
        let provider = tokio_rustls::rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![own.cert.der().clone()], key.into())?;
        let token = random::<32>()?.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Credentials { tls: Arc::new(config).into(), certificate: own.cert.pem(), token })
    }

    /// Compares digests, so that the time taken says nothing about the token.
    pub fn admit(&self, authorization: &str) -> bool {
        let offered =
            authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        offered.is_some_and(|(_, token)| {
            digest(&SHA256, token.as_bytes()).as_ref() == digest(&SHA256, self.token.as_bytes()).as_ref()
        })
    }

    /// The file appears whole, only its owner can read it, and dropping the result removes it.
    pub fn write_kubeconfig(&self, path: Option<&Path>, address: SocketAddr) -> Result<TempPath> {
        let path = path.map(std::path::absolute).transpose()?;
        let folder = path.as_deref().and_then(Path::parent).map_or_else(std::env::temp_dir, PathBuf::from);
        let cannot_write = || format!("cannot write a kubeconfig in {}", folder.display());
        let mut file = tempfile::Builder::new()
            .prefix("crd-playground-")
            .suffix(".yaml")
            .tempfile_in(&folder)
            .with_context(cannot_write)?;
        file.write_all(self.kubeconfig(address)?.as_bytes()).with_context(cannot_write)?;
        let Some(path) = path else { return Ok(file.into_temp_path()) };
        match fs::read_to_string(&path) {
            Ok(text) if text.is_empty() || is_only_ours(&text) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => bail!("{} exists and is not from an earlier run; name another file", path.display()),
        }
        file.persist(&path).with_context(cannot_write)?;
        Ok(TempPath::try_from_path(path)?)
    }

    fn kubeconfig(&self, address: SocketAddr) -> Result<String> {
        let cluster = json!({
            "server": format!("https://{address}"),
            "certificate-authority-data": base64::encode(self.certificate.as_bytes()),
        });
        Ok(serde_yaml::to_string(&json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": NAME,
            "clusters": [{ "name": NAME, "cluster": cluster }],
            "contexts": [{ "name": NAME, "context": { "cluster": NAME, "user": NAME } }],
            "users": [{ "name": NAME, "user": { "token": self.token } }],
            "extensions": [{ "name": EXTENSION, "extension": {} }],
        }))?)
    }
}

fn is_only_ours(kubeconfig: &str) -> bool {
    let Ok(config) = serde_yaml::from_str::<Value>(kubeconfig) else { return false };
    config["extensions"].items().iter().any(|extension| extension["name"] == EXTENSION)
        && config["clusters"].items().len() == 1
}
