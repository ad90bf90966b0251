//! Plays scenario files, or folders of them, and prints each difference and the counts.
//!
//! `cargo run -q --example play -- [--show N] [--known | --update] PATH…`
//!
//! `--update` writes what was printed into the files. `--known` writes it into the known differences of transcripts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io, panic};

use scenario::{Report, Turn, run_scenario};

#[path = "../tests/scenarios/files.rs"]
mod files;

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

fn pin(transcript: &Path, report: &Report) -> io::Result<()> {
    let path = files::known_differences_of(transcript);
    let previous = fs::read_to_string(&path).unwrap_or_default();
    let known = scenario::known_differences(report, &previous);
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
    let mut args = env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--show" => shown = args.next().ok_or("--show needs a number")?.parse()?,
            "--known" | "--update" => mode = arg,
            _ => paths.extend(files::scenarios_in(&PathBuf::from(arg))?),
        }
    }
    let mut scores: BTreeMap<String, Score> = BTreeMap::new();
    let mut failed = paths.is_empty();
    for path in paths {
        let text = fs::read_to_string(&path)?;
        let Ok(played) = panic::catch_unwind(|| run_scenario(&text, files::RECORDED_MS)) else {
            println!("{}: panicked", path.display());
            failed = true;
            continue;
        };
        let report = played.map_err(|error| format!("{}: {error}", path.display()))?;
        failed |= !report.passed() && mode != "--known";
        let differences = report.turns.iter().filter(|turn| !turn.matches());
        match mode.as_str() {
            "--known" => pin(&path, &report)?,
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
