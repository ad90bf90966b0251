//! What a new edition of a CRD would break.

use serde::{Deserialize, Serialize};

use crate::editor::Location;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upgrade {
    /// The CRD's name.
    pub name: String,
    /// Why the server refuses the new CRD. If it does, `objects` is empty.
    pub refusals: Vec<String>,
    /// The changes that can break a client or an object.
    pub changes: Vec<Change>,
    /// Every stored object.
    pub objects: Vec<ObjectFate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// Empty if it concerns all versions.
    pub version: String,
    /// The field of the objects, such as `spec.ports[].name`. Empty for the root, and outside the schema.
    pub field: String,
    /// One sentence. Backticks enclose code.
    pub text: String,
    /// Where the change is in the new CRD.
    pub path: String,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectFate {
    pub namespace: String,
    pub name: String,
    pub fate: Fate,
    /// The server's errors, whether it refuses or forgives them.
    pub errors: Vec<String>,
    /// The fields that reads no longer show, and that the next write drops for good.
    pub lost: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Valid,
    /// It breaks the new schema, but ratcheting lets updates through that leave those fields alone.
    Forgiven,
    /// Every update is refused until it mends the object.
    Invalid,
}
