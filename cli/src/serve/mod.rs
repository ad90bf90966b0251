//! `serve`: a control plane for custom resources, for real clients. `envtest` runs the same server.

mod engine;
mod gate;
mod http;
mod kubeconfig;
mod log;
mod preload;
pub mod process;
pub mod tls;
pub mod webhook;
mod x509;

use std::net::Ipv4Addr;
use std::path::PathBuf;

use anstream::eprintln;
use anyhow::{Result, anyhow};
use clap::builder::NonEmptyStringValueParser;
use cluster::Cluster;
use ring::rand::{SecureRandom, SystemRandom};
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use self::engine::Engine;
pub use self::gate::Gate;
pub use self::http::Server;
use self::kubeconfig::Kubeconfig;
use self::log::Log;
use self::webhook::{Dialer, ServicePort};
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::{Outcome, print};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// Where to write the kubeconfig [default: a temporary file]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The name of the kubeconfig's context, cluster and user
    #[arg(long, value_name = "NAME", default_value = "kind-kind", value_parser = NonEmptyStringValueParser::new())]
    context: String,
    /// Files or folders to apply before serving
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    preload: Vec<PathBuf>,
    /// Let a request pass, with a warning, an admission webhook for which no Webhook object stands in
    #[arg(long)]
    skip_webhooks: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    search: Search,
}

/// The flags that `serve` and `envtest` share.
#[derive(clap::Args)]
pub struct Common {
    /// Simulate a node, on which workloads become ready although no container runs
    #[arg(long)]
    pub node: bool,
    /// Call the webhooks behind a Service at a port on loopback
    #[arg(long = "webhook-service", value_name = "NAMESPACE/NAME=PORT")]
    pub webhook_services: Vec<ServicePort>,
    /// Log every request, and not only those that are refused
    #[arg(long)]
    pub log_requests: bool,
    #[command(flatten)]
    pub kubernetes: Kubernetes,
}

impl Common {
    pub fn engine(&self, mut cluster: Cluster) -> Result<Engine> {
        cluster.sign_tokens_with(&random::<32>()?);
        Ok(Engine::new(cluster, self.dialer(), Log::new(self.log_requests)))
    }

    fn dialer(&self) -> Dialer {
        Dialer::new(&self.webhook_services)
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let engine = args.common.engine(preload::preloaded(args)?)?.into();
    let listener = process::listen((Ipv4Addr::LOCALHOST, args.port).into())?;
    let address = listener.local_addr()?;

    let own = rcgen::generate_simple_self_signed(["127.0.0.1".into(), "localhost".into()])?;
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    let token: String = random::<32>()?.iter().map(|byte| format!("{byte:02x}")).collect();
    let gate = Gate::for_token(token.clone());
    let tls = tls::acceptor(vec![own.cert.der().clone()], key.into(), &gate)?;

    let announce = || {
        let kubeconfig =
            Kubeconfig { name: &args.context, address, certificate: &own.cert.pem(), token: &token };
        let written = kubeconfig.write(args.kubeconfig.as_deref())?;
        print(&format!("export KUBECONFIG={}\n", shell_quoted(&written.path.to_string_lossy())))?;
        eprintln!("Serving on https://{address}, in memory. Ctrl+C stops it.");
        Ok(written)
    };
    process::run_until_signal(announce, Server { engine, gate, tls }.run(listener))?;
    Ok(Outcome::Clean)
}

pub fn seed() -> Result<u64> {
    random().map(u64::from_le_bytes)
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).map_err(|_| anyhow!("the system has no source of randomness"))?;
    Ok(bytes)
}

pub fn shell_quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
