//! What differs by kind.
