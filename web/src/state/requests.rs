//! The recent requests, and the one that the diagram and the inspector show.

use std::sync::Arc;

use messages::trace::{RequestSummary, Sender, Stage};

const MOST_REQUESTS: usize = 500;

#[derive(Default)]
pub struct Requests {
    all: Vec<Arc<RequestSummary>>,
    index: usize,
    /// A controller's request doesn't take the selection from the user's, unless the user asked for it.
    follow_controller: bool,
    /// The stage that was picked in the diagram.
    pub stage: Option<Stage>,
}

impl Requests {
    pub fn selected(&self) -> Option<&Arc<RequestSummary>> {
        self.all.get(self.index)
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn all(&self) -> &[Arc<RequestSummary>] {
        &self.all
    }

    pub fn select(&mut self, index: usize) {
        self.index = index.min(self.all.len().saturating_sub(1));
        self.stage = None;
    }

    /// The indices of the requests for which the selected one's command line failed.
    pub fn failures(&self) -> Vec<usize> {
        let Some(selected) = self.selected() else { return Vec::new() };
        self.indices(|request| request.is_failure && request.sender == selected.sender)
    }

    /// The requests that were sent along with the selected one, and those that they set off.
    pub fn with_consequences(&self) -> Vec<&RequestSummary> {
        let Some(selected) = self.selected() else { return Vec::new() };
        let mut related: Vec<&RequestSummary> = Vec::new();
        for request in &self.all {
            if request.sender == selected.sender
                || related.iter().any(|earlier| is_prompted_by(request, earlier))
            {
                related.push(request);
            }
        }
        related
    }

    /// The indices of the requests of one reconcile: the selected one, or else the latest that the selected request
    /// led to and that tried to change something. For a watch, that is the latest to change what it watches.
    pub fn reconcile(&self) -> Vec<usize> {
        let Some(selected) = self.selected() else { return Vec::new() };
        let is_reconcile = |request: &RequestSummary| matches!(request.sender, Sender::Reconcile { .. });
        let is_watched = |request: &RequestSummary| {
            selected.verb == "watch" && request.resource.split('/').next() == Some(&selected.resource)
        };
        let is_of_interest = |request: &&Arc<RequestSummary>| {
            let is_busy =
                request.has_written() || request.refusal().is_some_and(|step| step.stage != Stage::Store);
            is_reconcile(request) && is_busy && (is_prompted_by(request, selected) || is_watched(request))
        };
        let shown = if is_reconcile(selected) {
            Some(selected)
        } else {
            self.all[self.index..].iter().rfind(is_of_interest)
        };
        shown.map_or_else(Vec::new, |shown| self.indices(|request| request.sender == shown.sender))
    }

    fn indices(&self, is_wanted: impl Fn(&RequestSummary) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&index| is_wanted(&self.all[index])).collect()
    }

    pub(super) fn select_next_arrival(&mut self) {
        self.follow_controller = true;
    }

    /// Takes the words of the same requests, as the engine has given them again.
    pub(super) fn reword(&mut self, reworded: Vec<RequestSummary>) {
        for new in reworded {
            if let Some(old) = self.all.iter_mut().find(|old| old.id == new.id && old.path == new.path) {
                let old = Arc::make_mut(old);
                old.steps = new.steps;
                if matches!(old.sender, Sender::Reconcile { .. }) {
                    old.sender = new.sender;
                }
            }
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Selects the request that decided the command.
    pub(super) fn extend(&mut self, requests: Vec<Arc<RequestSummary>>) {
        let stepped = std::mem::take(&mut self.follow_controller).then_some(0);
        if let Some(decisive) = requests.iter().position(|request| request.is_decisive).or(stepped) {
            self.index = self.all.len() + decisive;
            self.stage = None;
        }
        self.all.extend(requests);
        // The selected request stays, however many follow it.
        let excess = self.all.len().saturating_sub(MOST_REQUESTS);
        let before = excess.min(self.index);
        self.all.drain(..before);
        self.index -= before;
        if excess > before {
            self.all.drain(1..=excess - before);
        }
    }
}

fn is_prompted_by(request: &RequestSummary, prompt: &RequestSummary) -> bool {
    matches!(request.sender, Sender::Reconcile { prompted_by, .. } if prompted_by == Some(prompt.id) && prompt.has_written())
}

#[cfg(test)]
mod tests {
    use messages::trace::{Outcome, StepSummary};

    use super::*;

    fn write(sender: Sender, outcome: Outcome) -> RequestSummary {
        let step = StepSummary { stage: Stage::Store, outcome, label: String::new(), detail: String::new() };
        RequestSummary { sender, steps: vec![step], ..RequestSummary::default() }
    }

    fn command() -> RequestSummary {
        RequestSummary { is_decisive: true, ..write(Sender::Command { number: 1 }, Outcome::Changed) }
    }

    fn reconcile(number: u64, prompted_by: u64, outcome: Outcome) -> RequestSummary {
        write(Sender::Reconcile { number, trigger: String::new(), prompted_by: Some(prompted_by) }, outcome)
    }

    fn numbered(all: Vec<RequestSummary>) -> Requests {
        let mut requests = Requests::default();
        requests
            .extend((1..).zip(all).map(|(id, request)| Arc::new(RequestSummary { id, ..request })).collect());
        requests
    }

    #[test]
    fn the_reconcile_shown_is_neither_idle_nor_of_another_request() {
        let requests = numbered(vec![
            command(),
            reconcile(1, 1, Outcome::Passed),
            reconcile(1, 1, Outcome::Changed),
            reconcile(2, 1, Outcome::Passed),
            reconcile(3, 99, Outcome::Changed),
        ]);
        assert_eq!(requests.index(), 0);
        assert_eq!(requests.with_consequences().len(), 4);
        assert_eq!(requests.reconcile(), [1, 2]);
    }

    #[test]
    fn the_selection_outlasts_a_flood() {
        let mut all = vec![RequestSummary::default(), command()];
        all.extend(vec![reconcile(1, 2, Outcome::Changed); 2 * MOST_REQUESTS]);
        let requests = numbered(all);
        assert_eq!(requests.selected().map(|request| request.id), Some(2));
        assert_eq!(requests.all().len(), MOST_REQUESTS);
    }
}
