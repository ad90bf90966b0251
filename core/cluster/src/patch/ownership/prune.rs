//! Removes what an applier has applied before, applies no longer, and shares with nobody.
//!
//! Mirrors `Updater.prune` of `sigs.k8s.io/structured-merge-diff/v6/merge`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::UNOWNED;
use super::entries::Entry;
use super::set::FieldSet;
use super::versions::{Convert, Versioned, unless_missing};

/// `before` is the applier's earlier entry. Among the `owners` is its new one.
pub(super) fn prune<'a, 's: 'a>(
    merged: &Versioned<'a>,
    before: &'a Entry,
    owners: impl Iterator<Item = &'a Entry>,
    convert: &Convert<'s>,
) -> Result<Value, String> {
    let context = "failed to convert merged object to last applied version: ";
    let Some(whole) = unless_missing(merged.to(&before.api_version, convert), context)? else {
        return Ok(merged.value.clone().into_owned());
    };
    let mut wanted: BTreeMap<&str, FieldSet> = BTreeMap::new();
    for owner in owners {
        wanted.entry(&owner.api_version).or_default().unite(owner.fields.clone());
    }

    // A struct that nobody wants a part of goes whole, with the defaults in it.
    let mut abandoned = before.fields.clone().with_structs(whole.shape);
    abandoned.subtract(&FieldSet::of_fields(&UNOWNED));
    abandoned.subtract(&wanted.remove(whole.api_version).unwrap_or_default().with_structs(whole.shape));
    if !wanted.is_empty() {
        abandoned = abandoned.intersection(&unwanted_elsewhere(&whole, &abandoned, wanted, convert)?);
    }

    let pruned = whole.without(&abandoned);
    let converted = unless_missing(pruned.to(merged.api_version, convert), "")?;
    Ok(converted.unwrap_or(pruned).value.into_owned())
}

/// The part of `abandoned` that no manager of another version wants. Paths can't be compared between versions, so
/// the object is converted with those fields and without them.
fn unwanted_elsewhere<'a, 's: 'a>(
    original: &Versioned<'a>,
    abandoned: &FieldSet,
    wanted: BTreeMap<&'a str, FieldSet>,
    convert: &Convert<'s>,
) -> Result<FieldSet, String> {
    let mut whole = original.clone();
    let mut pruned = original.without(abandoned);
    for (version, fields) in wanted {
        let convert = |object: &Versioned<'a>, role: &str| {
            let context = format!(
                "failed add back owned items: failed to convert {role} object at version {version}: "
            );
            unless_missing(object.to(version, convert), &context)
        };
        let Some(whole_there) = convert(&whole, "merged")? else { continue };
        let Some(pruned_there) = convert(&pruned, "pruned")? else { continue };
        let mut lost = whole_there.fields();
        lost.subtract(&pruned_there.fields());
        lost.subtract(&fields.with_structs(whole_there.shape));
        pruned = whole_there.without(&lost);
        whole = whole_there;
    }
    let context = "failed add back dangling items: failed to convert pruned object to last applied version: ";
    let Some(pruned) = unless_missing(pruned.to(original.api_version, convert), context)? else {
        return Ok(FieldSet::default());
    };
    let mut lost = original.fields();
    lost.subtract(&pruned.fields());
    Ok(lost)
}
