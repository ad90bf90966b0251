//! The refusals for a stored object that can't be decoded or converted, which name it since 1.37.
//!
//! Mirrors `apiserver/pkg/storage/etcd3`: `corruptObjectDeleter` and `corruptObjErrAggregator`.

use serde_json::Value;

use crate::store::Key;
use api::{GroupResource, Meta, Status, StatusCause};

/// A list gives up after so many.
pub const MAX_LISTED: usize = 100;

pub struct Unreadable {
    key: String,
    why: String,
}

impl Unreadable {
    pub fn new(key: &Key, stored: &Value, refusal: &Status) -> Self {
        let why = format!("object not decodable revision={}: {}", stored.resource_version(), refusal.message);
        Self { key: key.etcd_key(), why }
    }

    pub fn in_write(self) -> Status {
        Status::unknown(self.why)
    }

    pub fn in_read(self) -> Status {
        Status::internal(&self.storage_error(self.key.trim_start_matches("/registry")))
    }

    fn storage_error(&self, key: &str) -> String {
        format!(
            "StorageError: corrupt object, Code: 7, Key: {key}, ResourceVersion: 0, AdditionalErrorMsg: {}",
            self.why
        )
    }
}

/// Refuses a list that has met any.
pub fn refuse_list(resource: &GroupResource, objects: &[Unreadable]) -> Result<(), Status> {
    let cause = |object: &Unreadable| StatusCause {
        reason: "UnexpectedServerResponse".into(),
        message: object.storage_error(&object.key),
        field: object.key.clone(),
    };
    let causes: Vec<_> = objects.iter().map(cause).collect();
    let Some((first, others)) = causes.split_first() else { return Ok(()) };
    let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
    let message = format!("failed to read one or more {resource} from the storage: {}{more}", first.message);
    Err(Status::new(500, "StorageReadError", message).about(resource, "list").with_causes(causes))
}
