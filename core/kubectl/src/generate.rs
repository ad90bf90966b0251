//! What `run`, `expose` and `autoscale` do with the object that they have made up.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/util`, `Overrider.Apply`.

use serde_json::Value;

use crate::apply::last_applied;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags::Flag;
use crate::selection::Info;
use crate::write::{self, Writer};
use crate::{Kubectl, patch};
use api::{Meta, media};

const OVERRIDES: &Flag = &Flag::string("overrides", "A patch, as JSON, for the object that is made");
const OVERRIDE_TYPE: &Flag =
    &Flag::string("override-type", "The type of that patch: json, merge or strategic")
        .default("merge")
        .choices(&["json", "merge", "strategic"]);

pub const FLAGS: &[&Flag] = &[write::DRY_RUN, write::SAVE_CONFIG, write::FIELD_MANAGER, write::RECORD];
pub const OVERRIDE_FLAGS: &[&Flag] = &[OVERRIDES, OVERRIDE_TYPE];

pub fn overridden(k: &Kubectl, object: Value) -> Result<Value> {
    if !k.flags.has(OVERRIDES) {
        return Ok(object);
    }
    let media_type = match k.flags.string(OVERRIDE_TYPE) {
        "json" => media::JSON_PATCH,
        "merge" | "" => media::MERGE_PATCH,
        "strategic" => media::STRATEGIC_MERGE_PATCH,
        other => bail!("invalid override type: {other}"),
    };
    let info = Info::of(Resource::guess(&object, true, k.release()), object);
    let mut object = patch::locally(&info, media_type, k.flags.string(OVERRIDES))?;
    info.resource.add_zero_values(&mut object);
    Ok(object)
}

/// Creates the object in the command's namespace, unless this is a dry run on the client.
pub fn create(writer: &Writer, mut object: Value) -> Result<Value> {
    let k = writer.k;
    if writer.is_offline() {
        if k.has_explicit_namespace() {
            object.set_meta("namespace", k.namespace());
        }
        return Ok(object);
    }
    let info = Info::new(Resource::guess(&object, true, k.release()), k.namespace(), object.name());
    last_applied::refresh_typed(k, &info.resource, &mut object);
    writer.create(&info, &object)
}
