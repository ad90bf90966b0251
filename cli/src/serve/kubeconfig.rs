//! The kubeconfig of one run, which holds a certificate and a token that live as long as the process.

use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use text::base64;
use text::json::ValueExt;

use crate::files::check_replaceable;

/// Marks a kubeconfig as ours, and so as safe to replace. It survives kubectl's rewriting, as no comment would.
const EXTENSION: &str = "crd-playground";

pub struct Kubeconfig<'a> {
    /// Of the cluster, the user and the context.
    pub name: &'a str,
    pub address: SocketAddr,
    pub certificate: &'a str,
    pub token: &'a str,
}

/// Dropping it removes the file, unless a later run has replaced it or another cluster was added to it.
pub struct Written {
    pub path: PathBuf,
    token: String,
}

impl Kubeconfig<'_> {
    /// The file appears whole, and only its owner can read it.
    pub fn write(&self, path: Option<&Path>) -> Result<Written> {
        let path = path.map(std::path::absolute).transpose()?;
        if let Some(path) = &path {
            check_replaceable(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let folder = path.as_deref().and_then(Path::parent).map_or_else(std::env::temp_dir, PathBuf::from);
        let cannot_write = || format!("cannot write a kubeconfig in {}", folder.display());
        let mut file = tempfile::Builder::new()
            .prefix("crd-playground-")
            .suffix(".yaml")
            .tempfile_in(&folder)
            .with_context(cannot_write)?;
        file.write_all(self.text()?.as_bytes()).with_context(cannot_write)?;
        let token = self.token.into();
        let Some(path) = path else { return Ok(Written { path: file.keep()?.1, token }) };
        match fs::read_to_string(&path) {
            Ok(text) if text.is_empty() || is_only_ours(&text) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => bail!("{} exists and is not from an earlier run; name another file", path.display()),
        }
        file.persist(&path).with_context(cannot_write)?;
        Ok(Written { path, token })
    }

    fn text(&self) -> Result<String> {
        let name = self.name;
        let cluster = json!({
            "server": format!("https://{}", self.address),
            "certificate-authority-data": base64::encode(self.certificate.as_bytes()),
        });
        Ok(serde_yaml::to_string(&json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name,
            "clusters": [{ "name": name, "cluster": cluster }],
            "contexts": [{ "name": name, "context": { "cluster": name, "user": name } }],
            "users": [{ "name": name, "user": { "token": self.token } }],
            "extensions": [{ "name": EXTENSION, "extension": {} }],
        }))?)
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        if fs::read_to_string(&self.path).is_ok_and(|text| text.contains(&self.token) && is_only_ours(&text))
        {
            drop(fs::remove_file(&self.path));
        }
    }
}

fn is_only_ours(kubeconfig: &str) -> bool {
    let Ok(config) = serde_yaml::from_str::<Value>(kubeconfig) else { return false };
    config["extensions"].items().iter().any(|extension| extension["name"] == EXTENSION)
        && config["clusters"].items().len() == 1
}
