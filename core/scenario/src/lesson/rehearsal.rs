//! Runs a lesson's own command, with the lesson's own files, on a copy of the reader's cluster. What it does there
//! is what the reader must bring about.

use std::collections::BTreeSet;

use api::Detail;
use cluster::Cluster;
use formats::command_line::has_other_flag_value;
use formats::scenario::{Command, Ending, Item, latest_files};
use messages::lesson::Missing;
use shell::Shell;

use super::attempts::Attempt;
use super::effect::{self, Change};
use super::requests::{self, Action, Request};
use crate::player::{Player, output_of};
use crate::reproduce::is_age;

pub(super) struct Rehearsal {
    pub after: Cluster,
    pub has_failed: bool,
    /// Whether it wrote to the store, if only until a controller wrote back.
    pub has_written: bool,
    /// Whether it printed what the lesson says.
    pub is_as_written: bool,
    pub changes: Vec<Change>,
    /// The request that the command is about.
    pub request: Option<Request>,
    /// What the reader must get to see.
    pub words: BTreeSet<String>,
    /// The objects that the command picks others from, each as the words of its name.
    left_out: Vec<BTreeSet<String>>,
}

impl Rehearsal {
    /// `earlier` are the lesson's items before the command.
    pub fn of(command: &Command, earlier: &[Item], reader: &Shell, before: &Cluster) -> Self {
        let mut shell = reader.fork();
        shell.with_cluster(|cluster| {
            cluster.clone_from(before);
            cluster.set_detail(Detail::Snapshots);
        });
        shell.act_as(None);
        let mut player = Player::new(&mut shell);
        for file in latest_files(earlier) {
            player.play(&Item::File(file.clone()));
        }
        if let Some(user) = earlier.iter().rfind(|item| matches!(item, Item::ActAs(_))) {
            player.play(user);
        }
        let played = player.take_turn(command);
        let output = output_of(&played.events);
        let after = shell.cluster().clone();

        let requests = requests::after(before.last_trace_id(), &after);
        let has_failed = output.code != 0;
        let request = main_request(&requests, has_failed, command.ending).cloned();
        // Each verb of kubectl wraps a refusal in other words.
        let words = match &request {
            Some(request) if request.is_refused() => words_of(&request.refusal),
            Some(request) if request.action == Action::Watch && command.ending != Ending::Finish => {
                BTreeSet::new()
            }
            _ => telling_words(&format!("{}\n{}", output.stdout, output.stderr)),
        };
        let list = request.as_ref().filter(|request| request.action == Action::Read && !has_failed);
        Self {
            left_out: list.map(|list| left_out(list, &after, &output.stdout)).unwrap_or_default(),
            has_failed,
            has_written: after.revision() != before.revision(),
            is_as_written: played.turn.matches(),
            changes: effect::changes(before.store(), after.store(), &requests),
            request,
            words,
            after,
        }
    }

    pub fn is_requested_by(&self, attempt: &Attempt) -> bool {
        self.request
            .as_ref()
            .is_none_or(|wanted| attempt.requests.iter().any(|request| request.covers(wanted)))
    }

    /// Whether the attempt went to the same resource, rightly or not.
    pub fn is_aim_of(&self, attempt: &Attempt) -> bool {
        let Some(wanted) = &self.request else { return false };
        let mut requests =
            attempt.requests.iter().filter(|request| request.has_subject_of(wanted)).peekable();
        requests.peek().is_some() && requests.any(Request::is_write) == wanted.is_write()
    }

    /// For a command that is there to be seen: whether the attempt showed as much.
    pub fn missing_from_output(&self, command: &Command, attempt: &Attempt) -> Option<Missing> {
        if let Some(watch) = self.request.as_ref().filter(|request| request.action == Action::Watch)
            && command.ending != Ending::Finish
        {
            return (!self.is_requested_by(attempt))
                .then(|| Missing::Watch { resource: watch.resource.clone() });
        }
        let mut shown = words_of(&attempt.output);
        for request in &attempt.requests {
            shown.extend(words_of(&request.refusal).into_iter().filter(|_| self.has_failed));
        }
        let says_nothing = self.words.is_empty() && self.request.is_none();
        let is_shown = if says_nothing {
            command.input.as_ref() == Some(&attempt.line)
        } else {
            // Discovery is the same for every question, so there only the flags say what was asked.
            let asks_otherwise = self.request.is_none()
                && command.input.as_ref().is_some_and(|line| has_other_flag_value(&attempt.line, line));
            !asks_otherwise && self.is_requested_by(attempt) && self.is_shown_by(&shown)
        };
        match (self.has_failed, attempt.has_failed()) {
            (true, true) => (!is_shown).then_some(Missing::SameFailure),
            (true, false) if self.is_repeated_by(attempt) => Some(Missing::Failure),
            (true, false) => Some(Missing::Output),
            (false, _) => (!is_shown || !attempt.has_succeeded()).then_some(Missing::Output),
        }
    }

    fn is_repeated_by(&self, attempt: &Attempt) -> bool {
        self.request
            .as_ref()
            .is_some_and(|wanted| attempt.requests.iter().any(|request| request.repeats(wanted)))
    }

    fn is_shown_by(&self, shown: &BTreeSet<String>) -> bool {
        // A column says `<none>` where a whole object simply lacks the field.
        let is_whole_object = shown.contains("metadata");
        self.words.iter().all(|word| shown.contains(word) || (word == "none" && is_whole_object))
            && !self.left_out.iter().any(|name| name.is_subset(shown))
    }
}

/// If the output names some objects of a list, the choice is its point: these are the others.
fn left_out(list: &Request, cluster: &Cluster, output: &str) -> Vec<BTreeSet<String>> {
    let printed = words_of(output);
    let names =
        cluster.store().iter().filter(|(key, _)| list.spans(key)).map(|(key, _)| words_of(key.name()));
    let (named, others): (Vec<_>, Vec<_>) = names.partition(|name| name.is_subset(&printed));
    if named.is_empty() { Vec::new() } else { others }
}

fn main_request(requests: &[Request], has_failed: bool, ending: Ending) -> Option<&Request> {
    let last = |is_it: &dyn Fn(&Request) -> bool| requests.iter().rfind(|request| is_it(request));
    let refused_write = last(&|request| has_failed && request.is_refused() && request.is_write());
    // After a 404, kubectl asks whether the namespace exists.
    let refused =
        refused_write.or_else(|| requests.iter().find(|request| has_failed && request.is_refused()));
    refused
        .or_else(|| last(&Request::is_write))
        .or_else(|| last(&|request| request.action == Action::Watch && ending != Ending::Finish))
        .or_else(|| last(&|request| request.action == Action::Read && !request.is_refused()))
}

fn words_of(text: &str) -> BTreeSet<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Without the headings and the ages of tables, which another format lacks, unless there is nothing else.
fn telling_words(output: &str) -> BTreeSet<String> {
    let is_heading = |line: &str, next: &str| {
        let is_capitals = line.contains(char::is_uppercase) && !line.contains(char::is_lowercase);
        // The tables of `kubectl describe` underline theirs.
        is_capitals || (next.contains("-  -") && next.chars().all(|c| "- ".contains(c)))
    };
    let with_next = output.lines().zip(output.lines().skip(1).chain([""]));
    let rows = with_next.filter(|(line, next)| !is_heading(line, next)).map(|(line, _)| line);
    // A column prints an object as Go does: `map[nodes:2]`.
    let mut words: BTreeSet<String> = rows.flat_map(|row| words_of(&row.replace("map[", "["))).collect();
    words.retain(|word| !is_age(word));
    if words.is_empty() { words_of(output) } else { words }
}
