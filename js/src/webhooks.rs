//! Calls out to the functions that a program has made its webhooks, through js/package/webhooks.ts.

use std::sync::Arc;

use api::{Request, Response, media};
use cluster::Cluster;
use cluster::outbound::{self, CallError, Callout, Endpoint, Reach};
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::package::to_js;
use crate::values::{Call, Reply};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ answer(endpoint: string, url: string, review: string, \
        callBack: (call: values.Call) => values.Reply): [status: number, body: string] }")]
    pub type Webhooks;

    #[wasm_bindgen(method)]
    fn answer(
        this: &Webhooks,
        endpoint: &str,
        url: &str,
        review: &str,
        call_back: &mut dyn FnMut(JsValue) -> Result<JsValue, JsError>,
    ) -> JsValue;
}

pub fn connect(cluster: &mut Cluster, endpoints: Vec<String>, webhooks: Webhooks) {
    let reach = Reach { every_url: false, endpoints: endpoints.into_iter().map(endpoint).collect() };
    cluster.call_out(reach, Some(Arc::new(move |cluster, callout| call(&webhooks, cluster, callout))));
}

fn endpoint(text: String) -> Endpoint {
    match text.split_once('/') {
        Some((namespace, name)) if !namespace.ends_with(':') => {
            Endpoint::Service { namespace: namespace.into(), name: name.into() }
        }
        _ => Endpoint::Url(text),
    }
}

fn call(webhooks: &Webhooks, cluster: &mut Cluster, callout: &Callout) -> outbound::Reply {
    let endpoint = match &callout.endpoint {
        Endpoint::Url(url) => url.clone(),
        Endpoint::Service { namespace, name } => format!("{namespace}/{name}"),
    };
    let mut call_back =
        |call| to_js(&Reply::from(cluster.request(&Request::from(from_value::<Call>(call)?))));
    let answer = webhooks.answer(&endpoint, &callout.url, &callout.body, &mut call_back);
    let (status, body) = from_value(answer).map_err(|error| CallError::Transport(error.to_string()))?;
    Ok(Response::new(status, if status == 200 { media::JSON } else { "text/plain" }, body))
}
