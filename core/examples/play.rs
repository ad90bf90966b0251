//! Plays scenario files, or folders of them, and prints each difference and the counts.
//!
//! `cargo run -q --example play -- [--show N] [--kubernetes RELEASE] [--known | --update] PATH…`
//!
//! `--update` writes what was printed into the files. `--known` writes it into the known differences of transcripts.
//! `--kubernetes` plays the transcripts that were recorded on a newer release, against its answers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io, panic};

use crd_playground_core::Release;
use scenario::{Report, Turn, run_scenario};

#[path = "../tests/scenarios/files.rs"]
mod files;
#[path = "../tests/scenarios/releases.rs"]
mod releases;

#[derive(Clone, Copy, Default)]
struct Score {
    commands: usize,
    identical: usize,
    wrong_verdicts: usize,
}

impl Score {
    fn add(&mut self, turn: &Turn) {
        self.commands += 1;
        self.identical += usize::from(turn.matches());
        self.wrong_verdicts += usize::from(!turn.has_same_status());
    }
}

fn pin(transcript: &Path, report: &Report, release: Option<Release>) -> io::Result<()> {
    let path = match release {
        Some(release) => releases::known_differences_of(transcript, release),
        None => files::known_differences_of(transcript),
    };
    let previous = fs::read_to_string(&path).unwrap_or_default();
    let known = match release {
        Some(_) => releases::known_differences(transcript, report, &previous),
        None => scenario::known_differences(report, &previous),
    };
    for command in scenario::unexplained(&known) {
        println!("{}: write the reason as a comment above: {command}", path.display());
    }
    if known == previous {
        return Ok(());
    }
    if known.is_empty() {
        return fs::remove_file(path);
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, known)
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (mut shown, mut mode, mut paths) = (3, String::new(), Vec::new());
    let mut release = None;
    let mut args = env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--show" => shown = args.next().ok_or("--show needs a number")?.parse()?,
            "--kubernetes" => release = Some(args.next().ok_or("--kubernetes needs a release")?.parse()?),
            "--known" | "--update" => mode = arg,
            _ => paths.extend(files::scenarios_in(&PathBuf::from(arg))?),
        }
    }
    if release.is_some() && mode == "--update" {
        return Err("a release's answers are recorded, not updated".into());
    }
    let mut scores: BTreeMap<String, Score> = BTreeMap::new();
    let mut failed = paths.is_empty();
    for path in paths {
        let text = fs::read_to_string(&path)?;
        let play = || match release {
            Some(release) => Ok(releases::play(&path, &text, release)),
            None => run_scenario(&text, files::RECORDED_MS).map(Some),
        };
        let Ok(played) = panic::catch_unwind(play) else {
            println!("{}: panicked", path.display());
            failed = true;
            continue;
        };
        let Some(report) = played.map_err(|error| format!("{}: {error}", path.display()))? else { continue };
        failed |= !report.passed() && mode != "--known";
        let differences = report.turns.iter().filter(|turn| !turn.matches());
        match mode.as_str() {
            "--known" => pin(&path, &report, release)?,
            "--update" => fs::write(&path, report.update(&text))?,
            _ => {
                for turn in differences.take(shown) {
                    println!("{} (line {})", files::name_of(&path, turn), turn.line);
                    turn.diff().lines().take(40).for_each(|line| println!("    {line:.400}"));
                }
                for turn in report.turns.iter().filter(|turn| !turn.input.starts_with("sleep ")) {
                    scores.entry(files::folder_of(&path)).or_default().add(turn);
                    scores.entry("~ all".into()).or_default().add(turn);
                }
            }
        }
    }
    for (folder, Score { commands, identical, wrong_verdicts }) in scores {
        println!(
            "{}: {identical} of {commands} identical, {wrong_verdicts} wrong verdicts",
            folder.trim_start_matches("~ ")
        );
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
