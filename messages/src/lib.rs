//! The plain data that the engine and the page exchange.
