//! What admission is told about a write.

use serde_json::Value;

use crate::kinds::Resource;
use api::{Meta, Status, UserInfo};
use text::json::ValueExt;
use text::time::Time;

pub struct Attributes<'a> {
    pub operation: Operation,
    pub resource: &'a Resource,
    pub subresource: &'a str,
    pub namespace: &'a str,
    /// Empty while a `generateName` is unresolved.
    pub name: &'a str,
    /// `None` on a delete. For the `scale` subresource, both objects are `Scale`s.
    pub object: Option<&'a Value>,
    /// `None` on a create.
    pub old: Option<&'a Value>,
    pub user: &'a UserInfo,
    pub dry_run: bool,
    /// The `CreateOptions`, `UpdateOptions` or `DeleteOptions`.
    pub options: &'a Value,
    pub now: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Create,
    Update,
    Delete,
}

impl Operation {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
        }
    }
}

impl Attributes<'_> {
    pub fn forbidden(&self, why: &str) -> Status {
        let prefix = self.object.map_or("", |object| object.meta("generateName").text());
        let name = if self.name.is_empty() { prefix } else { self.name };
        Status::forbidden(&self.resource.group_resource(), name, why)
    }
}
