//! What changed after 1.34.

use crate::Release;

/// The engine's own questions, which are no part of the stable API.
#[doc(hidden)]
impl Release {
    /// MutatingAdmissionPolicy and its binding became `v1`, and on by default, in 1.36.
    pub fn has_mutating_admission_policies(self) -> bool {
        self >= Self::V1_36
    }
}
