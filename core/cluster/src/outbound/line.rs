//! The server's end of an [`Exchange`].

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::{Callout, Endpoint, Exchange, Reach, Reply};
use crate::kinds::crd::definition::ClientConfig;
use crate::server::Random;
use api::Status;
use text::base64;
use text::json::{self, ValueExt};

#[derive(Clone, Default)]
pub struct Line {
    pub reach: Arc<Reach>,
    /// That of the request which is being tried.
    ledger: Option<SharedLedger>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Admission,
    Conversion,
}

/// Webhooks are called from deep within stages that only read the server.
#[derive(Clone, Default)]
pub(super) struct SharedLedger(Arc<Mutex<Ledger>>);

#[derive(Default)]
pub(super) struct Ledger {
    /// Each call's place in `calls`, by its caller, its URL and its review without the UID.
    numbers: BTreeMap<[String; 3], usize>,
    calls: Vec<Call>,
    pub wanted: Vec<Callout>,
    pub has_given_up: bool,
    /// Makes the reviews' UIDs.
    random: Option<Random>,
    lacks_conversion: bool,
    lacks_any_answer: bool,
}

struct Call {
    uid: String,
    reply: Option<Reply>,
}

impl SharedLedger {
    pub fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    pub fn answer(&mut self, number: usize, reply: Reply) {
        if let Some(call) = self.calls.get_mut(number) {
            call.reply = Some(reply);
        }
    }
}

impl Line {
    pub fn reaches_anything(&self) -> bool {
        self.reach.every_url || !self.reach.endpoints.is_empty()
    }

    /// Begins a try.
    pub fn open(&mut self, exchange: &Exchange, random: &Random) {
        let mut ledger = exchange.ledger.lock();
        ledger.lacks_conversion = false;
        ledger.lacks_any_answer = false;
        ledger.random.get_or_insert_with(|| random.branch("reviews"));
        self.ledger = Some(exchange.ledger.clone());
    }

    /// Ends a try, and says whether it had every answer that it needed.
    pub fn close(&mut self) -> bool {
        self.ledger.take().is_none_or(|ledger| !ledger.lock().lacks_any_answer)
    }

    /// Whether the host has asked for this very endpoint's calls.
    pub fn names(&self, client: &ClientConfig) -> bool {
        !self.reach.endpoints.is_empty() && self.reach.endpoints.contains(&endpoint(client))
    }

    pub fn reaches(&self, client: &ClientConfig) -> bool {
        self.ledger.is_some() && (self.names(client) || self.reach.every_url && client.url.is_some())
    }

    /// A read goes on without a conversion, to find all those that it needs in one try. Its objects are then
    /// placeholders, which no webhook may see.
    pub fn lacks_conversion(&self) -> bool {
        self.ledger.as_ref().is_some_and(|ledger| ledger.lock().lacks_conversion)
    }

    /// Ends a try that has only placeholders to go on with.
    pub fn require_conversions(&self) -> Result<(), Status> {
        if self.lacks_conversion() { Err(unanswered()) } else { Ok(()) }
    }

    /// Gives `review` its UID, and returns the reply to it. Without one, the call is noted and the try must end.
    pub fn ask(
        &self,
        purpose: Purpose,
        caller: &str,
        client: &ClientConfig,
        timeout_seconds: u64,
        review: &mut Value,
    ) -> Result<Reply, Status> {
        if purpose == Purpose::Admission {
            self.require_conversions()?;
        }
        let ledger = &mut *self.ledger.as_ref().ok_or_else(unanswered)?.lock();
        let url = client.address(timeout_seconds);
        let next = ledger.calls.len();
        let number =
            *ledger.numbers.entry([caller.into(), url.clone(), json::to_string(review)]).or_insert(next);
        if number == next {
            let uid = ledger.random.as_mut().map(Random::uid).unwrap_or_default();
            ledger.calls.push(Call { uid, reply: None });
        }
        let call = &ledger.calls[number];
        review.slot("request").set("uid", call.uid.as_str());
        if let Some(reply) = &call.reply {
            return Ok(reply.clone());
        }
        if ledger.has_given_up {
            return Err(unanswered());
        }
        if number == next {
            ledger.wanted.push(Callout {
                endpoint: endpoint(client),
                url,
                ca_bundle: base64::decode(client.ca_bundle.as_deref().unwrap_or_default())
                    .unwrap_or_default(),
                timeout_seconds,
                body: json::to_string(review),
                number,
            });
        }
        ledger.lacks_any_answer = true;
        ledger.lacks_conversion |= purpose == Purpose::Conversion;
        Err(unanswered())
    }
}

fn endpoint(client: &ClientConfig) -> Endpoint {
    match &client.service {
        Some(service) => {
            Endpoint::Service { namespace: service.namespace.clone(), name: service.name.clone() }
        }
        None => Endpoint::Url(client.url.clone().unwrap_or_default()),
    }
}

/// A client sees this only if the host has given up. Otherwise the try that ends with it is undone.
fn unanswered() -> Status {
    let message = "Timeout: request did not complete within requested timeout".into();
    Status::new(504, "Timeout", message).with_causes(Vec::new())
}
