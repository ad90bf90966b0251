//! The handle on one cluster.
