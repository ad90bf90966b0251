//! Files, quoting, pipes and terminals.
