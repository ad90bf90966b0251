//! Marks the releases on which a CRD or a policy installs, and the lines that keep it from the others.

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
        let is_marked = |path: &str| {
            refusals.iter().any(|other| other.reason.path == path && other.releases.contains(&present))
        };
        for refusal in refusals.iter().filter(|refusal| !is_marked(&refusal.reason.path)) {
            mark_refusal(report, manifest, refusal, known.oldest);
        }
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

fn mark_refusal(report: &mut Report, manifest: &Manifest, refusal: &Refusal, oldest: Option<Release>) {
    let releases = in_words(refusal.releases.iter().copied());
    let label = say!("installs-refused-label", releases);
    let mut message = say!("installs-refused", releases, reason = refusal.reason.summary);
    let mut kind = MarkKind::Note;
    if let Some(oldest) = oldest.filter(|oldest| refusal.releases.iter().any(|release| release >= oldest)) {
        kind = MarkKind::Warning;
        message += "\n";
        message += &say!("installs-supported-since", oldest = oldest.to_string());
    }
    let mark = report.mark(kind, manifest.head_of(&refusal.reason.path), &label, &message);
    mark.server.clone_from(&refusal.reason.server);
    mark.help = help::RELEASES.into();
}
