//! Objects by revision.
