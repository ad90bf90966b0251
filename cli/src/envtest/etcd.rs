//! The stand-in for `etcd`. The API server keeps its objects itself, so this only has to look healthy.

use std::convert::Infallible;

use anyhow::{Context, Result};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use super::flags::Flags;
use crate::serve::{Server, process, webhook};
use crate::{Outcome, print};

const HELP: &str = "A stand-in for etcd, from crd-playground. It stores nothing, and only answers /health.

  --listen-client-urls URL   Where to listen, on loopback (default http://localhost:2379)
";

#[derive(clap::Args)]
pub struct Args {
    #[arg(last = true)]
    flags: Vec<String>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut flags = Flags::parse(&args.flags)?;
    if flags.asks_for_help() {
        print(HELP)?;
        return Ok(Outcome::Clean);
    }
    let urls = flags.take_list("listen-client-urls");
    let text = urls.first().map_or("http://localhost:2379", String::as_str);
    let url: Uri = text.parse().with_context(|| format!("cannot read --listen-client-urls={text}"))?;
    let addresses = webhook::loopback(webhook::host(&url), url.port_u16().unwrap_or(2379));
    let address =
        addresses.first().with_context(|| format!("will not listen on {text}, which is not on loopback"))?;
    let listener = process::listen(*address)?;
    process::run_until_signal(|| Ok(()), process::accept(listener, serve))?;
    Ok(Outcome::Clean)
}

async fn serve(socket: TcpStream) -> Result<()> {
    Ok(Server::http().serve_connection(TokioIo::new(socket), service_fn(answer)).await?)
}

async fn answer(request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
    if request.uri().path() == "/health" {
        return Ok(Response::new(r#"{"health":"true","reason":""}"#.into()));
    }
    let mut response = Response::new("This stand-in for etcd stores nothing.\n".into());
    *response.status_mut() = StatusCode::NOT_IMPLEMENTED;
    Ok(response)
}
