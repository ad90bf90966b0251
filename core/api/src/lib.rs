//! The vocabulary of the Kubernetes API. It knows no kind and no cluster.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod cause;
mod field_error;
pub mod format;
mod gvk;
mod http;
mod issue;
pub mod meta;
pub mod names;
mod notes;
mod path;
pub mod selector;
pub mod size;
mod status;
pub mod trace;
mod user;

pub use cause::{Bound, Branch, Cause, Junctor, Level, RuleField};
pub use field_error::{BadValue, ErrorType, FieldError};
pub use gvk::{GroupResource, api_version, compare_versions, qualified, split_api_version};
pub use http::{Query, Request, Response, media, percent_decode, percent_encode};
pub use issue::{Excerpt, Issue, IssueKind, Issues, Position};
pub use meta::Meta;
pub use notes::{Detail, Notes};
pub use path::{Path, Segment};
pub use release::{Release, Releases, UnknownRelease};
pub use status::{Status, StatusCause};
pub use trace::{Fact, Outcome, Stage, Step, Trace};
pub use user::UserInfo;
