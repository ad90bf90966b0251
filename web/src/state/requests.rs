//! The recent requests, and the one that the diagram and the inspector show.

use std::sync::Arc;

use messages::trace::{Stage, Trace};

const MOST_REQUESTS: usize = 500;

#[derive(Default)]
pub struct Requests {
    all: Vec<Arc<Trace>>,
    index: usize,
    /// A controller's request doesn't take the selection from the user's, unless the user asked for it.
    follow_controller: bool,
    /// The stage that was picked in the diagram.
    pub stage: Option<Stage>,
}

impl Requests {
    pub fn selected(&self) -> Option<&Arc<Trace>> {
        self.all.get(self.index)
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn all(&self) -> &[Arc<Trace>] {
        &self.all
    }

    pub fn select(&mut self, index: usize) {
        self.index = index.min(self.all.len().saturating_sub(1));
        self.stage = None;
    }

    /// The selected request, and all that follow before the user's next write.
    pub fn with_consequences(&self) -> &[Arc<Trace>] {
        let rest = self.all.get(self.index..).unwrap_or_default();
        let next_write = rest.iter().skip(1).position(|trace| is_users(trace) && trace.method != "GET");
        &rest[..next_write.map_or(rest.len(), |at| at + 1)]
    }

    /// The indices of the requests of one reconcile: the selected one, or else the latest consequence.
    pub fn reconcile(&self) -> Option<std::ops::RangeInclusive<usize>> {
        let mut within = self.index;
        if is_users(self.selected()?) {
            within += self.with_consequences().iter().rposition(|trace| !is_users(trace))?;
        }
        let model = &self.all[within];
        let same = |index: &usize| {
            let trace = &self.all[*index];
            (&trace.client, &trace.cause, trace.time) == (&model.client, &model.cause, model.time)
        };
        Some((0..=within).rev().take_while(same).last()?..=(within..self.all.len()).take_while(same).last()?)
    }

    pub(super) fn select_next_arrival(&mut self) {
        self.follow_controller = true;
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Selects the request that decided the command. Discovery is left out unless it is that request.
    pub(super) fn extend(&mut self, traces: Vec<Arc<Trace>>) {
        let decisive = traces.iter().filter(|trace| is_users(trace)).max_by_key(|trace| weight(trace));
        let stepped = traces.first().filter(|_| std::mem::take(&mut self.follow_controller));
        let decisive = decisive.or(stepped).map(|trace| trace.id);
        for trace in traces {
            if Some(trace.id) == decisive {
                self.index = self.all.len();
                self.stage = None;
            } else if trace.resource.is_empty() {
                continue;
            }
            self.all.push(trace);
        }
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

fn is_users(trace: &Trace) -> bool {
    trace.client.starts_with("kubectl")
}

/// A missing object is routine for `apply` and `delete`, so it weighs no more than any other read.
fn weight(trace: &Trace) -> u8 {
    match (trace.method.as_str(), trace.status) {
        _ if trace.resource.is_empty() => 0,
        ("GET", ..400 | 404) => 1,
        (_, ..400) => 2,
        _ => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn requests(rows: &[(&str, &str, &str, u16)]) -> Requests {
        let trace = |(&(client, method, resource, status), id): (&(&str, &str, &str, u16), u64)| Trace {
            id,
            client: client.into(),
            method: method.into(),
            resource: resource.into(),
            status,
            ..Trace::default()
        };
        let mut requests = Requests::default();
        requests.extend(rows.iter().zip(1..).map(trace).map(Arc::new).collect());
        requests
    }

    #[test]
    fn the_write_is_selected_and_its_reconcile_found() {
        let requests = requests(&[
            ("kubectl", "GET", "", 200),
            ("kubectl", "GET", "crontabs", 404),
            ("kubectl", "POST", "crontabs", 201),
            ("operator", "POST", "jobs", 403),
            ("operator", "PUT", "crontabs/status", 200),
            ("kubectl", "GET", "crontabs", 200),
        ]);
        assert_eq!(requests.selected().map(|trace| trace.id), Some(3));
        assert_eq!(requests.with_consequences().len(), 4);
        assert_eq!(requests.reconcile(), Some(2..=3));
    }

    #[test]
    fn the_selection_outlasts_a_flood() {
        let mut rows = vec![("kubectl", "GET", "pods", 200), ("kubectl", "POST", "pods", 422)];
        rows.extend([("operator", "POST", "jobs", 201); 2 * MOST_REQUESTS]);
        let requests = requests(&rows);
        assert_eq!(
            (requests.selected().map(|trace| trace.id), requests.all().len()),
            (Some(2), MOST_REQUESTS)
        );
    }
}
