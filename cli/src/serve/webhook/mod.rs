//! Calls webhooks on loopback, over TLS. Failures are worded as Go's `net/http` words them.

mod trust;

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use api::{Response, media};
use cluster::outbound::{CallError, Callout, Endpoint, Reach, Reply};
use http_body_util::{BodyExt, Full};
use hyper::Uri;
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::http1;
use hyper::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE, HOST, LOCATION, TRANSFER_ENCODING, USER_AGENT};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{self, InvalidMessage};

/// Several times the largest object.
const MAX_RESPONSE_BYTES: usize = 16 << 20;
const MAX_REDIRECTS: usize = 10;

/// `NAMESPACE/NAME=PORT`
#[derive(Clone)]
pub struct ServicePort {
    namespace: String,
    name: String,
    port: u16,
}

pub struct Dialer {
    ports: BTreeMap<Endpoint, u16>,
}

impl Dialer {
    pub fn new(services: &[ServicePort]) -> Dialer {
        let entry = |ServicePort { namespace, name, port }| (Endpoint::Service { namespace, name }, port);
        Dialer { ports: services.iter().cloned().map(entry).collect() }
    }

    pub fn reach(&self) -> Reach {
        Reach { every_url: true, endpoints: self.ports.keys().cloned().collect() }
    }

    pub async fn call(&self, call: &Callout) -> Reply {
        let connector = trust::connector(&call.ca_bundle).map_err(CallError::Client)?;
        let timeout = Duration::from_secs(call.timeout_seconds);
        let posted = tokio::time::timeout(timeout, self.follow(call, &connector)).await;
        posted.unwrap_or_else(|_| Err("context deadline exceeded".into())).map_err(CallError::Transport)
    }

    /// Follows redirects to other paths, but to no other server.
    async fn follow(&self, call: &Callout, connector: &TlsConnector) -> Result<Response, String> {
        let url = Uri::from_str(&call.url).map_err(|error| error.to_string())?;
        let mut path = url.path_and_query().map_or("/", |path| path.as_str()).to_owned();
        for _ in 0..MAX_REDIRECTS {
            let response = self.post(call, &url, &path, connector).await?;
            let is_on_this_server =
                |location: &&str| location.starts_with('/') && !location.starts_with("//");
            let location = response.headers.iter().find(|(name, _)| name == LOCATION.as_str());
            match location.map(|(_, location)| location.as_str()).filter(is_on_this_server) {
                Some(location) if matches!(response.status, 307 | 308) => path = location.into(),
                _ => return Ok(response),
            }
        }
        Err(format!("stopped after {MAX_REDIRECTS} redirects"))
    }

    async fn post(
        &self,
        call: &Callout,
        url: &Uri,
        path: &str,
        connector: &TlsConnector,
    ) -> Result<Response, String> {
        let socket = connect(&self.addresses(&call.endpoint, url)?).await?;
        let name = ServerName::try_from(host(url).to_owned()).map_err(|error| error.to_string())?;
        let stream = connector.connect(name, socket).await.map_err(|error| handshake_failure(&error))?;
        let (mut sender, connection) = http1::Builder::new()
            .title_case_headers(true)
            .handshake(TokioIo::new(stream))
            .await
            .map_err(|error| http_failure(&error))?;
        // Dropping the set closes the connection.
        let mut tasks = JoinSet::new();
        tasks.spawn(connection);

        let request = hyper::Request::post(path)
            .header(HOST, url.authority().map_or("", |authority| authority.as_str()))
            .header(USER_AGENT, "kube-apiserver-admission")
            .header(ACCEPT, "application/json, */*")
            .header(CONTENT_TYPE, media::JSON)
            .body(Full::new(Bytes::from(call.body.clone())))
            .map_err(|error| error.to_string())?;
        read(sender.send_request(request).await.map_err(|error| http_failure(&error))?).await
    }

    /// Where to connect, which is only ever loopback.
    fn addresses(&self, endpoint: &Endpoint, url: &Uri) -> Result<Vec<SocketAddr>, String> {
        if let Some(&port) = self.ports.get(endpoint) {
            return Ok(loopback("localhost", port));
        }
        let addresses = loopback(host(url), url.port_u16().unwrap_or(443));
        if addresses.is_empty() {
            return Err(format!("crd-playground calls webhooks only on loopback, and {} is not", host(url)));
        }
        Ok(addresses)
    }
}

