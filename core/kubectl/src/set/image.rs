//! `kubectl set image`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/set`, `SetImageOptions.Run`.

use std::collections::BTreeMap;

use super::{ALL_AND_SELECTOR, FLAGS, MANAGER, NO_RESOURCES, containers, update_pods};
use crate::error::{Error, Result};
use crate::selection::BareType;
use crate::verb::{Run, Verb};
use crate::write::Writer;
use crate::{Kubectl, flags, metadata, printers, workload};
use text::go;
use text::json::ValueExt;

pub const VERB: Verb = Verb {
    name: "image",
    summary: "Change the images of containers",
    usage: "(-f FILENAME | TYPE NAME) CONTAINER=IMAGE... [flags]",
    flag_groups: &[FLAGS, flags::FILES, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

const EVERY_CONTAINER: &str = "*";

fn run(k: &Kubectl) -> Result<()> {
    let writer = Writer::new(k, MANAGER)?;
    let (resources, pairs) = metadata::split_changes(&k.flags.args, "image")?;
    let images = parse(pairs)?;
    let infos = workload::select_all(k, resources, BareType::NeedsAll)?;
    Error::first_of(&[
        (k.flags.is(flags::ALL) && k.flags.has(flags::SELECTOR), ALL_AND_SELECTOR),
        (resources.is_empty() && !k.flags.given(flags::FILENAME), NO_RESOURCES),
        (images.is_empty(), "at least one image update is required"),
        (
            images.len() > 1 && images.contains_key(EVERY_CONTAINER),
            "all containers are already specified by *, but saw more than one container_name=container_image pairs",
        ),
    ])?;
    let mut errors = Vec::new();
    let mut refusals = update_pods(&writer, &infos, "image", &mut |_, spec| {
        for (name, image) in &images {
            let mut found = false;
            for container in
                containers(spec).filter(|container| *name == EVERY_CONTAINER || container["name"] == *name)
            {
                container.set("image", *image);
                found = true;
            }
            if !found {
                errors.push(error!("error: unable to find container named {}", go::quote(name)));
            }
        }
        Ok(())
    })?;
    errors.append(&mut refusals);
    Error::collect(errors)
}

/// Images by the names of their containers.
fn parse(pairs: &[String]) -> Result<BTreeMap<&str, &str>> {
    let (valid, invalid): (Vec<_>, Vec<_>) =
        pairs.iter().map(String::as_str).partition(|pair| pair.contains('='));
    if !invalid.is_empty() {
        bail!("invalid image format: {}", invalid.join(", "));
    }
    Ok(valid.into_iter().filter_map(|pair| pair.split_once('=')).collect())
}
