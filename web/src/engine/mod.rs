//! The page's end of the engine: a queue in front of the worker, which is rebuilt when it dies.
//!
//! One message is under way at a time. So waiting messages can still be merged or dropped, and the
//! one that killed a worker is known.

mod journal;
mod worker;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::{Rc, Weak};

use futures_channel::oneshot;
use messages::protocol::{Input, Message, Update, decode, encode};
use messages::query::{AnyQuery, Query};

use self::journal::Journal;
pub use self::worker::Failure;
use self::worker::Worker;

/// Longer than the most expensive request that Kubernetes' cost limits allow.
const TIME_LIMIT_S: u32 = 20;
/// One command can send a whole folder.
const EXTRA_S_PER_MIB: u32 = 10;

#[derive(Default)]
pub struct Engine {
    queue: RefCell<VecDeque<Job>>,
    /// The file that the message under way writes.
    file_under_way: RefCell<Option<String>>,
    journal: RefCell<Journal>,
    /// The size of the files and the objects that the engine has, which one command may have to read.
    pub held_bytes: Cell<usize>,
    wake: Cell<Option<oneshot::Sender<()>>>,
}

pub enum Report {
    /// The engine took this input.
    Updated { input: Input, update: Update },
    /// The worker died of this message. Its successor has seen every input but that one.
    Crashed { culprit: Message, failure: Failure },
    /// The journal could not be played again, so the successor has the files and an empty cluster.
    ClusterLost,
    /// No worker can be started.
    Unavailable { failure: Failure },
}

/// Keeps a query alive: once this is dropped, the query is not sent, or its answer not delivered.
#[must_use]
pub struct Ticket {
    _receiver: Rc<Receiver>,
}

type Receiver = dyn Fn(&[u8]);

enum Job {
    Input(Input),
    Query(AnyQuery, Weak<Receiver>),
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

    /// The files with a text that was sent, and that the engine has yet to take.
    pub fn files_on_the_way(&self) -> BTreeSet<String> {
        let queue = self.queue.borrow();
        let waiting = queue.iter().filter_map(|job| match job {
            Job::Input(input) => written_file(input),
            _ => None,
        });
        waiting.chain(self.file_under_way.borrow().clone()).collect()
    }

    /// Returns when all that was sent so far has been answered.
    pub async fn caught_up(&self) {
        let (mark, reached) = oneshot::channel();
        self.push(Job::Mark(mark));
        reached.await.ok();
    }

    /// The answer is `None` if there is none, or if the query killed the worker.
    pub async fn ask<Q: Query>(&self, query: Q) -> Option<Q::Answer> {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let _ticket = self.ask_then(query, move |answer| {
            if let Some(sender) = sender.take() {
                sender.send(answer).ok();
            }
        });
        receiver.await.ok()?
    }

    pub fn ask_then<Q: Query>(&self, query: Q, receive: impl Fn(Option<Q::Answer>) + 'static) -> Ticket {
        let receiver: Rc<Receiver> = Rc::new(move |bytes| receive(read_answer::<Q>(bytes)));
        self.push(Job::Query(query.into(), Rc::downgrade(&receiver)));
        Ticket { _receiver: receiver }
    }

    /// Works through the queue, with one worker after another.
    pub async fn serve(&self, report: &dyn Fn(Report)) {
        let failure = loop {
            match self.rebuild(report).await {
                Ok(worker) => report(self.serve_until_crash(&worker, report).await),
                Err(failure) => break failure,
            }
        };
        report(Report::Unavailable { failure });
        // Nobody is left waiting for an answer.
        loop {
            if let Job::Query(_, receiver) = self.next().await {
                receiver.upgrade().inspect(|receive| receive(&[]));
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

    async fn rebuild(&self, report: &dyn Fn(Report)) -> Result<Worker, Failure> {
        if let Ok(worker) = self.replay(Worker::spawn().await?).await {
            return Ok(worker);
        }
        self.journal.borrow_mut().keep_only_files();
        report(Report::ClusterLost);
        self.replay(Worker::spawn().await?).await
    }

    async fn replay(&self, worker: Worker) -> Result<Worker, Failure> {
        let inputs = self.journal.borrow().inputs().to_vec();
        for input in inputs {
            worker.call(&encode(&Message::Input(input)), self.time_limit_s()).await?;
        }
        Ok(worker)
    }

    async fn serve_until_crash(&self, worker: &Worker, report: &dyn Fn(Report)) -> Report {
        loop {
            let served = match self.next().await {
                Job::Mark(mark) => mark.send(()).or(Ok(())),
                Job::Query(_, receiver) if receiver.strong_count() == 0 => Ok(()),
                Job::Query(query, receiver) => {
                    let answer = self.call(worker, Message::Query(query)).await;
                    receiver.upgrade().inspect(|receive| receive(answer.as_deref().unwrap_or_default()));
                    answer.map(drop)
                }
                Job::Input(input) => self.take(worker, input, report).await,
            };
            if let Err(crash) = served {
                return *crash;
            }
        }
    }

    async fn take(&self, worker: &Worker, input: Input, report: &dyn Fn(Report)) -> Result<(), Box<Report>> {
        self.file_under_way.replace(written_file(&input));
        let answer = self.call(worker, Message::Input(input.clone())).await;
        self.file_under_way.take();
        let Some(update) = decode::<Update>(&answer?) else {
            return Err(self.crashed(Message::Input(input), Failure::UnreadableAnswer));
        };
        self.journal.borrow_mut().record(input.clone(), &update);
        report(Report::Updated { input, update });
        Ok(())
    }

    async fn call(&self, worker: &Worker, message: Message) -> Result<Vec<u8>, Box<Report>> {
        worker
            .call(&encode(&message), self.time_limit_s())
            .await
            .map_err(|failure| self.crashed(message, failure))
    }

    fn time_limit_s(&self) -> u32 {
        TIME_LIMIT_S + EXTRA_S_PER_MIB * (self.held_bytes.get() >> 20) as u32
    }

    fn crashed(&self, culprit: Message, failure: Failure) -> Box<Report> {
        // Nothing works without a start. If it kills the successor too, `rebuild` drops its objects.
        if let Message::Input(start @ Input::Start(_)) = &culprit {
            self.journal.borrow_mut().record(start.clone(), &Update::default());
        }
        Report::Crashed { culprit, failure }.into()
    }
}

fn written_file(input: &Input) -> Option<String> {
    match input {
        Input::WriteFile { name, .. } => Some(name.clone()),
        _ => None,
    }
}

fn read_answer<Q: Query>(bytes: &[u8]) -> Option<Q::Answer> {
    decode::<Option<Q::Answer>>(bytes).flatten()
}
