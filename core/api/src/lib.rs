//! The vocabulary of the Kubernetes API. It knows no kind and no cluster.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod field_error;
pub mod format;
mod gvk;
mod http;
pub mod meta;
pub mod names;
mod notes;
mod path;
pub mod selector;
mod status;
mod user;

pub use field_error::{BadValue, ErrorType, FieldError};
pub use gvk::{GroupResource, api_version, compare_versions, qualified, split_api_version};
pub use http::{Query, Request, Response, media, percent_decode, percent_encode};
pub use messages::trace::{Note, NoteKind, Outcome, Stage, Step, Trace};
pub use meta::Meta;
pub use notes::{Detail, Notes};
pub use path::{Path, Segment};
pub use status::{Cause, Status};
pub use user::UserInfo;
