//! Plays scenarios, and compares what their commands print with what the file expects.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod known;
mod lesson;
mod masks;
mod player;
mod proofread;
mod report;
mod reproduce;

use formats::scenario::{Command, Item, ParseError, Scenario, Settings};
use shell::{DiscoveryCache, Options, Shell};

pub use self::known::{RECORDED_MS, known_differences, unexplained};
pub use self::lesson::{Attempts, assess};
use self::player::Player;
pub use self::player::reopened;
pub use self::proofread::proofread;
pub use self::report::{Report, Turn};
pub use self::reproduce::reproduce;

/// Plays a scenario's text on a fresh cluster, whose clock starts at `now_ms` unless the text says otherwise.
pub fn run_scenario(text: &str, now_ms: i64) -> Result<Report, ParseError> {
    let Scenario { settings, items } = Scenario::parse(text)?;
    Ok(play(&mut shell_for(&settings, now_ms), &items))
}

/// A fresh cluster with a scenario's settings.
pub fn shell_for(settings: &Settings, now_ms: i64) -> Shell {
    Shell::with_release(
        settings.kubernetes.unwrap_or_default(),
        Options {
            now_ms: settings.start_ms.unwrap_or(now_ms),
            seed: settings.seed.unwrap_or_default(),
            node: settings.node,
            discovery_cache: if settings.warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold },
        },
    )
}

/// Plays the items in order. A task is played as its solution, then its check.
pub fn play(shell: &mut Shell, items: &[Item]) -> Report {
    let mut player = Player::new(shell);
    Report { turns: items.iter().flat_map(|item| player.play(item)).map(|played| played.turn).collect() }
}

/// Whether a task's check prints what it should.
pub fn passes(shell: &Shell, check: &Command) -> bool {
    checked(shell, check).matches()
}

/// A check runs as the administrator, on a copy. Warnings count only if it expects some: the reader's own additions,
/// such as a deprecated version, may bring them about.
fn checked(shell: &Shell, check: &Command) -> Turn {
    let mut copy = shell.fork();
    copy.act_as(None);
    let mut turn = Player::new(&mut copy).take_turn(check).turn;
    let is_warning = |line: &String| line.starts_with("! Warning: ");
    if !turn.expected.iter().any(is_warning) {
        turn.actual.retain(|line| !is_warning(line));
    }
    turn
}
