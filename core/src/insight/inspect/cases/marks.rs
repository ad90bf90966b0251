//! The comments that make an object a case: `# should pass: title`, `# should fail in v1, v2: title`,
//! and `# before` over the object that the next case updates.

use crd_playground_messages::editor::Location;
use crd_playground_messages::inspect::{Block, Tone, Verdict, Write};

use super::super::bench::as_written;
use super::super::definitions::Definitions;
use super::super::say;
use crate::api::Meta;
use crate::cluster::Cluster;
use crate::insight::source::{Manifest, Source};
use crate::insight::trial::Trial;
use crate::insight::workspace::File;
use crate::text::json::ValueExt;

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

/// The cases of all files, and a finding for each mark that makes none.
pub fn read<'a>(definitions: &Definitions, files: &[File<'a>]) -> (Vec<Case<'a>>, Vec<Block>) {
    let (mut cases, mut problems) = (Vec::new(), Vec::new());
    for (name, text) in files.iter().filter(|(_, text)| text.contains(PASS) || text.contains(FAIL)) {
        let source = Source::new(name, text);
        let mut manifests = source.manifests().0.into_iter().peekable();
        let start = |manifest: &Manifest| manifest.range(manifest.root()).start;
        // The outer option says whether there was a mark, the inner one whether its object can be read.
        let mut before = None;
        for (at, mark) in source.lines().filter_map(|(at, line)| Some((at, Mark::parse(line)?))) {
            while manifests.next_if(|manifest| start(manifest) < at).is_some() {}
            let manifest = manifests.next_if(|manifest| !source.slice(at..start(manifest)).contains("\n---"));
            let Mark::Case(verdict, versions, title) = mark else {
                before = Some(manifest);
                continue;
            };
            let location = source.location(at);
            let case = match (before.take(), manifest) {
                (Some(None), _) => Err("The object before this update can't be read.".into()),
                (_, None) => Err("No readable object stands under this mark.".into()),
                (before, Some(manifest)) => {
                    let title = if title.is_empty() { manifest.value.name() } else { title }.into();
                    check(
                        definitions,
                        Case {
                            title,
                            verdict,
                            versions,
                            before: before.flatten(),
                            manifest,
                            location: location.clone(),
                        },
                    )
                }
            };
            match case {
                Ok(case) => cases.push(case),
                Err(why) => problems.push(say::finding(Tone::Bad, &why, vec![location], Vec::new())),
            }
        }
    }
    (cases, problems)
}

/// A case that would be tried nowhere, or would fail whatever the CRD says, must not look like one that holds.
fn check<'a>(definitions: &Definitions, case: Case<'a>) -> Result<Case<'a>, String> {
    let object = &case.manifest.value;
    let Some(definition) = definitions.0.iter().find(|definition| definition.defines(object)) else {
        return Err(format!(
            "No CRD defines `{}` in `{}`.",
            object["kind"].text(),
            object["apiVersion"].text()
        ));
    };
    let served = super::served(definition);
    if let Some(name) =
        case.versions.iter().find(|name| served.iter().all(|version| version.value()["name"] != **name))
    {
        return Err(format!("`{}` has no served version `{name}`.", definition.kind()));
    }
    let is_same = |before: &Manifest| {
        definition.defines(&before.value)
            && (before.value.name(), before.value.namespace()) == (object.name(), object.namespace())
    };
    if !case.before.as_ref().is_none_or(is_same) {
        return Err("An update needs the kind, name and namespace of the object before it.".into());
    }
    Ok(case)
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
    cluster: &Cluster,
    files: &[File],
    file: &str,
    title: &str,
    verdict: Verdict,
    write: Write,
) -> Result<String, String> {
    let text = files.iter().find(|(name, _)| *name == file).map_or("", |(_, text)| text);
    let definitions = Definitions::new(cluster, files);
    let is_custom =
        |manifest: &Manifest| definitions.0.iter().any(|definition| definition.defines(&manifest.value));
    let manifest = Source::new(file, text).manifests().0.into_iter().find(is_custom);
    let object =
        manifest.ok_or_else(|| format!("{file} has no readable object of a kind that a CRD defines."))?.value;

    let mark = if verdict == Verdict::Pass { PASS } else { FAIL };
    let case = format!("{mark}: {}\n{}", title.replace(['\r', '\n'], " "), say::yaml(&as_written(&object)));
    if write == Write::Create {
        return Ok(case);
    }
    let mut trial = Trial::new(cluster);
    let live = trial.resource_of(&object).and_then(|resource| trial.live(&resource, &object));
    let mut live = live.ok_or_else(|| {
        format!("An update starts from the stored object. Apply {file} first, then edit it.")
    })?;
    live.slot("metadata").copy_field("namespace", &object["metadata"]);
    Ok(format!("{BEFORE}\n{}---\n{case}", say::yaml(&as_written(&live))))
}
