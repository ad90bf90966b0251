//! The vocabulary of the Kubernetes API.
