//! From HTTP to the engine's requests, and back.

use std::convert::Infallible;
use std::net;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use api::{Request, Response, Stage, Status, UserInfo, media};
use cluster::Watch;
use cluster::server::{MAX_BODY_BYTES, protobuf};
use http_body_util::{BodyExt, Channel, Either, Full};
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use hyper::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::engine::Engine;
use super::gate::{Gate, Peer};
use super::process;

type Reply = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

/// An OpenAPI 2 document without paths, in protobuf. kubectl and Helm ask for one when version 3 lacks a kind,
/// and fail if there is none. With this one they leave validation to the server.
const EMPTY_OPENAPI_V2: &[u8] = b"\x0a\x032.0\x12\x15\x0a\x0aKubernetes\x12\x07v1.34.3\x42\x00\x4a\x00";

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Longer than Go's clients keep an idle connection, so that they close it first and never send into a closed one.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Server {
    pub engine: Arc<Engine>,
    pub gate: Gate,
    pub tls: TlsAcceptor,
}

impl Server {
    pub fn http() -> http1::Builder {
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT);
        builder
    }

    pub async fn run(self, listener: net::TcpListener) -> Result<()> {
        tokio::spawn(self.engine.clone().keep_time());
        let server = Arc::new(self);
        process::accept(listener, move |socket| server.clone().converse(socket)).await
    }

    async fn converse(self: Arc<Self>, socket: TcpStream) -> Result<()> {
        socket.set_nodelay(true)?;
        let stream = tokio::time::timeout(HANDSHAKE_TIMEOUT, self.tls.accept(socket)).await??;
        let peer = self.gate.peer(stream.get_ref().1.peer_certificates().unwrap_or_default());
        let service = service_fn(|request| self.answer(&peer, request));
        Ok(Self::http().serve_connection(TokioIo::new(stream), service).await?)
    }

    async fn answer(&self, peer: &Peer, request: hyper::Request<Incoming>) -> Result<Reply, hyper::Error> {
        let (head, body) = request.into_parts();
        let authorization = header(&head, AUTHORIZATION);
        let user = self.gate.user(peer, authorization);
        if user.is_none() && !self.engine.accepts(authorization) {
            let refusal = Status::new(401, "Unauthorized", "Unauthorized".into());
            return Ok(self.refuse(&head, Stage::Authenticate, &refusal));
        }
        let is_authenticated = user.as_ref().is_none_or(|user| user.is_in(UserInfo::AUTHENTICATED));
        if is_authenticated && head.uri.path() == "/openapi/v2" && header(&head, ACCEPT).contains("protobuf")
        {
            return Ok(reply(&success("application/octet-stream"), Either::Left(EMPTY_OPENAPI_V2.into())));
        }
        let request = match translate(&head, &read(body).await?, self.engine.release()) {
            Ok(request) => request,
            Err(refusal) => return Ok(self.refuse(&head, Stage::Decode, &refusal)),
        };
        Ok(match self.engine.request(&request, user.as_ref()).await {
            (response, None) => whole(response),
            (response, Some(watch)) => reply(&response, Either::Right(stream(self.engine.clone(), watch))),
        })
    }

    /// For a request that never reaches the cluster, and so leaves no trace to log.
    fn refuse(&self, head: &Parts, stage: Stage, refusal: &Status) -> Reply {
        self.engine
            .log
            .line(&format!("{} {} {} refused at {stage:?}: {refusal}", refusal.code, head.method, head.uri));
        whole(refusal.response())
    }
}

/// Keeps no more than it takes to see that a body is too large, but reads it all, so that the client hears why.
async fn read(mut body: Incoming) -> Result<Vec<u8>, hyper::Error> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        if let Some(data) = frame?.data_ref().filter(|_| bytes.len() <= MAX_BODY_BYTES) {
            bytes.extend_from_slice(data);
        }
    }
    Ok(bytes)
}

fn translate(head: &Parts, body: &[u8], release: api::Release) -> Result<Request, Status> {
    let mut request =
        Request::new(head.method.as_str(), head.uri.path_and_query().map_or("/", |path| path.as_str()));
    let is_protobuf =
        header(head, CONTENT_TYPE).starts_with(media::PROTOBUF) && (1..=MAX_BODY_BYTES).contains(&body.len());
    for (name, value) in &head.headers {
        let value = if is_protobuf && name == CONTENT_TYPE {
            media::JSON.into()
        } else {
            String::from_utf8_lossy(value.as_bytes())
        };
        request = request.with_header(name.as_str(), &value);
    }
    request.body = if is_protobuf {
        protobuf::decode(body, release)?.to_string()
    } else {
        String::from_utf8_lossy(body).into_owned()
    };
    Ok(request)
}

/// A watch is a cursor that moves only as fast as its client reads, a piece at a time, so it buffers little and delays
/// nobody.
fn stream(engine: Arc<Engine>, mut watch: Watch) -> Channel<Bytes> {
    let (mut sender, body) = Channel::<Bytes, Infallible>::new(1);
    let mut changes = engine.changes();
    tokio::spawn(async move {
        loop {
            let events = engine.poll(&mut watch).await;
            let lines: String = events.iter().flat_map(|event| [event, "\n"]).collect();
            // Even without events: sending is how one learns that the client is gone.
            if sender.send_data(lines.into()).await.is_err() || watch.is_closed() {
                break;
            }
            if events.is_empty() && changes.changed().await.is_err() {
                break;
            }
        }
    });
    body
}

fn success(content_type: &str) -> Response {
    Response {
        status: 200,
        headers: vec![(CONTENT_TYPE.to_string(), content_type.into())],
        body: String::new(),
    }
}

fn whole(mut response: Response) -> Reply {
    let body = std::mem::take(&mut response.body);
    reply(&response, Either::Left(body.into()))
}

fn reply(head: &Response, body: Either<Full<Bytes>, Channel<Bytes>>) -> Reply {
    let mut reply = Reply::new(body);
    *reply.status_mut() = StatusCode::from_u16(head.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    for (name, value) in &head.headers {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::from_bytes(value.as_bytes()))
        {
            reply.headers_mut().append(name, value);
        }
    }
    reply
}

fn header(head: &Parts, name: HeaderName) -> &str {
    head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}
