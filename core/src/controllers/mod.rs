//! The loops that act on stored objects, as clients of the server.
