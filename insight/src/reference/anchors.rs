//! The names by which links reach sections. They are those that GitHub gives to the Markdown's headings.

use std::collections::{BTreeMap, BTreeSet};

use messages::authoring::Reference;
use words::say;

use super::heading;

/// For each reference, the anchor of each section by its path.
pub fn anchors(references: &[Reference]) -> Vec<BTreeMap<&str, String>> {
    let mut taken = BTreeSet::from([slug(&say!("reference-title"))]);
    let mut all = Vec::new();
    for reference in references {
        let anchors = all.push_mut(BTreeMap::new());
        for section in &reference.sections {
            let stem = slug(&heading(reference, section));
            let (mut anchor, mut repeats) = (stem.clone(), 0);
            while !taken.insert(anchor.clone()) {
                repeats += 1;
                anchor = format!("{stem}-{repeats}");
            }
            anchors.insert(section.path.as_str(), anchor);
        }
    }
    all
}

fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
