//! The Common Expression Language, as Kubernetes runs it.
