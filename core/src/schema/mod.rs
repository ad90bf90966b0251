//! What an object may look like.
