//! From HTTP to the engine's requests, and back.

use std::convert::Infallible;
use std::sync::Arc;

use api::{Query, Status, media};
use api::{Request, Response};
use cluster::server::{MAX_BODY_BYTES, protobuf};
use http_body_util::{BodyExt, Channel, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, StatusCode};

use super::credentials::Credentials;
use super::engine::Engine;

type Reply = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

/// An OpenAPI 2 document without paths, in protobuf. kubectl and Helm ask for one when version 3 lacks a kind,
/// and fail if there is none. With this one they leave validation to the server.
const EMPTY_OPENAPI_V2: &[u8] = b"\x0a\x032.0\x12\x15\x0a\x0aKubernetes\x12\x07v1.34.3\x42\x00\x4a\x00";

pub async fn answer(
    engine: &Arc<Engine>,
    credentials: &Credentials,
    request: hyper::Request<Incoming>,
) -> Result<Reply, hyper::Error> {
    let (mut head, body) = request.into_parts();
    // To the cluster, a request without the header is the administrator's.
    if credentials.admit(header(&head, AUTHORIZATION)) {
        head.headers.remove(AUTHORIZATION);
    } else if !engine.accepts(header(&head, AUTHORIZATION)) {
        return Ok(whole(Status::new(401, "Unauthorized", "Unauthorized".into()).response()));
    }
    if head.uri.path() == "/openapi/v2" && header(&head, ACCEPT).contains("protobuf") {
        return Ok(reply(&success("application/octet-stream"), Either::Left(EMPTY_OPENAPI_V2.into())));
    }
    Ok(match translate(&head, &read(body).await?, engine.release()) {
        Err(refusal) => whole(refusal.response()),
        Ok(request) if is_watch(&head) => stream(engine, &request),
        Ok(request) => whole(engine.request(&request)),
    })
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

fn is_watch(head: &Parts) -> bool {
    let asks = Query::parse(head.uri.query().unwrap_or_default()).flag("watch") == Some(true);
    head.method == Method::GET && (asks || head.uri.path().contains("/watch/"))
}

/// A watch is a cursor that moves only as fast as its client reads, so it buffers nothing and delays nobody.
fn stream(engine: &Arc<Engine>, request: &Request) -> Reply {
    let (mut watch, mut changes) = match engine.watch(request) {
        Ok(opened) => opened,
        Err(response) => return whole(response),
    };
    let (mut sender, body) = Channel::<Bytes, Infallible>::new(1);
    let engine = engine.clone();
    tokio::spawn(async move {
        loop {
            // Even without events: sending is how one learns that the client is gone.
            let lines: String = engine.poll(&mut watch).iter().flat_map(|event| [event, "\n"]).collect();
            if sender.send_data(lines.into()).await.is_err()
                || watch.is_closed()
                || changes.changed().await.is_err()
            {
                break;
            }
        }
    });
    reply(&success(media::JSON), Either::Right(body))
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
