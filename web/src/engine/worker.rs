//! One Web Worker, called one message at a time. web/ts/worker.ts is its other end.

use std::cell::Cell;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent};

/// Why a worker gave no answer.
pub enum Failure {
    /// The browser refused to start a worker, or could not fetch its script.
    NoWorker,
    /// The message of the error that ended the worker.
    Error(String),
    TimedOut {
        seconds: u32,
    },
    UnreadableAnswer,
}

pub struct Worker {
    worker: web_sys::Worker,
    pending: Pending,
    download: Rc<Cell<Download>>,
    _listeners: [EventListener; 2],
}

/// Whether the worker has waited for a part of the engine, which on a slow line is no overrun.
#[derive(Clone, Copy, Default)]
enum Download {
    #[default]
    None,
    Running,
    Ended,
}

impl Worker {
    /// Returns when the engine has loaded.
    pub async fn spawn() -> Result<Self, Failure> {
        let worker = start_worker().map_err(|_| Failure::NoWorker)?;
        let pending = Pending::default();
        let (on_message, on_error) = (pending.clone(), pending.clone());
        let download = Rc::new(Cell::new(Download::None));
        let on_download = download.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                if let Some(is_downloading) = data.as_bool() {
                    return on_download.set(if is_downloading { Download::Running } else { Download::Ended });
                }
                on_message.settle(data.dyn_ref().map(Uint8Array::to_vec).ok_or_else(|| failure(&data)));
            }),
            EventListener::new(&worker, "error", move |event| {
                let message = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                on_error.settle(Err(message.map_or(Failure::NoWorker, Failure::Error)));
            }),
        ];
        let worker = Self { worker, pending, download, _listeners: listeners };
        worker.pending.wait().await?;
        Ok(worker)
    }

    pub async fn call(&self, message: &[u8], time_limit_s: u32) -> Answer {
        self.worker.post_message(&Uint8Array::from(message)).map_err(|error| failure(&error))?;
        let (pending, download) = (self.pending.clone(), self.download.clone());
        download.set(Download::None);
        let _overrun = Interval::new(time_limit_s * 1000, move || match download.get() {
            Download::Running => {}
            Download::Ended => download.set(Download::None),
            Download::None => pending.settle(Err(Failure::TimedOut { seconds: time_limit_s })),
        });
        self.pending.wait().await
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

type Answer = Result<Vec<u8>, Failure>;

#[derive(Clone, Default)]
struct Pending(Rc<Cell<Option<oneshot::Sender<Answer>>>>);

impl Pending {
    async fn wait(&self) -> Answer {
        let (sender, receiver) = oneshot::channel();
        self.0.set(Some(sender));
        receiver.await.unwrap_or(Err(Failure::UnreadableAnswer))
    }

    fn settle(&self, answer: Answer) {
        if let Some(sender) = self.0.take() {
            sender.send(answer).ok();
        }
    }
}

fn failure(error: &JsValue) -> Failure {
    Failure::Error(error.unchecked_ref::<js_sys::Error>().message().into())
}

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker() -> Result<web_sys::Worker, JsValue>;
}
