//! The stand-in for `kube-apiserver`: the server of `serve`, set up by the real one's flags.

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anstream::eprintln;
use anyhow::{Context, Result, anyhow, ensure};
use cluster::server::{Plugin, ServiceRange, Settings};
use cluster::{Cluster, Controllers};
use text::go;
use text::time::Time;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::Options;
use super::flags::Flags;
use crate::serve::{Gate, Server, process, seed, tls};
use crate::{Outcome, now_ms, print, printable};

const HELP: &str =
    "A stand-in for kube-apiserver, from crd-playground. It honours these flags, and names in its log
any other that would change what a real server does.

  --anonymous-auth BOOL              Whether a request without credentials is system:anonymous (default true)
  --bind-address IP                  A loopback address (default 127.0.0.1)
  --cert-dir DIR                     The folder with apiserver.crt and apiserver.key
  --client-ca-file FILE              Who signs client certificates, whose CN is the user and O the groups
  --disable-admission-plugins NAMES  The admission plugins to leave out
  --secure-port PORT                 (default 6443)
  --service-cluster-ip-range CIDR    An IPv4 network (default 10.0.0.0/24)
  --tls-cert-file FILE               In place of apiserver.crt
  --tls-private-key-file FILE        In place of apiserver.key
  --v LEVEL                          From 3, every request is logged
";

/// The level from which the real server logs each request.
const REQUEST_VERBOSITY: u32 = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    #[arg(last = true)]
    flags: Vec<String>,
}

pub fn run(Args { mut options, flags }: Args) -> Result<Outcome> {
    let mut flags = Flags::parse(&flags)?;
    if flags.asks_for_help() {
        print(HELP)?;
        return Ok(Outcome::Clean);
    }
    let release = options.common.kubernetes.release;
    if flags.take("version").is_some() {
        print(&format!("Kubernetes {}\n", release.git_version()))?;
        return Ok(Outcome::Clean);
    }
    let address: IpAddr = value(&mut flags, "bind-address", "127.0.0.1")?;
    // envtest asks for /healthz every 100 ms. A request that comes while the cluster is made waits, and saves a turn.
    let listener = process::listen(SocketAddr::new(address, value(&mut flags, "secure-port", "6443")?))?;
    let gate = gate(&mut flags)?;
    let tls = acceptor(&mut flags, &gate)?;
    let settings = settings(&mut flags)?;
    options.common.log_requests |= value::<u32>(&mut flags, "v", "0")? >= REQUEST_VERBOSITY;
    for (name, value) in flags.rest() {
        if !changes_nothing(&name, &value) {
            warn_of(&name, &value);
        }
    }

    let controllers = match (options.common.node, options.controllers) {
        (true, _) => Controllers::WithNode,
        (false, true) => Controllers::Standard,
        (false, false) => Controllers::ApiServer,
    };
    let cluster = Cluster::with_settings(release, settings, controllers, Time(now_ms()), seed()?);
    let engine = options.common.engine(cluster)?.into();
    process::run_until_signal(|| Ok(()), Server { engine, gate, tls }.run(listener))?;
    Ok(Outcome::Clean)
}

fn value<T: FromStr<Err: Display>>(flags: &mut Flags, name: &str, default: &str) -> Result<T> {
    let text = flags.take(name).unwrap_or_else(|| default.into());
    text.parse().map_err(|why| anyhow!("cannot read --{name}={text}: {why}"))
}

fn gate(flags: &mut Flags) -> Result<Gate> {
    let admits_anonymous = go::parse_bool(&value::<String>(flags, "anonymous-auth", "true")?);
    let authorities = flags.take("client-ca-file").map(|path| certificates(path.as_ref())).transpose()?;
    Gate::for_certificates(
        authorities.unwrap_or_default(),
        admits_anonymous.context("--anonymous-auth is true or false")?,
    )
}

fn acceptor(flags: &mut Flags, gate: &Gate) -> Result<TlsAcceptor> {
    let folder: PathBuf = value(flags, "cert-dir", "/var/run/kubernetes")?;
    let chain = flags.take("tls-cert-file").map_or_else(|| folder.join("apiserver.crt"), PathBuf::from);
    let key = flags.take("tls-private-key-file").map_or_else(|| folder.join("apiserver.key"), PathBuf::from);
    let chain = certificates(&chain)?;
    let key = PrivateKeyDer::from_pem_file(&key)
        .with_context(|| format!("cannot read a key in {}", key.display()))?;
    tls::acceptor(chain, key, gate)
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    let certificates: Vec<_> = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!certificates.is_empty(), "{} holds no certificate", path.display());
    Ok(certificates)
}

fn settings(flags: &mut Flags) -> Result<Settings> {
    let mut service_range: Option<ServiceRange> = None;
    for range in flags.take_list("service-cluster-ip-range") {
        match range.parse() {
            Ok(range) if service_range.is_none() => service_range = Some(range),
            _ => warn_of("service-cluster-ip-range", &range),
        }
    }
    let service_range =
        service_range.map_or_else(|| "10.0.0.0/24".parse(), Ok).map_err(anyhow::Error::msg)?;
    let mut settings = Settings { service_range, ..Settings::default() };
    for name in flags.take_list("disable-admission-plugins") {
        match Plugin::named(&name) {
            Some(plugin) => drop(settings.disabled_plugins.insert(plugin)),
            None => warn_of("disable-admission-plugins", &name),
        }
    }
    for name in flags.take_list("enable-admission-plugins") {
        if Plugin::named(&name).is_none_or(|plugin| !settings.runs(plugin)) {
            warn_of("enable-admission-plugins", &name);
        }
    }
    Ok(settings)
}

/// Whether this server does what the flag asks anyway, or the flag is about parts that no client sees.
fn changes_nothing(name: &str, value: &str) -> bool {
    match name {
        "allow-privileged" => go::parse_bool(value) == Some(true),
        "authorization-mode" => value == "RBAC",
        "insecure-port" => value == "0",
        "advertise-address"
        | "service-account-issuer"
        | "service-account-key-file"
        | "service-account-signing-key-file" => true,
        _ => name.starts_with("etcd-"),
    }
}

fn warn_of(name: &str, value: &str) {
    eprintln!("warning: {} is not supported, and has no effect", printable(&format!("--{name}={value}")));
}