/// Without the brackets of an IPv6 address.
pub fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

/// The loopback addresses of a host, if it has any. No name is looked up, so none can be made to lead elsewhere.
pub fn loopback(host: &str, port: u16) -> Vec<SocketAddr> {
    if host.eq_ignore_ascii_case("localhost") {
        return vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()];
    }
    IpAddr::from_str(host)
        .into_iter()
        .filter(IpAddr::is_loopback)
        .map(|address| (address, port).into())
        .collect()
}

async fn connect(addresses: &[SocketAddr]) -> Result<TcpStream, String> {
    let mut first_failure = None;
    for address in addresses {
        match TcpStream::connect(address).await.and_then(|socket| socket.set_nodelay(true).map(|()| socket)) {
            Ok(socket) => return Ok(socket),
            Err(error) => {
                first_failure.get_or_insert(format!("dial tcp {address}: connect: {}", error.kind()))
            }
        };
    }
    Err(first_failure.unwrap_or_default())
}

async fn read(response: hyper::Response<Incoming>) -> Result<Response, String> {
    let (head, mut body) = response.into_parts();
    let ends_with_connection =
        !head.headers.contains_key(CONTENT_LENGTH) && !head.headers.contains_key(TRANSFER_ENCODING);
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        match frame {
            Ok(frame) => bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
            // Unlike rustls, Go takes a connection that closes without TLS's farewell as ended.
            Err(_) if ends_with_connection => break,
            Err(_) => return Err("unexpected EOF".into()),
        }
        if bytes.len() > MAX_RESPONSE_BYTES {
            return Err(format!("the response is larger than {MAX_RESPONSE_BYTES} bytes"));
        }
    }
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let headers = head.headers.iter().map(|(name, value)| (name.to_string(), text(value.as_bytes())));
    Ok(Response { status: head.status.as_u16(), headers: headers.collect(), body: text(&bytes) })
}

fn handshake_failure(error: &io::Error) -> String {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::General(why)) => format!("tls: failed to verify certificate: x509: {why}"),
        Some(rustls::Error::InvalidMessage(InvalidMessage::InvalidContentType)) => {
            "http: server gave HTTP response to HTTPS client".into()
        }
        Some(other) => format!("tls: {other}"),
        None => "EOF".into(),
    }
}

fn http_failure(error: &hyper::Error) -> String {
    if error.is_parse() {
        return "net/http: HTTP/1.x transport connection broken: malformed HTTP response".into();
    }
    "EOF".into()
}

impl FromStr for ServicePort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ServicePort, Self::Err> {
        let parse = || {
            let (service, port) = text.split_once('=')?;
            let (namespace, name) = service.split_once('/')?;
            Some(ServicePort { namespace: namespace.into(), name: name.into(), port: port.parse().ok()? })
        };
        parse().ok_or("write it as NAMESPACE/NAME=PORT, such as system/webhook-service=9443")
    }
}

impl fmt::Display for ServicePort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}={}", self.namespace, self.name, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses(url: &str) -> Result<Vec<SocketAddr>, String> {
        Dialer::new(&[]).addresses(&Endpoint::Url(url.into()), &url.parse().unwrap())
    }

    #[test]
    fn a_url_leads_to_loopback_or_nowhere() {
        assert_eq!(addresses("https://127.0.0.2:9443/a"), Ok(vec!["127.0.0.2:9443".parse().unwrap()]));
        assert_eq!(addresses("https://[::1]/"), Ok(vec!["[::1]:443".parse().unwrap()]));
        assert_eq!(addresses("https://LocalHost:1").map(|found| found.len()), Ok(2));
        for host in
            ["example.com", "localhost.example.com", "127.0.0.1.example.com", "192.0.2.1", "0.0.0.0", "[::]"]
        {
            assert!(
                addresses(&format!("https://{host}/")).unwrap_err().contains("only on loopback"),
                "{host}"
            );
        }
        assert!(addresses("https://127.0.0.1@example.com/").is_err());
    }
}
