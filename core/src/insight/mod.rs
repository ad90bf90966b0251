//! What the editors and the inspector show: dry runs on a snapshot.
