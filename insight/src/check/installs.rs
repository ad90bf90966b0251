//! Marks the releases on which a CRD or a policy installs, and the lines that keep it from the others.

use std::collections::BTreeSet;

use api::Release;
use messages::editor::MarkKind;
use words::say;

use super::{Report, help};
use crate::manifest::Manifest;
use crate::releases::acceptance::{Acceptance, Reason};
use crate::releases::in_words;

/// A card that lists more has to be scrolled.
const MOST_LISTED: usize = 8;

/// What is known of a file on the other releases.
#[derive(Clone, Copy, Default)]
pub struct OnReleases<'a> {
    /// One for each of its CRDs and policies, in order.
    pub acceptances: &'a [Acceptance],
    /// The oldest release that the project supports.
    pub oldest: Option<Release>,
}

/// One reason, and all the releases that give it.
struct Refusal<'a> {
    reason: &'a Reason,
    releases: Vec<Release>,
}

/// `present` is the cluster's release, whose own errors are marked already.
pub fn mark(report: &mut Report, manifests: &[Manifest], known: OnReleases, present: Release) {
    let subjects = manifests.iter().filter(|manifest| manifest.is_tried_on_releases());
    for (manifest, acceptance) in subjects.zip(known.acceptances) {
        let refusals = refusals(acceptance);
        if manifest.is_definition() || !refusals.is_empty() {
            mark_verdict(report, manifest, acceptance, &refusals);
        }
        let mut paths = BTreeSet::new();
        for Refusal { reason, .. } in refusals.iter().filter(|refusal| paths.insert(&refusal.reason.path)) {
            let here = Vec::from_iter(refusals.iter().filter(|other| other.reason.path == reason.path));
            if !here.iter().any(|refusal| refusal.releases.contains(&present)) {
                mark_refusals(report, manifest, acceptance, &here, known.oldest);
            }
        }
        let errors =
            acceptance.iter().filter(|(release, _)| *release == present).flat_map(|(_, reasons)| reasons);
        for reason in errors {
            explain_error(report, reason, first_to_accept(acceptance, reason, present));
        }
    }
}

/// The release after `refusing` from which on the field of a reason is accepted.
fn first_to_accept(acceptance: &Acceptance, reason: &Reason, refusing: Release) -> Option<Release> {
    let (_, known) = acceptance.iter().find(|(release, _)| *release == refusing)?;
    // A fault of another kind may keep a release from looking at this field.
    let is_elsewhere =
        |other: &Reason| other.path != reason.path && known.iter().any(|it| it.path == other.path);
    let accepting = acceptance
        .iter()
        .rev()
        .take_while(|(release, reasons)| *release > refusing && reasons.iter().all(is_elsewhere));
    accepting.last().map(|(release, _)| *release)
}

fn what_it_needs(reason: &Reason, release: Release) -> String {
    let release = release.to_string();
    match reason.function.as_deref() {
        // With one variable, every release has these.
        Some(name @ ("all" | "exists" | "exists_one")) => say!("installs-needs-two-variables", name, release),
        Some(name) => say!("installs-needs-function", name, release),
        None => say!("installs-needs", release),
    }
}

/// The cluster's own error says only that something is unknown, and not that a later release knows it.
fn explain_error(report: &mut Report, reason: &Reason, since: Option<Release>) {
    let Some(release) = since else { return };
    for mark in report.file.marks.iter_mut().filter(|mark| mark.server == reason.server) {
        let need = what_it_needs(reason, release);
        mark.message = if reason.function.is_some() { need } else { format!("{need}\n{}", mark.message) };
        mark.label = say!("kind-newer-label", release = release.to_string());
        mark.help = help::RELEASES.into();
    }
}

fn refusals(acceptance: &Acceptance) -> Vec<Refusal<'_>> {
    let mut refusals: Vec<Refusal> = Vec::new();
    for (release, reasons) in acceptance {
        for reason in reasons {
            let is_same = |known: &&mut Refusal| {
                known.reason.path == reason.path && known.reason.summary == reason.summary
            };
            match refusals.iter_mut().find(is_same) {
                Some(known) if known.releases.contains(release) => {}
                Some(known) => known.releases.push(*release),
                None => refusals.push(Refusal { reason, releases: vec![*release] }),
            }
        }
    }
    refusals
}

fn mark_verdict(report: &mut Report, manifest: &Manifest, acceptance: &Acceptance, refusals: &[Refusal]) {
    let releases =
        in_words(acceptance.iter().filter(|(_, reasons)| reasons.is_empty()).map(|(release, _)| *release));
    let (label, mut message) = if releases.is_empty() {
        (say!("installs-nowhere-label"), say!("installs-nowhere"))
    } else {
        (say!("installs-label", releases), say!("installs", releases))
    };
    let mut links = Vec::new();
    for Refusal { reason, releases } in refusals.iter().take(MOST_LISTED) {
        let location = manifest.location(&reason.path);
        let releases = in_words(releases.iter().copied());
        message += "\n";
        message +=
            &say!("installs-refusal", releases, line = location.line.to_string(), reason = reason.summary);
        if !links.contains(&location) {
            links.push(location);
        }
    }
    if refusals.len() > MOST_LISTED {
        message += "\n";
        message += &say!("installs-more-refusals", count = refusals.len() - MOST_LISTED);
    }
    let mark = report.mark(MarkKind::Note, manifest.head_of("kind"), &label, &message);
    mark.links = links;
    mark.help = help::RELEASES.into();
}

/// `refusals` are those of one field, oldest first.
fn mark_refusals(
    report: &mut Report,
    manifest: &Manifest,
    acceptance: &Acceptance,
    refusals: &[&Refusal],
    oldest: Option<Release>,
) {
    let refusing = BTreeSet::from_iter(refusals.iter().flat_map(|refusal| &refusal.releases).copied());
    let (Some(first), Some(last), Some(&newest)) = (refusals.first(), refusals.last(), refusing.last())
    else {
        return;
    };
    let mut lines = Vec::from_iter(
        first_to_accept(acceptance, last.reason, newest).map(|release| what_it_needs(last.reason, release)),
    );
    for Refusal { reason, releases } in refusals {
        lines.push(say!(
            "installs-refused",
            releases = in_words(releases.iter().copied()),
            reason = reason.summary
        ));
    }
    let mut kind = MarkKind::Note;
    if let Some(oldest) = oldest.filter(|oldest| newest >= *oldest) {
        kind = MarkKind::Warning;
        lines.push(say!("installs-supported-since", oldest = oldest.to_string()));
    }
    let label = say!("installs-refused-label", releases = in_words(refusing));
    let mark = report.mark(kind, manifest.head_of(&first.reason.path), &label, &lines.join("\n"));
    mark.server.clone_from(&first.reason.server);
    mark.help = help::RELEASES.into();
}
