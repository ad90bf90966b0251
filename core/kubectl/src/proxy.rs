//! `kubectl proxy`: a port at which requests get this command's credentials.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/proxy`, `ProxyOptions.RunProxy`.

use crate::Kubectl;
use crate::error::Result;
use crate::flags::{Flag, Kind};
use crate::host::Proxy;
use crate::verb::{Run, Verb};

const DEFAULT_PORT: u16 = 8001;
const PORT: &Flag = &Flag::int("port", "The port at which curl finds it").short('p').default("8001");

pub const VERB: Verb = Verb {
    name: "proxy",
    summary: "Let curl reach the API server; end the line with & to keep the terminal",
    usage: "[--port=PORT] &",
    flags: &[
        PORT,
        &Flag::unsupported("address", Kind::String).default("127.0.0.1"),
        &Flag::unsupported("accept-hosts", Kind::String),
        &Flag::unsupported("accept-paths", Kind::String),
        &Flag::unsupported("api-prefix", Kind::String).default("/"),
        &Flag::unsupported("append-server-path", Kind::Bool),
        &Flag::unsupported("disable-filter", Kind::Bool),
        &Flag::unsupported("keepalive", Kind::Duration),
        &Flag::unsupported("reject-methods", Kind::String),
        &Flag::unsupported("reject-paths", Kind::String),
        &Flag::unsupported("unix-socket", Kind::String).short('u'),
        &Flag::unsupported("www", Kind::String).short('w'),
        &Flag::unsupported("www-prefix", Kind::String).short('P'),
    ],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    let port = match u16::try_from(k.flags.int(PORT)) {
        Ok(0) => DEFAULT_PORT,
        Ok(port) => port,
        Err(_) => bail!("listen tcp: address {}: invalid port", k.flags.int(PORT)),
    };
    let Some(serving) = k.host.serve(Proxy { port, credentials: k.credentials()? }) else {
        bail!("listen tcp 127.0.0.1:{port}: bind: address already in use");
    };
    k.out(&format!("Starting to serve on 127.0.0.1:{port}\n"));
    serving.await;
    Ok(())
}
