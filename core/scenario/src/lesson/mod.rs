//! Decides which actions of a lesson's step the reader has done, from their results and not from their text.
//!
//! - A command that changes the cluster is done when its changes are there.
//! - Any other command is done when one of the reader's has asked the server the same, and shown as much.
//! - A task is done when its check passes, a `sleep` when the time has gone by, and Ctrl+C when nothing watches.

mod attempts;
mod effect;
mod rehearsal;
mod requests;

use cluster::Cluster;
use formats::command_line;
use formats::scenario::{Command, Ending, Item, Scenario, Task, latest_files, start_of};
use messages::lesson::{Assess, Hint, Missing, Progress, Verdict};
use shell::Shell;

use self::attempts::Attempt;
pub use self::attempts::Attempts;
use self::rehearsal::Rehearsal;
use self::requests::Request;
use crate::report::printed;

/// `None` if the text is no scenario.
pub fn assess(shell: &Shell, attempts: &Attempts, query: &Assess) -> Option<Verdict> {
    let scenario = Scenario::parse(&query.scenario).ok()?;
    let moment = attempts.moment();
    let now = Progress { opened: moment, assessed: moment, advanced: moment, advanced_ms: shell.now_ms() };
    let progress = query.progress.unwrap_or(now);
    let mut pending: Vec<usize> = query.open.iter().chain(&query.skipped).copied().collect();
    pending.retain(|index| *index < scenario.items.len());
    pending.sort_unstable();
    let mut assessment = Assessment {
        shell,
        attempts,
        items: &scenario.items,
        skipped: &query.skipped,
        pending,
        verdict: Verdict { progress, hint: query.hint.as_deref().cloned(), done: Vec::new() },
    };
    for attempt in attempts.since(progress.assessed) {
        assessment.go_through(Some(attempt));
    }
    assessment.go_through(None);

    let mut verdict = assessment.verdict;
    verdict.progress.assessed = now.assessed;
    // Without any output, a scenario doesn't say which of its commands are meant to fail.
    let says_what_is_right = scenario.items.iter().any(|item| match item {
        Item::Command(command) => !command.hidden && !command.expected.is_empty(),
        item => matches!(item, Item::Task(_)),
    });
    verdict.hint.take_if(|hint| !says_what_is_right || verdict.done.contains(&hint.item));
    Some(verdict)
}

struct Assessment<'a> {
    shell: &'a Shell,
    attempts: &'a Attempts,
    items: &'a [Item],
    skipped: &'a [usize],
    pending: Vec<usize>,
    verdict: Verdict,
}

enum Finding {
    /// With the cluster as the lesson's command leaves it, if that changes it.
    Done(Option<Box<Cluster>>),
    /// The attempt showed this many of the words that matter.
    Shown { words: usize },
    /// `is_aim` says that the attempt was probably meant for this action.
    Missing { missing: Missing, is_aim: bool },
    /// There is nothing to say.
    Open,
}

