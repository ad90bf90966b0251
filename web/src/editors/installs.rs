//! Has the CRDs in view tried on every release, in the pauses of typing. The answers arrive as marks.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use messages::query::TryReleases;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{Page, Visit, use_language};

/// Longer than the gap between two keys.
const PAUSE_MS: u32 = 400;

#[hook]
pub(super) fn use_trials_on_releases(page: &'static Page) {
    let changes = *use_signal(&page.changes);
    let language = use_language();
    use_effect_with((changes, page.shown_manifests(), language), move |(_, files, _)| {
        let query = TryReleases { files: files.clone() };
        let is_outdated = Rc::new(Cell::new(false));
        let outdate = is_outdated.clone();
        // An example in somebody's documentation is about its own subject.
        if *page.visit.read() != Visit::Embed {
            spawn_local(async move {
                TimeoutFuture::new(PAUSE_MS).await;
                while !is_outdated.get()
                    && let Some(progress) = page.engine.ask(query.clone()).await
                {
                    if progress.has_new_marks {
                        page.redraw_marks();
                    }
                    if progress.is_complete {
                        break;
                    }
                }
            });
        }
        move || outdate.set(true)
    });
}
