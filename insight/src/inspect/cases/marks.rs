//! The comments that make an object a case: `# should pass: title`, `# should fail in v1, v2: title`,
//! and `# before` over the object that the next case updates. Capitals and spaces don't matter.

use std::collections::VecDeque;
use std::rc::Rc;

use messages::editor::Location;
use messages::inspect::{Tone, Verdict, Write};

use crate::inspect::bench::as_written;
use crate::inspect::blocks::{self, AddBlocks, Blocks};
use crate::inspect::definitions::Definitions;
use crate::manifest::{self, Manifest};
use crate::source::Source;
use crate::trial::Trial;
use crate::wording;
use api::{Meta, split_api_version};
use text::json::ValueExt;
use words::say;

const PASS: &str = "# should pass";
const FAIL: &str = "# should fail";
const BEFORE: &str = "# before";

pub struct Case<'a> {
    pub title: String,
    pub verdict: Verdict,
    /// None stands for all.
    pub versions: Vec<&'a str>,
    pub before: Option<Manifest<'a>>,
    pub manifest: Manifest<'a>,
    pub location: Location,
}

enum Mark<'a> {
    Before,
    Case {
        verdict: Verdict,
        versions: Vec<&'a str>,
        title: &'a str,
    },
    /// It comes close to this mark.
    Misspelt(&'static str),
}

impl Case<'_> {
    pub fn expectation(&self) -> String {
        match (self.verdict, &self.before) {
            (Verdict::Pass, None) => say!("cases-should-pass"),
            (Verdict::Fail, None) => say!("cases-should-fail"),
            (Verdict::Pass, Some(_)) => say!("cases-should-pass-update"),
            (Verdict::Fail, Some(_)) => say!("cases-should-fail-update"),
        }
    }

    /// The case with its marks, as documents for a file of cases.
    pub fn written(&self) -> String {
        let versions = if self.versions.is_empty() {
            String::new()
        } else {
            format!(" in {}", self.versions.join(", "))
        };
        let case = format!(
            "{}{versions}: {}\n{}",
            mark_of(self.verdict),
            self.title,
            blocks::yaml(&self.manifest.value)
        );
        match &self.before {
            Some(before) => format!("{BEFORE}\n{}---\n{case}", blocks::yaml(&before.value)),
            None => case,
        }
    }
}

fn mark_of(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Pass { PASS } else { FAIL }
}

pub fn has_cases(text: &str) -> bool {
    text.lines()
        .any(|line| !line.starts_with([' ', '\t']) && matches!(Mark::parse(line), Some(Mark::Case { .. })))
}

/// The cases of all files. Each mark that makes none gets a finding.
pub fn read<'a>(out: &mut Blocks, definitions: &Definitions<'a>) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for (name, text) in definitions.files {
        let is_mark = |line| !matches!(Mark::parse(line), None | Some(Mark::Before));
        if text.lines().any(is_mark) {
            read_file(out, definitions, &Source::new(name, text), &mut cases);
        }
    }
    cases
}

fn read_file<'a>(
    out: &mut Blocks,
    definitions: &Definitions,
    source: &Rc<Source<'a>>,
    cases: &mut Vec<Case<'a>>,
) {
    let mut manifests = VecDeque::from(manifest::all_in(source));
    let start = |manifest: &Manifest| manifest.range(manifest.root()).start;
    let mut complain = |at, problem: &str| out.finding(Tone::Bad, problem).links.push(source.location(at));
    // Where the last `# before` stands, and its object if that can be read.
    let mut before = None;
    for (at, line) in source.lines() {
        let Some(mark) = Mark::parse(line) else { continue };
        while manifests.pop_front_if(|manifest| start(manifest) < at).is_some() {}
        let manifest =
            manifests.pop_front_if(|manifest| !source.slice(at..start(manifest)).contains("\n---"));
        let (verdict, versions, title) = match mark {
            // Inside an object, it is a remark on a field.
            _ if manifest.is_none() && line.starts_with([' ', '\t']) => continue,
            Mark::Misspelt(right) => {
                complain(at, &say!("cases-misspelt", right));
                continue;
            }
            Mark::Before => {
                before = Some((at, manifest));
                continue;
            }
            Mark::Case { verdict, versions, title } => (verdict, versions, title),
        };
        match (before.take().map(|(_, manifest)| manifest), manifest) {
            (Some(None), _) => complain(at, &say!("cases-before-unreadable")),
            (_, None) => complain(at, &say!("cases-no-object")),
            (before, Some(manifest)) => {
                let title = if title.is_empty() { manifest.value.name() } else { title }.into();
                let location = source.location(at);
                let case = Case { title, verdict, versions, before: before.flatten(), manifest, location };
                match flaw(definitions, &case) {
                    Some(flaw) => complain(at, &flaw),
                    None => cases.push(case),
                }
            }
        }
    }
    if let Some((at, _)) = before {
        complain(at, &say!("cases-no-case"));
    }
}