impl Assessment<'_> {
    /// Without an attempt, it looks at the cluster alone.
    fn go_through(&mut self, attempt: Option<&Attempt>) {
        let mut before =
            attempt.map_or_else(|| self.shell.cluster().clone(), |attempt| attempt.before.clone());
        let moment = attempt.map_or(self.attempts.moment(), Attempt::moment);
        let done_before = self.verdict.done.len();
        let mut shown = Vec::new();
        let mut misses = Vec::new();
        for index in self.pending.clone() {
            let is_skipped = self.skipped.contains(&index);
            if is_skipped && attempt.is_none() {
                continue;
            }
            match self.find(index, attempt, &before) {
                Finding::Done(after) => {
                    before = after.map_or(before, |after| *after);
                    self.tick(index, moment);
                }
                Finding::Shown { words } => shown.push((index, words)),
                Finding::Missing { missing, is_aim } if !is_skipped => misses.push((index, missing, is_aim)),
                Finding::Missing { .. } | Finding::Open => {}
            }
        }
        let Some(attempt) = attempt else { return };

        // A wide table also shows what a narrow one would, but it is one command.
        shown.sort_by_key(|(_, words)| std::cmp::Reverse(*words));
        for (index, _) in shown.into_iter().take(command_line::command_count(&attempt.line)) {
            self.tick(index, moment);
        }
        if self.verdict.done.len() > done_before {
            self.verdict.hint = None;
        } else if attempt.end.is_some() {
            let earlier = self.verdict.hint.take().and_then(Hint::after_another_command);
            self.verdict.hint = self.hint_for(attempt, &misses).or(earlier);
        }
    }

    /// `misses` are the open actions, each with what it lacks and whether the attempt was aimed at it.
    fn hint_for(&self, attempt: &Attempt, misses: &[(usize, Missing, bool)]) -> Option<Hint> {
        let failed = attempt.has_failed() && !attempt.has_only_asked();
        let is_wrong = failed || command_line::changes_cluster(&attempt.line);
        let (item, missing) = self.unopened_file(attempt).or_else(|| {
            let miss = misses.iter().find(|(_, _, is_aim)| *is_aim).or(misses.first().filter(|_| is_wrong));
            miss.map(|(item, missing, _)| (*item, missing.clone()))
        })?;
        Some(Hint { item, failed, missing })
    }

    /// The attempt read a file that the step is about to give, and that the reader has not written by hand either.
    fn unopened_file(&self, attempt: &Attempt) -> Option<(usize, Missing)> {
        let read = command_line::manifests_read(&attempt.line);
        let files = self.shell.files();
        self.pending.iter().find_map(|&index| {
            let Item::File(file) = &self.items[index] else { return None };
            let own = files.read(&file.name);
            let earlier =
                latest_files(&self.items[..index]).into_iter().find(|other| other.name == file.name);
            let is_stale =
                |own: &str| earlier.is_some_and(|earlier| earlier.text == own) && self.is_next(index);
            (read.contains(&file.name) && own.is_none_or(is_stale))
                .then(|| (index, Missing::File { name: file.name.clone(), exists: own.is_some() }))
        })
    }

    /// Whether no earlier action is still to do.
    fn is_next(&self, index: usize) -> bool {
        self.pending.iter().find(|other| !self.skipped.contains(other)) == Some(&index)
    }

    fn tick(&mut self, index: usize, moment: u64) {
        self.pending.retain(|other| *other != index);
        self.verdict.done.push(index);
        self.verdict.progress.advanced = moment;
        if self.prepares(index) {
            self.verdict.progress.advanced_ms = self.shell.now_ms();
        }
    }

    /// Whether later actions build on this one.
    fn prepares(&self, index: usize) -> bool {
        match &self.items[index] {
            Item::Command(command @ Command { input: Some(line), .. }) => {
                command_line::sleep_ms(line).is_some()
                    || (command_line::changes_cluster(line) && !command.is_expected_to_fail())
            }
            item => matches!(item, Item::Task(_)),
        }
    }

    fn is_in_turn(&self, index: usize) -> bool {
        let mut earlier =
            self.pending.iter().filter(|other| **other < index && !self.skipped.contains(other));
        !earlier.any(|other| self.prepares(*other))
    }

    fn find(&self, index: usize, attempt: Option<&Attempt>, before: &Cluster) -> Finding {
        let command = match &self.items[index] {
            Item::Task(task) if self.is_in_turn(index) => return self.find_task(task, attempt),
            Item::Command(command) => command,
            _ => return Finding::Open,
        };
        let Some(line) = &command.input else { return self.find_return(index, command) };
        if let Some(ms) = command_line::sleep_ms(line) {
            self.find_pause(index, ms.into(), attempt)
        } else if self.prepares(index) {
            self.find_change(index, command, attempt, before)
        } else if let Some(attempt) = attempt {
            self.find_output(index, command, attempt, &self.rehearse(index, command, before))
        } else {
            Finding::Open
        }
    }

    fn rehearse(&self, index: usize, command: &Command, before: &Cluster) -> Rehearsal {
        Rehearsal::of(command, &self.items[..index], self.shell, before)
    }

    /// Whether the command has an output that it would not have printed when the step opened. If its point is that
    /// something is gone, is back or has stayed, only the changes above it give it that meaning.
    fn shows_news(&self, index: usize, command: &Command) -> bool {
        let first = self.attempts.first_started_after(self.verdict.progress.opened);
        !command.expected.is_empty()
            && first.is_some_and(|first| !self.rehearse(index, command, &first.before).is_as_written)
    }

    fn find_task(&self, task: &Task, attempt: Option<&Attempt>) -> Finding {
        let turn = crate::checked(self.shell, &task.check);
        if turn.matches() {
            return Finding::Done(None);
        }
        let missing = match task.hint.as_str() {
            _ if attempt.is_some_and(|attempt| self.is_solution_in_vain(task, attempt)) => {
                Missing::Precondition
            }
            "" => Missing::CheckOutput {
                wanted: printed(&turn.expected),
                printed: printed(&turn.actual),
                line: turn.input,
            },
            hint => Missing::Said(hint.into()),
        };
        Finding::Missing {
            missing,
            is_aim: attempt.is_some_and(|attempt| command_line::changes_cluster(&attempt.line)),
        }
    }

    /// Whether the attempt was the solution's last command, and the whole solution would not pass the check either.
    fn is_solution_in_vain(&self, task: &Task, attempt: &Attempt) -> bool {
        if task.solution.iter().rev().find_map(Item::typed) != Some(&attempt.line) {
            return false;
        }
        let mut copy = self.shell.fork();
        copy.act_as(None);
        crate::play(&mut copy, &task.solution);
        !crate::passes(&copy, &task.check)
    }

    /// A return to a command that was left running, in whichever terminal the reader started it.
    fn find_return(&self, index: usize, turn: &Command) -> Finding {
        let Some((start, line)) = start_of(self.items, index) else { return Finding::Open };
        let has_begun = !self.pending.contains(&start) || self.skipped.contains(&start);
        let is_over =
            turn.ending == Ending::KeepRunning || !self.attempts.is_running(command_line::activity(line));
        if has_begun && is_over && self.is_in_turn(index) { Finding::Done(None) } else { Finding::Open }
    }

    fn find_pause(&self, index: usize, ms: i64, attempt: Option<&Attempt>) -> Finding {
        if !self.is_in_turn(index) {
            return Finding::Open;
        }
        let slept = attempt.and_then(|attempt| Some(attempt.end.as_ref()?.now_ms - attempt.before.now().0));
        let slept = slept.unwrap_or(0);
        let left = ms - slept.max(self.shell.now_ms() - self.verdict.progress.advanced_ms);
        if left <= 0 {
            return Finding::Done(None);
        }
        Finding::Missing { missing: Missing::Time { seconds: (left + 999) / 1000 }, is_aim: slept > 0 }
    }

    fn find_change(
        &self,
        index: usize,
        command: &Command,
        attempt: Option<&Attempt>,
        before: &Cluster,
    ) -> Finding {
        let is_in_turn = self.is_in_turn(index);
        if attempt.is_none() && !is_in_turn {
            return Finding::Open;
        }
        let is_telling = |rehearsal: &Rehearsal| rehearsal.has_written && !rehearsal.has_failed;
        let mut rehearsal = self.rehearse(index, command, before);
        // After a wrong attempt the lesson's command may no longer fit, as `create` doesn't once the name is taken.
        if !is_telling(&rehearsal)
            && let Some(first) = self.attempts.first_started_after(self.verdict.progress.advanced)
        {
            rehearsal =
                Some(self.rehearse(index, command, &first.before)).filter(is_telling).unwrap_or(rehearsal);
        }

        if is_telling(&rehearsal) {
            return self.find_effect(rehearsal, attempt);
        }
        let was_done_earlier = if rehearsal.has_failed {
            rehearsal.request.as_ref().is_some_and(Request::was_needless)
        } else {
            !rehearsal.is_as_written
        };
        match attempt {
            _ if was_done_earlier && is_in_turn && !command.expected.is_empty() => Finding::Done(None),
            Some(attempt) if is_in_turn || rehearsal.has_failed => {
                self.find_output(index, command, attempt, &rehearsal)
            }
            _ => Finding::Open,
        }
    }

    fn find_effect(&self, rehearsal: Rehearsal, attempt: Option<&Attempt>) -> Finding {
        let missing = if rehearsal.changes.is_empty() {
            let is_sent =
                attempt.is_some_and(|attempt| attempt.has_succeeded() && rehearsal.is_requested_by(attempt));
            let resource =
                rehearsal.request.as_ref().map(|request| request.resource.clone()).unwrap_or_default();
            (!is_sent).then_some(Missing::Write { resource })
        } else {
            let present = self.shell.cluster();
            let store =
                attempt.and_then(|attempt| attempt.end.as_ref()).map_or(present.store(), |end| &end.store);
            let earlier = attempt.map_or(store, |attempt| attempt.before.store());
            rehearsal.changes.iter().find_map(|change| change.missing_from(store, earlier))
        };
        match missing {
            Some(missing) => {
                Finding::Missing { missing, is_aim: attempt.is_some_and(|it| rehearsal.is_aim_of(it)) }
            }
            None => Finding::Done(Some(rehearsal.after.into())),
        }
    }

    fn find_output(
        &self,
        index: usize,
        command: &Command,
        attempt: &Attempt,
        rehearsal: &Rehearsal,
    ) -> Finding {
        let is_same_line = command.input.as_ref() == Some(&attempt.line);
        let is_in_turn = self.is_in_turn(index);
        let missing = if rehearsal.has_failed != command.is_expected_to_fail() {
            // A rehearsal has no terminal with a folder and variables, no editor and no network.
            if is_same_line && attempt.has_succeeded() && rehearsal.has_failed {
                return Finding::Done(None);
            }
            Some(if is_in_turn { Missing::Precondition } else { Missing::EarlierAction })
        } else if is_in_turn || (rehearsal.is_as_written && self.shows_news(index, command)) {
            rehearsal.missing_from_output(command, attempt)
        } else {
            Some(Missing::EarlierAction)
        };
        match missing {
            Some(missing) => {
                Finding::Missing { missing, is_aim: is_same_line || rehearsal.is_aim_of(attempt) }
            }
            None => Finding::Shown { words: rehearsal.words.len() },
        }
    }
}
