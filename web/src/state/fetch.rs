//! Fetches the URL of `kubectl apply -f https://…`.

use crd_playground_messages::protocol::Input;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;

use super::Page;

const REFUSED: &str = "the browser could not read it: the host is unreachable, or doesn't allow other sites \
                       to read the file (CORS). Download the file, and open it here";

impl Page {
    pub(super) fn fetch(&'static self, terminal: u32, url: String) {
        spawn_local(async move {
            let body = get(&url).await;
            self.engine.send(Input::AnswerFetch { terminal, body });
        });
    }
}

async fn get(url: &str) -> Result<String, String> {
    let response = JsFuture::from(gloo_utils::window().fetch_with_str(url)).await.map_err(|_| REFUSED)?;
    let response: Response = response.unchecked_into();
    if !response.ok() {
        return Err(format!("server reported {} {}", response.status(), response.status_text()));
    }
    let text = JsFuture::from(response.text().map_err(|_| REFUSED)?).await.map_err(|_| REFUSED)?;
    Ok(text.as_string().unwrap_or_default())
}
