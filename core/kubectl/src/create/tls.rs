//! `kubectl create secret tls`. The files' PEM blocks are checked, and not whether the key fits the certificate.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `CreateSecretTLSOptions.Run`, and Go's `tls.X509KeyPair`.

use serde_json::json;

use super::{FLAGS, draft, submit};
use crate::error::Result;
use crate::flags::{Flag, Kind};
use crate::verb::{Run, Verb};
use crate::{Kubectl, printers};
use text::base64;
use text::json::ValueExt;

const CERTIFICATE: &Flag = &Flag::string("cert", "The file of the certificate, as PEM").naming_files();
const KEY: &Flag = &Flag::string("key", "The file of its private key, as PEM").naming_files();

pub const VERB: Verb = Verb {
    name: "tls",
    summary: "Create a secret from a certificate and its key",
    usage: "NAME --cert=FILE --key=FILE [flags]",
    flags: &[CERTIFICATE, KEY, &Flag::unsupported("append-hash", Kind::Bool)],
    flag_groups: &[FLAGS, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    let mut secret = draft(k, json!({ "apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls" }))?;
    if !k.flags.has(CERTIFICATE) || !k.flags.has(KEY) {
        bail!("key and cert must be specified");
    }
    let read = |flag| {
        let path = k.flags.string(flag);
        k.read_file(path).map_err(|error| error!("Cannot read file {path}, {error}"))
    };
    let certificate = read(CERTIFICATE)?;
    let key = read(KEY)?;
    check_certificate(&block_types(&certificate))?;
    check_key(&block_types(&key))?;
    secret.slot("data").set("tls.crt", base64::encode(certificate.as_bytes()));
    secret.slot("data").set("tls.key", base64::encode(key.as_bytes()));
    submit(k, secret, "secret")
}

/// The labels of the whole PEM blocks in `text`.
fn block_types(text: &str) -> Vec<&str> {
    let blocks = text.split("-----BEGIN ").skip(1).filter_map(|block| block.split_once("-----"));
    blocks
        .filter(|(label, rest)| rest.contains(&format!("-----END {label}-----")))
        .map(|(label, _)| label)
        .collect()
}

fn check_certificate(types: &[&str]) -> Result<()> {
    match types {
        _ if types.contains(&"CERTIFICATE") => Ok(()),
        [] => bail!("tls: failed to find any PEM data in certificate input"),
        [only] if only.ends_with("PRIVATE KEY") => bail!(
            "tls: failed to find certificate PEM data in certificate input, but did find a private key; PEM inputs \
             may have been switched"
        ),
        _ => bail!(
            "tls: failed to find \"CERTIFICATE\" PEM block in certificate input after skipping PEM blocks of the \
             following types: [{}]",
            types.join(" ")
        ),
    }
}

fn check_key(types: &[&str]) -> Result<()> {
    match types {
        _ if types.iter().any(|label| label.ends_with("PRIVATE KEY")) => Ok(()),
        [] => bail!("tls: failed to find any PEM data in key input"),
        ["CERTIFICATE"] => bail!("tls: found a certificate rather than a key in the PEM for the private key"),
        _ => bail!(
            "tls: failed to find PEM block with type ending in \"PRIVATE KEY\" in key input after skipping PEM \
             blocks of the following types: [{}]",
            types.join(" ")
        ),
    }
}
