//! `serve`: a control plane for custom resources, for real clients.

mod credentials;
mod engine;
mod http;

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use anstream::eprintln;
use anyhow::{Context, Result, bail};
use cluster::Cluster;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use shell::{Options, Shell};
use tokio::net::TcpListener;

use self::credentials::Credentials;
use self::engine::Engine;
use crate::files::Search;
use crate::kubernetes::Kubernetes;
use crate::{Outcome, now_ms, print};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// Where to write the kubeconfig [default: a temporary file]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Files or folders to apply before serving
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    preload: Vec<PathBuf>,
    /// Simulate a node, on which workloads become ready although no container runs
    #[arg(long)]
    node: bool,
    /// Let a request pass, with a warning, an admission webhook for which no Webhook object stands in
    #[arg(long)]
    skip_webhooks: bool,
    #[command(flatten)]
    kubernetes: Kubernetes,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let cluster = preloaded(args)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve(args, cluster))?;
    Ok(Outcome::Clean)
}

async fn serve(args: &Args, mut cluster: Cluster) -> Result<()> {
    cluster.sign_tokens_with(&credentials::random::<32>()?);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .await
        .with_context(|| format!("cannot listen on port {}", args.port))?;
    let credentials = Arc::new(Credentials::generate()?);
    let stopped = stop_signal()?;
    let kubeconfig = credentials.write_kubeconfig(args.kubeconfig.as_deref(), listener.local_addr()?)?;
    print(&format!("export KUBECONFIG={}\n", shell_quoted(&kubeconfig.to_string_lossy())))?;
    eprintln!("Serving on https://{}, in memory. Ctrl+C stops it.", listener.local_addr()?);
    let engine = Arc::new(Engine::new(cluster));
    tokio::select! {
        () = accept(&listener, &credentials, &engine) => {}
        () = engine.keep_time() => {}
        () = stopped => {}
    }
    Ok(())
}

async fn accept(listener: &TcpListener, credentials: &Arc<Credentials>, engine: &Arc<Engine>) {
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            // Out of file descriptors, most likely: others may close.
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            continue;
        };
        let (credentials, engine) = (credentials.clone(), engine.clone());
        // A connection's failure concerns its client alone.
        tokio::spawn(async move {
            socket.set_nodelay(true).ok()?;
            let stream = credentials.tls.accept(socket).await.ok()?;
            let service = service_fn(|request| http::answer(&engine, &credentials, request));
            http1::Builder::new().serve_connection(TokioIo::new(stream), service).await.ok()
        });
    }
}

/// Applies the files with the built-in kubectl, those with CRDs and namespaces first.
fn preloaded(args: &Args) -> Result<Cluster> {
    let seed = u64::from_le_bytes(credentials::random()?);
    let options = Options { now_ms: now_ms(), seed, node: args.node, ..Options::default() };
    let mut shell = Shell::with_release(args.kubernetes.announced(), options);
    if args.skip_webhooks {
        shell.run("kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true");
    }
    let manifests = args.search.read_all(&args.preload)?;
    let mut objects: Vec<_> = manifests
        .iter()
        .flat_map(|file| file.objects.iter().map(|object| (&file.file.name, &object.value)))
        .collect();
    objects.sort_by_key(|(_, object)| {
        !matches!(object["kind"].as_str(), Some("CustomResourceDefinition" | "Namespace"))
    });
    for (name, object) in objects {
        let own_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        shell.write_file(own_name, &object.to_string());
        let output = shell.run(&format!("kubectl apply --server-side -f {}", shell_quoted(own_name)));
        if output.code != 0 {
            bail!("cannot apply {name}:\n{}", output.stderr.trim_end());
        }
    }
    Ok(shell.cluster().clone())
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn shell_quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
