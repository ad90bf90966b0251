//! Patches and field ownership.
