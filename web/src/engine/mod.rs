//! The page's end of the engine: a queue in front of the worker, which is rebuilt when it dies.
//!
//! One message is under way at a time. So waiting messages can still be merged or dropped, and the
//! one that killed a worker is known.

mod journal;
mod worker;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use crd_playground_messages::protocol::{Input, Message, Query, Update, decode, encode};
use futures_channel::oneshot;
use serde::de::DeserializeOwned;

use self::journal::Journal;
use self::worker::Worker;

#[derive(Default)]
pub struct Engine {
    queue: RefCell<VecDeque<Job>>,
    journal: RefCell<Journal>,
    wake: Cell<Option<oneshot::Sender<()>>>,
}

pub enum Report {
    /// The engine took this input.
    Updated { input: Input, update: Update },
    /// The worker died of this message. Its successor has seen every input but that one.
    Crashed { culprit: Message, reason: String },
    /// The journal could not be played again, so the successor has the files and an empty cluster.
    ClusterLost,
    /// No worker can be started.
    Unavailable { reason: String },
}

/// Keeps a query alive: once this is dropped, the query is not sent, or its answer not delivered.
#[must_use]
pub struct Ticket {
    _receiver: Rc<Receiver>,
}

type Receiver = dyn Fn(&[u8]);

enum Job {
    Input(Input),
    Query(Query, Weak<Receiver>),
    Mark(oneshot::Sender<()>),
}

impl Engine {
    pub fn send(&self, input: Input) {
        let merged = match self.queue.borrow_mut().back_mut() {
            Some(Job::Input(earlier)) => journal::absorb(earlier, &input),
            _ => false,
        };
        if !merged {
            self.push(Job::Input(input));
        }
    }

    /// Returns when all that was sent so far has been answered.
    pub async fn caught_up(&self) {
        let (mark, reached) = oneshot::channel();
        self.push(Job::Mark(mark));
        reached.await.ok();
    }

    /// The answer is `None` if there is none, or if the query killed the worker.
    pub async fn ask<T: DeserializeOwned + 'static>(&self, query: Query) -> Option<T> {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let _ticket = self.ask_then(query, move |answer| {
            if let Some(sender) = sender.take() {
                sender.send(answer).ok();
            }
        });
        receiver.await.ok()?
    }

    pub fn ask_then<T: DeserializeOwned>(
        &self,
        query: Query,
        receive: impl Fn(Option<T>) + 'static,
    ) -> Ticket {
        let receiver: Rc<Receiver> = Rc::new(move |bytes| receive(decode(bytes)));
        self.push(Job::Query(query, Rc::downgrade(&receiver)));
        Ticket { _receiver: receiver }
    }

    /// Works through the queue for as long as a worker can be had.
    pub async fn serve(&self, report: &dyn Fn(Report)) {
        loop {
            match self.rebuild(report).await {
                Ok(worker) => report(self.serve_until_crash(&worker, report).await),
                Err(reason) => return report(Report::Unavailable { reason }),
            }
        }
    }

    fn push(&self, job: Job) {
        let mut queue = self.queue.borrow_mut();
        queue.retain(|job| !matches!(job, Job::Query(_, receiver) if receiver.strong_count() == 0));
        queue.push_back(job);
        if let Some(wake) = self.wake.take() {
            wake.send(()).ok();
        }
    }

    async fn next(&self) -> Job {
        loop {
            if let Some(job) = self.queue.borrow_mut().pop_front() {
                return job;
            }
            let (wake, woken) = oneshot::channel();
            self.wake.set(Some(wake));
            woken.await.ok();
        }
    }

    async fn rebuild(&self, report: &dyn Fn(Report)) -> Result<Worker, String> {
        if let Ok(worker) = self.replay(Worker::spawn().await?).await {
            return Ok(worker);
        }
        self.journal.borrow_mut().keep_only_files();
        report(Report::ClusterLost);
        self.replay(Worker::spawn().await?).await
    }

    async fn replay(&self, worker: Worker) -> Result<Worker, String> {
        let inputs = self.journal.borrow().inputs().to_vec();
        for input in inputs {
            worker.call(&encode(&Message::Input(input))).await?;
        }
        Ok(worker)
    }

    async fn serve_until_crash(&self, worker: &Worker, report: &dyn Fn(Report)) -> Report {
        loop {
            let (message, receiver) = match self.next().await {
                Job::Input(input) => (Message::Input(input), None),
                Job::Mark(mark) => {
                    mark.send(()).ok();
                    continue;
                }
                Job::Query(_, receiver) if receiver.strong_count() == 0 => continue,
                Job::Query(query, receiver) => (Message::Query(query), Some(receiver)),
            };
            let answer = worker.call(&encode(&message)).await;
            if let Some(receive) = receiver.and_then(|receiver| receiver.upgrade()) {
                receive(answer.as_deref().unwrap_or_default());
            }
            match (message, answer) {
                (Message::Query(_), Ok(_)) => {}
                (Message::Input(input), Ok(bytes)) => match decode(&bytes) {
                    Some(update) => {
                        self.journal.borrow_mut().record(input.clone(), &update);
                        report(Report::Updated { input, update });
                    }
                    None => return self.crashed(Message::Input(input), "an unreadable answer".into()),
                },
                (culprit, Err(reason)) => return self.crashed(culprit, reason),
            }
        }
    }

    fn crashed(&self, culprit: Message, reason: String) -> Report {
        // Nothing works without a start. If it kills the successor too, `rebuild` drops its objects.
        if let Message::Input(start @ Input::Start(_)) = &culprit {
            self.journal.borrow_mut().record(start.clone(), &Update::default());
        }
        Report::Crashed { culprit, reason }
    }
}
