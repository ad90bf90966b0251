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
    /// The calls' places in `calls`, by their caller, their URL and their [`question`].
    numbers: BTreeMap<[String; 3], Vec<usize>>,
    calls: Vec<Call>,
    pub wanted: Vec<Callout>,
    pub has_given_up: bool,
    /// Makes the reviews' UIDs.
    random: Option<Random>,
    first_revision: Option<u64>,
    lacks_conversion: bool,
    lacks_any_answer: bool,
}

struct Call {
    uid: String,
    reply: Option<Reply>,
    is_made_in_this_try: bool,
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
    pub fn open(&mut self, exchange: &Exchange, random: &Random, revision: u64) {
        let mut ledger = exchange.ledger.lock();
        ledger.lacks_conversion = false;
        ledger.lacks_any_answer = false;
        ledger.random.get_or_insert_with(|| random.branch("reviews"));
        ledger.first_revision.get_or_insert(revision);
        for call in &mut ledger.calls {
            call.is_made_in_this_try = false;
        }
        self.ledger = Some(exchange.ledger.clone());
    }

    /// Ends a try, and says whether it had every answer that it needed.
    pub fn close(&mut self) -> bool {
        self.ledger.take().is_none_or(|ledger| !ledger.lock().lacks_any_answer)
    }

    /// The store's revision at the first try of the request that is being tried.
    pub fn first_revision(&self) -> Option<u64> {
        self.ledger.as_ref()?.lock().first_revision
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
        let alike =
            ledger.numbers.entry([caller.into(), url.clone(), question(purpose, review)]).or_default();
        // A conversion serves any number of times. But one function may be asked the same to mutate and to validate.
        let serves =
            |&number: &usize| purpose == Purpose::Conversion || !ledger.calls[number].is_made_in_this_try;
        let number = alike.iter().copied().find(serves).unwrap_or(next);
        if number == next {
            alike.push(next);
            let uid = ledger.random.as_mut().map(Random::uid).unwrap_or_default();
            ledger.calls.push(Call { uid, reply: None, is_made_in_this_try: false });
        }
        let call = &mut ledger.calls[number];
        call.is_made_in_this_try = true;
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

/// What makes two reviews the same. They have no UID yet.
fn question(purpose: Purpose, review: &Value) -> String {
    if purpose == Purpose::Admission {
        return json::to_string(review);
    }
    // A write's response is converted after it was stored, and its resource version rises with every write of anybody
    // else. The answer can't change the resource version, so it holds for them all.
    let mut object = review["request"]["objects"][0].clone();
    object.slot("metadata").remove("resourceVersion");
    [review["request"]["desiredAPIVersion"].text(), &json::to_string(&object)].concat()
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
