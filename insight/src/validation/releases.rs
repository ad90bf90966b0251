//! Joins the verdicts that several releases give on the same objects.

use api::{Release, Releases};
use messages::validation::{Finding, Status, Verdict};

/// What one release says.
pub struct OnRelease<'a> {
    pub release: Release,
    pub verdicts: &'a [Verdict],
}

/// An object is invalid if any release refuses it. A finding that only some releases have starts with their names.
///
/// The releases come oldest first, each with the same objects in the same order.
pub fn merge(all: &[OnRelease]) -> Vec<Verdict> {
    let Some(first) = all.first() else { return Vec::new() };
    let mut merged = first.verdicts.to_vec();
    if all.len() == 1 {
        return merged;
    }
    for (index, joint) in merged.iter_mut().enumerate() {
        let mut findings: Vec<(&Finding, Vec<Release>)> = Vec::new();
        for OnRelease { release, verdicts } in all {
            let Some(verdict) = verdicts.get(index) else { continue };
            if verdict.status == Status::Invalid || joint.status == Status::Skipped {
                joint.status = verdict.status;
            }
            for finding in &verdict.findings {
                match findings
                    .iter_mut()
                    .find(|(known, found_on)| *known == finding && !found_on.contains(release))
                {
                    Some((_, found_on)) => found_on.push(*release),
                    None => findings.push((finding, vec![*release])),
                }
            }
        }
        joint.findings.clear();
        for (finding, found_on) in findings {
            let mut finding = finding.clone();
            if found_on.len() < all.len() {
                let ranges: Vec<String> =
                    Releases::covering(found_on).iter().map(Releases::to_string).collect();
                finding.message = format!("on Kubernetes {}: {}", ranges.join(", "), finding.message);
            }
            joint.findings.push(finding);
        }
    }
    merged
}
