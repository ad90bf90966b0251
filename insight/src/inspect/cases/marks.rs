//! The comments that make an object a case: `# should pass: title`, `# should fail in v1, v2: title`,
//! and `# before` over the object that the next case updates.

use messages::editor::Location;
use messages::inspect::{Tone, Verdict, Write};

use crate::inspect::bench::as_written;
use crate::inspect::definitions::Definitions;
use crate::inspect::say::{self, Blocks, Say};
use crate::manifest::{self, Manifest};
use crate::source::Source;
use crate::trial::Trial;
use api::Meta;
use text::json::ValueExt;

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
    Case(Verdict, Vec<&'a str>, &'a str),
}

impl Case<'_> {
    pub fn expectation(&self) -> String {
        let verdict = if self.verdict == Verdict::Pass { "pass" } else { "fail" };
        [verdict, if self.before.is_some() { " as an update" } else { "" }].concat()
    }
}

pub fn has_cases(text: &str) -> bool {
    text.contains(PASS) || text.contains(FAIL)
}

/// The cases of all files. Each mark that makes none gets a finding.
pub fn read<'a>(out: &mut Blocks, definitions: &Definitions<'a>) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for (name, text) in definitions.files {
        if !has_cases(text) {
            continue;
        }
        let source = Source::new(name, text);
        // The next to come is the last.
        let mut manifests = manifest::all_in(&source);
        manifests.reverse();
        let start = |manifest: &Manifest| manifest.range(manifest.root()).start;
        // The outer option says whether there was a mark, the inner one whether its object can be read.
        let mut before = None;
        for &(at, line) in &source.lines() {
            let Some(mark) = Mark::parse(line) else { continue };
            manifests.truncate(manifests.partition_point(|manifest| start(manifest) >= at));
            let manifest = manifests.pop_if(|manifest| !source.slice(at..start(manifest)).contains("\n---"));
            let Mark::Case(verdict, versions, title) = mark else {
                before = Some(manifest);
                continue;
            };
            let problem = match (before.take(), manifest) {
                (Some(None), _) => "The object before this update can't be read.",
                (_, None) => "No readable object stands under this mark.",
                (before, Some(manifest)) => {
                    let title = if title.is_empty() { manifest.value.name() } else { title }.into();
                    let (before, location) = (before.flatten(), source.location(at));
                    let case = Case { title, verdict, versions, before, manifest, location };
                    &match flaw(definitions, &case) {
                        Some(flaw) => flaw,
                        None => {
                            cases.push(case);
                            continue;
                        }
                    }
                }
            };
            out.finding(Tone::Bad, problem).links.push(source.location(at));
        }
    }
    cases
}

/// A case that would be tried nowhere, or would fail whatever the CRD says, must not look like one that holds.
fn flaw(definitions: &Definitions, case: &Case) -> Option<String> {
    let object = &case.manifest.value;
    let Some(definition) = definitions.of(object) else {
        return Some(format!(
            "No CRD defines `{}` in `{}`.",
            object["kind"].text(),
            object["apiVersion"].text()
        ));
    };
    let served = definition.served();
    if let Some(name) =
        case.versions.iter().find(|name| served.iter().all(|version| version.short_name() != **name))
    {
        return Some(format!("`{}` has no served version `{name}`.", definition.kind()));
    }
    let before = &case.before.as_ref()?.value;
    let is_same = definition.defines(before)
        && before.name() == object.name()
        && before.namespace() == object.namespace();
    (!is_same).then(|| "An update needs the kind, name and namespace of the object before it.".into())
}

impl<'a> Mark<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (head, title) = line.trim_start_matches('\u{feff}').split_once(':').unwrap_or((line, ""));
        if head.trim_end() == BEFORE {
            return Some(Self::Before);
        }
        let pass = head.strip_prefix(PASS).map(|rest| (Verdict::Pass, rest));
        let (verdict, rest) = pass.or_else(|| Some((Verdict::Fail, head.strip_prefix(FAIL)?)))?;
        let versions = if rest.trim().is_empty() {
            Vec::new()
        } else {
            rest.strip_prefix(" in ")?.split(',').map(str::trim).collect()
        };
        Some(Self::Case(verdict, versions, title.trim()))
    }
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
        return Err(format!("{file} has no readable object of a kind that a CRD defines."));
    };
    let mark = if verdict == Verdict::Pass { PASS } else { FAIL };
    let case = format!("{mark}: {}\n{}", title.replace(['\r', '\n'], " "), say::yaml(&as_written(object)));
    if write == Write::Create {
        return Ok(case);
    }
    let mut trial = Trial::new(definitions.cluster);
    let live = trial.resource_of(object).and_then(|resource| trial.live(&resource, object));
    let mut live = live.ok_or_else(|| {
        format!("An update starts from the stored object. Apply {file} first, then edit it.")
    })?;
    live.slot("metadata").copy_field("namespace", &object["metadata"]);
    Ok(format!("{BEFORE}\n{}---\n{case}", say::yaml(&as_written(&live))))
}