/// A case that would be tried nowhere, or would fail whatever the CRD says, must not look like one that holds.
fn flaw(definitions: &Definitions, case: &Case) -> Option<String> {
    let object = &case.manifest.value;
    let Some(definition) = definitions.of(object) else {
        return Some(say!(
            "cases-no-crd",
            kind = object["kind"].text(),
            api_version = object["apiVersion"].text()
        ));
    };
    let served = definition.served();
    let objects =
        case.before.iter().chain([&case.manifest]).filter(|manifest| definition.defines(&manifest.value));
    let written = objects.map(|manifest| split_api_version(manifest.value["apiVersion"].text()).1);
    for name in case.versions.iter().copied().chain(written) {
        if served.iter().all(|version| version.short_name() != name) {
            return Some(say!("cases-no-version", kind = definition.kind(), name));
        }
    }
    let before = &case.before.as_ref()?.value;
    let is_same = definition.defines(before)
        && before.name() == object.name()
        && before.namespace() == object.namespace();
    (!is_same).then(|| say!("cases-other-object"))
}

impl<'a> Mark<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}');
        let comment = line.strip_prefix("---").unwrap_or(line).trim_start().strip_prefix('#')?;
        let (first, rest) = first_word(comment.trim_start_matches('#'));
        let ends_here = |rest: &str| rest.trim().is_empty() || rest.trim_start().starts_with(':');
        if first.eq_ignore_ascii_case("before") && ends_here(rest) {
            return Some(Self::Before);
        }
        let (second, rest) = first_word(rest.trim_start_matches(['-', '_']));
        let head = format!("# {first} {second}").to_lowercase();
        let Some(verdict) =
            [Verdict::Pass, Verdict::Fail].into_iter().find(|verdict| mark_of(*verdict) == head)
        else {
            return wording::closest(&head, &[PASS, FAIL]).filter(|_| ends_here(rest)).map(Self::Misspelt);
        };
        let (versions, title) = match first_word(rest) {
            (word, after) if word.eq_ignore_ascii_case("in") => after.split_once(':').unwrap_or((after, "")),
            ("", _) => ("", rest.trim_start_matches([' ', '\t', ':', '-', ',', '.'])),
            // It may be a sentence, as in "should fail over to the replica".
            _ => return Some(Self::Misspelt(mark_of(verdict))),
        };
        let versions = versions.split([',', ' ']).filter(|name| !matches!(*name, "" | "and")).collect();
        Some(Self::Case { verdict, versions, title: title.trim() })
    }
}

/// The letters that a text begins with, blanks aside, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

/// The text of a case for the first object of a file that is no CRD. An update starts from the stored object.
pub fn new_case(
    definitions: &Definitions,
    file: &str,
    title: &str,
    verdict: Verdict,
    write: Write,
) -> Result<String, String> {
    let manifests =
        Source::among(definitions.files, file).map_or_else(Vec::new, |source| manifest::all_in(&source));
    let Some(Manifest { value: object, .. }) =
        manifests.iter().find(|manifest| definitions.of(&manifest.value).is_some())
    else {
        return Err(say!("cases-file-has-no-object", file));
    };
    let mark = mark_of(verdict);
    let case = format!("{mark}: {}\n{}", title.replace(['\r', '\n'], " "), blocks::yaml(&as_written(object)));
    if write == Write::Create {
        return Ok(case);
    }
    let mut trial = Trial::new(definitions.cluster);
    let live = trial.resource_of(object).and_then(|resource| trial.live(&resource, object));
    let mut live = live.ok_or_else(|| say!("cases-apply-first", file))?;
    live.slot("metadata").copy_field("namespace", &object["metadata"]);
    Ok(format!("{BEFORE}\n{}---\n{case}", blocks::yaml(&as_written(&live))))
}
