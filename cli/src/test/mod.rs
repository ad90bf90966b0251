//! `test`: plays scenarios, in files of their own or in Markdown.

mod coverage;
mod markdown;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, anyhow, bail};
use api::Detail;
use formats::scenario::ParseError;
use formats::scenario::{Item, Scenario, is_url};
use messages::validation::File;
use rayon::prelude::*;
use scenario::{Report, Turn};

use self::coverage::Coverage;
use self::markdown::Block;
use crate::{Outcome, counted, files, now_ms, one_line, print, printable};

const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, Markdown files with `scenario` blocks, and folders of both
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Manifests that the scenarios can read, under the path given here
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Write what the commands print into the files
    #[arg(long)]
    update: bool,
    /// The release of Kubernetes for the scenarios that name none, such as 1.37 or latest
    #[arg(long, value_name = "RELEASE", default_value_t)]
    kubernetes: api::Release,
}

/// What playing one file has shown.
#[derive(Default)]
struct Played {
    commands: usize,
    /// With their lines counted in the file.
    mismatches: Vec<Turn>,
    coverage: Coverage,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let read = |path: PathBuf| {
        let text = files::read_text(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(File { name: path.to_string_lossy().replace('\\', "/"), text })
    };
    let shared =
        files::find(&args.with, files::MANIFESTS)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let paths = files::find(&args.paths, &["txt", "md"])?;
    let results: Vec<_> = paths.par_iter().map(|path| play_file(path, &shared, args)).collect();

    let (mut all, mut broken, mut out) = (Played::default(), 0, String::new());
    for (path, result) in paths.iter().zip(results) {
        match result {
            Ok(played) => {
                out += &describe(path, &played, args);
                all.add(played);
            }
            Err(error) => {
                broken += 1;
                writeln!(
                    out,
                    "{RED}error{RED:#}   {}: {}",
                    one_line(&path.to_string_lossy()),
                    printable(&format!("{error:#}"))
                )?;
            }
        }
    }
    if all.commands + broken == 0 {
        bail!(
            "these files hold no scenario with a command; in Markdown, a scenario is a block fenced with ```scenario"
        );
    }
    let commands = counted(all.commands, "command");
    let differing = all.mismatches.len();
    let verdict = if args.update { "updated" } else { "not as expected" };
    let unplayed = if broken == 0 {
        String::new()
    } else {
        format!("; {} could not be played", counted(broken, "file"))
    };
    print(&format!(
        "{out}\n{}{commands}, {differing} {verdict}{unplayed}\n",
        printable(&all.coverage.summary())
    ))?;
    Ok(Outcome::of(broken > 0 || differing > 0 && !args.update))
}

fn play_file(path: &Path, shared: &[File], args: &Args) -> Result<Played> {
    let text = files::read_text(path)?;
    if text.contains('\r') && !text.contains('\n') {
        bail!("lines end in a bare CR; save the file with LF or CRLF");
    }
    let is_markdown = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"));
    let blocks = if is_markdown { markdown::scenarios(&text) } else { vec![Block::whole(&text)] };
    let (mut played, mut rewrites) = (Played::default(), Vec::new());
    for block in blocks {
        let mut scenario = Scenario::parse(&block.text).map_err(|error| explain(&block, &error))?;
        scenario.settings.kubernetes.get_or_insert(args.kubernetes);
        let report = play(&scenario, shared, &mut played.coverage);
        played.commands += report.turns.len();
        rewrites.push((block.bytes.clone(), block.indented(&report.update(&block.text))));
        for mut turn in report.turns.into_iter().filter(|turn| !turn.matches()) {
            turn.line += block.lines_above;
            played.mismatches.push(turn);
        }
    }
    if args.update && !played.mismatches.is_empty() {
        let mut updated = text.clone();
        for (bytes, block) in rewrites.into_iter().rev() {
            updated.replace_range(bytes, &block);
        }
        files::rewrite(path, &text, &updated).context("cannot update the file")?;
    }
    Ok(played)
}

fn explain(block: &Block, error: &ParseError) -> anyhow::Error {
    let line = block.text.lines().nth(error.line.saturating_sub(1)).unwrap_or_default();
    let odd = line.chars().take(2).find(|c| !c.is_ascii() || c.is_control());
    let cause = odd.map_or_else(String::new, |c| {
        format!("; the line starts with U+{:04X}, which may be invisible", u32::from(c))
    });
    anyhow!("line {}: {}{cause}", block.lines_above + error.line, error.message)
}

/// Item by item, as a cluster keeps only its latest traces.
fn play(scenario: &Scenario, shared: &[File], coverage: &mut Coverage) -> Report {
    let mut shell = scenario::shell_for(&scenario.settings, now_ms());
    for file in shared.iter() {
        shell.write_file(&file.name, &file.text);
    }
    let (mut report, mut urls) = (scenario::play(&mut shell, &[]), Vec::new());
    for item in &scenario.items {
        if matches!(item, Item::File(file) if is_url(&file.name)) {
            urls.push(item.clone());
        }
        shell.with_cluster(|cluster| cluster.set_detail(Detail::Notes));
        let seen = shell.cluster().last_trace_id();
        report.turns.extend(
            scenario::play(&mut shell, &[urls.as_slice(), std::slice::from_ref(item)].concat()).turns,
        );
        coverage.observe(&shell.cluster(), seen);
    }
    report
}

fn describe(path: &Path, played: &Played, args: &Args) -> String {
    let (style, word) = match played.mismatches.as_slice() {
        _ if played.commands == 0 => return String::new(),
        [] => (GREEN, "ok"),
        _ if args.update => (GREEN, "updated"),
        _ => (RED, "failed"),
    };
    let path = one_line(&path.to_string_lossy());
    let mut out = format!("{style}{word:7}{style:#} {path}\n");
    for turn in &played.mismatches {
        let _ = writeln!(out, "\n  {path}:{}: $ {}", turn.line, printable(&turn.input));
        for line in printable(&turn.diff()).lines().filter(|line| !line.starts_with('@')) {
            let style = [('-', RED), ('+', GREEN)]
                .iter()
                .find(|(sign, _)| line.starts_with(*sign))
                .map_or(Style::new(), |(_, style)| *style);
            let _ = writeln!(out, "  {style}{line}{style:#}");
        }
    }
    out
}

impl Played {
    fn add(&mut self, other: Played) {
        self.commands += other.commands;
        self.mismatches.extend(other.mismatches);
        self.coverage.add(other.coverage);
    }
}
