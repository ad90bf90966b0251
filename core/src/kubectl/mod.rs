//! kubectl, one file a verb.
