//! Lets the cluster's virtual time follow the real one.

use gloo_timers::callback::Interval;
use messages::protocol::Input;
use wasm_bindgen_futures::spawn_local;

use super::{Page, Requests};

const TICK_MS: u32 = 250;
/// A tab that slept for a night doesn't make up for it.
const LONGEST_TICK_MS: f64 = 60_000.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Clock {
    #[default]
    Running,
    Paused,
}

impl Page {
    pub fn skip(&'static self, ms: u32) {
        self.engine.send(Input::Advance { ms });
        self.touched_unless_playing();
        // The answer to the advance would pass for a tick, and not be saved.
        spawn_local(async move {
            self.engine.caught_up().await;
            self.cluster_changed();
            self.save_changed_cluster();
        });
    }

    /// Runs one of the reconciles that are held, and shows its first request.
    pub fn step_reconcile(&'static self) {
        self.requests.update(Requests::select_next_arrival);
        self.engine.send(Input::StepReconcile);
        self.touched();
    }

    pub(super) fn start_clock(&'static self) {
        let mut last = js_sys::Date::now();
        let tick = move || {
            let now = js_sys::Date::now();
            let ms = (now - std::mem::replace(&mut last, now)).clamp(0.0, LONGEST_TICK_MS) as u32;
            // A scenario that is being played brings its own pauses.
            if *self.clock.read() == Clock::Running
                && self.status.read().is_some()
                && !self.playback.has_items()
            {
                self.engine.send(Input::Advance { ms });
            }
        };
        Interval::new(TICK_MS, tick).forget();
    }
}
