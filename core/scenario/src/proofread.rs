//! Plays a lesson for its author, and finds where it does not do what its text says.

use std::ops::ControlFlow;

use formats::scenario::{Item, Scenario, Task};
use messages::lesson::{Finding, FindingKind, Proof, Proofread};

use crate::masks::unordered;
use crate::player::Player;
use crate::report::{Report, Turn, printed};
use crate::{checked, shell_for};

/// `None` if the text is no scenario.
pub fn proofread(query: &Proofread) -> Option<Proof> {
    let scenario = Scenario::parse(&query.text).ok()?;
    let mut shell = shell_for(&scenario.settings, query.now_ms);
    let mut reader = Proofreader { player: Player::new(&mut shell), turns: Vec::new(), findings: Vec::new() };
    if let ControlFlow::Break(finding) = reader.play(&scenario.items) {
        reader.findings.push(finding);
    }
    Some(Proof { filled: Report { turns: reader.turns }.update(&query.text), findings: reader.findings })
}

struct Proofreader<'a> {
    player: Player<'a>,
    turns: Vec<Turn>,
    findings: Vec<Finding>,
}

impl Proofreader<'_> {
    /// Stops at a command that needs the network, after which a reader's cluster is not this one.
    fn play(&mut self, items: &[Item]) -> ControlFlow<Finding> {
        for item in items {
            if let Item::Task(task) = item {
                self.play_task(task)?;
                continue;
            }
            for played in self.player.play(item) {
                if let Some(url) = self.player.missing_url(&played) {
                    let kind = FindingKind::Fetches { url: url.into() };
                    return ControlFlow::Break(Finding { line: played.turn.line, kind });
                }
                self.compare(played.turn);
            }
        }
        ControlFlow::Continue(())
    }

    fn play_task(&mut self, task: &Task) -> ControlFlow<Finding> {
        let before = checked(self.player.shell, &task.check);
        self.play(&task.solution)?;
        let after = checked(self.player.shell, &task.check);
        if unordered(&before.actual) == unordered(&after.actual) {
            self.findings.push(Finding { line: after.line, kind: FindingKind::CheckProvesNothing });
        }
        self.compare(after);
        ControlFlow::Continue(())
    }

    fn compare(&mut self, turn: Turn) {
        if turn.matches() {
            return;
        }
        let has_failed = |lines: &[String]| lines.last().is_some_and(|line| line.starts_with('?'));
        let kind = if has_failed(&turn.actual) && !has_failed(&turn.expected) {
            FindingKind::Fails { printed: printed(&turn.actual) }
        } else if turn.expected.is_empty() {
            FindingKind::NoOutput
        } else {
            FindingKind::OtherOutput { printed: printed(&turn.actual) }
        };
        self.findings.push(Finding { line: turn.line, kind });
        self.turns.push(turn);
    }
}
