//! The states that undo goes back to, bounded in number and in bytes.

use std::collections::VecDeque;

use cluster::store::Store;
use cluster::{Cluster, Snapshot};

const MAX_STEPS: usize = 50;
const MAX_BYTES: usize = 48 << 20;

/// The cluster before each command that changed it, the latest last.
#[derive(Default)]
pub struct UndoSteps(VecDeque<Step>);

struct Step {
    before: Snapshot,
    /// The size of the objects that only this step and earlier ones hold.
    bytes: usize,
}

impl UndoSteps {
    /// The latest step stays whatever its size: it holds no more than the cluster did.
    pub fn push(&mut self, before: Snapshot, now: &Cluster) {
        // Requests and timers may have changed the cluster since that step's command.
        self.weigh_latest(before.store());
        self.0.push_back(Step { before, bytes: 0 });
        self.weigh_latest(now.store());
        while self.0.len() > MAX_STEPS || (self.0.len() > 1 && self.bytes() > MAX_BYTES) {
            self.0.pop_front();
        }
    }

    pub fn pop(&mut self) -> Option<Snapshot> {
        self.0.pop_back().map(|step| step.before)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn weigh_latest(&mut self, later: &Store) {
        if let Some(latest) = self.0.back_mut() {
            latest.bytes = latest.before.store().bytes_lost_by(later);
        }
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|step| step.bytes).sum()
    }
}
