//! `kubectl set`: change one thing in the pods of a workload.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/set`, `NewCmdSet`.

mod env;
mod image;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::printers::Printer;
use crate::selection::Info;
use crate::verb::Verb;
use crate::workload::{self, Change};
use crate::write::{self, Writer};
use api::media;
pub use env::variable;

pub const VERB: Verb = Verb {
    name: "set",
    summary: "Change the images or variables of a workload",
    usage: "COMMAND",
    verbs: &[env::VERB, image::VERB],
    upstream_verbs: &["resources", "sa", "selector", "serviceaccount", "subject"],
    ..Verb::LEAF
};

const FLAGS: &[&Flag] =
    &[flags::SELECTOR, flags::ALL, flags::LOCAL, write::DRY_RUN, write::FIELD_MANAGER, write::RECORD];
const MANAGER: &str = "kubectl-set";
const ALL_AND_SELECTOR: &str = "cannot set --all and --selector at the same time";
const NO_RESOURCES: &str =
    "one or more resources must be specified as <resource> <name> or <resource>/<name>";

/// Lets `edit` change the pod spec of each object, and sends what has changed. `subject` is `image` or `env`.
fn update_pods(
    writer: &Writer,
    infos: &[Info],
    subject: &str,
    edit: &mut dyn FnMut(&Info, &mut Value) -> Result<()>,
) -> Result<Vec<Error>> {
    let printer = Printer::typed(writer.k)?;
    let mut errors = Vec::new();
    for info in infos {
        let updated = match workload::change(info, &mut |object| edit(info, workload::pod_spec(object)?)) {
            Ok(None) => continue,
            Ok(Some(Change { object, .. })) if writer.is_offline() => Ok(object),
            Ok(Some(Change { patch, .. })) => writer
                .patch(info, media::STRATEGIC_MERGE_PATCH, &patch)
                .map_err(|error| error!("failed to patch {subject} update to pod template: {error}")),
            Err(error) => Err(error!("error: {}/{} {error}", info.resource.plural, info.name)),
        };
        errors.extend(
            updated.and_then(|object| writer.report(&printer, &object, &format!("{subject} updated"))).err(),
        );
    }
    Ok(errors)
}

/// The containers of a pod spec, then its init containers.
fn containers(spec: &mut Value) -> impl Iterator<Item = &mut Value> {
    let fields = spec.as_object_mut().into_iter().flatten();
    let lists = fields.filter(|(field, _)| matches!(field.as_str(), "containers" | "initContainers"));
    lists.filter_map(|(_, list)| list.as_array_mut()).flatten()
}
