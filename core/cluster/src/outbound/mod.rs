//! Calls to webhooks outside the cluster, which the host makes.
//!
//! The engine does no I/O and never waits. A request that needs an answer which it does not have is undone, and says
//! what it needs. The host makes the calls, with no lock held, and tries the request again from its start.
//! [`Exchange`] has the calling order.

mod line;

use std::collections::BTreeSet;
use std::mem::take;

use self::line::SharedLedger;
pub(crate) use self::line::{Line, Purpose};
use crate::server::Start;
use api::Response;

/// What a `clientConfig` names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Endpoint {
    Url(String),
    Service { namespace: String, name: String },
}

/// The endpoints that the host takes calls for. By default there are none.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// Hands the host every `url`, to call or to refuse.
    pub every_url: bool,
    pub endpoints: BTreeSet<Endpoint>,
}

/// A POST of JSON that the host is to make.
#[derive(Clone, Debug)]
pub struct Callout {
    pub endpoint: Endpoint,
    /// With the timeout in its query. A Service's host is `NAME.NAMESPACE.svc`.
    pub url: String,
    /// The authorities to trust, in PEM.
    pub ca_bundle: Vec<u8>,
    pub timeout_seconds: u64,
    pub body: String,
    /// The call's place in its exchange.
    number: usize,
}

pub type Reply = Result<Response, CallError>;

/// Why there is no response, in the words of Go's libraries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallError {
    /// The `caBundle` can't be read.
    Client(String),
    /// Connecting, TLS or HTTP failed, or took too long.
    Transport(String),
}

/// What one request has asked of webhooks, and what they have said.
///
/// 1. Give a new exchange to [`Cluster::try_request`](crate::Cluster::try_request) or one of its like. If that returns
///    something, the request is over.
/// 2. Otherwise the cluster is as it was. [Take the calls](Self::take_calls), make them in any order or all at once, and
///    give each its [answer](Self::answer). Other requests may run meanwhile.
/// 3. Go back to 1 with the same exchange.
///
/// Every try has the clock and the random numbers of the first, so it sends the same reviews, and no webhook is asked the
/// same thing twice. A write is tried on the store as it is then: if the object has changed, so have the reviews, and the
/// webhooks are asked again, as in `GuaranteedUpdate`. A read keeps the store of its first try, so writes can't starve it.
#[derive(Clone, Default)]
pub struct Exchange {
    ledger: SharedLedger,
    pub(crate) start: Option<Start>,
    rounds: usize,
}

impl Exchange {
    /// Ends a request whose object changes during every call. No chain of webhooks is this long.
    const MAX_ROUNDS: usize = 256;

    pub fn take_calls(&mut self) -> Vec<Callout> {
        self.rounds += 1;
        if self.rounds == Self::MAX_ROUNDS {
            self.give_up();
        }
        take(&mut self.ledger.lock().wanted)
    }

    pub fn answer(&mut self, call: &Callout, reply: Reply) {
        self.ledger.lock().answer(call.number, reply);
    }

    /// Makes the next try the last. If it lacks an answer, the request fails with a timeout.
    pub fn give_up(&mut self) {
        self.ledger.lock().has_given_up = true;
    }
}
